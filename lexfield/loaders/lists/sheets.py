"""Rows and columns from a text file or a workbook, as people and spreadsheets save them."""

import csv
import io
import math
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lexfield.errors import InputError
from lexfield.loaders.binary_tables import is_binary_table, read_cells
from lexfield.loaders.cells import NumberUnclear, find_delimiter, lines_divided, numbers, readings
from lexfield.loaders.frames import FRAMES
from lexfield.loaders.text import format_suffix, open_text, refuse_nul
from lexfield.words import normalise

HEADER_WITHIN = 20
MAX_CHARACTERS = 100_000_000
MAX_LINES = 4_000_000
_HASHTAG = re.compile(r"#\w\S*")
_SIGNS = r"'*[=+\-@\uff1d\uff0b\uff0d\uff20#;]"
"""What a spreadsheet takes for the start of a formula, or a list for the start of a comment."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    @property
    def is_comment(self) -> bool:
        """Whether the row starts with a # that is neither a hashtag's nor the heading of a column of row numbers."""
        first, *others = (cell for cell in self.cells if cell)
        return first.startswith("#") and not _HASHTAG.fullmatch(first) and not (first == "#" and others)

    def find(self, names: Collection[str]) -> int | None:
        """Return the column of the first of these names that the row has."""
        cells = [normalise(cell.rstrip(":*").lstrip("#")) for cell in self.cells]
        return next((cells.index(name) for name in names if name in cells), None)


@dataclass(frozen=True)
class Sheet:
    """A file's rows, without padding or empty rows."""

    path: Path
    delimiter: str
    rows: list[Row]
    notes: tuple[str, ...] = ()
    """What the user should know of how it was read, such as which of a workbook's sheets this is."""

    def is_known_header(self, row: Row) -> bool:
        """A data frame names its columns, so there nothing has to be told from the cells."""
        return row.line == 1 and format_suffix(self.path) in FRAMES

    def header(self, *roles: Collection[str]) -> tuple[Row, list[int]] | None:
        """Find the row, below any title, that has a name for each role, and return it with their columns."""
        for row in self.rows[:HEADER_WITHIN]:
            columns = [column for names in roles if (column := row.find(names)) is not None]
            if len(set(columns)) == len(roles):
                return row, columns
        return None

    def below(self, header: Row) -> list[Row]:
        """Return the rows under a header, without repeats of it, as joined files have."""
        repeats = len(header.filled) > 1
        return [row for row in self.rows if row.line > header.line and not (repeats and row.cells == header.cells)]

    def numbers(self, rows: list[Row], place: int, *, any_scale: bool = False) -> dict[str, float]:
        """Return the value of each cell of a column that is a number, with or without a per cent sign.

        With `any_scale` they will only be correlated, so if all are like 4.531, both readings give one result.
        """
        bare = {row.cell(place): row.cell(place).removesuffix("%").rstrip() for row in rows}
        all_alike = any_scale and all(re.fullmatch(r"-?\d+\.\d{3}", text) for text in filter(readings, bare.values()))
        # A binary table holds numbers, and its reader writes them with a point.
        marks = "." if all_alike or is_binary_table(self.path) else ""
        try:
            values = numbers(bare.values(), f"column {place + 1}", decimal_marks=marks)
        except NumberUnclear as error:
            raise self.error(next(row for row in rows if bare[row.cell(place)] == error.cell), error.message) from None
        return {cell: values[text] for cell, text in bare.items() if text in values}

    def error(self, row: Row, cause: str) -> InputError:
        return InputError(f"{self.path}, line {row.line}: {cause}")

    def unrecognised(self, expected: str, advice: str) -> InputError:
        """Return a refusal that shows the file's first three rows."""
        shown = "".join(f"  line {row.line}: {self.delimiter.join(row.cells)[:100]!r}\n" for row in self.rows[:3])
        return InputError(f"{self.path} is not {expected} in a form that Lexfield knows. It begins:\n{shown}{advice}")


def read_sheet(path: Path, encoding: str | None = None, *, comments: bool = False) -> Sheet:
    """Read a list, CSV, TSV or workbook. Comments, which start with # or ;, are dropped unless asked for."""
    notes: tuple[str, ...] = ()
    rows: Iterable[Row]
    if is_binary_table(path):
        table, notes = read_cells(path)
        delimiter, rows = "\t", (Row(line, cells) for line, cells in enumerate(table, 1))
    else:
        lines = read_lines(path, encoding)
        delimiter, rows = _split(path, lines if comments else _without_comments(path, lines))
    kept = [row for row in rows if row.filled and (comments or not row.is_comment)]
    return Sheet(path, delimiter, _with_row_names_headed(kept), notes)


def read_lines(path: Path, encoding: str | None) -> list[str]:
    """Return the lines of a text file that is small enough to hold, each with its line end."""
    with open_text(path, encoding) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES:
        raise InputError(
            f"{path} is over the limit for a list or table: {MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines."
        )
    refuse_nul(text, path, 1)
    return list(io.StringIO(text))


def is_spreadsheet(path: Path) -> bool:
    """Return whether a file's name says that it is a table, which may well have a header."""
    return format_suffix(path) in (".csv", ".tsv", ".dicx") or is_binary_table(path)


def guarded(text: str) -> str:
    """Put an apostrophe before text that would be taken for a formula or a comment.

    >>> guarded("=A1"), unguarded("'=A1"), unguarded("'tis")
    ("'=A1", '=A1', "'tis")
    """
    return f"'{text}" if re.match(_SIGNS, text) and not _HASHTAG.fullmatch(text) else text


def unguarded(cell: str) -> str:
    """Return a cell without the apostrophe that kept it from being a formula or a comment."""
    return re.sub(f"^'(?={_SIGNS})", "", cell)


def ends_in_total(rows: list[Row]) -> bool:
    """Return whether the last row is called a total, and holds the sum of a column above it."""
    if len(rows) < 3 or rows[-1].find(("total", "totals", "grand_total", "sum")) is None:
        return False
    return any(
        math.isclose(total, sum(readings(row.cell(column)).get(decimal, 0) for row in rows[:-1]), rel_tol=1e-3)
        for column in rows[-1].filled
        for decimal, total in readings(rows[-1].cell(column)).items()
        if total
    )


def _without_comments(path: Path, lines: list[str]) -> list[str]:
    """Take out what a semicolon marks as a comment, unless semicolons divide this file's columns."""
    comment = re.compile(r";+(\s|$)" if is_spreadsheet(path) else ";")
    others = [line for line in lines if line.strip() and not comment.match(line) and not line.startswith("# ")]
    if not others or sum(";" in line for line in others) > len(others) / 2:
        return lines
    kept = ["\n" if comment.match(line) else line for line in lines]
    return kept if is_spreadsheet(path) else [re.sub(r" ;.*", "", line) for line in kept]


def _split(path: Path, lines: list[str]) -> tuple[str, Iterator[Row]]:
    # Excel's hint at the delimiter, and the fences round a list that was copied from Markdown.
    lines = ["\n" if re.fullmatch(r"(sep=.|```\w*)\s*", line) else line for line in lines]
    data = [line for line in lines[:1000] if line.strip() and not re.match(r"\s*#(\s|#|$)", line)][:200]
    delimiter = find_delimiter(data)
    # R's write.table divides its quoted cells by spaces.
    if data[1:] and all(re.match(r'"[^"]*" \S', line) for line in data[1:]) and not lines_divided(data, delimiter):
        delimiter = " "
    return delimiter, _rows(path, "".join(lines), delimiter)


def _with_row_names_headed(rows: list[Row]) -> list[Row]:
    """Line a header up with its columns where R has numbered the rows and given the numbers no heading."""
    if len(rows) > 2 and all(
        len(row.cells) == len(rows[0].cells) + 1 and row.cells[0] == str(place) for place, row in enumerate(rows[1:], 1)
    ):
        return [Row(rows[0].line, ["", *rows[0].cells]), *rows[1:]]
    return rows


def _rows(path: Path, text: str, delimiter: str) -> Iterator[Row]:
    # An unclosed quote swallows the rest of the file. A last line that must come back alone shows when it has.
    reader = csv.reader(io.StringIO(text + "\n\0"), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            if cells and cells[-1].endswith("\0"):
                raise csv.Error("a quotation mark is never closed")
            yield Row(line, [cell.strip().lstrip("\ufeff") for cell in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}. Check its quotation marks.") from error
