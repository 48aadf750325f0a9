"""The likeliest way for a walk to get from the seeds to a word."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from lexfield.analysis.walk import transitions
from lexfield.lexicon import RELATIONS, Lexicon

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


class Step(NamedTuple):
    source: int
    target: int
    probability: float


def likeliest_path(graph: sparse.csr_array, sources: list[int], targets: list[int]) -> list[Step]:
    """Return the steps with the greatest product of chances from any source to any target, or none if none leads there.

    >>> likeliest_path(sparse.csr_array([[0, 9, 1], [0, 0, 1], [1, 0, 0]]), [0], [2])[0].target
    1
    """
    chances = transitions(graph)
    costs = chances.copy()
    costs.data = -np.log(costs.data)
    distances, previous, _ = dijkstra(costs, indices=sources, min_only=True, return_predecessors=True)
    nodes = [min(targets, key=lambda target: distances[target])]
    while previous[nodes[-1]] >= 0:
        nodes.append(int(previous[nodes[-1]]))
    return [Step(source, target, float(chances[source, target])) for source, target in pairwise(nodes[::-1])]


def node_name(lexicon: Lexicon, node: int) -> str:
    first = len(lexicon.lemmas)
    return lexicon.lemmas[node] if node < first else lexicon.names[node - first]


def relation_name(lexicon: Lexicon, step: Step) -> str:
    """Return the relation that a step in WordNet follows, named for the direction in which it is walked."""
    source, target = step.source - len(lexicon.lemmas), step.target - len(lexicon.lemmas)
    if source < 0 or target < 0:
        return "HAS_SENSE" if source < 0 else "HAS_LEMMA"
    starts, ends, kinds = lexicon.relations.T
    forward = [RELATIONS[kind] for kind in kinds[(starts == source) & (ends == target)]]
    backward = [RELATIONS[kind] for kind in kinds[(starts == target) & (ends == source)]]
    return "/".join(forward + [_REVERSED.get(name, name) for name in backward])
