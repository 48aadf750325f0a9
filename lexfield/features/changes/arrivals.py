"""The words, and phrases of two words, that one side of some texts has and the other all but lacks."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse, special

from lexfield.analysis.permutation_tests import ALPHA
from lexfield.arrays import Floats, Integers, Mask
from lexfield.corpus.collocates import MOSTLY
from lexfield.corpus.concordance import uses_in
from lexfield.corpus.fixed_phrases import QUOTED, wording
from lexfield.corpus.spans import Uses
from lexfield.corpus.texts import Texts
from lexfield.features.changes.word_contexts import COMMON, Folds, Vocabulary
from lexfield.lexicon.memo import derived
from lexfield.lexicon.wordnet import Wordnet

RARER = 20
"""A word is new if its rate on the other side is at most one part in this many."""
LEAST_PART = 0.2
"""Every pair with a new word in it is new. Only one that has this share of the word's uses adds anything."""


@dataclass(frozen=True, eq=False)
class Expressions:
    """The common content words, and the common pairs of them in a row, that are mostly in lower case."""

    first: Integers
    second: Integers
    """-1 for a single word."""
    counts: sparse.csr_array
    """A row for each document, and a column for each expression."""
    examples: Integers
    """A row for each pair, of places at which it starts. The pairs come before the single words."""

    def recounted(self, texts: Texts, wordnet: Wordnet, phrases: dict[int, str]) -> "Expressions":
        """Count some of the pairs as `lines` counts their wording, which finds healthcare for health care too."""
        found = [texts.document_at(uses_in(texts, wordnet, [phrase]).first) for phrase in phrases.values()]
        cells = np.concatenate([np.empty(0, dtype=int), *found]), np.repeat(list(phrases), list(map(len, found)))
        own = sparse.csr_array(
            (np.ones(len(cells[0]), dtype=np.int32), (cells[0], cells[1].astype(int))), self.counts.shape
        )
        others = ~np.isin(np.arange(len(self.first)), list(phrases))
        return replace(self, counts=sparse.csr_array(self.counts * others + own))

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "Expressions":
        texts, keys, starts, lower = vocabulary.case.texts, [], [], []
        size, totals = len(texts.words), texts.bags.sum(axis=0)
        is_common = vocabulary.kinds.content & (totals >= COMMON)
        for part, numbers, small, at in zip(
            texts.parts, texts.numbering, vocabulary.lower, texts.offsets, strict=False
        ):
            usable = is_common[numbers][part.tokens]
            places = np.flatnonzero(usable[:-1] & usable[1:] & (part.sequence[1:] > 0))
            keys.append(numbers[part.tokens[places]] * size + numbers[part.tokens[places + 1]])
            starts.append(places + at)
            lower.append(small[places] & small[places + 1])
        pair, distinct = pd.factorize(np.concatenate(keys))
        uses, places = np.bincount(pair), np.concatenate(starts)
        pairs = np.flatnonzero((uses >= COMMON) & (np.bincount(pair, np.concatenate(lower)) > MOSTLY * uses))
        shape = (len(distinct), texts.offsets[-1])
        at = sparse.csr_array((np.ones(len(pair), dtype=np.int32), (pair, places)), shape)[pairs]
        examples = at.indices[at.indptr[:-1, None] + uses[pairs, None] * np.arange(QUOTED) // QUOTED]
        counts = sparse.csr_array((at.data, texts.document_at(at.indices), at.indptr), (len(pairs), len(texts.lengths)))
        in_lower_case = vocabulary.lower_bags.sum(axis=0)
        words = np.flatnonzero(is_common & ~texts.names & (in_lower_case > MOSTLY * totals))
        first, second = np.divmod(distinct[pairs], size)
        both = sparse.csr_array(sparse.hstack([counts.T, texts.bags[:, words]], format="csr"))
        return cls(np.r_[first, words], np.r_[second, np.full(len(words), -1)], both, examples)


@dataclass(frozen=True, eq=False)
class Arrivals:
    """What only one side has, the most widely used first, in a form that can be cached."""

    texts: list[str]
    side: Integers
    uses: Integers
    """A row for each, and a column for each side."""
    units: Integers
    p_adjusted: Floats


@derived()
def arrivals(vocabulary: Vocabulary, wordnet: Wordnet, folds: Folds, listed: Integers | None) -> Arrivals:
    texts, expressions = vocabulary.case.texts, _expressions(vocabulary)
    is_word = expressions.second < 0

    def written(own: int) -> str:
        if is_word[own]:
            return texts.words[int(expressions.first[own])].id
        return wording(texts, Uses(expressions.examples[own], expressions.examples[own] + 1)) or ""

    names = {
        own: written(own) for own in np.flatnonzero(_new(texts, expressions, folds, listed)[0].any(axis=0)).tolist()
    }
    pairs = {own: name for own, name in names.items() if name and not is_word[own]}
    is_new, uses, units, p = _new(texts, expressions.recounted(texts, wordnet, pairs), folds, listed)
    side, number = np.nonzero(is_new)
    order = [row for row in np.argsort(-units[side, number], kind="stable") if names.get(int(number[row]))]
    side, number = side[order], number[order]
    return Arrivals(
        [names[own] for own in number.tolist()], side, uses[:, number].T, units[side, number], p[side, number]
    )


@derived()
def _expressions(vocabulary: Vocabulary) -> Expressions:
    return Expressions.of(vocabulary)


def _new(
    texts: Texts, expressions: Expressions, folds: Folds, listed: Integers | None
) -> tuple[Mask, Integers, Integers, Floats]:
    """Return, by side and expression, whether it is new there, its uses, the units that have it, and its p."""
    uses = folds.by_side(expressions.counts).T
    rates = uses / np.bincount(folds.design.group + 1, texts.lengths)[1:, None]
    units, p = _presence_test(expressions, folds, texts.lengths)
    passed = (p <= ALPHA) & (uses >= COMMON) & (rates[::-1] * RARER <= rates)
    is_word = expressions.second < 0
    passed &= True if listed is None else is_word & np.isin(expressions.first, listed)
    of_new_word = np.zeros((2, len(texts.words)))
    of_new_word[:, expressions.first[is_word]] = (uses * passed)[:, is_word]
    most = np.maximum(of_new_word[:, expressions.first], of_new_word[:, expressions.second])
    return passed & (is_word | (uses >= LEAST_PART * most)), uses, units, p


def _presence_test(expressions: Expressions, folds: Folds, lengths: Integers) -> tuple[Integers, Floats]:
    """Return, by side and expression, how many units have it, and a p for there being more than on the other side.

    By chance, a unit that has it is on a side as often as that side's share of the units or of the words in its fold,
    whichever is larger. The p is a binomial tail, times the number of tests (Bonferroni's rule).
    """
    gather, side = folds.sample.gather, folds.sample.cells.group
    fold = (gather @ folds.fold) // gather.sum(axis=1)
    having, sizes = ((gather @ expressions.counts) > 0).astype(float), gather @ lengths
    units, chance = [], []
    for own in (side == 0, side == 1):
        shares = [np.bincount(fold, own * each) / np.bincount(fold, each) for each in (np.ones(len(own)), sizes)]
        units.append(own.astype(float) @ having)
        chance.append(np.maximum(*shares)[fold] @ having)
    found, total = np.array(units), np.sum(units, axis=0)
    p = special.betainc(np.maximum(found, 1e-9), total - found + 1, np.minimum(chance / np.maximum(total, 1), 1))
    return found.astype(int), np.minimum(np.where(found > 0, p, 1) * found.size, 1)
