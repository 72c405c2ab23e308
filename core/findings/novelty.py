"""What is rare in the earlier reviews and common in some others."""

import numpy as np
import pandas as pd

from ..vectors import indicator
from .clauses import Clauses
from .settings import MEMBERS

NEIGHBOURS = np.array([4, 6, 8, 11, 16, 23, 32])
SHUFFLES = 200
SCANNED = 1500, 3500  # The most clauses of the new and of the earlier reviews.
FALSE_ALARMS = 0.02  # The share of quiet periods in which some finding is called new by chance.
FEWEST = 4  # Reviews that make a finding news.
LEAST_RISE = 2.0  # Times its earlier share.
GONE_SHARE = 0.25  # Of its share before the fix.
DOUBT = 0.05


def surprise(inside: np.ndarray, sizes: np.ndarray, chosen: int, total: int) -> np.ndarray:
    """-log P(`inside` or more of `sizes` reviews are among `chosen` of `total`): Fisher's test.

    >>> surprise(np.array([0, 2]), np.array([2, 2]), 2, 5).round(2).tolist()
    [0.0, 2.3]
    """
    from scipy.stats import hypergeom

    inside, sizes = np.broadcast_arrays(inside, sizes)
    pairs, back = np.unique(inside.astype(int) * (total + 1) + sizes, return_inverse=True)
    chance = hypergeom.sf(pairs // (total + 1) - 1, total, chosen, pairs % (total + 1))
    return np.abs(np.log(chance.clip(1e-300)))[back].reshape(inside.shape)


def bursts(clauses: Clauses, fresh: np.ndarray) -> list[np.ndarray]:
    """Sets of fresh clauses whose neighbours are fresher than chance allows: a scan statistic.

    `fresh` marks distinct texts. The threshold is the 95th percentile of the best score when the
    marks are shuffled.
    """
    random = np.random.default_rng(0)
    rows = np.flatnonzero(clauses.telling)
    marked = fresh[clauses.owner[rows]]
    sides = [
        random.permutation(rows[side])[:n]
        for side, n in zip([marked, ~marked], SCANNED, strict=True)
    ]
    rows = np.sort(np.concatenate(sides))
    texts, starts, owner = np.unique(clauses.owner[rows], return_index=True, return_inverse=True)
    sizes = NEIGHBOURS[len(texts) > NEIGHBOURS]
    marks = fresh[texts]
    if not len(sizes) or marks.all() or not marks.any():
        return []
    alike = clauses.points[rows].likeness(clauses.points[rows])
    by_text = -np.maximum.reduceat(alike, starts, axis=1)
    near = np.argpartition(by_text, sizes[-1], axis=1)[:, : sizes[-1]]
    near = np.take_along_axis(near, np.take_along_axis(by_text, near, 1).argsort(1), 1)
    table = surprise(np.arange(sizes[-1] + 1)[:, None], sizes, marks.sum(), len(marks))

    def scores(marks: np.ndarray) -> np.ndarray:
        return table[marks[near].cumsum(1)[:, sizes - 1], np.arange(len(sizes))]

    chance = [scores(random.permutation(marks)).max() for _ in range(SHUFFLES)]
    found, threshold = scores(marks), np.quantile(chance, 0.95)
    taken = np.zeros(len(texts), bool)
    earlier = set(np.array(clauses.ids)[~fresh[clauses.owner]].tolist())  # Old words are no news.
    sets = []
    for centre in np.argsort(-found.max(1), kind="stable"):
        if found[centre].max() <= threshold:
            break
        inside = near[centre, : sizes[found[centre].argmax()]]
        inside = inside[marks[inside]]
        if marks[owner[centre]] and taken[inside].mean() < 0.5:
            taken[inside] = True
            own = [np.flatnonzero(owner == text) for text in inside]
            said = np.array([part[alike[centre, part].argmax()] for part in own])
            said = said[[clauses.ids[row] not in earlier for row in rows[said]]]
            among = alike[np.ix_(said, said)]
            close = (among.sum(1) - among.diagonal()) >= MEMBERS.least_likeness * (len(said) - 1)
            if close.sum() >= FEWEST:
                sets.append(rows[said[close]])
    return sets


def changes(members: pd.DataFrame, count: int, now: np.ndarray, before: np.ndarray) -> pd.DataFrame:
    """A row a finding: its reviews `before` and `now`, and whether it is `new` or has `stopped`.

    `now` and `before` mark reviews. Each flag is a Fisher test, with a threshold from shuffles
    (Westfall and Young's step-one maximum) so that a quiet period seldom raises any.
    """
    either = np.flatnonzero(now | before)
    held = members.groupby("finding")["review"].agg(list).reindex(range(count))
    matrix = indicator([rows if isinstance(rows, list) else [] for rows in held], len(now))
    matrix, marks = matrix[:, either], now[either]
    sizes, inside = matrix.sum(1).astype(int), (matrix @ marks).astype(int)
    table = pd.DataFrame({"before": sizes - inside, "now": inside, "new": False, "stopped": False})
    if not count or marks.all() or not marks.any():
        return table
    random = np.random.default_rng(0)
    shuffled = np.array([matrix @ random.permutation(marks) for _ in range(SHUFFLES)], int)
    counts = np.vstack([inside, shuffled])

    def beyond_chance(counts: np.ndarray, chosen: int, rise: float) -> np.ndarray:
        rest = len(marks) - chosen
        large = (counts >= FEWEST) & (counts * rest >= rise * (sizes - counts) * chosen)
        scores = surprise(counts, sizes, chosen, len(marks)) * large
        return scores[0] > max(np.quantile(scores[1:].max(1), 1 - FALSE_ALARMS), -np.log(0.01))

    table["new"] = beyond_chance(counts, marks.sum(), LEAST_RISE)
    table["stopped"] = beyond_chance(sizes - counts, (~marks).sum(), 1 / GONE_SHARE)
    return table


def after_fix(before: int, reviews_before: int, since: int, reviews_since: int) -> str:
    """Whether a finding marked as fixed is "gone", "fewer", "still there", or it is "too early".

    From its reviews and all reviews, before the fix and since.

    >>> after_fix(40, 400, 0, 10), after_fix(40, 400, 0, 100), after_fix(40, 400, 9, 100)
    ('too early', 'gone', 'still there')
    """
    from scipy.stats import hypergeom

    total = reviews_before + reviews_since
    if not reviews_since:
        return "too early"
    fell = hypergeom.cdf(since, total, reviews_since, before + since) < DOUBT
    rare = since * reviews_before <= GONE_SHARE * before * reviews_since
    if fell:
        return "gone" if rare else "fewer"
    return "still there" if since >= 2 and not rare else "too early"
