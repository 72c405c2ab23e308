"""Whether a passage complains or praises."""

import numpy as np
from scipy.special import expit

from core.assignment.corpus import Corpus
from core.assignment.fitting import logistic
from core.text.mood import Mood
from core.vectors import unit

MAX_LESSONS = 6000


def passage_sentiment(corpus: Corpus, mood: Mood, stars: np.ndarray) -> np.ndarray:
    """The probability that each passage is pleased.

    Learnt from the built-in example clauses and, where reviews have `stars` (1 to 5, else NaN),
    from the project's own passages. Each passage is then judged on its own words, not its rating.
    """
    vectors, pleased = unit(mood.vectors - corpus.centre), (mood.signs > 0).astype(float)
    weights = _fit(vectors, pleased)

    rated = np.flatnonzero((stars <= 2) | (stars >= 4))
    texts, first = np.unique(corpus.text_of[rated], return_index=True)
    parts, _ = corpus.passages_of(texts)
    happy = np.repeat(stars[rated[first]] >= 4, corpus.lengths[texts])
    # A rating speaks for a whole review. Skip the passages of a long one that plainly disagree.
    doubt = np.abs(_predict(corpus.parts.meaning[parts], weights) - happy)
    usable = np.flatnonzero(
        (doubt < 0.8) | (np.repeat(corpus.lengths[texts], corpus.lengths[texts]) == 1)
    )
    lessons = np.random.default_rng(0).permutation(usable)[:MAX_LESSONS]
    if min(happy[lessons].sum(), (~happy[lessons]).sum()) >= 10:
        weights = _fit(
            np.vstack([vectors, corpus.parts.meaning[parts[lessons]]]),
            np.r_[pleased, happy[lessons]],
        )
    return _predict(corpus.parts.meaning, weights)


def _fit(vectors: np.ndarray, pleased: np.ndarray) -> np.ndarray:
    return logistic(np.c_[vectors, np.ones(len(vectors))], pleased, np.zeros(len(pleased)), 0.3)


def _predict(vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return expit(vectors @ weights[:-1] + weights[-1])
