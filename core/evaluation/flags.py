"""Named checks on each theme."""

from collections.abc import Sequence

import numpy as np

FEW = 10
VAGUE_F1 = 0.4
OVERLAP = 0.6


def theme_flags(names: Sequence[str], truth: np.ndarray, f1: np.ndarray) -> list[str]:
    """A few words for each theme, or "". `f1` is the recommended method's, by theme."""
    yes = (truth == 1).astype(float)
    support, both = yes.sum(0), yes.T @ yes
    jaccard = both / np.maximum(support[:, None] + support - both, 1)
    np.fill_diagonal(jaccard, 0)
    flags = []
    for theme, closest in enumerate(jaccard.argmax(1)):
        found = []
        if support[theme] < FEW:
            found.append("Too few labels")
        elif f1[theme] < VAGUE_F1:
            found.append("Too vague: describe or split it")
        if jaccard[theme, closest] >= OVERLAP and both[theme, closest] >= 5:
            found.append(f"Overlaps “{names[closest]}”")
        flags.append(". ".join(found))
    return flags
