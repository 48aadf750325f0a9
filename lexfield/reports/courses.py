"""Words' rates through the periods of a series."""

import numpy as np
import pandas as pd

from lexfield.reports import canvas as look
from lexfield.reports.canvas import Plot

MOST_TICKS = 14
LETTER = 0.0115
"""About how much of the figure's width a letter of a label takes."""


def courses(title: str, rates: pd.DataFrame, measure: str, caption: str) -> Plot:
    """Draw a line for each word, dashed if it ends lower than it starts, with the word beside its higher end."""
    with look.canvas(title, "Period", measure, 4.6) as (figure, axes):
        periods, points = np.arange(rates.shape[1]), []
        ends: dict[bool, list[tuple[float, str, str]]] = {True: [], False: []}
        for place, (word, row) in enumerate(rates.iterrows()):
            line, shade = row.to_numpy(dtype=float), place % len(look.COLOURS)
            known = line[np.isfinite(line)]
            rose, colour = bool(known[-1] >= known[0]), look.COLOURS[shade]
            axes.plot(
                periods, line, "-" if rose else "--", c=colour, marker=look.MARKERS[shade], ms=5, label=f" {word}"
            )
            ends[rose].append((known[-1] if rose else known[0], look.short(str(word), 18), colour))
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
        names = [look.short(period, 16) for period in rates.columns[::step]]
        axes.set_xticks(periods[::step], names, rotation=45 if sum(map(len, names)) > 60 else 0)
        axes.grid(axis="y")
        look.settle(figure)
        return Plot("rates", caption, figure, look.hover_points(axes, *zip(*points, strict=True)))
