"""People's ratings: of how typical a member is of its category, or of words on any scales."""

import re
from collections import defaultdict
from pathlib import Path

import pandas as pd

from lexfield.errors import InputError, some
from lexfield.loaders.cells import is_missing
from lexfield.loaders.lists.plain_lists import listed_rows, open_list
from lexfield.loaders.lists.sheets import Row, Sheet, read_sheet
from lexfield.loaders.lists.word_column import CLASS_HEADERS, MEMBER_HEADERS, class_name, word_column, word_in
from lexfield.words import normalise

RATING_HEADERS = ("rating", "typicality", "score", "mean")
_ROW_NUMBERS = re.compile(r"|#|id|index|no\.?|nr\.?|row|x|unnamed: 0|\.\.\.1", re.IGNORECASE)
"""Headings of a column that only numbers the rows."""


def read_ratings(path: Path, encoding: str | None = None) -> dict[str, dict[str, float]]:
    """Return each category's items with their ratings. An item that is rated twice gets the mean."""
    sheet = read_sheet(path, encoding)
    found = sheet.header(CLASS_HEADERS, MEMBER_HEADERS, RATING_HEADERS)
    if not found:
        raise InputError(f"{path} needs a header row with the columns item, category and rating.")
    header, columns = found
    ratings: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    values = sheet.numbers(sheet.below(header), columns[2], any_scale=True)
    for row in sheet.below(header):
        if any(place >= len(header.cells) for place in row.filled):
            raise sheet.error(row, "it has more cells than the header. Put quotes round a number with a decimal comma.")
        category, item, _ = _cells(sheet, row, columns, ("category", "item", "rating"))
        rating = values.get(row.cell(columns[2]))
        if rating is None:
            raise sheet.error(row, f"the rating {row.cell(columns[2])!r} is not a number.")
        ratings[class_name(category)][item].append(rating)
    if not ratings:
        raise InputError(f"{path} has a header and no ratings below it.")
    return {
        category: {item: sum(given) / len(given) for item, given in sorted(items.items())}
        for category, items in sorted(ratings.items())
    }


def read_word_ratings(path: Path, column: str | None, encoding: str | None) -> pd.DataFrame:
    """Return a row for each word, and a column for each of the table's columns of numbers, with NaN for a gap.

    `column` names the one column of ratings to read, or else the column of words.
    """
    sheet = open_list(path, encoding)
    header, place = word_column(sheet, column)
    chosen = None
    if column and _is_numeric(sheet.below(header) if header else sheet.rows, place):
        chosen, (header, place) = place, word_column(sheet, None)
    rows = listed_rows(sheet, sheet.below(header) if header else sheet.rows)
    if not rows:
        raise InputError(f"{path} has a header and no ratings below it.")
    top = header or rows[0]
    for row in rows:
        if row.filled[-1] >= len(top.cells):
            raise sheet.error(
                row, "it has more cells than the first row. Put quotes round a number with a comma in it."
            )
        if not word_in(sheet, row, place):
            raise sheet.error(row, "the word is missing. Fill it in or delete the row.")
    names = header.cells if header else [f"column {at + 1}" for at in range(len(top.cells))]
    places = [at for at, name in enumerate(names) if _is_numeric(rows, at) and not _ROW_NUMBERS.fullmatch(name)]
    places = places if chosen is None else [chosen]
    if not places:
        raise InputError(f"{path} has no column of numbers beside its words. Its columns are {some(names)}.")
    if len({names[at] for at in places}) < len(places):
        raise sheet.error(top, "two columns of ratings have the same heading. Rename one.")
    table = pd.DataFrame({names[at]: _numbers(sheet, rows, at) for at in places}, dtype=float)
    return _one_row_a_word(sheet, rows, table, [word_in(sheet, row, place) for row in rows])


def _is_numeric(rows: list[Row], place: int) -> bool:
    """Return whether most of a column is numbers, so that one slip in it is refused and does not hide the column."""
    cells = [row.cell(place) for row in rows if not is_missing(row.cell(place))]
    return 2 * sum(bool(re.fullmatch(r"\W{0,2}\d[\d\W]*(e[-+]?\d+)?", cell, re.I)) for cell in cells) > len(cells)


def _numbers(sheet: Sheet, rows: list[Row], place: int) -> list[float | None]:
    values = sheet.numbers(rows, place, any_scale=True)
    for row in rows:
        if row.cell(place) not in values and not is_missing(row.cell(place)):
            raise sheet.error(row, f"{row.cell(place)!r} is not a plain number. Write it as 1234.5, or leave it blank.")
    return [values.get(row.cell(place)) for row in rows]


def _one_row_a_word(sheet: Sheet, rows: list[Row], table: pd.DataFrame, words: list[str]) -> pd.DataFrame:
    """Drop repeated rows. A word with other ratings in another row is refused, since that may be of another year."""
    distinct = table[~pd.concat([table, pd.Series(words)], axis=1).duplicated()]
    seen: set[str] = set()
    for at in distinct.index:
        if words[at] in seen:
            raise sheet.error(
                rows[at], f"{words[at]!r} is rated again. Give each word one row, and each scale a column."
            )
        seen.add(words[at])
    return distinct.set_axis([words[at] for at in distinct.index])


def _cells(sheet: Sheet, row: Row, columns: list[int], roles: tuple[str, ...]) -> list[str]:
    cells = [normalise(row.cell(column)) for column in columns]
    if "" in cells:
        raise sheet.error(row, f"the {roles[cells.index('')]} is missing. Fill it in or delete the row.")
    return cells
