"""The links that a wordnet's relations make from some senses, each with the path that makes it."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexfield.arrays import Integers
from lexfield.lexicon.fields.paths import relation_label
from lexfield.lexicon.links.thesaurus import UP, Thesaurus, spans
from lexfield.lexicon.seeds import Seed
from lexfield.words import Token

STRUCTURAL = ("synonym", "broader", "narrower", "opposite", "part", "derived", "sibling")
NONE = 127
PARTS = ("PART_OF", "MEMBER_OF", "SUBSTANCE_OF")
DERIVATIONS = ("DERIVED", "PERTAINS_TO", "PARTICIPLE_OF", "ATTRIBUTE", "SIMILAR_TO", "ENTAILS", "CAUSES")
DEEPEST = 25
STEPS_DOWN = 3
# A family is measured by the share of the space's words that stand under it, so that it means the same in any space.
FAMILY = 0.008
SHARED_FAMILY = 0.015
WHOLE_KIND = 0.04
SMALLEST_SPACE = 1500
"""A smaller space is measured as if it had this many words, or no family would be small enough."""


@dataclass(frozen=True, eq=False)
class Layer:
    """Synsets that one step reached, each with its place in the layer before and the relation that led there."""

    synsets: Integers
    origins: Integers
    """For each, the seed that its path started from."""
    parents: Integers | None = None
    relations: Integers | None = None
    before: "Layer | None" = None

    def only(self, kept: np.ndarray) -> "Layer":
        parents, relations = (None if column is None else column[kept] for column in (self.parents, self.relations))
        return Layer(self.synsets[kept], self.origins[kept], parents, relations, self.before)

    def step(self, edges: sparse.csr_array) -> "Layer":
        """Return what lies one step on, each synset once for each seed."""
        parents, entries = spans(edges.indptr, self.synsets)
        synsets, origins = edges.indices[entries], self.origins[parents]
        _, first = np.unique(origins.astype(np.int64) * edges.shape[0] + synsets, return_index=True)
        return Layer(synsets[first], origins[first], parents[first], edges.data[entries[first]], self)

    def steps(self, edges: sparse.csr_array, most: int) -> list["Layer"]:
        layers = [self]
        while len(layers) <= most and len(layers[-1].synsets):
            layers.append(layers[-1].step(edges))
        return layers[1:]


@dataclass(frozen=True, eq=False)
class Trails:
    """`kinds` has, for each synset, the place in STRUCTURAL of the first link that reaches it, or NONE."""

    kinds: Integers
    layers: list[tuple[int, Layer]]
    names: list[str]

    @classmethod
    def of(cls, thesaurus: Thesaurus, seeds: list[Seed]) -> "Trails":
        """Follow every link from the seeds' chosen senses."""
        pairs = [(sense.synset, place) for place, seed in enumerate(seeds) for sense in seed.chosen]
        chosen = Layer(*np.array(pairs, dtype=np.intp).reshape(-1, 2).T)
        derived = chosen.step(thesaurus.edges(*DERIVATIONS))
        found: dict[str, list[Layer]] = {name: [] for name in STRUCTURAL}
        found["synonym"], found["derived"] = [chosen], [derived]
        for start in (chosen, _as_nouns(thesaurus, derived, seeds)):
            for name, reached in _from(thesaurus, start).items() if len(start.synsets) else ():
                found[name] += reached
        found["sibling"] += _like_adjectives(thesaurus, chosen)
        layers = [(kind, layer) for kind, name in enumerate(STRUCTURAL) for layer in found[name]]
        names = thesaurus.pairing.wordnet.names
        kinds = np.full(len(names), NONE, dtype=np.int8)
        for kind, layer in reversed(layers):
            kinds[layer.synsets] = kind
        return cls(kinds, layers, names)

    def path(self, synset: int) -> str:
        """Return the shortest path that makes a synset's link."""
        fitting = (layer for kind, layer in self.layers if kind == self.kinds[synset])
        paths = (
            told(layer, place, self.names)
            for layer in fitting
            for place in np.flatnonzero(layer.synsets == synset).tolist()
        )
        return min(paths, key=lambda path: path.count("->"))


def told(layer: Layer, place: int, names: list[str]) -> str:
    """Return the path to one synset of a layer, such as `dog.n.01 -HYPONYM-> puppy.n.01`."""
    name = names[int(layer.synsets[place])]
    if layer.before is None or layer.parents is None or layer.relations is None:
        return name
    before = told(layer.before, int(layer.parents[place]), names)
    return f"{before} -{relation_label(int(layer.relations[place]))}-> {name}"


def _from(thesaurus: Thesaurus, start: Layer) -> dict[str, list[Layer]]:
    up, down = thesaurus.edges(*UP, backward=False), thesaurus.edges(*UP, forward=False)
    below, above = thesaurus.below, start.steps(up, DEEPEST)
    is_small = below[start.synsets] <= _words(thesaurus, WHOLE_KIND)
    wholes, parts = thesaurus.edges(*PARTS, backward=False), thesaurus.edges(*PARTS, forward=False)
    return {
        "broader": above,
        "narrower": start.only(is_small).steps(down, DEEPEST) + start.only(~is_small).steps(down, STEPS_DOWN),
        "opposite": [start.step(thesaurus.edges("ANTONYM"))],
        "part": start.steps(wholes, 2) + start.steps(parts, 2),
        "sibling": [layer for family in _families(thesaurus, above) for layer in family.steps(down, DEEPEST)],
    }


def _families(thesaurus: Thesaurus, above: list[Layer]) -> list[Layer]:
    """Keep the ancestors that are narrow enough to mean something. One that several seeds share may be wider."""
    pairs = {pair for layer in above for pair in zip(layer.synsets.tolist(), layer.origins.tolist(), strict=True)}
    ancestors, seeds_below = np.unique([ancestor for ancestor, _ in pairs], return_counts=True)
    families, common = [], set(ancestors[seeds_below > 1].tolist())
    for layer in above:
        shared = [synset in common for synset in layer.synsets.tolist()]
        most = np.where(shared, _words(thesaurus, SHARED_FAMILY), _words(thesaurus, FAMILY))
        families.append(layer.only(thesaurus.below[layer.synsets] <= most))
    return [family for family in families if len(family.synsets)]


def _as_nouns(thesaurus: Thesaurus, derived: Layer, seeds: list[Seed]) -> Layer:
    """Adjectives have no hierarchy, so one also stands for a derived noun that is spelt the same, as red does."""
    wordnet, kept = thesaurus.pairing.wordnet, np.zeros(len(derived.synsets), dtype=bool)
    assert derived.before is not None and derived.parents is not None
    from_adjective = [wordnet.synsets[synset].endswith("-a") for synset in derived.before.synsets[derived.parents]]
    for place in np.flatnonzero(from_adjective).tolist():
        nouns = wordnet.spelled(Token(Token.of(str(seeds[derived.origins[place]].lemma)).text, "n"))
        own = (wordnet.senses["synset"][row] for lemma in nouns for row in wordnet.senses_of(lemma))
        kept[place] = derived.synsets[place] in own
    return derived.only(kept)


def _like_adjectives(thesaurus: Thesaurus, chosen: Layer) -> list[Layer]:
    """Return the adjectives that are similar to the same one as a seed is."""
    similar = thesaurus.edges("SIMILAR_TO")
    return [chosen.step(similar).step(similar)]


def _words(thesaurus: Thesaurus, share: float) -> float:
    return share * max(len(thesaurus.pairing.ranked), SMALLEST_SPACE)
