"""Texts that came from Python rather than from a file. They are written as JSON Lines, and read like any table."""

import atexit
import gzip
import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

from lexfield.errors import InputError, some

NAME = "texts.jsonl.gz"


def written(texts: Any, text_column: str | None) -> tuple[Path, str]:
    """Write a DataFrame or a list of strings to a temporary file. Return it, with the name of the texts' column."""
    frame, column = _as_frame(texts, text_column)
    folder = Path(tempfile.mkdtemp(prefix="lexfield-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    # With no time in its header, the same texts give the same bytes, and loading them again does nothing.
    with gzip.GzipFile(folder / NAME, "wb", compresslevel=1, mtime=0) as file:
        for row in frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None):
            file.write(json.dumps(dict(zip(frame.columns, row, strict=True)), default=_as_text).encode() + b"\n")
    return folder / NAME, column


def _as_frame(texts: Any, text_column: str | None) -> tuple[pd.DataFrame, str]:
    if not isinstance(texts, pd.DataFrame):
        column = text_column or "text"
        texts = texts.rename(column).to_frame() if isinstance(texts, pd.Series) else _listed(texts, column)
        text_column = column
    # An index with a name is metadata, such as an id. One without is only the rows' numbers.
    named = [name for name in texts.index.names if name is not None and name not in texts.columns]
    frame = (texts.reset_index(named) if named else texts).rename(columns=str)
    if frame.empty:
        raise InputError("The corpus has no texts.")
    if not frame.columns.is_unique:
        raise InputError(f"The corpus has two columns called {frame.columns[frame.columns.duplicated()][0]!r}.")
    if text_column is None and len(frame.columns) > 1:
        raise InputError(f"Name the column that holds the text with --text-column: one of {some(frame.columns)}.")
    return frame, text_column or frame.columns[0]


def _listed(texts: Any, column: str) -> pd.DataFrame:
    # A set has no order, so the same call would give other documents on another run.
    if isinstance(texts, set | frozenset) or not all(isinstance(text, str) or pd.isna(text) is True for text in texts):
        raise InputError("A corpus must be a path, a DataFrame or a list with one string for each document.")
    return pd.DataFrame({column: list(texts)}, dtype=object)


def _as_text(value: Any) -> str:
    return str(value).removesuffix(" 00:00:00")
