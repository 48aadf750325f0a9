"""How a file would be read."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from lexfield.errors import some
from lexfield.reports.tables import Table
from lexfield.results.base import Result


class Column(NamedTuple):
    """A column of metadata, or a dictionary's category."""

    name: str
    distinct: int
    values: list[str]
    """The commonest, or the first."""


class LeftOut(NamedTuple):
    what: str
    times: int
    example: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Inspection(Result):
    """The layout of a file, what is read from it, and what is not."""

    source: str
    layout: str
    why: str
    """A sentence on why the file is read that way."""
    findings: list[str] = field(default_factory=list)
    documents: int | None = None
    words: int | None = None
    columns: list[Column] = field(default_factory=list)
    first: list[dict[str, Any]] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    sampled: bool = False
    """Whether the counts are of a part of the source only."""
    columns_title: str = "Metadata"
    first_title: str = "The first documents"

    @property
    def title(self) -> str:
        return f"How {self.source} is read"

    def summary(self) -> list[str]:
        return [f"Layout: {self.layout}. {self.why}", *self.findings]

    def tables(self) -> list[Table]:
        first = pd.DataFrame([{key: _in_a_cell(value) for key, value in row.items()} for row in self.first])
        columns = pd.DataFrame(
            [(each.name, each.distinct, "; ".join(each.values)) for each in self.columns], columns=Column._fields
        )
        return [
            Table("first", self.first_title, first),
            Table("columns", self.columns_title, columns),
            Table("left_out", "Left out", pd.DataFrame(self.left_out, columns=LeftOut._fields)),
        ]

    def screen(self) -> list[Table]:
        return [table for table in self.tables() if not table.frame.empty]

    def data(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "layout": self.layout,
            "why": self.why,
            "sampled": self.sampled,
            "documents": self.documents,
            "words": self.words,
            "columns": [column._asdict() for column in self.columns],
            "first": self.first,
            "left_out": [each._asdict() for each in self.left_out],
        }


def _in_a_cell(value: Any) -> Any:
    return some((f"{name}={cell}" for name, cell in value.items()), 4) if isinstance(value, dict) else value
