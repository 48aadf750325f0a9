"""A file's text in blocks of whole lines, so that no file has to fit in memory."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexfield.loaders.corpora.plain_text import LONGEST_DOCUMENT, Lines
from lexfield.loaders.text import check_unpacked, open_packed, open_text
from lexfield.notes import note

OPENING = 1 << 18
"""The characters from which a file's layout is told."""
BLOCK = 1 << 23
Block = tuple[int, str]
"""Whole lines of a file, with the number of the first."""


def text_blocks(path: Path, encoding: str | None) -> Iterator[Block]:
    number, size = 1, 0
    with open_text(path, encoding) as file:
        while text := file.read(BLOCK):
            text += file.readline(LONGEST_DOCUMENT - BLOCK)
            check_unpacked(path, path.stat().st_size, size := size + len(text))
            yield number, without_nul(text, path, number)
            number += text.count("\n")


def without_nul(text: str, path: Path, line: int) -> str:
    """Old archives pad their texts with NUL. `line` is the number of the text's first."""
    if "\0" in text:
        line += text.count("\n", 0, text.index("\0"))
        note(
            f"{path.name}, line {line}: NUL bytes are read as spaces. If the file is damaged, words are missing there."
        )
    return text.replace("\0", " ")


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
    return io.TextIOWrapper(io.BytesIO(data), encoding or ("utf-16" if is_wide else "utf-8-sig"), "replace").read()
