"""The links that definitions make between some seeds' chosen senses and other words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexfield.arrays import Integers, Mask
from lexfield.lexicon.links.glosses import Mentions, marked
from lexfield.lexicon.links.thesaurus import UP, Thesaurus, spans
from lexfield.lexicon.seeds import Seed
from lexfield.words import Token

RARE = 4.5
"""A word tells something of a definition if its inverse document frequency among all of them is over this."""
MAIN_USE = 0.3
"""A word is defined by a seed if senses that make up this share of its use are."""
CLEAR_NAME = 0.5
"""A rare word that mostly means a chosen sense stands for it in any definition."""
LIKELY_NAME = 0.2
"""Other words for the seeds, their parents or their derivatives do so only in definitions of the same kind of thing:
female makes an actress a woman, since both are persons, while woman does not tie lingerie to wife."""


@dataclass(frozen=True, eq=False)
class Definitions:
    """A definition gives words and not senses, so each rule asks for some sign that the right sense is meant."""

    thesaurus: Thesaurus
    seeds: list[Seed]

    def defining(self, spelling: sparse.csr_array) -> Mask:
        """Mark the words that a chosen sense's definition holds."""
        held = np.zeros(spelling.shape[1])
        held[self._held[1]] = 1
        return np.asarray(spelling @ held > 0)

    def defined(self, uses: sparse.csr_array) -> Mask:
        """Mark the words whose main senses are defined by a seed."""
        holding = np.zeros(uses.shape[1])
        holding[self._holding[0]] = 1
        return np.asarray(uses @ holding >= MAIN_USE)

    def holds_a_seed(self, synsets: Integers) -> Mask:
        return np.isin(synsets, self._holding[0])

    def defining_evidence(self, lemmas: Integers, mark: bool = True) -> str:
        """Quote the seed's definition that holds one of these lemmas."""
        synset = int(self._held[0][np.isin(self._held[1], lemmas)][0])
        seed = next(seed for seed in self.seeds if any(sense.synset == synset for sense in seed.chosen))
        return self._quoted(Token.of(str(seed.lemma)).text, synset, lemmas, mark)

    def defined_evidence(self, text: str, synsets: Integers, mark: bool = True) -> str:
        """Quote the first of a word's definitions that holds a seed."""
        synset = next(synset for synset in synsets.tolist() if synset in self._holding[0])
        return self._quoted(text, synset, self._holding[1][self._holding[0] == synset], mark)

    def _quoted(self, text: str, synset: int, lemmas: Integers, mark: bool) -> str:
        wordnet = self.thesaurus.pairing.wordnet
        return f"{text}: {marked(wordnet, synset, set(lemmas.tolist())) if mark else wordnet.glosses[synset]}"

    @cached_property
    def _held(self) -> tuple[Integers, Integers]:
        """Pairs of a chosen synset and a telling lemma in its definition."""
        mentions = Mentions.of(self.thesaurus.pairing.wordnet)
        synsets = np.array([sense.synset for seed in self.seeds for sense in seed.chosen], dtype=np.intp)
        owners, entries = spans(mentions.lemmas.indptr, synsets)
        lemmas = mentions.lemmas.indices[entries]
        telling = mentions.rarity(lemmas) > RARE
        return synsets[owners][telling], lemmas[telling]

    @cached_property
    def _holding(self) -> tuple[Integers, Integers]:
        """Pairs of a synset and a lemma in its definition that stands for a seed."""
        wordnet, thesaurus = self.thesaurus.pairing.wordnet, self.thesaurus
        mentions, lexnames = Mentions.of(wordnet), wordnet.lexname_codes
        seeds = [seed for seed in self.seeds if seed.chosen]
        chosen = np.array([sense.synset for seed in seeds for sense in seed.chosen], dtype=np.intp)
        spelled = [{*wordnet.spelled(Token(Token.of(str(seed.lemma)).text))} for seed in seeds]
        own = np.array([lemma for lemmas in spelled for lemma in lemmas], dtype=np.intp)
        clear = self._names(chosen, CLEAR_NAME)
        related = [
            edges.indices[spans(edges.indptr, chosen)[1]]
            for edges in (thesaurus.edges(*UP, backward=False), thesaurus.edges("DERIVED"))
        ]
        terms = np.unique(np.concatenate([own, clear, self._names(np.concatenate(related), LIKELY_NAME)]))

        owners, entries = spans(mentions.synsets.indptr, terms)
        synsets, held = mentions.synsets.indices[entries], terms[owners]
        is_seed, is_rare = np.isin(held, own), mentions.rarity(held) > RARE
        same_kind = np.isin(lexnames[synsets], lexnames[chosen])
        # Two seeds in one definition vouch for each other, as in "a court of law".
        by_seed = [np.unique(synsets[np.isin(held, list(lemmas))]) for lemmas in spelled]
        seen, times = np.unique(np.concatenate([chosen[:0], *by_seed]), return_counts=True)
        counts = (is_seed & (same_kind | np.isin(synsets, seen[times > 1]))) | (
            is_rare & (same_kind | np.isin(held, clear))
        )
        return synsets[counts], held[counts]

    def _names(self, synsets: Integers, least: float) -> Integers:
        """Return the lemmas that mean these synsets in at least this share of their use."""
        members = self.thesaurus.pairing.wordnet.members
        entries = spans(members.indptr, np.unique(synsets))[1]
        lemmas, places = np.unique(members.indices[entries], return_inverse=True)
        return lemmas[np.bincount(places, members.data[entries], len(lemmas)) >= least]
