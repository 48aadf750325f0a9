"""The likeliest way for a walk to get from the seeds to a word."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexfield.lexicon.wordnet import RELATIONS, Wordnet

_REVERSED = {
    "HYPERNYM": "HYPONYM",
    "INSTANCE_OF": "HAS_INSTANCE",
    "PART_OF": "HAS_PART",
    "MEMBER_OF": "HAS_MEMBER",
    "SUBSTANCE_OF": "HAS_SUBSTANCE",
    "ENTAILS": "ENTAILED_BY",
    "CAUSES": "CAUSED_BY",
    "PERTAINS_TO": "HAS_PERTAINYM",
    "PARTICIPLE_OF": "HAS_PARTICIPLE",
}


class PathStep(NamedTuple):
    source: int
    target: int
    probability: float


def likeliest_path(chances: sparse.csr_array, sources: list[int], targets: list[int]) -> list[PathStep]:
    """Return the steps with the greatest product of chances from any source to any target, or none if none leads there.

    >>> likeliest_path(sparse.csr_array([[0, 0.9, 0.1], [0, 0, 1], [1, 0, 0]]), [0], [2])[0].target
    1
    """
    from scipy.sparse.csgraph import dijkstra

    costs = sparse.csr_array((-np.log(chances.data), chances.indices.copy(), chances.indptr.copy()), chances.shape)
    # Most words that anyone asks about are close, and a search with a limit spares the rest of the graph.
    for limit in (12, 20, np.inf):
        distances, previous, _ = dijkstra(costs, indices=sources, min_only=True, return_predecessors=True, limit=limit)
        if np.isfinite(distances[targets]).any():
            break
    nodes = [min(targets, key=lambda target: distances[target])]
    while previous[nodes[-1]] >= 0:
        nodes.append(int(previous[nodes[-1]]))
    return [PathStep(source, target, float(chances[source, target])) for source, target in pairwise(nodes[::-1])]


def relation_label(entry: int) -> str:
    """Return the name of a relation as it is walked, given 1 + its place in RELATIONS, negative if it is reversed."""
    name = RELATIONS[abs(entry) - 1]
    return name if entry > 0 else _REVERSED.get(name, name)


def node_name(wordnet: Wordnet, node: int) -> str:
    first = len(wordnet.lemmas)
    return wordnet.lemmas[node] if node < first else wordnet.names[node - first]


def relation_name(wordnet: Wordnet, step: PathStep) -> str:
    """Return the relation that a step in WordNet follows, named for the direction in which it is walked."""
    source, target = step.source - len(wordnet.lemmas), step.target - len(wordnet.lemmas)
    if source < 0 or target < 0:
        return "HAS_SENSE" if source < 0 else "HAS_LEMMA"
    starts, ends, kinds = (wordnet.relations[column] for column in ("source", "target", "kind"))
    forward = [RELATIONS[kind] for kind in kinds[(starts == source) & (ends == target)]]
    backward = [RELATIONS[kind] for kind in kinds[(starts == target) & (ends == source)]]
    return "/".join(forward + [_REVERSED.get(name, name) for name in backward])
