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


def company(near: sparse.csr_array, whole: sparse.csr_array, vectors: Floats, candidates: Mask) -> Company:
    """Score cells from their counts of words near the seeds and in all. No choice here looks at who is in which group.

    The vectors are not scaled to length 1: cells with little text would then sit further from everything.
    """
    totals = whole.sum(axis=0)
    shares = totals / totals.sum()
    weights = rarity_weights(totals)
    mass = shares @ weights
    centred = vectors - ((shares * weights / mass) @ vectors).astype(vectors.dtype)
    weighted = centred * weights[:, None].astype(vectors.dtype)
    own = (near.astype(vectors.dtype) @ weighted) / np.maximum(near @ weights, 1e-9)[:, None]
    own -= (whole.astype(vectors.dtype) @ weighted) / (whole @ weights + PRIOR_WORDS * mass)[:, None]
    sizes = near.sum(axis=1)
    rows = np.flatnonzero(candidates & (totals > 0))
    likeness = centred[rows] @ np.average(own, axis=0, weights=np.sqrt(sizes)) / np.linalg.norm(centred[rows], axis=1)
    close = rows[np.argsort(-likeness, kind="stable")[:CANDIDATES]]
    return Company(own, close, own @ centred[close].T)
