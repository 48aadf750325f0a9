"""Words on the dimension between two sets of seeds."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield.analysis.cosine_contrast import Effect
from lexfield.analysis.two_samples import LEVEL, PERMUTATIONS
from lexfield.columns import Column, p_column
from lexfield.corpus.replicates import ReplicateUnits
from lexfield.errors import some
from lexfield.features.dimensions import dimension_text
from lexfield.features.dimensions.estimates import (
    ANGLE_COLUMNS,
    POSITION_COLUMNS,
    RATING_COLUMNS,
    TARGET_COLUMNS,
    Angle,
    Dimension,
)
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.output.parts import ENGINE, SPACE, Rows, Value, one_row
from lexfield.output.phrasing import p_text, side_by_side, space_methods, walk_methods
from lexfield.output.tables import Table

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

_SEED_RANGE = "Seed low and seed high are its lowest and highest positions as each seed in turn is left out."
_EFFECTS = (
    Column("effect_size", "The targets against all other words"),
    p_column("p_value", "Its two-sided p"),
    Column("seed_effect_size", "One side's seeds against the other's, by their nearness to the targets"),
    p_column("seed_p_value", "Its two-sided p"),
)
_POLES = (
    Column("seed", "A word"),
    Column("versus", "Its opposite"),
    Column("cosine", "Of the pair with the dimension"),
)


@dataclass(frozen=True, eq=False)
class Targets:
    """A list of words ranked between the two sides, and two tests of how it leans as a whole."""

    words: pd.DataFrame
    missing: list[str]
    against_vocabulary: Effect
    between_seeds: Effect
    interval: tuple[float, float] | None
    """Over texts, for the effect size against the vocabulary."""


@dataclass(frozen=True, eq=False)
class Rated:
    """The rated words' positions, their ratings, and a row for each column's correlation."""

    positions: pd.Series
    ratings: pd.DataFrame
    correlations: pd.DataFrame


@dataclass(frozen=True, eq=False, repr=False)
class Contrast(dimension_text.OnDimension):
    """`words` runs from nearest the seeds to nearest the other side. Positive values lean to the seeds."""

    PARTS = (
        SPACE,
        ENGINE,
        Value("vocabulary", "How many words are placed", lambda result: len(result.words)),
        *dimension_text.POLES,
        Value("lean_to_seeds", "The first `--show` words on that side", lambda result: result._leaning[0]),
        Value("lean_to_versus", "And on the other", lambda result: result._leaning[1]),
        *(Value(column.key, column.meaning) for column in _EFFECTS),
        Value("effect_interval", "The effect size's 95% interval over texts", "targets.interval"),
        Value("missing_targets", "Those with no vector", "targets.missing"),
        Value("unit", "What was halved for the intervals: a column, `document` or `stretch`", "halved.unit"),
        Value("units", "How many there are", "halved.units"),
        Value("angle", "With `--other`: that dimension's `seeds` and `versus`, and the angle", "_angle", ANGLE_COLUMNS),
        Value("further_poles", "Opposites that could be further seeds", columns=_POLES),
        Rows("targets", "Targets", TARGET_COLUMNS, "{0._target_caption}", "targets.words", names=True),
        Rows("ratings", "Ratings", RATING_COLUMNS, dimension_text.RATINGS, "rated.correlations"),
        Rows(
            "effect",
            "The list as a whole",
            _EFFECTS,
            "{0._effect_caption}",
            lambda result: result.targets and one_row(result),
            json=False,
        ),
        Rows("words", "Every word", POSITION_COLUMNS, "{0._caption}"),
        Rows(
            "ends",
            "With no targets, the first words on each side",
            POSITION_COLUMNS,
            of=lambda result: None if result.targets else pd.concat(result._ends(result.words)),
            json=False,
            reported=False,
            names=True,
        ),
    )

    space: SpaceRecord
    wordnet: WordnetRecord
    words: pd.DataFrame
    targets: Targets | None
    halved: ReplicateUnits | None
    rated: Rated | None
    angle: Angle | None
    further_poles: pd.DataFrame

    @property
    def title(self) -> str:
        return f"{self._dimension_name} in {self.space.name}"

    @property
    def effect_size(self) -> float | None:
        return self.targets.against_vocabulary.size if self.targets else None

    @property
    def p_value(self) -> float | None:
        return self.targets.against_vocabulary.p_value if self.targets else None

    @property
    def seed_effect_size(self) -> float | None:
        return self.targets.between_seeds.size if self.targets else None

    @property
    def seed_p_value(self) -> float | None:
        return self.targets.between_seeds.p_value if self.targets else None

    def summary(self) -> list[str]:
        lines = dimension_text.rating_lines(self.rated.correlations, self.dimension) if self.rated else []
        lines += [dimension_text.angle_line(self.angle, self.dimension)] if self.angle else []
        if self.targets:
            # Rated words are chosen to span the dimension, so how they lean as a whole is no finding.
            lines += self._effect_lines(self.targets) if self.options.targets is not None else []
            lines += self._target_lines(self.targets.words)
        else:
            first, second = self._sides
            ends = [", ".join(end["word"][:5]) for end in self._ends(self.words)]
            lines.append(f"Most on the side of {first}: {ends[0]}. Most on the side of {second}: {ends[1]}.")
        return lines + self._seed_lines

    def closing(self) -> list[str]:
        pairs = [f"{row.seed} and {row.versus}" for row in self.further_poles.itertuples()]
        offer = f"Opposites in {self.wordnet.short_title} that could be further seeds: {'; '.join(pairs)}."
        return [offer] if pairs else []

    def screen(self) -> list[Table]:
        if self.targets and self.halved:
            first, second = self._ends(self.targets.words)
            shown = pd.concat([first, second[::-1]])[["word", "count", "cosine_difference", "low", "high", "side"]]
            shown["side"] = shown["side"].map(self._side_names)
            return [replace(self.brief("targets", shown), title="", caption=self._interval_caption)]
        columns = []
        for side, end in zip(self._sides, self._ends(self.targets.words if self.targets else self.words), strict=True):
            columns.append((f"Nearer {side}", end["word"].tolist()))
            for name, column in (("cosine", "cosine_difference"), (self.wordnet.short_title, "wordnet_log_ratio")):
                if end[column].notna().any():
                    columns.append((name, ["" if pd.isna(value) else f"{value:+.2f}" for value in end[column]]))
        return [Table("ends", "", side_by_side(columns), self._caption)]

    def headline(self) -> dict[str, Any]:
        return {column.key: getattr(self, column.key) for column in _EFFECTS}

    def plots(self) -> "list[Plot]":
        first, second = self._ends(self.words)
        words = self.targets.words if self.targets else pd.concat([first, second[::-1]])
        plots = [_position_plot(self.title, words, self.dimension)]
        if self.rated and self.rated.correlations["r"].notna().any():
            plots.append(_rating_plot(self.title, self.rated, self.dimension))
        return plots

    def methods(self) -> str:
        text = (
            f"{walk_methods(self.seeds, self.wordnet)} We did the same from "
            f"{', '.join(seed.lemma or seed.text for seed in self.versus)}. {space_methods(self.space)} For each "
            "word we took the natural log of the ratio of its two scores in each graph, and the difference of its "
            "cosines to the two centroids."
        )
        if self.targets:
            text += (
                " The effect size is the targets' mean difference less that of all other words, in standard "
                "deviations over all words. The seed effect size is the same comparison between the two sides' "
                "seeds, by their mean cosine to the targets. P-values are two-sided, from all permutations or "
                f"{PERMUTATIONS:,} random ones (random seed {self.options.random_seed})."
            )
        return text + dimension_text.interval_methods([self.halved]) + self._further_methods

    def _effect_lines(self, targets: Targets) -> list[str]:
        if self.effect_size is None or self.p_value is None:
            return []
        sign = 1 if self.effect_size > 0 else -1
        side = self._sides[sign < 0]
        figures, shown = (
            f"{abs(self.effect_size):.2f} towards {side}, {p_text(self.p_value)}",
            self.p_value <= LEVEL,
        )
        if targets.interval:
            low, high = sorted(sign * end for end in targets.interval)
            figures, shown = f"{figures}; over texts, {low:.2f} to {high:.2f}", shown and low > 0
        if shown:
            return [f"The targets lean further to {side} than other words do (effect size {figures})."]
        return [f"The targets are not shown to lean further than other words do (effect size {figures})."]

    def _target_lines(self, targets: pd.DataFrame) -> list[str]:
        first, second = self._sides
        of_all = f"Of all words, {(self.words['cosine_difference'] > 0).mean():.0%} are nearer {first}."
        if self.halved:
            to_first, to_second = (targets["word"][targets["side"] == side] for side in self._side_names)
            lines = [
                f"Of {len(targets):,} targets, {len(to_first):,} lean to {first}{dimension_text.such_as(to_first)} and "
                f"{len(to_second):,} to {second}{dimension_text.such_as(to_second[::-1])}. For the other "
                f"{targets['side'].isna().sum():,}, other texts of the kind could give either side. {of_all}"
            ]
            if len(untold := targets["word"][targets["low"].isna()]):
                lines.append(f"The corpus is now read into other words, so these have no interval: {some(untold)}.")
            targets = targets[targets["side"].notna()]
        else:
            leans = targets["cosine_difference"]
            lines = [
                f"Of {len(leans):,} targets, {(leans > 0).sum():,} are nearer {first} and {(leans < 0).sum():,} nearer "
                f"{second}. {of_all}"
            ]
        frail = targets["word"][(targets["seed_low"] < 0) & (targets["seed_high"] > 0)]
        if len(frail):
            lines.append(f"These change sides when one seed is left out: {some(frail, 12)}.")
        return lines

    @property
    def _leaning(self) -> list[list[str]]:
        return [end["word"].tolist() for end in self._ends(self.words)]

    @property
    def _angle(self) -> dict[str, Any] | None:
        if self.angle is None:
            return None
        return {"seeds": self.angle.other.seeds, "versus": self.angle.other.versus} | self.angle.record()

    @property
    def _target_caption(self) -> str:
        return f"{self._interval_caption if self.halved else self._caption} {_SEED_RANGE}"

    @property
    def _interval_caption(self) -> str:
        return (
            f"A positive position is nearer the side of {self._sides[0]}. Low and high bound its 95% interval over "
            f"{self.halved.describe() if self.halved else 'texts'}. A word leans only if that excludes 0, which one "
            "word in twenty does by chance."
        )

    @property
    def _caption(self) -> str:
        return (
            f"Positive is nearer the side of {self._sides[0]}. Cosine is the difference of cosines to the two "
            f"centroids. {self.wordnet.short_title}'s log ratio of the two walks shows how far the dictionary leans "
            "the same way."
        )

    @property
    def _effect_caption(self) -> str:
        return (
            f"Positive is towards {self._sides[0]}. The effect size compares the targets with all other words, and "
            "takes the seeds as given. The seed effect size compares the sides' seeds by their nearness to the targets."
        )

    def _ends(self, words: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
        leans = words["cosine_difference"]
        return words[leans >= 0].head(self.options.show), words[leans < 0][::-1].head(self.options.show)


MOST_LABELS = 70


def _position_plot(title: str, words: pd.DataFrame, dimension: Dimension) -> "Plot":
    """Draw each word's position: with its interval over texts, or else its range without a seed, or else as a bar."""
    from lexfield.output import charts

    labels = (_axis_label(dimension), "Word")
    caption = "A word's position is its cosine to the centroid of the seeds, less its cosine to that of the other side."
    for ends, told in (
        (["low", "high"], "95% interval over texts"),
        (["seed_low", "seed_high"], "range without one seed"),
    ):
        if ends[0] in words and words[ends[0]].notna().any():
            if len(words) > charts.MOST_ROWS:
                words = pd.concat([words.head(charts.MOST_ROWS // 2), words.tail(charts.MOST_ROWS // 2)])
                caption += " Only the two ends are drawn."
            values = pd.DataFrame({f"Position, and {told}": words.set_index("word")["cosine_difference"]})
            caption += " A line that crosses the dashed one leaves the side open."
            return charts.dots("contrast", title, values, labels, caption, intervals=words[ends].to_numpy().tolist())
    return charts.bars("contrast", title, words.set_index("word")["cosine_difference"], labels, caption)


def _rating_plot(title: str, rated: "Rated", dimension: Dimension) -> "Plot":
    """Draw the positions against the column of ratings that they follow most closely."""
    from lexfield.output import canvas

    best = rated.correlations.loc[rated.correlations["r"].abs().idxmax()]
    values = rated.ratings[best["column"]].dropna()
    placed = rated.positions[values.index]
    slope, intercept = np.polyfit(placed, values, 1)
    with canvas.canvas(title, _axis_label(dimension), f"Rating: {best['column']}", 5.6) as (figure, axes):
        ends = np.array([placed.min(), placed.max()])
        axes.plot(ends, intercept + slope * ends, color=canvas.GREY, lw=1.2)
        axes.plot(placed, values, ls="", marker="o", ms=4 if len(values) < 500 else 1.5, color=canvas.BLUE)
        canvas.settle(figure)
        furthest = (values - intercept - slope * placed).abs().nlargest(MOST_LABELS).index
        canvas.label_points(axes, zip(placed[furthest], values[furthest], furthest, strict=True))
        caption = (
            f"Each point is a rated word (r = {best['r']:.2f}). Those far from the line are where the two disagree."
        )
        return canvas.Plot("ratings", caption, figure, canvas.hover_points(axes, placed, values, values.index))


def _axis_label(dimension: Dimension) -> str:
    return f"Difference of cosines: nearer {dimension.names[1]} (left) or {dimension.names[0]} (right)"
