"""From the texts that a request holds to the API's arguments. None of them can name a file outside one folder."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from lexfield.api import Graph
from lexfield.errors import InputError, some
from lexfield.explorer.page_wording import for_page
from lexfield.options.base import specs
from lexfield.options.catalogue import COMMANDS
from lexfield.words import split_words

_SPECS = {name: spec for each in COMMANDS.values() for name, spec in specs(each.options).items() if spec.page}
_LISTS = {name for name, spec in _SPECS.items() if spec.kind in ("words", "list")}
_REPEATED = {name for name, spec in _SPECS.items() if spec.kind == "texts"}
"""The page divides these by semicolons. One that belongs to a value has a backslash before it."""
_FLAGS = {name for name, spec in _SPECS.items() if spec.kind == "flag"}
_NUMBERS = {name for name, spec in _SPECS.items() if spec.kind in ("whole", "number")}
_REVIEW = re.compile(r"\w[\w .-]{0,100}\.(csv|tsv)", re.IGNORECASE)


def arguments(given: dict[str, str], allowed: Collection[str], folder: Path) -> dict[str, Any]:
    if unknown := sorted(given.keys() - set(allowed)):
        raise InputError(f"The page has no option {unknown[0]!r} here.")
    return {name: _argument(name, text, folder) for name, text in given.items() if text}


def typed_lists(given: dict[str, str]) -> dict[str, list[str]]:
    """Return the lists of words as they were divided, for the page to add a word to or take one from."""
    return {name: split_words(text) for name, text in given.items() if name in _LISTS}


def as_texts(values: dict[str, Any]) -> dict[str, str]:
    """Return the texts from which `arguments` gives these values back."""
    return {name: _text(name, value) for name, value in values.items() if value}


def pasted(graph: Graph, box: str, text: str, before: str = "", after: str = "") -> dict[str, Any]:
    """Return what a box holds once several lines are pasted between two texts, and any notes on how they were read."""
    if box == "where":
        parts = (part.strip(" ;") for part in (before, *text.splitlines(), after))
        return {"text": "; ".join(filter(None, parts)), "notes": []}
    words, notes = graph.words_in(text)
    if divided := [word for word in words if split_words([word]) != [word]]:
        raise InputError(
            f"A box cannot hold an entry with a comma, a semicolon or quotation marks: {some(map(repr, divided))}. "
            "Take it out, or give the list as a file on the command line."
        )
    first, last = (split_words([part] if box in _REPEATED else part) for part in (before, after))
    return {"text": _text(box, [*first, *words, *last]), "notes": [for_page(note, {}) for note in notes]}


def can_be_review(path: Path) -> bool:
    return bool(_REVIEW.fullmatch(path.name)) and not path.is_symlink()


def _argument(name: str, text: str, folder: Path) -> Any:
    if name in _LISTS:
        # As a list it is words. The API may take one string for a file's name.
        return split_words(text)
    if name in _REPEATED:
        return [part.strip().replace("\\;", ";") for part in re.split(r"(?<!\\);", text) if part.strip()]
    if name in _FLAGS:
        return text == "yes"
    if name in _NUMBERS and re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,9})?", text):
        return float(text) if "." in text else int(text)
    return _review_file(text, folder) if name in ("review", "other_review") else text


def _text(name: str, value: Any) -> str:
    items = value if isinstance(value, list | tuple) else [value]
    if name in _LISTS:
        return ", ".join(items) + ("," if len(items) == 1 and " " in items[0] else "")
    if name in _REPEATED:
        return "; ".join(item.replace(";", "\\;") for item in items)
    return "yes" if name in _FLAGS else str(value)


def _review_file(name: str, folder: Path) -> Path:
    if not _REVIEW.fullmatch(name) or not can_be_review(folder / name):
        raise InputError(
            f"{name!r} cannot be the review file. Give a name such as anger.csv, with no folder, that is not a link. "
            "`lexfield explore --folder` chooses where it is kept."
        )
    return folder / name
