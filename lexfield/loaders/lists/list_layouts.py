"""What a layout may say of a dictionary's file. The shipped ones are in loaders/layouts, with `kind = "words"`."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from lexfield.errors import InputError, some
from lexfield.loaders.binary_tables import is_binary_table
from lexfield.loaders.layouts.layout import Layout, recognise, shipped
from lexfield.loaders.lists.sheets import Sheet
from lexfield.loaders.text import open_text

TABLE_SHAPES = ("pairs", "grid", "rows", "columns", "list")
TEXT_SHAPES = ("outline", "liwc", "json", "yaml", "yoshikoder")
OPENING_LINES = 200
ColumnNames = tuple[str | int, ...]
"""A column's number, counted from 1, or the headings that it may have."""


@dataclass(frozen=True, kw_only=True)
class WordsLayout:
    """The keys of a layout for a dictionary."""

    shape: str = "pairs"
    word: ColumnNames = ()
    category: ColumnNames = ()
    weight: ColumnNames = ()
    forms: ColumnNames = ()
    """A column of further forms of the word, with commas between them."""
    header: bool = False
    """Whether a header stands over columns that are given by number."""
    categories: ColumnNames = ()
    """In a grid, the columns that are categories. Without this, all are that hold marks or weights."""
    ignore: ColumnNames = ()
    yes: str = ""
    """In a grid, a pattern for the cells that put a word in a category. Any other cell means no."""
    strip: str = ""
    """A pattern for what to take off each word, such as a tag."""
    heading: str = ""
    """In an outline, a pattern for a line that names a `category`. Without it, a line over an indented one does."""
    entry: str = "(?P<word>.+)"
    """In an outline, a pattern for a line with a `word`, and perhaps its `weight` and `category`."""
    exact: bool = False
    """Whether the file spells out every form that is to count, so that no inflections are added."""

    @classmethod
    def of(cls, layout: Layout) -> "WordsLayout":
        keys = layout.checked(cls)
        if keys.shape not in TABLE_SHAPES + TEXT_SHAPES:
            shapes = some(TABLE_SHAPES + TEXT_SHAPES, 20)
            raise InputError(f"The layout {layout.name} has the shape {keys.shape!r}. The shapes are {shapes}.")
        return keys


def text_layout(path: Path, encoding: str | None) -> Layout | None:
    """Return the shipped layout of a dictionary that is no table, by the file's name or else by its opening."""
    if (named := recognise("", path, _with_shapes(TEXT_SHAPES))) or is_binary_table(path):
        return named
    with open_text(path, encoding) as file:
        opening = "".join(islice(iter(lambda: file.readline(500), ""), OPENING_LINES))
    return recognise(opening, path, _with_shapes(TEXT_SHAPES))


def table_layout(sheet: Sheet) -> Layout | None:
    """Return the shipped layout whose signature a table has. Signatures see tabs, however its cells are divided."""
    opening = "".join("\t".join(row.cells) + "\n" for row in sheet.rows[:OPENING_LINES])
    return recognise(opening, sheet.path, _with_shapes(TABLE_SHAPES))


def _with_shapes(shapes: tuple[str, ...]) -> list[Layout]:
    return [layout for layout in shipped().values() if layout.keys.get("shape") in shapes]
