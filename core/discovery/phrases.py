"""The words and short phrases of each text, counted once so that any grouping is named fast."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core.text import lexicon
from core.text.words import WORD, bare, is_telling, term

LONGEST = 5  # Words in a phrase, three of them at most with content.
_GAPS = frozenset({" ", "'", "’", ""})


@dataclass(frozen=True)
class Phrases:
    """`uses` (texts, phrases) says who uses each phrase.

    A phrase's key is its content words, folded and joined by spaces; its spelling is the
    commonest way in which people wrote it.
    """

    uses: csr_array
    keys: list[str]
    spellings: list[str]


def index_phrases(texts: Sequence[str], languages: Sequence[str]) -> Phrases:
    ids: dict[str, int] = {}
    written: Counter[tuple[int, str]] = Counter()
    columns: list[int] = []
    ends = [0]
    for text, language in zip(texts, languages, strict=True):
        found = {ids.setdefault(k, len(ids)): s for k, s in _phrases(text, language)}
        if len(written) < 1_000_000:  # By then every common phrase has shown its spelling.
            written.update(found.items())
        columns.extend(found)
        ends.append(len(columns))
    uses = csr_array((np.ones(len(columns), "float32"), columns, ends), (len(texts), len(ids)))
    frequency = uses.sum(0)
    least = 1 if len(texts) < 200 else 2 if len(texts) < 20_000 else 4
    options = defaultdict(list)
    for (phrase, spelling), times in written.items():
        if frequency[phrase] >= least:
            accents = 1 if spelling.isascii() else 2  # People often leave them out.
            options[phrase].append((times * accents, spelling))
    kept, keys = sorted(options), list(ids)
    return Phrases(uses[:, kept], [keys[i] for i in kept], [max(options[i])[1] for i in kept])


def _phrases(text: str, language: str) -> Iterator[tuple[str, str]]:
    matches = list(WORD.finditer(text))
    words = [match[0] for match in matches]
    plain = [bare(word) for word in words]
    folded = [bare(term(word, language)) for word in words]
    for first, start in enumerate(matches):
        opens = plain[first] in lexicon.OPENERS
        if not folded[first] and not opens:
            continue
        key = ["¬" if opens and not folded[first] else folded[first]]
        telling = bool(folded[first]) and is_telling(words[first])
        if folded[first]:
            yield key[0], words[first].lower()
        for last in range(first + 1, min(first + LONGEST, len(words))):
            joined = text[matches[last - 1].end() : matches[last].start()] in _GAPS
            if not joined or len(key) == 3 or not words[last][0].isalpha():
                break
            if folded[last]:
                key.append(folded[last])
                telling = telling or is_telling(words[last])
                if telling:
                    yield " ".join(key), text[start.start() : matches[last].end()].lower()
            elif plain[last] not in lexicon.LINKS and language in lexicon.STOP:
                break
