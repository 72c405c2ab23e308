"""Each distinct text is embedded once, and saved a block at a time so that work resumes."""

import hashlib
import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from platformdirs import user_cache_path

from ..assignment.prior import theme_texts
from ..progress import silent
from ..store import revisions, settings
from ..store import vectors as stored
from ..text import kinds, languages
from ..text.corpus import Corpus, build_corpus, pooled_vectors
from ..text.encoder import is_prepared, load_encoder
from . import reviews, themes
from .cache import cached, memory
from .project import Project, Task

# Reviews in a first import, from which English is read quickly. Later imports do not change how a
# project is read, since that would redraw its clusters and findings.
LARGE = 5000
BLOCK_CHARS = 60_000
PAGE_CHARS = 45_000  # A page embeds this much itself; more goes to the worker.

_lock = threading.Lock()


@dataclass
class _Shelf:
    """The saved vectors of one model, in memory."""

    last_block: int = 0
    row_of: dict[int, int] = field(default_factory=dict)
    vectors: np.ndarray = field(default_factory=lambda: np.zeros((0, 0), "float16"))


@dataclass(frozen=True)
class ReadPassages(Task):
    """The job behind every page that needs passages, or the model itself."""

    background = True

    def run(self, project: Project) -> None:
        corpus(project)
        kinds.sentiment_direction(embed_examples(project))
        if known := themes.current(project):
            embed(project, [*theme_texts(known), *(theme.query for theme in known)])


@dataclass(frozen=True)
class PrepareModel(Task):
    model: str

    def run(self, project: Project) -> None:
        load_encoder(self.model, project.long_work(self))


@dataclass(frozen=True)
class SwitchModel(Task):
    announced = True
    name: str

    def run(self, project: Project) -> None:
        choose_model(project, self.name)


def model_name(project: Project) -> str:
    """The user's choice, or else the model that suits the languages and the first import's size."""
    if chosen := settings.EMBEDDING_MODEL.get(project.store):
        return chosen
    return languages.model_for(project.languages, settings.STARTED_LARGE.get(project.store))


def choose_model(project: Project, name: str) -> None:
    """Switch once the model has loaded, so that a mistyped name costs nothing. "" is automatic."""
    if name:
        load_encoder(name, project.long_work(SwitchModel(name)))
    settings.EMBEDDING_MODEL.set(project.store, name)


def embed(project: Project, texts: Sequence[str], model: str | None = None) -> np.ndarray:
    """Unit vectors, (texts, dimensions).

    Texts are read in lower case: a cased model takes "Prix" or "Livraison" for a proper name.
    """
    model, texts = model or model_name(project), [text.lower() for text in texts]
    hashes = [_hash(text) for text in texts]
    shelf = _shelf(project, model)
    missing = {text for text, h in zip(texts, hashes, strict=True) if h not in shelf.row_of}
    if missing:
        _embed_missing(project, sorted(missing, key=lambda text: (-len(text), text)), model)
        shelf = _shelf(project, model)
    return shelf.vectors[[shelf.row_of[h] for h in hashes]].astype("float32")


def text_vectors(project: Project, texts: Sequence[str], model: str | None = None) -> np.ndarray:
    return pooled_vectors(texts, partial(embed, project, model=model))


def embed_examples(project: Project) -> kinds.Embed:
    """An `embed` for a fixed list of built-in examples, which all projects share on disk."""
    if settings.IS_DEMO.get(project.store):  # It ships with them, and opens without the model.
        return partial(embed, project)
    return partial(_example_vectors, project, model_name(project))


def _example_vectors(project: Project, model: str, texts: Sequence[str]) -> np.ndarray:
    key = hashlib.sha256("\n".join([model, *texts]).encode()).hexdigest()[:24]
    path = user_cache_path("themescope") / "examples" / f"{key}.npy"
    if not path.exists():
        if not is_prepared(model):
            PrepareModel(model).run(project)
        vectors = load_encoder(model, project.progress or silent)([text.lower() for text in texts])
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{key}-{secrets.token_hex(4)}.npy")
        np.save(unfinished, vectors.astype("float16"))
        unfinished.replace(path)
    return np.load(path).astype("float32")


@cached
def corpus(project: Project) -> Corpus:
    return build_corpus(reviews.texts(project), partial(embed, project))


def _embed_missing(project: Project, texts: list[str], model: str) -> None:
    ends = np.cumsum([len(text) + 10 for text in texts])
    progress = project.progress or silent
    unasked = model != model_name(project) and not _shelf(project, model).row_of
    if ends[-1] > PAGE_CHARS or unasked:
        progress = project.long_work(ReadPassages())
    if not is_prepared(model):
        PrepareModel(model).run(project)
    encoder = load_encoder(model, progress)
    starts = np.unique((ends - 1) // BLOCK_CHARS, return_index=True)[1]
    for start, end in zip(starts, [*starts[1:], len(texts)], strict=True):
        if len(starts) > 1:
            progress("Reading the reviews", int(ends[start]), int(ends[-1]))
        block = texts[start:end]
        stored.add(project.cache, model, np.array(list(map(_hash, block)), "<u8"), encoder(block))


def saved_vectors(project: Project, model: str) -> tuple[np.ndarray, np.ndarray]:
    shelf = _shelf(project, model)
    return np.array(list(shelf.row_of), "<u8"), shelf.vectors[list(shelf.row_of.values())]


def _shelf(project: Project, model: str) -> _Shelf:
    """Up to date with the blocks that any process has saved."""
    with revisions.apart():
        key = "vectors", settings.IDENTITY.get(project.cache), model
    with _lock:
        results = memory(project.store.path)
        shelf = results[key] = results.pop(key, None) or _Shelf()
        if blocks := stored.blocks(project.cache, model, shelf.last_block):
            hashes, new = np.concatenate([b[1] for b in blocks]), [b[2] for b in blocks]
            known = len(shelf.vectors)
            shelf.vectors = np.vstack([shelf.vectors.reshape(known, new[0].shape[1]), *new])
            shelf.row_of.update(zip(hashes.tolist(), range(known, len(shelf.vectors)), strict=True))
            shelf.last_block = blocks[-1][0]
        return shelf


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "little")
