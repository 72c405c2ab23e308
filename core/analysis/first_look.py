"""A first map and findings from a random sample, shown while the rest is being read.

The sample is a project of its own beside the real one, so nothing found in it can pass for the
whole. It shares the real one's embeddings: no text is read twice.
"""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..reviews import Version
from ..store import folder, formats, settings
from ..store import reviews as stored
from . import embeddings, findings, groups, reviews
from .cache import forget
from .project import Project, Task

CHARACTERS = 100_000  # Reading them takes the same few seconds, however large the file.
FEWEST, MOST = 300, 2500  # Reviews.
WORTH_IT = 3  # Times the sample. A smaller project is soon read whole.


@dataclass(frozen=True)
class TakeFirstLook(Task):
    def run(self, project: Project) -> None:
        rows = _drawn(project)
        if len(rows) * WORTH_IT > len(reviews.frame(project)):
            return
        with folder.scratch() as scratch:
            sample = replace(project, store=formats.create(scratch / "sample"))
            _fill(sample, project, rows)
            groups.current(sample)
            findings.every(sample)
            forget(sample.store.path)
            sample.store.path.replace(_path(project))


@dataclass(frozen=True)
class DropFirstLook(Task):
    background = True  # It comes after the work that it stood in for.

    def run(self, project: Project) -> None:
        drop(project)


def sample_of(project: Project) -> Project | None:
    path = _path(project)
    return replace(project, store=formats.opened(path)) if path.exists() else None


def drop(project: Project) -> None:
    _path(project).unlink(missing_ok=True)
    forget(_path(project))


def _path(project: Project) -> Path:
    return Path(f"{project.store.path}{folder.SAMPLE_SUFFIX}")


def _drawn(project: Project) -> np.ndarray:
    lengths = reviews.frame(project)["text"].str.len().to_numpy()
    order = np.random.default_rng(0).permutation(len(lengths))
    size = np.searchsorted(np.cumsum(lengths[order]), CHARACTERS)
    return np.sort(order[: np.clip(size, FEWEST, MOST)])


def _fill(sample: Project, project: Project, rows: np.ndarray) -> None:
    frame, store = reviews.frame(project).iloc[rows], sample.store
    frame = frame.assign(date=frame["date"].dt.strftime("%Y-%m-%d"))
    facts = frame[["key", "id", "text", "rating", "date"]].astype(object)
    segments = reviews.segments(project).iloc[rows].T.to_dict().values()
    versions = [
        Version._make((*review, "", "", own))
        for review, own in zip(facts.where(facts.notna(), None).to_numpy(), segments, strict=True)
    ]
    source = next((s for s in reviews.sources(project) if s.scale), reviews.sources(project)[0])
    with store.transaction():
        settings.IS_SAMPLE.set(store, True)
        settings.LANGUAGES.set(store, project.languages)
        settings.EMBEDDING_MODEL.set(store, embeddings.model_name(project))
        stored.add_source(store, 1, 1, source.name, (), source.recipe)
        stored.save(store, [stored.Stored(version, 1, 1) for version in versions])
        stored.set_languages(store, zip(frame["key"], frame["language"], strict=True))
