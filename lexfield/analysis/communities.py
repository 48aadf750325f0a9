"""Describe a space's communities, and compare them with WordNet's lexicographer files."""

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield.analysis.ranks import rank
from lexfield.arrays import Floats, Integers

CENTRAL_WORDS = 10


def by_size(labels: Integers) -> Integers:
    """Number communities from 1, the largest first, and equal ones by their first word.

    >>> by_size(np.array([7, 3, 3, 9])).tolist()
    [2, 1, 1, 3]
    """
    _, first, inverse, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    return (np.argsort(np.lexsort((first, -sizes))) + 1)[inverse]


def centrality(graph: sparse.csr_array, communities: Integers) -> Floats:
    """Return the weight of the edges that reach each word from its own community."""
    edges = graph.tocoo()
    inside = communities[edges.row] == communities[edges.col]
    return np.bincount(edges.col[inside], edges.data[inside], len(communities)).astype(np.float64)


def describe(words: pd.DataFrame) -> pd.DataFrame:
    """Return each community's size and central words."""
    rows = []
    for community, members in words.groupby("community"):
        central = members["word"].to_numpy()[np.argsort(rank(members["centrality"].to_numpy()))[:CENTRAL_WORDS]]
        rows.append((community, len(members), list(central)))
    return pd.DataFrame(rows, columns=["community", "size", "central_words"])


def agreement(words: pd.DataFrame) -> dict[str, float | None]:
    """Return how far communities and lexnames agree. The adjusted measures are 0 by chance and 1 at best."""
    from sklearn import metrics

    known = words.dropna(subset="lexname")
    if known.empty:
        return dict.fromkeys(("adjusted_mutual_information", "adjusted_rand_index", "purity"))
    pair = known["lexname"].to_numpy(dtype=str), known["community"].to_numpy()
    return {
        "adjusted_mutual_information": float(metrics.adjusted_mutual_info_score(*pair)),
        "adjusted_rand_index": float(metrics.adjusted_rand_score(*pair)),
        "purity": float(metrics.cluster.contingency_matrix(*pair).max(axis=0).sum() / len(known)),
    }
