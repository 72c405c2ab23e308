"""The wordings that could name one group of texts, and which members each is true of."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..text import lexicon
from ..text.passages import statements
from ..text.words import is_telling, may_be_well_spelt, word_key, words_in
from .phrases import MAX_CONTENT_WORDS, Phrase, phrases_in
from .vocabulary import usual_spelling

HEADS = 20  # The weightiest words of a group. A wording holds one of them.
MIN_SENTENCE, MAX_SENTENCE = 20, 70  # Characters. Longer ones add what few members say.
USUAL_FORM = 0.6  # The share of its uses in one longer phrase, from which a phrase is a fragment.
MIN_PHRASE_SHARE = 0.15  # Of the members who use a word, before its phrase speaks for them.
PHRASE_BONUS = 1.35  # For each further content word, or a negation. It says more.
NO_SHARED_WORD = 0.02  # The weight of a sentence without one, as is usual in Chinese.
FEW_TEXTS = 12  # In a group this small, nobody need repeat a phrase.

# Fluency is multiplied by each of these that applies.
FRAGMENT = 0.5
ONE_OFF = 0.4  # A negation that only one member words this way.
NOT_A_NOUN = 0.4  # "Received" alone is a poor name.
MISSPELT = 0.3  # Also catches a word of another language.

NOUN_SHARE = 0.15  # Of a word's uses that follow a determiner.
# The share of its users who negate a word, from which a name must. A noun names a subject either
# way, but "Works" is false of a group in which a third say that it does not.
NEGATED_NOUN, NEGATED_OTHER = 0.5, 0.3


@dataclass(frozen=True)
class GroupWords:
    """The weightiest words of one group, weightiest first."""

    keys: list[str]
    weights: np.ndarray  # (words,), the first is 1.
    nominal: np.ndarray  # See Vocabulary, (words,).
    literal: np.ndarray  # The share of a word's mentions that are the word itself, (words,).
    mentions: np.ndarray  # Whether a member uses the word or a synonym, (members, words).
    own_names: frozenset[str]


@dataclass(frozen=True)
class Wording:
    text: str
    words: frozenset[str]
    covers: np.ndarray  # Whether it is true of each member, (members,).
    salience: float  # How well it tells the group from the others; about 1 at best.
    fluency: float  # 1 if it reads well as a name.


def phrase_wordings(sample: list[str], language: str, group: GroupWords) -> list[Wording]:
    """Words and phrases from a `sample` of members. One covers those who mention all its words."""
    spellings: defaultdict[Phrase, list[str]] = defaultdict(list)
    for text in sample:
        for phrase, spelling in _phrases_of(text, language):
            spellings[phrase].append(spelling)
    users = {phrase: len(written) for phrase, written in spellings.items()}
    fragments = _fragments(users)
    column = {key: index for index, key in enumerate(group.keys)}
    heads = set(group.keys[:HEADS])

    wordings = []
    for phrase in users:
        if heads.isdisjoint(phrase.words) or not group.own_names.isdisjoint(phrase.words):
            continue
        columns = [column[key] for key in phrase.words if key in column]
        head, alone = min(columns), len(phrase.words) == 1
        plain, negated = (users.get(Phrase((group.keys[head],), sign), 0) for sign in (False, True))
        share = users[phrase] / max(plain + negated, 1)
        is_noun = group.nominal[head] >= NOUN_SHARE
        mostly_negated = negated > (NEGATED_NOUN if is_noun else NEGATED_OTHER) * (plain + negated)
        if phrase.negated != mostly_negated and (alone or share < 0.5):
            continue  # It says the opposite of what the members say.
        if not alone and (users[phrase] < 2 or share < MIN_PHRASE_SHARE):
            continue
        if len(phrase.words) == MAX_CONTENT_WORDS:
            continue  # Counted only to tell which shorter ones are fragments.

        text = usual_spelling(Counter(spellings[phrase]))
        stands_alone = phrase.negated or is_noun or phrase.words[0] in lexicon.QUALITIES
        is_one_off = (
            phrase.negated and spellings[phrase].count(text) == 1 and len(sample) > FEW_TEXTS
        )
        fluency = (
            (1 if stands_alone or not alone else NOT_A_NOUN)
            * (FRAGMENT if phrase in fragments else 1)
            * (ONE_OFF if is_one_off else 1)
            * (1 if _is_well_spelt(text, language) else MISSPELT)
        )
        salience = _salience(group.weights[head]) * group.literal[head] ** 0.5
        salience *= PHRASE_BONUS ** (len(phrase.words) - 1 + phrase.negated)
        covers = group.mentions[:, columns].min(1)
        if len(columns) < len(phrase.words):  # A word too rare to list: go by the sample's share.
            covers &= np.cumsum(covers) <= share * covers.sum()
        wordings.append(Wording(text, frozenset(phrase.words), covers, salience, fluency))
    return wordings


@lru_cache(maxsize=40_000)
def _phrases_of(text: str, language: str) -> tuple[tuple[Phrase, str], ...]:
    """Remembered, since each step of epsilon names much the same texts again."""
    return tuple(dict(phrases_in(text, language)).items())


def _fragments(users: dict[Phrase, int]) -> set[Phrase]:
    """The phrases that are mostly used inside a longer one, as "passe" is in "mot de passe"."""
    return {
        part
        for phrase, count in users.items()
        if count >= 2 and len(phrase.words) > 1
        for part in (
            phrase._replace(words=phrase.words[1:]),
            phrase._replace(words=phrase.words[:-1]),
        )
        if part in users and count >= USUAL_FORM * users[part]
    }


def sentence_wordings(
    sample: list[str], language: str, group: GroupWords, alike: np.ndarray
) -> list[Wording]:
    """Whole sentences, for languages where trimming could drop a negation or cut a word.

    One covers the members that mention over half of its words by weight, and those that are `alike`
    to its text, (members, sample).
    """
    column = {key: index for index, key in enumerate(group.keys)}
    wordings = []
    for index, text in enumerate(sample):
        for sentence in statements(text):
            keys = {key for word in words_in(sentence) if (key := word_key(word, language))}
            held = sorted(column[key] for key in keys if key in column)
            if not keys or not keys.isdisjoint(group.own_names):
                continue
            weights = group.weights[held]
            covers = group.mentions[:, held] @ weights > weights.sum() / 2
            # A text's vector speaks for the sentence that holds its subject, or is most of it.
            if weights.max(initial=0) >= 0.5 or 2 * len(sentence) > len(text):
                covers |= alike[:, index]
            density = max(weights.sum() / len(keys), NO_SHARED_WORD)
            salience = _salience(weights.max(initial=NO_SHARED_WORD)) * density**0.5
            salience *= (MIN_SENTENCE / max(len(sentence), MIN_SENTENCE)) ** 0.3
            brevity = min(1, MAX_SENTENCE / len(sentence)) ** 3
            sentence = sentence.rstrip(" .!。！")
            wordings.append(Wording(sentence, frozenset(keys), covers, salience, brevity))
    return wordings


def _salience(weight: float) -> float:
    """Coverage is counted apart, so only part of a word's weight is its salience."""
    return float(weight**0.4)


@lru_cache(maxsize=40_000)
def _is_well_spelt(text: str, language: str) -> bool:
    words = [word for word in words_in(text) if word_key(word, language) and is_telling(word)]
    return all(not word.islower() or may_be_well_spelt(word, language) for word in words)
