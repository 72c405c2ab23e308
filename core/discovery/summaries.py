"""Names, keywords, summaries and quotes for groups of texts, taken from the texts themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

import numpy as np
from scipy.sparse import csr_array

from core.discovery.phrases import Phrases
from core.text.passages import sentences
from core.text.words import bare, is_telling, terms
from core.vectors import unit

CANDIDATES = 60
TYPICAL = 40
_VERDICT_NAMES = {
    "en": {1: "Praise without detail", -1: "Complaints without detail"},
    "fr": {1: "Éloges sans détail", -1: "Critiques sans détail"},
}


@dataclass(frozen=True)
class Title:
    name: str
    keywords: tuple[str, ...]


@dataclass(frozen=True)
class Digest:
    """`quotes` are the positions of typical texts, unlike one another."""

    summary: str
    quotes: tuple[int, ...]


def name_groups(
    groups: np.ndarray, phrases: Phrases, verdicts: np.ndarray, language: str
) -> list[Title]:
    """A distinct name for each group. Larger groups choose first."""
    total = int(groups.max()) + 1
    rows = np.flatnonzero(groups >= 0)
    members = csr_array((np.ones(len(rows)), (groups[rows], rows)), shape=(total, len(groups)))
    inside, sizes = (members @ phrases.uses).tocsr(), members.sum(1)
    overall, moods = phrases.uses.sum(0), np.round(members @ verdicts / sizes)
    titles: list[Title] = []
    taken: set[frozenset[str]] = set()
    for group in range(total):
        span = slice(inside.indptr[group], inside.indptr[group + 1])
        ids, times = inside.indices[span], inside.data[span]
        # Common here and rare elsewhere.
        lift = (times / sizes[group]) / (
            (overall[ids] - times + 1) / (len(groups) - sizes[group] + 1)
        )
        weights = (
            (times - 0.5) / sizes[group] * np.log1p(lift) * np.sqrt(times / overall[ids]) ** 0.5
        )
        top = np.lexsort((ids, -weights))[:CANDIDATES]
        found = [_Candidate(phrases.keys[i], phrases.spellings[i], t, w) for i, t, w in
                 zip(ids[top], times[top], weights[top], strict=True)]  # fmt: skip
        words = [c for c in found if " " not in c.key]
        words = [c for c in words if is_telling(c.spelling)] or words
        if moods[group]:
            name = _VERDICT_NAMES.get(language, _VERDICT_NAMES["en"])[int(moods[group])]
        else:
            name = _choose_name(found, words, taken)
        name = name[:1].upper() + name[1:]
        if not name or name in (title.name for title in titles):
            name = f"{name or 'Group'} ({group + 1})"
        titles.append(Title(name, tuple(c.spelling for c in words[:8])))
    return titles


@dataclass(frozen=True)
class _Candidate:
    key: str
    spelling: str
    times: float
    weight: float

    @property
    def words(self) -> frozenset[str]:
        return frozenset(self.key.split()) - {"¬"}


def _choose_name(
    found: list[_Candidate], words: list[_Candidate], taken: set[frozenset[str]]
) -> str:
    """The phrase that holds the group's weightiest words and that enough of its members use."""
    if not words:
        return found[0].spelling if found else ""
    weight = {word.key: word.weight for word in words}

    def merit(candidate: _Candidate) -> float:
        held = sum(weight.get(word, 0) for word in candidate.words)
        support = min(1, candidate.times / words[0].times) ** 0.3
        if " " not in candidate.key:
            return 0.55 * held * support
        return held * support * (0.5 if candidate.times < 2 else 1)

    for candidate in sorted(found, key=merit, reverse=True):
        if not merit(candidate):
            break
        said, name = candidate.words, candidate.spelling
        if " " not in candidate.key or said in taken:  # Too little alone: add the next subject.
            extra = next((w for w in words if not _overlaps(w.key, said)), None)
            if extra and (said in taken or extra.weight > 0.4 * candidate.weight):
                said, name = said | extra.words, f"{name}, {extra.spelling}"
        if said not in taken:
            taken.add(said)
            return name
    return words[0].spelling


def _overlaps(word: str, others: frozenset[str]) -> bool:
    return any(word.startswith(other[:5]) or other.startswith(word[:5]) for other in others)


def digest(
    rows: np.ndarray,
    texts: Sequence[str],
    languages: Sequence[str],
    vectors: np.ndarray,
    counts: np.ndarray,
    keywords: Sequence[str],
) -> Digest:
    """Up to three sentences from typical texts, each on keywords that the others leave out."""
    typicality = vectors[rows] @ unit(vectors[rows].mean(0)) + 0.03 * np.log(counts[rows])
    typical = rows[np.argsort(-typicality, kind="stable")[:TYPICAL]]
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
        if chosen and max(gains) < 0.04:
            break
        row, sentence, words, _ = options[int(np.argmax(gains))]
        chosen.append(_tidy(sentence))
        said |= words
        options = [option for option in options if option[0] != row]
    return Digest(" ".join(chosen), _quotes(typical, texts, vectors))


def _readability(sentence: str) -> float:
    """1 for a sentence of 35 to 110 characters."""
    return min(1, len(sentence) / 35, (110 / len(sentence)) ** 1.5)


def _tidy(sentence: str) -> str:
    cut = shorten(sentence, 220, placeholder="…")
    cut = (cut if len(cut) > 1 else sentence[:220]).rstrip(",;: ")
    return cut[:1].upper() + cut[1:] + ("." if cut[-1:].isalnum() else "")


def _quotes(typical: np.ndarray, texts: Sequence[str], vectors: np.ndarray) -> tuple[int, ...]:
    quotes: list[int] = []
    for row in sorted(typical[:15], key=lambda row: not 25 <= len(texts[row]) <= 300):
        if len(quotes) < 3 and all(vectors[row] @ vectors[other] < 0.85 for other in quotes):
            quotes.append(int(row))
    return tuple(quotes)
