import time

import pytest

from core import jobs
from core.analysis import embeddings, reviews
from core.text import models


def wait_until(condition):
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def large(project_of, demo_rows):
    english = demo_rows.text[demo_rows.country.isin(["GB", "US"])]
    return project_of(
        {"text": [f"Day {n} {text}" for n in range(40) for text in english]}
    ).without_long_work()


def embedded(project):
    return project.store.rows("SELECT coalesce(sum(length(hashes)), 0) / 8 FROM vectors")[0][0]


def test_embedding_resumes_after_repeated_kills_and_repeats_nothing(large):
    jobs.submit(large, embeddings.ReadPassages())
    for _ in range(3):
        before = embedded(large)
        wait_until(lambda before=before: jobs.unfinished(large) and embedded(large) > before)
        jobs.worker.process.kill()
    wait_until(lambda: not jobs.unfinished(large))
    assert jobs.find(large, embeddings.ReadPassages()).state == "done"
    hashes, _ = embeddings.saved_vectors(large, embeddings.model_name(large))
    assert embedded(large) == len(hashes)
    assert len(embeddings.corpus(large).text_of) == len(reviews.frame(large))


def test_a_job_shows_time_left_and_can_be_cancelled(large):
    jobs.submit(large, embeddings.ReadPassages())
    wait_until(lambda: jobs.find(large, embeddings.ReadPassages()).seconds_left)
    jobs.cancel(large)
    assert jobs.listed(large) == []  # Nothing is left to block a later page.
    assert 0 < embedded(large) < len(reviews.texts(large).texts)


def test_a_failed_job_says_why_and_changes_nothing(project, tmp_path):
    jobs.submit(project, embeddings.SwitchModel(str(tmp_path)))
    wait_until(lambda: not jobs.unfinished(project))
    assert "does not hold a model" in jobs.listed(project)[0].message
    assert embeddings.model_name(project) == models.MULTILINGUAL
