"""The links that a wordnet's relations make from some senses, each with the path that makes it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexfield.arrays import Integers
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.synsets import UP, SynsetGraph, spans
from lexfield.lexicon.links.word_senses import CommonWords
from lexfield.lexicon.seeds import Seed

STRUCTURAL = ("synonym", "broader", "narrower", "opposite", "part", "similar", "derived", "sibling")
NONE = 127
PARTS = ("PART_OF", "MEMBER_OF", "SUBSTANCE_OF")
DERIVATIONS = ("DERIVED", "PERTAINS_TO", "PARTICIPLE_OF", "ATTRIBUTE", "ENTAILS", "CAUSES")
DEEPEST = 25
"""No hierarchy is deeper, so this only ends the walk round a cycle."""


class Trail(NamedTuple):
    """The way from a synset back to a seed's sense."""

    synsets: list[int]
    relations: list[int]
    """For each step, 1 + the relation's place in RELATIONS, negative if it is walked backwards."""
    seed: int


@dataclass(frozen=True, eq=False)
class Layer:
    """Synsets that one step reached, each with its place in the layer before and the relation that led there."""

    synsets: Integers
    origins: Integers
    """For each, the seed that its path started from."""
    parents: Integers | None = None
    relations: Integers | None = None
    before: "Layer | None" = None

    @classmethod
    def chosen(cls, seeds: list[Seed]) -> "Layer":
        pairs = [(sense.synset, place) for place, seed in enumerate(seeds) for sense in seed.chosen]
        return cls(*np.array(pairs, dtype=np.intp).reshape(-1, 2).T)

    @cached_property
    def places(self) -> dict[int, int]:
        """Where each synset first stands."""
        synsets, first = np.unique(self.synsets, return_index=True)
        return dict(zip(synsets.tolist(), first.tolist(), strict=True))

    def path(self, synset: int) -> Trail:
        layer, place = self, self.places[synset]
        path = Trail([synset], [], int(self.origins[place]))
        while layer.before is not None and layer.parents is not None and layer.relations is not None:
            path.relations.append(-int(layer.relations[place]))
            place = int(layer.parents[place])
            layer = layer.before
            path.synsets.append(int(layer.synsets[place]))
        return path

    def only(self, kept: np.ndarray) -> "Layer":
        parents, relations = (None if column is None else column[kept] for column in (self.parents, self.relations))
        return Layer(self.synsets[kept], self.origins[kept], parents, relations, self.before)

    def step(self, edges: sparse.csr_array, by_seed: bool = False) -> "Layer":
        """Return what lies one step on, each synset once, or once for each seed that leads to it."""
        parents, entries = spans(edges.indptr, self.synsets)
        synsets, origins = edges.indices[entries], self.origins[parents]
        _, first = np.unique(origins * edges.shape[0] + synsets if by_seed else synsets, return_index=True)
        return Layer(synsets[first], origins[first], parents[first], edges.data[entries[first]], self)

    def steps(self, edges: sparse.csr_array, most: int, by_seed: bool = False) -> list["Layer"]:
        layers = [self]
        while len(layers) <= most and len(layers[-1].synsets):
            layers.append(layers[-1].step(edges, by_seed))
        return layers[1:]


@dataclass(frozen=True, eq=False)
class Trails:
    """`kinds` has, for each synset, the place in STRUCTURAL of the first link that reaches it, or NONE."""

    kinds: Integers
    layers: list[tuple[int, Layer]]

    @classmethod
    def of(cls, graph: SynsetGraph, chosen: Layer, *, together: bool = True) -> "Trails":
        """Follow every link from some senses. Unless they are `together`, each has only the links that it has alone."""
        up, down = graph.edges(*UP, backward=False), graph.edges(*UP, forward=False)
        above = chosen.steps(up, DEEPEST, by_seed=True)
        wholes, parts = graph.edges(*PARTS, backward=False), graph.edges(*PARTS, forward=False)
        found = {
            "synonym": [chosen],
            "broader": above,
            "narrower": chosen.steps(down, DEEPEST),
            "opposite": [chosen.step(graph.edges("ANTONYM"))],
            "part": chosen.steps(wholes, RULES.part_steps) + chosen.steps(parts, RULES.part_steps),
            "similar": [chosen.step(graph.edges("SIMILAR_TO"))],
            "derived": [chosen.step(graph.edges(*DERIVATIONS))],
            "sibling": [layer for family in _families(graph, above, together) for layer in family.steps(down, DEEPEST)],
        }
        layers = [(kind, layer) for kind, name in enumerate(STRUCTURAL) for layer in found[name]]
        kinds = np.full(up.shape[0], NONE, dtype=np.int8)
        for kind, layer in reversed(layers):
            kinds[layer.synsets] = kind
        return cls(kinds, layers)

    @property
    def origins(self) -> Integers:
        """For each synset that has a link, a seed that gives it that link."""
        origins = np.zeros(len(self.kinds), dtype=np.int32)
        for _, layer in reversed(self.layers):
            origins[layer.synsets] = layer.origins
        return origins

    def path(self, synset: int) -> Trail:
        """Return the shortest path that makes a synset's link."""
        fitting = (layer for kind, layer in self.layers if kind == self.kinds[synset] and synset in layer.places)
        return min((layer.path(synset) for layer in fitting), key=lambda path: len(path.relations))


def _families(graph: SynsetGraph, above: list[Layer], together: bool) -> list[Layer]:
    """Keep the ancestors that are narrow enough to mean something. One that several seeds share may be wider."""
    pairs = {pair for layer in above for pair in zip(layer.synsets.tolist(), layer.origins.tolist(), strict=True)}
    ancestors, seeds_below = np.unique([ancestor for ancestor, _ in pairs], return_counts=True)
    families, below = [], CommonWords.of(graph.pairing.wordnet).below
    for layer in above:
        # Not so among people, or a princess and a hero, who are leaders, would explain a secretary.
        is_shared = np.isin(layer.synsets, ancestors[seeds_below > 1]) & ~graph.is_person[layer.synsets]
        widest = np.where(is_shared & together, RULES.shared_family, RULES.family)
        families.append(layer.only(below[layer.synsets] <= widest))
    return [family for family in families if len(family.synsets)]
