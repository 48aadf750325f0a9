"""Errors from half-samples, by balanced repeated replication (McCarthy 1969), and trends that are tested with them.

An array of `halves` has a row for each split, a column for each of its two halves, and then the shape of the estimate.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, special

from lexfield.analysis.two_samples import LEVEL
from lexfield.arrays import Floats, Integers

PARTS = 8
SPLITS = PARTS - 1
INFLATION = 1.15
"""The textbook error assumes that twice the text halves the variance, and a trained vector gains less than that.

With this factor, intervals cover 95% of the differences between disjoint corpora, in English and in Spanish.
"""


@dataclass(frozen=True, eq=False)
class Trend:
    """For each column of values, how far its straight line moves from its first time to its last. NaN if untested."""

    change: Floats
    margin: Floats
    p_value: Floats


def deal(units: int, random_seed: int) -> Integers:
    """Return a part for each unit, at random and as evenly as their number allows."""
    return np.random.default_rng(random_seed).permutation(units) % PARTS


def halves_of_parts(splits: int = SPLITS) -> list[Integers]:
    """Return the parts of each half, split by split. The splits are orthogonal, so that each tells something new.

    >>> [half.tolist() for half in halves_of_parts(1)]
    [[0, 2, 4, 6], [1, 3, 5, 7]]
    """
    return [np.flatnonzero(row == side) for row in linalg.hadamard(PARTS)[1 : splits + 1] for side in (1, -1)]


def standard_error(halves: Floats) -> Floats:
    """Return the standard error of an estimate from the whole, given what it comes to in the halves."""
    return np.asarray(INFLATION * np.sqrt(np.mean((halves[:, 0] - halves[:, 1]) ** 2, axis=0)) / 2)


def margin(error: Floats) -> Floats:
    """Return half the width of the 95% interval, for a standard error from all the splits."""
    return np.asarray(special.stdtrit(SPLITS, 1 - LEVEL / 2) * error)


def trend(times: Floats, values: Floats, errors: Floats | None) -> Trend:
    """Fit a line to each column, which has a row for each time and NaN for a gap, and test its slope.

    The slope's error comes from the values' standard errors, or without those from their scatter about the line.
    """
    present = ~np.isnan(values)
    count, values = present.sum(axis=0), np.nan_to_num(values)
    with np.errstate(divide="ignore", invalid="ignore"):
        centred = (times[:, None] - times @ present / count) * present
        slope_weights = centred / (centred**2).sum(axis=0)
        slope = (slope_weights * values).sum(axis=0)
        if errors is None:
            freedom = np.where(count > 2, count - 2.0, np.nan)
            residuals = (values - values.sum(axis=0) / count - slope * centred) * present
            variance = (residuals**2).sum(axis=0) / freedom * (slope_weights**2).sum(axis=0)
        else:
            shares = np.where(present, slope_weights * errors, 0) ** 2
            variance = shares.sum(axis=0)
            # Satterthwaite's degrees of freedom.
            freedom = SPLITS * variance**2 / (shares**2).sum(axis=0)
        error, span = np.sqrt(variance), np.ptp(centred, axis=0)
        p_value = 2 * special.stdtr(freedom, -np.abs(slope) / error)
    return Trend(slope * span, special.stdtrit(freedom, 1 - LEVEL / 2) * error * span, p_value)
