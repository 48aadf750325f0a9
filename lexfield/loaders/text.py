"""Open users' files, with the failures that any of them can have turned into messages."""

import bz2
import gzip
import io
import lzma
import re
import shlex
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

from lexfield.errors import InputError

ENCODING_HINT = "Save it as UTF-8 text, or name its encoding with --encoding (such as cp1252 or utf-16)."
PACKINGS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
"""What opens a packed file, by the end of its name."""
_FIRST_BYTES: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}


def format_suffix(path: Path) -> str:
    """Return the end of a name that says what the file holds, whether or not it is packed.

    >>> format_suffix(Path("Speeches.CSV.xz")), format_suffix(Path("a.txt"))
    ('.csv', '.txt')
    """
    return (Path(path.stem) if path.suffix.lower() in PACKINGS else path).suffix.lower()


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Name the file in any failure to read or unpack it."""
    try:
        yield
    except (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, gzip.BadGzipFile) as error:
        raise InputError(f"{path} is a cut or damaged archive ({error}). Download or pack it again.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error


@contextmanager
def inspectable(option: str, path: object) -> Iterator[None]:
    """End a refusal of this file with the command that shows how it is read."""
    try:
        yield
    except InputError as error:
        if not error.cause:
            error.cause = error.message
            gap = "\n" if "\n" in error.message else " "
            command = f"lexfield inspect --{option} {shlex.quote(str(path))}"
            error.message += f"{gap}To see how it is read, run `{command}`."
            error.args = (error.message,)
        raise


def unpacked(file: io.BufferedReader) -> IO[bytes]:
    """Return what a gzip, bzip2 or xz file holds, or else the file itself.

    A packing is known by its first bytes, since a download may lack the ending, or be unpacked and keep it.
    """
    start = file.peek(10)
    return next((opener(file) for mark, opener in _FIRST_BYTES.items() if re.match(mark, start)), file)


@contextmanager
def open_packed(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, packed or not, as bytes."""
    with reading(path), path.open("rb") as file, unpacked(file) as stream:
        yield stream


@contextmanager
def open_text(path: Path, encoding: str | None) -> Iterator[TextIO]:
    """Open a text file, packed or not, with any line end read as a newline."""
    encoding = "utf-8-sig" if (encoding or "utf8").lower().replace("-", "") == "utf8" else encoding
    try:
        with open_packed(path) as stream, io.TextIOWrapper(stream, encoding) as file:
            yield file
    except UnicodeError as error:
        # Decoding runs ahead of reading, so the line has to be looked for.
        line = 1
        if isinstance(error, UnicodeDecodeError) and not str(encoding).lower().startswith(("utf-16", "utf-32")):
            with open_packed(path) as stream, io.TextIOWrapper(stream, encoding, errors="replace") as file:
                line = next((number for number, text in enumerate(file, 1) if "\ufffd" in text), 1)
        name = "UTF-8" if encoding == "utf-8-sig" else encoding
        raise InputError(f"{path}, line {line}: this is not {name} text. {ENCODING_HINT}") from error


def refuse_nul(text: str, path: Path, line: int) -> None:
    """Refuse binary data, and UTF-16 read as UTF-8."""
    if "\0" in text:
        raise InputError(f"{path}, line {line}: this is not plain text, since it has NUL bytes. {ENCODING_HINT}")
