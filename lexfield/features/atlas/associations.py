"""What the dictionary leaves unexplained in a survey: words that the space has misplaced, and true associations."""

from dataclasses import dataclass
from functools import cached_property
from itertools import starmap

import numpy as np
from scipy import sparse
from scipy.special import bdtr, bdtrc

from lexfield.analysis.geometry import centred
from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.fields.survey import Survey
from lexfield.lexicon.links.links import LINKS
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.spelling import look_alike, sees_spelling
from lexfield.lexicon.links.trails import NONE, STRUCTURAL
from lexfield.lexicon.memo import Memo, derived
from lexfield.lexicon.pairing import Pairing

PAIRS_AT_ONCE = 10_000
SAME_IDEA = (LINKS.index("synonym"), LINKS.index("similar"), LINKS.index("derived"))


@dataclass(frozen=True, eq=False)
class Pairs:
    """Pairs of words, as places in the survey, the strongest first."""

    one: Integers
    other: Integers
    cosines: Floats
    """Of the vectors centred on the space's mean."""
    wordnet_ranks: Integers
    """The better of the two ranks that each word has in the other's walk."""
    strengths: Floats


@dataclass(frozen=True, eq=False)
class Unexplained:
    pairing: Pairing
    survey: Survey

    @property
    def memo(self) -> Memo:
        return self.pairing.memo

    @property
    def spelt_alike(self) -> Floats:
        """The share of each word's first few nearest that are only spelt like it."""
        return np.asarray(self.survey.having("spelt_alike")[:, : RULES.first_neighbours].mean(axis=1))

    @cached_property
    def misplaced(self) -> Mask:
        """Marks the words that lie among their look-alikes, or no nearer to their relatives than chance would put them.

        A word is cleared of the second if one of its very closest has a link, or if so few links
        are nothing unusual: in a space of topics, such as a small corpus gives, the dictionary explains little of any
        word. A corpus's space puts each word where the corpus uses it, so none is misplaced there.
        """
        survey = self.survey
        if self.pairing.space.record.is_corpus:
            return np.zeros(len(survey.rows), dtype=bool)
        linked, top = survey.kinds != NONE, survey.top
        # The rate is measured on far words alone, so it may be 0, or a rounding error over 1.
        chance = np.clip(survey.explained_by_chance, 1 / len(self.pairing.space), 1)
        found, most = linked.sum(axis=1), np.minimum(survey.linked, top)
        could_pass = bdtrc(most - 1, top, chance) <= RULES.level
        is_unusual = bdtr(found, top, np.median(survey.explained)) < RULES.unusual
        is_at_home = linked[:, : RULES.closest].any(axis=1)
        at_chance = (bdtrc(found - 1, top, chance) > RULES.level) & could_pass & is_unusual & ~is_at_home
        return np.asarray(at_chance | (self.spelt_alike >= RULES.mostly_alike))

    @cached_property
    @derived()
    def pairs(self) -> Pairs:
        """Each word's strongest associations.

        The two words are in each other's top. Neither is linked or borderline for the other, or related in any sense.
        Strength is their cosine times the logarithm of how far beyond its own top the wordnet's walk puts them, so a
        pair must be close here and distant there.
        """
        survey = self.survey
        is_open = survey.having("associative", "unreachable") & (survey.wordnet_ranks > survey.top)
        is_open &= ~survey.by_other_sense
        ranks = self._matrix(is_open & ~self.misplaced[:, None], survey.wordnet_ranks)
        both = sparse.triu(ranks.minimum(ranks.T), format="csr").tocoo()
        one, other = both.coords
        cosines, is_bridged = np.empty(len(one)), np.empty(len(one), dtype=bool)
        for first in range(0, len(one), PAIRS_AT_ONCE):
            part = slice(first, first + PAIRS_AT_ONCE)
            ends = (
                centred(self.pairing.space.vectors[survey.rows[end[part]]], self.pairing.space.mean)
                for end in (one, other)
            )
            cosines[part] = np.einsum("ij,ij->i", *ends)
            is_bridged[part] = self._bridged(one[part], other[part]) | self._bridged(other[part], one[part])
        strengths = cosines * np.log10(both.data / survey.top)
        kept = np.flatnonzero((strengths > 0) & ~is_bridged)
        if sees_spelling(self.pairing.space):
            strengths[self._same_end(survey.rows[one], survey.rows[other])] *= RULES.same_end
            kept = kept[~self._look_alike(survey.rows[one[kept]], survey.rows[other[kept]])]
        kept = kept[np.argsort(-strengths[kept], kind="stable")]
        kept = kept[_among_first(one[kept], other[kept], RULES.pairs_each)]
        return Pairs(one[kept], other[kept], cosines[kept], both.data[kept], strengths[kept])

    def _bridged(self, one: Integers, other: Integers) -> Mask:
        """Mark the pairs that the dictionary all but links: clothed is a form of clothing, which is attire."""
        forms, related = self._steps
        return np.asarray(forms[one].multiply(related[other]).sum(axis=1) > 0)

    @cached_property
    def _steps(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Which words are forms or synonyms of each other, and which are those or have any relation."""
        survey = self.survey
        is_form, first = np.isin(survey.kinds, SAME_IDEA), survey.nearest[:, : RULES.first_neighbours]
        alike = self._look_alike(np.repeat(survey.rows, first.shape[1]), first.ravel()).reshape(first.shape)
        is_form[:, : RULES.first_neighbours] |= alike & ~survey.having("spelt_alike")[:, : RULES.first_neighbours]
        forms, related = (self._matrix(marks, marks) for marks in (is_form, is_form | (survey.kinds < len(STRUCTURAL))))
        return forms + forms.T, related + related.T

    def _look_alike(self, rows: Integers, others: Integers) -> Mask:
        texts = self.pairing.space.texts
        pairs = zip(map(texts.__getitem__, rows), map(texts.__getitem__, others), strict=True)
        return np.fromiter(starmap(look_alike, pairs), dtype=bool, count=len(rows))

    def _same_end(self, rows: Integers, others: Integers) -> Mask:
        ends = np.array([(text[:2], text[-2:]) for text in self.pairing.space.texts])
        return np.asarray((ends[rows] == ends[others]).any(axis=1))

    def _matrix(self, marks: Mask, values: np.ndarray) -> sparse.csr_array:
        """Return the values of the marked nearest words, with a row and a column for each word of the survey."""
        size, places = len(self.survey.rows), np.full(len(self.pairing.space), -1, dtype=np.int32)
        places[self.survey.rows] = np.arange(size)
        others = places[self.survey.nearest]
        marks = marks & (others >= 0)
        return sparse.csr_array((values[marks], (np.nonzero(marks)[0], others[marks])), (size, size))


def _among_first(one: Integers, other: Integers, count: int) -> Mask:
    """Mark the pairs that are among the first few of either of their words.

    >>> _among_first(np.array([0, 0, 1]), np.array([1, 2, 2]), 1).tolist()
    [True, True, False]
    """
    ends = np.column_stack([one, other]).ravel()
    order = np.argsort(ends, kind="stable")
    earlier = np.empty(len(ends), dtype=np.intp)
    earlier[order] = np.arange(len(ends)) - np.searchsorted(ends[order], ends[order])
    return np.asarray((earlier < count).reshape(-1, 2).any(axis=1))
