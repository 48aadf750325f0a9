"""A wordnet's synsets as one space's words use them: what senses are chosen and links are followed on."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexfield.analysis.walk import Readout, Walker
from lexfield.arrays import Floats, Integers
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.wordnet import RELATIONS, Wordnet

WALK_TOLERANCE = 1e-6
UP = ("HYPERNYM", "INSTANCE_OF")


@dataclass(frozen=True, eq=False)
class Thesaurus:
    """Here a walk goes from synset to synset and never through a word, which would let it change the subject."""

    pairing: Pairing

    def edges(self, *relations: str, forward: bool = True, backward: bool = True) -> sparse.csr_array:
        """Return each synset's neighbours by these relations, with entries that `relation_label` can name."""
        wordnet = self.pairing.wordnet

        def build() -> sparse.csr_array:
            rows = wordnet.relations[np.isin(wordnet.relations["kind"], [RELATIONS.index(name) for name in relations])]
            ways = [(rows["source"], rows["target"], rows["kind"] + 1)] if forward else []
            ways += [(rows["target"], rows["source"], -rows["kind"] - 1)] if backward else []
            sources, targets, kinds = map(np.concatenate, zip(*ways, strict=True))
            size = len(wordnet.synsets)
            _, first = np.unique(sources.astype(np.int64) * size + targets, return_index=True)
            return sparse.csr_array((kinds[first].astype(np.int8), (sources[first], targets[first])), (size, size))

        places = "".join(f"{RELATIONS.index(name):x}" for name in relations)
        return wordnet.memo.get(f"edges-{places}-{forward:d}{backward:d}", sparse.csr_array, build)

    @property
    def steps(self) -> sparse.csr_array:
        """The chance of each step from a synset to a related one."""

        def build() -> sparse.csr_array:
            edges = sparse.csr_array(self.edges(*RELATIONS) != 0, dtype=np.float64)
            return sparse.csr_array(sparse.diags_array(1 / np.maximum(edges.sum(axis=1), 1)) @ edges)

        return self.pairing.wordnet.memo.get("synset-steps", sparse.csr_array, build)

    @property
    def walker(self) -> Walker:
        return self.pairing.wordnet.memo.get("synset-walker", Walker, lambda: Walker.of(self.steps))

    @property
    def uses(self) -> sparse.csr_array:
        """A row for each of the space's words, with the share of its use that falls to each synset."""
        return self.pairing.memo.get(
            "uses", sparse.csr_array, lambda: uses_of(self.pairing.spelling, self.pairing.wordnet)
        )

    @property
    def users(self) -> sparse.csr_array:
        """The same shares, with a row for each synset."""
        return self.pairing.memo.get("users", sparse.csr_array, lambda: sparse.csr_array(self.uses.T))

    @property
    def readout(self) -> Readout:
        """How a walk over synsets scores words. The square root lets a word's rarer senses count, though for less."""
        return self.pairing.memo.get("synset-readout", Readout, lambda: self.walker.reading(self.uses.sqrt()))

    @property
    def typical(self) -> Floats:
        """Each word's score in a walk from all of the space's words, which is what it gets from any seeds."""

        def build() -> Floats:
            return np.asarray(self.walker.walk(self.uses.mean(axis=0)[None], self.readout, WALK_TOLERANCE)[0])

        return self.pairing.memo.get("synset-typical", np.ndarray, build)

    @property
    def below(self) -> Integers:
        """How many of the space's words stand at or under each synset."""

        def build() -> Integers:
            up = sparse.csr_array(self.edges(*UP, backward=False) != 0)
            reached = frontier = sparse.csr_array(self.uses != 0)
            while frontier.nnz:
                frontier = sparse.csr_array(frontier @ up) > reached
                reached = reached + frontier
            return np.bincount(reached.indices, minlength=up.shape[0])

        return self.pairing.memo.get("below", np.ndarray, build)


def uses_of(spelling: sparse.csr_array, wordnet: Wordnet) -> sparse.csr_array:
    """Given a row of lemmas for each word, return the share of its use that falls to each synset, by count plus 1."""
    words, lemmas = spelling.tocoo().coords
    owners, rows = spans(wordnet.sense_starts, lemmas)
    senses, words = wordnet.senses[rows], words[owners]
    counts = senses["count"] + 1.0
    shares = counts / np.bincount(words, counts)[words]
    return sparse.csr_array((shares, (words, senses["synset"])), shape=(spelling.shape[0], len(wordnet.synsets)))


def spans(starts: Integers, rows: Integers) -> tuple[Integers, Integers]:
    """Return every place that lies in the spans of these rows, and before that which of the rows each belongs to.

    >>> [part.tolist() for part in spans(np.array([0, 2, 2, 5]), np.array([2, 0]))]
    [[0, 0, 0, 1, 1], [2, 3, 4, 0, 1]]
    """
    first = starts[rows]
    lengths = starts[rows + 1] - first
    owners = np.repeat(np.arange(len(rows)), lengths)
    return owners, np.arange(len(owners)) + (first - np.cumsum(lengths) + lengths)[owners]
