"""Texts that came from Python rather than from a file.

They are written as JSON Lines and then read like any table. A space's are kept in the home, because `lines` needs them
and the cache may be deleted at any time.
"""

import atexit
import gzip
import json
import shutil
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from lexfield.errors import InputError, some
from lexfield.files import checksum, home_folder, replacing

NAME = "texts.jsonl.gz"
_LONGEST_LOAD = 24 * 3600
"""Seconds. A text that no space names yet may belong to a load that is still running."""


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


def keep(path: Path) -> Path:
    """Copy such a file into the home, and return where it is."""
    kept = home_folder() / "texts" / checksum(path)[:32] / NAME
    with replacing(kept) as draft:
        shutil.copyfile(path, draft)
    return kept


def forget_unused(sources: Iterable[str], released: Iterable[str] = ()) -> None:
    """Delete the kept texts that are none of the loaded spaces' `sources`.

    Those of spaces that were just dropped or replaced are `released`, and go at once. Others go when they are old.
    """
    unused = set((home_folder() / "texts").glob(f"*/{NAME}")) - set(map(Path, sources))
    at_once = set(map(Path, released))
    for file in unused:
        if file in at_once or time.time() - file.stat().st_mtime > _LONGEST_LOAD:
            shutil.rmtree(file.parent, ignore_errors=True)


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
