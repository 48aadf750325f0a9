"""Charts of dots with intervals, of bars, and of lines through time."""

import textwrap
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.ticker import PercentFormatter

from lexfield.output import canvas
from lexfield.output.canvas import Plot
from lexfield.output.scatter import GROUP_STYLES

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
    with canvas.canvas(title, *axis_labels, 1.7 + 0.3 * max(len(values), 3)) as (figure, axes):
        axes.axvline(line, color="#888888", lw=0.9, ls="--")
        if intervals:
            axes.hlines(rows, *np.array(intervals[:MOST_ROWS]).T, color=canvas.BLUE, lw=1.6)
        for place, column in enumerate(values):
            style = {"color": canvas.COLOURS[place], "marker": canvas.MARKERS[place], "label": canvas.short(column, 44)}
            axes.plot(values[column], rows, ls="", ms=6.5, mfc="none" if place else None, mew=1.4, **style)  # type: ignore[arg-type]
        axes.set_yticks(rows, [canvas.short(str(label)) for label in values.index])
        axes.set_ylim(len(values) - 0.4, -0.6)
        axes.grid(axis="y")
        if len(values.columns):
            canvas.legend(figure, 3)
        return Plot(name, caption, figure)


def bars(name: str, title: str, values: pd.Series, axis_labels: tuple[str, str], caption: str) -> Plot:
    """Draw a bar for each entry, blue above zero and red below. Of a long series, only the two ends are drawn."""
    if len(values) > MOST_ROWS:
        values = pd.concat([values.head(MOST_ROWS // 2), values.tail(MOST_ROWS // 2)])
        caption += f" Only the first and last {MOST_ROWS // 2} are drawn."
    with canvas.canvas(title, *axis_labels, 1.4 + 0.2 * max(len(values), 6)) as (figure, axes):
        rows = np.arange(len(values))
        axes.barh(rows, values, 0.72, color=[canvas.BLUE if value >= 0 else canvas.RED for value in values])
        axes.set_yticks(rows, [canvas.short(str(label), 52) for label in values.index], fontsize=8.5)
        axes.set_ylim(len(values) - 0.3, -0.7)
        axes.axvline(0, color="#777777", lw=0.8)
        axes.grid(axis="x")
        return Plot(name, caption, figure)


def trajectories(title: str, ranks: pd.DataFrame, top: int, caption: str) -> Plot:
    """Draw each word's rank by period. A period that lacks the word is a gap."""
    with canvas.canvas(title, "Period", "Rank in the field (1 is nearest)", 5.2) as (figure, axes):
        periods = np.arange(ranks.shape[1])
        for place, (word, line) in enumerate(ranks.iterrows()):
            shade, lap = place % len(canvas.COLOURS), place // len(canvas.COLOURS)
            style = {"color": canvas.COLOURS[shade], "marker": canvas.MARKERS[shade], "ls": ("-", "--", ":")[lap % 3]}
            # matplotlib leaves a label that starts with an underscore out of the legend.
            axes.plot(periods, line.to_numpy(dtype=float), lw=1.6, ms=5, label=f" {canvas.short(word)}", **style)  # type: ignore[arg-type]
        axes.set_yscale("log")
        axes.set_ylim(max(2 * np.nanmax(ranks.to_numpy(dtype=float)), 1.5 * top), 0.8)
        axes.axhline(top, color=canvas.GREY, lw=0.9, ls="--")
        canvas.plain_log(axes.yaxis)
        _period_ticks(axes, ranks.columns)
        axes.grid(axis="y")
        canvas.legend(figure)
        canvas.settle(figure)
        cells = [
            (x, rank, f"{word}: {rank:,.0f}")
            for word, line in ranks.iterrows()
            for x, rank in enumerate(line)
            if rank == rank
        ]
        return Plot("trajectories", caption, figure, canvas.hover_points(axes, *zip(*cells, strict=True)))


def heat_map(title: str, ranks: pd.DataFrame, caption: str) -> Plot:
    """Shade each word's rank in each period. A missing word is hatched."""
    ranks = ranks.head(MOST_ROWS).astype(float)
    with canvas.canvas(title, "Period", "Word", 1.5 + 0.2 * max(len(ranks), 8)) as (figure, axes):
        axes.patch.set(hatch="////", edgecolor=canvas.GREY)
        norm = LogNorm(1, max(np.nanmax(ranks.to_numpy()), 10))
        edges = np.arange(ranks.shape[1] + 1) - 0.5, np.arange(len(ranks) + 1) - 0.5
        mesh = axes.pcolormesh(*edges, np.ma.masked_invalid(ranks.to_numpy()), norm=norm, cmap="cividis")
        for (row, column), rank in np.ndenumerate(ranks.to_numpy() if ranks.shape[1] <= 12 else []):
            if rank == rank:
                ink = "white" if norm(rank) < 0.55 else canvas.INK
                axes.text(column, row, f"{rank:,.0f}", ha="center", va="center", fontsize=7.5, color=ink)
        axes.set_yticks(np.arange(len(ranks)), [canvas.short(word) for word in ranks.index], fontsize=8.5)
        axes.invert_yaxis()
        _period_ticks(axes, ranks.columns)
        scale = figure.colorbar(mesh, ax=axes, label="Rank in the field (1 is nearest)", aspect=40)
        canvas.plain_log(scale.ax.yaxis)
        scale.ax.invert_yaxis()
        return Plot("heat-map", caption, figure)


def _period_ticks(axes: Axes, periods: pd.Index) -> None:
    step = -(-len(periods) // 14)
    labels = [canvas.short(period, 16) for period in periods[::step]]
    axes.set_xticks(np.arange(0, len(periods), step), labels, rotation=45 if sum(map(len, labels)) > 70 else 0)


MOST_TICKS = 14
LETTER = 0.0115
"""About how much of the figure's width a letter of a label takes."""


def courses(title: str, rates: pd.DataFrame, measure: str, caption: str) -> Plot:
    """Draw a line for each word, dashed if it ends lower than it starts, with the word beside its higher end."""
    with canvas.canvas(title, "Period", measure, 4.6) as (figure, axes):
        periods, points = np.arange(rates.shape[1]), []
        ends: dict[bool, list[tuple[float, str, str]]] = {True: [], False: []}
        for place, (word, row) in enumerate(rates.iterrows()):
            line, shade = row.to_numpy(dtype=float), place % len(canvas.COLOURS)
            known = line[np.isfinite(line)]
            rose, colour = bool(known[-1] >= known[0]), canvas.COLOURS[shade]
            axes.plot(
                periods, line, "-" if rose else "--", c=colour, marker=canvas.MARKERS[shade], ms=5, label=f" {word}"
            )
            ends[rose].append((known[-1] if rose else known[0], canvas.short(str(word), 18), colour))
            points += [(x, rate, f"{word}: {rate:.1f}") for x, rate in enumerate(line)]
        axes.set_ylim(bottom=0)
        gap = axes.get_ylim()[1] / 24
        left, right = (
            0.04 + LETTER * max((len(word) for _, word, _ in ends[rose]), default=0) for rose in (False, True)
        )
        width = periods[-1] / (1 - left - right)
        for rose, labels in ends.items():
            height, x = -gap / 2, periods[-1] + width / 60 if rose else -width / 60
            for rate, word, colour in sorted(labels):
                height = max(rate, height + gap)
                axes.text(x, height, word, c=colour, ha="left" if rose else "right", va="center", fontweight="bold")
        axes.set_xlim(-left * width, periods[-1] + right * width)
        step = -(-len(periods) // MOST_TICKS)
        names = [canvas.short(period, 16) for period in rates.columns[::step]]
        axes.set_xticks(periods[::step], names, rotation=45 if sum(map(len, names)) > 60 else 0)
        axes.grid(axis="y")
        canvas.settle(figure)
        return Plot("rates", caption, figure, canvas.hover_points(axes, *zip(*points, strict=True)))


MOST_PANELS = 6


def rates(
    name: str,
    title: str,
    means: pd.DataFrame,
    categories: list[str],
    labels: tuple[str | None, str],
    caption: str,
    in_order: bool,
) -> Plot:
    """Draw `mean`, `low` and `high` of the first categories: a row each, or a panel each if there are groups."""
    by, measure = labels
    drawn = categories[: MOST_PANELS if by else MOST_ROWS]
    if len(drawn) < len(categories):
        caption += f" Only the {len(drawn)} commonest categories are drawn."
    if not by:
        with canvas.canvas(title, measure, "Category", 1.4 + 0.3 * max(len(drawn), 3)) as (figure, axes):
            _rows(axes, means.set_index("category").loc[drawn])
            return Plot(name, caption, figure)
    groups = means["group"].nunique()
    height = 2.0 if in_order else 0.6 + 0.26 * groups
    with canvas.canvas(title, "", "", 1.0 + height * len(drawn) + (len(drawn) == 1)) as (figure, axes):
        axes.remove()
        for category, axes in zip(drawn, figure.subplots(len(drawn), squeeze=False)[:, 0], strict=True):
            (_course if in_order else _rows)(axes, means[means["category"] == category].set_index("group"))
            axes.set_title(canvas.short(category, 60), loc="left", fontsize=10)
        across, up = (by, measure) if in_order else (measure, by)
        figure.supxlabel(canvas.short(across, 80), fontsize=9.5)
        figure.supylabel(canvas.short(up, 60), fontsize=9.5)
        return Plot(name, caption, figure)


def _rows(axes: Axes, means: pd.DataFrame) -> None:
    rows = np.arange(len(means))
    axes.axvline(0, color="#777777", lw=0.8)
    axes.hlines(rows, means["low"], means["high"], color=canvas.BLUE, lw=1.6)
    axes.plot(means["mean"], rows, "o", color=canvas.BLUE, ms=5.5)
    axes.set_yticks(rows, [canvas.short(label) for label in means.index])
    axes.set_ylim(len(means) - 0.4, -0.6)
    axes.grid(axis="x")


def _course(axes: Axes, means: pd.DataFrame) -> None:
    numbers = pd.to_numeric(means.index, errors="coerce")
    places: Any = np.arange(len(means)) if numbers.isna().any() else numbers
    axes.axhline(0, color="#777777", lw=0.8)
    axes.vlines(places, means["low"], means["high"], color=canvas.SKY, lw=1.6)
    axes.plot(places, means["mean"], "o-", color=canvas.BLUE, ms=4, lw=1.2)
    step = -(-len(means) // 8)
    axes.set_xticks(places[::step], [canvas.short(label, 12) for label in means.index[::step]])
    axes.grid(axis="y")


def sense_shares(title: str, shares: pd.DataFrame, across: str | None, in_order: bool) -> Plot:
    """Draw each sense's share with its interval: in each group if there are any, and else in the whole."""
    rows = shares[shares["group"].notna()] if across else shares
    means = rows.rename(columns={"sense": "category", "share": "mean"})
    senses, caption = list(shares["sense"].unique()), "Each line is a 95% interval for the share in this corpus."
    plot = rates("shares", title, means, senses, (across, "Share of the uses"), caption, in_order)
    for axes in plot.figure.axes:
        axis, set_limits = (axes.yaxis, axes.set_ylim) if across and in_order else (axes.xaxis, axes.set_xlim)
        axis.set_major_formatter(PercentFormatter(1))
        set_limits(-0.03, 1.03)
    return plot


def kind_shares(title: str, shares: pd.DataFrame, across: str | None, caption: str) -> Plot:
    """Draw a bar for each row, divided among the columns."""
    height = 1.5 + 0.32 * len(shares) + 0.22 * shares.shape[1]
    with canvas.canvas(title, "Share of the uses", across or "Uses", height) as (figure, axes):
        rows, starts = np.arange(len(shares)), shares.cumsum(axis=1) - shares
        for place, kind in enumerate(shares):
            lap, shade = divmod(place, len(canvas.COLOURS))
            axes.barh(
                rows,
                shares[kind],
                0.75,
                starts[kind],
                color=canvas.COLOURS[shade],
                hatch=("", "///", "...")[lap],
                edgecolor="white",
                label=canvas.short(kind, 80),
            )
        axes.set_yticks(rows, [canvas.short(name) for name in shares.index])
        axes.set(xlim=(0, 1), ylim=(len(shares) - 0.4, -0.6))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        canvas.legend(figure, 1)
        return Plot("kinds", caption, figure)


LINE = 62
LINES = 2


class Bar(NamedTuple):
    heading: str
    words: list[str]
    group: str
    by_chance: float | None = None


def word_bars(name: str, title: str, bars: list[Bar], caption: str) -> Plot:
    with canvas.canvas(title, "Words", "Link", 1.5 + 0.42 * max(len(bars), 3)) as (figure, axes):
        longest, labelled = max(len(bar.words) for bar in bars), set()
        for row, bar in enumerate(bars):
            colour = GROUP_STYLES.get(bar.group, (canvas.GREY, ""))[0]
            axes.barh(row, len(bar.words), 0.7, color=colour, label=None if bar.group in labelled else bar.group)
            labelled.add(bar.group)
            words = textwrap.fill(", ".join(map(canvas.short, bar.words)), LINE, max_lines=LINES, placeholder=" …")
            axes.annotate(
                words, (1, row), (8, 0), ("axes fraction", "data"), "offset points", va="center", fontsize=8.5
            )
        if marks := [(bar.by_chance, row) for row, bar in enumerate(bars) if bar.by_chance is not None]:
            axes.plot(
                *zip(*marks, strict=True),
                ls="",
                marker="|",
                ms=16,
                mew=1.6,
                color=canvas.INK,
                label="by chance",
                clip_on=False,
            )
        axes.set_yticks(range(len(bars)), [f"{canvas.short(bar.heading)} ({len(bar.words):,})" for bar in bars])
        axes.set(xlim=(0, 1.02 * longest), ylim=(len(bars) - 0.4, -0.6))
        axes.locator_params(axis="x", integer=True, nbins=4)
        canvas.legend(figure, 5)
        return Plot(name, caption, figure)
