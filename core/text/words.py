"""Words as they are counted: stop words out, inflections folded, accents kept."""

import unicodedata
from functools import cache, lru_cache
from itertools import chain

import regex

from . import lexicon

# Scripts without spaces are cut where the script changes. An emoji is a word.
WORD = regex.compile(
    r"\p{Han}+|[\p{Katakana}ー]+|\p{Hiragana}+|\p{Extended_Pictographic}"
    r"|[[\p{L}\p{M}\d]--[\p{Han}\p{Katakana}\p{Hiragana}\ufe0f]]+"
    r"(?:['’](?:t|s|m|d|re|ve|ll)\b|(?:-\p{L}{2,})+)?",
    regex.V1 | regex.IGNORECASE,
)
_HIRAGANA = regex.compile(r"\p{Hiragana}")
_ACCENTS = regex.compile(r"[\u0300-\u036f]")
_PRONOUN_ENDING = regex.compile(r"-(?:je|tu|il|elle|on|nous|vous|ils|ce|moi|ci|la|le|les)$")
_INVARIABLE = {"fr": ("s", "x", "z", "ment")}  # Endings.
_words_of_chunk = lru_cache(maxsize=1 << 18)(WORD.findall)


def words_in(text: str) -> list[str]:
    """The matches of WORD. The pattern is slow, so each chunk between spaces meets it once."""
    return list(chain.from_iterable(map(_words_of_chunk, text.split())))


@lru_cache(maxsize=1 << 18)
def bare(text: str) -> str:
    """Lower case and no accents, for comparing words however they were typed."""
    decomposed = unicodedata.normalize("NFKD", text.lower().replace("’", "'"))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", decomposed))


@cache
def stop_words(language: str) -> frozenset[str]:
    import stopwordsiso

    return lexicon.STOP.get(language) or frozenset(map(bare, stopwordsiso.stopwords(language)))


@lru_cache(maxsize=1 << 19)
def term(word: str, language: str) -> str:
    """The word's dictionary form, or "" for a stop word or a number.

    >>> term("Publicités", "fr"), term("les", "fr")
    ('publicité', '')
    """
    word = _PRONOUN_ENDING.sub("", word.lower().replace("’", "'"))
    word = word if bare(word) in stop_words(language) else word.removesuffix("'s")
    if bare(word) in stop_words(language) or word.isdigit() or _HIRAGANA.match(word):
        return ""
    if len(word) == 1 and word.isascii():
        return ""
    return _lemma(word, language)


def terms(text: str, language: str) -> list[str]:
    return [found for word in words_in(text) if (found := term(word, language))]


@lru_cache(maxsize=1 << 18)
def word_key(word: str, language: str) -> str:
    """The word's `term` without accents, under which its spellings are counted together."""
    return bare(term(word, language))


@lru_cache(maxsize=1 << 18)
def in_dictionary(word: str, language: str, without_one: bool = False) -> bool:
    """`without_one` is the answer for a language that has no dictionary."""
    import simplemma

    try:
        return simplemma.is_known(word, language)
    except ValueError:
        return without_one


@lru_cache(maxsize=1 << 18)
def may_be_well_spelt(word: str, language: str) -> bool:
    """The dictionary lists words by their inflections, so it lacks many that have none.

    >>> [may_be_well_spelt(word, "fr") for word in ("pas", "devis", "rapidement", "conexion")]
    [True, True, True, False]
    """
    word = word.lower()
    invariable = bare(word) in stop_words(language) or word.endswith(_INVARIABLE.get(language, ()))
    return invariable or in_dictionary(word, language, without_one=True)


@lru_cache(maxsize=1 << 18)
def is_telling(word: str) -> bool:
    """Whether a word says what a review is about, and not only how its author feels."""
    word = bare(word)
    vague = word in lexicon.PRAISE or word in lexicon.SCORN or word in lexicon.FILLER
    return not vague and any(map(str.isalpha, word))


def _lemma(word: str, language: str) -> str:
    import simplemma

    if len(word) < 3:
        return word
    try:
        return simplemma.lemmatize(word, language).lower()
    except ValueError:  # No dictionary for this language.
        return word
