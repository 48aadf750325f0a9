"""What all tables share: what divides their cells, and which cells have no value."""

import re
from collections.abc import Iterable

DELIMITERS = "\t;,"
"""In order of preference: a file with semicolons may have decimal commas too."""
_MISSING = frozenset(("", "-", ".", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null"))
"""As R, pandas, Stata, SQL and spreadsheets write it. Case matters, since Nan and Nat are names."""
_CODE = re.compile(r"[A-Z]{2,4}")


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
