"""Words on the dimension between two sets of seeds, in one space."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lexfield.analysis.cosine_contrast import axis, cosine_difference, effect, log_ratio
from lexfield.analysis.two_samples import effect_size
from lexfield.arrays import Floats
from lexfield.errors import InputError, some
from lexfield.features.dimensions.contrast_result import Contrast, Rated, Targets
from lexfield.features.dimensions.contrast_series import ContrastSeries, contrast_series
from lexfield.features.dimensions.estimates import (
    AuditedSpace,
    Dimension,
    angle,
    correlations,
    positions,
    rated_positions,
)
from lexfield.lexicon import terms
from lexfield.lexicon.antonyms import further_poles
from lexfield.lexicon.fields.fields import fields
from lexfield.lexicon.pairing import Pairing
from lexfield.library import Library
from lexfield.loaders.lists.contrast_lists import read_contrast_lists
from lexfield.notes import note
from lexfield.options.list_options import ContrastOptions

_TARGET_COLUMNS = ["word", "cosine_difference", "embedding_log_ratio", "wordnet_log_ratio"]


def contrast(library: Library, options: ContrastOptions) -> Contrast | ContrastSeries:
    if options.series:
        return contrast_series(library, options)
    given = read_contrast_lists(options)
    pairing = library.pairing(options.space, options.wordnet)
    dimension = Dimension.of(pairing, given.sides, options)
    other = given.other_sides and Dimension.of(pairing, given.other_sides, options)
    ids, missing = _find_targets(pairing, given.targets, dimension, options.case) if given.targets else ([], [])
    # Only targets and angles have intervals, so a first look at a dimension's ends trains nothing.
    audited = AuditedSpace.of(library, pairing, options if ids or other else replace(options, no_intervals=True))
    vectors, poles = audited.prepare(pairing.space.vectors), list(map(audited.vectors, dimension.poles))
    words = _every_word(pairing, dimension, cosine_difference(vectors, *poles))
    rated = None
    if given.ratings is not None:
        placed, ratings = rated_positions(audited, dimension, given.ratings, options.case)
        rated = Rated(placed, ratings, correlations(placed, ratings))
    return Contrast(
        options=options,
        space=pairing.space.record,
        wordnet=pairing.wordnet.record,
        dimension=dimension,
        words=_by_lean(words),
        targets=_rank_targets(audited, dimension, ids, missing, words, options.random_seed) if ids else None,
        halved=audited.halved,
        rated=rated,
        angle=angle(audited, dimension, other, options.random_seed) if other else None,
        further_poles=further_poles(pairing, vectors, axis(*poles), dimension.poles),
    )


def _every_word(pairing: Pairing, dimension: Dimension, placed: Floats) -> pd.DataFrame:
    sides = list(fields(pairing, [dimension.seeds, dimension.versus]))
    rows = np.intersect1d(sides[0].rows, sides[1].rows)
    if not len(rows):
        raise InputError(f"Every word of {pairing.space.name!r} is a seed, so none is left to rank.")
    return pd.DataFrame(
        {
            "word": [pairing.space.ids[row] for row in rows],
            "cosine_difference": placed[rows],
            "embedding_log_ratio": log_ratio(*(side.embedding[rows] for side in sides)),
            "wordnet_log_ratio": log_ratio(*(side.wordnet[rows] for side in sides)),
        }
    )


def _find_targets(pairing: Pairing, given: list[str], dimension: Dimension, case: str) -> tuple[list[str], list[str]]:
    """Return the ids of the targets that are not seeds, and the targets that have no vector."""
    found, seeds = terms.find(pairing, given, case), dimension.words
    missing = [term.typed for term in found if not term.word]
    ids = {term.word for term in found if term.word}
    if missing:
        told = some(terms.with_suggestions(pairing, missing), 20)
        note(f"Targets that have no vector are left out: {told}.")
    if ids & seeds:
        note(f"Targets that are also seeds are left out: {some(sorted(ids & seeds))}.")
    if ids <= seeds:
        raise InputError(f"No target, other than seeds, has a vector in {pairing.space.name!r}: {some(given)}.")
    return sorted(ids - seeds), missing


def _rank_targets(
    audited: AuditedSpace,
    dimension: Dimension,
    ids: list[str],
    missing: list[str],
    words: pd.DataFrame,
    random_seed: int,
) -> Targets:
    table = positions(audited, dimension, ids).merge(words.drop(columns="cosine_difference"), how="left", on="word")
    table = table[list(dict.fromkeys([*_TARGET_COLUMNS, *table]))]
    others = words[~words["word"].isin(ids)]
    interval = None
    if audited.replicates and (known := [word for word in others["word"] if word in audited.replicates.index]):
        interval = audited.estimate(_effect_size, ids, known, *dimension.poles).interval()
    first, second = map(audited.vectors, dimension.poles)
    mean_target = audited.vectors(ids).mean(axis=0, dtype=np.float64)
    of_targets, of_others = (each["cosine_difference"].to_numpy() for each in (table, others))
    return Targets(
        words=_by_lean(table),
        missing=missing,
        against_vocabulary=effect(of_targets, of_others, random_seed),
        between_seeds=effect(first @ mean_target, second @ mean_target, random_seed),
        interval=interval,
    )


def _effect_size(targets: Floats, others: Floats, first: Floats, second: Floats) -> float:
    return effect_size(cosine_difference(targets, first, second), cosine_difference(others, first, second)) or 0.0


def _by_lean(words: pd.DataFrame) -> pd.DataFrame:
    return words.sort_values("cosine_difference", ascending=False, kind="stable", ignore_index=True)
