"""Atlases of several spaces side by side, on the words that they share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lexfield.analysis.regional import regional_mean
from lexfield.arrays import Floats, Integers
from lexfield.lexicon.links.links import LINKS
from lexfield.reports.tables import Table
from lexfield.results.atlas_tables import GROUPINGS, Charted

_DIFFERENCES = (
    "Each difference is the space's share less the first space's, word by word, with a 95% interval. The intervals "
    "are not adjusted for their number."
)


@dataclass(frozen=True, eq=False, repr=False)
class SideBySide:
    """Every space has the same words here, in the same order. The others are measured against the first."""

    charts: list[Charted]

    @property
    def names(self) -> list[str]:
        return [chart.pairing.space.name for chart in self.charts]

    @cached_property
    def spaces(self) -> pd.DataFrame:
        """A row for each space, with its means and its share by link."""
        return pd.DataFrame(
            {"space": name, "words": len(places)}
            | chart.means(places)
            | {"misplaced": int(chart.unexplained.misplaced[places].sum())}
            | dict(zip(LINKS, chart.survey.by_link[places].mean(axis=0).tolist(), strict=True))
            for name, chart, places in zip(self.names, self.charts, self._places, strict=True)
        )

    @cached_property
    def differences(self) -> pd.DataFrame:
        """A row for each other space and each measure: the whole, each link, and each group of words."""
        first, places = self.charts[0], self._places[0]
        groups, regions = first.words.iloc[places], first.regions[places]
        rows = []
        for name, chart, own in zip(self.names[1:], self.charts[1:], self._places[1:], strict=True):
            by_link = chart.survey.by_link[own] - first.survey.by_link[places]
            gaps = by_link.sum(axis=1)
            measures: list[tuple[str, str, Floats, Integers]] = [("all", "all", gaps, regions)]
            measures += [("link", link, by_link[:, kind], regions) for kind, link in enumerate(LINKS)]
            for by in GROUPINGS:
                measures += [(by, group, gaps[at], regions[at]) for group, at in groups.groupby(by).indices.items()]
            rows += [(name, by, group, len(gap), *regional_mean(gap, where)) for by, group, gap, where in measures]
        return pd.DataFrame(rows, columns=["space", "by", "group", "words", "difference", "low", "high"])

    @cached_property
    def words(self) -> pd.DataFrame:
        """A row for each word, with its share and its associations in each space, the widest spread first."""
        each = [chart.words.iloc[places] for chart, places in zip(self.charts, self._places, strict=True)]
        columns = {"word": each[0]["word"].to_numpy(), "spread": np.ptp([own["explained"] for own in each], axis=0)}
        for measure in ("explained", "associated"):
            columns |= {
                f"{measure} in {name}": own[measure].to_numpy() for name, own in zip(self.names, each, strict=True)
            }
        return pd.DataFrame(columns).sort_values("spread", ascending=False, kind="stable", ignore_index=True)

    def summary(self) -> list[str]:
        shares = ", ".join(f"{row.explained:.1%} of {row.space}" for row in self.spaces.itertuples())
        lines = [f"Cut down to the {len(self._places[0]):,} words that the spaces share, it explains {shares}."]
        for row in self.differences[self.differences["by"] == "all"].itertuples():
            if row.low > 0 or row.high < 0:
                low, high = sorted((100 * abs(row.low), 100 * abs(row.high)))
                lines.append(
                    f"{row.space} is {'more' if row.low > 0 else 'less'} like the dictionary than {self.names[0]}, by "
                    f"{100 * abs(row.difference):.1f} points (95% interval {low:.1f} to {high:.1f})."
                )
            else:
                lines.append(f"{row.space} and {self.names[0]} do not clearly differ in that.")
        return lines

    def screen(self) -> Table:
        measures = ["explained", "explained_by_chance", *LINKS, "borderline", "unlisted", "overlap"]
        table = self.spaces.set_index("space")[measures].T
        table.insert(0, "share", [name.replace("_", " ") for name in measures], allow_duplicates=True)
        return Table("spaces", "On the shared words", table, verbatim=True)

    def tables(self) -> list[Table]:
        return [
            Table("spaces", "The spaces, on their shared words", self.spaces),
            Table("differences", f"How each differs from {self.names[0]}", self.differences, _DIFFERENCES),
            Table("shared-words", "The shared words, in each space", self.words, verbatim=True),
        ]

    @cached_property
    def _places(self) -> list[Integers]:
        """In each survey, the places of the words that all have. One may read a word as an inflection of another."""
        common = set.intersection(*(set(chart.words["word"]) for chart in self.charts))
        return [np.flatnonzero(chart.words["word"].isin(common)) for chart in self.charts]
