"""One list of words, from a plain list, a column of a table, or a category of a dictionary."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from lexfield.errors import InputError, some
from lexfield.files import PathLike
from lexfield.loaders.lists.columns import Note, has_column
from lexfield.loaders.lists.dictionaries import read_dictionary
from lexfield.loaders.lists.plain import open_list, plain_words
from lexfield.loaders.lists.recognition import category_in_column
from lexfield.loaders.lists.shapes import table_layout, text_layout
from lexfield.loaders.text import format_suffix


def read_words(
    source: PathLike | Sequence[str],
    column: str | None = None,
    encoding: str | None = None,
    note: Note = lambda message: None,
) -> list[str]:
    """Return the words of a file, as they are written there, or those of a list."""
    if not isinstance(source, str | Path):
        return [str(word) for word in source]
    path = Path(source)
    if format_suffix(path) == ".json" and not column:
        raise InputError(
            f"{path} is JSON, and one list is needed. Name it with --column, or save its words one a line."
        )
    if not text_layout(path, encoding):
        sheet = open_list(path, encoding, note)
        names_a_category = column and (not has_column(sheet, column) or category_in_column(sheet, column))
        if not names_a_category and not table_layout(sheet):
            return plain_words(sheet, column, note)
    categories = read_dictionary(path, column, encoding, note).categories
    if len(categories) > 1:
        note(f"{path.name}: reading all of {some(categories)} as one list. --column chooses one of them.")
    return list(dict.fromkeys(word for words in categories.values() for word in words))


def words_in_text(text: str, note: Note) -> list[str]:
    """Return the words that a file with this text would give."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "This text"
        path.write_bytes(text.encode())
        try:
            return read_words(path, note=note)
        except InputError as error:
            raise InputError(error.message.replace(str(path), path.name)) from error
