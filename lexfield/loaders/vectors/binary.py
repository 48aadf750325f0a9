"""Vectors as bytes: word2vec's binary format, NumPy's .npy, and matrices in data frames."""

import re
from collections.abc import Iterator
from pathlib import Path
from tokenize import TokenError
from typing import IO

import numpy as np
import pandas as pd
from numpy.lib import format as npy

from lexfield.errors import InputError, some
from lexfield.loaders.frames import FRAMES
from lexfield.loaders.text import format_suffix
from lexfield.loaders.vectors.vector_rows import Gatherer, check_array, check_dimensions
from lexfield.loaders.vectors.vector_tables import COUNTS
from lexfield.loaders.vectors.vector_text import count_mismatch, decode_token

LONGEST_TOKEN = 4096
_CONTROL = re.compile(rb"[\x00-\x08]")
_HAS_CONTROL = "control byte in the token"
_WRONG_WIDTH = "If the header's width disagrees with the rows, correct it or download the file again. "


def read_binary(
    path: Path, blocks: Iterator[bytes], header: tuple[int, int], encoding: str, gatherer: Gatherer
) -> None:
    """Feed the rows after a binary file's header to the gatherer. A newline after each row is optional."""
    count, width = header
    check_dimensions(width, path)
    gatherer.begin("word2vec binary", width, count)
    size, data = 4 * width, b""
    for block in blocks:
        data, start, taken = data + block, 0, []
        while gatherer.tally.read < count and 0 <= (space := data.find(b" ", start)) < len(data) - size:
            token, place = data[start:space].lstrip(b"\r\n"), f"{path}, row {gatherer.tally.read + 1:,}"
            has_control = bool(_CONTROL.search(token))
            # A control byte in a rare token is the corpus's. In many, it is a number read as a word.
            if len(token) > LONGEST_TOKEN or (has_control and gatherer.tally.skipped[_HAS_CONTROL] > 1 + count / 100):
                raise InputError(f"{place}: there are numbers where a word should be. {_WRONG_WIDTH}".strip())
            start = space + 1 + size
            word = decode_token(token, encoding, gatherer, place, _WRONG_WIDTH + "Otherwise: ")
            if word is not None and has_control:
                gatherer.skip(_HAS_CONTROL)
            elif word is not None and gatherer.offer(word):
                taken.append(data[space + 1 : start])
        gatherer.give(np.frombuffer(b"".join(taken), dtype="<f4").reshape(-1, width))
        data = data[start:]
        if gatherer.tally.read == count and data.strip():
            raise count_mismatch(path, count, f"more, or rows wider than {width:,}")
        if len(data) > LONGEST_TOKEN + size + 2:
            break
    if gatherer.tally.read < count:
        raise count_mismatch(path, count, f"only {gatherer.tally.read:,} of width {width:,}")


def read_npy(path: Path, stream: IO[bytes], words: list[str], gatherer: Gatherer) -> None:
    """Feed an array's rows to the gatherer a block at a time. Nothing is unpickled."""
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        shape, by_column, dtype = read_header(stream)
    except (ValueError, TypeError, SyntaxError, TokenError) as error:
        raise InputError(f"{path} has a damaged .npy header. Save it again with numpy.save.") from error
    if dtype.hasobject:
        raise InputError(f"{path} holds pickled objects, which Lexfield never opens. Save a plain array of floats.")
    check_array(shape, dtype, len(words), path)
    gatherer.begin("NumPy array", shape[1], shape[0])
    taken = np.array([gatherer.offer(word) for word in words], dtype=bool)

    def values(count: int) -> np.ndarray:
        data = stream.read(count * dtype.itemsize)
        if len(data) < count * dtype.itemsize:
            raise count_mismatch(path, shape[0], "fewer")
        return np.frombuffer(data, dtype=dtype)

    if by_column:
        gatherer.give(np.column_stack([values(shape[0])[taken] for _ in range(shape[1])]))
    else:
        for start in range(0, shape[0], 1024):
            wanted = taken[start : start + 1024]
            gatherer.give(values(len(wanted) * shape[1]).reshape(-1, shape[1])[wanted])
    if stream.read(1):
        raise count_mismatch(path, shape[0], "more")


def read_matrix(path: Path, frame: pd.DataFrame, words: list[str] | None, gatherer: Gatherer) -> None:
    """Feed a table to the gatherer. Its numbers are a column for each dimension, or a list in each cell of one."""
    lists = [name for name in frame if len(frame) and isinstance(frame[name].iloc[0], np.ndarray)]
    numbers = frame.select_dtypes("number")
    texts = [name for name in frame if name not in numbers and name not in lists]
    if len(texts) != (words is None) or len(lists) > 1:
        raise InputError(
            f"{path} is {FRAMES[format_suffix(path)]}, and beside its numbers it has "
            f"{some(texts + lists) or 'nothing'}. Vectors need one column of words, or row names, as R's write.csv "
            "would show. Or give --words FILE."
        )
    whole = list(numbers.select_dtypes("integer"))
    counts = [name for name in numbers if name.lower().encode() in COUNTS or (name in whole and whole != list(numbers))]
    if counts and not lists:
        raise InputError(f"{path}: the column {counts[0]!r} is not part of a vector. Delete it.")
    try:
        matrix = np.stack(frame[lists[0]].tolist()) if lists else numbers.to_numpy(np.float32, na_value=np.nan)
    except ValueError as error:
        raise InputError(f"{path} must have vectors of one length.") from error
    words = frame[texts[0]].astype(object).fillna("").map(str).tolist() if words is None else words
    check_array(matrix.shape, matrix.dtype, len(words), path)
    gatherer.begin("data frame", matrix.shape[1], len(matrix))
    gatherer.give(matrix[np.array([gatherer.offer(word) for word in words], dtype=bool)])
