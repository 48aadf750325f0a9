"""One field in several spaces: what two rankings share, and how words move over periods. NaN is a missing word."""

import numpy as np
import pandas as pd

from lexfield.analysis.ranks import rank
from lexfield.arrays import Floats, Integers


def shared_ranks(first: pd.Series, second: pd.Series) -> pd.DataFrame:
    """Rank two series of scores on the words that both have, as columns 0 and 1."""
    both = pd.concat([first, second], axis=1, keys=[0, 1]).dropna().sort_index()
    return pd.DataFrame({column: rank(both[column].to_numpy()) for column in both}, index=both.index)


def shared_top(first: pd.Series, second: pd.Series, top: int) -> float | None:
    """Return the share of the top words that two fields have in common, ranking only the words that both have."""
    ranks = shared_ranks(first, second)
    return float((ranks.max(axis=1) <= top).sum() / min(top, len(ranks))) if len(ranks) else None


def period_ranks(scores: pd.DataFrame, full: list[str] | None = None) -> pd.DataFrame:
    """Rank each period's words against those that all the `full` periods have, so that its size does not matter.

    A period that lacks some of those has its ranks stretched to their number.

    >>> period_ranks(pd.DataFrame({"a": [3, 2, 1], "b": [2, 3, None]}, list("xyz"))).to_numpy().tolist()
    [[1.0, 2.0], [2.0, 1.0], [3.0, nan]]
    """
    common = scores[full or scores.columns].notna().all(axis=1)
    ranks = {}
    for period in scores.dropna(axis=1, how="all"):
        present = scores[period].dropna()
        order = present.index[np.argsort(rank(present.to_numpy()))]
        counted = common[order] if common[order].any() else pd.Series(True, order)
        ranks[period] = 1 + ((counted.cumsum() - counted) * max(common.sum() / counted.sum(), 1)).round()
    return pd.DataFrame(ranks).reindex_like(scores)


def leaning(first: Integers, second: Integers, top: int) -> Floats:
    """Return how many times better the first ranks are than the second.

    Each is raised by a tenth of `top`, so that a shuffle among the very first places counts for little.
    """
    return np.asarray((second + top / 10) / (first + top / 10))


def persistence(scores: pd.DataFrame) -> pd.Series:
    """Return the trapezoid area under each word's scores, periods one unit apart. A word with a gap has none.

    >>> persistence(pd.DataFrame([[1, 3, 1], [1, None, 1]])).tolist()
    [4.0, nan]
    """
    return pd.Series(np.trapezoid(scores.to_numpy(dtype=float), axis=1), scores.index)


def first_and_last(ranks: pd.DataFrame) -> pd.DataFrame:
    """Return each word's rank in the first period that has it, and in the last."""
    ranks = ranks.dropna(how="all")
    present = ranks.notna().to_numpy()
    places = np.arange(present.shape[1])
    first = np.where(present, places, len(places)).min(axis=1, initial=len(places))
    last = np.where(present, places, 0).max(axis=1, initial=0)
    values, rows = ranks.to_numpy(), np.arange(len(ranks))
    start, end = values[rows, first].astype(int), values[rows, last].astype(int)
    return pd.DataFrame(
        {
            "word": ranks.index,
            "first_period": ranks.columns[first],
            "first_rank": start,
            "last_period": ranks.columns[last],
            "last_rank": end,
        }
    )


def movers(ranks: pd.DataFrame, top: int) -> dict[str, pd.DataFrame]:
    """Return the words that rose, fell, arrived and left, each from the first period that has it to the last.

    A word that rose or arrived ends in the top, and one that fell or left starts there. The first period lacks a word
    that arrived, and the last period one that left.
    """
    table, present = first_and_last(ranks), ranks.dropna(how="all").notna().to_numpy()
    start, end = table["first_rank"].to_numpy(), table["last_rank"].to_numpy()
    gain, ends_high, starts_high = leaning(end, start, top), (end <= top) & present[:, -1], start <= top
    kinds = {
        "rose": (ends_high & (gain > 1), -gain),
        "fell": (starts_high & (gain < 1), gain),
        "arrived": (ends_high & ~present[:, 0], end),
        "left": (starts_high & present[:, 0] & ~present[:, -1], start),
    }
    return {
        name: table[chosen].iloc[np.argsort(order[chosen], kind="stable")].reset_index(drop=True)
        for name, (chosen, order) in kinds.items()
    }
