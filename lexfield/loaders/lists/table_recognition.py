"""Which columns of a dictionary's table hold what: as its layout says, or as its headings and cells show.

A table that could be read in several ways is refused.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from lexfield.errors import InputError, some
from lexfield.loaders.cells import is_number
from lexfield.loaders.lists.list_layouts import ColumnNames, WordsLayout
from lexfield.loaders.lists.marks import MARKS, Holds, column_holds
from lexfield.loaders.lists.reviews import Review
from lexfield.loaders.lists.sheets import HEADER_WITHIN, Row, Sheet
from lexfield.loaders.lists.table_entries import TableColumns
from lexfield.loaders.lists.word_column import (
    CLASS_HEADERS,
    MEMBER_HEADERS,
    WEIGHT_HEADERS,
    WORD_HEADERS,
    class_name,
    heads_numbers,
    stands_out,
    word_column,
)
from lexfield.words import POS_NAMES, TAGS, normalise

MOST_DISTINCT = 0.75
"""A column names categories if its distinct values are at most this share of its rows."""
_STATISTIC = re.compile(
    r"(^|[_.])(id|index|no|nr|num|seq|rank|count|freq|frequency|n|rat|raters|total|sd|se|std|stdev|deviation|length|"
    r"letters|syllables|year)($|[_.])"
)
"""Headings of numbers that describe a word or its ratings, and are no category."""
_ANNOTATION = re.compile(r"(pos|part.of.speech|tag|note|comment|remark|definition|gloss|example|source|language)s?")
_ONLY_WEIGHT = ("weight", "value", "score")
_PARTS_OF_SPEECH = {name.lower() for name in (*TAGS, *POS_NAMES, *POS_NAMES.values())}
_SAY_WHICH = (
    "Head its columns `word` and `category` or `weight`, or say how it is laid out: --layout word-category, "
    "category-word, word-weight, category-rows or category-columns."
)


class Recognised(NamedTuple):
    layout: str
    why: str
    columns: TableColumns | None = None
    """None for a single row or column, and for lists that stand side by side."""


def without_titles(sheet: Sheet) -> list[Row]:
    return sheet.rows[next((place for place, row in enumerate(sheet.rows) if len(row.filled) > 1), 0) :]


def columns_in_layout(sheet: Sheet, keys: WordsLayout) -> TableColumns:
    """Find the columns that a layout names."""
    if keys.shape == "pairs" and not keys.word:
        if headed := _headed_pairs(sheet, weights=True):
            return headed
        raise _unclear(sheet, "Head its columns `word` and `category`, or name them in the layout.")
    headings = [normalise(name) for name in keys.word if isinstance(name, str)]
    first, *rest = without_titles(sheet)
    if headings:
        found = sheet.header(headings)
        if not found:
            raise sheet.error(first, f"there is no column {some(headings, 3)}, only {some(first.cells)}.")
        header: Row | None = found[0]
    else:
        has_header = keys.header or keys.shape == "grid" or sheet.is_known_header(first) or _is_header(first, rest)
        header = first if has_header else None
    rows = sheet.below(header) if header else [first, *rest]

    def place(names: ColumnNames, *, needed: bool = True) -> int | None:
        for name in names:
            found = name - 1 if isinstance(name, int) else header and header.find([normalise(name)])
            if isinstance(found, int) and found >= 0:
                return found
        if names and needed:
            raise sheet.error(header or first, f"there is no column {names[0]!r}, only {some(first.cells)}.")
        return None

    word = place(keys.word)
    if word is None:
        word = (header and header.find(WORD_HEADERS)) or 0
    weight = place(keys.weight, needed=len(keys.weight) == 1)
    columns = TableColumns(header, rows, word, place(keys.category), weight, place(keys.forms))
    if keys.shape != "grid" or header is None:
        return columns
    ignored = {word, *(place((name,), needed=False) for name in keys.ignore)}
    chosen = [place((name,)) for name in keys.categories] or [
        each for each in header.filled if each not in ignored and _may_be_a_category(rows, each, header.cells[each])
    ]
    return replace(columns, grid={each: _name(header, each) for each in chosen if each is not None})


def recognise_table(sheet: Sheet, weights: bool, named: Collection[str] = ()) -> Recognised:
    """Recognise a table that has no known signature. Numbers are passed over unless `weights` asks for them.

    `named` are what the user may have called its categories.
    """
    rows = without_titles(sheet)
    if len(sheet.rows) == 1 or all(len(row.filled) == 1 for row in rows):
        return Recognised("list", "It has one column, or one row.")
    if headed := _headed_pairs(sheet, weights):
        return Recognised("headed-pairs", "Its header names a column of words and one of categories.", headed)
    if Review.of(sheet):
        return Recognised("list", "It is a review file.")
    found = _header(sheet, WORD_HEADERS)
    if found and len(found[0].filled) > 1:
        return _beside_words(sheet, found[0], found[1][0], weights)
    width = max(len(row.cells) for row in rows)
    holds = [column_holds(rows[1:], place, rows[0].cell(place)) for place in range(width)]
    texts = [place for place in range(width) if holds[place] is Holds.TEXT]
    marked = [rows[0].cell(place) for place in range(width) if holds[place] is Holds.MARKS]
    if (
        len(texts) == 1
        and marked
        and all(heading and heading.lower() not in MARKS and not is_number(heading) for heading in marked)
    ):
        return _beside_words(sheet, rows[0], texts[0], weights)
    if len(texts) < 2:
        return _beside_words(sheet, *word_column(sheet, str(texts[0] + 1) if texts else None), weights)
    return _several_columns_of_words(sheet, rows, texts, holds, weights, set(map(normalise, named)))


def category_in_column(sheet: Sheet, column: str) -> TableColumns | None:
    """Return the one category that `--column` chooses, or None if it names a column of words."""
    header, chosen = word_column(sheet, column)
    rows = sheet.below(header) if header else without_titles(sheet)
    heading = header.cell(chosen) if header else ""
    if column_holds(rows, chosen, heading) is Holds.TEXT or not rows:
        return None
    texts = [place for place in range(len(rows[0].cells)) if column_holds(rows, place) is Holds.TEXT]
    named = header and header.find(WORD_HEADERS)
    word = named if isinstance(named, int) else next((place for place in texts if place != chosen), chosen)
    return None if word == chosen else TableColumns(header, rows, word, grid={chosen: _name(header, chosen)})


def _may_be_a_category(rows: list[Row], place: int, heading: str) -> bool:
    holds = column_holds(rows, place, heading)
    return heading in {row.cell(place) for row in rows} if holds is Holds.TEXT else holds is not Holds.NOTHING


def _headed_pairs(sheet: Sheet, weights: bool) -> TableColumns | None:
    found = _header(sheet, [*CLASS_HEADERS, "polarity"], MEMBER_HEADERS)
    if not found:
        return None
    header, (category, word) = found
    rows = sheet.below(header)
    # The same headings stand over ratings, as in `word,sentiment`, and over marks, as in `word,emotion,motion`.
    if column_holds(rows, category, header.cells[category]) not in (Holds.TEXT, Holds.NOTHING):
        return None
    weight = None if Review.of(sheet) else header.find([*WEIGHT_HEADERS, "emotion-intensity-score"])
    return TableColumns(header, rows, word, category, _usable_weight(rows, weight, weights))


def _beside_words(sheet: Sheet, header: Row | None, word: int, weights: bool) -> Recognised:
    """Recognise marks or weights beside one column of words."""
    rows = sheet.below(header) if header else without_titles(sheet)
    columns = TableColumns(header, rows, word)
    if not (header and header.find(WORD_HEADERS) == word) and len(_values(rows, word)) < len(rows) / 3:
        raise _unclear(sheet, f"Column {word + 1} has the same few texts again and again. Head the words `word`.")
    width = max((len(row.cells) for row in rows), default=0)
    # Without a header, what stands before the words is their numbering.
    places = [place for place in range(width) if place != word and (header.cell(place) if header else place > word)]
    headings = {place: normalise(header.cell(place)) if header else "" for place in places}
    holds = {place: column_holds(rows, place, headings[place]) for place in places}

    def those(*kinds: Holds) -> list[int]:
        return [place for place in places if holds[place] in kinds]

    only = [place for place in those(Holds.NUMBERS) if headings[place] in _ONLY_WEIGHT]
    numbers = those(Holds.NUMBERS, Holds.ZEROS_AND_ONES)
    numbers = only[:1] or [place for place in numbers if not _STATISTIC.search(headings[place])]
    ones = [place for place in those(Holds.ZEROS_AND_ONES) if not _STATISTIC.search(headings[place])]
    marks = sorted(those(Holds.MARKS) + ones)
    is_a_weight = len(marks) == 1 and headings[marks[0]] in _ONLY_WEIGHT
    if header and marks and not is_a_weight and (those(Holds.MARKS) or numbers == ones or not weights):
        grid = {place: _name(header, place) for place in marks}
        return Recognised("grid", "Beside its words stand columns of marks.", replace(columns, grid=grid))
    if weights and len(numbers) > 1:
        if not header:
            raise _unclear(sheet, "It has several columns of numbers, and no header. Add one, or choose with --column.")
        grid = {place: _name(header, place) for place in numbers}
        return Recognised("grid", "Beside its words stand columns of numbers.", replace(columns, grid=grid))
    if weights and (single := numbers or those(Holds.MARKS)):
        return Recognised("word-weight", "Beside its words stands a number.", replace(columns, weight=single[0]))
    texts = [place for place in those(Holds.TEXT) if not _ANNOTATION.fullmatch(headings[place])]
    if header and len(texts) == 1 and _repeats(rows, texts[0]):
        raise _unclear(
            sheet,
            f"The column {header.cell(texts[0])!r} may name categories. If so, head it `category`. To read all the "
            f"words as one list, say --column {word + 1}.",
        )
    return Recognised("list", "Nothing beside its words says which categories they are in.", columns)


def _several_columns_of_words(
    sheet: Sheet, rows: list[Row], texts: list[int], holds: list[Holds], weights: bool, named: set[str]
) -> Recognised:
    """Tell a word and its category on each row from lists that stand side by side, where no heading says which."""
    numbers = [place for place, held in enumerate(holds) if held in (Holds.NUMBERS, Holds.ZEROS_AND_ONES)]
    repeating = [place for place in texts if len(rows) > 2 and _repeats(rows, place)]
    if len(texts) == 2 and repeating:
        category, word = sorted(texts, key=lambda place: len(_values(rows, place)))
        header = rows[0] if sheet.is_known_header(rows[0]) or _heads_pairs(rows[0], rows[1:], category, word) else None
        rows = sheet.below(header) if header else rows
        later = [place for place in numbers if place > texts[1]]
        number_between = any(texts[0] < place < texts[1] for place in numbers)
        if number_between or (weights and len(later) > 1) or _values(rows, category) <= _PARTS_OF_SPEECH:
            raise _unclear(sheet, _SAY_WHICH)
        columns = TableColumns(header, rows, word, category, _usable_weight(rows, next(iter(later), None), weights))
        why = f"The same few names come again and again in column {category + 1}."
        return Recognised("word-category" if word < category else "category-word", why, columns)
    cells = [row.cells[place] for row in rows for place in row.filled]
    if (repeating and len(rows) > len(texts)) or sum(map(is_number, cells)) > len(cells) / 10:
        raise _unclear(sheet, _SAY_WHICH)
    # A list has a word and no gaps, which may rule one reading out.
    filled = [row.filled for row in rows]
    by_column = filled[0] == filled[1] and all(set(below) <= set(above) for above, below in pairwise(filled))
    by_row = all(len(own) > 1 and own == list(range(texts[0], own[-1] + 1)) for own in filled)
    if by_row and by_column:
        by_row = not named.isdisjoint(_values(rows[1:], texts[0]))
        by_column = not named.isdisjoint(map(normalise, rows[0].cells[texts[0] + 1 :]))
    if by_row == by_column:
        names = some((row.cells[row.filled[0]] for row in rows), 3), some(filter(None, rows[0].cells), 3)
        either = "If the categories are {}, say --layout category-rows. If they are {}, say --layout category-columns."
        raise _unclear(sheet, _SAY_WHICH if len(texts) == 2 else either.format(*names))
    way = "rows" if by_row else "columns"
    return Recognised(f"category-{way}", f"Its gaps, or the names that you gave, show that its {way} are lists.")


def _header(sheet: Sheet, *roles: list[str]) -> tuple[Row, list[int]] | None:
    """Find a header by its names, but not a row of data that happens to hold them, such as `say word 9.0`."""
    found = sheet.header(*roles)
    if found is None or any(is_number(cell) for cell in found[0].cells):
        return None
    above = [row for row in sheet.rows[:HEADER_WITHIN] if row.line < found[0].line]
    titled = all(len(row.filled) == 1 or " " in "".join(row.cells) or row.cells[0].istitle() for row in above)
    return found if titled else None


def _is_header(first: Row, rest: list[Row]) -> bool:
    has_number = any(is_number(cell) for cell in first.cells)
    return not has_number and (first.find(WORD_HEADERS) is not None or heads_numbers(first, rest))


def _heads_pairs(first: Row, rest: list[Row], category: int, word: int) -> bool:
    if any(row.cell(category) == first.cell(category) for row in rest):
        return False
    return (
        first.find(CLASS_HEADERS + MEMBER_HEADERS) is not None
        or heads_numbers(first, rest)
        or stands_out(first.cell(word), [row.cell(word) for row in rest])
    )


def _usable_weight(rows: list[Row], place: int | None, weights: bool) -> int | None:
    if place is None:
        return None
    holds = column_holds(rows, place)
    return place if holds in (Holds.ZEROS_AND_ONES, Holds.MARKS) or (weights and holds is Holds.NUMBERS) else None


def _values(rows: list[Row], place: int) -> set[str]:
    return {normalise(cell) for cell in {row.cell(place) for row in rows} if cell}


def _repeats(rows: list[Row], place: int) -> bool:
    return len(_values(rows, place)) <= MOST_DISTINCT * sum(bool(row.cell(place)) for row in rows)


def _name(header: Row | None, place: int) -> str:
    return class_name(header.cell(place) if header else "") or f"column {place + 1}"


def _unclear(sheet: Sheet, advice: str) -> InputError:
    return sheet.unrecognised("a dictionary", advice)
