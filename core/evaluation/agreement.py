"""How far people agree with one another."""

import numpy as np
import pandas as pd


def alpha(ratings: pd.DataFrame) -> float:
    """Krippendorff's alpha for numbers, from a frame of `item` and `value`, a row a rating.

    1 is full agreement and 0 is chance. NaN when no item was rated twice, or all values are equal.
    """
    shared = ratings[ratings.duplicated("item", keep=False)].astype({"value": float})
    overall = shared["value"].var()
    if not overall > 0:
        return float("nan")
    within = shared.groupby("item")["value"].transform("var").mean()
    return float(1 - within / overall)


def label_agreement(labels: pd.DataFrame) -> pd.DataFrame:
    """From `key`, `theme`, `present` (a row a labeller): by theme, `reviews`, `agree`, `alpha`."""
    shared = labels[labels.duplicated(["key", "theme"], keep=False)]
    rows = []
    for theme, part in shared.groupby("theme"):
        same = part.groupby("key")["present"].nunique() == 1
        ratings = pd.DataFrame({"item": part["key"], "value": part["present"]})
        rows.append((theme, len(same), float(np.mean(same)), alpha(ratings)))
    return pd.DataFrame(rows, columns=["theme", "reviews", "agree", "alpha"])
