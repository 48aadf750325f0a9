"""Means over words whose values are not independent, since neighbours share most of their fields."""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from lexfield.arrays import Floats, Integers

CONFIDENCE = 0.95


class RegionalMean(NamedTuple):
    mean: float
    low: float
    high: float


def regional_mean(values: Floats, regions: Integers) -> RegionalMean:
    """Return a mean with its interval, by a jackknife that leaves out one whole region of words at a time.

    The t distribution has as many degrees of freedom as there are regions in effect (Kish's formula), less one.
    Words that nearly all lie in one region get no interval.

    >>> np.round(regional_mean(np.array([1.0, 1, 2, 2, 3, 3]), np.array([0, 0, 1, 1, 2, 2])), 2).tolist()
    [2.0, -0.48, 4.48]
    """
    _, places, sizes = np.unique(regions, return_inverse=True, return_counts=True)
    mean, in_effect = float(values.mean()), sizes.sum() ** 2 / (sizes**2).sum()
    if in_effect < 2:
        return RegionalMean(mean, np.nan, np.nan)
    without = (values.sum() - np.bincount(places, values)) / (len(values) - sizes)
    error = np.sqrt((len(sizes) - 1) * np.mean((without - mean) ** 2))
    reach = float(stdtrit(in_effect - 1, (1 + CONFIDENCE) / 2) * error)
    return RegionalMean(mean, mean - reach, mean + reach)
