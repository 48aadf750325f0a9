"""How far apart two sides' mean context vectors are, estimated so that noise adds nothing to it.

Units are dealt into folds. A dot product of two means is only ever taken between different folds, whose noise is
independent, so a rare word seems to change no more than a common one.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from lexfield.analysis.permutation_tests import ALPHA, Cells, reached
from lexfield.arrays import Floats, Integers

FOLDS = 16
FEWEST_FOLDS = 4
"""A word is measured only if this many folds have it on both sides."""
_AT_ONCE = 4_000_000


@dataclass(frozen=True, eq=False)
class Change:
    """An entry for each word, which is NaN if it could not be measured."""

    change: Floats
    """(aa + bb - 2ab) / (aa + bb): 0 if the means are the same, and 1 if they have nothing in common."""
    low: Floats
    high: Floats
    """A 95% interval."""
    clearness: Floats
    """The change over the standard error that it would have if there were none."""
    p_adjusted: Floats
    """The share of random swaps of the sides, fold by fold, in which any word's change is as clear."""

    @property
    def order(self) -> Integers:
        """The measured words. Those that pass come first, by the low end of their interval.

        Among the others a large change is mostly a rare word's luck, so clearness counts for more than size.
        """
        passes = self.p_adjusted <= ALPHA
        order = np.lexsort((-np.where(passes, self.low, self.change * np.abs(self.clearness) ** 3), ~passes))
        return order[np.isfinite(self.change[order])]


def deal(cells: Cells, side: Integers, random_seed: int) -> Integers:
    """Return each cell's fold. Each fold has both sides, and a unit that is on both is in one fold.

    With controls, a fold has the cells whose controls make either side about equally likely, so that the sides are
    only ever compared among like cells (stratification on the propensity score).
    """
    draw = np.random.default_rng(random_seed).permutation(cells.units.max() + 1)
    sides = np.zeros((2, len(draw)), dtype=bool)
    sides[side, cells.units] = True
    count = min(FOLDS, *sides.sum(axis=1))
    if cells.controls is not None:
        likelihood = np.round(side - cells.residuals(side.astype(float)), 9)
        return np.argsort(np.lexsort((draw[cells.units], likelihood))) * count // len(side)
    # In this order the units of either side stand together, and so are dealt evenly.
    order = np.lexsort((draw, sides[1].astype(int) - sides[0]))
    return np.asarray(np.argsort(order)[cells.units] % count)


def context_change(means: Floats, weights: Floats, permutations: int, random_seed: int) -> Change:
    """Measure the change from `means` by side, word, fold and dimension, and the weight that each of them rests on."""
    weight = weights.prod(axis=0) / np.maximum(weights.sum(axis=0), 1e-30)
    weight = (weight / np.maximum(weight.max(axis=1, keepdims=True), 1e-30)).astype(np.float32)
    folds = np.count_nonzero(weight, axis=1)
    pairs = weight[:, :, None] * weight[:, None] * (1 - np.eye(weight.shape[1], dtype=np.float32))
    apart = _products(means[0] - means[1]) * pairs
    lengths = (_products(means[0]) + _products(means[1])) * pairs
    distance, length = apart.sum(axis=(1, 2)), lengths.sum(axis=(1, 2))
    quantile = special.stdtrit(np.maximum(_effective_number(weight) - 1, 1), 1 - ALPHA / 2)
    with np.errstate(divide="ignore", invalid="ignore"):
        change = np.where((folds >= FEWEST_FOLDS) & (length > 0), distance / length, np.nan)
        without = (distance[:, None] - 2 * apart.sum(axis=2)) / (length[:, None] - 2 * lengths.sum(axis=2))
        jackknife = (folds - 1) / folds * ((without - change[:, None]) ** 2).sum(axis=1)
        noise = 2 * ((apart - change[:, None, None] * lengths) ** 2).sum(axis=(1, 2)) / length**2
        # A jackknife counts the noise in products of folds twice, and from so few folds it often falls short of once.
        variance = np.maximum(jackknife - noise, noise)
        if_unchanged = 2 * (apart**2).sum(axis=(1, 2)) / length**2
        low = _low_end(change, quantile**2 * variance, quantile**2 * if_unchanged)
        clearness = change / np.sqrt(if_unchanged)
    measured, p_adjusted = np.isfinite(variance), np.full(len(change), np.nan)
    p_adjusted[measured] = _swap_test(apart[measured], permutations, random_seed)
    return Change(np.where(measured, change, np.nan), low, change + quantile * np.sqrt(variance), clearness, p_adjusted)


def _effective_number(weights: Floats) -> Floats:
    return np.asarray(weights.sum(axis=1) ** 2 / np.maximum((weights**2).sum(axis=1), 1))


def _low_end(change: Floats, at_estimate: Floats, at_zero: Floats) -> Floats:
    """Return the low end of a score interval, such as Wilson's, whose margin is that of the end itself.

    The squared margin is given at the estimate and at no change, and is taken to run straight between the two.
    """
    half_slope = (at_zero - at_estimate) / (2 * change)
    margin = np.where(change > np.sqrt(at_zero), half_slope + np.sqrt(half_slope**2 + at_estimate), np.sqrt(at_zero))
    return change - margin


def contrast_size(vectors: Floats, cells: Cells, random_seed: int) -> tuple[float, float, float] | None:
    """Return the change, with its interval, for the group that stands furthest from the rest, or along a trend."""
    sizes = []
    for shares in cells.shares:
        side = (shares > 0).astype(int)
        fold = deal(Cells(cells.unit, side, cells.weight), side, random_seed)
        weights = np.zeros((2, fold.max() + 1, len(side)))
        weights[side, fold, np.arange(len(side))] = np.abs(shares)
        means = weights @ vectors / np.maximum(weights.sum(axis=2, keepdims=True), 1e-30)
        # The ends of a trend lie further apart than the means of its halves, by the sum of either half's shares.
        middle = means.mean(axis=0)
        means = middle + (means - middle) * shares[shares > 0].sum()
        found = context_change(means[:, None], weights.sum(axis=2)[:, None], 0, random_seed)
        if np.isfinite(found.change[0]):
            sizes.append((float(found.change[0]), float(found.low[0]), float(found.high[0])))
    return max(sizes, default=None)


def _products(vectors: Floats) -> Floats:
    return np.asarray(vectors @ vectors.swapaxes(1, 2))


def _swap_test(apart: Floats, permutations: int, random_seed: int) -> Floats:
    """Swapping a fold's sides turns the sign of its difference, and so of that difference's products."""
    one, other = np.triu_indices(apart.shape[1], 1)
    products = apart[:, one, other]
    products = (products / np.maximum(np.linalg.norm(products, axis=1, keepdims=True), 1e-30)).astype(np.float32)
    signs = np.random.default_rng(random_seed).choice(np.array([-1, 1], np.float32), (permutations, apart.shape[1]))
    batches = np.array_split(signs[:, one] * signs[:, other], permutations * len(products) // _AT_ONCE + 1)
    largest = np.concatenate([(batch @ products.T).max(axis=1, initial=0) for batch in batches])
    return reached(largest, products.sum(axis=1))
