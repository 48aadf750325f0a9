"""One wordnet with one space: which words spell which lemmas."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import sparse

from lexfield.analysis.baselines import BASELINE_TOLERANCE, POOL, Pool
from lexfield.analysis.walk import Readout, one_each
from lexfield.arrays import Integers
from lexfield.lexicon.memo import Memo, derived
from lexfield.lexicon.space import Space
from lexfield.lexicon.wordnet import Wordnet


@dataclass(frozen=True, eq=False, repr=False)
class Pairing:
    """All that a field is computed from. What it derives depends on both halves, and is kept in its own memo."""

    wordnet: Wordnet
    space: Space
    memo: Memo = field(default_factory=Memo)

    @property
    def cache_key(self) -> str:
        return f"{self.wordnet.cache_key}-{self.space.cache_key}"

    @property
    @derived()
    def spelling(self) -> sparse.csr_array:
        """A row for each word, with ones at the wordnet's nodes of the lemmas that it spells."""
        return self.wordnet.spelling(self.space.tokens)

    @property
    @derived()
    def readout(self) -> Readout:
        """How a walk in the wordnet is read as a score for each of the space's words."""
        return self.wordnet.walker.reading(self.spelling)

    @cached_property
    def ranked(self) -> Integers:
        """The words that spell a lemma, which are those that both graphs can rank."""
        return np.flatnonzero(np.diff(self.spelling.indptr))

    @property
    @derived()
    def senses(self) -> Integers:
        """How many senses each word's lemmas have."""
        by_lemma = np.diff(self.wordnet.sense_starts)
        return np.asarray(self.spelling[:, : len(by_lemma)] @ by_lemma, dtype=np.int64)

    @derived("Walking from random words of {0.space.name}, once")
    def pool(self, pos: str, random_seed: int) -> Pool:
        """Return walks over the ranked words from random ones with this part of speech."""
        wordnet, space = self.wordnet, self.space
        columns, lemmas = self.spelling[self.ranked].tocoo().coords
        fitting = np.flatnonzero([wordnet.lemma(lemma).pos == pos for lemma in lemmas.tolist()])
        drawn = np.random.default_rng(random_seed).permutation(fitting if len(fitting) else len(lemmas))[:POOL]
        walks = (
            wordnet.walker.walk(one_each(lemmas[drawn], wordnet.nodes), self.readout, BASELINE_TOLERANCE),
            space.walker.walk(one_each(self.ranked[columns[drawn]], len(space)), None, BASELINE_TOLERANCE),
        )
        return Pool(columns[drawn], *(scores.take(self.ranked, axis=1).astype(np.float32) for scores in walks))

    @cached_property
    def known_words(self) -> list[str]:
        """What a slip may have been meant for: the space's words, commonest first, and then the wordnet's others."""
        own = [self.space.texts[row] for row in np.argsort(-self.space.frequency, kind="stable")]
        return list(dict.fromkeys([*own, *sorted(self.wordnet.texts())]))
