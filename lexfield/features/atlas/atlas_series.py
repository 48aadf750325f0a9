"""An atlas of each period of a series."""

from dataclasses import dataclass, replace

import pandas as pd

from lexfield.columns import HIGH, LOW, Column
from lexfield.features.atlas.atlas_result import Atlas
from lexfield.options.field_options import AtlasOptions
from lexfield.output.parts import SERIES, THRESHOLDS, Rows
from lexfield.output.result import Result

_SHARES = (
    Column("explained", "The mean share of a word's nearest that have a link", format="percent"),
    replace(LOW, format="percent"),
    replace(HIGH, format="percent"),
    Column("explained_by_chance", "The same of unrelated words", heading="by chance", format="percent"),
)
_PERIODS = (Column("period", "Of the series"), Column("words", "How many were surveyed"), *_SHARES)
_CAUTION = "Each period has other words to choose from, so its share is no measure of change. --against compares two."


@dataclass(frozen=True, eq=False, repr=False)
class AtlasSeries(Result):
    """`atlases` has each period's whole atlas, in order of time."""

    PARTS = (SERIES, THRESHOLDS, Rows("periods", "Periods", _PERIODS, _CAUTION, screen=True))

    options: AtlasOptions
    atlases: list[Atlas]

    @property
    def title(self) -> str:
        return f"Atlases of {self.options.series}"

    @property
    def periods(self) -> pd.DataFrame:
        rows = [{"period": atlas.space.period} | atlas.headline() for atlas in self.atlases]
        return pd.DataFrame(rows)[[column.key for column in _PERIODS]]

    def summary(self) -> list[str]:
        shares, last = self.periods["explained"], self.atlases[-1]
        return [
            f"{last.wordnet.title} explains {shares.min():.0%} to {shares.max():.0%} of the words' nearest, by period. "
            f"For one period's themes, give --space {last.space.name} or the like."
        ]

    def methods(self) -> str:
        return f"Each period was surveyed by itself, as the last was. {self.atlases[-1].methods()}"
