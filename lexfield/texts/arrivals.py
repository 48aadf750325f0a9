"""The words, and phrases of two words, that one side of some texts has and the other all but lacks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse, special

from lexfield.analysis.groups import ALPHA
from lexfield.arrays import Floats, Integers, Mask
from lexfield.texts.changes import COMMON, Folds, Vocabulary
from lexfield.texts.collocates import MOSTLY
from lexfield.texts.concordance import Uses
from lexfield.texts.joined import Texts
from lexfield.texts.phrases import SAME_PHRASE, wording

RARER = 20
"""A word is new if its rate on the other side is at most one part in this many."""


@dataclass(frozen=True, eq=False)
class Expressions:
    """The common content words, and the common pairs of them in a row, in a form that can be cached."""

    first: Integers
    second: Integers
    """-1 for a single word."""
    counts: sparse.csr_array
    """A row for each document, and a column for each expression."""

    @classmethod
    def of(cls, texts: Texts, content: Mask) -> "Expressions":
        size, keys, documents = len(texts.words), [], []
        is_common = content & (texts.bags.sum(axis=0) >= COMMON)
        for part, numbers, offset in zip(texts.parts, texts.numbering, texts.offsets, strict=False):
            usable = is_common[numbers][part.tokens]
            places = np.flatnonzero(usable[:-1] & usable[1:])
            keys.append(numbers[part.tokens[places]] * size + numbers[part.tokens[places + 1]])
            documents.append(texts.document_at(places + offset))
        pair, distinct = pd.factorize(np.concatenate(keys))
        common, words = np.flatnonzero(np.bincount(pair) >= COMMON), np.flatnonzero(is_common)
        ones, shape = np.ones(len(pair), dtype=np.int32), (len(texts.lengths), len(distinct))
        pairs = sparse.csr_array((ones, (np.concatenate(documents), pair)), shape)[:, common]
        first, second = np.divmod(distinct[common], size)
        counts = sparse.csr_array(sparse.hstack([texts.bags[:, words], pairs], format="csr"))
        return cls(np.r_[words, first], np.r_[np.full(len(words), -1), second], counts)


def presence_test(expressions: Expressions, folds: Folds, lengths: Integers) -> tuple[Integers, Floats]:
    """Return, by side and expression, how many units have it, and a p for there being more than on the other side.

    By chance, a unit that has it is on a side as often as that side's share of the units or of the words in its fold,
    whichever is larger. The p is a binomial tail, times the number of tests (Bonferroni's rule).
    """
    gather, side = folds.sample.gather, folds.sample.cells.group
    fold = (gather @ folds.fold) // gather.sum(axis=1)
    having, sizes = ((gather @ expressions.counts) > 0).astype(float), gather @ lengths
    units, chance = [], []
    for own in (side == 0, side == 1):
        shares = np.maximum(
            np.bincount(fold, own) / np.bincount(fold), np.bincount(fold, own * sizes) / np.bincount(fold, sizes)
        )
        units.append(own.astype(float) @ having)
        chance.append(shares[fold] @ having)
    found, total = np.array(units), np.sum(units, axis=0)
    p = special.betainc(np.maximum(found, 1e-9), total - found + 1, np.minimum(chance / np.maximum(total, 1), 1))
    return found.astype(int), np.minimum(np.where(found > 0, p, 1) * found.size, 1)


def arrivals(
    vocabulary: Vocabulary, expressions: Expressions, folds: Folds, listed: Integers | None
) -> list[pd.DataFrame]:
    """Return what only the first side has, and what only the second has, each with the most widely used first."""
    texts, design = vocabulary.case.texts, folds.design
    sides = [(design.group == side).astype(np.int64) for side in (0, 1)]
    uses = np.array([own @ expressions.counts for own in sides])
    rates = uses / np.array([own @ texts.lengths for own in sides])[:, None]
    units, p = presence_test(expressions, folds, texts.lengths)
    is_word, lower = expressions.second < 0, vocabulary.lower_case_uses(design)
    asked = ~texts.names[expressions.first] if listed is None else is_word & np.isin(expressions.first, listed)
    tables = []
    for side in (0, 1):
        passed = asked & (p[side] <= ALPHA) & (uses[side] >= COMMON) & (rates[1 - side] * RARER <= rates[side])
        passed &= ~is_word | (lower[expressions.first, side] > MOSTLY * uses[side])
        new_words = {int(expressions.first[n]): uses[side, n] for n in np.flatnonzero(passed & is_word)}
        rows = []
        for number in np.flatnonzero(passed):
            words = [int(word) for word in (expressions.first[number], expressions.second[number]) if word >= 0]
            # Every pair with a new word in it is new. Only one that has much of that word's use adds anything.
            implied = any(uses[side, number] < (1 - SAME_PHRASE) * new_words.get(word, 0) for word in words)
            text = texts.words[words[0]].id if is_word[number] else not implied and _phrase(vocabulary, words)
            if text:
                counts = dict(zip(design.groups, uses[:, number].tolist(), strict=True))
                rows.append((text, counts, int(units[side, number]), float(p[side, number])))
        table = pd.DataFrame(rows, columns=["word", "uses", "units", "p_adjusted"])
        tables.append(table.sort_values("units", ascending=False, kind="stable", ignore_index=True))
    return tables


def _phrase(vocabulary: Vocabulary, words: list[int]) -> str | None:
    """Return how a pair is written, unless it is mostly a name, or is divided by punctuation."""
    places = vocabulary.case.texts.find(words)
    lower = vocabulary.case.kept(Uses(places, places + 1))
    return wording(vocabulary.case.texts, lower) if len(lower) > MOSTLY * len(places) else None
