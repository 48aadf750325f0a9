"""Lines of a corpus, with their documents."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield.errors import some
from lexfield.lexicon.space import SpaceRecord
from lexfield.options.texts import LinesOptions
from lexfield.reports.tables import Table, records
from lexfield.results import base

if TYPE_CHECKING:
    from lexfield.texts.concordance import Line, Spread

_COLUMNS = ["document", "position", "left", "word", "right", "text"]


@dataclass(frozen=True, eq=False, repr=False)
class Lines(base.Result):
    """`lines` has a row for each line, with its document's metadata. `spread` covers every use, shown or not."""

    options: LinesOptions
    space: SpaceRecord
    spread: "Spread"
    periods: pd.DataFrame
    """The uses in each period of a series. It is empty for one space."""
    found: "list[Line]"

    @property
    def title(self) -> str:
        near = f" near {some(self.options.near, 4)}" if self.options.near else ""
        source = self.options.series or self.space.name
        case = ", in lower case" if self.options.lower_case else ""
        case += ", as spelt" if self.options.exact else ""
        limits = restrictions(self.options.where, self.options.excepted)
        return f"Lines of {some(self.options.words, 4)}{near} in {source}{limits}{case}"

    @property
    def lines(self) -> pd.DataFrame:
        columns = ["period", *_COLUMNS] if self.options.series else _COLUMNS
        own = pd.DataFrame([line.record() for line in self.found], columns=columns)
        metadata = pd.DataFrame([line.metadata for line in self.found], dtype=object)
        return own.join(metadata.rename(columns={name: f"source_{name}" for name in columns}))

    def summary(self) -> list[str]:
        if not self.found:
            return ["There are no such lines."]
        told = [f"There {'is' if self.spread.uses == 1 else 'are'} {self.spread.describe()}."]
        if len(self.found) < self.spread.uses:
            told.append(
                "Shown are the first, and others drawn at random from each document in turn. --show gives more."
            )
        return told

    def screen(self) -> list[Table]:
        rows = [(line.period, line.document, line.marked) for line in self.found]
        lines = pd.DataFrame(rows, columns=["period", "document", "line"])
        return [Table("lines", "", lines if self.options.series else lines.drop(columns="period")), *self.tables()[1:]]

    def tables(self) -> list[Table]:
        lines = Table("lines", "Lines", self.lines, "Position counts the words of the document.", verbatim=True)
        return [lines, Table("periods", "Uses in each period", self.periods)] if self.options.series else [lines]

    def data(self) -> dict[str, Any]:
        return {
            "space": None if self.options.series else self.space.name,
            "series": self.options.series,
            "words": list(self.options.words),
            "near": list(self.options.near),
            "where": list(self.options.where),
            "except": self.options.excepted,
            "spread": asdict(self.spread),
            "periods": records(self.periods),
            "lines": [line.record() for line in self.found],
        }

    def headline(self) -> dict[str, Any]:
        return {"uses": self.spread.uses, "documents": self.spread.documents, "dispersion": self.spread.dispersion}

    def methods(self) -> str:
        return (
            f"Using {base.software()}, we took {len(self.found):,} of {self.spread.uses:,} lines: the first, and "
            f"others at random (seed {self.options.random_seed}), one from each document before a second from any."
        )


def restrictions(where: Sequence[str], excepted: Sequence[str]) -> str:
    """Return the end of a title, which says what was left out."""
    documents = f", where {' and '.join(where)}" if where else ""
    return documents + (f", except in {some(excepted, 4)}" if excepted else "")


def evidence_table(evidence: dict[str, "list[Line]"]) -> Table:
    rows = [(word, line.document, line.marked) for word, lines in evidence.items() for line in lines]
    return Table("lines", "Lines", pd.DataFrame(rows, columns=["word", "document", "line"]))
