"""Words on one dimension through the periods of a series."""

import numpy as np
import pandas as pd

from lexfield.analysis.contrast import cosine_difference
from lexfield.analysis.half_samples import Estimate, trend
from lexfield.analysis.two_samples import LEVEL, holm
from lexfield.arrays import Floats
from lexfield.errors import InputError, some
from lexfield.lexicon import terms
from lexfield.lexicon.matching import match, resolve
from lexfield.lexicon.pairing import Pairing
from lexfield.library import Library
from lexfield.loaders.corpora import dates
from lexfield.loaders.lists.contrast_lists import read_contrast_lists
from lexfield.options.audits import ContrastOptions
from lexfield.results.contrast_series import ContrastSeries, Course
from lexfield.texts.dimensions import Dimension, angle, correlations, rated_positions, side_of
from lexfield.texts.estimates import Gauge
from lexfield.texts.opening import periods_of
from lexfield.workflows.compare import expanded_in_all, meet_by_text


def contrast_series(library: Library, options: ContrastOptions) -> ContrastSeries:
    notes: list[str] = []
    note = notes.append
    given = read_contrast_lists(options, note)
    pairings = periods_of(library, str(options.series), options.wordnet)
    periods = [str(each.space.record.period) for each in pairings]
    if len(periods) < 2:
        raise InputError(f"The series {options.series!r} has one period, and a trend needs two or more.")
    dimensions = _in_every_period(pairings, given.sides, options, notes)
    others = given.other_sides and _in_every_period(pairings, given.other_sides, options, notes)
    found, missing = _find_targets(pairings, dimensions, given.targets or [], options.case, note)
    gauges = [Gauge.of(library, pairing, options, note) for pairing in pairings]
    by_period, times = list(zip(gauges, dimensions, found, strict=True)), _times(periods)
    # With intervals in only some periods, the trend rests on the scatter of all of them.
    counted = [gauge.replicates.counts.sum() for gauge in gauges if gauge.replicates]
    sizes = np.array(counted, dtype=float) if len(counted) == len(gauges) else None

    def course(estimates: list[Estimate], name: str) -> Course:
        whole = Estimate.stack(estimates)
        columns = {name: whole.value[:, 0], "low": whole.low[:, 0], "high": whole.high[:, 0]}
        return Course(pd.DataFrame({"period": periods} | columns), _trends(times, whole, sizes).iloc[0])

    placed = pd.concat([_placed(period, *each) for period, each in zip(periods, by_period, strict=True)])
    shared = sorted(set.intersection(*map(set, found)))
    if lacking := sorted(set(placed["word"]) - set(shared)):
        note(f"Missing in some period, and so left out of the targets' mean: {some(lacking, 20)}.")
    means = [g.estimate(_mean, [ids[word] for word in shared], *d.poles) for g, d, ids in by_period if shared]
    angles = [
        angle(g, d, other, options.random_seed, note) for (g, d, _), other in zip(by_period, others or [], strict=False)
    ]
    ratings = None
    if given.ratings is not None:
        rated = [correlations(*rated_positions(g, d, given.ratings, options.case)) for g, d, _ in by_period]
        ratings = pd.concat(rated, keys=periods, names=["period"]).reset_index(level=0).reset_index(drop=True)
    return ContrastSeries(
        options=options,
        dimension=dimensions[-1],
        spaces=[each.space.record for each in pairings],
        halved=[gauge.halved for gauge in gauges],
        targets=placed.drop(columns=["error", "gain"]).sort_values("word", kind="stable", ignore_index=True),
        missing=missing,
        trends=_word_trends(placed, periods, times, sizes),
        mean=course(means, "cosine_difference") if means else None,
        angles=angles,
        angle=course([each.cosine for each in angles], "cosine") if angles else None,
        ratings=ratings,
        notes=list(dict.fromkeys(notes)),
    )


def _in_every_period(
    pairings: list[Pairing], sides: tuple[list[str], list[str]], options: ContrastOptions, notes: list[str]
) -> list[Dimension]:
    """Return a dimension in each period, from the seeds that all have. Otherwise a change of seeds would be a trend."""
    kept = []
    for side in sides:
        words = expanded_in_all(pairings, side, notes)
        has = {
            word: [any(seed.word for seed in match(each, [word], own_vectors=True)) for each in pairings]
            for word in words
        }
        # A seed that some periods lack is history. One that every period lacks is likelier a slip.
        if (unknown := [word for word in words if not any(has[word])]) and not options.skip_missing:
            resolve(pairings[-1], unknown, False, terms.no_note, function_words=True)
        kept.append([word for word in words if all(has[word])])
        if not kept[-1]:
            raise InputError(f"None of these seeds has a vector in every period of {options.series!r}: {some(words)}.")
        if gone := [word for word in words if not all(has[word])]:
            notes.append(f"Seeds that some period lacks are left out of all: {some(gone, 20)}.")
    return [Dimension.of(each, kept, options, notes.append) for each in pairings]


def _find_targets(
    pairings: list[Pairing], dimensions: list[Dimension], given: list[str], case: str, note: terms.Note
) -> tuple[list[dict[str, str]], list[str]]:
    """Return each period's ids of the targets, by the name that they have in all periods, and those that none has."""
    typed = terms.expand(given, sorted({text for each in pairings for text in each.space.texts}), note)
    by_text, found, known = meet_by_text(pairings), [], set[str]()
    for pairing, dimension in zip(pairings, dimensions, strict=True):
        ids = {term.typed: term.word for term in terms.find(pairing, typed, case, note) if term.word}
        known |= ids.keys()
        if seeds := sorted(dimension.words.intersection(ids.values())):
            note(f"Targets that are also seeds are left out: {some(seeds)}.")
        found.append({terms.text_of(pairing, w) if by_text else w: w for w in ids.values() if w not in seeds})
    if missing := [word for word in typed if word not in known]:
        note(f"Targets that no period has are left out: {some(terms.with_suggestions(pairings[-1], missing), 20)}.")
    if given and not any(found):
        raise InputError(f"No target, other than seeds, has a vector in any period: {some(given)}.")
    return found, missing


def _placed(period: str, gauge: Gauge, dimension: Dimension, targets: dict[str, str]) -> pd.DataFrame:
    ids = list(targets.values())
    own = gauge.estimate(cosine_difference, ids, *dimension.poles) if ids else Estimate.of(np.empty(0))
    table = pd.DataFrame({"word": pd.Series(list(targets), dtype=object), "period": period})
    table = table.assign(cosine_difference=own.value, count=gauge.counts(ids), low=own.low, high=own.high)
    return table.assign(error=own.error, gain=own.gain)


def _mean(targets: Floats, first: Floats, second: Floats) -> float:
    return float(cosine_difference(targets, first, second).mean())


def _times(periods: list[str]) -> Floats:
    """Return the periods' years, or their places in the series if they are not dates."""
    readings = dates.moments(periods)
    return np.array([time.years() for time in readings[0]] if len(readings) == 1 else range(len(periods)), dtype=float)


def _word_trends(placed: pd.DataFrame, periods: list[str], times: Floats, sizes: Floats | None) -> pd.DataFrame:
    wide = [
        placed.pivot(index="period", columns="word", values=name).reindex(periods)
        for name in ("cosine_difference", "error", "gain")
    ]
    table = _trends(times, Estimate(*(each.to_numpy(float) for each in wide)), sizes)
    table.insert(0, "word", wide[0].columns)
    return table.sort_values("change", ascending=False, kind="stable", ignore_index=True)


def _trends(times: Floats, estimates: Estimate, sizes: Floats | None) -> pd.DataFrame:
    """Return a row for each column's trend, with p-values that are adjusted over the columns."""
    fitted = trend(times, estimates, sizes)
    change, margin = fitted.change, fitted.margin
    table = pd.DataFrame({"change": change, "low": change - margin, "high": change + margin, "p_value": fitted.p_value})
    tested = table["p_value"].dropna()
    table["p_adjusted"] = pd.Series(holm(tested.tolist()), tested.index, dtype=float)
    passed = (table["p_adjusted"] <= LEVEL).to_numpy()
    return table.assign(towards=side_of(passed & (change > 0), passed & (change < 0)))
