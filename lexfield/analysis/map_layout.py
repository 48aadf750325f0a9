"""Lay words out on a page: a whole space, in time that grows only with its size, or a small graph exactly."""

import numpy as np

from lexfield.arrays import Floats, Integers

NEIGHBOURS = 8
ROUNDS = 500
REPELLERS = 16
START_SPREAD = 4.0
LONGEST_PUSH = 2.0
STRESS_ROUNDS = 80


def layout(vectors: Floats, neighbours: Integers, random_seed: int) -> Floats:
    """Return two coordinates for each word, near those of its first neighbours.

    As in LargeVis and UMAP, neighbours attract and random pairs repel. The first two principal components are the
    start. Points are complex numbers, which halves the work of indexing.
    """
    random, size, near = np.random.default_rng(random_seed), len(vectors), neighbours[:, :NEIGHBOURS].T
    points = _principal_plane(vectors) + 1e-3 * random.normal(size=size)
    for pace in np.linspace(1, 0, ROUNDS, endpoint=False).tolist():
        for others in random.permutation(near)[:3]:
            gaps = points[others] - points
            pulls = 0.5 * pace * gaps / (1 + np.abs(gaps) ** 2)
            points += pulls - np.bincount(others, pulls.real, size) - 1j * np.bincount(others, pulls.imag, size)
        shuffled = points[random.permutation(size)]
        for shift in range(REPELLERS):
            gaps = points - np.roll(shuffled, shift)
            lengths = np.abs(gaps) + 1e-6
            points += pace * gaps / lengths * np.minimum(2 / (lengths * (1 + lengths**2)), LONGEST_PUSH)
    return np.column_stack([points.real, points.imag])


def graph_layout(size: int, pairs: Integers) -> Floats:
    """Place a small graph's nodes so that distances match path lengths: classical scaling, then stress majorisation."""
    from scipy.sparse import coo_array, csgraph

    links = coo_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(size, size))
    steps = csgraph.shortest_path(links.tocsr(), directed=False, unweighted=True)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
    centring = np.eye(size) - 1 / size
    axes = np.linalg.eigh(-centring @ steps**2 @ centring)[1][:, [-1, -min(2, size)]]
    # Nodes with the same neighbours would start at one point, and stay there.
    places = axes + 1e-2 * np.random.default_rng(0).normal(size=(size, 2))
    weights = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    for _ in range(STRESS_ROUNDS):
        pull = weights * steps / np.maximum(np.linalg.norm(places[:, None] - places, axis=2), 1e-9)
        places = inverse @ ((np.diag(pull.sum(axis=1)) - pull) @ places)
    return np.asarray(places)


def _principal_plane(vectors: Floats) -> np.ndarray:
    sample = vectors[:: len(vectors) // 2000 + 1].astype(np.float64)
    axes = np.linalg.eigh(np.atleast_2d(np.cov(sample.T)))[1].astype(vectors.dtype)
    points = (vectors @ axes[:, -1]) + 1j * (vectors @ axes[:, -2:][:, 0]).astype(np.float64)
    return np.asarray(START_SPREAD * (points - points.mean()) / max(points.std(), 1e-9))
