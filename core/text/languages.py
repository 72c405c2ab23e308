"""Which languages a set of reviews is written in."""

import threading
import zlib
from collections import Counter
from collections.abc import Collection, Sequence
from copy import copy
from functools import cache
from typing import Any

import numpy as np

from . import models

SAMPLE = 1000
MIN_SHARE = 0.04  # Below this, a language is the detector's noise or a stray review.

_unpacking = threading.Lock()


def main_languages(texts: Sequence[str]) -> tuple[str, ...]:
    """ISO 639-1 codes, commonest first. The longer texts decide, since they are told reliably."""
    worded = [text for text in set(texts) if any(map(str.isalpha, text))]
    for shortest in (30, 12, 0):
        sample = [text for text in worded if len(text.encode()) >= shortest]
        if len(sample) >= min(20, len(worded) / 2):
            break
    sample = sorted(sample, key=lambda text: (zlib.crc32(text.encode()), text))[:SAMPLE]
    found = Counter(detect(sample, _candidates()))
    main = [code for code, count in found.most_common() if count >= MIN_SHARE * len(sample)]
    if sum(found[code] for code in main) < (1 - 2 * MIN_SHARE) * len(sample):
        main = [code for code, _ in found.most_common(len(main) + 3)]  # Many small languages.
    return tuple(main) or ("en",)


def detect(texts: Sequence[str], among: tuple[str, ...]) -> list[str]:
    """Each text's language, out of those given."""
    if len(among) == 1:
        return [among[0]] * len(texts)
    identifier = _identifier(among)
    return [identifier.classify(text[:300].lower())[0] for text in texts]


def strays(texts: Sequence[str], languages: Collection[str]) -> np.ndarray:
    """Which texts are plainly in none of these languages."""
    identifier = _identifier(_candidates())
    return np.array(
        [
            (len(text) >= 25 or not text.isascii())
            and any(map(str.isalpha, text))
            and identifier.classify(text[:120].lower())[0] not in languages
            for text in texts
        ]
    )


def load_ahead() -> None:
    """Unpack the detector on another core, while the caller does something else."""
    threading.Thread(target=_identifier, args=[_candidates()], daemon=True).start()


def model_for(languages: Sequence[str], quick: bool = False) -> str:
    """The English model is better and twice as fast, but reads nothing else."""
    if tuple(languages) != ("en",):
        return models.MULTILINGUAL
    return models.QUICK_ENGLISH if quick else models.ENGLISH


def _candidates() -> tuple[str, ...]:
    """The widely written languages. Dialects and creoles only attract misspelt reviews."""
    import stopwordsiso

    return tuple(sorted(stopwordsiso.langs() - {"la", "eo", "br", "st", "yo", "zu", "ha", "so"}))


@cache
def _identifier(among: tuple[str, ...]) -> Any:
    with _unpacking:  # `load_ahead` may be at it.
        identifier = copy(_unpacked())
    identifier.set_languages([code for code in among if code in identifier.labels])
    return identifier


@cache
def _unpacked() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
