"""Whether groups of documents use some words differently."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from lexfield.analysis.groups import ALPHA
from lexfield.analysis.two_samples import holm
from lexfield.errors import some
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.loaders.source import origin_of
from lexfield.options.texts import GroupsOptions
from lexfield.reports.tables import Table, records
from lexfield.results import base

if TYPE_CHECKING:
    from lexfield.reports.canvas import Plot
    from lexfield.texts.concordance import Line
    from lexfield.texts.usage import Difference

_WORDS = (
    "Effect is in standard deviations among units, with a 95% interval for that word alone; p is adjusted for every "
    "word that was tried. A word differs in its own rate near the seeds, or in how like it their company is. Uses and "
    "units count the word near the seeds."
)


@dataclass(frozen=True, eq=False, repr=False)
class Groups(base.Result):
    """`words` has every word that was tried, the clearest first, and `differing` names those that pass."""

    options: GroupsOptions
    space: SpaceRecord
    seeds: list[Seed]
    test: "Difference"
    unit: str | None
    trend: bool
    evidence: dict[str, "list[Line]"]
    """Lines for the words that differ, from the side that has more of each."""

    @property
    def title(self) -> str:
        where = f", where {' and '.join(self.options.where)}" if self.options.where else ""
        return f"Company of {base.seed_names(self.seeds)} in {self.space.name}, by {self.options.by}{where}"

    @property
    def p_value(self) -> float:
        return self.test.p_value

    @property
    def groups(self) -> pd.DataFrame:
        return self.test.groups

    @property
    def words(self) -> pd.DataFrame:
        return self.test.words

    @property
    def differing(self) -> list[str]:
        return list(self._passed["word"])

    @property
    def _passed(self) -> pd.DataFrame:
        return self.words[self.words["p_adjusted"] <= ALPHA]

    def summary(self) -> list[str]:
        if self.trend:
            found, not_found = f"Their company changes with {self.options.by}", "No trend was found"
        else:
            found, not_found = "The groups use these words differently", "No difference between the groups was found"
        figures = f"{base.p_text(self.p_value)}, over {unit_count(self.test, self.unit)}"
        told = [f"{found if self.p_value <= ALPHA else not_found} ({figures})."]
        if self._passed.empty:
            return [*told, f"No word differs, of the {len(self.words):,} that were tried."]
        sides = self._passed.groupby(np.array(self._sides(self._passed)), sort=False)["word"]
        linked = self._passed.loc[self._passed["link"].notna(), "word"]
        explained = f"ties these to the seeds: {some(linked, 10)}" if len(linked) else "ties none of them to the seeds"
        return [*told, *(f"{side}: {some(words, 10)}." for side, words in sides), f"The dictionary {explained}."]

    def _sides(self, words: pd.DataFrame) -> list[str]:
        if self.trend:
            return [f"{'Rising' if effect > 0 else 'Falling'} with {self.options.by}" for effect in words["effect"]]
        pairs = zip(words["group"], words["effect"], strict=True)
        return [f"{'More' if effect > 0 else 'Less'} in {group}" for group, effect in pairs]

    def screen(self) -> list[Table]:
        shown = self._passed.head(self.options.show).drop(columns=["t", "link_evidence"])
        first = {word: lines[:1] for word, lines in self.evidence.items()}
        sizes = [] if self.trend else [Table("groups", "", self.groups)]
        return [*sizes, Table("differing", "Words that differ", shown, _WORDS), evidence_table(first)]

    def tables(self) -> list[Table]:
        return [
            Table("words", "Every word that was tried", self.words, f"Only those with p at most {ALPHA} differ."),
            Table("differing", "Words that differ", self._passed, _WORDS),
            evidence_table(self.evidence),
            Table("groups", "Groups", self.groups, "Uses are those of the seeds."),
        ]

    def data(self) -> dict[str, Any]:
        lines = {word: [line.record() for line in own] for word, own in self.evidence.items()}
        return {
            "space": self.space.name,
            "by": self.options.by,
            "unit": self.unit or "document",
            "trend": self.trend,
            "permutations": self.options.permutations,
            "seeds": base.seed_records(self.seeds),
            "p_value": self.p_value,
            "groups": records(self.groups),
            "differing": self.differing,
            "words": [row | {"lines": lines.get(row["word"], [])} for row in records(self.words)],
        }

    def headline(self) -> dict[str, Any]:
        return {"p_value": self.p_value, "units": self.test.units, "differing": len(self.differing)}

    @classmethod
    def overview(cls, steps: list[tuple[str, Self]]) -> pd.DataFrame:
        table = super().overview(steps)
        table.insert(2, "p_adjusted", holm(table["p_value"].tolist()))
        return table

    def plots(self) -> "list[Plot]":
        from lexfield.reports import charts

        # With nothing that passes, a chart of the nearest misses would be quoted as a finding.
        if self._passed.empty:
            return []
        shown = self._passed.head(self.options.show)
        labels = [
            f"{word} ({side[0].lower()}{side[1:]})"
            for word, side in zip(shown["word"], self._sides(shown), strict=True)
        ]
        across = "from end to end" if self.trend else "against the others"
        return [
            charts.dots(
                "effects",
                "Words that differ",
                shown[["effect"]].set_axis(shown["word"] if self.trend else labels),
                (f"Difference {across}, in standard deviations among units", "Word"),
                "Each line is a 95% interval for one word. Effects that were picked for their size run high.",
                intervals=list(zip(shown["low"], shown["high"], strict=True)),
            )
        ]

    def methods(self) -> str:
        question = "for a linear trend in" if self.trend else "for differences by"
        return (
            f"Using {base.software()}, we tested {question} {self.options.by} in the company of "
            f"{base.seed_names(self.seeds, 50)}, in one space of {self.space.dimensions:,} dimensions "
            f"({origin_of(self.space).describe()}). "
            + permutation_methods(self.test, self.unit, self.options.permutations)
        )


def unit_count(test: "Difference", unit: str | None) -> str:
    if test.stretches:
        return f"{test.units:,} documents, taken in stretches"
    return f"{test.units:,} documents" if unit in (None, "document") else f"{test.units:,} units of {unit}"


def permutation_methods(test: "Difference", unit: str | None, permutations: int) -> str:
    return (
        "After Khodak and others (2018) and Rodriguez, Spirling and Stewart (2023), each unit was the mean vector of "
        "the words within six of a seed, less that of its whole text, and weighed as the square root of their number. "
        f"We summed squared t over the dimensions, and permuted the labels {permutations:,} times over "
        f"{unit_count(test, unit)}, and within a unit that had several. {len(test.words):,} words were tested on that "
        "vector or on their rate near the seeds, with p adjusted by the largest |t| (Westfall and Young 1993). "
        "The overall p joined the sum's and the clearest word's by Bonferroni's rule, weighted 0.8 and 0.2."
    )


def evidence_table(evidence: dict[str, "list[Line]"]) -> Table:
    rows = [(word, line.document, line.marked) for word, lines in evidence.items() for line in lines]
    return Table("lines", "Lines", pd.DataFrame(rows, columns=["word", "document", "line"]))
