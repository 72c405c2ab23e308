"""The saved map and epsilon curve, which keep up with the reviews by themselves.

Later reviews stand by their closest text, so that nothing moves from week to week. The map is
drawn again once too much has changed, and the one before comes back if that import is removed.
"""

import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..discovery import warmup
from ..discovery.continuity import closest_known, placing_cut
from ..discovery.density import build_tree
from ..discovery.epsilon import trace_curve
from ..discovery.generic import example_signs, generic_sentiment, listed_sentiment
from ..discovery.layout import gather_generic, lay_out
from ..discovery.subjects import sharpen, subject_vectors, without_brands
from ..discovery.vocabulary import Vocabulary, build_vocabulary
from ..errors import Refusal
from ..store import maps, settings
from ..store.maps import Density, DrawnMap, MapWords
from ..store.results import Slot
from ..text.distinct import DistinctTexts
from ..text.kinds import sentiment_direction
from ..vectors import principal_components, unit
from . import embeddings, reviews
from .cache import cached
from .project import Project, Task

SPACES = ("umap", "pca", "raw")
PCA_DIMENSIONS = 10
MIN_TO_SHARPEN = 50
MAX_RAW = 20_000
MAX_CHANGE = 0.25  # Reviews added or removed, as a share of those drawn, before a redrawing.
MAX_UNPLACED, MIN_UNPLACED = 0.05, 15  # Likewise for later reviews that fit nowhere; and a count.
JITTER = 0.15  # On the map, around the text that a later review stands by.


@dataclass(frozen=True)
class DrawMap(Task):
    def run(self, project: Project) -> None:
        density(project)
        words(project)


@dataclass(frozen=True)
class Placement:
    """Where some texts, or reviews, stand among earlier texts. Each array has a row for each."""

    text_of: np.ndarray  # Its own row among them, or else the closest one's.
    later: np.ndarray  # Whether it is not one of them.
    close: np.ndarray  # Whether it is close enough to take that row's groups.
    offset: np.ndarray  # From that row's spot on the map, (rows, 2).

    def __getitem__(self, rows: np.ndarray) -> Placement:
        return Placement(self.text_of[rows], self.later[rows], self.close[rows], self.offset[rows])


@cached
def current(project: Project) -> DrawnMap:
    saved = _load(project, maps.MAP)
    if saved and saved.batch > _last_batch(project) and _fits(project, maps.EARLIER_MAP):
        with project.store.transaction():
            if earlier := _load(project, maps.EARLIER_MAP):
                maps.MAP.save(project.store, earlier)
                maps.EARLIER_MAP.delete(project.store)
    elif not _fits(project, maps.MAP):
        redraw(project)
    saved = _load(project, maps.MAP)  # As stored, so that every process has the same.
    assert saved is not None
    return saved


@cached
def drawn_texts(project: Project) -> DistinctTexts:
    """The texts that the map has a row for, with their counts when it was drawn.

    One that has since been removed or edited is "". A later review's `text_of` is -1.
    """
    drawn, texts = current(project), reviews.texts(project)
    present = _fingerprints(project).get_indexer(pd.Index(drawn.fingerprints))
    row_of = pd.Index(drawn.fingerprints).get_indexer(_fingerprints(project))
    return DistinctTexts(
        np.array([*texts.texts, ""], object)[present].tolist(),
        np.array([*texts.languages, project.languages[0]], object)[present].tolist(),
        drawn.counts,
        row_of[texts.text_of],
        np.r_[texts.first_review, -1][present],
    )


def absences(project: Project) -> str:
    """A stamp of which drawn texts are gone. It is empty while they are all there."""
    gone = current(project).fingerprints[drawn_texts(project).first_review < 0]
    return f" without {np.bitwise_xor.reduce(gone):x}" if len(gone) else ""


def placement(project: Project) -> Placement:
    """Where each review stands on the map."""
    current(project)
    return _placement(project, maps.MAP)


def place(project: Project, fingerprints: np.ndarray) -> Placement:
    """Where each review stands among the texts with these fingerprints."""
    row_of = pd.Index(fingerprints).get_indexer(_fingerprints(project))
    later, texts = row_of < 0, reviews.texts(project)
    if later.all() or not later.any():
        return Placement(row_of.clip(0), later, ~later, np.zeros((len(later), 2)))[texts.text_of]
    read = embeddings.text_vectors(project, texts.texts)
    listed = listed_sentiment(texts.texts, texts.languages)
    vectors, generic = _subjects(project, texts, read, listed)
    closest, cosines = closest_known(vectors, generic, ~later)
    close = cosines >= placing_cut(vectors[~later & (generic == 0)])
    offset = np.random.default_rng(0).normal(0, JITTER, (len(later), 2)) * (1 - cosines[:, None])
    return Placement(row_of[closest], later, close | ~later, offset)[texts.text_of]


def redraw(project: Project) -> None:
    """Lay out all the reviews afresh. Themes, examples, labels and findings are not touched."""
    progress = project.long_work(DrawMap())
    warmup.start()
    texts, fingerprints = reviews.texts(project), _fingerprints(project).to_numpy()
    model, batch = embeddings.model_name(project), _last_batch(project)
    with ThreadPoolExecutor(1) as pool:
        # Plain Python, done while the model works outside the interpreter lock.
        counting = pool.submit(build_vocabulary, texts.texts, texts.languages)
        listing = pool.submit(listed_sentiment, texts.texts, texts.languages)
        pool.submit(example_signs)
        pool.submit(warmup.load_libraries)
        read = embeddings.text_vectors(project, texts.texts)
    vectors, generic = _subjects(project, texts, read, listing.result())
    vocabulary = counting.result()
    word_vectors = _word_vectors(project, vocabulary)
    vectors = without_brands(vectors, vocabulary.brand_uses)
    if project.languages != ("en",) and len(texts.texts) >= MIN_TO_SHARPEN:
        uses = vocabulary.uses[:, vocabulary.subject_words]
        vectors = sharpen(vectors, uses, word_vectors, texts.languages, _sentiment(project))
    sketch = settings.IS_SAMPLE.get(project.store) and not warmup.is_done()
    if not sketch:
        warmup.wait(progress)
    progress("Drawing the map", 0, 0)
    layout, stamp = lay_out(vectors, generic, sketch), secrets.token_hex(8)
    drawn = DrawnMap(stamp, model, batch, fingerprints, texts.counts, layout, generic, vectors)
    with project.store.transaction():
        if (earlier := _load(project, maps.MAP)) and earlier.batch < batch:
            maps.EARLIER_MAP.save(project.store, earlier)
        maps.MAP.save(project.store, drawn)
        maps.WORDS.save(project.store, MapWords(stamp, vocabulary, word_vectors))


@cached
def words(project: Project) -> MapWords:
    """The words of the drawn texts that are still there."""
    stamp, saved = current(project).stamp + absences(project), maps.WORDS.load(project.store)
    if saved is None or saved.stamp != stamp:
        project.long_work(DrawMap())("Counting the words", 0, 0)
        texts = drawn_texts(project)
        vocabulary = build_vocabulary(texts.texts, texts.languages)
        maps.WORDS.save(
            project.store, MapWords(stamp, vocabulary, _word_vectors(project, vocabulary))
        )
        saved = maps.WORDS.load(project.store)
    assert saved is not None
    return saved


def space(project: Project) -> tuple[str, int]:
    """Where DBSCAN runs, and its `min_samples`."""
    return maps.SPACE.get(project.store)


def choose_space(project: Project, name: str, min_samples: int) -> None:
    if name == "raw" and len(reviews.texts(project).texts) > MAX_RAW:
        raise Refusal(f"Raw embeddings are limited to {MAX_RAW:,} distinct texts. Use UMAP or PCA.")
    if not 2 <= min_samples <= 100:
        raise Refusal("min_samples must be between 2 and 100.")
    maps.SPACE.set(project.store, (name, min_samples))


@cached
def density(project: Project) -> Density:
    drawn, (name, min_samples) = current(project), space(project)
    stamp = f"{drawn.stamp} {name} {min_samples}"
    saved = maps.DENSITY.load(project.store)
    if saved is None or saved.stamp != stamp:
        project.long_work(DrawMap())("Finding the clusters", 0, 0)
        tree = build_tree(_points(project, drawn, name), drawn.counts, min_samples)
        saved = Density(stamp, tree, trace_curve(tree, drawn.counts, min_samples))
        maps.DENSITY.save(project.store, saved)
    return saved


def _fits(project: Project, slot: Slot[DrawnMap]) -> bool:
    """Whether a saved map can stand for today's reviews."""
    drawn = _load(project, slot)
    if drawn is None or drawn.model != embeddings.model_name(project):
        return False
    fingerprints = _fingerprints(project)
    added = reviews.texts(project).counts[~fingerprints.isin(drawn.fingerprints)].sum()
    removed = drawn.counts[~np.isin(drawn.fingerprints, fingerprints)].sum()
    if max(added, removed) > MAX_CHANGE * drawn.size:
        return False
    unplaced = (~_placement(project, slot).close).sum()
    return unplaced < max(MIN_UNPLACED, MAX_UNPLACED * drawn.size)


@cached
def _load(project: Project, slot: Slot[DrawnMap]) -> DrawnMap | None:
    return slot.load(project.store)


@cached
def _placement(project: Project, slot: Slot[DrawnMap]) -> Placement:
    drawn = _load(project, slot)
    assert drawn is not None
    return place(project, drawn.fingerprints)


@cached
def _fingerprints(project: Project) -> pd.Index:
    return pd.Index(maps.fingerprints(reviews.texts(project).texts))


def _last_batch(project: Project) -> int:
    return int(reviews.frame(project)["batch"].to_numpy().max(initial=0))


def _subjects(
    project: Project, texts: DistinctTexts, vectors: np.ndarray, listed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """What each text is about, (texts, dimensions), and its generic sentiment, (texts,)."""
    return (
        subject_vectors(vectors, texts.languages, _sentiment(project)),
        generic_sentiment(listed, vectors, embeddings.embed_examples(project)),
    )


def _sentiment(project: Project) -> np.ndarray:
    return sentiment_direction(embeddings.embed_examples(project))


def _word_vectors(project: Project, vocabulary: Vocabulary) -> np.ndarray:
    spellings = [vocabulary.spellings[word] for word in vocabulary.subject_words]
    vectors = embeddings.embed(project, spellings)
    return unit(vectors - vectors.sum(0) / (len(vectors) + 5))


def _points(project: Project, drawn: DrawnMap, name: str) -> np.ndarray:
    if name == "umap":
        return drawn.layout.points
    if name == "raw":
        return embeddings.text_vectors(project, drawn_texts(project).texts)
    points = principal_components(drawn.vectors, PCA_DIMENSIONS)
    gather_generic(points, drawn.generic)
    return points
