"""Where a space's words stand in a wordnet's hierarchy."""

from collections import defaultdict

import numpy as np
from scipy import sparse

from lexfield.analysis.graph_features import SEEDS, SiblingField
from lexfield.analysis.ranks import Ranking
from lexfield.arrays import Integers, Mask
from lexfield.lexicon.fields.fields import fields
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.wordnet import Wordnet

DEPTHS = range(4, 11)


def main_lexnames(spelling: sparse.csr_array, wordnet: Wordnet) -> list[str | None]:
    """Return the lexname of each word's commonest sense, a noun's where counts tie."""
    names: list[str | None] = []
    for lemmas in np.split(spelling.indices, spelling.indptr[1:-1]):
        firsts = [wordnet.senses[wordnet.sense_starts[lemma]] for lemma in lemmas]
        best = max(
            firsts, key=lambda sense: (sense["count"], wordnet.lemma(int(sense["lemma"])).pos == "n"), default=None
        )
        names.append(None if best is None else wordnet.lexnames[best["synset"]] or None)
    return names


def sibling_fields(wordnet: Wordnet, spelling: sparse.csr_array, count: int, random_seed: int) -> list[SiblingField]:
    """Draw fields under mid-level noun synsets. No word is a seed of two."""
    from scipy.sparse.csgraph import dijkstra

    hypernyms = wordnet.hypernyms()
    is_noun = np.array([synset.endswith("-n") for synset in wordnet.synsets])
    has_parent = np.diff(wordnet.related("HYPERNYM", "INSTANCE_OF").indptr) > 0
    # WordNet 3.0 has one such root, which is entity.
    depth = dijkstra(hypernyms.T, indices=np.flatnonzero(is_noun & ~has_parent), unweighted=True, min_only=True)
    below: dict[int, dict[int, list[tuple[int, int]]]] = defaultdict(lambda: defaultdict(list))
    for word, lemma in zip(*(axis.tolist() for axis in spelling.tocoo().coords), strict=True):
        synset = int(wordnet.senses["synset"][wordnet.sense_starts[lemma]])
        for parent in hypernyms.indices[hypernyms.indptr[synset] : hypernyms.indptr[synset + 1]].tolist():
            if DEPTHS.start <= depth[parent] < DEPTHS.stop:
                below[parent][synset].append((lemma, word))
    random, used = np.random.default_rng(random_seed), set[int]()
    found: list[SiblingField] = []
    for parent in random.permutation(sorted(below)).tolist():
        free = ([pair for pair in pairs if pair[1] not in used] for pairs in below[parent].values())
        options = [max(pairs, key=lambda pair: wordnet.counts[pair[0]]) for pairs in free if pairs]
        if len(options) >= SEEDS and len(found) < count:
            lemmas, words = map(
                list, zip(*(options[i] for i in random.choice(len(options), SEEDS, replace=False)), strict=True)
            )
            found.append(SiblingField(wordnet.names[parent], lemmas, words))
            used.update(words)
    return sorted(found, key=lambda field: field.name)


def sibling_groups(pairing: Pairing, siblings: list[SiblingField], length: int) -> list[tuple[Integers, Mask]]:
    """Return each field's two groups as `Ranking.groups` does, but as rows of the space."""
    space, lemmas = pairing.space, pairing.wordnet.lemmas
    seed_lists = [
        [
            Seed(lemmas[lemma], space.texts[row], lemmas[lemma], space.ids[row])
            for lemma, row in zip(field.lemmas, field.words, strict=True)
        ]
        for field in siblings
    ]
    groups = []
    for walks in fields(pairing, seed_lists):
        places, lean = Ranking.of(*walks.scores(), length).groups()
        groups.append((walks.rows[places], lean))
    return groups
