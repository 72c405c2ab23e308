"""UMAP, twice from one neighbour graph: five dimensions for DBSCAN and two for the map."""

import warnings
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..vectors import nearest, principal_components

DIMENSIONS = 5
NEIGHBOURS = 25
MIN_FOR_UMAP = 12  # Fewer texts have no neighbourhoods to speak of; PCA places them.
MAX_FOR_EXACT = 30_000
# UMAP's own 500 epochs for a small file and 200 for a large one, but falling from 4,000 texts.
EPOCHS, TEXT_EPOCHS = (200, 500), 2_000_000


@dataclass(frozen=True)
class Layout:
    points: np.ndarray  # (texts, DIMENSIONS)
    map: np.ndarray  # (texts, 2)
    neighbours: np.ndarray  # (texts, k), each text itself first


def lay_out(vectors: np.ndarray, generic: np.ndarray, sketch: bool = False) -> Layout:
    """Place unit `vectors`. Generic praise and complaints each get an island of their own.

    A `sketch` is by t-SNE, which is slower and clusters less well, but has nothing to compile.
    """
    size, telling = len(vectors), np.flatnonzero(generic == 0)
    points, xy = np.zeros((size, DIMENSIONS), "float32"), np.zeros((size, 2), "float32")
    k = int(np.clip(len(telling) ** 0.5 / 2, 5, NEIGHBOURS))
    neighbours = np.repeat(np.arange(size, dtype="int32")[:, None], k, axis=1)
    if len(telling):
        distances, found = _neighbours(vectors[telling], min(k, len(telling)))
        neighbours[telling, : found.shape[1]] = telling[found]
        points[telling], xy[telling] = _embed(vectors[telling], found, distances, sketch)
    gather_generic(points, generic)
    low, high = np.quantile(xy[telling], [0.002, 0.998], axis=0) if len(telling) else (xy[0], xy[0])
    span = max(float((high - low).max()), 1.0)
    for sign, height in ((1, 0.75), (-1, 0.25)):
        rows = np.flatnonzero(generic == sign)
        radius = span * np.clip(0.35 * np.sqrt(len(rows) / size), 0.02, 0.12)
        centre = [high[0] + 0.06 * span + radius, low[1] + height * max(high[1] - low[1], span / 2)]
        xy[rows] = centre + radius * _disc(len(rows))
    return Layout(points, xy, neighbours)


def gather_generic(points: np.ndarray, generic: np.ndarray) -> None:
    """Move generic praise to one spot, and complaints to another, outside the other points."""
    others = points[generic == 0] if (generic == 0).any() else np.zeros_like(points[:1])
    gap = max(0.5 * float(np.ptp(others, axis=0).max()), 1.0)
    for sign in (1, -1):
        spot = others[(sign * others[:, 0]).argmax()].copy()
        spot[0] += sign * gap
        points[generic == sign] = spot


def _neighbours(vectors: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Cosine distances and indices, (texts, k)."""
    if len(vectors) > MAX_FOR_EXACT:
        from pynndescent import NNDescent

        search = NNDescent(vectors, n_neighbors=k + 5, n_trees=8, random_state=0)
        found, distances = search.neighbor_graph
        return distances[:, :k] ** 2 / 2, found[:, :k]
    likeness, found = nearest(vectors, vectors, k)
    return np.maximum(1 - likeness, 0), found


def _embed(
    vectors: np.ndarray, found: np.ndarray, distances: np.ndarray, sketch: bool
) -> list[np.ndarray]:
    start = principal_components(vectors, DIMENSIONS)
    if len(vectors) < MIN_FOR_UMAP:
        return [start, start[:, :2]]
    if sketch:
        xy = _tsne(vectors, found.shape[1])
        return [np.pad(xy, [(0, 0), (0, DIMENSIONS - 2)]), xy]
    umap = partial(_umap, vectors, found, distances)
    epochs = int(np.clip(TEXT_EPOCHS / len(vectors), *EPOCHS))
    points = umap(start, epochs, min_dist=0.0)
    # The map starts from those points, with its groups already apart.
    return [points, umap(principal_components(points, 2), epochs // 2, min_dist=0.1)]


def _umap(
    vectors: np.ndarray,
    found: np.ndarray,
    distances: np.ndarray,
    start: np.ndarray,
    epochs: int,
    min_dist: float,
) -> np.ndarray:
    from umap import UMAP

    with warnings.catch_warnings(action="ignore"):  # About `transform`, which is never called.
        return UMAP(
            n_neighbors=found.shape[1],
            n_components=start.shape[1],
            n_epochs=epochs,
            min_dist=min_dist,
            init=10 * start / max(np.abs(start).max(), 1e-6),
            precomputed_knn=(found.astype("int32"), distances.astype("float32")),
            disconnection_distance=np.inf,
            compatibility_layout=False,
            random_state=0,
        ).fit_transform(vectors)


def _tsne(vectors: np.ndarray, neighbours: int) -> np.ndarray:
    """(texts, 2), on the scale of a UMAP."""
    from sklearn.manifold import TSNE

    xy = TSNE(perplexity=neighbours, max_iter=500, random_state=0).fit_transform(vectors)
    return 10 * xy / max(np.abs(xy).max(), 1e-6)


def _disc(count: int) -> np.ndarray:
    """Points spread evenly over the unit disc."""
    steps = np.arange(count) + 0.5
    angles = steps * np.pi * (3 - np.sqrt(5))
    return np.sqrt(steps / max(count, 1))[:, None] * np.c_[np.cos(angles), np.sin(angles)]
