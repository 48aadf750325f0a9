"""A dictionary from a file in any layout: its categories, their words, and perhaps weights."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from lexfield.errors import InputError, some
from lexfield.files import PathLike
from lexfield.lexicon.dictionary import Dictionary
from lexfield.loaders.layouts.layout import Layout, find_layout, given_layout
from lexfield.loaders.lists import outlines, table_entries
from lexfield.loaders.lists.entries import Entry, file_stem, gathered, require_categories_first, require_words
from lexfield.loaders.lists.list_layouts import TEXT_SHAPES, WordsLayout, table_layout, text_layout
from lexfield.loaders.lists.liwc import read_liwc
from lexfield.loaders.lists.plain_lists import open_list, plain_words
from lexfield.loaders.lists.sheets import Sheet
from lexfield.loaders.lists.table_entries import TableColumns
from lexfield.loaders.lists.table_recognition import (
    category_in_column,
    columns_in_layout,
    recognise_table,
    without_titles,
)
from lexfield.loaders.lists.word_column import has_column
from lexfield.loaders.text import format_suffix, inspectable
from lexfield.notes import note
from lexfield.words import normalise

_BY_SIGNATURE = "Its name or its first lines show this."


@dataclass(frozen=True)
class ReadDictionary:
    """A dictionary, and how it was read."""

    dictionary: Dictionary
    layout: Layout
    why: str
    unread: list[str] = field(default_factory=list)
    """The headings of the columns that were passed over."""


def read_dictionary(
    source: PathLike | Sequence[str],
    column: str | None = None,
    encoding: str | None = None,
    *,
    weights: bool = False,
    layout: PathLike | None = None,
    named: Sequence[str] = (),
) -> Dictionary:
    """Return the categories of a file. A plain list is one category, named as its file is.

    `column` chooses one category, or one column of words. Columns of numbers are passed over unless `weights` asks for
    them, or they only say yes and no. `named` are what the user may have called its categories.
    """
    if not isinstance(source, str | Path):
        entries = [Entry("words", str(word).strip()) for word in source if normalise(str(word))]
        return replace(gathered(entries, "The list"), has_names=False)
    reading = DictionaryFile(Path(source), column, encoding, weights, named).read(layout)
    if reading.unread and not column:
        note(f"{Path(source).name}: these columns are not read: {some(reading.unread)}.")
    return reading.dictionary


def read_classes(path: Path, encoding: str | None = None, layout: PathLike | None = None) -> dict[str, set[str]]:
    """Return each class's members in normal form, from a dictionary that names its classes."""
    found = read_dictionary(path, None, encoding, layout=layout)
    categories = found.categories
    if not found.has_names:
        raise InputError(f"{path} needs two columns of words, class and member, divided by commas, semicolons or tabs.")
    return {normalise(name): set(map(normalise, categories[name])) for name in sorted(categories, key=normalise)}


@dataclass(frozen=True)
class DictionaryFile:
    """A dictionary's file, and what is wanted of it."""

    path: Path
    column: str | None
    encoding: str | None
    weights: bool
    named: Sequence[str] = ()

    def read(self, layout: PathLike | None = None) -> ReadDictionary:
        """Read it in the given layout, or else in the one that it is recognised to have."""
        given = given_layout(layout, ["words"])
        with inspectable("dictionary", self.path):
            known = given or text_layout(self.path, self.encoding)
            why = "It was named." if given else _BY_SIGNATURE
            if known and WordsLayout.of(known).shape in TEXT_SHAPES:
                reading = self._chosen(ReadDictionary(self._from_text(WordsLayout.of(known)), known, why))
            else:
                sheet = open_list(self.path, self.encoding)
                reading = self._from_table(sheet, known or table_layout(sheet), why)
            if not given and reading.layout.name in ("json-lists", "yaml-lists"):
                require_categories_first(reading.dictionary, self.path, reading.layout.name)
            # These formats mark their own words off, so nothing else can have been taken for one.
            if not given and reading.layout.name not in ("liwc", "json-lists", "yoshikoder"):
                require_words(reading.dictionary, self.path)
        liwc = reading.dictionary.liwc or format_suffix(self.path) == ".dicx"
        exact = liwc or WordsLayout.of(reading.layout).exact
        return replace(reading, dictionary=replace(reading.dictionary, liwc=liwc, exact=exact))

    def _from_text(self, keys: WordsLayout) -> Dictionary:
        if keys.shape == "liwc":
            return read_liwc(self.path, self.encoding)
        readers: dict[str, Callable[[Path, str | None], Iterable[Entry]]] = {
            "json": outlines.json_entries,
            "yaml": outlines.yaml_entries,
            "yoshikoder": outlines.yoshikoder_entries,
            "outline": lambda path, encoding: outlines.outline_entries(path, encoding, keys),
        }
        return self._gathered(readers[keys.shape](self.path, self.encoding))

    def _from_table(self, sheet: Sheet, layout: Layout | None, why: str) -> ReadDictionary:
        columns, column = None, self.column
        if layout and WordsLayout.of(layout).shape in ("pairs", "grid"):
            columns = columns_in_layout(sheet, WordsLayout.of(layout))
        if column and has_column(sheet, column) and not (layout and WordsLayout.of(layout).shape == "rows"):
            one = category_in_column(sheet, column)
            if one is None:
                return ReadDictionary(
                    self._plain(sheet, column), find_layout("list"), "--column names a column of words."
                )
            if not layout:
                layout, columns = find_layout("grid"), one
            elif columns and columns.grid:
                columns = replace(columns, grid=one.grid)
            return self._laid_out(sheet, layout, "--column names a column of marks or numbers.", columns)
        if not layout:
            name, why, columns = recognise_table(sheet, self.weights, [column] if column else self.named)
            layout = find_layout(name)
        if column and WordsLayout.of(layout).shape == "list":
            return ReadDictionary(self._plain(sheet, column), layout, why)
        return self._chosen(self._laid_out(sheet, layout, why, columns))

    def _laid_out(self, sheet: Sheet, layout: Layout, why: str, columns: TableColumns | None) -> ReadDictionary:
        keys = WordsLayout.of(layout)
        if keys.shape == "list":
            return ReadDictionary(self._plain(sheet, None), layout, why, columns.unread() if columns else [])
        if columns is None:
            entries = table_entries.side_by_side_entries(sheet, without_titles(sheet), keys.shape == "rows")
            return ReadDictionary(self._gathered(entries), layout, why)
        if keys.shape == "grid":
            found = self._gathered(table_entries.grid_entries(sheet, columns, keys), list(columns.grid.values()))
        else:
            found = self._gathered(table_entries.pair_entries(sheet, columns, keys))
            found = replace(found, has_names=columns.category is not None)
        return ReadDictionary(found, layout, why, columns.unread())

    def _plain(self, sheet: Sheet, column: str | None) -> Dictionary:
        entries = (Entry(file_stem(self.path), word) for word in plain_words(sheet, column))
        return replace(self._gathered(entries), has_names=False)

    def _chosen(self, reading: ReadDictionary) -> ReadDictionary:
        """Keep only the category that `column` names, if it names one."""
        if not self.column:
            return reading
        whole = reading.dictionary
        name = whole.named(self.column)
        return replace(reading, dictionary=replace(whole, categories={name: whole.categories[name]}))

    def _gathered(self, entries: Iterable[Entry], names: Sequence[str] = ()) -> Dictionary:
        return gathered(list(entries), str(self.path), names)
