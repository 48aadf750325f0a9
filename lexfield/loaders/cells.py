"""What all tables share: what divides their cells, which cells have no value, and what numbers they hold."""

import math
import re
from collections.abc import Iterable

from lexfield.errors import InputError

DELIMITERS = "\t;,"
"""In order of preference: a file with semicolons may have decimal commas too."""
_MISSING = frozenset(("", "-", ".", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null"))
"""As R, pandas, Stata, SQL and spreadsheets write it. Case matters, since Nan and Nat are names."""
_CODE = re.compile(r"[A-Z]{2,4}")
_NOTATIONS = {
    decimal: re.compile(
        rf"[-+]?(?:(?:\d+(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
        rf"|[1-9]\d?\d?(?P<thousands>[{other}'\u2019 \u00a0\u202f])\d{{3}}"
        rf"(?:(?P=thousands)\d{{3}})*(?:[{decimal}]\d+)?)"
    )
    for decimal, other in (".,", ",.")
}
"""A number by its decimal mark. The other mark, a space or an apostrophe may stand between its thousands."""


class NumberUnclear(InputError):
    """The mark in a cell may be for decimals or for thousands, and the rest of its column does not tell."""

    def __init__(self, cell: str, column: str) -> None:
        super().__init__(
            f"{cell} may have decimals or thousands, and {column} does not show which. Write thousands without a "
            f"mark, as {re.sub('[.,]', '', cell)}, or decimals with a fourth place, as {cell}0."
        )
        self.cell = cell


def readings(cell: str) -> dict[str, float]:
    """Return the number that a cell may be, by each decimal mark that fits it. Only `numbers` chooses.

    >>> readings("1,200"), readings("1,5"), readings("nan")
    ({'.': 1200.0, ',': 1.2}, {',': 1.5}, {})
    """
    text, found = cell.replace("\u2212", "-"), {}
    for decimal, notation in _NOTATIONS.items():
        if match := notation.fullmatch(text):
            found[decimal] = float(text.replace(match["thousands"] or " ", "").replace(decimal, "."))
    return {decimal: value for decimal, value in found.items() if math.isfinite(value)}


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def numbers(cells: Iterable[str], column: str, *, decimal_marks: str = "") -> dict[str, float]:
    """Return the value of each cell of a column that is a number. `column` is what a refusal calls it.

    A cell such as 1,200 takes the decimal mark that the other cells show, and is refused if they show none, or both.
    `decimal_marks` are those that the source is known never to put between thousands.

    >>> numbers(["1,200", "0,5", "many"], "the weight"), numbers(["1,200", "0.5"], "the weight")
    ({'1,200': 1.2, '0,5': 0.5}, {'1,200': 1200.0, '0.5': 0.5})
    """
    read = {cell: own for cell in dict.fromkeys(cells) if (own := readings(cell))}
    shown = {decimal for own in read.values() if len(own) == 1 for decimal in own}
    values = {}
    for cell, own in read.items():
        possible = set(own.values())
        if len(possible) > 1:
            possible = {own[decimal] for decimal in set(decimal_marks) & set(cell) or shown}
        if len(possible) != 1:
            raise NumberUnclear(cell, column)
        (values[cell],) = possible
    return values


def as_label(cell: str) -> str:
    """Return a label without what saving a table may do to a number. Its decimals stay: 1.10 is not section 1.1.

    >>> [as_label(cell) for cell in ("01", "1.0", "1,5", "1.10", "1,000")]
    ['1', '1', '1.5', '1.10', '1,000']
    """
    if whole := re.fullmatch(r"\+?(-?)0*(\d+)(?:[.,]00?)?", cell):
        return whole[1] + whole[2]
    return cell.replace(",", ".") if readings(cell).keys() == {","} else cell


def is_missing(cell: str, column: Iterable[str] = ()) -> bool:
    """Return whether a cell stands for no value. So does NA, unless the rest of its column is codes like it.

    >>> is_missing("NA", ["Austen", "NA"]), is_missing("NA", ["US", "NA", ""]), is_missing("Nan")
    (True, False, False)
    """
    if cell != "NA":
        return cell in _MISSING
    has_codes = False
    for other in column:
        if other != "NA" and other not in _MISSING:
            if not _CODE.fullmatch(other) or other == "TRUE":
                return True
            has_codes = True
    return not has_codes


def find_delimiter(lines: list[str]) -> str:
    """Return the mark that divides the most of these lines, outside quotation marks.

    >>> find_delimiter(["word;rating\\n", "joy;7,5\\n"])
    ';'
    """
    return max(DELIMITERS, key=lambda mark: lines_divided(lines, mark))


def lines_divided(lines: list[str], delimiter: str) -> int:
    unquoted = re.sub(r'"[^"]*"', "q", "".join(lines))
    # A tab that only pads a line divides nothing.
    return sum(delimiter in line.strip() for line in unquoted.split("\n"))
