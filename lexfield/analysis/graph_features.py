"""What tells a field's high-in-both words from those that lean to the embedding, and whether that transfers."""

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


SEEDS = 6
FOLDS = 5


@dataclass(frozen=True)
class SiblingField:
    """Six words whose first senses are hyponyms of one synset."""

    name: str
    lemmas: list[int]
    words: list[int]


def without_seeds(fields: list[SiblingField], groups: list[tuple[Integers, Mask]]) -> list[tuple[Integers, Mask]]:
    """Take every field's seeds out of every group, so that no seed of a tested field is trained on."""
    seeds = [word for field in fields for word in field.words]
    return [(words[keep], lean[keep]) for words, lean in groups for keep in [~np.isin(words, seeds)]]


def cross_validate(
    groups: list[tuple[Integers, Mask]], feature_sets: dict[str, Floats], random_seed: int
) -> pd.DataFrame:
    """Return each field's fold, and its AUC under each set of features from a model trained on the other folds."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    folds = np.random.default_rng(random_seed).permutation(len(groups)) % FOLDS + 1
    table = pd.DataFrame({"fold": folds} | dict.fromkeys(feature_sets, np.nan))
    for fold in np.unique(folds):
        training = [group for group, own in zip(groups, folds, strict=True) if own != fold]
        words, lean = (np.concatenate(column) for column in zip(*training, strict=True))
        for name, features in feature_sets.items():
            model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)).fit(features[words], lean)
            for field in np.flatnonzero(folds == fold):
                tested, truth = groups[field]
                table.loc[field, name] = roc_auc_score(truth, model.decision_function(features[tested]))
    return table


def usable(group: tuple[Integers, Mask]) -> bool:
    return too_small(group[1]) is None
