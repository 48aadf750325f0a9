"""Score a vocabulary for membership of a class, from a few members and fewer non-members."""

from dataclasses import dataclass

import numpy as np

from lexfield.arrays import Floats, Integers
from lexfield.jobs import one_thread

SAMPLE = 1000
NAMED_SHARE = 0.25
MOST_REPEATS = 25


@dataclass(frozen=True, eq=False)
class Growth:
    scores: Floats
    model: str
    cross_validation: dict[str, float]
    sampled: Integers
    """Candidates that stood in as non-members."""


def grow(candidates: Floats, members: Floats, non_members: Floats, model: str, seed: int) -> Growth:
    """Score every candidate, in standard deviations above the average one.

    Random candidates stand in as non-members, and some of them truly belong. So two models are trained on separate
    samples, and no word is scored by the one that was told it does not belong.
    """
    # scikit-learn takes a second to import, and the default ranking does without it.
    from lexfield.analysis.class_models import choose_model, class_model

    drawn = np.random.default_rng(seed).permutation(len(candidates))[: 2 * SAMPLE]
    samples = np.array_split(drawn, 2)

    def training(sample: Integers, repeats: int) -> tuple[Floats, np.ndarray]:
        vectors = np.concatenate([members, candidates[sample], np.repeat(non_members, repeats, axis=0)])
        return vectors, np.arange(len(vectors)) < len(members)

    # Named non-members are repeated, or a handful would be lost among a thousand random ones.
    repeats = int(np.clip(NAMED_SHARE * len(samples[0]) / max(len(non_members), 1), 1, MOST_REPEATS))
    tried: dict[str, float] = {}
    with one_thread():
        if model == "auto":
            model, tried = choose_model(*training(samples[0], 1), folds=3, seed=seed)
        first, second = (class_model(model).fit(*training(s, repeats)).score_samples(candidates) for s in samples)
    first, second = ((own - own.mean()) / (own.std() or 1) for own in (first, second))
    scores = (first + second) / 2
    scores[samples[0]], scores[samples[1]] = second[samples[0]], first[samples[1]]
    return Growth(scores, model, tried, samples[0])


def plane(members: Floats, others: Floats) -> tuple[Floats, Floats]:
    """Return an origin and two axes: from the others' mean to the members', and their widest spread across that."""
    origin = others.mean(axis=0, dtype=np.float64)
    towards = members.mean(axis=0) - origin
    towards /= np.linalg.norm(towards) or 1
    spread = (members if len(members) > 2 else np.concatenate([members, others])).astype(np.float64)
    spread -= spread.mean(axis=0)
    across = np.linalg.svd(spread - np.outer(spread @ towards, towards), full_matrices=False)[2][0]
    return origin, np.column_stack([towards, across * np.sign(across[np.abs(across).argmax()])])
