"""What the results on a dimension share, whether in one space or through a series."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import pandas as pd

from lexfield.analysis.half_samples import INFLATION, PARTS, SPLITS
from lexfield.analysis.two_samples import holm
from lexfield.corpus.replicates import ReplicateUnits
from lexfield.errors import some
from lexfield.features.dimensions.estimates import Angle, Dimension
from lexfield.lexicon.seeds import Seed
from lexfield.options.list_options import ContrastOptions
from lexfield.output.parts import SEED_COLUMNS, SEEDS, Value
from lexfield.output.phrasing import seed_line, seed_names
from lexfield.output.result import Result

MOST_TOLD = 4
RATINGS = (
    "R is Pearson's correlation of the words' positions with a column of ratings, and low and high bound its 95% "
    "interval over words. Spearman compares their ranks."
)
POLES = (SEEDS, Value("versus", "The other side's", columns=SEED_COLUMNS))


@dataclass(frozen=True, eq=False, repr=False)
class OnDimension(Result):
    options: ContrastOptions
    dimension: Dimension

    @property
    def seeds(self) -> list[Seed]:
        return self.dimension.seeds

    @property
    def versus(self) -> list[Seed]:
        return self.dimension.versus

    @classmethod
    def overview(cls, steps: list[tuple[str, Self]]) -> pd.DataFrame:
        """Return a study's contrasts, with p-values that are adjusted over those that have targets."""
        table = super().overview(steps)
        tested = table["p_value"].dropna()
        table.insert(3, "p_adjusted", pd.Series(holm(tested.tolist()), index=tested.index, dtype=float))
        return table

    @property
    def _sides(self) -> tuple[str, str]:
        return self.dimension.names

    @property
    def _side_names(self) -> dict[str, str]:
        return dict(zip(("seeds", "versus"), self._sides, strict=True))

    @property
    def _dimension_name(self) -> str:
        return f"{seed_names(self.seeds, 3)} against {seed_names(self.versus, 3)}"

    @property
    def _seed_lines(self) -> list[str]:
        return [seed_line(self.seeds), seed_line(self.versus, "Versus")]

    @property
    def _further_methods(self) -> str:
        angle = " The angle is that between the two dimensions, each the difference of its sides' unit centroids."
        ratings = " Positions were correlated with the ratings by Pearson's r, with Fisher's interval over words."
        return angle * bool(self.options.other) + ratings * (self.options.ratings is not None)


def such_as(words: Collection[str]) -> str:
    return f" ({some(words, 8)})" if len(words) else ""


def interval_methods(spaces: list[ReplicateUnits | None]) -> str:
    """Return the sentences on intervals over texts, if any of these spaces has them."""
    if not (dealt := list(dict.fromkeys(halved.describe() for halved in spaces if halved))):
        return ""
    return (
        f" Intervals over texts are by balanced repeated replication. The units ({some(dealt, 12)}) were dealt at "
        f"random into {PARTS} parts, and the space was trained again on both halves of {SPLITS} orthogonal splits. The "
        f"standard error is {INFLATION} times half the root mean square difference between halves, with {SPLITS} "
        "degrees of freedom."
    )


def rating_lines(correlations: pd.DataFrame, dimension: Dimension) -> list[str]:
    lines = []
    for row in correlations.head(MOST_TOLD).itertuples():
        if pd.isna(row.r):
            lines.append(
                f"No correlation with {row.column}: too few of its words have a vector, or all are rated alike."
            )
            continue
        figures = f"r = {row.r:.2f} (95% interval {row.low:.2f} to {row.high:.2f}; {row.words:,} words)"
        if row.low <= 0 <= row.high:
            lines.append(f"The positions are not shown to follow {row.column}: {figures}.")
        else:
            side = dimension.names[int(row.r < 0)]
            lines.append(f"Words that are rated higher on {row.column} stand nearer {side}: {figures}.")
    more = len(correlations) - MOST_TOLD
    return lines + [f"The table of ratings has {more:,} more columns, and --column picks one."] * (more > 0)


def angle_line(angle: Angle, dimension: Dimension) -> str:
    """Say whether two dimensions go together. That takes more than random words give, and more than noise."""
    cosine, interval = float(angle.cosine.value), angle.cosine.interval()
    over_texts = f"; over texts, {interval[0]:.2f} to {interval[1]:.2f}" if interval else ""
    figures = (
        f"at {angle.record()['degrees']:.0f} degrees (cosine {cosine:.2f}{over_texts}; dimensions of random words "
        f"reach {angle.chance:.2f} either way)"
    )
    first, second = (" against ".join(each.names) for each in (dimension, angle.other))
    if abs(cosine) <= angle.chance or (interval and interval[0] <= 0 <= interval[1]):
        return f"The dimensions of {first} and of {second} are not shown to go together: they meet {figures}."
    return f"The side of {dimension.names[0]} goes with that of {angle.other.names[cosine < 0]}: they meet {figures}."
