"""How close senses are to some others in the dictionary, whether or not a link can be named.

The measure is a weighted form of extended gloss overlap (Banerjee and Pedersen 2003): a sense is described by the
tf-idf of the words of its own definition and of its neighbours'.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexfield.analysis.walk import Readout, one_each
from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.links.glosses import Mentions
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.synsets import WALK_TOLERANCE, SynsetGraph, spans
from lexfield.lexicon.links.word_senses import CommonWords, WordSenses, commonest_senses
from lexfield.lexicon.memo import derived
from lexfield.lexicon.wordnet import Wordnet

SHARED_WORDS = 3


@dataclass(frozen=True, eq=False)
class Judged:
    """The synsets whose closeness is measured: those of a space's words, and the main ones of the common words."""

    synsets: Integers
    is_common: Mask
    readout: Readout
    typical: Floats
    """Each one's score in a walk from every synset, which is what it gets from any seeds."""
    terms: sparse.csr_array
    """A row for each term, with its weight in each one's gloss vector."""
    words: sparse.csr_array
    """A row for each of the space's words that the wordnet has, with the share of its use in each."""
    commonest: Integers
    """Each of those words' commonest synset."""

    @staticmethod
    @derived()
    def of(graph: SynsetGraph) -> "Judged":
        wordnet, size = graph.pairing.wordnet, len(graph.pairing.wordnet.synsets)
        common, counted = CommonWords.of(wordnet).synsets, WordSenses.of_space(graph.pairing).counted
        synsets = np.union1d(common, counted.indices)
        rows, commonest = commonest_senses(wordnet, graph.pairing.spelling)
        each = one_each(synsets, size)
        readout = graph.walker.reading(each)
        typical = graph.walker.walk(np.full((1, size), 1 / size), readout, WALK_TOLERANCE)[0]
        vectors = _unit_rows(sparse.csr_array(each + each @ graph.steps, dtype=np.float32) @ _synset_to_term(wordnet))
        terms, words = sparse.csr_array(vectors.T), sparse.csr_array(counted[rows][:, synsets])
        return Judged(synsets, np.isin(synsets, common), readout, typical, terms, words, commonest)


@dataclass(frozen=True, eq=False)
class Closeness:
    """A term is a word of a definition or of a synset, and is numbered as its last lemma is."""

    graph: SynsetGraph
    start: sparse.csr_array
    """One row, with a weight on each of the senses."""
    walked: Floats | None = None
    """The walk from them to the judged synsets, where a batch has computed it already."""

    @cached_property
    def near(self) -> Integers:
        """The synsets that are as close as the closest of the common ones."""
        judged = self._judged
        scores = self._cosines * self._favour
        is_close = _among_best(scores, scores[judged.is_common], RULES.near_share)
        return np.asarray(judged.synsets[is_close & ~self._is_faint(judged.synsets, self._cosines)])

    @cached_property
    def borderline(self) -> Integers:
        """The commonest synsets of the words that are closest in all their senses. Rarer ones count, but for less."""
        judged = self._judged
        cosines = judged.words @ self._cosines
        scores = cosines * (judged.words.sqrt() @ self._favour)
        is_close = _among_best(scores, scores, RULES.borderline_share)
        return np.asarray(judged.commonest[is_close & ~self._is_faint(judged.commonest, cosines)])

    def _is_faint(self, synsets: Integers, cosines: Floats) -> Mask:
        """Stereotypes are about people. None must be hidden because terrorist and muslim share the word "religion"."""
        return np.asarray(self.graph.is_person[synsets] & (cosines < RULES.person_cosine))

    def shared_words(self, synset: int) -> list[str]:
        """Return the terms that bring closest the words whose commonest sense this is."""
        terms, parts = self._by_word
        rows = np.flatnonzero(self._judged.commonest == synset)
        _, places, weights = _entries(parts, rows, np.ones(len(rows)))
        totals = np.bincount(places, weights)
        best = np.argsort(-totals, kind="stable")[: min(SHARED_WORDS, np.count_nonzero(totals))]
        return [self.graph.pairing.wordnet.lemma(term).text for term in terms[best].tolist()]

    @cached_property
    def _judged(self) -> Judged:
        return Judged.of(self.graph)

    @cached_property
    def _cosines(self) -> Floats:
        _, rows, parts = self._matches
        return np.asarray(np.bincount(rows, parts, len(self._judged.synsets)), dtype=np.float64)

    @cached_property
    def _favour(self) -> Floats:
        """How much more the walk favours each synset than usual, and more if it is the same kind of thing."""
        graph, judged, start = self.graph, self._judged, self.start
        if not start.nnz:
            return np.zeros(len(judged.synsets))
        walk = graph.walker.walk(start, judged.readout, WALK_TOLERANCE)[0] if self.walked is None else self.walked
        lexnames = graph.pairing.wordnet.lexname_codes
        # Both being people is no sign of closeness.
        weights = start.data * ~graph.is_person[start.indices]
        same_kind = np.bincount(lexnames[start.indices], weights, lexnames.max() + 1)[lexnames[judged.synsets]]
        favour = (walk / judged.typical + RULES.least_lift) * (same_kind + RULES.other_kind)
        # The seeds' own senses would fill the top of a long list.
        favour[np.isin(judged.synsets, start.indices)] = 0
        return np.asarray(favour)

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
        """For each term that a synset shares: its place in `_vector`, the synset, and what it adds to the cosine."""
        return _entries(self._judged.terms, *self._vector)

    @cached_property
    def _by_word(self) -> tuple[Integers, sparse.csr_array]:
        (terms, _), (places, rows, parts) = self._vector, self._matches
        by_synset = sparse.csr_array((parts, (rows, places)), (len(self._judged.synsets), len(terms)))
        return terms, sparse.csr_array(self._judged.words @ by_synset)


def _among_best(scores: Floats, others: Floats, share: float) -> Mask:
    """Mark the scores that are over 0, and as high as this share of some others."""
    place = -max(round(share * len(others)), 1)
    return np.asarray((scores > 0) & (scores >= (np.partition(others, place)[place] if len(others) else 0)))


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
