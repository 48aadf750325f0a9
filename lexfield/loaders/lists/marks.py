"""What a column beside a dictionary's words holds: marks that say yes and no, numbers, or text."""

import re
from enum import Enum, auto

from lexfield.loaders.cells import is_missing, is_number, readings
from lexfield.loaders.lists.sheets import Row, Sheet
from lexfield.words import normalise

MARKS = dict.fromkeys(("x", "y", "yes", "true", "\u2713", "\u2714"), 1.0) | dict.fromkeys(("n", "no", "false"), 0.0)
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
    numbers = list(filter(is_number, given))
    if not given:
        return Holds.NOTHING
    if len(numbers) == len(given) and all(map(_is_zero_or_one, numbers)):
        return Holds.ZEROS_AND_ONES
    repeats_its_name = len(given) < len(cells) and all(normalise(cell) == normalise(heading) for cell in given)
    if repeats_its_name or _are_years(cells):
        return Holds.MARKS
    if len(numbers) > len(given) / 2:
        return Holds.NUMBERS
    # A column of parts of speech is mostly n, but never says yes.
    if not any(MARKS.get(cell.lower()) for cell in given):
        return Holds.TEXT
    filled = [cell for row in rows if not is_missing(cell := row.cell(place))]
    marks = sum(cell.lower() in MARKS or _is_zero_or_one(cell) for cell in filled)
    return Holds.MARKS if marks > len(filled) / 2 else Holds.TEXT


def weights_in(sheet: Sheet, rows: list[Row], place: int) -> dict[str, float]:
    """Return what each mark and each number in a column counts for."""
    marks = {cell: MARKS[cell.lower()] for row in rows if (cell := row.cell(place)).lower() in MARKS}
    return marks | sheet.numbers(rows, place)


def values_of(sheet: Sheet, rows: list[Row], place: int, heading: str) -> dict[str, float | None]:
    """Return what each filled cell of a category's column counts for, or None where it is unclear."""
    cells, weights = {row.cell(place) for row in rows}, weights_in(sheet, rows, place)
    given = (cell for cell in cells if not is_missing(cell))
    if _are_years(cells):
        # A minus marks the year in which a word left the category.
        return {cell: float(weights[cell] > 0) for cell in given}
    return {cell: 1.0 if normalise(cell) == normalise(heading) else weights.get(cell) for cell in given}


def _is_zero_or_one(cell: str) -> bool:
    return not {0, 1}.isdisjoint(readings(cell).values())


def _are_years(cells: set[str]) -> bool:
    """Return whether a column has the years in which words joined a category, and 0 or nothing for the rest."""
    others = {cell for cell in cells if not _YEAR.fullmatch(cell)}
    return 0 < len(others) < len(cells) and all(is_missing(cell) or 0 in readings(cell).values() for cell in others)
