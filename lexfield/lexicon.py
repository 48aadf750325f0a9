"""WordNet as arrays: what the loader writes to the graph, and what analyses read back from it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexfield.words import CONTENT_POS, LEMMA_POS, Token

Integers = NDArray[np.integer]
Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]

SYMMETRIC_RELATIONS = ("ANTONYM", "SIMILAR_TO", "ATTRIBUTE", "DERIVED")
RELATIONS = (
    *("HYPERNYM", "INSTANCE_OF", "PART_OF", "MEMBER_OF", "SUBSTANCE_OF", "ENTAILS", "CAUSES"),
    *("PERTAINS_TO", "PARTICIPLE_OF", *SYMMETRIC_RELATIONS),
)
# Morphy's rules of detachment, as pairs of an ending and what replaces it.
_ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
}
_DETACHMENTS = [(pos, *rule.split(":")) for pos, rules in _ENDINGS.items() for rule in rules.split()]


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """Synsets and lemmas in id order. As nodes of one graph, lemmas come first and synsets follow."""

    synsets: list[str]
    names: list[str]
    lexnames: list[str]
    glosses: list[str]
    lemmas: list[str]
    proper: Mask
    """Lemmas that no sense spells in lower case."""
    irregular: list[str]
    """Pairs of an irregular form and its lemma, such as 'geese goose-n', sorted."""
    senses: Integers
    """Rows of lemma, synset, sense number and SemCor count, sorted by lemma and number."""
    relations: Integers
    """Rows of source synset, target synset and place in RELATIONS, sorted."""

    @cached_property
    def lemma_index(self) -> dict[str, int]:
        return dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))

    @cached_property
    def counts(self) -> Integers:
        """Each lemma's SemCor count."""
        return np.bincount(self.senses[:, 0], self.senses[:, 3], len(self.lemmas)).astype(np.int64)

    @cached_property
    def sense_starts(self) -> Integers:
        """The row in `senses` at which each lemma begins, and the number of rows."""
        return np.searchsorted(self.senses[:, 0], np.arange(len(self.lemmas) + 1))

    @cached_property
    def sense_weights(self) -> tuple[Floats, Floats]:
        """p(synset | lemma) and p(lemma | synset) for each sense."""
        lemma, synset, smoothed = self.senses[:, 0], self.senses[:, 1], self.senses[:, 3] + 1.0
        return smoothed / np.bincount(lemma, smoothed)[lemma], smoothed / np.bincount(synset, smoothed)[synset]

    @cached_property
    def _irregular_bases(self) -> dict[str, list[str]]:
        bases = defaultdict(list)
        for form, lemma in map(str.split, self.irregular):
            bases[form].append(lemma)
        return dict(bases)

    @property
    def nodes(self) -> int:
        return len(self.lemmas) + len(self.synsets)

    def senses_of(self, lemma: int) -> range:
        """Return a lemma's rows in `senses`, first sense first."""
        return range(self.sense_starts[lemma], self.sense_starts[lemma + 1])

    def spelled(self, token: Token) -> list[int]:
        """Return the lemmas that a word stands for: one if it is tagged, else its noun, verb and adjective."""
        ids = [token.id] if token.pos else [f"{token.text}-{pos}" for pos in CONTENT_POS]
        return [self.lemma_index[lemma] for lemma in ids if lemma in self.lemma_index]

    def spelling(self, tokens: list[Token]) -> sparse.csr_array:
        """Return a row for each word, with ones at the nodes of the lemmas that it spells."""
        spelled = list(map(self.spelled, tokens))
        lemmas = np.array([lemma for lemmas in spelled for lemma in lemmas], dtype=np.int32)
        starts = np.cumsum([0, *map(len, spelled)], dtype=np.int32)
        return sparse.csr_array((np.ones(len(lemmas)), lemmas, starts), shape=(len(tokens), self.nodes))

    def parts_of_speech(self, text: str) -> list[str]:
        return [pos for pos in LEMMA_POS if f"{text}-{pos}" in self.lemma_index]

    def bases(self, text: str) -> list[int]:
        """Return every lemma of which this is an inflection, by morphy's exception lists and endings."""
        irregular = self._irregular_bases.get(text, [])
        listed = {lemma[-1] for lemma in irregular}
        regular = [
            f"{text[: -len(ending)]}{stem}-{pos}"
            for pos, ending, stem in _DETACHMENTS
            if pos not in listed and text.endswith(ending)
        ]
        found = dict.fromkeys(irregular + regular)
        return [self.lemma_index[lemma] for lemma in found if lemma in self.lemma_index and lemma[:-2] != text]

    def graph(self, kept_senses: Mask | None = None) -> sparse.csr_array:
        """Return the weighted graph, a row for each node's out-edges, with all senses or only some."""
        kept = slice(None) if kept_senses is None else kept_senses
        first = len(self.lemmas)
        lemma, synset = self.senses[kept, 0], self.senses[kept, 1] + first
        ends = np.sort(self.relations[:, :2].astype(np.int64), axis=1) + first
        low, high = np.divmod(np.unique(ends[:, 0] * self.nodes + ends[:, 1]), self.nodes)
        to_synset, to_lemma = self.sense_weights
        weights = np.concatenate([to_synset[kept], to_lemma[kept], np.ones(2 * len(low))])
        sources = np.concatenate([lemma, synset, low, high], dtype=np.int32)
        targets = np.concatenate([synset, lemma, high, low], dtype=np.int32)
        return sparse.csr_array((weights, (sources, targets)), shape=(self.nodes, self.nodes))

    def hypernyms(self) -> sparse.csr_array:
        """Return the matrix from each synset to its direct hypernyms."""
        source, target, _ = self.relations[self.relations[:, 2] == RELATIONS.index("HYPERNYM")].T
        return sparse.csr_array((np.ones(len(source)), (source, target)), shape=(len(self.synsets),) * 2)
