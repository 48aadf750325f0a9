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
from contextlib import contextmanager, suppress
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
MOST_PACKED, ALWAYS_UNPACKED = 200, 1 << 26
"""A file may unpack to this many times its size, or to this many bytes. Text unpacks to under ten times."""
OPENING_BYTES = 1024
_RESEARCH_FORMATS = {
    rb"RD[AXB][23]\n": "R data, which is read if its name ends in .rda",
    rb"[XB]\n\0\0\0[\2\3]": "R data, which is read if its name ends in .rds",
    rb"PAR1\x15": "a Parquet table, which is read if its name ends in .parquet",
    rb"ARROW1\0": "a Feather table, which is read if its name ends in .feather",
    rb"<stata_dta>": "a Stata table, which is read if its name ends in .dta",
    rb"\$FL[23]@": "an SPSS table, which is read if its name ends in .sav",
    rb"%PDF-\d": "a PDF, which is read as a corpus if its name ends in .pdf",
    rb"\{\\rtf1": "RTF. Save it as .docx or as text",
    rb"\x80[\2-\5]|\([dl]p\d+\n|c(copy_reg|gensim[.\w]*)\n": (
        "a pickle, such as gensim's .kv or .model. Opening one can run any code, so Lexfield never does. If you trust "
        "it, save its contents as text, as gensim does with `vectors.save_word2vec_format('vectors.txt')`"
    ),
    # Before it had a mark of its own, such a file began with its settings: twelve small numbers.
    rb"(?s)\xba\x16\x4f\x2f|[^\0].\0\0(...\0){5}[\1-\4]\0{3}[\1-\3]\0{3}": (
        "a binary fastText model. Load the .vec file that is published beside it"
    ),
    rb"(?s).{257}ustar(\x0000|  \x00)": "a tar archive. Unpack it, and give what is inside",
    rb"version https://git-lfs": "a Git LFS pointer. Run `git lfs pull`, or download the file itself",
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


def check_unpacked(path: object, packed: int, size: int) -> None:
    if size > max(ALWAYS_UNPACKED, MOST_PACKED * packed):
        raise InputError(
            f"{path} unfolds past the limit of {MOST_PACKED} times its packed size. Unpack it, or save it unpacked."
        )


def read_whole(path: Path) -> bytes:
    """Return what a file holds, packed or not."""
    with open_packed(path) as stream:
        data = stream.read(max(ALWAYS_UNPACKED, MOST_PACKED * (packed := path.stat().st_size)) + 1)
    check_unpacked(path, packed, len(data))
    return data


def refuse_binary(path: Path, start: bytes) -> None:
    """Say what a file is, if its first bytes are not those of text in UTF-8 or in a code page."""
    for mark, kind in _RESEARCH_FORMATS.items():
        if re.match(mark, start):
            raise InputError(f"{path} is {kind}.")
    if re.match(rb"\xff\xfe|\xfe\xff|\0?([\t\n\r -~]\0){4}", start):
        raise InputError(f"{path}, line 1: this is not UTF-8 text. {ENCODING_HINT}")
    if re.search(rb"[\1-\7\x0e-\x12]", start) and (b"\0" in start or "\ufffd" in start[:-3].decode(errors="replace")):
        import puremagic

        known = ""
        with suppress(puremagic.PureError):
            known = next((f" ({found.name})" for found in puremagic.magic_string(start) if found.confidence > 0.3), "")
        raise InputError(f"{path} is a binary file{known}, which Lexfield cannot read. Export it as text or CSV.")


@contextmanager
def open_text(path: Path, encoding: str | None) -> Iterator[TextIO]:
    """Open a text file, packed or not, with any line end read as a newline."""
    encoding = "utf-8-sig" if (encoding or "utf8").lower().replace("-", "") == "utf8" else encoding
    is_wide = str(encoding).lower().startswith(("utf-16", "utf-32", "utf16", "utf32"))
    try:
        with open_packed(path) as stream, io.TextIOWrapper(stream, encoding) as file:
            refuse_binary(path, b"" if is_wide else stream.peek(OPENING_BYTES)[:OPENING_BYTES])  # type: ignore[attr-defined]
            yield file
    except UnicodeError as error:
        # Decoding runs ahead of reading, so the line has to be looked for.
        line = 1
        if isinstance(error, UnicodeDecodeError) and not is_wide:
            with open_packed(path) as stream, io.TextIOWrapper(stream, encoding, errors="replace") as file:
                line = next((number for number, text in enumerate(file, 1) if "\ufffd" in text), 1)
        name = "UTF-8" if encoding == "utf-8-sig" else encoding
        raise InputError(f"{path}, line {line}: this is not {name} text. {ENCODING_HINT}") from error


def refuse_nul(text: str, path: Path, line: int) -> None:
    """Refuse a table or a list that has lost some of its rows. `line` is the number of the text's first."""
    if "\0" in text:
        line += text.count("\n", 0, text.index("\0"))
        raise InputError(f"{path}, line {line}: it has NUL bytes, as a damaged copy does. Mend it, or copy it again.")


def missing_extra(path: Path, form: str, extra: str) -> InputError:
    return InputError(f"{path} is {form}, which needs the {extra} extra: uv sync --extra {extra}")
