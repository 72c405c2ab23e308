import gzip
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from core.errors import Refusal
from core.project import (
    embeddings,
    exports,
    groups,
    home,
    jobs,
    labels,
    reviews,
    themes,
    topic_models,
)
from core.project.store import Store
from core.text import models

ROOT = Path(__file__).parents[2]


def test_format_1_still_opens_whole():
    """The file holds 60 demo reviews, saved once by the first release. Never regenerate it."""
    data = gzip.decompress(Path(__file__).with_name("format-1.themescope.gz").read_bytes())
    project = home.restore(data)
    assert (project.name, len(reviews.reviews(project))) == ("Format 1", 60)
    assert [theme.name for theme in themes.themes(project)] == ["Publicités", "Prix"]
    assert themes.examples(project).sum() == 3
    assert exports.label_table(project)[["themes", "labeller", "origin"]].to_numpy().tolist() == [
        ["Publicités", "first", "check"],
        ["", "second", "teach"],
    ]
    assert groups.groups(project).epsilon == 0.5
    assert len(groups.groups(project).members) == 60
    assert topic_models.table(project).rating.iloc[0] == 3


def test_a_backup_opens_in_another_home(project, monkeypatch, tmp_path):
    data, expected = home.backup(project), exports.label_table(project)
    monkeypatch.setenv("THEMESCOPE_HOME", str(tmp_path / "elsewhere"))
    copy = home.restore(data)
    assert exports.label_table(copy).equals(expected)
    assert groups.groups(copy).members.equals(groups.groups(project).members)
    assert home.restore(data).name == f"{copy.name} (2)"


def test_a_newer_format_is_refused_unharmed(project):
    with closing(sqlite3.connect(project.store.path)) as db:
        db.execute("PRAGMA user_version = 2")
    before = project.store.path.read_bytes()
    for attempt in (lambda: home.open_project(project.store.path), lambda: home.restore(before)):
        with pytest.raises(Refusal, match="newer"):
            attempt()
    assert project.store.path.read_bytes() == before


@pytest.mark.parametrize(
    "damage", [lambda data: data[:9000], lambda data: b"x" * 5000, lambda _: b""]
)
def test_a_damaged_project_harms_no_other(project, project_of, damage):
    other = project_of({"text": ["Still here"]})
    project.store.path.write_bytes(damage(project.store.path.read_bytes()))
    with pytest.raises(Refusal, match="damaged"):
        reviews.reviews(home.open_project(project.store.path))
    assert len(home.projects()) == 2
    assert reviews.reviews(home.find(other.name)).text.tolist() == ["Still here"]


def test_a_full_disk_is_named_and_loses_nothing(project, add_reviews, monkeypatch):
    connect = Store.connect

    @contextmanager
    def cramped(store):
        with connect(store) as db:
            db.execute("PRAGMA max_page_count = 1")  # SQLite's own disk-full error.
            yield db

    monkeypatch.setattr(Store, "connect", cramped)
    with pytest.raises(Refusal, match="disk is full"):
        add_reviews(project, {"text": [f"Another review, number {n}" for n in range(2000)]})
    assert (len(reviews.reviews(project)), len(labels.truth(project).scored)) == (500, 300)


def test_deleting_leaves_nothing_behind(project):
    home.delete(project.store.path)
    assert list(home.folder().iterdir()) == []


LABELLER = """
import sys, pathlib
from core.project import home, labels
project = home.open_project(pathlib.Path(sys.argv[1]))
for row in range(500):
    labels.give(project, row, dict.fromkeys(range(1, 11), True), sys.argv[2], "check")
    print(row, flush=True)
"""


def test_repeated_kills_keep_every_confirmed_label(project):
    chance = random.Random(0)
    for turn in map(str, range(6)):
        command = [sys.executable, "-c", LABELLER, project.store.path, turn]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
            confirmed = [process.stdout.readline()]
            time.sleep(chance.uniform(0, 0.1))
            process.kill()
            confirmed += process.stdout.readlines()
        log = labels.current(home.open_project(project.store.path))
        saved = log[log.labeller == turn].groupby("row").size()
        assert set(map(int, confirmed)) <= set(saved.index)
        assert (saved == 10).all()  # Never half a review.
    assert project.store.rows("PRAGMA integrity_check") == [("ok",)]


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
    ).impatient()


def embedded(project):
    return project.store.rows("SELECT coalesce(sum(length(hashes)), 0) / 8 FROM vectors")[0][0]


def test_embedding_resumes_after_repeated_kills_and_repeats_nothing(large):
    jobs.submit(large, "passages")
    for _ in range(3):
        before = embedded(large)
        wait_until(lambda before=before: jobs.unfinished(large) and embedded(large) > before)
        jobs.worker.process.kill()
    wait_until(lambda: not jobs.unfinished(large))
    assert jobs.find(large, "passages").state == "done"
    assert embedded(large) == len(embeddings.saved_vectors(large, models.ENGLISH)[0])
    assert len(embeddings.corpus(large).text_of) == len(reviews.reviews(large))


def test_a_job_shows_time_left_and_can_be_cancelled(large):
    jobs.submit(large, "passages")
    wait_until(lambda: jobs.find(large, "passages").seconds_left)
    jobs.cancel(large)
    assert jobs.find(large, "passages").state == "cancelled"
    assert 0 < embedded(large) < len(reviews.texts(large).texts)


def test_a_failed_job_says_why_and_changes_nothing(project, tmp_path):
    jobs.submit(project, "model", name=str(tmp_path))
    wait_until(lambda: not jobs.unfinished(project))
    assert "does not hold a model" in jobs.jobs(project)[0].message
    assert embeddings.model_name(project) == models.MULTILINGUAL
