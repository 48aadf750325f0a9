"""A dictionary's entries from a table whose columns are known, from its layout or from what they hold."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from lexfield.errors import InputError, some
from lexfield.loaders.layouts.patterns import Pattern
from lexfield.loaders.lists.entries import Entry, file_stem
from lexfield.loaders.lists.list_layouts import WordsLayout
from lexfield.loaders.lists.marks import values_of, weights_in
from lexfield.loaders.lists.plain_lists import listed_rows
from lexfield.loaders.lists.sheets import Row, Sheet
from lexfield.loaders.lists.word_column import class_name, holds_words, word_in
from lexfield.notes import note


@dataclass(frozen=True)
class TableColumns:
    """Which column of a table holds what, each counted from 0."""

    header: Row | None
    rows: list[Row]
    word: int
    category: int | None = None
    weight: int | None = None
    forms: int | None = None
    grid: dict[int, str] = field(default_factory=dict)
    """The columns that are each a category, with their names."""

    def unread(self) -> list[str]:
        """Return the headings of the columns that are none of these."""
        read = {self.word, self.category, self.weight, self.forms, *self.grid}
        return [self.header.cells[place] for place in self.header.filled if place not in read] if self.header else []


def pair_entries(sheet: Sheet, columns: TableColumns, keys: WordsLayout) -> Iterator[Entry]:
    """Read a word a row, with its category, its weight, or both."""
    if not holds_words(columns.rows, columns.word):
        raise InputError(f"{sheet.path} has no words in column {columns.word + 1}. It needs a word on each row.")
    roles = {"words": columns.word, "categories": columns.category, "weights": columns.weight}
    told = (f"{role} in column {place + 1}" for role, place in roles.items() if place is not None)
    below = f", below the header on line {columns.header.line}" if columns.header else ""
    note(f"{sheet.path.name}: reading {', '.join(told)}{below}.")
    stripped = _stripper(keys)
    rows = listed_rows(sheet, columns.rows)
    weights = {} if columns.weight is None else weights_in(sheet, rows, columns.weight)
    for row in rows:
        name = file_stem(sheet.path) if columns.category is None else class_name(row.cell(columns.category))
        word = stripped(word_in(sheet, row, columns.word))
        if not word and columns.category is None:
            continue
        if not name or not word:
            raise sheet.error(row, f"the {'member' if name else 'class'} is missing. Fill it in or delete the row.")
        weight = 1.0 if columns.weight is None else _weight(sheet, row, columns.weight, weights)
        # In a CSV without quotation marks, the forms spill into the following cells.
        forms = [] if columns.forms is None else re.split("[,;]", ",".join(row.cells[columns.forms :]))
        yield from (Entry(name, form, weight) for form in [word, *map(str.strip, forms)] if form)


def grid_entries(sheet: Sheet, columns: TableColumns, keys: WordsLayout) -> Iterator[Entry]:
    """Read a column of marks or weights for each category. Blank and 0 mean no."""
    note(f"{sheet.path.name}: each of these columns is a category: {some(columns.grid.values())}.")
    rows, stripped, yes = listed_rows(sheet, columns.rows), _stripper(keys), Pattern(keys.yes)
    for place, name in columns.grid.items():
        cells = [row.cell(place) for row in rows]
        values = values_of(sheet, rows, place, name)
        if keys.yes:
            values = {cell: float(bool(yes.fullmatch(cell))) for cell in values}
        for row, cell in zip(rows, cells, strict=True):
            if (value := values.get(cell, 0.0)) is None:
                raise sheet.error(row, f"{cell!r} under {name} is neither a mark nor a number. Mend or delete it.")
            if value and (word := stripped(word_in(sheet, row, columns.word))):
                yield Entry(name, word, value)


def side_by_side_entries(sheet: Sheet, rows: list[Row], by_row: bool) -> Iterator[Entry]:
    """Read a category a row or a category a column, each with its name first."""
    if by_row:
        lists = [[word_in(sheet, row, place) for place in row.filled] for row in rows]
    else:
        lists = [[word_in(sheet, row, place) for row in rows] for place in rows[0].filled]
    names = [class_name(words[0]) for words in lists]
    note(f"{sheet.path.name}: reading a category a {'row' if by_row else 'column'}: {some(names)}.")
    return (Entry(name, word) for name, words in zip(names, lists, strict=True) for word in words[1:] if word)


def _stripper(keys: WordsLayout) -> Callable[[str], str]:
    pattern = Pattern(keys.strip)

    def stripped(word: str) -> str:
        found = pattern.search(word) if keys.strip else None
        return (word[: found.start()] + word[found.end() :]).strip() if found else word

    return stripped


def _weight(sheet: Sheet, row: Row, place: int, weights: dict[str, float]) -> float:
    weight = weights.get(row.cell(place))
    if weight is None:
        raise sheet.error(row, f"the weight {row.cell(place)!r} is not a number. Fill it in or delete the row.")
    return weight
