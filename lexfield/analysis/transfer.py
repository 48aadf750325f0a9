"""Learn to tell H from C on some fields, and test on others."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from lexfield.analysis.correlation import too_small
from lexfield.analysis.ranks import Ranking
from lexfield.analysis.walk import Walker
from lexfield.lexicon import Floats, Integers, Lexicon, Mask

SEEDS = 6
DEPTHS = range(4, 11)
FOLDS = 5


@dataclass(frozen=True)
class SiblingField:
    """Six words whose first senses are hyponyms of one synset."""

    name: str
    lemmas: list[int]
    words: list[int]


def sibling_fields(lexicon: Lexicon, spelling: sparse.csr_array, count: int, seed: int) -> list[SiblingField]:
    """Draw fields under mid-level noun synsets. No word is a seed of two."""
    hypernyms = lexicon.hypernyms()
    depth = dijkstra(hypernyms.T, indices=lexicon.names.index("entity.n.01"), unweighted=True)
    below: dict[int, dict[int, list[tuple[int, int]]]] = defaultdict(lambda: defaultdict(list))
    for word, lemma in zip(*(axis.tolist() for axis in spelling.tocoo().coords), strict=True):
        synset = int(lexicon.senses[lexicon.sense_starts[lemma], 1])
        for parent in hypernyms.indices[hypernyms.indptr[synset] : hypernyms.indptr[synset + 1]].tolist():
            if DEPTHS.start <= depth[parent] < DEPTHS.stop:
                below[parent][synset].append((lemma, word))
    random, used = np.random.default_rng(seed), set[int]()
    fields: list[SiblingField] = []
    for parent in random.permutation(sorted(below)).tolist():
        free = ([pair for pair in pairs if pair[1] not in used] for pairs in below[parent].values())
        options = [max(pairs, key=lambda pair: lexicon.counts[pair[0]]) for pairs in free if pairs]
        if len(options) >= SEEDS and len(fields) < count:
            lemmas, words = map(
                list, zip(*(options[i] for i in random.choice(len(options), SEEDS, replace=False)), strict=True)
            )
            fields.append(SiblingField(lexicon.names[parent], lemmas, words))
            used.update(words)
    return sorted(fields, key=lambda field: field.name)


def field_groups(
    fields: list[SiblingField], wordnet: Walker, embedding: Walker, spelling: sparse.csr_array, length: int
) -> list[tuple[Integers, Mask]]:
    """Return each field's H and C, as words and which of them are in C."""
    in_wordnet = wordnet.walk(_starts([field.lemmas for field in fields], wordnet), spelling)
    in_embedding = embedding.walk(_starts([field.words for field in fields], embedding))
    groups = []
    for field, one, other in zip(fields, in_wordnet, in_embedding, strict=True):
        ranked = np.setdiff1d(np.flatnonzero(np.diff(spelling.indptr)), field.words)
        rows, lean = Ranking.of(one[ranked], other[ranked], length).groups()
        groups.append((ranked[rows], lean))
    return groups


def without_seeds(fields: list[SiblingField], groups: list[tuple[Integers, Mask]]) -> list[tuple[Integers, Mask]]:
    """Take every field's seeds out of every group, so that no seed of a tested field is trained on."""
    seeds = [word for field in fields for word in field.words]
    return [(words[keep], lean[keep]) for words, lean in groups for keep in [~np.isin(words, seeds)]]


def cross_validate(groups: list[tuple[Integers, Mask]], feature_sets: dict[str, Floats], seed: int) -> pd.DataFrame:
    """Return each field's fold, and its AUC under each set of features from a model trained on the other folds."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    folds = np.random.default_rng(seed).permutation(len(groups)) % FOLDS + 1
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


def _starts(seeds: list[list[int]], walker: Walker) -> sparse.csr_array:
    nodes = np.ravel(seeds)
    rows = np.arange(0, len(nodes) + 1, SEEDS)
    return sparse.csr_array((np.full(len(nodes), 1 / SEEDS), nodes, rows), shape=(len(seeds), len(walker.places)))
