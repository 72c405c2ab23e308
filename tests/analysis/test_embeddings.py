import numpy as np
import pytest

from core.analysis import embeddings, findings, groups, removal, reviews
from core.text import models
from core.text.languages import model_for

QUICK = models.MULTILINGUAL + models.QUICK


@pytest.fixture(autouse=True)
def large_from_300(monkeypatch):
    monkeypatch.setattr(embeddings, "LARGE", 300)


@pytest.mark.parametrize(("first", "model"), [(299, models.MULTILINGUAL), (300, QUICK)])
def test_the_first_import_settles_how_a_project_is_read(
    project_of, add_reviews, demo_rows, first, model
):
    project = project_of(demo_rows[:first])
    assert embeddings.model_name(project) == model
    add_reviews(project, demo_rows[first:])
    assert embeddings.model_name(project) == model


def test_removing_a_large_first_import_gives_the_full_reading_back(
    project_of, add_reviews, demo_rows
):
    project = project_of(demo_rows[:400])
    add_reviews(project, demo_rows[400:])
    removal.remove(project, reviews.sources(project)[0])
    assert embeddings.model_name(project) == models.MULTILINGUAL


def test_a_model_that_is_named_reads_in_full(project_of, demo_rows):
    project, text = project_of(demo_rows), ["je ne trouve plus la liste de mes séries"]
    quick = embeddings.embed(project, text)
    embeddings.choose_model(project, models.MULTILINGUAL)
    assert 0.8 < np.vecdot(quick, embeddings.embed(project, text))[0] < 0.995
    embeddings.choose_model(project, "")
    assert np.array_equal(embeddings.embed(project, text), quick)


def test_the_built_in_examples_are_read_as_the_reviews_are(project_of, demo_rows):
    project, text = project_of(demo_rows), ["je ne trouve plus la liste de mes séries"]
    assert np.array_equal(embeddings.embed_examples(project)(text), embeddings.embed(project, text))


def test_a_language_whose_function_words_are_unknown_is_read_in_full():
    assert model_for(("de",), quick=True) == models.MULTILINGUAL


def test_a_quick_reading_finds_the_main_findings_of_a_full_one(project, project_of, demo_rows):
    quick = project_of(demo_rows)
    assert embeddings.model_name(quick) == QUICK
    found = [set(finding.rows) for finding in findings.current(quick)]
    largest = sorted((set(f.rows) for f in findings.current(project)), key=len)[-8:]
    assert sum(any(2 * len(rows & own) > len(rows) for own in found) for rows in largest) >= 6
    assert len(groups.current(quick).tables["category"]) >= 5
