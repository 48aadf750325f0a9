"""A few words and their nearest neighbours among each other, each with a place on the page."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexfield.analysis.layout import graph_layout
from lexfield.arrays import Integers

NEIGHBOURS = 3


@dataclass(frozen=True, eq=False)
class WordMap:
    points: pd.DataFrame
    """Each word, with its `group`, `x` and `y`."""
    pairs: Integers
    """The rows of `points` that a line joins."""


def word_map(edges: pd.DataFrame, groups: dict[str, str]) -> WordMap:
    """Lay out those of some words that have an edge, given a table of source, target and rank."""
    edges = edges[edges["source"].isin(groups) & edges["target"].isin(groups)]
    closest = edges.sort_values("rank", kind="stable").groupby("source").head(NEIGHBOURS)
    joined = {*closest["source"], *closest["target"]}
    words = [word for word in groups if word in joined] or list(groups)[:1]
    pairs = np.column_stack([pd.Index(words).get_indexer(pd.Index(closest[end])) for end in ("source", "target")])
    x, y = graph_layout(len(words), pairs).T
    return WordMap(pd.DataFrame({"word": words, "group": [groups[word] for word in words], "x": x, "y": y}), pairs)
