"""Open a vector file by what it holds, whatever it is called, and hand it to the reader of its format."""

import codecs
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any, cast

from lexfield.errors import InputError, did_you_mean, some
from lexfield.files import PathLike
from lexfield.lexicon.vectors import Vectors
from lexfield.loaders.archives import open_member, open_zip, zip_members
from lexfield.loaders.binary_tables import is_binary_table
from lexfield.loaders.frames import FRAMES, read_frame
from lexfield.loaders.lists.sheets import read_sheet
from lexfield.loaders.lists.word_lists import read_words
from lexfield.loaders.text import (
    ENCODING_HINT,
    OPENING_BYTES,
    format_suffix,
    inspectable,
    open_text,
    reading,
    refuse_binary,
    unpacked,
)
from lexfield.loaders.vectors.binary import read_binary, read_matrix, read_npy
from lexfield.loaders.vectors.vector_rows import EnoughRows, FirstRows, Gatherer, Wanted, check_word_count, from_array
from lexfield.loaders.vectors.vector_text import count_bare_rows, parse_header, read_text, trailing_numbers
from lexfield.notes import quietly
from lexfield.progress import Advance, Progress

BLOCK = 1 << 20
SAMPLE_ROWS = 2_000
_SPACY_EXPORT = (
    "import spacy, numpy; v = spacy.load({folder!r}).vocab; "
    "rows = {{v.strings[k]: r for k, r in v.vectors.key2row.items() if len(v.strings[k].split()) == 1}}; "
    "numpy.save('vectors.npy', v.vectors.data[list(rows.values())]); "
    "open('words.txt', 'wb').write(chr(10).join(w.strip() for w in rows).encode())"
)
_REFUSED = {
    rb"\s*\Z": "is empty. Download or export it again.",
    rb"(?i)\s*<(!doctype html|html[\s>]|\?xml|head>)(?!\s*-?\d)": (
        "is an HTML page, not vectors. Download the file itself, by its raw or direct link."
    ),
}


def read_vectors(
    source: Any,
    wanted: Wanted | None = None,
    *,
    words: PathLike | Sequence[str] | None = None,
    member: str | None = None,
    encoding: str | None = None,
    language: str = "en",
    progress: Progress | None = None,
) -> Vectors:
    """Return the wanted words of a vector file, or of an array with its list of words.

    `language` picks the words of a file that marks each with its language, as ConceptNet's do.
    """
    if not isinstance(source, str | Path):
        if words is None:
            raise InputError("An array needs `words`, with one word for each row.")
        return from_array(source, _row_words(words, len(source), encoding), wanted, language=language)
    gatherer = Gatherer(wanted, language)
    with inspectable("vectors", source):
        _gather(Path(source), gatherer, words, member, encoding, progress or Progress())
    return gatherer.finish(gatherer.dimensions)


def sample_vectors(
    path: Path, *, words: PathLike | Sequence[str] | None, member: str | None, encoding: str | None, language: str
) -> FirstRows:
    """Read the first rows of a vector file, as a load would."""
    gatherer = Gatherer(None, language, most_rows=SAMPLE_ROWS)
    try:
        _gather(path, gatherer, words, member, encoding, Progress())
    except EnoughRows:
        return gatherer.sample(is_whole=False)
    gatherer.finish(gatherer.dimensions)
    return gatherer.sample(is_whole=True)


def require_a_file(path: Path) -> None:
    """Refuse a folder, and any part of a spaCy model, whose rows belong to hashes and not to the lines of a file."""
    vocab = next((each for each in (path / "vocab", *path.glob("*/vocab"), path, path.parent) if _is_spacy(each)), None)
    if vocab and (path.is_dir() or path.name in ("vectors", "key2row", "strings.json")):
        export = _SPACY_EXPORT.format(folder=vocab.resolve().parent.as_posix())
        raise InputError(
            f"{path} belongs to a spaCy model, and only spaCy knows each row's word: strings.json is in another "
            f'order. Where spaCy is installed, export them with\n  python -c "{export}"\n'
            "and load those with --vectors vectors.npy --words words.txt."
        )
    if path.is_dir():
        raise InputError(f"{path} is a folder. --vectors takes a file; see also --model and --histwords.")


def _is_spacy(folder: Path) -> bool:
    return (folder / "vectors").is_file() and any((folder / name).is_file() for name in ("key2row", "vectors.cfg"))


def _gather(
    path: Path,
    gatherer: Gatherer,
    words: PathLike | Sequence[str] | None,
    member: str | None,
    encoding: str | None,
    progress: Progress,
) -> None:
    require_a_file(path)
    if format_suffix(path) in FRAMES:
        frame = read_frame(path, member)
        return read_matrix(path, frame, None if words is None else _row_words(words, len(frame), encoding), gatherer)
    with (
        reading(path),
        progress.task(f"Reading {path.name}", path.stat().st_size) as advance,
        path.open("rb") as file,
        _unpacked(path, file, member) as stream,
    ):
        if stream.read(6) == b"\x93NUMPY":
            if words is None:
                raise InputError(f"{path} is a NumPy array, which has no words. Give them with --words FILE.")
            stream.seek(0)
            rows = re.search(rb"'shape': \((\d+)", stream.read(256))
            stream.seek(0)
            read_npy(path, stream, _row_words(words, int(rows[1]) if rows else 0, encoding), gatherer)
        elif words is not None:
            _read_bare_numbers(path, stream, words, encoding, gatherer)
        else:
            stream.seek(0)
            _read_word2vec(path, _blocks(stream, file, advance), encoding or "utf-8", gatherer)


def _read_word2vec(path: Path, blocks: Iterator[bytes], encoding: str, gatherer: Gatherer) -> None:
    head, blocks, encoding = _begin(path, blocks, encoding)
    first, _, body = head.partition(b"\n")
    header = parse_header(first)
    if header and _is_binary(body, header[1]):
        read_binary(path, chain([body], blocks), header, encoding, gatherer)
    else:
        read_text(path, chain([head], blocks), encoding, gatherer)


def _read_bare_numbers(
    path: Path, stream: IO[bytes], words: PathLike | Sequence[str], encoding: str | None, gatherer: Gatherer
) -> None:
    """Read a table of numbers whose words are in a file of their own. Its rows are counted first, to match them."""

    def blocks() -> Iterator[bytes]:
        stream.seek(0)
        head, rest, _ = _begin(path, iter(lambda: stream.read(BLOCK), b""), encoding or "utf-8")
        return chain([head], rest)

    rows = count_bare_rows(path, blocks())
    listed = _row_words(words, rows, encoding)
    check_word_count(rows, len(listed), path)
    read_text(path, blocks(), "utf-8", gatherer, listed)


def _begin(path: Path, blocks: Iterator[bytes], encoding: str) -> tuple[bytes, Iterator[bytes], str]:
    """Refuse what is not vectors. Return the first block, the others, and the encoding that they are now in."""
    if codecs.lookup(encoding).name.startswith(("utf-16", "utf-32")):
        blocks, encoding = _as_utf8(path, blocks, encoding), "utf-8"
    head = next(blocks, b"").removeprefix(codecs.BOM_UTF8)
    for pattern, cause in _REFUSED.items():
        if re.match(pattern, head):
            raise InputError(f"{path} {cause}")
    if not parse_header(head.partition(b"\n")[0]):
        refuse_binary(path, head[:OPENING_BYTES])
    return head, blocks, encoding


def _is_binary(body: bytes, width: int) -> bool:
    """Return whether what follows a header is floats in binary: not a line of numbers, and not readable either."""
    line = re.split(rb"[\r\n]", body.lstrip(), maxsplit=1)[0]
    if trailing_numbers(line) >= min(max(width, 1), 3):
        return False
    sample = body[body.find(b" ") + 1 :][: max(4 * width, 400)].decode(errors="replace")
    return bool(re.search("[\x00-\x08\x0e-\x1f\ufffd]", sample))


def _blocks(stream: IO[bytes], file: IO[bytes], advance: Advance) -> Iterator[bytes]:
    position = 0
    while block := stream.read(BLOCK):
        advance(file.tell() - position)
        position = file.tell()
        yield block


def _as_utf8(path: Path, blocks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    try:
        yield from (text.encode() for text in codecs.iterdecode(blocks, encoding))
    except UnicodeError as error:
        raise InputError(f"{path} is not {encoding} text. {ENCODING_HINT}") from error


@contextmanager
def _unpacked(path: Path, file: io.BufferedReader, member: str | None) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        if file.peek(4).startswith((b"PK\x03\x04", b"PK\x05\x06")):
            archive = stack.enter_context(open_zip(file))
            chosen = archive.getinfo(_member(path, archive, member))
            file = cast(io.BufferedReader, stack.enter_context(open_member(path, archive, chosen)))
        elif member:
            raise InputError(f"--member picks a file in a .zip archive, and {path} is not one.")
        yield stack.enter_context(unpacked(file))


def _member(path: Path, archive: zipfile.ZipFile, member: str | None) -> str:
    names = [each.filename for each in zip_members(archive)]
    matches = [name for name in names if member in (None, name, name.rpartition("/")[2])]
    if member in names or len(matches) == 1:
        return member if member in names else matches[0]
    if not names:
        raise InputError(f"{path} is an empty archive.")
    absent = f" and none is {member!r}" if member and not matches else ""
    raise InputError(
        f"{path} holds {some(names, 20)}{absent}. Choose one with --member.{did_you_mean(member or '', names)}"
    )


@quietly()
def _row_words(words: PathLike | Sequence[str], rows: int, encoding: str | None) -> list[str]:
    """Return the word of each row of an array. Here # and a comma are words, so plain lines are tried first."""
    if not isinstance(words, str | Path):
        return [str(word) for word in words]
    path = Path(words)
    if path.name == "strings.json":
        raise InputError(
            f"{path} is spaCy's list of strings, which is not in the order of its vectors. Give --vectors the model's "
            "folder, to be told how to export both."
        )
    if is_binary_table(path):
        return read_words(path)
    with open_text(path, encoding) as file:
        lines = [line.strip(" \t\n") for line in file]
    filled = [line for line in lines if line]
    is_table = format_suffix(path) == ".csv" or sum("\t" in line for line in filled) > len(filled) / 2
    if not is_table and len(filled) == rows:
        return filled
    # A padding token is a blank line. At the end of the file, a blank line says nothing.
    if not is_table and len(lines) == rows and lines[-1:] != [""]:
        return lines
    cells = read_sheet(path, encoding, comments=True).rows if is_table else []
    if len(cells) == rows and all(len(row.filled) == 1 for row in cells):
        return [row.cells[row.filled[0]] for row in cells]
    return read_words(path, encoding=encoding)
