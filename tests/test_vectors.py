import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.vectors import nearest


@given(st.integers(30, 9000), st.integers(1, 30), st.booleans())
def test_the_nearest_vectors_are_those_of_a_full_sort(size, k, with_ties):
    vectors = np.random.default_rng(size).normal(size=(size, 4)).astype("float32")
    vectors = vectors.round() if with_ties else vectors
    queries = vectors[-7:]
    likeness, found = nearest(queries, vectors, k)
    every = queries @ vectors.T
    assert np.array_equal(likeness, -np.sort(-every)[:, :k])
    assert np.array_equal(likeness, np.take_along_axis(every, found, axis=1))
    assert all(len(set(row)) == k for row in found)
