"""One field in several spaces: what two rankings share, and how words move over periods. NaN is a missing word."""

import numpy as np
import pandas as pd

from lexfield.analysis.ranks import rank


def shared_ranks(first: pd.Series, second: pd.Series) -> pd.DataFrame:
    """Rank two series of scores on the words that both have, as columns 0 and 1."""
    both = pd.concat([first, second], axis=1, keys=[0, 1]).dropna().sort_index()
    return pd.DataFrame({column: rank(both[column].to_numpy()) for column in both}, index=both.index)


def shared_top(first: pd.Series, second: pd.Series, top: int) -> float | None:
    """Return the share of the top words that two fields have in common, ranking only the words that both have."""
    ranks = shared_ranks(first, second)
    return float((ranks.max(axis=1) <= top).sum() / min(top, len(ranks))) if len(ranks) else None


def period_ranks(scores: pd.DataFrame) -> pd.DataFrame:
    """Rank words within each period, among those that it has."""
    present = {period: scores[period].dropna() for period in scores}
    ranks = {period: pd.Series(rank(column.to_numpy()), column.index) for period, column in present.items()}
    return pd.DataFrame(ranks).reindex(scores.index)


def persistence(scores: pd.DataFrame) -> pd.Series:
    """Return the trapezoid area under each word's scores, periods one unit apart. A word with a gap has none.

    >>> persistence(pd.DataFrame([[1, 3, 1], [1, None, 1]])).tolist()
    [4.0, nan]
    """
    return pd.Series(np.trapezoid(scores.to_numpy(dtype=float), axis=1), scores.index)


def movers(ranks: pd.DataFrame, top: int, count: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the words that rose and that fell most, from the first period that has them to the last.

    Movement is the ratio of the two ranks, each raised by a tenth of `top` so that a shuffle among the very first
    places does not count for more than an arrival. A riser must be in the last period's top, and a faller
    start in the top.
    """
    present = ranks.notna().to_numpy()
    first, last = present.argmax(axis=1), present.shape[1] - 1 - present[:, ::-1].argmax(axis=1)
    values, rows = ranks.to_numpy(), np.arange(len(ranks))
    table = pd.DataFrame(
        {
            "word": ranks.index,
            "first_period": ranks.columns[first],
            "first_rank": values[rows, first].astype(int),
            "last_period": ranks.columns[last],
            "last_rank": values[rows, last].astype(int),
        }
    )
    gain = (table["first_rank"] + top / 10) / (table["last_rank"] + top / 10)
    rose = gain[(gain > 1) & (table["last_rank"] <= top) & present[:, -1]].sort_values(ascending=False, kind="stable")
    fell = gain[(gain < 1) & (table["first_rank"] <= top)].sort_values(kind="stable")
    return table.loc[rose.index[:count]].reset_index(drop=True), table.loc[fell.index[:count]].reset_index(drop=True)
