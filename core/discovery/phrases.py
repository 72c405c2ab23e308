"""The short phrases that can be lifted out of a French or English text and keep their sense."""

from collections.abc import Iterator
from typing import NamedTuple

from ..text import lexicon
from ..text.words import bare, word_key, words_in

MAX_CONTENT_WORDS = 4
MAX_LINKS = 2  # Stop words in a row inside a phrase: "facile à l'usage".
NEGATION_REACH = 3  # Stop words between a negation and the word that it negates.
_JOINS = frozenset({" ", "'", "’", ""})
_FRENCH_OPENERS = frozenset({"ne", "n"})
_FRENCH_CLOSERS = frozenset({"pas", "plus", "jamais", "rien", "aucun", "aucune"})
_AUXILIARIES = frozenset({"do", "does", "did", "can", "could", "will", "would"})
_INFINITIVE_MARKS = frozenset({"a", "de", "d", "to"})


class Phrase(NamedTuple):
    """What a phrase says, however it is spelt: the keys of its content words, and its sign."""

    words: tuple[str, ...]
    negated: bool


class _Unit(NamedTuple):
    """A word, or a negation with all that it governs. A phrase never cuts one."""

    start: int
    end: int
    plain: str
    key: str  # Empty for a stop word.
    negated: bool = False


def can_trim(language: str) -> bool:
    """Whether we know a language's negations well enough to lift words out of a sentence."""
    return language in lexicon.STOP


def phrases_in(text: str, language: str) -> Iterator[tuple[Phrase, str]]:
    """Each phrase and its spelling.

    >>> [spelling for _, spelling in phrases_in("Le mot de passe ne marche plus", "fr")]
    ['mot', 'mot de passe', 'mot de passe ne marche plus', 'passe', 'passe ne marche plus', \
'ne marche plus']
    """
    text = text.lower() if text.isupper() else text
    for run in _runs(text, language):
        units = list(_join_negations(run, language))
        for first, opening in enumerate(units):
            if not opening.key:
                continue
            words: tuple[str, ...] = ()
            negated, links = False, 0
            for unit in units[first:]:
                links = 0 if unit.key else links + 1
                if links > MAX_LINKS or (links and unit.plain not in lexicon.LINKS):
                    break
                if unit.key:
                    words, negated = (*words, unit.key), negated or unit.negated
                    spelling = text[opening.start : unit.end]
                    if opening.start == run[0].start:  # A sentence's capital is not the word's.
                        spelling = (
                            spelling[0].lower() + spelling[1:]
                            if spelling[1:2].islower()
                            else spelling
                        )
                    yield Phrase(words, negated), spelling
                if len(words) == MAX_CONTENT_WORDS:
                    break


def _runs(text: str, language: str) -> Iterator[list[_Unit]]:
    """Words in a row, with no punctuation between them."""
    run: list[_Unit] = []
    end = 0
    for word in words_in(text):
        start = text.index(word, end)
        if run and text[end:start] not in _JOINS:
            yield run
            run = []
        end, key = start + len(word), word_key(word, language) if word[0].isalpha() else ""
        run.append(_Unit(start, end, bare(word), key))
    if run:
        yield run


def _join_negations(run: list[_Unit], language: str) -> Iterator[_Unit]:
    """The words, with each negation and what it governs as one unit, keyed by its last subject."""
    done = 0
    for at in range(len(run)):
        if at >= done and (scope := _scope(run, at, language)):
            first, last = max(scope[0], done), scope[1]
            yield from run[done:first]
            governed = [w.key for w in run[first : last + 1] if w.plain not in lexicon.REVERSERS]
            key = next(filter(None, reversed(governed)), "")
            yield _Unit(run[first].start, run[last].end, "", key, negated=True)
            done = last + 1
    yield from run[done:]


def _scope(run: list[_Unit], at: int, language: str) -> tuple[int, int] | None:
    """The first and last word that the negation at `at` governs, or None if it is no negation."""
    word, first, last = run[at].plain, at, at
    following = _next_content(run, at)
    marked = at + 1 < len(run) and run[at + 1].plain == "a"
    if language == "fr" and word in _FRENCH_OPENERS:
        ahead = range(at + 1, min(at + NEGATION_REACH + 2, len(run)))
        last = next((i for i in ahead if run[i].plain in _FRENCH_CLOSERS), at)
    elif language == "fr" and word in ("pas", "plus", "mal") and at and run[at - 1].key:
        # Speech drops the "ne": "ça marche plus". But "prix plus bas" negates nothing.
        if following is None or word == "mal" or (word == "pas" and marked):
            first = at - 1
        elif word == "plus":
            return None
    elif word not in lexicon.REVERSERS:
        return None
    elif word == "not" and at and run[at - 1].plain in _AUXILIARIES:
        first = at - 1
    # Go on to the subject, if there is none yet or an infinitive follows: "n'arrive pas à payer".
    has_subject = any(w.key and w.plain not in lexicon.REVERSERS for w in run[first : last + 1])
    if not has_subject or (last + 1 < len(run) and run[last + 1].plain in _INFINITIVE_MARKS):
        last = _next_content(run, last) or last
    return first, last


def _next_content(run: list[_Unit], at: int) -> int | None:
    ahead = range(at + 1, min(at + NEGATION_REACH + 2, len(run)))
    return next((i for i in ahead if run[i].key), None)
