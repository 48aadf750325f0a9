"""Corpora in JSON. A dotted path leads to the text, and each item of a list on the way is a document."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from lexfield.errors import InputError
from lexfield.loaders.corpora.corpus_tables import LONGEST_ROW, bounded_lines, row_document
from lexfield.loaders.corpora.document import Document, shape_of
from lexfield.loaders.text import open_text
from lexfield.words import normalise

LARGEST = 200_000_000
"""Characters of a file that is one value, and so is read at once."""
Cells = dict[str, str]


def json_documents(path: Path, name: str, encoding: str | None, column: str) -> Iterator[Document]:
    """Yield a document for each text at the path, and an empty one for a record that has none."""
    is_found, number = False, 0
    for line, record in _records(path, encoding):
        found = list(_texts(record, column, {}))
        is_found |= bool(found)
        for text, cells in found or [(None, {})]:
            number = max(number + 1, line)
            pieces = text if isinstance(text, list) else ["" if text is None else text]
            if any(isinstance(piece, list | dict) for piece in pieces):
                raise unclear(path, encoding, f"has a list or an object under {column}, and not a text")
            yield row_document(name, number, _storable(" ".join(map(str, pieces))), cells)
    if not is_found:
        raise unclear(path, encoding, f"has no key {column!r}")


def unclear(path: Path, encoding: str | None, cause: str) -> InputError:
    def texts(value: Any, keys: tuple[str | None, ...]) -> Iterator[tuple[str, str]]:
        if isinstance(value, str):
            yield ".".join(filter(None, keys)), _storable(value)
        elif isinstance(value, dict | list) and len(keys) < 20:
            inner = value.items() if isinstance(value, dict) else ((None, item) for item in value)
            yield from (text for key, item in inner for text in texts(item, (*keys, key)))

    shape = shape_of(text for _, record in islice(_records(path, encoding), 1000) for text in texts(record, ()))
    return InputError(f"{path} {cause}. Its words are here:{shape}\nName the path to the text with --text-column.")


def _records(path: Path, encoding: str | None) -> Iterator[tuple[int, Any]]:
    """Yield the value on each line with its number, or else the items of the one value that the file is."""
    with open_text(path, encoding) as file:
        text = file.read(LONGEST_ROW)
        in_lines = re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text)
        text += "" if in_lines else file.read(LARGEST + 1 - len(text))
    if in_lines:
        with open_text(path, encoding) as file:
            lines = enumerate(bounded_lines(file, path), 1)
            yield from ((line, _parsed(text, path, line)) for line, text in lines if text.strip())
    elif len(text) > LARGEST:
        raise InputError(f"{path} is over the limit of {LARGEST:,} characters for one JSON value. Use JSON Lines.")
    elif text.strip():
        whole = _parsed(text, path, 0)
        yield from enumerate(whole if isinstance(whole, list) else [whole], 1)


def _parsed(text: str, path: Path, line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        fault = "JSON Lines needs one whole object on each line" if line else "this is not one whole JSON value"
        raise InputError(f"{path}, line {line or getattr(error, 'lineno', 1)}: {fault}.") from error


def _texts(record: Any, column: str, around: Cells, prefix: str = "") -> Iterator[tuple[Any, Cells]]:
    """Yield each value at a dotted path, with the plain values that stand beside it and above it."""
    if not isinstance(record, dict):
        return
    head, _, rest = (column, "", "") if column in record else column.partition(".")
    key = head if head in record else next((key for key in record if normalise(key) == normalise(head)), None)
    if key is None and head != "*":
        return
    inner = list(record.values()) if key is None else record[key]
    beside = {} if key is None else _flat({name: value for name, value in record.items() if name != key}, prefix)
    if not rest:
        yield from ((text, around | beside) for text in (inner if key is None else [inner]))
    elif isinstance(inner, list):
        # The whole's id and text are not those of its parts.
        shared = {name: cell for name, cell in (around | beside).items() if name not in ("id", rest)}
        yield from (found for item in inner for found in _texts(item, rest, shared))
    else:
        yield from _texts(inner, rest, around | beside, f"{prefix}{key}.")


def _flat(record: dict[str, Any], prefix: str) -> Cells:
    """Return the plain values of an object, and those of the objects in it as `user.name`."""
    cells = {}
    for key, value in record.items():
        inner = {f"{key}.{name}": item for name, item in value.items()} if isinstance(value, dict) else {key: value}
        for name, item in inner.items():
            if not isinstance(item, list | dict | None):
                cells[_storable(prefix + name)] = _storable(str(item))
    return cells


def _storable(text: str) -> str:
    """Replace the half emoji that a cut tweet ends in, which UTF-8 cannot hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()
