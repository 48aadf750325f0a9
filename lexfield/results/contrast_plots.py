"""Figures of words on a dimension: in one space, and against ratings."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lexfield.reports import canvas as look
from lexfield.reports import charts
from lexfield.reports.canvas import Plot
from lexfield.texts.dimensions import Dimension

if TYPE_CHECKING:
    from lexfield.results.contrast import Rated

MOST_LABELS = 70


def positions(title: str, words: pd.DataFrame, dimension: Dimension) -> Plot:
    """Draw each word's position: with its interval over texts, or else its range without a seed, or else as a bar."""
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


def ratings(title: str, rated: "Rated", dimension: Dimension) -> Plot:
    """Draw the positions against the column of ratings that they follow most closely."""
    best = rated.correlations.loc[rated.correlations["r"].abs().idxmax()]
    values = rated.ratings[best["column"]].dropna()
    placed = rated.positions[values.index]
    slope, intercept = np.polyfit(placed, values, 1)
    with look.canvas(title, _axis_label(dimension), f"Rating: {best['column']}", 5.6) as (figure, axes):
        ends = np.array([placed.min(), placed.max()])
        axes.plot(ends, intercept + slope * ends, color=look.GREY, lw=1.2)
        axes.plot(placed, values, ls="", marker="o", ms=4 if len(values) < 500 else 1.5, color=look.BLUE)
        look.settle(figure)
        furthest = (values - intercept - slope * placed).abs().nlargest(MOST_LABELS).index
        look.label_points(axes, zip(placed[furthest], values[furthest], furthest, strict=True))
        caption = (
            f"Each point is a rated word (r = {best['r']:.2f}). Those far from the line are where the two disagree."
        )
        return Plot("ratings", caption, figure, look.hover_points(axes, placed, values, values.index))


def _axis_label(dimension: Dimension) -> str:
    return f"Difference of cosines: nearer {dimension.names[1]} (left) or {dimension.names[0]} (right)"
