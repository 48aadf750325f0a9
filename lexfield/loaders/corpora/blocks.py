"""A file's text in blocks of whole lines, so that no file has to fit in memory."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexfield.errors import InputError
from lexfield.loaders.corpora.plain_text import LONGEST_DOCUMENT, Lines
from lexfield.loaders.text import format_suffix, open_packed, open_text, refuse_nul

OPENING = 1 << 18
"""The characters from which a file's layout is told."""
BLOCK = 1 << 23
MOST_PACKED = 200
"""How many times its size a large packed file may unpack to. Text unpacks to under ten times."""
Block = tuple[int, str]
"""Whole lines of a file, with the number of the first."""


def text_blocks(path: Path, encoding: str | None) -> Iterator[Block]:
    if format_suffix(path) == ".docx":
        from lexfield.loaders.corpora.trees import word_text

        yield 1, word_text(path)
        return
    number, size = 1, 0
    with open_text(path, encoding) as file:
        while text := file.read(BLOCK):
            text += file.readline(LONGEST_DOCUMENT - BLOCK)
            if "\0" in text:
                refuse_nul(text, path, number + text.count("\n", 0, text.index("\0")))
            size += len(text)
            if size > LONGEST_DOCUMENT and size > MOST_PACKED * path.stat().st_size:
                raise InputError(f"{path} is over the limit of {MOST_PACKED} times its packed size. Unpack it first.")
            yield number, text
            number += text.count("\n")


def numbered_lines(blocks: Iterable[Block]) -> Lines:
    return (line for number, text in blocks for line in enumerate(io.StringIO(text), number))


def opening_lines(text: str) -> str:
    return text[: text.find("\n", OPENING - 1) + 1 or None]


def first_lines(text: str) -> list[str]:
    return list(io.StringIO(opening_lines(text)))


def opening_of(path: Path, encoding: str | None) -> str:
    """Return the start of a file with markup. It may name its own encoding, but its tags read alike in most."""
    with open_packed(path) as file:
        data = file.read(OPENING)
    is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    return data.decode(encoding or ("utf-16" if is_wide else "utf-8"), errors="replace").lstrip("\ufeff")
