"""What every result can do."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import pandas as pd

from lexfield.columns import Place
from lexfield.errors import InputError, did_you_mean, some
from lexfield.files import PathLike
from lexfield.notes import Term
from lexfield.options.base import output_path
from lexfield.output import page
from lexfield.output.parts import Rows, Value, plain
from lexfield.output.private_paths import Paths
from lexfield.output.tables import Table, filled, printable, to_csv, to_json, to_r_csv

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from lexfield.output.canvas import Plot


@dataclass(frozen=True, eq=False, repr=False)
class Result(ABC):
    """A command's answer. It shows itself in a notebook, and writes itself as JSON, CSV or a report.

    A result declares its values and tables in `PARTS`, and all of its output follows from those.
    """

    PARTS: ClassVar[tuple[Value | Rows, ...]]
    notes: list[str] = field(default_factory=list, kw_only=True)
    """What the reader should know, such as seeds that were left out."""
    read_as: list[Term] = field(default_factory=list, kw_only=True)
    """What was measured in place of what was typed."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def summary(self) -> list[str]:
        """Return the findings in plain language."""

    @property
    def lead(self) -> str | None:
        """The table that the screen leads with, if that is not the first."""
        return None

    def tables(self) -> list[Table]:
        """Return every table, whole. The first holds what the screen leads with, and is the default for CSV."""
        return [rows.table(self, frame) for rows in self._declared() if (frame := rows.read(self)) is not None]

    def data(self) -> Any:
        """Return what JSON holds, as plain Python values."""
        return {part.key: plain(part.read(self)) for part in self.PARTS if part.key}

    def screen(self) -> list[Table]:
        """Return the tables for a terminal or a notebook cell."""
        return [self.brief(rows.name) for rows in self._declared() if rows.screen and rows.read(self) is not None]

    def declaration(self, name: str) -> Rows:
        return next(rows for rows in self._declared() if rows.name == name)

    def brief(
        self, name: str, frame: pd.DataFrame | None = None, hide: Collection[str] = (), place: Place = "screen"
    ) -> Table:
        """Return a table, or some of its rows, with the columns that a place has room for. Empty ones are left out."""
        rows = self.declaration(name)
        frame = rows.read(self) if frame is None else frame
        assert frame is not None
        hidden = {*hide, *(column.key for column in rows.columns if not column.is_shown(place))}
        return rows.table(self, filled(frame.loc[:, ~frame.columns.isin(hidden)]))

    def _declared(self) -> list[Rows]:
        return sorted((part for part in self.PARTS if isinstance(part, Rows)), key=lambda rows: rows.name != self.lead)

    def closing(self) -> list[str]:
        """Return what comes after those tables. A report has it with the summary."""
        return []

    def plots(self) -> "list[Plot]":
        return []

    def methods(self) -> str:
        """Return a paragraph on how the result was made, to paste into a paper."""
        return ""

    def headline(self) -> dict[str, Any]:
        """Return the few figures that a study lists side by side for steps of this kind."""
        return {}

    @classmethod
    def overview(cls, steps: list[tuple[str, Self]]) -> pd.DataFrame:
        """Return a study's steps of this kind side by side, given each one's label and result."""
        return pd.DataFrame([{"step": label} | result.headline() for label, result in steps])

    def to_json(self) -> str:
        data = self.data()
        told = {"read_as": list(map(asdict, self.read_as)), "notes": self.notes}
        return to_json(data | told if isinstance(data, dict) else data)

    def table_named(self, name: str | None = None) -> Table:
        """Return the table of this name, or else the first."""
        present = {rows.name: (rows, frame) for rows in self._declared() if (frame := rows.read(self)) is not None}
        if name is not None and name not in present:
            raise InputError(
                f"There is no table {name!r}.{did_you_mean(name, present)} Choose from: {some(present, 30)}."
            )
        rows, frame = present[next(iter(present)) if name is None else name]
        return rows.table(self, frame)

    def to_csv(self, table: str | None = None) -> str:
        return to_csv(self.table_named(table).frame)

    def to_r_csv(self, table: str | None = None) -> str:
        return to_r_csv(self.table_named(table).frame)

    def plot(self, name: str | None = None) -> "Figure":
        """Return the result's first figure, or the one of this name."""
        figures = {plot.name: plot.figure for plot in self.plots()}
        if not figures or (name and name not in figures):
            raise InputError(f"There is no such figure. This result has: {some(figures) or 'none'}.")
        return figures[name or next(iter(figures))]

    def image(self, kind: str = "svg", name: str | None = None) -> bytes:
        """Return that figure as the bytes of an svg or png file."""
        from lexfield.output.canvas import render

        return render(self.plot(name), kind)

    def section(self) -> page.Section:
        """Return the result as part of a page, with its short tables before its long ones."""
        tables = sorted((table for table in self.tables() if table.reported), key=lambda table: len(table.frame) > 100)
        return page.Section(
            self.title, self.summary() + self.closing(), self.notes, tables, self.plots(), self.methods()
        )

    def report(self, path: PathLike) -> None:
        """Write one self-contained HTML page."""
        given = vars(self.options).values() if hasattr(self, "options") else []
        page.write_report(output_path(path), Paths(Path.cwd(), given).section(self.section()))

    def __repr__(self) -> str:
        return printable("\n".join([self.title, *self.summary(), *self.closing(), *self.notes]))

    def _repr_html_(self) -> str:
        return page.fragment(page.Section(self.title, self.summary() + self.closing(), self.notes, self.screen()))
