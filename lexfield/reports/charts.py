"""Figures that compare named things: dots, bars, lines over time, and a heat map."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm

from lexfield.reports import canvas as look
from lexfield.reports.canvas import Plot

MOST_ROWS = 60


def dots(
    name: str,
    title: str,
    values: pd.DataFrame,
    axis_labels: tuple[str, str],
    caption: str,
    *,
    line: float = 0.0,
    intervals: list[tuple[float, float]] | None = None,
) -> Plot:
    """Draw a row for each index entry, a marker for each column, intervals for the first, and a line to judge by."""
    values = values.head(MOST_ROWS).astype(float).dropna(axis=1, how="all")
    rows = np.arange(len(values))
    with look.canvas(title, *axis_labels, 1.7 + 0.3 * max(len(values), 3)) as (figure, axes):
        axes.axvline(line, color="#888888", lw=0.9, ls="--")
        if intervals:
            axes.hlines(rows, *np.array(intervals[:MOST_ROWS]).T, color=look.BLUE, lw=1.6)
        for place, column in enumerate(values):
            style = {"color": look.COLOURS[place], "marker": look.MARKERS[place], "label": look.short(column, 44)}
            axes.plot(values[column], rows, ls="", ms=6.5, mfc="none" if place else None, mew=1.4, **style)  # type: ignore[arg-type]
        axes.set_yticks(rows, [look.short(str(label)) for label in values.index])
        axes.set_ylim(len(values) - 0.4, -0.6)
        axes.grid(axis="y")
        if len(values.columns):
            look.legend(figure, 3)
        return Plot(name, caption, figure)


def bars(name: str, title: str, values: pd.Series, axis_labels: tuple[str, str], caption: str) -> Plot:
    """Draw a bar for each entry, blue above zero and red below. Of a long series, only the two ends are drawn."""
    if len(values) > MOST_ROWS:
        values = pd.concat([values.head(MOST_ROWS // 2), values.tail(MOST_ROWS // 2)])
        caption += f" Only the first and last {MOST_ROWS // 2} are drawn."
    with look.canvas(title, *axis_labels, 1.4 + 0.2 * max(len(values), 6)) as (figure, axes):
        rows = np.arange(len(values))
        axes.barh(rows, values, 0.72, color=[look.BLUE if value >= 0 else look.RED for value in values])
        axes.set_yticks(rows, [look.short(str(label), 52) for label in values.index], fontsize=8.5)
        axes.set_ylim(len(values) - 0.3, -0.7)
        axes.axvline(0, color="#777777", lw=0.8)
        axes.grid(axis="x")
        return Plot(name, caption, figure)


def trajectories(title: str, ranks: pd.DataFrame, top: int, caption: str) -> Plot:
    """Draw each word's rank by period. A period that lacks the word is a gap."""
    with look.canvas(title, "Period", "Rank in the field (1 is nearest)", 5.2) as (figure, axes):
        periods = np.arange(ranks.shape[1])
        for place, (word, line) in enumerate(ranks.iterrows()):
            shade, lap = place % len(look.COLOURS), place // len(look.COLOURS)
            style = {"color": look.COLOURS[shade], "marker": look.MARKERS[shade], "ls": ("-", "--", ":")[lap % 3]}
            # matplotlib leaves a label that starts with an underscore out of the legend.
            axes.plot(periods, line.to_numpy(dtype=float), lw=1.6, ms=5, label=f" {look.short(word)}", **style)  # type: ignore[arg-type]
        axes.set_yscale("log")
        axes.set_ylim(max(2 * np.nanmax(ranks.to_numpy(dtype=float)), 1.5 * top), 0.8)
        axes.axhline(top, color=look.GREY, lw=0.9, ls="--")
        look.plain_log(axes.yaxis)
        _period_ticks(axes, ranks.columns)
        axes.grid(axis="y")
        look.legend(figure)
        look.settle(figure)
        cells = [
            (x, rank, f"{word}: {rank:,.0f}")
            for word, line in ranks.iterrows()
            for x, rank in enumerate(line)
            if rank == rank
        ]
        return Plot("trajectories", caption, figure, look.hover_points(axes, *zip(*cells, strict=True)))


def heat_map(title: str, ranks: pd.DataFrame, caption: str) -> Plot:
    """Shade each word's rank in each period. A missing word is hatched."""
    ranks = ranks.head(MOST_ROWS).astype(float)
    with look.canvas(title, "Period", "Word", 1.5 + 0.2 * max(len(ranks), 8)) as (figure, axes):
        axes.patch.set(hatch="////", edgecolor=look.GREY)
        norm = LogNorm(1, max(np.nanmax(ranks.to_numpy()), 10))
        edges = np.arange(ranks.shape[1] + 1) - 0.5, np.arange(len(ranks) + 1) - 0.5
        mesh = axes.pcolormesh(*edges, np.ma.masked_invalid(ranks.to_numpy()), norm=norm, cmap="cividis")
        for (row, column), rank in np.ndenumerate(ranks.to_numpy() if ranks.shape[1] <= 12 else []):
            if rank == rank:
                ink = "white" if norm(rank) < 0.55 else look.INK
                axes.text(column, row, f"{rank:,.0f}", ha="center", va="center", fontsize=7.5, color=ink)
        axes.set_yticks(np.arange(len(ranks)), [look.short(word) for word in ranks.index], fontsize=8.5)
        axes.invert_yaxis()
        _period_ticks(axes, ranks.columns)
        scale = figure.colorbar(mesh, ax=axes, label="Rank in the field (1 is nearest)", aspect=40)
        look.plain_log(scale.ax.yaxis)
        scale.ax.invert_yaxis()
        return Plot("heat-map", caption, figure)


def _period_ticks(axes: Axes, periods: pd.Index) -> None:
    step = -(-len(periods) // 14)
    labels = [look.short(period, 16) for period in periods[::step]]
    axes.set_xticks(np.arange(0, len(periods), step), labels, rotation=45 if sum(map(len, labels)) > 70 else 0)
