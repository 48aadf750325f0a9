"""Which column of a table holds its words, and whether the first row is a header."""

import re
import unicodedata

from lexfield.errors import InputError, some
from lexfield.loaders.cells import is_missing, is_number
from lexfield.loaders.lists.sheets import HEADER_WITHIN, Row, Sheet, is_spreadsheet, unguarded
from lexfield.words import normalise

_WORD_NAMES = (
    "word seed seed_word term item target lemma token member keyword phrase occupation vocabulary dicterm entry"
)
WORD_HEADERS = [name + plural for name in _WORD_NAMES.split() for plural in ("", "s")]
MEMBER_HEADERS = ["member", "item", "word", "object", "noun", "lemma", *WORD_HEADERS]
CLASS_HEADERS = ["class", "category", "verb", "group", "topic", "list", "label", "theme", "sentiment", "emotion"]
WEIGHT_HEADERS = ["weight", "value", "score", "valence", "polarity", "intensity", "association"]
_MADE_UP_HEADING = re.compile(r"x|0|V1|X1|Var1|Column ?1|.*:")
"""What R, pandas and Excel call a column that has no name, and anything that ends in a colon."""


def word_column(sheet: Sheet, column: str | None) -> tuple[Row | None, int]:
    """Return the header, if there is one, and the column that holds the words: the one named, or the evident one."""
    if column:
        return _named_column(sheet, column)
    start = _past_titles(sheet)
    first, rest = sheet.rows[start], sheet.rows[start + 1 :]
    named = first.find(WORD_HEADERS)
    if named is not None and _is_header(sheet, first, rest, named):
        return first, named
    width = max(len(row.cells) for row in [first, *rest])
    texts = [place for place in range(width) if holds_words(rest, place)]
    if all(len(row.filled) == 1 for row in rest or [first]) and len(first.filled) == 1:
        texts = [only_column(sheet, sheet.rows)]
    if len(texts) != 1:
        raise _which_column(sheet, next((row for row in sheet.rows[start:] if len(row.filled) > 1), first))
    header = _header_over(sheet, texts[0])
    if header is None and start and sheet.rows[0].filled != first.filled and len(first.filled) > 1:
        raise sheet.error(sheet.rows[0], "this may be a title or a word. Delete it, or head the column 'word'.")
    return header, texts[0]


def word_in(sheet: Sheet, row: Row, place: int) -> str:
    """Return the word in a cell, without a comment after it or quotation marks round it."""
    word = unguarded(re.sub(r"\s#.*", "", row.cell(place)).strip().strip('"\u201c\u201d'))
    if "\n" in word:
        raise sheet.error(row, "a cell runs over several lines. Check its quotation marks.")
    return word if normalise(word) else ""


def class_name(cell: str) -> str:
    """Return one name for the ways in which a class gets typed, so that a slip does not divide it."""
    return unicodedata.normalize("NFKC", unguarded(cell)).rstrip(".:") or cell


def has_column(sheet: Sheet, column: str) -> bool:
    """Return whether `--column` gives one of a table's columns, by its number or by its heading."""
    top = sheet.rows[:HEADER_WITHIN]
    if column.isdecimal() and 0 < int(column) <= max(len(row.cells) for row in top):
        return True
    found = sheet.header([normalise(column)])
    if not found:
        return False
    header, (place,) = found
    # In a table of words and their categories, the name stands in rows of data: below the header, or again and again.
    is_below = any(row.find(WORD_HEADERS) is not None for row in top if row.line < header.line and len(row.filled) > 1)
    cells = [row.cell(place) for row in sheet.below(header)]
    is_repeated = header.find(WORD_HEADERS) is None and header.cells[place] in cells and all(cells)
    # Where each row is a list, its name opens a row that stands under others like it.
    opens_a_row = place == header.filled[0] and header.find(WORD_HEADERS) is None
    is_below |= opens_a_row and any(len(row.filled) > 2 for row in top if row.line < header.line)
    return not (is_below or (is_repeated and len(header.filled) > 1))


def holds_words(rows: list[Row], place: int) -> bool:
    return any(_is_text(row.cell(place)) for row in rows)


def holds_numbers(rows: list[Row], place: int) -> bool:
    return not holds_words(rows, place) and any(not is_missing(row.cell(place)) for row in rows)


def stands_out(cell: str, below: list[str]) -> bool:
    """Return whether a cell has a heading's capital, over words that have none.

    >>> stands_out("Emotion", ["anger", "joy"]), stands_out("France", ["Spain", "Italy"])
    (True, False)
    """
    return cell[:1].isupper() and len(below) > 1 and sum(word.islower() for word in below) >= 0.9 * len(below)


def heads_numbers(first: Row, rest: list[Row]) -> bool:
    """Return whether a row has text over a column of numbers, or a gap over the rows' own numbers."""
    numbered = [row.cell(0) for row in rest[:2]] in (["0", "1"], ["1", "2"], ["0"], ["1"])
    if numbered and not first.cell(0):
        return True
    return any(_is_text(first.cell(place)) and holds_numbers(rest, place) for place in first.filled)


def only_column(sheet: Sheet, rows: list[Row]) -> int:
    for row in rows:
        if len(row.filled) > 1 or row.filled != rows[0].filled:
            raise _which_column(sheet, row)
    return rows[0].filled[0] if rows else 0


def _named_column(sheet: Sheet, column: str) -> tuple[Row | None, int]:
    widest = max(sheet.rows[:HEADER_WITHIN], key=lambda row: len(row.filled))
    if column.isdecimal() and 0 < int(column) <= len(widest.cells):
        return _header_over(sheet, int(column) - 1), int(column) - 1
    if found := sheet.header([normalise(column)]):
        return found[0], found[1][0]
    raise sheet.error(widest, f"there is no column {column!r}, only {some(widest.cells)}.")


def _header_over(sheet: Sheet, place: int) -> Row | None:
    """Return the header, which only titles may stand above."""
    for at in range(_past_titles(sheet), -1, -1):
        if _is_header(sheet, sheet.rows[at], sheet.rows[at + 1 :], place):
            return sheet.rows[at]
    return None


def _is_header(sheet: Sheet, first: Row, rest: list[Row], place: int) -> bool:
    if sheet.is_known_header(first) or heads_numbers(first, rest):
        return True
    # In a plain list, a first line that says "seed" or "word" is a word like the others.
    if not is_spreadsheet(sheet.path) and len(first.filled) == 1:
        return False
    # Beside a number, too, unless it is a year over other kinds of number.
    if any(is_number(first.cells[at]) and not _heads_year(first, rest, at) for at in first.filled if at != place):
        return False
    cell, below = first.cell(place), [row.cell(place) for row in rest if row.cell(place)]
    if first.find(WORD_HEADERS) is not None or stands_out(cell, below):
        return True
    # Over letters or numbers, x and 0 are items like the rest.
    return bool(_MADE_UP_HEADING.fullmatch(cell)) and all(len(word) > 1 and _is_text(word) for word in below[:3])


def _heads_year(first: Row, rest: list[Row], place: int) -> bool:
    def is_year(row: Row) -> bool:
        return bool(re.fullmatch(r"(1[5-9]|20)\d\d", row.cell(place)))

    return is_year(first) and not any(map(is_year, rest[:3]))


def _is_text(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell.rstrip("% "))


def _past_titles(sheet: Sheet) -> int:
    """Return the place of the first row that cannot be a title, since it has no phrase or has a known heading."""
    top = sheet.rows[:HEADER_WITHIN]
    # A header may stand under a row that heads groups of columns.
    if len(top) > 2 and top[1].find(WORD_HEADERS) is not None and heads_numbers(top[1], top[2:]):
        return 1
    for place, row in enumerate(top):
        if not any(" " in cell or cell.endswith(":") for cell in row.cells) or row.find(WORD_HEADERS) is not None:
            return place
    return 0


def _which_column(sheet: Sheet, row: Row) -> InputError:
    return sheet.error(
        row,
        f"it is not clear which column holds the words ({some(repr(cell) for cell in row.cells)}). "
        "Write one word a line, head the column 'word', or name it with --column.",
    )
