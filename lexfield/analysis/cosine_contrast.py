"""Which of two sets of seeds a word, or a list of words, is nearer to."""

from dataclasses import dataclass

import numpy as np

from lexfield.analysis.geometry import unit
from lexfield.analysis.two_samples import LEVEL, PERMUTATIONS, effect_size, permutation_test
from lexfield.arrays import Floats

RANDOM_DIMENSIONS = 400


@dataclass(frozen=True)
class Effect:
    """A difference of means in standard deviations, and its two-sided permutation p. None where nothing varies."""

    size: float | None
    p_value: float | None


def log_ratio(first: Floats, second: Floats) -> Floats:
    """Return the natural log of one score over another, or NaN where either walk never arrives."""
    ratios = np.divide(first, second, out=np.full(len(first), np.nan), where=(first > 0) & (second > 0))
    return np.asarray(np.log(ratios))


def axis(first: Floats, second: Floats) -> Floats:
    """Return the dimension between two sides: the unit centroid of the first, less that of the second."""
    one, other = (unit(side.mean(axis=0, dtype=np.float64)) for side in (first, second))
    return np.asarray(one - other)


def cosine_difference(vectors: Floats, first: Floats, second: Floats) -> Floats:
    """Return each unit vector's cosine to the centroid of the first seeds, less that to the second's."""
    return np.asarray(np.einsum("ij,j->i", vectors, axis(first, second)))


def range_without_a_seed(vectors: Floats, first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Return each vector's lowest and highest position as each seed in turn is left out. A side's only seed stays."""
    axes = [axis(np.delete(first, row, axis=0), second) for row in range(len(first)) if len(first) > 1]
    axes += [axis(first, np.delete(second, row, axis=0)) for row in range(len(second)) if len(second) > 1]
    positions = vectors @ np.transpose(axes) if axes else np.full((len(vectors), 1), np.nan)
    return positions.min(axis=1), positions.max(axis=1)


def cosine_between(first: Floats, second: Floats, other_first: Floats, other_second: Floats) -> float:
    """Return the cosine of the angle between two dimensions, each given by the vectors of its two sides.

    >>> x, y, z = np.eye(3)[:, None]
    >>> round(cosine_between(x, y, x, z), 3)
    0.5
    """
    return float(np.clip(unit(axis(first, second)) @ unit(axis(other_first, other_second)), -1, 1))


def chance_cosine(first: Floats, second: Floats, words: Floats, sizes: tuple[int, int], random_seed: int) -> float:
    """Return the cosine, of either sign, that one dimension of random words in twenty exceeds with this dimension."""
    random = np.random.default_rng(random_seed)
    draws = (words[random.integers(len(words), size=sum(sizes))] for _ in range(RANDOM_DIMENSIONS))
    cosines = [cosine_between(first, second, drawn[: sizes[0]], drawn[sizes[0] :]) for drawn in draws]
    return float(np.quantile(np.abs(cosines), 1 - LEVEL))


def effect(first: Floats, second: Floats, random_seed: int) -> Effect:
    """Compare two groups' means.

    >>> effect(np.array([3.0, 4.0]), np.array([1.0, 2.0]), random_seed=0).p_value
    0.3333333333333333
    """
    size = effect_size(first, second)
    if size is None:
        return Effect(None, None)
    return Effect(size, permutation_test(first, second, PERMUTATIONS, random_seed).two_sided)
