"""Vectors that keep what a review is about, and drop its language and its mood."""

from collections.abc import Sequence

import numpy as np

from core.vectors import unit

MIN_TO_CENTRE = 10


def subject_vectors(vectors: np.ndarray, languages: Sequence[str], mood: np.ndarray) -> np.ndarray:
    """Centre each language on its own mean, then project out the direction `mood`.

    The mean is shrunk toward zero, so that a handful of texts are not pushed apart by it.
    """
    centred = vectors - vectors.sum(0) / (len(vectors) + MIN_TO_CENTRE)
    codes = np.asarray(languages)
    if len(set(languages)) > 1:
        for language in sorted(set(languages)):
            rows = codes == language
            centred[rows] -= centred[rows].sum(0) / (rows.sum() + MIN_TO_CENTRE)
    centred -= np.outer(centred @ mood, mood)
    return unit(centred)
