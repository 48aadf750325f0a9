"""One list of words: typed, or from a plain list, a column of a table, or a category of a dictionary."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from lexfield.errors import InputError, did_you_mean, some
from lexfield.files import PathLike
from lexfield.lexicon.dictionary import Dictionary
from lexfield.loaders.lists.dictionaries import read_dictionary
from lexfield.loaders.lists.list_layouts import table_layout, text_layout
from lexfield.loaders.lists.plain_lists import open_list, plain_words
from lexfield.loaders.lists.table_recognition import category_in_column
from lexfield.loaders.lists.word_column import has_column
from lexfield.loaders.text import format_suffix
from lexfield.notes import note
from lexfield.options.common import Listed, Seeded, check_seed_count
from lexfield.words import normalise


def read_words(
    source: PathLike | Sequence[str],
    column: str | None = None,
    encoding: str | None = None,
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
        sheet = open_list(path, encoding)
        names_a_category = column and (not has_column(sheet, column) or category_in_column(sheet, column))
        if not names_a_category and not table_layout(sheet):
            return plain_words(sheet, column)
    categories = read_dictionary(path, column, encoding).categories
    if len(categories) > 1:
        note(f"{path.name}: reading all of {some(categories)} as one list. --column chooses one of them.")
    return list(dict.fromkeys(word for words in categories.values() for word in words))


def words_in_text(text: str) -> list[str]:
    """Return the words that a file with this text would give."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "This text"
        path.write_bytes(text.encode())
        try:
            return read_words(path)
        except InputError as error:
            raise InputError(error.message.replace(str(path), path.name)) from error


def read_list(given: PathLike | Sequence[str], named: Dictionary | None, options: Listed) -> tuple[str, list[str]]:
    """Return what to call a list, and its distinct words as they are written."""
    if isinstance(given, Path):
        return given.name.partition(".")[0], list(dict.fromkeys(read_words(given, options.column, options.encoding)))
    words = list(dict.fromkeys(given))
    if named:
        for name, members in named.categories.items():
            if normalise(name) == normalise(" ".join(given)):
                return name, list(members)
        if len(words) == 1:
            note(
                f"No list is called {words[0]!r}, so it is read as one word.{did_you_mean(words[0], named.categories)}"
            )
    return ", ".join([*words[:2], *["..."] * (len(words) > 2)]), words


def given_seeds(options: Seeded) -> list[str]:
    """Return the seeds as they were typed, with those of the seeds file."""
    given = list(options.seeds)
    if options.seeds_file is not None:
        given += read_words(options.seeds_file, options.column, options.encoding)
    if not given:
        raise InputError("No seeds were given. Name at least one, as in: woman girl lady")
    check_seed_count(len(set(map(normalise, given))))
    return given
