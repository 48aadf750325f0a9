"""Fields: walks from seeds in a wordnet and in a space, for one seed list or for thousands."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexfield.analysis.baselines import BASELINE_TOLERANCE, Chance, RandomLists
from lexfield.analysis.edits import Edits
from lexfield.analysis.influence import SeedWalks, seed_weights
from lexfield.analysis.ranks import highest
from lexfield.analysis.walk import ROUGH_BATCH, Readout, Walker, one_each
from lexfield.arrays import Floats, Integers
from lexfield.errors import InputError
from lexfield.lexicon.memo import Memo, derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed, sense_rows
from lexfield.words import CONTENT_POS, Token

LISTS_AT_ONCE = 32
MOST_EDITS = 64
"""Each node that pinned senses edit costs two walks. Beyond this many, reducing the graph again is quicker."""


@dataclass(frozen=True, eq=False)
class Walks:
    """A list of seeds in a pairing. Each walk is made when it is first read, and scores all of the space's words."""

    pairing: Pairing
    seeds: list[Seed]
    walked: tuple[Floats, Floats] | None = None
    """Both walks' scores, where they have been computed already: in a batch, or by GDS."""

    @cached_property
    def candidates(self) -> Integers:
        """The space's words without the seeds."""
        marks = np.ones(len(self.pairing.space), dtype=bool)
        # A name is a guest, but its lemma is the lower-case word's: Turkey must not find turkey.
        for seed in (seed for seed in self.seeds if seed.is_name):
            marks[self.pairing.space.rows_of(Token(seed.text))] = False
        marks[self.seed_rows] = False
        return np.flatnonzero(marks)

    @cached_property
    def rows(self) -> Integers:
        """The words that both graphs rank: those of the candidates that spell a lemma."""
        rows = self.candidates[self.pairing.senses[self.candidates] > 0]
        if not len(rows):
            raise InputError(f"Every word of {self.pairing.space.name!r} is a seed, so none is left to rank.")
        return np.asarray(rows)

    def nearest(self, top: int) -> Integers:
        """Return the field: the embedding's top words, nearest first, whether or not the wordnet has them."""
        return np.asarray(self.candidates[highest(self.embedding[None, self.candidates], top)[0]])

    @cached_property
    def seed_rows(self) -> Integers:
        index = self.pairing.space.index
        return np.array(sorted({index[seed.word] for seed in self.seeds if seed.word in index}), dtype=np.intp)

    @cached_property
    def words(self) -> list[str]:
        ids = self.pairing.space.ids
        return [ids[row] for row in self.rows.tolist()]

    @property
    def in_wordnet(self) -> bool:
        return any(seed.lemma for seed in self.seeds)

    @property
    def is_plain(self) -> bool:
        """Whether GDS can walk it too. It can neither weight seeds nor alter a graph for one walk."""
        return self.in_wordnet and not any(seed.guest or seed.senses for seed in self.seeds)

    @cached_property
    def wordnet(self) -> Floats:
        """Each word's score in the wordnet, all zero if it has none of the seeds."""
        if self.walked:
            return self.walked[0]
        return self._in_wordnet(self.wordnet_start)[0] if self.in_wordnet else np.zeros(len(self.pairing.space))

    @cached_property
    def embedding(self) -> Floats:
        """Each word's score in the space."""
        return self.walked[1] if self.walked else self.pairing.space.walker.walk(self.embedding_start)[0]

    def scores(self) -> tuple[Floats, Floats]:
        """Return both walks' scores of the ranked words, walking on two cores."""
        with ThreadPoolExecutor(1) as pool:
            embedding = pool.submit(lambda: self.embedding)
            return self.wordnet[self.rows], embedding.result()[self.rows]

    @cached_property
    def wordnet_by_seed(self) -> SeedWalks:
        """Each seed's own walk in the wordnet."""
        lemmas = [seed.lemma for seed in self.seeds]
        present = [place for place, lemma in enumerate(lemmas) if lemma]
        scores, at_seeds = np.zeros((len(lemmas), len(self.pairing.space))), np.zeros((len(lemmas), len(lemmas)))
        if present:
            wordnet = self.pairing.wordnet
            starts = one_each([wordnet.lemma_index[lemma] for lemma in lemmas if lemma], wordnet.nodes)
            walked = self._in_wordnet(starts, also=starts)
            scores[present], at_seeds[np.ix_(present, present)] = np.hsplit(walked, [len(self.pairing.space)])
        return SeedWalks(lemmas, scores, at_seeds)

    @cached_property
    def embedding_by_seed(self) -> SeedWalks:
        """Each seed's own walk in the space."""
        space, words = self.pairing.space, [seed.word for seed in self.seeds]
        scores = np.zeros((len(words), len(space)))
        starts = sparse.vstack([space.start(word) for word in words if word])
        scores[[bool(word) for word in words]] = space.walker.walk(starts)
        return SeedWalks(words, scores)

    def by_seed(self) -> tuple[SeedWalks, SeedWalks]:
        """Return each seed's own walks in the wordnet and in the space, walking on two cores."""
        with ThreadPoolExecutor(1) as pool:
            embedding = pool.submit(lambda: self.embedding_by_seed)
            return self.wordnet_by_seed, embedding.result()

    @property
    def wordnet_start(self) -> sparse.csr_array:
        index = self.pairing.wordnet.lemma_index
        return _even([index[seed.lemma] for seed in self.seeds if seed.lemma], self.pairing.wordnet.nodes)

    @property
    def embedding_start(self) -> sparse.csr_array:
        space = self.pairing.space
        guests = sorted({seed.word for seed in self.seeds if seed.word and seed.word not in space.index})
        if not guests:
            return _even(self.seed_rows.tolist(), len(space))
        starts = sparse.vstack([one_each(self.seed_rows, len(space)), *map(space.start, guests)])
        return sparse.csr_array(starts.sum(axis=0)[None] / starts.shape[0])

    @cached_property
    def edits(self) -> Edits | None:
        """What pinning does to the wordnet: a pinned lemma loses its edges to and from its other senses."""
        wordnet, cut = self.pairing.wordnet, []
        for seed in self.seeds:
            if seed.senses and seed.lemma:
                cut += sorted({*wordnet.senses_of(wordnet.lemma_index[seed.lemma])} - {*sense_rows(seed, wordnet)})
        if not cut:
            return None
        lemmas, synsets = wordnet.senses["lemma"][cut], wordnet.senses["synset"][cut] + len(wordnet.lemmas)
        return Edits.cutting(wordnet.steps, np.r_[lemmas, synsets], np.r_[synsets, lemmas])

    def random_seeds(self, count: int, random_seed: int) -> "RandomSeeds":
        """Return so many random lists that are shaped like this one."""
        parts = [seed.pos if seed.pos in CONTENT_POS else "n" for seed in self.seeds]
        weights = seed_weights([s.lemma for s in self.seeds]), seed_weights([s.word for s in self.seeds])
        # Sorted, so that lists of one shape share what is cached, in whatever order their seeds were typed.
        in_wordnet, in_space = (own[np.lexsort((own, np.array(parts)))] for own in weights)
        return RandomSeeds(self.pairing, sorted(parts), (in_wordnet, in_space), count, random_seed)

    def shuffled_wordnet(self, random_seed: int, draw: int) -> Floats:
        """Return the ranked words' scores on one shuffled wordnet."""
        walker = self.pairing.wordnet.shuffled_walker(random_seed, draw)
        scores = walker.walk(self.wordnet_start, tolerance=BASELINE_TOLERANCE)[0]
        return np.asarray(self.pairing.spelling @ scores)[self.rows]

    def _in_wordnet(self, starts: sparse.csr_array, also: sparse.csr_array | None = None) -> Floats:
        """Return a column for each of the space's words, and then for each row of `also`."""
        pairing, edits, walker = self.pairing, self.edits, self.pairing.wordnet.walker
        readout = pairing.readout
        if edits and len(edits.nodes) > MOST_EDITS:
            walker, edits = Walker.of(edits.applied(pairing.wordnet.steps)), None
            readout = walker.reading(pairing.spelling)
        if also is not None:
            readout = readout.beside(walker.reading(also))
        return edits.walk(walker, starts, readout) if edits else walker.walk(starts, readout)


@dataclass(frozen=True, eq=False)
class RandomSeeds:
    """Random lists of one shape. Their scores cover all of the pairing's ranked words."""

    pairing: Pairing
    parts: list[str]
    weights: tuple[Floats, Floats]
    """Each seed's part of speech, and its weights in the wordnet and in the space."""
    count: int
    random_seed: int

    @property
    def memo(self) -> Memo:
        return self.pairing.memo

    def lists(self) -> RandomLists:
        pools = {pos: self.pairing.pool(pos, self.random_seed) for pos in set(self.parts)}
        return RandomLists.like(pools, self.parts, self.weights, self.count, self.random_seed)

    @derived()
    def medians(self) -> Floats:
        """Return each ranked word's median score in the wordnet."""
        return self.lists().typical_wordnet()

    @derived()
    def chance(self, top: int, adjust: bool) -> Chance:
        """Return how well the two graphs agree on these lists."""
        return self.lists().chance(top, self.medians() if adjust else None)


def fields(pairing: Pairing, seed_lists: Sequence[list[Seed]], rough: bool = False) -> Iterator[Walks]:
    """Yield each list's walks, solved in batches on all cores. Rough walks settle the top words, and not the tail."""
    size, solve = (ROUGH_BATCH, roughly) if rough else (LISTS_AT_ONCE, Walker.walk)
    for first in range(0, len(seed_lists), size):
        chunk = [Walks(pairing, seeds) for seeds in seed_lists[first : first + size]]
        alike = [walks for walks in chunk if walks.in_wordnet and walks.edits is None]
        walked = {}
        if alike:
            in_wordnet = solve(pairing.wordnet.walker, sparse.vstack([w.wordnet_start for w in alike]), pairing.readout)
            in_space = solve(pairing.space.walker, sparse.vstack([w.embedding_start for w in alike]), None)
            walked = dict(zip(alike, zip(in_wordnet, in_space, strict=True), strict=True))
        yield from (Walks(pairing, walks.seeds, walked.get(walks)) for walks in chunk)


def roughly(walker: Walker, starts: sparse.csr_array, readout: Readout | None) -> Floats:
    return np.concatenate(list(walker.rough(starts, readout, lambda rows, scores: scores)))


def _even(nodes: list[int], size: int) -> sparse.csr_array:
    distinct = sorted(set(nodes))
    return sparse.csr_array((np.ones(len(distinct)) / len(distinct), distinct, [0, len(distinct)]), shape=(1, size))
