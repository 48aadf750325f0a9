"""Vectors as text: word2vec, GloVe, fastText's .vec, and tables."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pandas as pd

from lexfield.defaults import MAX_ROW_BYTES
from lexfield.errors import InputError
from lexfield.loaders.text import ENCODING_HINT
from lexfield.loaders.vectors.vector_rows import Gatherer, check_dimensions
from lexfield.loaders.vectors.vector_tables import Line, RowFormat, is_number

_NOT_FINITE = re.compile(rb"[-+]?(nan?|inf|infinity)", re.IGNORECASE)
_NUMERIC_BYTES = b"0123456789.-+eE"
VALUES_PER_PARSE = 500_000
OPENING_LINES = 50
"""The layout and the width of the rows are told from this many."""


def read_text(
    path: Path, blocks: Iterable[bytes], encoding: str, gatherer: Gatherer, words: list[str] | None = None
) -> None:
    """Feed a text file's rows to the gatherer. Rows of bare numbers need their `words`."""
    header, lines = _rows(path, blocks, words is not None)
    if words is not None:
        named = zip(words, lines, strict=True)
        lines = ((line, word.encode(errors="replace") + b"\t" + numbers) for word, (line, numbers) in named)
    opening = list(islice(lines, OPENING_LINES))
    width = header[1] if header else _common_width(path, opening)
    check_dimensions(width, path)
    gatherer.begin("word2vec text" if header else "rows of text", width, header[0] if header else None)
    spaces = b" " * (width - 1)
    pending: list[Line] = []
    for line, text in chain(opening, lines):
        token, _, numbers = text.replace(b"\t", b" ").partition(b" ")
        if numbers.translate(None, _NUMERIC_BYTES) != spaces or b"  " in numbers or not numbers:
            token, numbers = _split_unusual(path, line, text, width, bool(header))
        word = decode_token(token, encoding, gatherer, f"{path}, line {line}")
        if word is not None and gatherer.offer(word):
            pending.append((line, numbers))
            if len(pending) * width >= VALUES_PER_PARSE:
                _parse(path, pending, width, gatherer)
    _parse(path, pending, width, gatherer)
    if header and header[0] != gatherer.tally.read:
        raise count_mismatch(path, header[0], f"{gatherer.tally.read:,}")


def count_bare_rows(path: Path, blocks: Iterable[bytes]) -> int:
    """Count the rows of a file of numbers without words."""
    return sum(1 for _ in _rows(path, blocks, words_given=True)[1])


def parse_header(line: bytes) -> tuple[int, int] | None:
    """Return the count and width in a word2vec header, or None if the line is not one."""
    match = re.fullmatch(rb"\s*(\d{1,18})[ \t]+(\d{1,18})\s*", line)
    return (int(match[1]), int(match[2])) if match else None


def trailing_numbers(line: bytes) -> int:
    """Count the numbers that end a line, leaving a field for the word."""
    fields = line.split()[:0:-1]
    return next((count for count, field in enumerate(fields) if not is_number(field)), len(fields))


def decode_token(token: bytes, encoding: str, gatherer: Gatherer, place: str, hint: str = "") -> str | None:
    """Return a token as text, or count it as skipped if it was cut in the middle of its last character."""
    try:
        return token.decode(encoding)
    except UnicodeDecodeError as error:
        if error.reason not in ("unexpected end of data", "incomplete multibyte sequence"):
            raise InputError(f"{place}: the word {token[:40]!r} is not {encoding}. {hint}{ENCODING_HINT}") from error
    gatherer.skip("token cut mid-character")
    return None


def count_mismatch(path: Path, promised: int, found: str) -> InputError:
    return InputError(
        f"{path}, line 1: the header promises {promised:,} rows, but the file has {found}. "
        "If the download was cut, fetch it again; if you edited the file, correct the header."
    )


def _rows(path: Path, blocks: Iterable[bytes], words_given: bool) -> tuple[tuple[int, int] | None, Iterator[Line]]:
    """Return a file's word2vec header, if it has one, and its rows in word2vec's layout."""
    lines = _lines(path, blocks)
    opening = list(islice(lines, OPENING_LINES))
    header = parse_header(opening[0][1]) if opening else None
    form = RowFormat(b"") if header else RowFormat.of(opening)
    if form.has_words and words_given:
        raise InputError(
            f"--words goes with rows of bare numbers, and {path} has words of its own. Use --vocabulary to pick words."
        )
    if not form.has_words and not words_given:
        raise InputError(f"{path} has numbers and no words. Give the word of each row with --words FILE.")
    return header, iter(form.rewrite(path, chain(opening[1:] if header else opening, lines)))


def _lines(path: Path, blocks: Iterable[bytes]) -> Iterator[Line]:
    """Yield the lines that are not blank. Bytes are split, since text would also break at U+0085 inside a token."""
    number, rest = 0, b""
    for block in chain(blocks, [b""]):
        data = rest + block
        lines = data.splitlines(keepends=True) if b"\r" in data else data.split(b"\n")
        rest = lines.pop() if block else b""
        if max(map(len, [rest, *lines])) > MAX_ROW_BYTES:
            number += next(place for place, line in enumerate([*lines, rest], 1) if len(line) > MAX_ROW_BYTES)
            raise InputError(f"{path}, line {number}: the row is over the limit of 1 MB. Is this a vector file?")
        for line in lines:
            number += 1
            if text := line.strip():
                yield number, text


def _common_width(path: Path, lines: list[Line]) -> int:
    widths = Counter(width for _, text in lines if (width := trailing_numbers(text)))
    if not widths:
        raise InputError(
            f"{path}, line 1: this is not a vector file. Each line needs a word and then its numbers, with decimal "
            "points, divided by spaces, tabs or commas."
        )
    return widths.most_common(1)[0][0]


def _split_unusual(path: Path, line: int, text: bytes, width: int, has_header: bool) -> tuple[bytes, bytes]:
    """Split a row with spaces in its token, wide gaps or NaN, or say what is wrong with it."""
    fields = text.split()
    token, numbers = fields[:-width], fields[-width:]
    if token and (bad := next((field for field in numbers if not is_number(field)), None)):
        raise InputError(f"{path}, line {line}: {_shown(bad)} stands among the numbers. Mend or delete the row.")
    if not token or (len(token) > 1 and is_number(token[-1]) and not _ends_token(text, token, numbers)):
        expected = "the header says" if has_header else "the others have"
        raise InputError(
            f"{path}, line {line}: the row has {trailing_numbers(text):,} numbers, but {expected} {width:,}. "
            "If the download was cut, fetch it again; otherwise mend the row or the header."
        )
    if any(_NOT_FINITE.fullmatch(field) for field in numbers):
        numbers = [b"0"] * width
    return b" ".join(token), b" ".join(numbers)


def _ends_token(text: bytes, token: list[bytes], numbers: list[bytes]) -> bool:
    """Tell `route 66` from a row with a number too many: a tab follows it, or it is whole and the rest are not."""
    if text.partition(b"\t")[0].split() == token:
        return True
    return token[-1].isdigit() and not any(field.lstrip(b"+-").isdigit() for field in numbers)


def _parse(path: Path, pending: list[Line], width: int, gatherer: Gatherer) -> None:
    if not pending:
        return
    column = io.BytesIO(b" ".join([numbers for _, numbers in pending]))
    try:
        # Read as one long column, which spares pandas the cost of hundreds of short ones.
        values = pd.read_csv(column, header=None, lineterminator=" ", dtype=np.float64, na_filter=False).to_numpy()
    except ValueError:
        for line, numbers in pending:
            _split_unusual(path, line, b"word " + numbers, width, has_header=False)
        # Every field is a number, so some exponent is beyond pandas.
        values = np.array([float(field) for _, numbers in pending for field in numbers.split()])
    gatherer.give(values.reshape(len(pending), width))
    pending.clear()


def _shown(field: bytes) -> str:
    return repr(field[:40].decode(errors="replace"))
