"""Do groups differ? Weighted means with sandwich variances, tested by permuting labels over independent units."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg, sparse, special

from lexfield.arrays import Floats, Integers

ALPHA = 0.05
FALSE_DISCOVERIES = 0.1
SINGLE_SHARE = 0.2
"""The share of the overall test's error rate that goes to the clearest single score, which a sum could drown."""
_AT_ONCE = 2_000_000
"""Labels that are permuted in one batch."""


@dataclass(frozen=True, eq=False)
class Cells:
    """A cell is what one unit has in one group. Groups are numbered from 0, and each has a cell."""

    unit: Integers
    group: Integers
    weight: Floats
    values: Floats | None = None
    """For a trend, each group's place on the scale."""
    controls: Floats | None = None
    """What is to be held still, with a row for each cell."""

    @cached_property
    def units(self) -> Integers:
        """Each cell's unit, numbered from 0."""
        return np.unique(self.unit, return_inverse=True)[1]

    @cached_property
    def weights(self) -> Floats:
        """A unit's cells weigh alike, so that what is the unit's own cancels between its groups."""
        return (np.bincount(self.units) / np.bincount(self.units, 1 / self.weight))[self.units]

    @property
    def count(self) -> int:
        return int(self.group.max()) + 1

    @cached_property
    def held(self) -> Floats:
        """A constant and the controls, as columns that are orthonormal under the weights."""
        roots = np.sqrt(self.weights)[:, None]
        controls = [] if self.controls is None else [self.controls]
        return np.asarray(linalg.orth(roots * np.column_stack([np.ones(len(roots)), *controls]), 1e-9) / roots)

    def residuals(self, rows: Floats) -> Floats:
        """Return what the mean and the controls leave unexplained of rows that have an entry for each cell."""
        return np.asarray(rows - (rows * self.weights) @ self.held @ self.held.T)

    @cached_property
    def labels(self) -> Floats:
        """The label as columns of a regression: one for each group but the first, or a place from 0 to 1."""
        if self.values is None:
            return np.eye(self.count)[self.group, 1:]
        return np.asarray((self.values - self.values.min()) / np.ptp(self.values))[self.group, None]

    @property
    def unexplained(self) -> float:
        """The share of the label's variance that the controls leave, in the direction in which they leave least."""
        roots = np.sqrt(self.weights)[:, None]
        centred = linalg.orth(roots * (self.labels - np.average(self.labels, axis=0, weights=self.weights)))
        return float(linalg.svdvals(roots * self.residuals((centred / roots).T).T).min() ** 2)

    @cached_property
    def basis(self) -> Floats:
        return np.column_stack([self.labels, self.held])

    @cached_property
    def solver(self) -> Floats:
        """The matrix that gives the coefficients of `basis` by weighted least squares."""
        return np.asarray(np.linalg.solve(self.basis.T * self.weights @ self.basis, self.basis.T * self.weights))

    @cached_property
    def shares(self) -> Floats:
        """For each contrast, the share that each cell has in its estimate."""
        wanted = _against_others(self.count)[:, 1:] if self.values is None else np.ones((1, 1))
        return np.asarray(wanted @ self.solver[: self.labels.shape[1]])

    def shuffled(self, times: int, random: np.random.Generator) -> Integers:
        """Return rows that say whose label each cell gets.

        Units with as many cells swap their labels, and each shuffles those that it gets.
        """
        sources = np.empty((times, len(self.unit)), dtype=np.int32)
        order, sizes = np.argsort(self.units, kind="stable"), np.bincount(self.units)
        for size in np.unique(sizes):
            places = order[sizes[self.units[order]] == size].reshape(-1, size)
            swapped = places[random.permuted(np.tile(np.arange(len(places)), (times, 1)), axis=1)]
            sources[:, places] = random.permuted(swapped, axis=2) if size > 1 else swapped
        return sources


@dataclass(frozen=True, eq=False)
class Difference:
    """An entry for each score, for the group that stands furthest from the others.

    Of two groups that is the higher. For a trend, `group` is 0, and the effect is the change from end to end.
    """

    group: Integers
    effect: Floats
    low: Floats
    high: Floats
    """A 95% interval for one score, by a variance that is clustered on units."""
    t: Floats
    p_adjusted: Floats
    """The share of permutations in which any score's |t| is as large (Westfall and Young's max-T)."""
    q: Floats
    """The false discovery rate, by the same permutations, of taking this score and all that are clearer."""
    spread: Floats
    """The standard deviation of the cells about their group's mean, or about the trend."""
    p_value: float
    """Of the sum of squared t over the scores. Given `overall` columns it is theirs, joined with the clearest score's
    by a weighted Bonferroni test, and no score then passes unless this does."""


def group_contrast(
    scores: Floats,
    cells: Cells,
    permutations: int,
    random_seed: int,
    overall: Floats | None = None,
    chance: Floats | None = None,
) -> Difference:
    """Test each column of scores, which have a row for each cell, and test them together.

    For scores that are rates, `chance` is the variance that counting alone gives each one in a cell of weight 1. A
    group with little text that happens to lack a word would otherwise seem to lack it with great precision.

    With controls, both the scores and the label are regressed on them, and the label's residuals are permuted.
    """
    count = scores.shape[1]
    columns = np.asarray(scores if overall is None else np.hstack([scores, overall]), dtype=float)
    together = slice(None) if overall is None else slice(count, None)
    standard = _Columns.of(columns, cells, chance)
    observed = _t(standard, cells, np.arange(len(cells.unit))[None])[0]
    chosen = np.abs(observed[:, :count]).argmax(axis=0)
    picked = (chosen, np.arange(count))
    clearness = np.abs(observed[picked])
    largest, sums, by_chance = [], [], np.zeros(count)
    for sources in _batches(cells, permutations, random_seed, columns.shape[1]):
        t = _t(standard, cells, sources)
        each = np.abs(t[:, :, :count]).max(axis=1)
        largest.append(each.max(axis=1, initial=0))
        sums.append((t[:, :, together] ** 2).sum(axis=(1, 2)))
        by_chance += _as_large(each.ravel(), clearness)
    p_value = reached(np.concatenate(sums), np.array([(observed[:, together] ** 2).sum()]))[0]
    adjusted = reached(np.concatenate(largest), clearness)
    q = _discovery_rates(clearness, (by_chance + 1) / (permutations + 1))
    if overall is not None and count:
        p_value = min(p_value / (1 - SINGLE_SHARE), adjusted.min() / SINGLE_SHARE, 1)
        adjusted = np.maximum(adjusted, p_value)
    effects, errors, freedom, spread = _estimates(columns[:, :count], cells)
    effect, error = effects[picked], errors[picked]
    margin = error * special.stdtrit(freedom, 1 - ALPHA / 2)[chosen]
    if cells.values is None and cells.count == 2:
        chosen, effect = (effect < 0).astype(int), np.abs(effect)
    t = effect / np.where(error > 0, error, np.inf)
    return Difference(chosen, effect, effect - margin, effect + margin, t, adjusted, q, spread, float(p_value))


@dataclass(frozen=True, eq=False)
class _Columns:
    """The scores' residuals, scaled so that single precision is enough. One that does not vary is zero."""

    values: Floats
    squares: Floats
    chance: Floats

    @classmethod
    def of(cls, columns: Floats, cells: Cells, chance: Floats | None) -> "_Columns":
        centred = cells.residuals(columns.T).T
        spread = centred.std(axis=0)
        scale = np.where(spread > 1e-6 * np.abs(columns).max(axis=0, initial=0), spread, np.inf)
        values, least = (centred / scale).astype(np.float32), np.zeros(len(scale))
        if chance is not None:
            least[: len(chance)] = chance
        return cls(values, values**2, (least / scale**2).astype(np.float32))

    def floor(self, shares: Floats, weights: Floats) -> Floats:
        """Return the variance that counting alone gives to weighted sums of the cells."""
        return np.asarray(((shares / weights) ** 2).sum(axis=1, keepdims=True) * self.chance)


def reached(null: Floats, observed: Floats) -> Floats:
    """Return permutation p-values."""
    return (_as_large(null, observed) + 1) / (len(null) + 1)


def _as_large(values: Floats, limits: Floats) -> Integers:
    """Count the values that reach each limit. A tie counts against the finding, however its sums were rounded."""
    return len(values) - np.searchsorted(np.sort(values), (limits - 1e-3 * np.abs(limits)).astype(values.dtype))


def _discovery_rates(clearness: Floats, by_chance: Floats) -> Floats:
    """Return, for each score, the least ratio of expected to actual findings at any limit that it passes."""
    order = np.argsort(clearness)
    rates = np.empty(len(order))
    rates[order] = np.minimum.accumulate((by_chance / _as_large(clearness, clearness))[order])
    return np.minimum(rates, 1)


def _batches(cells: Cells, permutations: int, random_seed: int, width: int) -> Iterator[Integers]:
    random = np.random.default_rng(random_seed)
    step = max(1, _AT_ONCE // (max(len(cells.unit), width) * (cells.count if cells.values is None else 1)))
    return (cells.shuffled(min(step, permutations - done), random) for done in range(0, permutations, step))


def _t(columns: _Columns, cells: Cells, sources: Integers) -> Floats:
    """Return t by shuffle, contrast and column."""
    weights = cells.weights.astype(np.float32)
    if cells.values is None and cells.controls is None:
        estimate, variance = _differences(columns, weights, cells.group[sources], cells.count)
    else:
        # A contrast's shares, over the weights, are the residuals of its label.
        labels = (cells.shares / cells.weights)[:, sources].swapaxes(0, 1).reshape(-1, len(weights))
        slopes = _slopes(columns, weights, cells.residuals(labels).astype(np.float32))
        estimate, variance = (part.reshape(len(sources), len(cells.shares), -1) for part in slopes)
    return np.asarray(estimate / np.sqrt(variance + 1e-3 / len(weights)))


def _differences(columns: _Columns, weights: Floats, labels: Integers, count: int) -> tuple[Floats, Floats]:
    """Return each group's mean less the mean of the other groups' means, with its variance."""
    shares = (labels[:, None, :] == np.arange(count)[:, None]) * weights
    shares = (shares / shares.sum(axis=2, keepdims=True)).reshape(-1, len(weights))
    squares = shares**2
    means, own = shares @ columns.values, squares.sum(axis=1, keepdims=True)
    variances = (squares @ columns.squares - 2 * means * (squares @ columns.values) + means**2 * own) / np.maximum(
        1 - own, 1e-6
    )
    variances = np.maximum(variances, columns.floor(shares, weights))
    means, variances = (values.reshape(len(labels), count, means.shape[1]) for values in (means, variances))
    others = _against_others(count).astype(np.float32)
    return others @ means, others**2 @ variances


def _against_others(count: int) -> Floats:
    """Return a row of coefficients for each contrast. Two groups need only one."""
    return np.where(np.eye(count, dtype=bool), 1, -1 / (count - 1))[: 1 if count == 2 else count]


def _slopes(columns: _Columns, weights: Floats, centred: Floats) -> tuple[Floats, Floats]:
    """Return the weighted slope of the columns on each row of centred labels, with its variance."""
    shares = centred * weights / np.maximum(centred**2 @ weights, 1e-30)[:, None]
    slopes, squares = shares @ columns.values, shares**2
    variances = squares @ columns.squares - 2 * slopes * ((squares * centred) @ columns.values)
    variances += slopes**2 * (squares * centred**2).sum(axis=1, keepdims=True)
    return slopes, np.maximum(variances, columns.floor(shares, weights))


def _estimates(scores: Floats, cells: Cells) -> tuple[Floats, Floats, Floats, Floats]:
    """Return each contrast's effects, their standard errors and their degrees of freedom, and each score's spread."""
    weights, basis, solver = cells.weights, cells.basis, cells.solver
    residuals = scores - basis @ (solver @ scores)
    # Residuals are smaller than errors by each cell's leverage (HC2).
    inflated = residuals / np.sqrt(np.maximum(1 - (basis * solver.T).sum(axis=1), 1e-6))[:, None]
    errors, freedom = [], []
    for shares in cells.shares:
        by_unit = sparse.csr_array((shares, (cells.units, np.arange(len(shares)))))
        errors.append(np.linalg.norm(by_unit @ inflated, axis=0))
        influence = np.bincount(cells.units, shares**2)
        freedom.append(max(influence.sum() ** 2 / (influence**2).sum() - basis.shape[1], 1))
    spread = np.sqrt(np.average(inflated**2, axis=0, weights=weights))
    return cells.shares @ scores, np.array(errors), np.array(freedom), spread
