"""Figures with a point for each word."""

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.ticker import PercentFormatter

from lexfield.arrays import Floats, Integers
from lexfield.output import canvas
from lexfield.output.canvas import Plot

GROUP_STYLES: dict[str, tuple[str, str]] = {
    "high_in_both": (canvas.BLUE, "o"),
    "lean_to_embedding": (canvas.RED, "s"),
    "lean_to_wordnet": (canvas.GREEN, "^"),
    "definitional": (canvas.BLUE, "o"),
    "glossed": (canvas.SKY, "D"),
    "borderline": (canvas.ORANGE, "P"),
    "associative": (canvas.RED, "s"),
    "spelt_alike": (canvas.GREY, "^"),
    "unlisted": (canvas.GREY, "<"),
    "member": (canvas.BLUE, "o"),
    "candidate": (canvas.ORANGE, "s"),
    "rejected": (canvas.RED, "X"),
    "seed": (canvas.INK, "*"),
    "centroid": (canvas.INK, "*"),
    "unreachable": (canvas.PURPLE, "v"),
}
MOST_LABELS = 90


def rank_plot(title: str, ranks: pd.DataFrame, groups: dict[str, list[str]], top: int, caption: str) -> Plot:
    """Plot each word's rank in one column against its rank in the other. The index holds the words."""
    across, up = ranks.columns
    with canvas.canvas(title, f"{across} (1 is nearest)", f"{up} (1 is nearest)", 6.6) as (figure, axes):
        axes.set(xscale="log", yscale="log", xlim=(0.7, 1.5 * len(ranks)), ylim=(0.7, 1.5 * len(ranks)))
        axes.fill_between([0.7, top], 0.7, top, color="#eef4f9", lw=0, label=f"top {top:,} in both")
        axes.plot([1, len(ranks)], [1, len(ranks)], color=canvas.GREY, lw=0.8, ls="--")
        axes.scatter(ranks[across], ranks[up], s=5, color=canvas.GREY, alpha=0.55, lw=0, rasterized=True)
        for place, (name, words) in enumerate(groups.items()):
            colour, marker = GROUP_STYLES.get(name, (canvas.COLOURS[place], canvas.MARKERS[place]))
            label = canvas.short(_spelt(name), 40)
            axes.scatter(ranks[across][words], ranks[up][words], s=22, color=colour, marker=marker, lw=0, label=label)
        canvas.plain_log(axes.xaxis)
        canvas.plain_log(axes.yaxis)
        axes.minorticks_off()
        canvas.legend(figure)
        canvas.settle(figure)
        named = [word for words in groups.values() for word in words[: MOST_LABELS // len(groups)]]
        canvas.label_points(axes, [(x, y, word) for word, x, y in ranks.loc[named].itertuples()])
        # A study's page keeps only the first points, so those that stand clear of the crowd come first.
        ranks = ranks.iloc[np.argsort(ranks.min(axis=1).to_numpy(), kind="stable")]
        texts = (f"{word}: {x:,} across, {y:,} up" for word, x, y in ranks.itertuples())
        return Plot("ranks", caption, figure, canvas.hover_points(axes, ranks[across], ranks[up], texts))


def word_map(
    name: str, title: str, points: pd.DataFrame, axis_labels: tuple[str, str], caption: str, edges: Floats | None = None
) -> Plot:
    """Draw a table of word, group, x and y. Groups without a style of their own are a grey, unlabelled backdrop."""
    with canvas.canvas(title, *axis_labels, 6.0) as (figure, axes):
        if edges is not None:
            axes.add_collection(LineCollection(list(edges), colors="#d4d4d4", linewidths=0.7, zorder=0))
            axes.set(xticks=[], yticks=[])
        for group, members in points.groupby("group", sort=False):
            colour, marker = GROUP_STYLES.get(group, (canvas.GREY, "."))
            size, layer = 130 if marker == "*" else 30, 2 if group in GROUP_STYLES else 1
            axes.scatter(
                members["x"], members["y"], size, colour, marker=marker, lw=0, label=_spelt(group), zorder=layer
            )
        axes.margins(0.09)
        canvas.legend(figure, 5)
        canvas.settle(figure)
        named = points[points["group"].isin(GROUP_STYLES)].head(MOST_LABELS)
        canvas.label_points(axes, named[["x", "y", "word"]].itertuples(index=False))
        texts = (f"{word} ({_spelt(group)})" for word, group in zip(points["word"], points["group"], strict=True))
        return Plot(name, caption, figure, canvas.hover_points(axes, points["x"], points["y"], texts))


def space_map(title: str, points: pd.DataFrame, landmarks: list[str], scale: str, caption: str) -> Plot:
    """Draw every word of a table of word, x, y and share, coloured by its share, and name the landmarks."""
    labels = ("Layout axis 1 (neighbours are drawn close)", "Layout axis 2")
    with canvas.canvas(title, *labels, 7.6) as (figure, axes):
        size, highest = np.clip(70_000 / len(points), 1.5, 40), max(points["share"].quantile(0.98), 0.01)
        dots = axes.scatter(
            points["x"], points["y"], size, points["share"], cmap="viridis_r", vmin=0, vmax=highest, lw=0
        )
        dots.set_rasterized(True)
        axes.set(xticks=[], yticks=[])
        axes.margins(0.02)
        shape = {"location": "bottom", "aspect": 45, "shrink": 0.7, "pad": 0.01, "extend": "max"}
        figure.colorbar(dots, label=scale, format=PercentFormatter(1, 0), **shape)  # type: ignore[arg-type]
        canvas.settle(figure)
        named = points.set_index("word").loc[landmarks]
        canvas.label_points(axes, zip(named["x"], named["y"], landmarks, strict=True))
        for label in axes.texts:
            label.set_bbox({"facecolor": "white", "alpha": 0.8, "lw": 0, "pad": 0.8})
        texts = (f"{word}: {share:.0%}" for word, share in zip(points["word"], points["share"], strict=True))
        return Plot("map", caption, figure, canvas.hover_points(axes, points["x"], points["y"], texts))


def linked_words(title: str, points: pd.DataFrame, pairs: Integers, caption: str) -> Plot:
    """Draw a table of word, group, x and y, with a line for each pair of its rows."""
    labels = ("Layout axis 1 (linked words are drawn close)", "Layout axis 2")
    return word_map("neighbourhood", title, points, labels, caption, points[["x", "y"]].to_numpy()[pairs])


def _spelt(group: str) -> str:
    return group.replace("_", " ").replace("wordnet", "WordNet") if group in GROUP_STYLES else group
