"""The synset graph, with the matrices that map it to one space's words."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexfield.analysis.walk import Readout, Walker
from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.memo import Memo, derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.wordnet import RELATIONS, Wordnet

PEOPLE = "noun.person"
WALK_TOLERANCE = 1e-6
UP = ("HYPERNYM", "INSTANCE_OF")


@dataclass(frozen=True, eq=False)
class SynsetGraph:
    """Here a walk goes from synset to synset and never through a word, which would let it change the subject."""

    pairing: Pairing
    down_people: bool = True
    """Whether a walk may step from a class or a group of people down to its kinds.

    Some women are nannies, and some terrorists are jihadists. That says nothing about the class, and a verdict that
    went that way would let the dictionary explain a stereotype.
    """

    @property
    def memo(self) -> Memo:
        return self.pairing.memo

    def edges(self, *relations: str, forward: bool = True, backward: bool = True) -> sparse.csr_array:
        """Return each synset's neighbours by these relations, with entries that `relation_label` names."""
        return _edges(self.pairing.wordnet, relations, forward, backward)

    @property
    def ways(self) -> sparse.csr_array:
        """The edges, of any relation, that a walk may take."""
        return _ways(self.pairing.wordnet, self.down_people)

    @property
    def steps(self) -> sparse.csr_array:
        """The chance of each step from a synset to a related one."""
        return _steps(self.pairing.wordnet, self.down_people)

    @property
    def is_person(self) -> Mask:
        return _people(self.pairing.wordnet)

    @property
    def walker(self) -> Walker:
        return _walker(self.pairing.wordnet, self.down_people)

    @property
    def word_to_synset(self) -> sparse.csr_array:
        """A row for each of the space's words, with the share of its use that falls to each synset."""
        return _word_to_synset(self.pairing)

    @property
    def synset_to_word(self) -> sparse.csr_array:
        """The same shares, with a row for each synset."""
        return _synset_to_word(self.pairing)

    @property
    @derived()
    def readout(self) -> Readout:
        """How a walk over synsets scores words. The square root lets a word's rarer senses count, though for less."""
        return self.walker.reading(self.word_to_synset.sqrt())

    def walk(self, start: sparse.csr_array) -> Floats:
        """Return each word's score in a walk from one row of weights on synsets."""
        if not start.nnz:
            return np.zeros(len(self.pairing.space))
        return np.asarray(self.walker.walk(start, self.readout, WALK_TOLERANCE)[0])


def sense_shares(wordnet: Wordnet, word_to_lemma: sparse.csr_array) -> sparse.csr_array:
    """Return a row for each word, with the share of its use that falls to each synset, by count plus 1.

    The shares sum to 1 in each of the wordnet's sources, so that one source takes nothing from another.
    """
    words, lemmas = word_to_lemma.tocoo().coords
    owners, rows = spans(wordnet.sense_starts, lemmas)
    words, synsets, counts = words[owners], wordnet.senses["synset"][rows], wordnet.senses["count"][rows] + 1.0
    entries = words * len(wordnet.sources) + wordnet.source_codes[synsets]
    parts = counts / np.bincount(entries, counts)[entries]
    kept = ~_rarer_people(wordnet, words, synsets, parts)
    shape = word_to_lemma.shape[0], len(wordnet.synsets)
    return sparse.csr_array((parts[kept], (words[kept], synsets[kept])), shape)


def _rarer_people(wordnet: Wordnet, words: Integers, synsets: Integers, parts: Floats) -> Mask:
    """Mark the senses that would file a word for a person under a wide class, although it mostly means another.

    A nurse may be a nanny, which is a kind of woman. But that is not why the word stands near woman.
    """
    is_person = _people(wordnet)[synsets]
    commonest = np.zeros(words.max(initial=0) + 1)
    np.maximum.at(commonest, words[is_person], parts[is_person])
    is_in_a_wide_class = _in_wide_classes(wordnet)[synsets]
    return np.asarray(is_person & is_in_a_wide_class & (parts < np.minimum(commonest[words], RULES.main_sense)))


@derived()
def _in_wide_classes(wordnet: Wordnet) -> Mask:
    parents = wordnet.hypernyms()
    return np.asarray(parents @ (parents.sum(axis=0) >= RULES.wide_class) > 0)


@derived()
def _edges(wordnet: Wordnet, relations: tuple[str, ...], forward: bool, backward: bool) -> sparse.csr_array:
    rows = wordnet.relations[np.isin(wordnet.relations["kind"], [RELATIONS.index(name) for name in relations])]
    ways = [(rows["source"], rows["target"], rows["kind"] + 1)] if forward else []
    ways += [(rows["target"], rows["source"], -rows["kind"] - 1)] if backward else []
    sources, targets, kinds = map(np.concatenate, zip(*ways, strict=True))
    size = len(wordnet.synsets)
    _, first = np.unique(sources.astype(np.int64) * size + targets, return_index=True)
    return sparse.csr_array((kinds[first].astype(np.int8), (sources[first], targets[first])), (size, size))


@derived()
def _ways(wordnet: Wordnet, down_people: bool) -> sparse.csr_array:
    edges, people = _edges(wordnet, RELATIONS, True, True), _people(wordnet)
    if down_people:
        return edges
    classes = people | (people @ wordnet.related("MEMBER_OF") > 0)
    down = sparse.diags_array(classes.astype(float)) @ (_edges(wordnet, UP, False, True) != 0)
    return sparse.csr_array(edges.multiply((edges != 0) > down))


@derived()
def _steps(wordnet: Wordnet, down_people: bool) -> sparse.csr_array:
    return shares(sparse.csr_array(_ways(wordnet, down_people) != 0))


@derived()
def _people(wordnet: Wordnet) -> Mask:
    return np.array([name == PEOPLE for name in wordnet.lexnames])


@derived()
def _walker(wordnet: Wordnet, down_people: bool) -> Walker:
    return Walker.of(_steps(wordnet, down_people))


@derived()
def _word_to_synset(pairing: Pairing) -> sparse.csr_array:
    return sense_shares(pairing.wordnet, pairing.spelling)


@derived()
def _synset_to_word(pairing: Pairing) -> sparse.csr_array:
    return sparse.csr_array(_word_to_synset(pairing).T)


def with_ancestors(wordnet: Wordnet, marked: sparse.csr_array) -> sparse.csr_array:
    """Return rows of marks on synsets, with everything above those marked too."""
    up = sparse.csr_array(_edges(wordnet, UP, True, False) != 0)
    reached = frontier = marked
    while frontier.nnz:
        frontier = sparse.csr_array(frontier @ up) > reached
        reached = reached + frontier
    return reached


def shares(weights: sparse.csr_array) -> sparse.csr_array:
    """Scale each row that has any weight so that it sums to 1."""
    totals = weights.sum(axis=1)
    return sparse.csr_array(sparse.diags_array(1 / np.where(totals > 0, totals, 1)) @ weights)


def spans(starts: Integers, rows: Integers) -> tuple[Integers, Integers]:
    """Return every place that lies in the spans of these rows, and before that which of the rows each belongs to.

    >>> [part.tolist() for part in spans(np.array([0, 2, 2, 5]), np.array([2, 0]))]
    [[0, 0, 0, 1, 1], [2, 3, 4, 0, 1]]
    """
    first = starts[rows]
    lengths = starts[rows + 1] - first
    owners = np.repeat(np.arange(len(rows)), lengths)
    return owners, np.arange(len(owners)) + (first - np.cumsum(lengths) + lengths)[owners]
