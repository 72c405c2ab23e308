"""Reviews as the learning methods see them: whole and by passage, by meaning and by spelling."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
import regex
from scipy.sparse import csr_array, diags_array, vstack

from core.text.passages import passages
from core.text.words import bare
from core.vectors import unit

_TOKEN = regex.compile(r"[\p{L}\p{M}\d]+|\?|\p{Extended_Pictographic}")


@dataclass(frozen=True)
class Features:
    """A row a text: its centred unit vector, and TF-IDF of its 3- to 5-letter fragments."""

    meaning: np.ndarray
    spelling: csr_array

    def __getitem__(self, rows: np.ndarray) -> "Features":
        return Features(self.meaning[rows], self.spelling[rows])

    def __add__(self, other: "Features") -> "Features":
        spelling = vstack([self.spelling, other.spelling], format="csr")
        return Features(np.vstack([self.meaning, other.meaning]), spelling)


@dataclass(frozen=True)
class Speller:
    """The fragments of one corpus, and their weights."""

    fragments: dict[str, int]
    idf: np.ndarray

    def __call__(self, texts: Sequence[str]) -> csr_array:
        return _fragment_uses(texts, self.fragments, grow=False) @ diags_array(self.idf)


@dataclass(frozen=True)
class Corpus:
    """Distinct texts. Those of text t are the passages from `starts[t]` to `starts[t + 1]`."""

    text_of: np.ndarray  # For each review.
    whole: Features
    parts: Features
    starts: np.ndarray
    passages: list[str]
    centre: np.ndarray  # Of the passages' vectors.
    speller: Speller

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    def passages_of(self, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The passages of some texts, and where in that list each text starts."""
        lengths = self.lengths[texts]
        firsts = np.cumsum(lengths) - lengths
        return np.repeat(self.starts[texts] - firsts, lengths) + np.arange(lengths.sum()), firsts


def build_corpus(texts: Sequence[str], embed: Callable[[Sequence[str]], np.ndarray]) -> Corpus:
    text_of, distinct = pd.factorize(np.array(texts, object), sort=True)
    split = [passages(text) for text in distinct]
    parts = list(chain.from_iterable(split))
    starts = np.cumsum([0, *map(len, split)])
    whole_vectors, part_vectors = embed(list(distinct)), embed(parts)

    fragments: dict[str, int] = {}
    part_uses = _fragment_uses(parts, fragments, grow=True)
    order = np.arange(len(parts), dtype="int32")
    owners = csr_array((np.ones(len(parts), "float32"), order, starts.astype("int32")))
    whole_uses = owners @ part_uses
    whole_uses.data[:] = 1
    frequency = whole_uses.sum(0)
    idf = (np.log((1 + len(distinct)) / (1 + frequency)) + 1).astype("float32")
    idf[frequency < (2 if len(distinct) > 200 else 1)] = 0

    centre = part_vectors.sum(0) / (len(parts) + 5)
    whole_vectors -= whole_vectors.sum(0) / (len(distinct) + 5)
    part_vectors -= centre
    return Corpus(
        text_of,
        Features(unit(whole_vectors), scaled(whole_uses @ diags_array(idf), 0.5)),
        Features(unit(part_vectors), scaled(part_uses @ diags_array(idf), 0.5)),
        starts,
        parts,
        centre,
        Speller(fragments, idf),
    )


def scaled(rows: csr_array, fully: float = 1.0) -> csr_array:
    """Rows scaled to unit length or, with `fully` under 1, part of the way there."""
    norms = np.sqrt(rows.power(2).sum(1)) + 1e-6
    typical = max(float(np.median(norms)), 1.0)
    rows.data /= np.repeat(norms**fully * typical ** (1 - fully), np.diff(rows.indptr))
    return rows


def _fragment_uses(texts: Sequence[str], fragments: dict[str, int], grow: bool) -> csr_array:
    """0/1, (texts, fragments). Each distinct word is cut once, which is ten times faster."""
    words: dict[str, int] = {}
    tokens = [[words.setdefault(w, len(words)) for w in _TOKEN.findall(text)] for text in texts]
    cuts = []
    for word in words:
        padded = f" {bare(word)} "
        found = [padded[i : i + n] for n in (3, 4, 5) for i in range(len(padded) - n + 1)]
        if grow:
            cuts.append([fragments.setdefault(f, len(fragments)) for f in found])
        else:
            cuts.append([fragments[f] for f in found if f in fragments])
    uses = _ones(tokens, len(words)) @ _ones(cuts, len(fragments))
    uses.data[:] = 1
    return uses


def _ones(rows: list[list[int]], width: int) -> csr_array:
    columns = np.fromiter(chain.from_iterable(rows), "int32")
    ends = np.cumsum([0, *map(len, rows)], dtype="int32")
    return csr_array((np.ones(len(columns), "float32"), columns, ends), shape=(len(rows), width))
