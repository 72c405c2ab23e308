"""A summary and typical quotes for a group of texts, taken from the texts themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

import numpy as np

from ..text.passages import sentences
from ..text.words import bare, terms
from ..vectors import unit
from .spread import cosine_cut

TYPICAL = 40
REPEAT_SPREADS = 7.0


@dataclass(frozen=True)
class Digest:
    """`quotes` are the positions of typical texts, unlike one another."""

    summary: str
    quotes: tuple[int, ...]


def repeat_cut(vectors: np.ndarray) -> float:
    """The cosine from which two quotes say the same."""
    return cosine_cut(vectors, REPEAT_SPREADS)


def digest(
    rows: np.ndarray,
    texts: Sequence[str],
    languages: Sequence[str],
    vectors: np.ndarray,
    counts: np.ndarray,
    keywords: Sequence[str],
    repeats: float,
) -> Digest:
    """Up to three sentences from typical texts, each on keywords that the others leave out.

    `repeats` is the `repeat_cut` of the vectors.
    """
    typicality = vectors[rows] @ unit(vectors[rows].mean(0)) + 0.03 * np.log(counts[rows])
    central = rows[np.argsort(-typicality, kind="stable")[: 10 * TYPICAL]]
    # The centre of a mixed group holds texts that say nothing, so those with a keyword go first.
    silent = [not any(k.lower() in texts[row].lower() for k in keywords) for row in central]
    typical = central[np.argsort(silent, kind="stable")[:TYPICAL]]
    weights = {
        bare(word): 1 / (rank + 2)
        for rank, keyword in enumerate(keywords)
        for language in {languages[row] for row in typical}
        for word in terms(keyword, language)
    }
    options = [
        (row, sentence, {bare(word) for word in terms(sentence, languages[row])}, 1 - rank / 80)
        for rank, row in enumerate(typical)
        for sentence in sentences(texts[row])
        if sentence[0].isupper() or texts[row].startswith(sentence)
    ]
    chosen: list[str] = []
    said: set[str] = set()
    while options and len(chosen) < 3:
        gains = [
            closeness
            * sum(weights.get(word, 0) for word in sorted(words - said))
            * _readability(sentence)
            * (1 - len(words & said) / max(len(words), 1))
            for _, sentence, words, closeness in options
        ]
        if chosen and max(gains) < 0.08:
            break
        row, sentence, words, _ = options[int(np.argmax(gains))]
        chosen.append(_tidy(sentence))
        said |= words
        options = [option for option in options if option[0] != row]
    return Digest(" ".join(chosen), _quotes(typical, texts, vectors, repeats))


def _readability(sentence: str) -> float:
    """1 for a sentence of 35 to 110 characters."""
    return min(1, len(sentence) / 35, (110 / len(sentence)) ** 1.5)


def _tidy(sentence: str) -> str:
    cut = shorten(sentence, 220, placeholder="…")
    cut = (cut if len(cut) > 1 else sentence[:220]).rstrip(",;: ")
    return cut[:1].upper() + cut[1:] + ("." if cut[-1:].isalnum() else "")


def _quotes(
    typical: np.ndarray, texts: Sequence[str], vectors: np.ndarray, repeats: float
) -> tuple[int, ...]:
    quotes: list[int] = []
    for row in sorted(typical[:15], key=lambda row: not 25 <= len(texts[row]) <= 300):
        if len(quotes) < 3 and all(vectors[row] @ vectors[other] < repeats for other in quotes):
            quotes.append(int(row))
    return tuple(quotes)
