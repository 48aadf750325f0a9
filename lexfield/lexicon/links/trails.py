"""The links that a wordnet's relations make from some senses, each with the path that makes it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexfield.arrays import Integers
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.synsets import UP, SynsetGraph, spans
from lexfield.lexicon.seeds import Seed
from lexfield.words import Token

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
            layer, place = layer.before, int(layer.parents[place])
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
    def of(cls, graph: SynsetGraph, seeds: list[Seed]) -> "Trails":
        """Follow every link from the seeds' chosen senses."""
        chosen, similar = Layer.chosen(seeds), graph.edges("SIMILAR_TO")
        derived = chosen.step(graph.edges(*DERIVATIONS), by_seed=True)
        found: dict[str, list[Layer]] = {name: [] for name in STRUCTURAL}
        found["synonym"], found["similar"], found["derived"] = [chosen], [chosen.step(similar)], [derived]
        for start in (chosen, _as_nouns(graph, derived, seeds)):
            for name, reached in _from(graph, start).items() if len(start.synsets) else ():
                found[name] += reached
        found["sibling"].append(found["similar"][0].step(similar))
        layers = [(kind, layer) for kind, name in enumerate(STRUCTURAL) for layer in found[name]]
        kinds = np.full(similar.shape[0], NONE, dtype=np.int8)
        for kind, layer in reversed(layers):
            kinds[layer.synsets] = kind
        return cls(kinds, layers)

    def path(self, synset: int) -> Trail:
        """Return the shortest path that makes a synset's link."""
        fitting = (layer for kind, layer in self.layers if kind == self.kinds[synset] and synset in layer.places)
        return min((layer.path(synset) for layer in fitting), key=lambda path: len(path.relations))


def _from(graph: SynsetGraph, start: Layer) -> dict[str, list[Layer]]:
    up, down = graph.edges(*UP, backward=False), graph.edges(*UP, forward=False)
    below, above = graph.below, start.steps(up, DEEPEST, by_seed=True)
    is_small = below[start.synsets] <= _words(graph, RULES.whole_kind)
    wholes, parts = graph.edges(*PARTS, backward=False), graph.edges(*PARTS, forward=False)
    return {
        "broader": above,
        "narrower": start.only(is_small).steps(down, DEEPEST) + start.only(~is_small).steps(down, RULES.steps_down),
        "opposite": [start.step(graph.edges("ANTONYM"))],
        "part": start.steps(wholes, RULES.part_steps) + start.steps(parts, RULES.part_steps),
        "sibling": [layer for family in _families(graph, above) for layer in family.steps(down, DEEPEST)],
    }


def _families(graph: SynsetGraph, above: list[Layer]) -> list[Layer]:
    """Keep the ancestors that are narrow enough to mean something. One that several seeds share may be wider."""
    pairs = {pair for layer in above for pair in zip(layer.synsets.tolist(), layer.origins.tolist(), strict=True)}
    ancestors, seeds_below = np.unique([ancestor for ancestor, _ in pairs], return_counts=True)
    families, common = [], set(ancestors[seeds_below > 1].tolist())
    for layer in above:
        shared = [synset in common for synset in layer.synsets.tolist()]
        most = np.where(shared, _words(graph, RULES.shared_family), _words(graph, RULES.family))
        families.append(layer.only(graph.below[layer.synsets] <= most))
    return [family for family in families if len(family.synsets)]


def _as_nouns(graph: SynsetGraph, derived: Layer, seeds: list[Seed]) -> Layer:
    """Adjectives have no hierarchy, so one also stands for a derived noun that is spelt the same, as red does."""
    wordnet, kept = graph.pairing.wordnet, np.zeros(len(derived.synsets), dtype=bool)
    assert derived.before is not None and derived.parents is not None
    from_adjective = [wordnet.synsets[synset].endswith("-a") for synset in derived.before.synsets[derived.parents]]
    for place in np.flatnonzero(from_adjective).tolist():
        nouns = wordnet.spelled(Token(Token.of(str(seeds[derived.origins[place]].lemma)).text, "n"))
        own = (wordnet.senses["synset"][row] for lemma in nouns for row in wordnet.senses_of(lemma))
        kept[place] = derived.synsets[place] in own
    return derived.only(kept)


def _words(graph: SynsetGraph, share: float) -> float:
    """A family is measured by its share of the space's words, so that it means the same in any space."""
    return share * max(len(graph.pairing.ranked), RULES.smallest_space)
