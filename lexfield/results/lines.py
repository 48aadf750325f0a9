"""Lines of a corpus, with their documents."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield.errors import some
from lexfield.lexicon.space import SpaceRecord
from lexfield.options.texts import LinesOptions
from lexfield.reports.tables import Table
from lexfield.results import base

if TYPE_CHECKING:
    from lexfield.texts.concordance import Line, Spread

_COLUMNS = ["document", "position", "left", "word", "right"]


@dataclass(frozen=True, eq=False, repr=False)
class Lines(base.Result):
    """`lines` has a row for each line, with its document's metadata. `spread` covers every use, shown or not."""

    options: LinesOptions
    space: SpaceRecord
    spread: "Spread"
    found: "list[Line]"

    @property
    def title(self) -> str:
        near = f" near {some(self.options.near, 4)}" if self.options.near else ""
        where = f", where {' and '.join(self.options.where)}" if self.options.where else ""
        return f"Lines of {some(self.options.words, 4)}{near} in {self.space.name}{where}"

    @property
    def lines(self) -> pd.DataFrame:
        own = pd.DataFrame([asdict(line) for line in self.found], columns=_COLUMNS)
        metadata = pd.DataFrame([line.metadata for line in self.found], dtype=object)
        return own.join(metadata.rename(columns={name: f"source_{name}" for name in _COLUMNS}))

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
        rows = [(line.document, line.marked) for line in self.found]
        return [Table("lines", "", pd.DataFrame(rows, columns=["document", "line"]))]

    def tables(self) -> list[Table]:
        return [Table("lines", "Lines", self.lines, "Position counts the words of the document.", verbatim=True)]

    def data(self) -> dict[str, Any]:
        return {
            "space": self.space.name,
            "words": list(self.options.words),
            "near": list(self.options.near),
            "where": list(self.options.where),
            "spread": asdict(self.spread),
            "lines": [line.record() for line in self.found],
        }

    def headline(self) -> dict[str, Any]:
        return {"uses": self.spread.uses, "documents": self.spread.documents, "dispersion": self.spread.dispersion}

    def methods(self) -> str:
        return (
            f"Using {base.software()}, we took {len(self.found):,} of {self.spread.uses:,} lines: the first, and "
            f"others at random (seed {self.options.random_seed}), one from each document before a second from any."
        )
