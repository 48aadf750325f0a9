"""The words whose contexts changed most, and those that are new or gone."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield.analysis.groups import ALPHA
from lexfield.errors import some
from lexfield.lexicon.space import SpaceRecord
from lexfield.options.texts import ChangesOptions
from lexfield.reports.tables import Table, records
from lexfield.results import base
from lexfield.results.collocates import TOLD, flat, held_still, unit_count
from lexfield.results.lines import evidence_table, restrictions

if TYPE_CHECKING:
    from lexfield.reports.canvas import Plot
    from lexfield.texts.cells import Sample
    from lexfield.texts.concordance import Line

_CHANGE = (
    "Change is 0 if a word's contexts are the same, and 1 if they have nothing in common. Words that pass are ranked "
    "by the low end of its 95% interval, and p is adjusted for all of them."
)
_COLLOCATES = " Came and went name the words within six of it that moved most. Those are counted, and not tested."


@dataclass(frozen=True, eq=False, repr=False)
class Changes(base.Result):
    """`words` has every word that was compared, the most changed first, and `changed` names those that pass."""

    options: ChangesOptions
    spaces: list[SpaceRecord]
    between: tuple[str, str]
    words: pd.DataFrame
    arrived: pd.DataFrame
    left: pd.DataFrame
    evidence: dict[str, "list[Line]"]
    """For the first words, lines from the first side and then from the second."""
    sample: "Sample"
    unit: str | None
    folds: int
    conditions: dict[str, list[str]]

    @staticmethod
    def first(words: pd.DataFrame, options: ChangesOptions) -> pd.Series:
        """Return the words that are shown. Nearest misses would be quoted as findings, unless the user listed them."""
        return (words if options.words else words[words["p_adjusted"] <= ALPHA])["word"].head(options.show)

    @property
    def title(self) -> str:
        source = self.options.series or f"{self.spaces[0].name}, by {self.options.by}"
        return f"Changes in {source}: {' against '.join(self.between[::-1])}{restrictions(self.options.where, ())}"

    @property
    def changed(self) -> list[str]:
        return list(self.words.loc[self.words["p_adjusted"] <= ALPHA, "word"])

    @property
    def _shown(self) -> pd.DataFrame:
        return self.words.loc[self.first(self.words, self.options).index]

    def lines_options(self, word: str, group: str, near: str | None = None) -> dict[str, Any]:
        """Return the options of `lines` that repeat a word's uses on one side, or a collocate's `near` a word."""
        space = self.spaces[self.between.index(group) if self.options.series else 0]
        chosen = {"words": [word], "space": space.name, "where": self.conditions[group]}
        return chosen | ({"near": [near], "lower_case": True} if near else {})

    def summary(self) -> list[str]:
        first, last = self.between
        one, other = (f'"{name}"' if " " in name else name for name in self.between)
        test = f"{held_still(self.options.control)} (over {unit_count(self.sample, self.unit)})"
        told = [f"No word's contexts differ beyond chance, of the {len(self.words):,} that were compared{test}."]
        if self.changed:
            count = f"{len(self.changed):,} of {len(self.words):,} words"
            told = [
                f"The contexts of {count} differ between {one} and {other}{test}.",
                f"The most changed: {some(self.changed, min(TOLD, self.options.show))}.",
            ]
        for heading, table in zip(self._headings, (self.arrived, self.left), strict=True):
            rows = zip(table["word"], table["uses"], strict=True)
            listed = [f"{word} ({uses[first]:,} to {uses[last]:,})" for word, uses in rows]
            told += [f"{heading}: {some(listed, min(TOLD, self.options.show))}."] if listed else []
        return told

    @property
    def _headings(self) -> tuple[str, str]:
        first, last = self.between
        if self.options.series:
            return f"New in {last}", f"Gone since {first}"
        return f"Almost only in {last}", f"Almost only in {first}"

    def screen(self) -> list[Table]:
        shown = self._shown
        moved = {
            name: [", ".join(each["word"] for each in own[:3]) for own in shown[name]] for name in ("went", "came")
        }
        table = shown[["word", "change", "low", "high", "p_adjusted"]].assign(**moved)
        return [Table("changed", "", table, _CHANGE + _COLLOCATES), *self._new_and_gone(self.options.show)]

    def _new_and_gone(self, most: int | None) -> list[Table]:
        caption = "The other side has these a twentieth as often, or less. Units are those that have the word."
        kinds = {"arrived": (self._headings[0], self.arrived), "left": (self._headings[1], self.left)}
        return [Table(name, title, flat(table[:most]), caption) for name, (title, table) in kinds.items()]

    def tables(self) -> list[Table]:
        words = flat(self.words.drop(columns=["came", "went"]))
        moved = [
            {"word": row["word"], "collocate": each["word"], "moved": name, "uses": each["uses"]}
            for row in self._shown.to_dict("records")
            for name in ("came", "went")
            for each in row[name]
        ]
        uses = " Uses are all of a word's. Those with a capital, or within a hyphenated compound, are not compared."
        return [
            Table("words", "Every word that was compared", words, _CHANGE + uses),
            self.screen()[0],
            Table("collocates", "Collocates that came and went", flat(pd.DataFrame(moved)), _COLLOCATES.strip()),
            *self._new_and_gone(None),
            evidence_table(self.evidence),
        ]

    def data(self) -> dict[str, Any]:
        lines = {word: [line.record() for line in own] for word, own in self.evidence.items()}
        return {
            "series": self.options.series,
            "space": None if self.options.series else self.spaces[0].name,
            "by": self.options.by,
            "between": list(self.between),
            "unit": self.unit or "document",
            "controls": list(self.options.control),
            "using": self.options.using,
            "permutations": self.options.permutations,
            "changed": self.changed,
            "arrived": records(self.arrived),
            "left": records(self.left),
            "words": [row | {"lines": lines.get(row["word"], [])} for row in records(self.words)],
        }

    def headline(self) -> dict[str, Any]:
        counts = {"words": self.words, "changed": self.changed, "arrived": self.arrived, "left": self.left}
        return {name: len(found) for name, found in counts.items()}

    def plots(self) -> "list[Plot]":
        from lexfield.reports import charts

        if (shown := self._shown).empty:
            return []
        values, intervals = shown.set_index("word")[["change"]], list(zip(shown["low"], shown["high"], strict=True))
        labels = ("Change in the word's contexts (0 is none, and 1 is complete)", "Word")
        return [charts.dots("changes", self.title, values, labels, _CHANGE, intervals=intervals)]

    def methods(self) -> str:
        vectors = f"of the space {self.options.using}" if self.options.using else "trained on both sides together"
        reach = "ten" if self.options.using else "six"
        strata = f", by their propensity given {' and '.join(self.options.control)}" if self.options.control else ""
        return (
            f"Using {base.software()}, we compared the contexts of {len(self.words):,} words in "
            f"{' and '.join(self.between)}. A word's context was the mean vector of the words within {reach} of its "
            f"uses in lower case and outside compounds, less the mean for all words, with vectors {vectors}. We dealt "
            f"{unit_count(self.sample, self.unit)} into {self.folds} folds{strata}, and estimated the dot products aa, "
            "bb and ab of the two means from different folds only. The change is (aa + bb - 2ab) / (aa + bb), with a "
            f"score interval from a jackknife over the folds. We swapped the sides of folds at random "
            f"{self.options.permutations:,} times, and adjusted p by the largest statistic (Westfall and Young 1993)."
        )
