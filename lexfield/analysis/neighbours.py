"""Exact nearest neighbours by cosine."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from lexfield.arrays import Floats, Integers
from lexfield.defaults import DAMPING
from lexfield.jobs import one_thread

CELLS_PER_BLOCK = 1 << 24
SLACK = 1e-5
"""More than single precision can misjudge a cosine by."""


def nearest(
    vectors: Floats, count: int, advance: Callable[[int], None] = lambda words: None
) -> tuple[Integers, Floats]:
    """Return each unit vector's nearest others and their cosines, nearest first and ties by row.

    A block of single-precision products only shortlists. The shortlist is scored again in double precision, so the
    graph does not depend on the order in which a machine's BLAS adds.

    >>> nearest(np.array([[1, 0], [0.8, 0.6], [0, 1]], dtype=np.float32), 1)[0].ravel().tolist()
    [1, 0, 1]
    """
    from joblib import cpu_count

    size = len(vectors)
    neighbours, cosines = np.empty((size, count), dtype=np.int32), np.empty((size, count), dtype=np.float32)
    step = int(np.clip(CELLS_PER_BLOCK // size, 64, 512))

    def fill(start: int) -> int:
        block = vectors[start : start + step]
        products = block @ vectors.T
        products[np.arange(len(block)), start + np.arange(len(block))] = -np.inf
        for row, (line, floor) in enumerate(zip(products, _floors(products, count), strict=True), start):
            neighbours[row], cosines[row] = _best(vectors, vectors[row], np.flatnonzero(line >= floor), count)
        return len(block)

    with one_thread(), ThreadPoolExecutor(min(cpu_count(), 8)) as pool:
        for done in pool.map(fill, range(0, size, step)):
            advance(done)
    return neighbours, cosines


def nearest_to(vectors: Floats, guest: Floats, count: int) -> tuple[Integers, Floats]:
    """Return the rows nearest to a vector from outside, and their cosines."""
    products = vectors @ guest
    return _best(vectors, guest, np.flatnonzero(products >= _floors(products[None], count)[0]), count)


def neighbour_graph(neighbours: Integers, cosines: Floats, size: int) -> sparse.csr_array:
    """Return a row of out-edges for each row of neighbours, weighted by arccos(-cosine), which is never negative."""
    starts = np.arange(0, neighbours.size + 1, neighbours.shape[1], dtype=np.int32)
    weights = np.arccos(-cosines.astype(np.float64)).ravel()
    return sparse.csr_array((weights, neighbours.flatten(), starts), shape=(len(neighbours), size))


def guest_start(vectors: Floats, guest: Floats, count: int) -> sparse.csr_array:
    """Return where a guest's walk stands after one step. Nothing leads back to a guest, so that can be its start."""
    neighbours, cosines = nearest_to(vectors, guest, count)
    edges = neighbour_graph(neighbours[None], cosines[None], len(vectors))
    return sparse.csr_array(edges * (DAMPING / edges.sum()))


def _floors(products: Floats, count: int) -> Floats:
    """Bound each row's count-th largest value from below, by the maxima of groups, which is cheaper than selecting."""
    rows, size = products.shape
    groups = min(size, 16 * count)
    maxima = products[:, : size - size % groups].reshape(rows, -1, groups).max(axis=1)
    floors: Floats = np.partition(maxima, -count, axis=1)[:, -count] - SLACK
    return floors


def _best(vectors: Floats, vector: Floats, shortlist: Integers, count: int) -> tuple[Integers, Floats]:
    exact = (vectors[shortlist].astype(np.float64) @ vector.astype(np.float64)).astype(np.float32)
    order = np.argsort(-exact, kind="stable")[:count]
    return shortlist[order], np.minimum(np.maximum(exact[order], -1), 1)
