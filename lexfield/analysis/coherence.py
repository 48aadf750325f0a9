"""Whether some words belong together: are their vectors closer to one another than those of words as common?"""

import numpy as np
from scipy import sparse

from lexfield.analysis.baselines import p_value
from lexfield.arrays import Floats, Integers

DRAWS = 999
FREQUENCY_RANKS_APART = 500
"""Each word is replaced by one that is at most this many places from it in frequency."""


def stand_ins(order: Integers, places: Integers, random_seed: int) -> Integers:
    """Draw random lists, a row for each. `order` has the words by frequency, and `places` the seeds' places in it."""
    width = min(2 * FREQUENCY_RANKS_APART + 1, len(order))
    first = np.clip(places - FREQUENCY_RANKS_APART, 0, len(order) - width)
    return order.take(first + np.random.default_rng(random_seed).integers(0, width, (DRAWS, len(places))))


def coherence(seeds: Floats, vectors: Floats, lists: Integers) -> float:
    """Return the share of the lists whose words have as high a mean cosine as the seeds, counting the seeds among them.

    For unit vectors that is the same as comparing the lengths of their sums. A word that was drawn twice counts once.
    """
    starts = np.arange(0, lists.size + 1, lists.shape[1])
    members = sparse.csr_array(
        (np.ones(lists.size, dtype=np.float32), lists.flatten(), starts), (len(lists), len(vectors))
    )
    members.sum_duplicates()
    members.data[:] = 1
    sizes = np.diff(members.indptr)
    by_chance = _mean_cosine(members @ vectors, sizes)[sizes > 1]
    return p_value(float(_mean_cosine(seeds.sum(axis=0)[None], np.array([len(seeds)]))[0]) - 1e-6, by_chance)


def strangeness(seeds: Floats, vectors: Floats, mean: Floats, lists: Integers) -> Floats:
    """Return, for each seed, the share of its stand-ins that are as close to the other seeds as it is."""
    centred = seeds - mean
    shares = np.empty(len(seeds))
    for place, others in enumerate(centred.sum(axis=0) - centred):
        shares[place] = p_value(float(seeds[place] @ others), vectors[lists[:, place]] @ others)
    return shares


def _mean_cosine(sums: Floats, sizes: Integers) -> Floats:
    return np.asarray((np.einsum("ij,ij->i", sums, sums) - sizes) / np.maximum(sizes * (sizes - 1), 1))
