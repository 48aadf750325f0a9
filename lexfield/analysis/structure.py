"""What tells a field's high-in-both words from those that lean to the embedding."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield.analysis.baselines import RandomLists
from lexfield.analysis.correlation import too_small, with_group
from lexfield.analysis.ranks import Ranking
from lexfield.arrays import Floats, Integers, Mask
from lexfield.jobs import one_thread

FEATURES = ("in_degree", "out_degree", "clustering", "egonet_in", "egonet_out", "pagerank")


def undirected(graph: sparse.csr_array) -> sparse.csr_array:
    """Return the graph with directions, weights and loops dropped."""
    source, target = graph.tocoo().coords
    source, target = source[source != target], target[source != target]
    both = sparse.csr_array((np.ones(2 * len(source)), (np.r_[source, target], np.r_[target, source])), graph.shape)
    return sparse.csr_array(both > 0, dtype=np.int64)


def egonets(graph: sparse.csr_array, triangles: Integers) -> tuple[Integers, Integers]:
    """Count the edges inside each egonet, the word included, and those that leave it.

    Inside are the word's own edges and one for each triangle. The members' degrees count those twice and the rest once.
    """
    simple = undirected(graph)
    degrees = simple.sum(axis=1)
    inside = degrees + triangles
    return inside, degrees + simple @ degrees - 2 * inside


@dataclass(frozen=True, eq=False)
class Geometry:
    """How well 2-means recovers the two groups, and where t-SNE draws each word."""

    ari: float | None = None
    accuracy: float | None = None
    clusters: Integers | None = None
    points: Floats | None = None
    reason: str | None = None


def geometry(vectors: Floats, lean: Mask, random_seed: int) -> Geometry:
    from sklearn.cluster import KMeans
    from sklearn.manifold import TSNE
    from sklearn.metrics import adjusted_rand_score

    if reason := too_small(lean):
        return Geometry(reason=reason)
    if len(np.unique(vectors, axis=0)) < 2:
        return Geometry(reason="all the words have the same vector")
    with one_thread():
        clusters = KMeans(2, n_init=10, random_state=random_seed).fit_predict(vectors.astype(np.float64))
        start = "pca" if vectors.shape[1] > 1 else "random"
        tsne = TSNE(perplexity=min(30, max(2, len(lean) // 4)), init=start, random_state=random_seed)
        points = tsne.fit_transform(vectors)
    agree = float(np.mean(clusters == lean))
    return Geometry(float(adjusted_rand_score(lean, clusters)), max(agree, 1 - agree), clusters, points)


def random_groups(lists: RandomLists, length: int) -> Iterator[tuple[Integers, Mask]]:
    """Yield the two groups of each random field, as `Ranking.groups` gives them."""
    for wordnet, embedding, own in (field for block in lists.fields() for field in zip(*block, strict=True)):
        ranked = np.flatnonzero(~own)
        rows, lean = Ranking.of(wordnet[ranked], embedding[ranked], length).groups()
        yield ranked[rows], lean


def feature_table(
    features: Floats, controls: Floats, groups: tuple[Integers, Mask], by_chance: list[tuple[Integers, Mask]]
) -> pd.DataFrame:
    """Correlate each feature with leaning to the embedding, and place that r among those of random fields."""
    rows, lean = groups
    table = []
    for name, values in zip(FEATURES, features.T, strict=True):
        plain, partial = with_group(values[rows], lean), with_group(values[rows], lean, controls[rows])
        chance = [r for drawn, group in by_chance if (r := with_group(values[drawn], group).r) is not None]
        percentile = 100 * float(np.mean(np.array(chance) <= plain.r)) if chance and plain.r is not None else None
        table.append((name, plain.r, plain.p, percentile, partial.r, partial.p, plain.reason or partial.reason))
    return pd.DataFrame(table, columns=["feature", "r", "p", "percentile", "partial_r", "partial_p", "reason"])
