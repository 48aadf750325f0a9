"""A plain list of words, in any of the forms that people keep one in."""

from pathlib import Path

from lexfield.errors import InputError
from lexfield.loaders.lists.reviews import Review
from lexfield.loaders.lists.sheets import Row, Sheet, ends_in_total, is_spreadsheet, read_sheet
from lexfield.loaders.lists.word_column import WORD_HEADERS, only_column, word_column, word_in
from lexfield.notes import note


def plain_words(sheet: Sheet, column: str | None) -> list[str]:
    """Return the words of a table's one row, or of its column of words."""
    first = sheet.rows[0]
    if len(sheet.rows) == 1 and not column and len(first.filled) > 1:
        if is_spreadsheet(sheet.path) and first.find(WORD_HEADERS) is not None:
            raise InputError(f"{sheet.path} has a header and no words below it. Write one word a line.")
        return [word for place in first.filled if (word := word_in(sheet, first, place))]
    rows, place = word_rows(sheet, column)
    return [word_in(sheet, row, place) for row in rows]


def open_list(path: Path, encoding: str | None) -> Sheet:
    """Read a table that must have rows, and pass on how it was read."""
    sheet = read_sheet(path, encoding)
    if not sheet.rows:
        raise InputError(f"{path} has no words. Write one word a line.")
    for message in sheet.notes:
        note(message)
    return sheet


def word_rows(sheet: Sheet, column: str | None) -> tuple[list[Row], int]:
    """Return the rows that hold a word of the list, and the column that it is in."""
    header, place = word_column(sheet, column)
    rows, name = sheet.below(header) if header else sheet.rows, sheet.path.name
    if header:
        note(f"{name}: line {header.line} is the header; reading the column {header.cell(place)!r}.")
    elif is_spreadsheet(sheet.path) or column:
        note(
            f"{name} seems to have no header, so {rows[0].cell(place)!r} on line {rows[0].line} is read as a word. If "
            "it is a heading, change it to 'word'."
        )
    if header and len(header.cells) == 1:
        place = only_column(sheet, rows)
    rows = [row for row in listed_rows(sheet, rows) if word_in(sheet, row, place)]
    if not rows:
        raise InputError(f"{sheet.path} has no words in that column.")
    return rows, place


def listed_rows(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """Return the rows that belong to a list: not a closing row of totals, and of a review only those marked yes."""
    if review := Review.of(sheet):
        marked = [row for row in rows if review.answer(row)]
        if not marked:
            raise InputError(f"{sheet.path} is a review file, and has no words marked yes under `keep`.")
        note(f"{sheet.path.name} is a review file: reading the {len(marked):,} of {len(rows):,} rows marked yes.")
        return marked
    if ends_in_total(rows):
        note(f"{sheet.path.name}: line {rows[-1].line} holds the totals, so it is not read as a word.")
        return rows[:-1]
    return rows
