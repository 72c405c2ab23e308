"""Generic texts: praise or a complaint with no subject, such as "Top", "Awful app" or "👍"."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, lru_cache

import numpy as np
import regex

from ..text import lexicon
from ..text.kinds import Embed, examples
from ..text.words import bare, in_dictionary, is_telling, may_be_well_spelt, term, words_in
from ..vectors import unit
from .spread import cosine_cut

MAX_LENGTH = 80  # Characters.
MAX_WORDS_BY_MEANING = 2
SAME_MEANING_SPREADS = 6.5  # With MiniLM, "Sehr gut" is at 7.4 and "Schlechte Werbung" at 5.9.
_OFTEN_MISSPELT = sorted(lexicon.PRAISE | lexicon.SCORN | {"very", "tres", "application"})
_STRETCHED = regex.compile(r"(.)\1{2,}")
_SCORE = regex.compile(r"(\d+)\s*/\s*(5|10|20|100)\b")
_EMOJI = regex.compile(r"\p{Extended_Pictographic}")


def listed_sentiment(texts: Sequence[str], languages: Sequence[str]) -> np.ndarray:
    """As `generic_sentiment`, by the French and English word lists. NaN where they cannot tell."""
    # The language of a short text is often told wrong, so every list of the project is tried.
    listed = sorted(set(languages) & set(lexicon.STOP))
    return np.array(
        [
            _by_lists(text, [own, *listed]) or (np.nan if _beyond_lists(text, listed) else 0)
            for text, own in zip(texts, languages, strict=True)
        ]
    )


def generic_sentiment(listed: np.ndarray, vectors: np.ndarray, embed: Embed) -> np.ndarray:
    """1 for generic praise, -1 for a generic complaint and 0 for the rest, (texts,).

    A very short text that `listed_sentiment` left open is generic if its vector is nearly that of
    a generic example. `embed` reads the examples.
    """
    found, open_rows = np.nan_to_num(listed).astype(int), np.isnan(listed)
    if open_rows.any():
        known = embed(examples()["text"].tolist())
        centre = known.mean(0)
        known, signs = unit(known - centre), example_signs()
        cosines = unit(vectors[open_rows] - centre) @ known[signs != 0].T
        close = cosines.max(1) >= cosine_cut(known, SAME_MEANING_SPREADS)
        found[open_rows] = signs[signs != 0][cosines.argmax(1)] * close
    return found


@cache
def example_signs() -> np.ndarray:
    """The generic sentiment of each built-in example."""
    texts, classes = examples()["text"], examples()["class"]
    praise = [
        kind == "praise" and _by_lists(text, list(lexicon.STOP)) > 0
        for text, kind in zip(texts, classes, strict=True)
    ]
    return np.array(praise, int) - (classes == "venting").to_numpy(int)


def _beyond_lists(text: str, listed: list[str]) -> bool:
    """Whether a text is very short, and none of its words is a subject that we know."""
    words = [word.lower() for word in words_in(text) if is_telling(word)]
    known = any(in_dictionary(word, language) for word in words for language in listed)
    return bool(words) and len(text.split()) <= MAX_WORDS_BY_MEANING and not known


def _by_lists(text: str, languages: list[str]) -> int:
    if len(text) > MAX_LENGTH:
        return 0
    return next(filter(None, (_by_list(text, code) for code in dict.fromkeys(languages))), 0)


def _by_list(text: str, language: str) -> int:
    said = set()
    for written in words_in(text):  # Respelling is slow, and most texts are settled by a word.
        word = _respelt(_unstretched(written), language)
        if term(word, language) and is_telling(word):
            return 0
        said.add(bare(word))
    if score := _SCORE.search(text):
        return 1 if 2 * int(score[1]) > int(score[2]) else -1
    scorns = bool(said & lexicon.SCORN or lexicon.UNHAPPY_EMOJI.intersection(text))
    if not scorns and not said & lexicon.PRAISE and not _EMOJI.search(text):
        return 0  # Only stop words or signs, such as "How do I do that?" or "???".
    return -1 if scorns != bool(said & lexicon.NEGATIONS) else 1


@lru_cache(maxsize=1 << 17)
def _respelt(word: str, language: str) -> str:
    """From "amezing" to "amazing". A word of the dictionary stays as it is."""
    if language not in lexicon.STOP or len(word) < 4 or may_be_well_spelt(word, language):
        return word
    return next(iter(get_close_matches(bare(word), _OFTEN_MISSPELT, 1, 0.75)), word)


@lru_cache(maxsize=1 << 17)
def _unstretched(word: str) -> str:
    """From "gooood" to "good", and from "niiiice" to "nice"."""
    doubled = _STRETCHED.sub(r"\1\1", word)
    return _STRETCHED.sub(r"\1", word) if is_telling(doubled) else doubled
