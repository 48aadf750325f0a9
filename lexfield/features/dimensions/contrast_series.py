"""Words on one dimension through the periods of a series."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield.analysis.cosine_contrast import cosine_difference
from lexfield.analysis.half_samples import Estimate, trend
from lexfield.analysis.two_samples import LEVEL, holm
from lexfield.arrays import Floats
from lexfield.columns import HIGH, LOW, WORD, Column, p_column
from lexfield.corpus.periods import periods_of
from lexfield.corpus.replicates import ReplicateUnits
from lexfield.errors import InputError, some
from lexfield.features.dimensions import dimension_text
from lexfield.features.dimensions.estimates import (
    ANGLE_COLUMNS,
    POSITION,
    RATING_COLUMNS,
    USES,
    Angle,
    AuditedSpace,
    Dimension,
    angle,
    correlations,
    rated_positions,
    side_of,
)
from lexfield.lexicon import terms
from lexfield.lexicon.fields.across_spaces import expanded_in_all, meet_by_text
from lexfield.lexicon.matching import match, resolve
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import SpaceRecord
from lexfield.library import Library
from lexfield.loaders.corpora import dates
from lexfield.loaders.lists.contrast_lists import read_contrast_lists
from lexfield.notes import note
from lexfield.options.list_options import ContrastOptions
from lexfield.output.parts import SERIES, Rows, Value
from lexfield.output.phrasing import p_text, software, space_methods
from lexfield.output.tables import Table, records

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

MOST_DRAWN = 4
_POSITIVE = "Positive is nearer the side of {0._sides[0]}. Low and high bound the 95% interval over texts."
_PERIOD = Column("period", "Of the series")
_TREND = (
    Column("change", "Of the fitted line, from the first period to the last", drawn=True),
    LOW,
    HIGH,
    p_column("p_value", "Of the trend", shown="files"),
    Column("towards", "`seeds`, `versus` or null"),
)
_TRENDS = (WORD, *_TREND, p_column("p_adjusted", "Holm's, over the targets"))


@dataclass(frozen=True, eq=False)
class Course:
    """One number in each period, and the trend in it."""

    periods: pd.DataFrame
    trend: pd.Series

    def record(self) -> dict[str, Any]:
        return records(pd.DataFrame([self.trend.drop("p_adjusted")]))[0]


@dataclass(frozen=True, eq=False, repr=False)
class ContrastSeries(dimension_text.OnDimension):
    """`targets` has a row for each word in each period, and `trends` one for each word. Positive is to the seeds."""

    PARTS = (
        SERIES,
        Value("periods", "All of them, in order"),
        *dimension_text.POLES,
        Value("unit", "What was halved for the intervals", lambda result: result.halved[-1] and result.halved[-1].unit),
        Value("trend", "Of the targets' mean position", "mean", _TREND),
        Value("angle_trend", "Of the angle's cosine", "angle", _TREND),
        Value("missing_targets", "Those that no period has", "missing"),
        Rows(
            "mean", "The targets' mean position", (_PERIOD, POSITION, LOW, HIGH), _POSITIVE, "mean.periods", screen=True
        ),
        Rows(
            "angles",
            "The angle between the dimensions",
            (_PERIOD, *ANGLE_COLUMNS),
            "A cosine of 0 is a right angle. Dimensions of random words reach the cosine under chance.",
            "_angles",
            screen=True,
        ),
        Rows("ratings", "Ratings", (_PERIOD, *RATING_COLUMNS), dimension_text.RATINGS, screen=True),
        Rows("targets", "Targets in each period", (WORD, _PERIOD, POSITION, USES, LOW, HIGH), _POSITIVE, names=True),
        Rows("trends", "Each target's trend", _TRENDS, "{0._trend_caption}", names=True),
    )

    spaces: list[SpaceRecord]
    halved: list[ReplicateUnits | None]
    targets: pd.DataFrame
    missing: list[str]
    trends: pd.DataFrame
    mean: Course | None
    """Of the targets that every period has."""
    angles: list[Angle]
    angle: Course | None
    ratings: pd.DataFrame | None

    @property
    def periods(self) -> list[str]:
        return [str(space.period) for space in self.spaces]

    @property
    def title(self) -> str:
        return f"{self._dimension_name} in {self.options.series}, {self.periods[0]} to {self.periods[-1]}"

    def summary(self) -> list[str]:
        lines = []
        if self.mean:
            lines.append(self._trend_line("The targets' mean position", self.mean.trend, self._sides))
        if len(self.trends) > 1 or (len(self.trends) and not self.mean):
            to_first, to_second = (self.trends["word"][self.trends["towards"] == side] for side in self._side_names)
            lines.append(
                f"Of {self.trends['p_value'].count():,} targets that could be tested, {len(to_first):,} moved towards "
                f"{self._sides[0]}{dimension_text.such_as(to_first)} and {len(to_second):,} towards {self._sides[1]}"
                f"{dimension_text.such_as(to_second[::-1])}."
            )
        if self.angle:
            other = self.angles[-1].other.names
            lines.append(
                self._trend_line(
                    f"Between {' and '.join(other)}, the side of {self._sides[0]}", self.angle.trend, other
                )
            )
            lines.append(f"In {self.periods[-1]}: {dimension_text.angle_line(self.angles[-1], self.dimension)}")
        if self.ratings is not None:
            last = self.ratings[self.ratings["period"] == self.periods[-1]]
            lines += [f"In {self.periods[-1]}: {line}" for line in dimension_text.rating_lines(last, self.dimension)]
        return lines + self._seed_lines

    def screen(self) -> list[Table]:
        trends = self.named_trends.loc[self._surest(self.options.show)].sort_index()
        return [*super().screen(), self.brief("trends", trends)]

    @property
    def named_trends(self) -> pd.DataFrame:
        """The trends, each with the first seed of the side that it moved towards."""
        return self.trends.assign(towards=self.trends["towards"].map(self._side_names))

    def headline(self) -> dict[str, Any]:
        trend = self.mean.record() if self.mean else {}
        return {name: trend.get(name) for name in ("change", "p_value")}

    def plots(self) -> "list[Plot]":
        position = f"Nearer {self._sides[1]} (below 0) or {self._sides[0]} (above)"
        plots = []
        if self.mean:
            plots.append(self._over_time("trend", position, {"The targets' mean": self.mean.periods}))
        if len(self.trends):
            words = self.trends["word"][self._surest(MOST_DRAWN)]
            panels = {word: self.targets[self.targets["word"] == word] for word in words}
            plots.append(self._over_time("words", position, panels, " The words with the surest trends are drawn."))
        if self.angle:
            other = " against ".join(self.angles[-1].other.names)
            plots.append(self._over_time("angle", "Cosine between the dimensions", {other: self.angle.periods}))
        return plots

    def methods(self) -> str:
        first, second = (", ".join(pole) for pole in self.dimension.poles)
        error = "the periods' scatter about the line"
        if all(self.halved):
            error = (
                "the periods' standard errors, after taking out what their sizes account for, as their halves show it"
            )
        return (
            f"Using {software()}, we placed words in each period of the series {self.options.series} by their "
            f"cosine to the centroid of {first}, less that to the centroid of {second}. "
            f"{space_methods(self.spaces[-1])}{dimension_text.interval_methods(self.halved)} A trend is a "
            f"least-squares line through the periods, tested by Student's t with an error from {error}. The targets' "
            f"p-values were adjusted by Holm's method.{self._further_methods}"
        )

    @property
    def _angles(self) -> pd.DataFrame | None:
        if not self.angles:
            return None
        rows = [{"period": period} | each.record() for period, each in zip(self.periods, self.angles, strict=True)]
        return pd.DataFrame(rows).astype({"low": float, "high": float})

    @property
    def _trend_caption(self) -> str:
        return (
            f"Change is how far a word's fitted line moves from its first period to its last; positive is towards "
            f"{self._sides[0]}. Low and high bound its 95% interval. P is adjusted over the targets."
        ) + " Differences in the periods' sizes are allowed for." * all(self.halved)

    def _over_time(self, name: str, measure: str, panels: dict[str, pd.DataFrame], remark: str = "") -> "Plot":
        from lexfield.output.charts import rates

        with_gaps = {title: table.set_index("period").reindex(self.periods) for title, table in panels.items()}
        means = pd.concat(with_gaps, names=["category", "group"]).reset_index()
        means = means.rename(columns={"cosine_difference": "mean", "cosine": "mean"})
        caption = "Each period has a space of its own. Upright lines are 95% intervals over its texts, if it has any."
        title = f"{' against '.join(self._sides)} in {self.options.series}"
        return rates(name, title, means, list(panels), ("Period", measure), caption + remark, in_order=True)

    def _surest(self, count: int) -> pd.Index:
        return self.trends["p_value"].sort_values(kind="stable").index[:count]

    def _trend_line(self, subject: str, trend: pd.Series, sides: tuple[str, str]) -> str:
        if pd.isna(trend["p_value"]):
            return f"{subject} changed by {trend['change']:+.3f}. A test needs intervals over texts, or three periods."
        figures = (
            f"a change of {trend['change']:+.3f}, 95% interval {trend['low']:+.3f} to {trend['high']:+.3f}, "
            f"{p_text(trend['p_value'])}"
        )
        if pd.isna(trend["towards"]):
            return f"{subject} is not shown to have a trend ({figures})."
        return f"{subject} moved towards {sides[trend['towards'] == 'versus']} ({figures})."


def contrast_series(library: Library, options: ContrastOptions) -> ContrastSeries:
    given = read_contrast_lists(options)
    pairings = periods_of(library, str(options.series), options.wordnet)
    periods = [str(each.space.record.period) for each in pairings]
    if len(periods) < 2:
        raise InputError(f"The series {options.series!r} has one period, and a trend needs two or more.")
    dimensions = _in_every_period(pairings, given.sides, options)
    others = given.other_sides and _in_every_period(pairings, given.other_sides, options)
    found, missing = _find_targets(pairings, dimensions, given.targets or [], options.case)
    gauges = [AuditedSpace.of(library, pairing, options) for pairing in pairings]
    by_period, times = list(zip(gauges, dimensions, found, strict=True)), _times(periods)
    # With intervals in only some periods, the trend rests on the scatter of all of them.
    counted = [audited.replicates.counts.sum() for audited in gauges if audited.replicates]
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
        angle(g, d, other, options.random_seed) for (g, d, _), other in zip(by_period, others or [], strict=False)
    ]
    ratings = None
    if given.ratings is not None:
        rated = [correlations(*rated_positions(g, d, given.ratings, options.case)) for g, d, _ in by_period]
        ratings = pd.concat(rated, keys=periods, names=["period"]).reset_index(level=0).reset_index(drop=True)
    return ContrastSeries(
        options=options,
        dimension=dimensions[-1],
        spaces=[each.space.record for each in pairings],
        halved=[audited.halved for audited in gauges],
        targets=placed.drop(columns=["error", "gain"]).sort_values("word", kind="stable", ignore_index=True),
        missing=missing,
        trends=_word_trends(placed, periods, times, sizes),
        mean=course(means, "cosine_difference") if means else None,
        angles=angles,
        angle=course([each.cosine for each in angles], "cosine") if angles else None,
        ratings=ratings,
    )


def _in_every_period(
    pairings: list[Pairing], sides: tuple[list[str], list[str]], options: ContrastOptions
) -> list[Dimension]:
    """Return a dimension in each period, from the seeds that all have. Otherwise a change of seeds would be a trend."""
    kept = []
    for side in sides:
        words = expanded_in_all(pairings, side)
        has = {
            word: [any(seed.word for seed in match(each, [word], own_vectors=True)) for each in pairings]
            for word in words
        }
        # A seed that some periods lack is history. One that every period lacks is likelier a slip.
        if (unknown := [word for word in words if not any(has[word])]) and not options.skip_missing:
            resolve(pairings[-1], unknown, False, function_words=True)
        kept.append([word for word in words if all(has[word])])
        if not kept[-1]:
            raise InputError(f"None of these seeds has a vector in every period of {options.series!r}: {some(words)}.")
        if gone := [word for word in words if not all(has[word])]:
            note(f"Seeds that some period lacks are left out of all: {some(gone, 20)}.")
    return [Dimension.of(each, kept, options) for each in pairings]


def _find_targets(
    pairings: list[Pairing], dimensions: list[Dimension], given: list[str], case: str
) -> tuple[list[dict[str, str]], list[str]]:
    """Return each period's ids of the targets, by the name that they have in all periods, and those that none has."""
    typed = terms.expand(given, sorted({text for each in pairings for text in each.space.texts}))
    by_text, found, known = meet_by_text(pairings), [], set[str]()
    for pairing, dimension in zip(pairings, dimensions, strict=True):
        ids = {term.typed: term.word for term in terms.find(pairing, typed, case) if term.word}
        known |= ids.keys()
        if seeds := sorted(dimension.words.intersection(ids.values())):
            note(f"Targets that are also seeds are left out: {some(seeds)}.")
        found.append({terms.text_of(pairing, w) if by_text else w: w for w in ids.values() if w not in seeds})
    if missing := [word for word in typed if word not in known]:
        note(f"Targets that no period has are left out: {some(terms.with_suggestions(pairings[-1], missing), 20)}.")
    if given and not any(found):
        raise InputError(f"No target, other than seeds, has a vector in any period: {some(given)}.")
    return found, missing


def _placed(period: str, audited: AuditedSpace, dimension: Dimension, targets: dict[str, str]) -> pd.DataFrame:
    ids = list(targets.values())
    own = audited.estimate(cosine_difference, ids, *dimension.poles) if ids else Estimate.of(np.empty(0))
    table = pd.DataFrame({"word": pd.Series(list(targets), dtype=object), "period": period})
    table = table.assign(cosine_difference=own.value, count=audited.counts(ids), low=own.low, high=own.high)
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
