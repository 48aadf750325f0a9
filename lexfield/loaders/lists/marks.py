"""What a column beside a dictionary's words holds: marks that say yes and no, numbers, or text."""

import re
from enum import Enum, auto

from lexfield.loaders.cells import is_missing
from lexfield.loaders.lists.sheets import Row, number
from lexfield.words import normalise

_MARKS = dict.fromkeys(("x", "y", "yes", "true", "\u2713", "\u2714"), 1.0) | dict.fromkeys(("n", "no", "false"), 0.0)
_YEAR = re.compile(r"-?(19|20)\d\d([.,]0+)?")


class Holds(Enum):
    NOTHING = auto()
    MARKS = auto()
    """Crosses, yes and no, the column's own name, or years among zeros."""
    ZEROS_AND_ONES = auto()
    NUMBERS = auto()
    TEXT = auto()


def column_holds(rows: list[Row], place: int, heading: str = "") -> Holds:
    """Return what a column holds. A few slips leave it what it is, and are refused later with their line."""
    cells = {row.cell(place) for row in rows}
    given = [cell for cell in cells if not is_missing(cell)]
    numbers = [value for cell in given if (value := number(cell)) is not None]
    if not given:
        return Holds.NOTHING
    if len(numbers) == len(given) and set(numbers) <= {0, 1}:
        return Holds.ZEROS_AND_ONES
    repeats_its_name = len(given) < len(cells) and all(normalise(cell) == normalise(heading) for cell in given)
    if repeats_its_name or _are_years(cells):
        return Holds.MARKS
    if len(numbers) > len(given) / 2:
        return Holds.NUMBERS
    # A column of parts of speech is mostly n, but never says yes.
    if not any(_MARKS.get(cell.lower()) for cell in given):
        return Holds.TEXT
    filled = [cell for row in rows if not is_missing(cell := row.cell(place))]
    return Holds.MARKS if sum(cell_value(cell) in (0, 1) for cell in filled) > len(filled) / 2 else Holds.TEXT


def values_of(cells: set[str], heading: str) -> dict[str, float | None]:
    """Return what each filled cell of a category's column counts for, or None where it is unclear."""
    given = (cell for cell in cells if not is_missing(cell))
    if _are_years(cells):
        # A minus marks the year in which a word left the category.
        return {cell: float((number(cell) or 0) > 0) for cell in given}
    return {cell: 1.0 if normalise(cell) == normalise(heading) else cell_value(cell) for cell in given}


def cell_value(cell: str) -> float | None:
    return _MARKS.get(cell.lower(), number(cell))


def _are_years(cells: set[str]) -> bool:
    """Return whether a column has the years in which words joined a category, and 0 or nothing for the rest."""
    others = {cell for cell in cells if not _YEAR.fullmatch(cell)}
    return 0 < len(others) < len(cells) and all(is_missing(cell) or number(cell) == 0 for cell in others)
