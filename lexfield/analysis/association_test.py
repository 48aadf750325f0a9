"""The Word Embedding Association Test of Caliskan, Bryson and Narayanan (2017)."""

from dataclasses import dataclass

import numpy as np

from lexfield.analysis.two_samples import Permuted, effect_size, interval, permutation_test
from lexfield.arrays import Floats


@dataclass(frozen=True)
class Association:
    """How much nearer X is to A than to B, compared with Y."""

    effect_size: float
    interval: tuple[float, float]
    statistic: float
    """The sum of X's associations less that of Y's."""
    permuted: Permuted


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
