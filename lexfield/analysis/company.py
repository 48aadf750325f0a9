"""The company that seeds keep in each unit of a corpus, as scores that groups can be compared on.

The idea is that of a la carte embeddings (Khodak and others 2018) and conText (Rodriguez, Spirling and Stewart 2023),
without their learnt linear transform.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexfield.arrays import Floats, Integers, Mask

SMOOTHING = 0.001
"""A word weighs SMOOTHING / (SMOOTHING + its share of the text), as in Arora, Liang and Ma (2017)."""
CANDIDATES = 300
PRIOR_WORDS = 200
"""A unit's own text is taken together with this many average words. A tweet is all context, and has no style apart."""


@dataclass(frozen=True, eq=False)
class Company:
    """The matrices have a row for each cell."""

    vectors: Floats
    """The mean vector of the words near the seeds, less that of the whole text."""
    close: Integers
    closeness: Floats
    """The words nearest the mean of those vectors, and each cell's dot product with them."""


def rarity_weights(totals: Integers) -> Floats:
    return np.asarray(SMOOTHING / (SMOOTHING + totals / totals.sum()))


@dataclass(frozen=True, eq=False)
class Background:
    """What the whole text makes of each word's vector."""

    centred: Floats
    weighted: Floats
    """The centred vectors times their words' weights, with the weight itself as a last column."""
    mass: float
    """The weight of an average word."""

    @classmethod
    def of(cls, vectors: Floats, totals: Integers) -> "Background":
        shares, weights = totals / totals.sum(), rarity_weights(totals)
        mass = float(shares @ weights)
        centred = vectors - ((shares * weights / mass) @ vectors).astype(vectors.dtype)
        with_ones = np.column_stack([centred, np.ones(len(centred), dtype=vectors.dtype)])
        return cls(centred, with_ones * weights[:, None].astype(vectors.dtype), mass)

    def sums(self, counts: sparse.csr_array) -> Floats:
        return np.asarray(sparse.csr_array(counts, dtype=self.weighted.dtype) @ self.weighted)

    def apart(self, near: Floats, whole: Floats) -> Floats:
        """From sums of the words near the seeds and of all words, return the first's mean less the second's.

        The vectors are not scaled to length 1: cells with little text would then sit further from everything.
        """
        mean_near = near[:, :-1] / np.maximum(near[:, -1:], 1e-9)
        return np.asarray(mean_near - whole[:, :-1] / (whole[:, -1:] + PRIOR_WORDS * self.mass), dtype=float)


def company(near: sparse.csr_array, whole: sparse.csr_array, vectors: Floats, candidates: Mask) -> Company:
    """Score cells from their counts of words near the seeds and in all. No choice here looks at their groups."""
    totals = whole.sum(axis=0)
    background = Background.of(vectors, totals)
    own, centred = background.apart(background.sums(near), background.sums(whole)), background.centred
    rows = np.flatnonzero(candidates & (totals > 0))
    middle = np.average(own, axis=0, weights=np.sqrt(near.sum(axis=1)))
    likeness = centred[rows] @ middle / np.linalg.norm(centred[rows], axis=1)
    close = rows[np.argsort(-likeness, kind="stable")[:CANDIDATES]]
    return Company(own, close, own @ centred[close].T)
