"""A theme's share of the reviews, corrected for the method's errors where labels allow."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

Z = 1.959964
MIN_CHECKED = 30


@dataclass(frozen=True)
class Audit:
    """Labels drawn at random, with a row a review like the assignments.

    `truth` is NaN outside the sample. `scores` is the method's probability for every review, out
    of fold inside the sample. `draw` numbers the sets of reviews that were sampled alike; it is
    -1 for a review that no sample speaks for, which counts as the method sees it.
    """

    truth: np.ndarray
    scores: np.ndarray
    draw: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Audit":
        return Audit(self.truth[rows], self.scores[rows], self.draw[rows])


def wilson(share: np.ndarray, size: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
    """The 95% score interval, which stays sensible for rare themes."""
    pull = Z**2 / np.maximum(size, 1e-9)
    centre = (share + pull / 2) / (1 + pull)
    margin = np.sqrt(share * (1 - share) * pull + pull**2 / 4) / (1 + pull)
    return (centre - margin).clip(0, 1), (centre + margin).clip(0, 1)


def shares(assigned: np.ndarray, audit: Audit | None = None) -> pd.DataFrame:
    """A row a theme: `share`, `low`, `high`, and whether it is `corrected`."""
    total = max(len(assigned), 1)
    share = assigned.sum(0) / total
    size = np.full(len(share), float(total))
    corrected = np.zeros(len(share), bool)
    for theme in range(len(share)) if audit else ():
        assert audit is not None
        truth, scores, error = audit.truth[:, theme], audit.scores[:, theme], 0.0
        for draw in np.unique(audit.draw[~np.isnan(truth) & (audit.draw >= 0)]):
            pool = audit.draw == draw
            checked = pool & ~np.isnan(truth)
            if checked.sum() >= MIN_CHECKED:
                inside, worth = _powered(truth[checked], scores[checked], scores[pool])
                share[theme] += pool.mean() * (inside - assigned[pool, theme].mean())
                error += pool.mean() ** 2 * (1 / worth - 1 / pool.sum())
                corrected[theme] = True
        size[theme] = 1 / (error + 1 / total)
    share = share.clip(0, 1)
    low, high = wilson(share, size)
    return pd.DataFrame({"share": share, "low": low, "high": high, "corrected": corrected})


def _powered(truth: np.ndarray, scores: np.ndarray, everyone: np.ndarray) -> tuple[float, float]:
    """Prediction-powered mean with a tuned weight, and how many plain labels it is worth."""
    count = len(truth)
    weight = np.clip(np.cov(truth, scores)[0, 1] / (scores.var(ddof=1) + 1e-9), 0, 1)
    errors = truth - weight * scores
    share = float(np.clip(errors.mean() + weight * everyone.mean(), 0, 1))
    # One imagined error keeps a lucky sample from looking certain.
    unexplained = (errors.var(ddof=1) + 1 / count) / (truth.var(ddof=1) + 1 / count)
    unexplained = min(unexplained, 1)
    return share, 1 / (unexplained / count + (1 - unexplained) / len(everyone))
