import numpy as np
import pytest

from core.analysis import embeddings, findings, groups, removal, reviews
from core.text import models

TEXT = ["i cannot find the list of my shows any more"]


@pytest.fixture(autouse=True)
def large_from_80(monkeypatch):
    monkeypatch.setattr(embeddings, "LARGE", 80)


@pytest.fixture
def english(demo_rows):
    return demo_rows[demo_rows.country.isin(["GB", "US"])]


@pytest.mark.parametrize(("first", "model"), [(79, models.ENGLISH), (80, models.QUICK_ENGLISH)])
def test_the_first_import_settles_how_a_project_is_read(
    project_of, add_reviews, english, first, model
):
    project = project_of(english[:first])
    assert embeddings.model_name(project) == model
    add_reviews(project, english[first:])
    assert embeddings.model_name(project) == model


def test_french_is_read_in_full_at_any_size(project_of, demo_rows):
    assert embeddings.model_name(project_of(demo_rows)) == models.MULTILINGUAL


def test_removing_a_large_first_import_gives_the_full_reading_back(
    project_of, add_reviews, english
):
    project = project_of(english[:-40])
    add_reviews(project, english[-40:])
    assert embeddings.model_name(project) == models.QUICK_ENGLISH
    removal.remove(project, reviews.sources(project)[0])
    assert embeddings.model_name(project) == models.ENGLISH


def test_a_model_that_is_named_reads_in_full(project_of, english):
    project = project_of(english)
    quick = embeddings.embed(project, TEXT)
    embeddings.choose_model(project, models.ENGLISH)
    assert 0.8 < np.vecdot(quick, embeddings.embed(project, TEXT))[0] < 0.995
    embeddings.choose_model(project, "")
    assert np.array_equal(embeddings.embed(project, TEXT), quick)


def test_the_built_in_examples_are_read_as_the_reviews_are(project_of, english):
    project = project_of(english)
    assert np.array_equal(embeddings.embed_examples(project)(TEXT), embeddings.embed(project, TEXT))


def test_a_quick_reading_finds_the_main_findings_of_a_full_one(project_of, english):
    quick, full = project_of(english), project_of(english)
    embeddings.choose_model(full, models.ENGLISH)
    found = [set(finding.rows) for finding in findings.current(quick)]
    wanted = [set(finding.rows) for finding in findings.current(full)]
    assert wanted
    assert all(any(2 * len(rows & own) > len(rows) for own in found) for rows in wanted)
    assert len(groups.current(quick).tables["category"]) >= 5
