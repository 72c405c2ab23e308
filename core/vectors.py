"""Arithmetic on rows of vectors."""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

HEAP = 12  # Columns in each heap of `_highest`. From 8 to 16 are as fast.


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    return vectors / np.maximum(np.sqrt(np.vecdot(vectors, vectors))[..., None], 1e-9)


def indicator(rows: Sequence[Collection[int]] | np.ndarray, width: int) -> csr_array:
    """A sparse 0/1 matrix, (rows, width), from the columns that each row holds.

    >>> indicator([[0, 2], []], 3).toarray().tolist()
    [[1.0, 0.0, 1.0], [0.0, 0.0, 0.0]]
    """
    columns = np.fromiter(chain.from_iterable(rows), "int32")
    return indicator_from_ends(columns, np.cumsum([0, *map(len, rows)]), width)


def indicator_from_ends(columns: np.ndarray, ends: np.ndarray, width: int) -> csr_array:
    """The same, where row r holds `columns[ends[r]:ends[r + 1]]`."""
    from scipy.sparse import csr_array

    parts = np.ones(len(columns), "float32"), columns.astype("int32"), ends.astype("int32")
    return csr_array(parts, shape=(len(ends) - 1, width))


def membership(groups: np.ndarray, count: int) -> csr_array:
    """0/1, (count, rows): the rows of each group. Rows of group -1 are in none."""
    inside = groups >= 0
    return indicator_from_ends(groups[inside], np.r_[0, np.cumsum(inside)], count).T.tocsr()


def group_sums(vectors: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """The sum of the rows of each group, (count, dimensions). Rows of group -1 are left out."""
    return membership(groups, count).astype(vectors.dtype) @ vectors


def word_contexts(uses: csr_array, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each word's direction, from the unit `vectors` of the texts that use it, and how telling.

    `uses` is 0/1, (texts, words). A word tells a subject when its texts resemble one another.
    """
    sums, users = uses.T @ vectors, uses.sum(0)
    return unit(sums), ((sums**2).sum(1) - users).clip(0) / (users * (users - 1) + 10)


def nearest(queries: np.ndarray, vectors: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Dot products with, and indices of, each query's k closest vectors, closest first.

    Works a block of queries at a time, in about 100 MB.
    """
    likeness = np.empty((len(queries), k), "float32")
    found = np.empty((len(queries), k), "int64")
    step = max(1, 8_000_000 // len(vectors))
    for start in range(0, len(queries), step):
        block = queries[start : start + step] @ vectors.T
        top = _highest(block, k)
        values = np.take_along_axis(block, top, axis=1)
        order = np.argsort(-values, axis=1, kind="stable")
        likeness[start : start + step] = np.take_along_axis(values, order, axis=1)
        found[start : start + step] = np.take_along_axis(top, order, axis=1)
    return likeness, found


def _highest(scores: np.ndarray, k: int) -> np.ndarray:
    """The columns of each row's k highest scores, in no order.

    Columns are dealt into heaps. The k highest lie in the k heaps with the highest maxima, or among
    the columns left over, and a maximum is several times faster than a partition.
    """
    rows, heaps = len(scores), scores.shape[1] // HEAP
    if heaps <= 4 * k:
        return np.argpartition(scores, -k, axis=1)[:, -k:]
    dealt = HEAP * heaps
    best = _highest(scores[:, :dealt].reshape(rows, HEAP, heaps).max(1), k)
    in_heaps = (best[:, :, None] + np.arange(0, dealt, heaps)).reshape(rows, -1)
    columns = np.c_[in_heaps, np.tile(np.arange(dealt, scores.shape[1]), (rows, 1))]
    top = np.argpartition(np.take_along_axis(scores, columns, axis=1), -k, axis=1)[:, -k:]
    return np.take_along_axis(columns, top, axis=1)


def principal_components(vectors: np.ndarray, count: int) -> np.ndarray:
    """PCA scores, (rows, count), for any number of rows."""
    from sklearn.decomposition import PCA

    scores = np.zeros((len(vectors), count), "float32")
    kept = min(count, len(vectors) - 1, vectors.shape[1])
    if kept > 0 and np.ptp(vectors, axis=0).any():
        scores[:, :kept] = PCA(kept, random_state=0).fit_transform(vectors)
    return scores


def inside_polygon(points: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """Which 2-D `points` a lasso holds, by the even-odd rule."""
    x, y = points.T
    inside = np.zeros(len(points), bool)
    for (x1, y1), (x2, y2) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
        if y1 != y2:
            inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return inside


def uncrowded(spots: np.ndarray, widths: np.ndarray, height: float = 19) -> np.ndarray:
    """Which names, centred on `spots`, can be written without covering an earlier one."""
    clear = np.zeros(len(spots), bool)
    for index, spot in enumerate(spots):
        across, up = np.abs(spots[clear] - spot).T
        clear[index] = ((across > (widths[clear] + widths[index]) / 2) | (up > height)).all()
    return clear
