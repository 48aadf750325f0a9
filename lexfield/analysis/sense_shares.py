"""Each sense's share of a word's uses, by prediction-powered inference (Angelopoulos and others 2023).

A share is the classifier's mean over the uses, plus its mean error on a random sample of coded lines. That is right
however poor the classifier is. A better one only narrows the interval.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from lexfield.arrays import Floats, Integers

Z = 2.0
"""Student's t for a 95% interval from 60 lines. With fewer lines, UNSEEN_ERRORS widens the interval by more."""
UNSEEN_ERRORS = 1
"""How many plain errors, in each direction, the sample is supposed to have missed."""


@dataclass(frozen=True, eq=False)
class Stratum:
    """Uses from which one random sample was drawn. Arrays have a column for each sense."""

    size: int
    read: float
    """How many of them the classifier read, which are all unless there are very many."""
    predicted: Floats
    """Its mean prediction."""
    sample: Floats
    """Its prediction for each line of the sample, made without that line's label."""
    labels: Integers
    """Each of those lines' sense, or -1 if it was passed over."""

    @property
    def coded(self) -> int:
        return int((self.labels >= 0).sum())

    @property
    def errors(self) -> Floats:
        known = self.labels >= 0
        return np.asarray(np.eye(len(self.predicted))[self.labels[known]] - self.sample[known])

    @property
    def correction(self) -> Floats:
        return np.asarray(self.errors.sum(axis=0) / max(self.coded, 1))

    @property
    def doubt(self) -> tuple[Floats, Floats]:
        """How far each share would fall if no uncoded line of the sample had that sense, and rise if all had."""
        uncoded = self.labels < 0
        if not self.coded:
            return self.predicted, 1 - self.predicted
        assumed = (self.sample[uncoded] + self.correction).sum(axis=0) / len(self.labels)
        return np.maximum(assumed, 0), np.maximum(uncoded.mean() - assumed, 0)


@dataclass(frozen=True, eq=False)
class Shares:
    """An entry for each sense, with a 95% interval."""

    share: Floats
    low: Floats
    high: Floats


def shares(strata: Sequence[Stratum], times: float = 1) -> Shares:
    """Estimate the shares among all the uses of these strata. `times` foresees a sample that many times as large."""
    weights = np.array([each.size for each in strata]) / sum(each.size for each in strata)
    raw = weights @ np.array([each.predicted + each.correction for each in strata])
    share = np.maximum(raw, 0) / np.maximum(raw, 0).sum()
    coded = np.array([each.coded for each in strata])
    if not coded.any():
        return Shares(np.full(len(raw), np.nan), np.zeros(len(raw)), np.ones(len(raw)))
    sizes = np.array([each.size for each in strata])
    foreseen = np.clip(times * coded, 1, sizes)
    read = np.maximum([each.read for each in strata], foreseen)
    # The variance is `of_coding` times that of one error, plus what reading only some of the uses adds.
    of_coding = float((coded > 0) * weights**2 @ (1 / foreseen - 1 / read))
    of_reading = share * (1 - share) * (weights**2 @ (1 / read - 1 / sizes))
    errors = np.vstack([each.errors for each in strata])
    line_weights = np.repeat(weights / np.maximum(coded, 1), coded)
    errors -= np.average(errors, axis=0, weights=line_weights)
    variance, skew = (np.average(errors**power, axis=0, weights=line_weights**2) for power in (2, 3))
    variance *= coded.sum() / max(coded.sum() - 1, 1)
    unseen = UNSEEN_ERRORS / foreseen.sum()
    fall, rise = np.tensordot(weights, np.array([each.doubt for each in strata]), 1)
    down = _margin(variance, (unseen - skew) / (unseen + variance), of_coding, of_reading) + fall
    up = _margin(variance, (unseen + skew) / (unseen + variance), of_coding, of_reading) + rise
    return Shares(share, np.clip(raw - down, 0, share), np.clip(np.maximum(raw, 0) + up, share, 1))


def _margin(variance: Floats, growth: Floats, of_coding: float, of_reading: Floats) -> Floats:
    """Return how far the truth may lie to one side, as Wilson's score interval does, which this is with no classifier.

    Were the truth a distance d away, the errors' variance would be `variance + growth * d - d**2`. A sample that has
    met no error therefore still has an interval.
    """
    square, linear = 1 + Z**2 * of_coding, Z**2 * of_coding * growth
    constant = Z**2 * (of_coding * variance + of_reading)
    return np.asarray((linear + np.sqrt(linear**2 + 4 * square * constant)) / (2 * square))


def lines_to_halve(strata: Sequence[Stratum]) -> int:
    """Return about how many more coded lines would halve the widest interval, if the classifier got no better."""
    complete = [
        Stratum(each.size, each.read, each.predicted, each.sample[each.labels >= 0], each.labels[each.labels >= 0])
        for each in strata
        if each.coded
    ]

    def widest(times: float) -> float:
        found = shares(complete, times)
        return float((found.high - found.low).max())

    coded, sizes = np.array([(each.coded, each.size) for each in complete]).T
    wanted = widest(1) / 2
    times = next(times for times in 1.05 ** np.arange(400) if widest(times) <= wanted or (times * coded >= sizes).all())
    return int(np.ceil(np.minimum(times * coded, sizes).sum() - coded.sum()))


def differ_in_corpus(groups: Sequence[Shares]) -> Floats:
    """Return, for each sense, the p that the groups' estimates differ only by the chance of which lines were coded."""
    share, low, high = (np.array([getattr(each, name) for each in groups]) for name in ("share", "low", "high"))
    # An interval is lopsided, and the side that faces the other groups is the one that counts.
    margin = np.where(share > share.mean(axis=0), share - low, high - share)
    precision = (Z / np.maximum(margin, 1e-6)) ** 2
    common = np.average(share, axis=0, weights=precision)
    return np.asarray(special.chdtrc(len(groups) - 1, (precision * (share - common) ** 2).sum(axis=0)))


def cohens_kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """Return two coders' agreement beyond chance, or None if both gave all lines one label.

    >>> cohens_kappa([("a", "a"), ("a", "b"), ("b", "b"), ("b", "b")])
    0.5
    """
    first, second = (Counter(labels) for labels in zip(*pairs, strict=True))
    by_chance = sum(count * second[label] for label, count in first.items()) / len(pairs) ** 2
    agreed = sum(one == other for one, other in pairs) / len(pairs)
    return (agreed - by_chance) / (1 - by_chance) if by_chance < 1 else None
