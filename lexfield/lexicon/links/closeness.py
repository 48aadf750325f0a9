"""How close words are to some senses in the dictionary, whether or not a link can be named.

The measure is a weighted form of extended gloss overlap (Banerjee and Pedersen 2003): a sense is described by the
tf-idf of the words of its own definition and of its neighbours'.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.links.glosses import Mentions
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.synsets import SynsetGraph, spans
from lexfield.lexicon.memo import derived
from lexfield.lexicon.wordnet import Wordnet

SHARED_WORDS = 3


@dataclass(frozen=True, eq=False)
class Closeness:
    """A term is a word of a definition or of a synset, and is numbered as its last lemma is."""

    graph: SynsetGraph
    start: sparse.csr_array
    """One row, with a weight on each of the senses."""

    @cached_property
    def cosines(self) -> Floats:
        """For each of the space's words, the cosine of its gloss vector to that of the senses."""
        _, rows, parts = self._matches
        return np.asarray(np.bincount(rows, parts, len(self.graph.pairing.space)), dtype=np.float64)

    def scores(self, lift: Floats) -> Floats:
        """Return each word's closeness: its cosine, times the walk's lift, and more if it is the same kind of thing."""
        lexnames = self.graph.pairing.wordnet.lexname_codes[self.start.indices]
        same_kind = np.bincount(*_entries(_lexname_to_word(self.graph), lexnames, self.start.data)[1:], len(lift))
        return np.asarray(self.cosines * (lift + RULES.least_lift) * (same_kind + RULES.other_kind))

    def is_faint(self, rows: Integers) -> Mask:
        """Mark the words for people whose likeness is too faint to count.

        Stereotypes are about people, and none must be hidden because terrorist and muslim share the word "religion".
        """
        return np.asarray(_for_people(self.graph)[rows] & (self.cosines[rows] < RULES.person_cosine))

    def shared_words(self, row: int) -> list[str]:
        """Return the terms that bring one of the space's words closest."""
        terms, parts = self._by_word
        span = slice(*parts.indptr[row : row + 2])
        best = terms[parts.indices[span][np.argsort(-parts.data[span], kind="stable")[:SHARED_WORDS]]]
        return [self.graph.pairing.wordnet.lemma(term).text for term in best.tolist()]

    @cached_property
    def _vector(self) -> tuple[Integers, Floats]:
        """The senses' terms, and their weights as a unit vector."""
        _, around, chances = _entries(self.graph.steps, self.start.indices, self.start.data)
        synsets, weights = np.r_[self.start.indices, around], np.r_[self.start.data, chances]
        _, terms, parts = _entries(_synset_to_term(self.graph.pairing.wordnet), synsets, weights)
        distinct, places = np.unique(terms, return_inverse=True)
        weights = np.bincount(places, parts, len(distinct))
        return distinct, weights / np.linalg.norm(weights)

    @cached_property
    def _matches(self) -> tuple[Integers, Integers, Floats]:
        """For each term that a word shares: its place in `_vector`, the word, and what it adds to their likeness."""
        return _entries(_term_to_word(self.graph), *self._vector)

    @cached_property
    def _by_word(self) -> tuple[Integers, sparse.csr_array]:
        (terms, _), (places, rows, parts) = self._vector, self._matches
        return terms, sparse.csr_array((parts, (rows, places)), (len(self.graph.pairing.space), len(terms)))


@derived()
def _term_to_word(graph: SynsetGraph) -> sparse.csr_array:
    senses = graph.word_to_synset
    around = sparse.csr_array(senses + senses @ graph.steps, dtype=np.float32)
    return sparse.csr_array(_unit_rows(around @ _synset_to_term(graph.pairing.wordnet)).T)


@derived()
def _for_people(graph: SynsetGraph) -> Mask:
    """Mark the words that mean a person at least as often as they mean any one other thing."""
    senses = graph.word_to_synset
    return np.asarray(senses @ graph.is_person >= senses.max(axis=1).toarray())


@derived()
def _lexname_to_word(graph: SynsetGraph) -> sparse.csr_array:
    """Return the share of each word's use under each lexname. Both being people is no sign of closeness: that is 0."""
    senses, codes = graph.word_to_synset.tocoo(), graph.pairing.wordnet.lexname_codes
    parts = senses.data * ~graph.is_person[senses.col]
    return sparse.csr_array((parts, (codes[senses.col], senses.row)), (codes.max() + 1, senses.shape[0]))


@derived()
def _synset_to_term(wordnet: Wordnet) -> sparse.csr_array:
    """Return a unit row for each synset, with the inverse document frequency of each telling term."""
    texts = [lemma.rpartition("-")[0] for lemma in wordnet.lemmas]
    numbers = dict(zip(texts, range(len(texts)), strict=True))
    terms = np.array([numbers[text] for text in texts], dtype=np.int32)
    synsets, lemmas = (Mentions.of(wordnet).lemmas + wordnet.members).tocoo().coords
    held = sparse.csr_array((np.ones(len(lemmas), np.float32), (synsets, terms[lemmas])), wordnet.members.shape)
    rarity = np.log(held.shape[0] / np.bincount(held.indices)[held.indices])
    held.data[:] = rarity * (rarity > RULES.telling)
    held.eliminate_zeros()
    return _unit_rows(held)


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return sparse.csr_array(sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ matrix, dtype=np.float32)


def _entries(matrix: sparse.csr_array, rows: Integers, weights: Floats) -> tuple[Integers, Integers, Floats]:
    """Return, for each entry of these rows, its row's place among them, its column, and its value times the weight.

    A sparse product would take longer to set up than this takes in all, and an atlas makes tens of thousands.
    """
    places, entries = spans(matrix.indptr, rows)
    return places, matrix.indices[entries], matrix.data[entries] * weights[places]
