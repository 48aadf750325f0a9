"""Sasano and Korhonen's tests of a word-class model: held-out members among non-members, and typicality."""

import zlib
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from scipy import stats

from lexfield.analysis.class_models import MODELS, class_model, reciprocal_ranks
from lexfield.arrays import Floats, Integers

DISTRACTORS = 999
CHANCE = float(np.mean(1 / np.arange(1, DISTRACTORS + 2)))
TUNING_CLASSES = 24
RESAMPLES = 2000


@dataclass(frozen=True, eq=False)
class Split:
    """One class's words in four groups that share none."""

    members: Integers
    non_members: Integers
    held_out: Integers
    distractors: Integers
    """All the other non-members, from which each held-out member draws its own 999."""
    seed: list[int]

    @classmethod
    def draw(cls, name: str, members: Integers, everyone: Integers, sizes: tuple[int, int], seed: int) -> "Split":
        """Draw so many members and non-members to train on. The draw depends on no other class's."""
        own_seed = [seed, zlib.crc32(name.encode())]
        random = np.random.default_rng(own_seed)
        inside, outside = random.permutation(members), random.permutation(np.setdiff1d(everyone, members))
        return cls(inside[: sizes[0]], outside[: sizes[1]], inside[sizes[0] :], outside[sizes[1] :], own_seed)

    def draws(self) -> Integers:
        """Return, for each held-out member, the places among the distractors of those that it faces."""
        random, pool = np.random.default_rng(self.seed), len(self.distractors)
        return np.array([random.choice(pool, min(DISTRACTORS, pool), replace=False) for _ in self.held_out], np.int32)

    def for_tuning(self) -> "Split":
        """Return a split of the training words alone, a quarter of them held out."""
        inside, outside = (len(words) * 3 // 4 for words in (self.members, self.non_members))
        held = self.members[inside:], self.non_members[outside:]
        return Split(self.members[:inside], self.non_members[:outside], *held, self.seed)


def settings_grid(name: str) -> list[dict[str, Any]]:
    """Return every combination of a model's tuned settings."""
    grid = MODELS[name].grid
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def evaluate(vectors: Floats, split: Split, models: list[tuple[str, dict[str, Any]]]) -> list[float]:
    """Return the mean reciprocal rank of each model with its settings. All of them face the same distractors."""
    draws, pool = split.draws(), len(split.distractors)
    training = vectors[np.concatenate([split.members, split.non_members])]
    is_member = np.arange(len(training)) < len(split.members)
    tested = vectors[np.concatenate([split.distractors, split.held_out])]
    results = []
    for name, settings in models:
        scores = class_model(name, **settings).fit(training, is_member).score_samples(tested)
        results.append(float(reciprocal_ranks(scores[pool:], scores[draws]).mean()))
    return results


def tuning_classes(names: list[str], seed: int) -> list[str]:
    """Choose the classes on whose training words the settings are tuned."""
    return sorted(np.random.default_rng(seed).permutation(names)[:TUNING_CLASSES].tolist())


def interval(values: Floats, seed: int) -> tuple[float, float]:
    """Return the 95% bootstrap interval of a mean."""
    if np.ptp(values) == 0:
        return float(values[0]), float(values[0])
    random = np.random.default_rng(seed)
    found = stats.bootstrap((values,), np.mean, n_resamples=RESAMPLES, method="percentile", rng=random)
    return float(found.confidence_interval.low), float(found.confidence_interval.high)


LEAST_WORDS = 5


def agreement(
    model: str, members: Floats, non_members: Floats, rated: Floats, typicality: Floats
) -> tuple[float | None, float | None]:
    """Return Spearman's rho and Kendall's tau, or None where there is too little to train on or nothing varies."""
    if len(members) < LEAST_WORDS or np.ptp(typicality) == 0:
        return None, None
    vectors = np.concatenate([members, non_members]).astype(np.float64)
    scores = class_model(model).fit(vectors, np.arange(len(vectors)) < len(members)).score_samples(rated)
    if np.ptp(scores) == 0:
        return None, None
    return float(stats.spearmanr(scores, typicality).statistic), float(stats.kendalltau(scores, typicality).statistic)


def rho_interval(rho: float | None, words: int) -> tuple[float | None, float | None]:
    """Return a 95% interval for Spearman's rho, by Fisher's z with Bonett and Wright's variance.

    >>> [round(end, 2) for end in rho_interval(-0.23, 26)]
    [-0.57, 0.18]
    """
    if rho is None or abs(rho) > 1 - 1e-12:
        return None, None
    reach = 1.96 * np.sqrt((1 + rho**2 / 2) / (words - 3))
    return float(np.tanh(np.arctanh(rho) - reach)), float(np.tanh(np.arctanh(rho) + reach))
