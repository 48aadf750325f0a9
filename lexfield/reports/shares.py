"""How a word's uses are shared among its senses, or among the kinds of a first look."""

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter

from lexfield.reports import canvas as look
from lexfield.reports.canvas import Plot
from lexfield.reports.rates import rates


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
    with look.canvas(title, "Share of the uses", across or "Uses", height) as (figure, axes):
        rows, starts = np.arange(len(shares)), shares.cumsum(axis=1) - shares
        for place, kind in enumerate(shares):
            lap, shade = divmod(place, len(look.COLOURS))
            axes.barh(
                rows,
                shares[kind],
                0.75,
                starts[kind],
                color=look.COLOURS[shade],
                hatch=("", "///", "...")[lap],
                edgecolor="white",
                label=look.short(kind, 80),
            )
        axes.set_yticks(rows, [look.short(name) for name in shares.index])
        axes.set(xlim=(0, 1), ylim=(len(shares) - 0.4, -0.6))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        look.legend(figure, 1)
        return Plot("kinds", caption, figure)
