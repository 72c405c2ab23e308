import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score, homogeneity_score

from core.discovery.density import build_tree
from core.discovery.epsilon import dichotomy, trace_curve


def blobs(seed, sizes, spread=0.3, dimensions=5):
    random = np.random.default_rng(seed)
    centres = random.normal(0, 4, (len(sizes), dimensions))
    return np.repeat(centres, sizes, axis=0) + random.normal(0, spread, (sum(sizes), dimensions))


@given(st.integers(0, 1000), st.integers(2, 8), st.sampled_from([2, 5, 30]), st.integers(1, 40))
def test_the_curve_is_scikit_learns_dbscan_with_weights(seed, min_samples, dimensions, size):
    points = blobs(seed, [size, size // 2, 3], 0.8, dimensions)
    counts = np.random.default_rng(seed).choice([1, 1, 1, 2, 9], len(points))
    tree = build_tree(points, counts, min_samples)
    for row in trace_curve(tree, counts, min_samples).frame[::7].itertuples():
        peer = DBSCAN(row.epsilon, min_samples=min_samples)
        peer.fit(points, sample_weight=np.minimum(counts, min_samples))
        ours, core = tree.labels(row.epsilon), peer.core_sample_indices_
        assert row.clusters == peer.labels_.max() + 1 == ours.max() + 1
        assert row.outliers == pytest.approx(counts[peer.labels_ < 0].sum() / counts.sum())
        assert np.array_equal(ours < 0, peer.labels_ < 0)
        assert adjusted_rand_score(ours[core], peer.labels_[core]) == 1


def test_the_recommended_epsilon_finds_the_blobs_below_the_transition():
    counts = np.ones(400, int)
    tree = build_tree(blobs(1, [50] * 8), counts, 5)
    curve = trace_curve(tree, counts, 5)
    labels, blob = tree.labels(curve.recommended), np.repeat(range(8), 50)
    assert homogeneity_score(blob[labels >= 0], labels[labels >= 0]) == pytest.approx(1)
    assert set(blob[labels >= 0]) == set(range(8))
    assert (labels >= 0).mean() >= 0.5
    assert curve.recommended < curve.transition
    assert curve.frame.iloc[0][["clusters", "outliers"]].tolist() == [0, 1]
    assert curve.frame.iloc[-1][["clusters", "outliers"]].tolist() == [1, 0]


def search(points, counts=None):
    counts = np.ones(len(points), int) if counts is None else counts
    tree = build_tree(points, counts, 5)
    found = dichotomy(tree, counts)
    at = np.array([found.epsilon])
    return found, tree.cluster_counts(at)[0], tree.outlier_shares(at, counts)[0]


def test_dichotomy_ends_when_five_texts_are_identical():
    found, clusters, outliers = search(blobs(2, [40] * 3), np.r_[5, np.ones(119, int)])
    assert (clusters >= 2, outliers <= 0.5, found.reason) == (True, True, "")


def test_dichotomy_says_so_when_no_epsilon_gives_two_clusters():
    found, clusters, _ = search(np.arange(30.0)[:, None])
    assert (clusters, found.reason) == (1, "No epsilon gives two clusters.")


def test_dichotomy_does_not_take_a_first_small_cluster_for_the_last_big_one():
    points = np.vstack([blobs(3, [6], 0.001), 10 * blobs(4, [40] * 4, 0.2)])
    _, clusters, outliers = search(points)
    assert clusters >= 4
    assert outliers <= 0.5


def test_dichotomy_explains_too_few_reviews():
    assert "too few" in search(blobs(5, [3]))[0].reason


@given(
    st.integers(0, 1000), st.lists(st.integers(5, 30), min_size=1, max_size=5), st.floats(0.001, 3)
)
def test_dichotomy_always_ends_with_clusters_and_few_outliers_or_a_reason(seed, sizes, spread):
    found, clusters, outliers = search(blobs(seed, sizes, spread))
    assert clusters >= 1
    assert found.reason or (clusters >= 2 and outliers <= 0.5)
    assert len(found.steps) < 160
