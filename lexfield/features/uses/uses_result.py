"""A word's uses: their kinds and, once a sample is coded, each sense's share."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield.analysis.permutation_tests import ALPHA
from lexfield.columns import HIGH, LOW, Column, keys, p_column
from lexfield.errors import some
from lexfield.lexicon.space import SpaceRecord
from lexfield.options.text_options import UsesOptions
from lexfield.output.collocate_text import held_still, restrictions, unit_count
from lexfield.output.parts import BY, DOCUMENT, ONE_SPACE, POSITION, QUOTED, SERIES, Rows, Value
from lexfield.output.phrasing import p_text, software
from lexfield.output.result import Result
from lexfield.output.tables import Table

if TYPE_CHECKING:
    from lexfield.features.uses.coding import Coding
    from lexfield.features.uses.use_kinds import Kind
    from lexfield.features.uses.use_shares import GroupTest
    from lexfield.output.canvas import Plot

_SHARES = (
    Column("sense", "One of your labels"),
    Column("group", "Null for the whole"),
    Column("share", "Of the uses. Null for a group with no coded line", format="percent", drawn=True),
    replace(LOW, format="percent"),
    replace(HIGH, format="percent"),
    Column("coded", "The random lines that have this label"),
    p_column("p_adjusted", "For the whole: that the groups differ in this sense", shown="files"),
)
_KIND = Column("kind", "Its number, from 1")
_KIND_SHARE = Column("share", "Of the uses")
_PHRASES = Column("phrases", "Its commonest")
_KINDS = (
    _KIND,
    _KIND_SHARE,
    Column("collocates", "The words that mark it"),
    _PHRASES,
    Column("groups", "Its share of each group's uses"),
    Column("lines", "Typical ones, as `lines` gives them"),
)
_USES = Column("uses", "How many it has")
_GROUPS = (Column("name", "The group's"), _USES, Column("random", "Its coded random lines"))
_SENSES = (Column("sense", "As it is typed in a seed"), Column("definition", "The wordnet's"))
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

    PARTS = (
        Value("word", "What was searched for", "options.word"),
        ONE_SPACE,
        SERIES,
        BY,
        Value("unit", "What counted as independent", lambda own: None if own.groups.empty else own.unit or "document"),
        Value("model", "The model that read the lines, if any did"),
        Value("uses", "How many there are"),
        Value("read", "How many were read"),
        Value("groups", "The groups or periods", columns=_GROUPS),
        Value("kinds", "The first look", "_kind_records", _KINDS),
        Value("senses", "Your labels, the commonest first", "coding.senses"),
        Value("coded", "How many lines have a label"),
        Value("random", "How many of those count as random"),
        Value("waiting", "How many lines in the file have none", "coding.waiting"),
        Value("p_value", "Of the test of the groups, if there was one"),
        Value("units", "How many it was over", "estimate.test.sample.units"),
        Value(
            "accuracy", "How often the classifier was right on random lines that it had not seen", "estimate.accuracy"
        ),
        Value("baseline", "How often their commonest sense is", "estimate.baseline"),
        Value("more_lines", "About how many more would halve the widest interval of the whole", "estimate.more_lines"),
        Value("kappa", "Cohen's, with a second coder", "agreement.kappa"),
        Value("coded_twice", "How many lines both coded", lambda own: own.agreement.lines if own.agreement else 0),
        Rows("shares", "Shares", _SHARES, f"{_INTERVALS} A row with no group is of the whole."),
        Rows(
            "kinds",
            "Kinds of use",
            (_KIND, _KIND_SHARE, Column("near", "The words that mark it"), _PHRASES),
            _LEADS,
            "_kind_table",
            json=False,
        ),
        Rows(
            "kinds-by-group",
            "Each kind's share of a group's uses",
            (Column("group", "Its name"), _USES),
            of="_kinds_by_group",
            json=False,
            others="`kind_1` and so on, with the shares",
        ),
        Rows("lines", "Typical lines", (_KIND, DOCUMENT, POSITION, QUOTED[1]), of="_typical", json=False),
        Rows(
            "dictionary", "The dictionary's senses", _SENSES, "These are only for help. Any labels will do.", "_senses"
        ),
    )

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
        return self.estimate.shares if self.estimate else pd.DataFrame(columns=keys(_SHARES))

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

    @property
    def lead(self) -> str:
        return "shares" if self.estimate else "kinds"

    def screen(self) -> list[Table]:
        if not self.estimate:
            return self._kinds_for_people() + ([self.brief("dictionary")] if self.coding.waiting else [])
        shares = self.shares if self.groups.empty else self.shares[self.shares["group"].notna()]
        by_sense = [shares[shares["sense"] == sense] for sense in self._whole["sense"]]
        return [replace(self.brief("shares", pd.concat(by_sense)), caption=_INTERVALS)]

    def _kinds_for_people(self) -> list[Table]:
        shown = []
        for number, kind in enumerate(self.kinds, 1):
            rows = [("near", ", ".join(kind.collocates)), ("phrases", ", ".join(kind.phrases))]
            rows += [("typical" if line is kind.lines[0] else "", line.marked) for line in kind.lines[:2]]
            listed = pd.DataFrame([row for row in rows if row[1]], columns=["what", "text"])
            shown.append(Table(f"kind-{number}", f"Kind {number}: {kind.share:.0%} of the uses", listed, headed=False))
        return shown + ([] if self.groups.empty else [self.brief("kinds-by-group")])

    @property
    def _kind_records(self) -> list[dict[str, Any]]:
        return [
            {"kind": number, "share": kind.share, "collocates": kind.collocates, "phrases": kind.phrases}
            | {"groups": dict(zip(self.groups["name"], self._by_group(kind), strict=True)), "lines": kind.lines}
            for number, kind in enumerate(self.kinds, 1)
        ]

    @property
    def _kind_table(self) -> pd.DataFrame:
        numbered = enumerate(self.kinds, 1)
        rows = [(n, kind.share, ", ".join(kind.collocates), ", ".join(kind.phrases)) for n, kind in numbered]
        return pd.DataFrame(rows, columns=["kind", "share", "near", "phrases"])

    @property
    def _kinds_by_group(self) -> pd.DataFrame | None:
        shares = {f"kind_{number}": self._by_group(kind) for number, kind in enumerate(self.kinds, 1)}
        table = self.groups[["name", "uses"]].rename(columns={"name": "group"}).assign(**shares)
        return table if len(table) else None

    @property
    def _typical(self) -> pd.DataFrame:
        numbered = enumerate(self.kinds, 1)
        rows = [(n, line.document, line.position, line.marked) for n, kind in numbered for line in kind.lines]
        return pd.DataFrame(rows, columns=["kind", "document", "position", "line"])

    @property
    def _senses(self) -> pd.DataFrame:
        return pd.DataFrame(self.dictionary.items(), columns=keys(_SENSES))

    def _by_group(self, kind: "Kind") -> list[float]:
        return [float(share) for share in kind.by_group[: len(self.groups)]]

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
