"""A word's uses: their kinds and, once a sample is coded, each sense's share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield.analysis.permutation_tests import ALPHA
from lexfield.errors import some
from lexfield.lexicon.space import SpaceRecord
from lexfield.options.text_options import UsesOptions
from lexfield.output.collocate_text import held_still, restrictions, unit_count
from lexfield.output.phrasing import p_text, software
from lexfield.output.result import Result
from lexfield.output.tables import Table, records

if TYPE_CHECKING:
    from lexfield.features.uses.coding import Coding
    from lexfield.features.uses.use_kinds import Kind
    from lexfield.features.uses.use_shares import GroupTest
    from lexfield.output.canvas import Plot

_SHARE_COLUMNS = ["sense", "group", "share", "low", "high", "coded", "p_adjusted"]
_LEADS = "The kinds are leads. They rest on vectors alone: one sense may fill several, and one kind may mix senses."
_INTERVALS = "Low and high are a 95% interval for the share in this corpus. Coded counts the random lines."


@dataclass(frozen=True, eq=False)
class SenseShares:
    shares: pd.DataFrame
    accuracy: float
    baseline: float
    """The accuracy of always taking the commonest sense."""
    more_lines: int
    test: "GroupTest | None"


@dataclass(frozen=True)
class CoderAgreement:
    lines: int
    agreed: float
    kappa: float | None


@dataclass(frozen=True, eq=False, repr=False)
class WordUses(Result):
    """`kinds` is the first look. `shares` has a row for each sense, in all and in each group, once lines are coded."""

    options: UsesOptions
    space: SpaceRecord
    model: str | None
    uses: int
    read: int
    groups: pd.DataFrame
    unit: str | None
    kinds: "list[Kind]"
    dictionary: dict[str, str]
    coding: "Coding"
    random: int
    """How many of the coded lines count as a random sample."""
    estimate: SenseShares | None
    agreement: CoderAgreement | None

    @property
    def title(self) -> str:
        options = self.options
        by = f", by {options.by}" if options.by else ""
        source = options.series or self.space.name
        return f"Uses of {options.word} in {source}{by}{restrictions(options.where, options.excepted)}"

    @property
    def coded(self) -> int:
        return len(self.coding.coded)

    @property
    def shares(self) -> pd.DataFrame:
        return self.estimate.shares if self.estimate else pd.DataFrame(columns=_SHARE_COLUMNS)

    @property
    def p_value(self) -> float | None:
        return min(self.estimate.test.p_adjusted) if self.estimate and self.estimate.test else None

    @property
    def _whole(self) -> pd.DataFrame:
        return self.shares[self.shares["group"].isna()]

    def summary(self) -> list[str]:
        told = self._findings(self.estimate) if self.estimate else self._first_look()
        if self.agreement:
            kappa = "undefined" if self.agreement.kappa is None else f"{self.agreement.kappa:.2f}"
            told.append(
                f"Two coders agree on {self.agreement.agreed:.0%} of {self.agreement.lines:,} lines: Cohen's kappa is "
                f"{kappa}. The shares follow the column `sense`."
            )
        return told

    def _first_look(self) -> list[str]:
        read = f" A random {self.read:,} were read." if self.read < self.uses else ""
        told = [f"There {'is 1 use' if self.uses == 1 else f'are {self.uses:,} uses'}.{read} {_LEADS}"]
        if self.coded:
            told.append(f"Too few random lines are coded to give shares: {self.random:,}.")
        return told

    def _findings(self, estimate: SenseShares) -> list[str]:
        each = (f"{row.sense} {row.share:.0%} ({row.low:.0%} to {row.high:.0%})" for row in self._whole.itertuples())
        told = [f"Of {self.uses:,} uses, with 95% intervals: {some(each)}."]
        if estimate.test:
            figures = f"{p_text(min(estimate.test.p_adjusted))}, over {unit_count(estimate.test.sample, self.unit)}"
            differing = self._whole.loc[self._whole["p_adjusted"] <= ALPHA, "sense"]
            kind = "periods" if self.options.series else "groups"
            found = f"The {kind} differ" if len(differing) else f"No difference between the {kind} was found"
            told += [f"{found} ({figures}).", *map(self._extremes, differing)]
        told.append(
            f"This rests on {self.random:,} random lines that you coded. On lines that it had not seen, the classifier "
            f"was right {estimate.accuracy:.0%} of the time, and the commonest sense {estimate.baseline:.0%}. The "
            "shares are corrected for its mistakes."
        )
        if estimate.more_lines:
            told.append(f"About {estimate.more_lines:,} more lines would halve the widest of these intervals.")
        return told

    def _extremes(self, sense: str) -> str:
        shares = self.shares[self.shares["sense"] == sense].dropna(subset="group").set_index("group")["share"]
        return (
            f"The share of {sense} is highest in {shares.idxmax()} ({shares.max():.0%}), and lowest in "
            f"{shares.idxmin()} ({shares.min():.0%})."
        )

    def closing(self) -> list[str]:
        if not self.options.review:
            return ["To count senses, add --review FILE.csv, and code the lines that are written there."]
        name, waiting = Path(self.options.review).name, self.coding.waiting
        if not waiting:
            return [f"Every line of {name} is coded." + (" --sample N adds more." if self.coded < self.uses else "")]
        added = f"Added {self.coding.added:,} random lines to {name}. " if self.coding.added else ""
        if self.options.sample and not added:
            added = "No lines were added, since enough are waiting. "
        return [
            f"{added}Lines to code in {name}: {waiting:,}. From the top down, write any label of your own under "
            "`sense`, or `other`. Then run this again."
        ]

    def screen(self) -> list[Table]:
        tables = {table.name: table for table in self.tables()}
        shown = [self._shares_for_people()] if self.estimate else self._kinds_for_people(tables)
        return shown + ([tables["dictionary"]] if self.coding.waiting and not self.estimate and self.dictionary else [])

    def _shares_for_people(self) -> Table:
        if self.groups.empty:
            return Table("shares", "", self.shares.drop(columns=["group", "p_adjusted"]), _INTERVALS)
        shares = self.shares[self.shares["group"].notna()].drop(columns="p_adjusted")
        by_sense = [shares[shares["sense"] == sense] for sense in self._whole["sense"]]
        return Table("shares", "", pd.concat(by_sense), _INTERVALS)

    def _kinds_for_people(self, tables: dict[str, Table]) -> list[Table]:
        shown = []
        for number, kind in enumerate(self.kinds, 1):
            rows = [("near", ", ".join(kind.collocates)), ("phrases", ", ".join(kind.phrases))]
            rows += [("typical" if line is kind.lines[0] else "", line.marked) for line in kind.lines[:2]]
            listed = pd.DataFrame([row for row in rows if row[1]], columns=["what", "text"])
            shown.append(Table(f"kind-{number}", f"Kind {number}: {kind.share:.0%} of the uses", listed, headed=False))
        return shown + ([] if self.groups.empty else [tables["kinds-by-group"]])

    def tables(self) -> list[Table]:
        numbered = list(enumerate(self.kinds, 1))
        kinds = [(n, kind.share, ", ".join(kind.collocates), ", ".join(kind.phrases)) for n, kind in numbered]
        lines = [(n, line.document, line.position, line.marked) for n, kind in numbered for line in kind.lines]
        senses = pd.DataFrame(self.dictionary.items(), columns=["sense", "definition"])
        by_group = self.groups[["name", "uses"]].assign(**{f"kind_{n}": self._by_group(kind) for n, kind in numbered})
        tables = [
            Table("shares", "Shares", self.shares, f"{_INTERVALS} A row with no group is of the whole."),
            Table("kinds", "Kinds of use", pd.DataFrame(kinds, columns=["kind", "share", "near", "phrases"]), _LEADS),
            Table("kinds-by-group", "Each kind's share of a group's uses", by_group.rename(columns={"name": "group"})),
            Table("lines", "Typical lines", pd.DataFrame(lines, columns=["kind", "document", "position", "line"])),
            Table("dictionary", "The dictionary's senses", senses, "These are only for help. Any labels will do."),
        ]
        return [table for table in tables if len(table.frame)]

    def _by_group(self, kind: "Kind") -> list[float]:
        return [float(share) for share in kind.by_group[: len(self.groups)]]

    def data(self) -> dict[str, Any]:
        estimate, test = self.estimate, self.estimate.test if self.estimate else None
        return {
            "word": self.options.word,
            "space": None if self.options.series else self.space.name,
            "series": self.options.series,
            "by": self.options.by,
            "unit": None if self.groups.empty else self.unit or "document",
            "model": self.model,
            "uses": self.uses,
            "read": self.read,
            "groups": records(self.groups),
            "kinds": [
                {"kind": number, "share": kind.share, "collocates": kind.collocates, "phrases": kind.phrases}
                | {"groups": dict(zip(self.groups["name"], self._by_group(kind), strict=True))}
                | {"lines": [line.record() for line in kind.lines]}
                for number, kind in enumerate(self.kinds, 1)
            ],
            "dictionary": [{"sense": name, "definition": gloss} for name, gloss in self.dictionary.items()],
            "senses": self.coding.senses,
            "coded": self.coded,
            "random": self.random,
            "waiting": self.coding.waiting,
            "shares": records(self.shares),
            "p_value": self.p_value,
            "units": test and test.sample.units,
            "accuracy": estimate and estimate.accuracy,
            "baseline": estimate and estimate.baseline,
            "more_lines": estimate and estimate.more_lines,
            "kappa": self.agreement and self.agreement.kappa,
            "coded_twice": self.agreement.lines if self.agreement else 0,
        }

    def headline(self) -> dict[str, Any]:
        return {"uses": self.uses, "coded": self.coded, "senses": len(self.coding.senses), "p_value": self.p_value}

    def plots(self) -> "list[Plot]":
        from lexfield.output.charts import kind_shares, sense_shares

        options = self.options
        across = "Period" if options.series else options.by
        if self.estimate:
            in_order = bool(options.series or len(options.split) > 1)
            return [sense_shares(f"Senses of {options.word}", self.shares, across, in_order)]
        names = [f"{n}: {', '.join((kind.phrases[:1] + kind.collocates)[:4])}" for n, kind in enumerate(self.kinds, 1)]
        rows = [[*self._by_group(kind), kind.share] for kind in self.kinds]
        table = pd.DataFrame(rows, names, [*self.groups["name"], "All"]).T
        return [kind_shares(f"Kinds of use of {options.word}: leads, and not senses", table, across, _LEADS)]

    def methods(self) -> str:
        model = self.model and (Path(self.model).name if Path(self.model).is_absolute() else self.model)
        read = f"a random {self.read:,} of the" if self.read < self.uses else "the"
        told = (
            f"Using {software()}, we represented {read} {self.uses:,} uses of {self.options.word} by the corpus's "
            "own vectors of the 20 words on each side"
            + (f", and by the vectors that {model} gives the word and its line. " if model else ". ")
        )
        if not self.estimate:
            return f"{told}Ward's method and k-means sorted them into {len(self.kinds)} kinds, which we did not verify."
        told += (
            f"We coded {self.coded:,} lines, of which {self.random:,} were drawn at random (seed "
            f"{self.coding.draw.random_seed}). A ridge classifier was trained on them, with a leave-one-out accuracy "
            f"of {self.estimate.accuracy:.2f} on the random lines. Each share is its mean prediction plus its mean "
            "leave-one-out error on those lines (prediction-powered inference: Angelopoulos and others 2023), with a "
            "95% score interval for the share in this corpus."
        )
        if test := self.estimate.test:
            told += (
                f" To compare groups we permuted their labels {self.options.permutations:,} times over "
                f"{unit_count(test.sample, self.unit)}{held_still(self.options.control)}, adjusting for the senses by "
                "the largest |t|. We report the larger of that p and the p of a chi-squared test on the groups' shares."
            )
        if self.agreement and self.agreement.kappa is not None:
            told += f" A second coder coded {self.agreement.lines:,} lines (Cohen's kappa {self.agreement.kappa:.2f})."
        return told
