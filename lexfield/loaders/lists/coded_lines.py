"""Review files of corpus lines, in which the user writes each line's sense.

Lexfield only ever adds rows. A row's place in the file means nothing, so the file can be sorted and joined to others.
"""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lexfield.errors import InputError, some
from lexfield.loaders.cells import as_label, is_missing, readings
from lexfield.loaders.lists.review_table import CHECK, ReviewTable
from lexfield.loaders.lists.sheets import Row, unguarded
from lexfield.words import normalise

_SECOND_CODER = re.compile(r"(sense|coder)[_.-]?(2|b)|second_(coder|sense)|sense_coder_?2")
_CHECK = re.compile(r"([kw])([0-9a-f]{16})s(\d{1,10})")
"""The checksum of a document's id (k) or of a line's wording (w), and the seed of the draw.

The letters keep a spreadsheet from taking it for a number.
"""


@dataclass(frozen=True)
class WrittenLine:
    """What one row says."""

    row: Row
    document: str
    position: int | None
    wording: tuple[str, str, str]
    """What stands under `left`, `word` and `right`."""
    checksum: int | None
    """This finds the line even after a spreadsheet has made a number or a date of its document's id."""
    by_document: bool
    """Whether the checksum is of that id, and not of the wording."""
    random_seed: int | None
    sense: str | None
    second_sense: str | None

    @property
    def key(self) -> str:
        """What tells this line from the file's others, wherever it is moved to."""
        said = (self.checksum or self.document, self.position, *map(letters, self.wording))
        return f"{self.position or 0}-{zlib.crc32(repr(said).encode()):08x}"

    def record(self) -> dict[str, str | int | None]:
        values = (self.document, self.position, *self.wording, self.sense)
        return {"key": self.key, **dict(zip(CodedLines.COLUMNS, values, strict=True))}


class CodedLines(ReviewTable):
    """Lines of a corpus, each with its label under `sense`."""

    COLUMNS = ("document", "position", "left", "word", "right", "sense")
    GUARDED_AGAIN = ("document", "left", "word", "right")
    TEXT_COLUMNS = (*GUARDED_AGAIN, "sense")

    def lines(self, second_coder: str | None = None) -> list[WrittenLine]:
        """Return the rows that name a line. A label is spelt as it most often is, so Rank and rank are one."""
        names = [normalise(name) for name in self.header.cells]
        if twice := [name for name in self.COLUMNS if names.count(name) > 1]:
            raise self.sheet.error(
                self.header, f"two columns are called `{twice[0]}`. Rename one; a second coder's is `sense2`."
            )
        second = self._second_column(second_coder)
        labels = [(self.cell(row, "sense"), self.cell(row, second) if second else "") for row in self.rows]
        usual = _usual_spellings(label for pair in labels for label in pair)
        lines = [self._line(row, *map(usual.get, pair)) for row, pair in zip(self.rows, labels, strict=True)]
        return [line for line in lines if line.sense or any(line.wording)]

    def add_line(
        self, cells: dict[str, str | int], checksum: int, by_document: bool, random_seed: int, encoding: str | None
    ) -> None:
        self.add_columns([CHECK])
        written = {name: self.as_cell(value, encoding) for name, value in cells.items()}
        self.add_row(written | {CHECK: f"{'k' if by_document else 'w'}{checksum:016x}s{random_seed}"})

    def cell(self, row: Row, name: str) -> str:
        # A document may be called "# 12", so no row of this file is a comment that has more than one cell.
        column = self.header.find([name])
        return "" if column is None or (row.is_comment and len(row.filled) == 1) else unguarded(row.cell(column))

    def _line(self, row: Row, sense: str | None, second_sense: str | None) -> WrittenLine:
        check = _CHECK.fullmatch(self.cell(row, CHECK).lower())
        left, word, right = (self.cell(row, name) for name in ("left", "word", "right"))
        return WrittenLine(
            row=row,
            document=self.cell(row, "document"),
            position=_position(self.cell(row, "position")),
            wording=(left, word, right),
            checksum=int(check[2], 16) if check else None,
            by_document=bool(check and check[1] == "k"),
            random_seed=int(check[3]) if check else None,
            sense=sense,
            second_sense=second_sense,
        )

    def _second_column(self, named: str | None) -> str | None:
        names = [normalise(name) for name in self.header.cells if name]
        if named is not None:
            if normalise(named) not in set(names) - set(self.COLUMNS):
                others = some(name for name in names if name not in (*self.COLUMNS, CHECK)) or "none"
                raise InputError(f"{self.sheet.path} has no second coder's column {named!r}. Its others are: {others}.")
            return normalise(named)
        found = list(filter(_SECOND_CODER.fullmatch, names))
        if len(found) > 1:
            raise InputError(f"Which is the second coder's column: {' or '.join(found)}? Name it with --second-coder.")
        return found[0] if found else None


def listed_lines(path: Path, encoding: str | None = None) -> list[dict[str, str | int | None]]:
    """Return each line of a review file, in order, with the key by which `record_sense` finds it."""
    return [line.record() for line in CodedLines.read(path, encoding).lines()]


def record_sense(path: Path, key: str, sense: str | None, encoding: str | None = None) -> None:
    """Write a label beside the line that has this key, or take it back with None."""
    if sense is not None and _is_blank(sense.strip()):
        raise InputError(f"{sense!r} would be read as an empty cell. Choose another label.")
    with CodedLines.editing(path, encoding) as table:
        rows = [line.row for line in table.lines() if line.key == key]
        if not rows:
            raise InputError(f"That line is no longer in {path}. Run `uses` again, to read the file as it is now.")
        for row in rows:
            table.put(row, "sense", " ".join((sense or "").split()))


def letters(text: str) -> str:
    """Return what no spreadsheet or editor changes in a quotation: its letters and digits, in lower case.

    >>> letters("Don't -- go!")
    'dontgo'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _position(cell: str) -> int | None:
    """Read a whole number, which may have gained a mark between its thousands, or decimals."""
    return max((int(value) for value in readings(cell).values() if value.is_integer()), default=None)


def _is_blank(label: str) -> bool:
    """Return whether this is how a program saves an empty cell. N/A and a dash are a coder's: no sense applies."""
    return is_missing(label) and label not in ("N/A", "n/a", "-")


def _usual_spellings(labels: Iterable[str]) -> dict[str, str]:
    def folded(label: str) -> str:
        return normalise(as_label(unicodedata.normalize("NFKC", label).rstrip(".")))

    counts = Counter(label for label in labels if not _is_blank(label))
    usual = {folded(label): " ".join(label.split()) for label, _ in counts.most_common()[::-1]}
    return {label: usual[folded(label)] for label in counts}
