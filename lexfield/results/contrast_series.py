"""Words on one dimension, period by period."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield.lexicon.space import SpaceRecord
from lexfield.reports.tables import Table, records
from lexfield.results import base, dimensions
from lexfield.texts.dimensions import Angle
from lexfield.texts.replicates import Halved

if TYPE_CHECKING:
    from lexfield.reports.canvas import Plot

MOST_DRAWN = 4


@dataclass(frozen=True, eq=False)
class Course:
    """One number in each period, and the trend in it."""

    periods: pd.DataFrame
    trend: pd.Series

    def record(self) -> dict[str, Any]:
        return records(pd.DataFrame([self.trend.drop("p_adjusted")]))[0]


@dataclass(frozen=True, eq=False, repr=False)
class ContrastSeries(dimensions.OnDimension):
    """`targets` has a row for each word in each period, and `trends` one for each word. Positive is to the seeds."""

    spaces: list[SpaceRecord]
    halved: list[Halved | None]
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
                f"{self._sides[0]}{dimensions.such_as(to_first)} and {len(to_second):,} towards {self._sides[1]}"
                f"{dimensions.such_as(to_second[::-1])}."
            )
        if self.angle:
            other = self.angles[-1].other.names
            lines.append(
                self._trend_line(
                    f"Between {' and '.join(other)}, the side of {self._sides[0]}", self.angle.trend, other
                )
            )
            lines.append(f"In {self.periods[-1]}: {dimensions.angle_line(self.angles[-1], self.dimension)}")
        if self.ratings is not None:
            last = self.ratings[self.ratings["period"] == self.periods[-1]]
            lines += [f"In {self.periods[-1]}: {line}" for line in dimensions.rating_lines(last, self.dimension)]
        return lines + self._seed_lines

    def screen(self) -> list[Table]:
        shown = [table for table in self.tables() if table.name not in ("targets", "trends")]
        if len(self.trends):
            trends = self.trends.loc[self._surest(self.options.show)].sort_index().drop(columns="p_value")
            trends["towards"] = trends["towards"].map(self._side_names)
            shown.append(Table("trends", "Each target's trend", trends, self._trend_caption))
        return shown

    def tables(self) -> list[Table]:
        caption = f"Positive is nearer the side of {self._sides[0]}. Low and high bound the 95% interval over texts."
        tables = []
        if len(self.targets):
            tables.append(Table("targets", "Targets in each period", self.targets, caption))
            tables.append(Table("trends", "Each target's trend", self.trends, self._trend_caption))
        if self.mean:
            tables.append(Table("mean", "The targets' mean position", self.mean.periods, caption))
        if self.angles:
            caption = "A cosine of 0 is a right angle. Dimensions of random words reach the cosine under chance."
            tables.append(Table("angles", "The angle between the dimensions", self._angles, caption))
        if self.ratings is not None:
            tables.append(Table("ratings", "Ratings", self.ratings, dimensions.RATINGS))
        return tables

    def data(self) -> dict[str, Any]:
        return {
            "series": self.options.series,
            "periods": self.periods,
            **dimensions.seed_records(self.dimension),
            "unit": dimensions.halved_record(self.halved[-1])["unit"],
            "trend": self.mean and self.mean.record(),
            "mean": self.mean and records(self.mean.periods),
            "trends": records(self.trends),
            "targets": records(self.targets),
            "missing_targets": self.missing,
            "angles": self.angle and records(self._angles),
            "angle_trend": self.angle and self.angle.record(),
            "ratings": None if self.ratings is None else records(self.ratings),
        }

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
            f"Using {base.software()}, we placed words in each period of the series {self.options.series} by their "
            f"cosine to the centroid of {first}, less that to the centroid of {second}. "
            f"{base.space_methods(self.spaces[-1])}{dimensions.interval_methods(self.halved)} A trend is a "
            f"least-squares line through the periods, tested by Student's t with an error from {error}. The targets' "
            f"p-values were adjusted by Holm's method.{self._further_methods}"
        )

    @property
    def _angles(self) -> pd.DataFrame:
        rows = [{"period": period} | each.record() for period, each in zip(self.periods, self.angles, strict=True)]
        return pd.DataFrame(rows).astype({"low": float, "high": float})

    @property
    def _trend_caption(self) -> str:
        return (
            f"Change is how far a word's fitted line moves from its first period to its last; positive is towards "
            f"{self._sides[0]}. Low and high bound its 95% interval. P is adjusted over the targets."
        ) + " Differences in the periods' sizes are allowed for." * all(self.halved)

    def _over_time(self, name: str, measure: str, panels: dict[str, pd.DataFrame], remark: str = "") -> "Plot":
        from lexfield.reports.rates import rates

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
            f"{base.p_text(trend['p_value'])}"
        )
        if pd.isna(trend["towards"]):
            return f"{subject} is not shown to have a trend ({figures})."
        return f"{subject} moved towards {sides[trend['towards'] == 'versus']} ({figures})."
