"""A table that both Lexfield and the user write in. Whatever the user has put there stays."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

from lexfield.errors import InputError
from lexfield.files import taking_turns, write_whole
from lexfield.loaders.binary_tables import is_binary_table
from lexfield.loaders.cells import is_number
from lexfield.loaders.lists.sheets import Row, Sheet, guarded, read_sheet, unguarded

CHECK = "lexfield_check"


@dataclass
class ReviewTable:
    """A review file's table. `rows` are those under the header."""

    COLUMNS: ClassVar[tuple[str, ...]]
    """The columns by which this kind of file is known. A new one begins with them."""
    TEXT_COLUMNS: ClassVar[tuple[str, ...]]
    """The columns in which Lexfield writes text that a spreadsheet might run as a formula."""
    GUARDED_AGAIN: ClassVar[tuple[str, ...]]
    """Those of them that are made safe at every write, since a spreadsheet may have dropped the apostrophe."""

    sheet: Sheet
    header: Row
    rows: list[Row]

    @classmethod
    def of(cls, sheet: Sheet) -> Self | None:
        """Return the review in a table, or None if it has no header with the columns of this kind."""
        found = sheet.header(*([name] for name in cls.COLUMNS))
        return found and cls(sheet, found[0], sheet.below(found[0]))

    @classmethod
    def read(cls, path: Path, encoding: str | None = None) -> Self:
        """Return what a review file holds. One that does not exist yet is empty."""
        sheet = read_sheet(path, encoding, comments=True) if path.exists() else Sheet(path, ",", [])
        review = cls.of(sheet) if sheet.rows else cls(sheet, Row(0, list(cls.COLUMNS)), [])
        if review is None:
            *others, last = (f"`{name}`" for name in cls.COLUMNS)
            raise InputError(
                f"{path} is not a review file: it has no header with {', '.join(others)} and {last}. It was left as it "
                "is."
            )
        return review

    @classmethod
    @contextmanager
    def editing(cls, path: Path, encoding: str | None) -> Iterator[Self]:
        """Read a review under a lock, and write it back whole. Threads and processes take turns."""
        if is_binary_table(path) or path.suffix.lower() in (".gz", ".bz2", ".xz", ".zip"):
            raise InputError(f"Lexfield cannot write a {path.suffix} file. Save {path} as CSV, and give that instead.")
        with taking_turns(path):
            review = cls.read(path, encoding)
            yield review
            review._write(encoding)

    @property
    def delimiter(self) -> str:
        return "\t" if self.sheet.path.suffix.lower() == ".tsv" else self.sheet.delimiter

    def cell(self, row: Row, name: str) -> str:
        column = self.header.find([name])
        return "" if column is None or row.is_comment else unguarded(row.cell(column))

    def add_columns(self, names: Sequence[str]) -> None:
        """Add those that are missing, beyond every cell that the user has filled."""
        if missing := [name for name in names if self.header.find([name]) is None]:
            width = max(row.filled[-1] for row in [self.header, *self.rows]) + 1
            self.header = Row(self.header.line, [*map(self.header.cell, range(width)), *missing])

    def add_row(self, cells: Mapping[str, str]) -> Row:
        row = Row(0, [""] * len(self.header.cells))
        for name, text in cells.items():
            self.put(row, name, text)
        self.rows.append(row)
        return row

    def put(self, row: Row, name: str, text: str) -> None:
        if (column := self.header.find([name])) is not None:
            row.cells.extend([""] * (column + 1 - len(row.cells)))
            row.cells[column] = guarded(text) if name in self.TEXT_COLUMNS else text

    def as_cell(self, value: str | float | None, encoding: str | None) -> str:
        """Return a value as this file spells it."""
        if isinstance(value, float):
            return f"{value:.4g}".replace(".", "," if self.delimiter == ";" else ".")
        text = "" if value is None else " ".join(str(value).split())
        return text.encode(encoding, errors="replace").decode(encoding) if encoding else text

    def _write(self, encoding: str | None) -> None:
        path = self.sheet.path
        for row in self.rows:
            for column in self.GUARDED_AGAIN:
                if text := self.cell(row, column):
                    self.put(row, column, text)
        above = [row for row in self.sheet.rows if row.line < self.header.line]
        table = io.StringIO()
        writer = csv.writer(table, delimiter=self.delimiter, lineterminator="\n")
        writer.writerows(row.cells for row in [*above, self.header, *self.rows])
        try:
            # Spreadsheets take a file for UTF-8 only if it has a byte-order mark.
            write_whole(path, table.getvalue().encode(encoding or "utf-8-sig"))
        except UnicodeEncodeError as error:
            unfit = error.object[error.start : error.end]
            raise InputError(f"{unfit!r} cannot be written to {path} in {encoding}. Save it as UTF-8.") from error


def plain(cell: str) -> str:
    """Return a cell without what saving it again may change: how a number is spelt, and true becoming TRUE."""
    # The checksums in existing files rest on this spelling, in which a comma is always decimal. No value is read here.
    if is_number(cell):
        with suppress(ValueError):
            return repr(float(cell.replace(",", ".").replace("\u2212", "-")))
    return cell.lower() if cell in ("TRUE", "FALSE") else cell
