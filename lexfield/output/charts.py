"""Charts of dots with intervals, of bars, and of lines through time."""

import textwrap
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.ticker import FixedLocator, NullLocator, PercentFormatter

from lexfield.output import canvas
from lexfield.output.canvas import Plot
from lexfield.output.scatter import GROUP_STYLES

MOST_ROWS = 60
Bounds = tuple[pd.DataFrame, pd.DataFrame]
"""The low and the high ends of intervals, laid out as their values are."""


def dots(
    name: str,
    title: str,
    values: pd.DataFrame,
    axis_labels: tuple[str, str],
    caption: str,
    *,
    line: float | None = 0.0,
    intervals: list[tuple[float, float]] | None = None,
    bounds: Bounds | None = None,
    log: bool = False,
) -> Plot:
    """Draw a row for each index entry, a marker for each column, and a line to judge by.

    `intervals` are for the first column, and `bounds` for all. On a `log` scale, a doubling looks the same everywhere.
    """
    values = values.head(MOST_ROWS).astype(float).dropna(axis=1, how="all")
    rows, count = np.arange(len(values)), len(values.columns)
    with canvas.canvas(title, *axis_labels, 1.7 + 0.3 * max(len(values), 3)) as (figure, axes):
        if log:
            _log_scale(axes, "x", values)
        elif line is not None:
            axes.axvline(line, color="#888888", lw=0.9, ls="--")
        if intervals:
            axes.hlines(rows, *np.array(intervals[:MOST_ROWS]).T, color=canvas.BLUE, lw=1.6)
        for place, column in enumerate(values):
            colour, heights = canvas.COLOURS[place], rows + (0.6 * (place + 0.5) / count - 0.3 if bounds else 0)
            if bounds:
                axes.hlines(heights, *(end[column][:MOST_ROWS] for end in bounds), color=colour, lw=1.2)
            style = {"color": colour, "marker": canvas.MARKERS[place], "label": canvas.short(column, 44)}
            axes.plot(values[column], heights, ls="", ms=6, mfc="none" if place else None, mew=1.4, **style)  # type: ignore[arg-type]
        axes.set_yticks(rows, [canvas.short(str(label)) for label in values.index])
        axes.set_ylim(len(values) - 0.4, -0.6)
        axes.grid(axis="both" if log else "y")
        if count > 1 or intervals:
            canvas.legend(figure, 3)
        return Plot(name, caption, figure)


def _log_scale(axes: Axes, which: str, values: pd.DataFrame) -> None:
    """Make an axis logarithmic. If any value is 0, it is straight from there to the smallest of the others."""
    known = values.to_numpy(dtype=float)
    smallest = 10 ** np.floor(np.log10(known[known > 0].min(initial=1e9)))
    set_scale, axis = (axes.set_xscale, axes.xaxis) if which == "x" else (axes.set_yscale, axes.yaxis)
    steps = (1, 2, 5) if np.nanmax(known) < 1_000 * smallest else (1,)
    if (known == 0).any():
        set_scale("symlog", linthresh=smallest, linscale=0.35)
    else:
        set_scale("log")
    axis.set_major_locator(FixedLocator([0, *(step * smallest * 10**power for power in range(9) for step in steps)]))
    axis.set_minor_locator(NullLocator())
    canvas.plain_log(axis)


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


LABEL_GAP = 1 / 24
LETTER = 0.0115
"""About how much of the figure's width a letter of a label takes."""


def lines(
    name: str,
    title: str,
    values: pd.DataFrame,
    measure: str,
    caption: str,
    *,
    bounds: Bounds | None = None,
    top: int | None = None,
) -> Plot:
    """Draw a line for each word on a log scale, dashed if it falls, with the word beside its higher end.

    With a `top`, the values are ranks: 1 is at the top, and a grey line marks that rank.
    """
    with canvas.canvas(title, "Period", measure, 5.0) as (figure, axes):
        _log_scale(axes, "y", values)
        periods, points = np.arange(values.shape[1]), []
        ends: dict[bool, list[tuple[float, str, str]]] = {True: [], False: []}
        for place, (word, row) in enumerate(values.iterrows()):
            line, shade = row.to_numpy(dtype=float), place % len(canvas.COLOURS)
            known, colour = line[np.isfinite(line)], canvas.COLOURS[shade]
            rose = bool(known[-1] <= known[0] if top else known[-1] >= known[0])
            axes.plot(
                periods, line, "-" if rose else "--", c=colour, marker=canvas.MARKERS[shade], ms=5, label=f" {word}"
            )
            if bounds:
                axes.fill_between(periods, *(end.iloc[place] for end in bounds), color=colour, alpha=0.12, lw=0)
            ends[rose].append((known[-1] if rose else known[0], canvas.short(str(word), 18), colour))
            points += [(x, value, f"{word}: {value:,.{0 if top else 1}f}") for x, value in enumerate(line)]
        if top:
            axes.axhline(top, color=canvas.GREY, lw=0.9)
            axes.invert_yaxis()
        _name_ends(axes, ends, int(periods[-1]))
        _period_ticks(axes, values.columns)
        axes.grid(axis="y")
        canvas.settle(figure)
        return Plot(name, caption, figure, canvas.hover_points(axes, *zip(*points, strict=True)))


def _name_ends(axes: Axes, ends: dict[bool, list[tuple[float, str, str]]], last: int) -> None:
    """Write the words that rose to the right of their lines, and the others to the left, clear of each other."""
    left, right = (0.04 + LETTER * max((len(word) for _, word, _ in ends[rose]), default=0) for rose in (False, True))
    width = last / (1 - left - right)
    axes.set_xlim(-left * width, last + right * width)
    axes.autoscale_view(scalex=False)
    to_share = axes.transData + axes.transAxes.inverted()
    for rose, labels in ends.items():
        height, x = -LABEL_GAP / 2, last + width / 60 if rose else -width / 60
        shares = [(float(to_share.transform((0, value))[1]), word, colour) for value, word, colour in labels]
        for share, word, colour in sorted(shares):
            height = max(share, height + LABEL_GAP)
            style = {"ha": "left" if rose else "right", "va": "center", "fontweight": "bold"}
            axes.text(x, height, word, c=colour, transform=axes.get_xaxis_transform(), **style)  # type: ignore[arg-type]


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
