"""The Word Embedding Association Test of Caliskan, Bryson and Narayanan (2017)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from lexfield.analysis.two_samples import LEVEL, Permuted, effect_size, interval, permutation_test
from lexfield.arrays import Floats, Mask

ROUNDING = 1e-5
"""Vectors are stored in single precision, so effect sizes that differ by less than this are the same."""


@dataclass(frozen=True)
class Association:
    """How much nearer X is to A than to B, compared with Y."""

    effect_size: float
    interval: tuple[float, float]
    statistic: float
    """The sum of X's associations less that of Y's."""
    permuted: Permuted


@dataclass(frozen=True)
class Difference:
    """One space's effect size less another's, on the same words."""

    size: float
    interval: tuple[float, float]
    p_value: float


def associations(words: Floats, a: Floats, b: Floats) -> Floats:
    """Return each unit vector's mean cosine to A less its mean cosine to B."""
    return np.asarray(words.astype(np.float64) @ (a.mean(axis=0, dtype=np.float64) - b.mean(axis=0, dtype=np.float64)))


def effect(x: Floats, y: Floats, a: Floats, b: Floats) -> float:
    """Return the effect size alone, which is 0 if all targets lean alike."""
    return effect_size(associations(x, a, b), associations(y, a, b)) or 0.0


def weat(x: Floats, y: Floats, a: Floats, b: Floats, permutations: int, random_seed: int) -> Association | None:
    """Test four lists of unit vectors, of two or more targets a side. Return None if all targets lean alike."""
    first, second = associations(x, a, b), associations(y, a, b)
    size = effect_size(first, second)
    if size is None:
        return None
    permuted = permutation_test(first, second, permutations, random_seed)
    return Association(size, interval(size, len(x), len(y)), float(first.sum() - second.sum()), permuted)


def difference(one: tuple[Floats, Floats], other: tuple[Floats, Floats]) -> Difference:
    """Compare two spaces, given in each the associations of X's words and of Y's, in the same order.

    A jackknife leaves each target out of both spaces at once, so what a word does in both cancels.
    """

    def gap(x: Mask, y: Mask) -> float:
        first, second = (effect_size(own[0][x], own[1][y]) or 0.0 for own in (one, other))
        return first - second

    x, y = (np.ones(len(side), dtype=bool) for side in one)
    without = [gap(kept, y) for kept in ~np.diag(x)], [gap(x, kept) for kept in ~np.diag(y)]
    parts = np.array([(len(gaps) - 1) * np.var(gaps) for gaps in without])
    size, error = gap(x, y), np.sqrt(parts.sum())
    if error < ROUNDING:
        return Difference(size, (size, size), float(abs(size) < ROUNDING))
    # Welch and Satterthwaite's degrees of freedom.
    freedom = parts.sum() ** 2 / (parts**2 / [len(x) - 1, len(y) - 1]).sum()
    reach = float(stdtrit(freedom, 1 - LEVEL / 2) * error)
    return Difference(size, (size - reach, size + reach), float(2 * stdtr(freedom, -abs(size) / error)))


def effects_without_each(x: Floats, y: Floats, a: Floats, b: Floats) -> list[float | None]:
    """Return the effect size with one word left out, for each word of X, Y, A and B in turn."""
    first, second = associations(x, a, b), associations(y, a, b)
    sizes = [effect_size(np.delete(first, row), second) for row in range(len(x))]
    sizes += [effect_size(first, np.delete(second, row)) for row in range(len(y))]
    targets = np.concatenate([x, y]).astype(np.float64)
    to_a, to_b = targets @ a.T, targets @ b.T
    rest = [means - to_b.mean(axis=1) for means in _means_without_each(to_a)]
    rest += [to_a.mean(axis=1) - means for means in _means_without_each(to_b)]
    return sizes + [None if np.isnan(own).any() else effect_size(own[: len(x)], own[len(x) :]) for own in rest]


def _means_without_each(cosines: Floats) -> Floats:
    """Return a row for each column: the means of the other columns, or NaN if there is no other."""
    return np.asarray((cosines.sum(axis=1) - cosines.T) / (cosines.shape[1] - 1 or np.nan))
