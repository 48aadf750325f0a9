"""Vectors as R, pandas, spreadsheets and the TensorBoard projector save them, turned into lines of word2vec text."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lexfield.errors import InputError

Line = tuple[int, bytes]
"""A line's number and its text."""
_NUMBER = re.compile(rb"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf|infinity)|(?-i:NA)", re.IGNORECASE)
COUNTS = frozenset(b"count counts freq frequency rank".split())
"""Headings of numbers that would outweigh the vector, if they were read as a dimension."""
_FEWEST_NUMBERS = 2
"""One comma before a number may be a decimal comma, so it takes two to make a table."""


def is_number(field: bytes) -> bool:
    """Return whether a field is a number, or stands for one that is missing."""
    return bool(_NUMBER.fullmatch(field))


@dataclass(frozen=True)
class RowFormat:
    """How a file's rows are laid out."""

    delimiter: bytes
    """Empty for any run of spaces and tabs."""
    quoted: bool = False
    heading: int = 0
    """The number of the line that names the columns, or 0. It and any title above it are passed over."""
    numbered: bool = False
    """Whether each row starts with its number, as R and pandas write it."""
    word_last: bool = False
    has_words: bool = True

    @classmethod
    def of(cls, opening: list[Line]) -> "RowFormat":
        """Return the layout of a file's first lines."""
        texts = [text for _, text in opening]
        delimiter = next((mark for mark in (b";", b",") if _most(_divides(mark, text) for text in texts)), b"")
        quoted = bool(delimiter) or _most(bool(re.match(rb'(\d+\s+)?"[^"]+"\s', text)) for text in texts)
        rows = [(number, cells) for number, text in opening if (cells := cls(delimiter, quoted).cells(text))]
        heading = _heading(rows)
        body = [cells for number, cells in rows if number > heading]
        word_last = _most(is_number(cells[0]) and not is_number(cells[-1]) for cells in body)
        numbered = bool(heading or delimiter or quoted) and _most(cells[0].isdigit() for cells in body)
        if numbered and word_last:
            numbered = _counts_up([cells[0] for cells in body])
        values = [[cell for cell in cells[numbered:] if cell] for cells in body]
        # A file may well start with tokens such as 1990, but hardly with tokens such as -0.25.
        bare = _most(all(map(is_number, cells)) and not b"".join(cells[:1]).isdigit() for cells in values)
        return cls(delimiter, quoted or bool(heading), heading, numbered, word_last, not bare)

    def cells(self, text: bytes) -> list[bytes]:
        """Split a line, and drop the empty cells that a spreadsheet leaves at its end."""
        if self.quoted and b'"' in text and text.count(b'"') % 2 == 0:
            mark = self.delimiter.decode() or ("\t" if b"\t" in text else " ")
            # Latin-1 maps bytes to characters one to one, so the word is still undecoded when it comes back.
            cells = [cell.encode("latin-1") for cell in _csv_cells(text.decode("latin-1"), mark)]
        else:
            cells = text.split(self.delimiter or None)
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if self.delimiter == b";":
            return [cell.replace(b",", b".") if is_number(cell.replace(b",", b".")) else cell for cell in cells]
        return cells

    def rewrite(self, path: Path, lines: Iterable[Line]) -> Iterable[Line]:
        """Return each row as its word, a tab and its numbers, or as its numbers alone if it has no word."""
        return lines if self == RowFormat(b"") else self._rewritten(path, lines)

    def _rewritten(self, path: Path, lines: Iterable[Line]) -> Iterator[Line]:
        for number, text in lines:
            if number == self.heading and (counts := COUNTS.intersection(map(bytes.lower, self.cells(text)))):
                raise InputError(
                    f"{path}, line {number}: the column {min(counts).decode()!r} is not part of a vector. Delete it."
                )
            cells = self.cells(text)[self.numbered :] if number > self.heading else []
            if not cells:
                continue
            word = cells.pop(-1 if self.word_last else 0) + b"\t" if self.has_words else b""
            if b"" in cells:
                raise InputError(f"{path}, line {number}: a cell among the numbers is empty. Mend or delete the row.")
            yield number, word + b" ".join(cells)


def _csv_cells(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return [text]


def _most(flags: Iterable[bool]) -> bool:
    listed = list(flags)
    return sum(listed) > len(listed) / 2


def _divides(delimiter: bytes, text: bytes) -> bool:
    cells = RowFormat(delimiter, quoted=True).cells(text)
    return sum(map(is_number, cells)) >= max(_FEWEST_NUMBERS, len(cells) - 2)


def _counts_up(cells: list[bytes]) -> bool:
    return any(cells == [b"%d" % (start + step) for step in range(len(cells))] for start in (0, 1))


def _heading(rows: list[tuple[int, list[bytes]]]) -> int:
    """Return the line that names the columns: the last before the numbers start, if it has a name for each."""
    for place, (number, cells) in enumerate(rows[:-1]):
        width = sum(map(is_number, rows[place + 1][1]))
        numbers = [cell for cell in cells if is_number(cell)]
        if _counts_up(numbers) and len(numbers) >= max(_FEWEST_NUMBERS, width - 1):
            return number
        if not numbers and len(cells) >= width >= _FEWEST_NUMBERS:
            # A title may be as long as a row, and pandas' heading below it is made of numbers.
            below = [cell for cell in rows[place + 1][1] if is_number(cell)]
            return rows[place + 1][0] if _counts_up(below) else number
        if len(numbers) > len(cells) / 2:
            break
    return 0
