"""Errors from half-samples, by balanced repeated replication (McCarthy 1969), and trends tested with them."""

from collections.abc import Sequence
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
LEAST_ERROR = 1e-5
"""Halves that agree exactly must not make a finding of the rounding in a value that is really 0."""


@dataclass(frozen=True, eq=False)
class Estimate:
    """A number or an array from a whole corpus. Where there are no halves, its error and its gain are NaN."""

    value: Floats
    error: Floats
    gain: Floats
    """What doubling the text added. A lean grows with the text, since noise draws every cosine towards 0."""

    @classmethod
    def of(cls, value: Floats, halves: Floats | None = None) -> "Estimate":
        """`halves` has a row for each split, a column for each of its halves, and then the shape of the value."""
        if halves is None:
            return cls(value, np.full(value.shape, np.nan), np.full(value.shape, np.nan))
        error = INFLATION * np.sqrt(np.mean((halves[:, 0] - halves[:, 1]) ** 2, axis=0)) / 2
        return cls(value, np.maximum(error, LEAST_ERROR), value - halves.mean(axis=(0, 1)))

    @classmethod
    def stack(cls, estimates: Sequence["Estimate"]) -> "Estimate":
        """Return one estimate with a row for each of these, and a single column if they are numbers."""
        return cls(*(np.vstack([getattr(each, name) for each in estimates]) for name in ("value", "error", "gain")))

    @property
    def margin(self) -> Floats:
        """Half the width of the 95% interval."""
        return np.asarray(special.stdtrit(SPLITS, 1 - LEVEL / 2) * self.error)

    @property
    def low(self) -> Floats:
        return self.value - self.margin

    @property
    def high(self) -> Floats:
        return self.value + self.margin

    def interval(self) -> tuple[float, float] | None:
        """Return the 95% interval of a single number, if it has one."""
        return None if np.isnan(self.error) else (float(self.low), float(self.high))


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


def trend(times: Floats, estimates: Estimate, sizes: Floats | None) -> Trend:
    """Fit a line to each column, which has a row for each time and NaN for a gap, and test its slope.

    Given the size of each time's corpus, the slope's error comes from the standard errors, and the part of the slope
    that growth in size would give is taken out. Otherwise the error comes from the scatter about the line.
    """
    present = ~np.isnan(estimates.value)
    count, values = present.sum(axis=0), np.nan_to_num(estimates.value)
    with np.errstate(divide="ignore", invalid="ignore"):
        centred = (times[:, None] - times @ present / count) * present
        weights = centred / (centred**2).sum(axis=0)
        slope = (weights * values).sum(axis=0)
        if sizes is None:
            freedom = np.where(count > 2, count - 2.0, np.nan)
            residuals = (values - values.sum(axis=0) / count - slope * centred) * present
            variance = (residuals**2).sum(axis=0) / freedom * (weights**2).sum(axis=0)
        else:
            doublings = np.log2(sizes) @ weights
            slope -= doublings * np.where(present, estimates.gain, 0).sum(axis=0) / count
            # Each gain is taken to be as uncertain as its estimate, and so adds to the slope's error.
            shares = np.where(present, (weights**2 + (doublings / count) ** 2) * estimates.error**2, 0)
            variance = shares.sum(axis=0)
            # Satterthwaite's degrees of freedom.
            freedom = SPLITS * variance**2 / (shares**2).sum(axis=0)
        error, span = np.sqrt(variance), np.ptp(centred, axis=0)
        p_value = 2 * special.stdtr(freedom, -np.abs(slope) / error)
    return Trend(slope * span, special.stdtrit(freedom, 1 - LEVEL / 2) * error * span, p_value)
