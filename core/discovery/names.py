"""A name and keywords for each group. A name is true of most members, or says that none is.

Words are weighed as in class-based TF-IDF. A name is then a greedy set cover of the members by up
to four wordings, all in one language, none of them the product's own name.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, eye_array

from ..text.distinct import DistinctTexts
from ..text.words import is_telling
from ..vectors import membership, unit
from .phrases import can_trim
from .spread import cosine_cut
from .vocabulary import Vocabulary
from .wording import GroupWords, Wording, phrase_wordings, sentence_wordings

MOST = 0.5  # The share of a group's reviews that its name must cover.
ENOUGH = 0.6  # Below this share, a further part is added if one helps.
MIN_GAIN = 0.06  # The share of the reviews that a further part must add.
MIN_SALIENCE = 0.25  # Of a further part.
NEARLY_AS_GOOD = 0.75  # A wording of this much of the best one's merit replaces it if it is taken.
MAX_PARTS = 4
MAX_LENGTH = 60  # Characters, beyond which no part is added.
GROUP_WORDS = 60
KEYWORDS = 8
SYNONYM_SPREADS = 4.7  # "Price" and "cost" are about 7 spreads apart from chance; "pay" about 4.
ALIKE_SPREADS = 3.0
TEXTS_READ = 8000  # Over all groups, for their phrases; from 25 to 300 a group.
MIN_IN_LANGUAGE = 0.12  # The share of members in the main language, to be named in it.

# For praise and for complaints without a subject, for other languages, and for a mixed group.
_SET_NAMES = {
    "en": ("Praise without detail", "Complaints without detail", "Other languages", "Mixed: {}"),
    "fr": ("Éloges sans détail", "Critiques sans détail", "Autres langues", "Divers : {}"),
    "de": ("Lob ohne Details", "Kritik ohne Details", "Andere Sprachen", "Gemischt: {}"),
    "es": ("Elogios sin detalle", "Quejas sin detalle", "Otros idiomas", "Varios: {}"),
    "it": ("Elogi senza dettagli", "Critiche senza dettagli", "Altre lingue", "Varie: {}"),
    "nl": ("Lof zonder details", "Klachten zonder details", "Andere talen", "Gemengd: {}"),
    "pt": ("Elogios sem detalhes", "Queixas sem detalhes", "Outros idiomas", "Diversos: {}"),
    "ru": ("Похвала без деталей", "Жалобы без деталей", "Другие языки", "Разное: {}"),
    "ja": ("詳細のない称賛", "詳細のない不満", "その他の言語", "その他: {}"),
}


@dataclass(frozen=True)
class Title:
    name: str
    keywords: tuple[str, ...]


def name_groups(
    groups: np.ndarray,
    texts: DistinctTexts,
    vocabulary: Vocabulary,
    vectors: np.ndarray,
    word_vectors: np.ndarray,
    generic: np.ndarray,
    language: str,
) -> list[Title]:
    """A distinct name for each group of texts. The first groups choose first.

    `groups` (-1 for none), `vectors` and `generic` have a row a text, and `word_vectors` one for
    each of the vocabulary's subject words. `language` is the project's main one.
    """
    total = int(groups.max(initial=-1)) + 1
    weights = _word_weights(groups, total, vocabulary, vectors, word_vectors)
    synonyms, alike_cut = _synonyms(vocabulary, word_vectors), cosine_cut(vectors, ALIKE_SPREADS)
    read = int(np.clip(TEXTS_READ // max(total, 1), 25, 300))
    praise, complaints, foreign, _ = _SET_NAMES.get(language, _SET_NAMES["en"])
    titles: list[Title] = []
    taken: set[frozenset[str]] = set()
    for group in range(total):
        rows = np.flatnonzero(groups == group)
        own = weights[group : group + 1]
        best = _best_words(own, vocabulary)
        keywords = tuple(vocabulary.spellings[word] for word in best[:KEYWORDS])
        if sign := round(generic[rows].mean()):
            name = praise if sign > 0 else complaints
        elif vocabulary.foreign[rows].mean() > 0.5:
            name = foreign
        else:
            spoken, sample = _sample(rows, texts, language, read)
            words = _group_words(rows, best, own.toarray()[0, best], vocabulary, synonyms)
            written = [texts.texts[row] for row in sample]
            wordings = phrase_wordings(written, spoken, words) if can_trim(spoken) else []
            if not wordings:
                alike = vectors[rows] @ vectors[sample].T >= alike_cut
                wordings = sentence_wordings(written, spoken, words, alike)
            name = _compose(wordings, texts.counts[rows], spoken, taken)
        titles.append(Title(unused_name(name, {title.name for title in titles}), keywords))
    return titles


def unused_name(name: str, used: set[str]) -> str:
    """
    >>> unused_name("Price", {"Price", "Price (2)"})
    'Price (3)'
    """
    numbered = (f"{name} ({number})" for number in range(2, len(used) + 3))
    return name if name not in used else next(free for free in numbered if free not in used)


def _word_weights(
    groups: np.ndarray,
    total: int,
    vocabulary: Vocabulary,
    vectors: np.ndarray,
    word_vectors: np.ndarray,
) -> csr_array:
    """How well each word stands for each group, (groups, words)."""
    members = membership(groups, total)
    inside = (members @ vocabulary.uses).tocoo()
    group, word, users = inside.row, inside.col, inside.data
    size, all_users = members.sum(1)[group], vocabulary.uses.sum(0)[word]

    lift = (users / size) / ((all_users - users + 1) / (len(groups) - size + 1))
    exclusivity = users / all_users
    embedded = np.full(len(vocabulary.keys), -1)
    embedded[vocabulary.subject_words] = np.arange(len(word_vectors))
    # The cosine between the word and the group's centre. The last column is for unembedded words.
    cosines = np.c_[unit(members @ vectors) @ word_vectors.T, np.full(total, 0.2)]
    centrality = cosines[group, embedded[word]].clip(0) + 0.1
    nativeness = 0.1 + 0.9 * vocabulary.native[word]
    weights = (users - 0.5) * np.log1p(lift) * exclusivity**0.25 * centrality * nativeness
    weights[np.isin(word, vocabulary.own_names)] = 0
    return csr_array((weights, (group, word)), inside.shape)


def _best_words(weights: csr_array, vocabulary: Vocabulary) -> list[int]:
    """One group's weightiest words. Those that name a subject go first."""
    ranked = weights.indices[np.lexsort((weights.indices, -weights.data))]
    ranked = ranked[: min(GROUP_WORDS, np.count_nonzero(weights.data))].tolist()
    return [word for word in ranked if is_telling(vocabulary.spellings[word])] or ranked


def _synonyms(vocabulary: Vocabulary, word_vectors: np.ndarray) -> csr_array:
    """0/1, (words, words): each word with itself, and with those of nearly its meaning."""
    size, embedded = len(vocabulary.keys), vocabulary.subject_words
    close = word_vectors @ word_vectors.T >= cosine_cut(word_vectors, SYNONYM_SPREADS)
    first, second = embedded[np.array(close.nonzero())]
    pairs = csr_array((np.ones(len(first), "float32"), (first, second)), (size, size))
    return (pairs + eye_array(size, dtype="float32")).sign()


def _group_words(
    rows: np.ndarray,
    best: list[int],
    weights: np.ndarray,
    vocabulary: Vocabulary,
    synonyms: csr_array,
) -> GroupWords:
    keys = [vocabulary.keys[word] for word in best]
    # Among one group's words, a shared start means a shared root: "pub" and "publicité".
    words = np.array(keys, str)
    starts = words.astype("U5")
    same_root = (starts[:, None] == starts) | (
        np.strings.startswith(words[:, None], words) & (np.strings.str_len(words) > 2)
    )
    uses = vocabulary.uses[rows]
    own = uses[:, best]
    mentions = (uses @ synonyms[best].T).toarray() + own @ (same_root | same_root.T)
    own_names = frozenset(vocabulary.keys[word] for word in vocabulary.own_names)
    weights = weights / weights.max(initial=1e-9)
    literal = own.sum(0) / (mentions > 0).sum(0)
    return GroupWords(keys, weights, vocabulary.nominal[best], literal, mentions > 0, own_names)


def _sample(
    rows: np.ndarray, texts: DistinctTexts, main_language: str, size: int
) -> tuple[str, np.ndarray]:
    """The language to name a group in, and some members who write it."""
    spoken = Counter(texts.languages[row] for row in rows)
    enough = spoken[main_language] >= MIN_IN_LANGUAGE * len(rows)
    language = main_language if enough else spoken.most_common(1)[0][0]
    writers = np.array([row for row in rows if texts.languages[row] == language])
    # Knuth's multiplicative hash: as good as random, and the same whatever else is in the group.
    return language, writers[np.argsort(writers * 2_654_435_761 % 2**32)[:size]]


def _compose(
    wordings: list[Wording], counts: np.ndarray, language: str, taken: set[frozenset[str]]
) -> str:
    """Add the wording that best covers the reviews still uncovered, until the name will do."""
    mixed = _SET_NAMES.get(language, _SET_NAMES["en"])[3]
    if not wordings:
        return mixed.removesuffix(": {}").strip()
    shares, separator = counts / counts.sum(), ", " if can_trim(language) else " / "

    def merit(wording: Wording, wanted: np.ndarray) -> float:
        """Past ENOUGH, a wording gains only by saying more."""
        return min(float(wanted @ wording.covers), ENOUGH) * wording.salience * wording.fluency

    best = max(wordings, key=lambda wording: merit(wording, shares))
    free = [w for w in wordings if w.words not in taken and shares @ w.covers >= MOST]
    good = [w for w in free if merit(w, shares) >= NEARLY_AS_GOOD * merit(best, shares)]
    first = max(good, key=lambda wording: merit(wording, shares), default=best)
    name, said, covered = first.text, first.words, first.covers
    for added in range(MAX_PARTS - 1):
        # The last part is worth its length only if it keeps the group from being called mixed.
        is_true = shares @ covered >= (MOST if added == MAX_PARTS - 2 else ENOUGH)
        if is_true and said not in taken:
            break
        # A name that is true but taken gets a part that is true of many members, twice MIN_GAIN.
        wanted = shares / 2 if is_true else shares * ~covered
        options = [
            option
            for option in wordings
            if wanted @ option.covers >= MIN_GAIN
            and option.fluency == 1
            and option.salience >= MIN_SALIENCE
            and len(name + separator + option.text) <= MAX_LENGTH
            and not _repeats(option.words, said)
        ]
        if not options:
            break
        part = options[int(np.argmax([merit(option, wanted) for option in options]))]
        name, said, covered = name + separator + part.text, said | part.words, covered | part.covers
    taken.add(said)
    if shares @ covered < MOST:
        return mixed.format(name)
    return name[:1].upper() + name[1:]


def _repeats(words: frozenset[str], said: frozenset[str]) -> bool:
    return any(b[:5] in a or a[:5] in b for a in words for b in said)
