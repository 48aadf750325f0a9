"""What is known of documents: a table joined to them by name, and conditions that choose among them."""

import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from lexfield.arrays import Mask
from lexfield.errors import InputError, did_you_mean, some
from lexfield.loaders.cells import as_label, numbers, readings
from lexfield.loaders.corpora import dates
from lexfield.loaders.corpora.corpus_tables import headings
from lexfield.loaders.corpora.document import Description, Document, filled
from lexfield.loaders.lists.sheets import HEADER_WITHIN, Row, read_sheet
from lexfield.words import normalise

_KEYS = ("file", "filename", "file_name", "path", "document", "doc_id", "id", "name")
_ENDINGS = re.compile(r"(\.[a-z][a-z0-9]{1,5})?(\.gz|\.bz2|\.xz)?$")
_CONDITION = re.compile(r"([^=!<>]+?)\s*(!=|<=|>=|==?|<|>)\s*(.*)", re.DOTALL)
_ORDERS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def column_named(name: str, columns: Collection[str]) -> str | None:
    """Return the column that a user means, whatever its case, spaces and hyphens."""

    def plain(text: str) -> str:
        return normalise(text).replace("-", "_")

    return name if name in columns else next((column for column in columns if plain(column) == plain(name)), None)


def no_column(name: str, columns: Collection[str]) -> InputError:
    known = f"Their columns: {some(columns, 40)}."
    if set(columns) <= {"document", "file"}:
        known = "They have no metadata. Load them with --metadata TABLE, adding --replace if the space exists."
    hint = did_you_mean(name.lower(), (column.lower() for column in columns))
    return InputError(f"The documents have no column {name!r}.{hint} {known}")


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/").removeprefix("./")


def _spellings(file: str) -> list[str]:
    """Return the ways in which a table may name a file, the most exact first."""
    whole, last = _key(file), _key(file).rpartition("/")[2]
    return [whole, last, *(_ENDINGS.sub("", name, count=1) for name in (whole, last))]


@dataclass
class MetadataTable:
    """A table with a row for each file, or for each document by its id."""

    path: Path
    rows: dict[str, dict[str, str]]
    """By the cell that names the file, as it is written."""
    by_file: bool
    notes: tuple[str, ...]
    _names: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _used: set[str] = field(default_factory=set)
    _without: dict[str, None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for cell in self.rows:
            for spelling in dict.fromkeys(_spellings(cell)) if self.by_file else [_key(cell)]:
                self._names[spelling].append(cell)

    @classmethod
    def read(cls, path: Path, encoding: str | None, files: list[str]) -> "MetadataTable":
        """Read a table, and find the column that names the most of these files."""
        sheet = read_sheet(path, encoding, comments=True)
        if len(sheet.rows) < 2:
            raise InputError(f"{path} needs a row of headings, and under it a row for each file.")
        widest = max(len(row.filled) for row in sheet.rows[:HEADER_WITHIN])
        header = next(row for row in sheet.rows if len(row.filled) > widest / 2)
        rows, known = sheet.below(header), {spelling for file in files for spelling in _spellings(file)}

        def named(column: int) -> tuple[int, bool]:
            cells = {row.cell(column) for row in rows} - {""}
            return sum(not known.isdisjoint(_spellings(cell)) for cell in cells), column == header.find(_KEYS)

        key = max(range(len(header.cells)), key=named)
        by_file, ids = named(key)[0] > 0, header.find(("id",))
        # A table with a row for each speech also names the file, which many speeches share.
        naming = (column for column in range(len(header.cells)) if named(column)[0])
        if ids is not None and not _repeats(rows, ids) and any(_repeats(rows, column) for column in naming):
            key, by_file = ids, False
        if not known.isdisjoint(_spellings(header.cell(key))) and header.find(_KEYS) != key:
            raise sheet.error(header, "the table needs a row of headings above its first file.")
        columns, by_name = headings(header), dict[str, dict[str, str]]()
        for row in (row for row in rows if row.cell(key)):
            _check_width(path, row, header)
            cells = filled({heading: row.cell(column) for column, heading in columns.items()})
            if by_name.setdefault(row.cell(key), cells) != cells:
                raise sheet.error(row, f"{row.cell(key)!r} has a row already, and this one differs. Keep one.")
        return cls(path, by_name, by_file, sheet.notes)

    def row_of(self, document: Document) -> dict[str, str]:
        name = document.file if self.by_file else document.id
        spellings = _spellings(name) if self.by_file else [_key(name)]
        cells = next((cells for spelling in spellings if (cells := self._names.get(spelling))), [])
        # A row for a/1.txt says nothing of b/1.txt.
        folder = _key(name).rpartition("/")[0]
        cells = [
            cell
            for cell in cells
            if not folder or f"/{_key(cell)}".rpartition("/")[0].endswith(folder) or "/" not in _key(cell)
        ]
        if len(cells) > 1:
            raise InputError(f"{self.path} has several rows that could be {name}: {some(cells)}. Keep one.")
        self._used.update(cells)
        if not cells:
            self._without[name] = None
        return self.rows[cells[0]] if cells else {}

    def account(self) -> list[str]:
        """Return what did not match, once every document has been looked up."""
        kind = "files" if self.by_file else "documents"
        if not self._used:
            raise InputError(
                f"No column of {self.path} names the corpus's files or documents, such as {some(self._without, 3)}."
            )
        notes = list(self.notes)
        if self._without:
            notes.append(
                f"{self.path.name} has no row for {len(self._without):,} of the {kind}: {some(self._without)}."
            )
        if unused := [cell for cell in self.rows if cell not in self._used]:
            notes.append(f"Rows of {self.path.name} that match none of the {kind} ({len(unused):,}): {some(unused)}.")
        return notes


def _repeats(rows: list[Row], column: int) -> bool:
    cells = [row.cell(column) for row in rows if row.cell(column)]
    return len(set(cells)) < len(cells)


def _check_width(path: Path, row: Row, header: Row) -> None:
    if row.filled[-1] >= len(header.cells):
        raise InputError(
            f"{path}, line {row.line}: it has more cells than the header. A cell with a comma needs quotes."
        )


@dataclass(frozen=True)
class Condition:
    """One `--where`. Several values for one column are alternatives."""

    column: str
    sign: str
    values: tuple[str, ...]

    def holds(self, cell: str | None, column: "Column") -> bool:
        """Return whether a cell passes. A blank one passes only a test for being blank, or for not being a value."""
        if self.sign in ("=", "!="):
            return any(_same(cell, value, column) for value in self.values) == (self.sign == "=")
        if cell is None or dates.is_unknown(cell):
            return False
        return _ORDERS[self.sign](*self._comparable(cell, self.values[0], column))

    def _comparable(self, cell: str, value: str, column: "Column") -> tuple[float, float]:
        own, wanted = column.number(cell), column.number(value)
        time, wanted_time = dates.moment(cell), dates.moment(value)
        if own is not None and wanted is not None:
            # A whole number and a time are in the same order unless they differ in precision.
            if not time or not wanted_time or (time.parts == wanted_time.parts and "." not in cell):
                return own, wanted
            # Only the whole column tells whether 104105 is a number or May 1041, and 3.1995 a number or a March.
            time = column.times.get(cell)
        elif not (time and wanted_time):
            # And whether 3/5/1950 is in March or in May.
            time, wanted_time = time or column.times.get(cell), wanted_time or column.times.get(value)
        if time and wanted_time:
            # A date is in a year, neither before nor after it.
            parts = min(time.parts, wanted_time.parts)
            return time.years(parts), wanted_time.years(parts)
        if own is None or wanted is None:
            raise InputError(
                f"--where {self.column}{self.sign}{value} needs numbers, or dates such as 1995-03-01, and one is "
                f"{cell if wanted_time or wanted is not None else value!r}."
            )
        return own, wanted


@dataclass(frozen=True)
class Column:
    """One column of all documents. Its cells are fetched only when one of them means nothing sure alone."""

    name: str
    fetch: Callable[[], Iterable[str]]

    @cached_property
    def cells(self) -> dict[str, None]:
        return dict.fromkeys(self.fetch())

    @cached_property
    def times(self) -> dict[str, dates.Moment]:
        """Each cell as a time, if the column as a whole can be read so in just one way."""
        known = [cell for cell in self.cells if not dates.is_unknown(cell)]
        found = dates.moments(known)
        return dict(zip(known, found[0], strict=True)) if len(found) == 1 else {}

    @cached_property
    def _numbers(self) -> dict[str, float]:
        return numbers(self.cells, f"the column {self.name}")

    @cached_property
    def _has_other_notation(self) -> bool:
        return any("." not in readings(cell) for cell in self._numbers)

    def is_section(self, text: str) -> bool:
        """Return whether this is like 1.10 in a column that has 1.1 too, so that its point may not be decimal."""
        return bool(re.fullmatch(r"\d+\.[1-9]0", text)) and text in self.cells and text[:-1] in self.cells

    def number(self, text: str) -> float | None:
        """Return the value of a cell, or of what was typed to compare with the cells."""
        if self.is_section(text):
            raise InputError(
                f"The column {self.name} has both {text[:-1]} and {text}. If they are labels, such as sections, they "
                "have no size: choose them with =. If they are one number, write it one way."
            )
        if len(possible := set(readings(text).values())) < 2:
            return next(iter(possible), None)
        if text in self._numbers:
            return self._numbers[text]
        # What is typed need not be in the column's notation. Its point is decimal, unless the column's is not.
        marks = "" if self._has_other_notation else "."
        return numbers([text], f"what was typed for {self.name}", decimal_marks=marks)[text]


def _same(cell: str | None, value: str, column: Column) -> bool:
    if cell is None:
        # NA asks for the blanks, unless it is one of the column's values, as it is among countries.
        return "NA" not in column.cells if value.upper() == "NA" else not filled({"": value})
    if normalise(as_label(cell)) == normalise(as_label(value)):
        return True
    # Otherwise only the marks between thousands may differ, as in 1,200 and 1200.
    digits = [re.sub(r"\D", "", as_label(text)) for text in (cell, value)]
    may_be_equal = digits[0] == digits[1] and set(readings(cell).values()) & set(readings(value).values())
    return bool(may_be_equal) and column.number(cell) == column.number(value)


def conditions(where: Iterable[str]) -> list[Condition]:
    """Read conditions such as `year<1880`.

    >>> conditions(["sex=F", "sex = M"])
    [Condition(column='sex', sign='=', values=('F', 'M'))]
    """
    found: list[Condition] = []
    for text in where:
        if not (match := _CONDITION.fullmatch(text.strip())):
            raise InputError(f"--where takes COLUMN=VALUE, or !=, <, <=, > or >= in place of =, not {text!r}.")
        column, sign, values = match[1], match[2].replace("==", "="), (match[3],)
        earlier = [each for each in found if (each.column, each.sign) == (column, "=") and sign == "="]
        found = [each for each in found if each not in earlier]
        found.append(Condition(column, sign, (*(value for each in earlier for value in each.values), *values)))
    return found


def cells_of(document_id: str, file: str, metadata: Mapping[str, str]) -> dict[str, str]:
    """Return a document's metadata, with the two columns that every document has."""
    return {"document": document_id, "file": file} | dict(metadata)


def matching(documents: Sequence[Description], where: Sequence[str]) -> Mask:
    """Return which of a tokenised corpus's documents pass every condition."""
    if not where:
        return np.ones(len(documents), dtype=bool)
    rows = [cells_of(name, file, metadata) for name, file, metadata, _ in documents]
    wanted = Filter(where, lambda: rows)
    passed = list(map(wanted.passes, rows))
    wanted.check()
    return np.array(passed)


class Filter:
    """Applies conditions to documents one by one, and afterwards refuses a column or a value that none had."""

    def __init__(self, where: Sequence[str], all_rows: Callable[[], Iterable[Mapping[str, str]]] = list) -> None:
        """`all_rows` gives the cells of every document. It is called only for a cell that means nothing sure alone."""

        def cells(name: str) -> Iterable[str]:
            return (row[column] for row in all_rows() if (column := column_named(name, row)))

        self._where, self._conditions = where, conditions(where)
        self._whole = {each.column: Column(each.column, partial(cells, each.column)) for each in self._conditions}
        self._columns: dict[str, None] = {}
        self._values: dict[str, dict[str, None]] = {each.column: {} for each in self._conditions}
        self._passed = 0

    def passes(self, cells: Mapping[str, str]) -> bool:
        if not self._conditions:
            return True
        self._columns |= dict.fromkeys(cells)
        own = {name: cells[column] for name in self._values if (column := column_named(name, cells))}
        for name, cell in own.items():
            self._values[name][cell] = None
        passed = all(each.holds(own.get(each.column), self._whole[each.column]) for each in self._conditions)
        self._passed += passed
        return passed

    def check(self) -> None:
        for each in self._conditions:
            if not (cells := self._values[each.column]):
                raise no_column(each.column, self._columns)
            for value in each.values if each.sign in ("=", "!=") else ():
                if not any(_same(cell, value, self._whole[each.column]) for cell in (*cells, None)):
                    hint = did_you_mean(value, cells)
                    raise InputError(f"No document has the {each.column} {value!r}.{hint} They have: {some(cells)}.")
        if self._conditions and not self._passed:
            raise InputError(f"No document has {' and '.join(self._where)}.")
