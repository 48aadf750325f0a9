"""The links that definitions make between some seeds' chosen senses and other words."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexfield.arrays import Integers, Mask
from lexfield.lexicon.links.glosses import AFFIRMED, Mentions
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.synsets import UP, SynsetGraph, spans
from lexfield.lexicon.links.word_senses import commonest_senses
from lexfield.lexicon.memo import derived
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.wordnet import Wordnet
from lexfield.words import Token


class Quote(NamedTuple):
    """A definition that makes a link: the word that it defines, and the lemmas in it that match."""

    defined: str
    synset: int
    lemmas: Integers


@dataclass(frozen=True, eq=False)
class Definitions:
    """A definition gives words and not senses, so each rule asks for some sign that the right sense is meant."""

    graph: SynsetGraph
    seeds: list[Seed]

    def defining(self, word_to_lemma: sparse.csr_array) -> Mask:
        """Mark the words that a chosen sense's definition holds."""
        held = np.zeros(word_to_lemma.shape[1])
        held[self._held[1]] = 1
        return np.asarray(word_to_lemma @ held > 0)

    @cached_property
    def meant(self) -> Integers:
        """The commonest sense of each word that a chosen sense's definition holds."""
        return _commonest_by_spelling(self.graph.pairing.wordnet)[self._held[1]]

    @cached_property
    def holds_a_seed(self) -> Mask:
        """Marks the synsets whose definitions do. That of a named person or place is a history, and not a meaning."""
        marks = np.zeros(len(self.graph.pairing.wordnet.synsets), dtype=bool)
        classes, synsets = self.graph.edges("INSTANCE_OF", backward=False).indptr, self._holding[0]
        marks[synsets] = classes[synsets] == classes[synsets + 1]
        return marks

    def holds(self, lemmas: Integers) -> bool:
        """Return whether a chosen sense's definition holds one of these lemmas."""
        return bool(np.isin(lemmas, self._held[1]).any())

    def defining_quote(self, lemmas: Integers) -> Quote:
        """Return the seed's definition that holds one of these lemmas."""
        synset = int(self._held[0][np.isin(self._held[1], lemmas)][0])
        return Quote(self._seed_of[synset], synset, lemmas)

    def held_synonyms(self, synsets: Integers) -> Integers:
        """Return the lemmas in a chosen sense's definition that mostly mean one of these synsets."""
        return np.asarray(self._held[1][np.isin(self.meant, synsets)])

    def defined_quote(self, text: str, synsets: Integers) -> Quote:
        """Return the first of a word's definitions that holds a seed."""
        synset = int(synsets[self.holds_a_seed[synsets]][0])
        return Quote(text, synset, self._holding[1][self._holding[0] == synset])

    @cached_property
    def _seed_of(self) -> dict[int, str]:
        return {sense.synset: Token.of(str(seed.lemma)).text for seed in self.seeds[::-1] for sense in seed.chosen}

    @cached_property
    def _held(self) -> tuple[Integers, Integers]:
        """Pairs of a chosen synset and a telling lemma in its definition."""
        mentions = Mentions.of(self.graph.pairing.wordnet)
        synsets = np.array([sense.synset for seed in self.seeds for sense in seed.chosen], dtype=np.intp)
        owners, entries = spans(mentions.lemmas.indptr, synsets)
        lemmas = mentions.lemmas.indices[entries]
        telling = (mentions.rarity(lemmas) > RULES.telling) & (mentions.lemmas.data[entries] == AFFIRMED)
        return synsets[owners][telling], lemmas[telling]

    @cached_property
    def _holding(self) -> tuple[Integers, Integers]:
        """Pairs of a synset and a lemma in its definition that stands for a seed."""
        wordnet, graph = self.graph.pairing.wordnet, self.graph
        mentions, lexnames = Mentions.of(wordnet), wordnet.lexname_codes
        seeds = [seed for seed in self.seeds if seed.chosen]
        chosen = np.array([sense.synset for seed in seeds for sense in seed.chosen], dtype=np.intp)
        texts = [Token.of(str(seed.lemma)).text for seed in seeds]
        own = np.array([lemma for text in texts for lemma in wordnet.spelled(Token(text))], dtype=np.intp)
        clear = self._names(chosen, RULES.clear_name)
        # Marriage gives married, which defines a fiance. Derivatives of words for people would explain stereotypes.
        steps = (graph.edges(*UP, backward=False), chosen), (graph.edges("DERIVED"), chosen[~graph.is_person[chosen]])
        related = [edges.indices[spans(edges.indptr, start)[1]] for edges, start in steps]
        terms = np.unique(np.concatenate([own, clear, self._names(np.concatenate(related), RULES.likely_name)]))

        owners, entries = spans(mentions.synsets.indptr, terms)
        affirmed = mentions.synsets.data[entries] == AFFIRMED
        synsets, held = mentions.synsets.indices[entries[affirmed]], terms[owners[affirmed]]
        is_seed, is_rare = np.isin(held, own), mentions.rarity(held) > RULES.telling
        # Female makes an actress a woman, since both are people, while woman does not tie lingerie to wife.
        same_kind = np.isin(lexnames[synsets], lexnames[chosen])
        counts = (is_rare & np.isin(held, clear)) | (same_kind & (is_seed | is_rare))
        return synsets[counts], held[counts]

    def _names(self, synsets: Integers, least: float) -> Integers:
        """Return the lemmas that mean these synsets in at least this share of their use."""
        members = self.graph.pairing.wordnet.members
        entries = spans(members.indptr, np.unique(synsets))[1]
        lemmas, places = np.unique(members.indices[entries], return_inverse=True)
        return lemmas[np.bincount(places, members.data[entries], len(lemmas)) >= least]


@derived()
def _commonest_by_spelling(wordnet: Wordnet) -> Integers:
    """Return, for each lemma, the commonest synset of all that are spelt as it is. A definition has no tags."""
    _, words = np.unique([lemma.rpartition("-")[0] for lemma in wordnet.lemmas], return_inverse=True)
    word_to_lemma = sparse.csr_array((np.ones(len(words)), (words, np.arange(len(words)))))
    return np.asarray(commonest_senses(wordnet, word_to_lemma)[1][words])
