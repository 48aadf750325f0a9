"""Uses as points: sorted into kinds with no labels, and given senses by ridge regression on a few."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, special

from lexfield.arrays import Floats, Integers

COMPONENTS = 100
MAIN_COMPONENTS = 10
"""Senses differ along the few directions in which uses differ most, so weaker directions than these are shrunk."""
RIDGE = 0.5
CONSTANT = 0.3
"""A coordinate that every use has, through which the model learns how common each sense is."""
SHARPNESSES = (0, 1, 2, 3, 4, 6, 8, 12, 16)
LEAST_GAIN = 0.1
"""A classifier must explain this share of the labels' variance. A smaller gain is mostly luck, and only adds noise."""
FEWEST_IN_KIND = 10


@dataclass(frozen=True, eq=False)
class PrincipalAxes:
    """Joins several views of a use, such as the word's own vector and its sentence's, into one point."""

    means: Floats
    """Of each view in turn, end to end."""
    axes: Floats

    @classmethod
    def of(cls, views: list[Floats]) -> "PrincipalAxes":
        means = np.concatenate([_unit(view).mean(axis=0) for view in views])
        joined = _joined(views, means)
        width = joined.shape[1]
        values, axes = linalg.eigh(joined.T @ joined, subset_by_index=(max(width - COMPONENTS, 0), width - 1))
        values = np.maximum(values, 0)
        return cls(means, axes * np.sqrt(values / (values + values[-MAIN_COMPONENTS:][0] + 1e-6)))

    def points(self, views: list[Floats]) -> Floats:
        return _unit(_joined(views, self.means) @ self.axes)


@dataclass(frozen=True, eq=False)
class Classifier:
    coefficients: Floats
    sharpness: float
    """What scores are multiplied by to give probabilities. It is 0 for a classifier that has learnt nothing."""
    held_out_scores: Floats
    held_out_probabilities: Floats
    """These two are of each training line, from the model that the other lines give."""

    @classmethod
    def of(cls, points: Floats, labels: Integers, senses: int) -> "Classifier":
        inputs, wanted = _with_constant(points), np.eye(senses)[labels]
        solver = np.linalg.solve(inputs.T @ inputs + RIDGE * np.eye(inputs.shape[1]), inputs.T)
        coefficients, leverage = solver @ wanted, (inputs * solver.T).sum(axis=1)
        held_out = wanted - (wanted - inputs @ coefficients) / (1 - leverage)[:, None]
        # The best sharpness leaves errors with the least variance. If a line had a say in its own, its error would seem
        # smaller than an unseen line's, and intervals would be too narrow.
        tried = np.array([special.softmax(each * held_out, axis=1) for each in SHARPNESSES])
        errors = wanted - tried
        squares = ((errors - errors.mean(axis=1, keepdims=True)) ** 2).sum(axis=2)
        totals = squares.sum(axis=1, keepdims=True)
        probabilities = tried[(totals - squares).argmin(axis=0), np.arange(len(labels))]
        if (wanted - probabilities).var(axis=0).sum() >= (1 - LEAST_GAIN) * wanted.var(axis=0).sum():
            return cls(coefficients, 0, held_out, tried[0])
        return cls(coefficients, SHARPNESSES[int(totals.argmin())], held_out, probabilities)

    def scores(self, points: Floats) -> Floats:
        """Return a score for each use and sense. The highest is the likeliest."""
        return np.asarray(_with_constant(points) @ self.coefficients)

    def probabilities(self, points: Floats) -> Floats:
        return np.asarray(special.softmax(self.sharpness * self.scores(points), axis=1))


def kinds_of(points: Floats, most: int) -> Integers:
    """Return each use's kind, by Ward's method. Each use then moves to the nearest kind, as in k-means."""
    from scipy.cluster.hierarchy import fcluster, ward

    count = min(most, len(points) // FEWEST_IN_KIND)
    if count < 2:
        return np.zeros(len(points), dtype=int)
    main = _unit(points[:, -2 * MAIN_COMPONENTS :])
    kinds = fcluster(ward(main), count, "maxclust")
    for _ in range(10):
        centres = np.array([main[kinds == kind].mean(axis=0) for kind in np.unique(kinds)])
        kinds = (main @ _unit(centres).T).argmax(axis=1)
    return np.unique(kinds, return_inverse=True)[1]


def _joined(views: list[Floats], means: Floats) -> Floats:
    """Every view weighs the same, once what all uses have in common is taken out of it."""
    own_means = np.split(means, np.cumsum([view.shape[1] for view in views[:-1]], dtype=int))
    return np.hstack([_unit(_unit(view) - mean) for view, mean in zip(views, own_means, strict=True)])


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-4))


def _with_constant(points: Floats) -> Floats:
    return np.column_stack([points, np.full(len(points), CONSTANT)])
