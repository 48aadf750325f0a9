"""Tables as JSON records, as CSV and as text for people."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd

from lexfield.columns import Column

DIGITS = 9
"""Significant digits in CSV: enough for any use, and short of the noise in a sum's last bits."""
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r]")
_HEADINGS = {"wordnet": "WordNet", "mrr_plus": "MRR+", "mrr": "MRR", "ari": "ARI", "auc": "AUC", "pagerank": "PageRank"}


@dataclass(frozen=True, eq=False)
class Table:
    """A table with a file name, a title and a line that says how to read it."""

    name: str
    title: str
    frame: pd.DataFrame
    caption: str = ""
    columns: tuple[Column, ...] = ()
    """Those that are declared. Any other is shown under its own name, which may be a user's."""
    headed: bool = True
    """Whether a terminal shows the headings at all."""
    reported: bool = True
    """Whether a report and a study have it. One that only joins others for a spreadsheet is left out."""

    @classmethod
    def declared(
        cls, name: str, title: str, frame: pd.DataFrame, columns: Iterable[Column], caption: str = "", **more: bool
    ) -> Self:
        """Return a table of what a result holds, with each column of dicts spread over a column for each key."""
        known = {column.key: column for column in columns}
        parts: list[pd.DataFrame | pd.Series] = []
        for key, cells in frame.items():
            column = known.get(str(key), Column(str(key)))
            if column.each and len(cells) and isinstance(cells.iloc[0], dict):
                parts.append(pd.DataFrame(cells.tolist(), frame.index).rename(columns=column.each.format))
                known |= {own: replace(column, key=own, heading=own) for own in parts[-1].columns}
            elif column.shown != "json":
                parts.append(cells.map(column.cell) if column.cell else cells)
        return cls(name, title, pd.concat(parts, axis=1) if parts else frame, caption, tuple(known.values()), **more)

    @property
    def headings(self) -> list[str]:
        return [heading(own.key) if own.heading is None else own.heading for own in self._own]

    @property
    def formats(self) -> list[str]:
        return [own.format for own in self._own]

    @property
    def _own(self) -> list[Column]:
        known = {column.key: column for column in self.columns}
        return [known.get(name, Column(name, heading=name)) for name in map(str, self.frame.columns)]

    @property
    def numeric(self) -> list[bool]:
        return [dtype.kind in "iuf" for dtype in self.frame.dtypes]

    @property
    def decimals(self) -> list[int]:
        """How many decimals each column shows: none for whole numbers, and fewer where the numbers are large."""
        # The columns that one column of dicts was spread over hold one measure, and so look alike.
        measures = [own.each or place for place, own in enumerate(self._own)]
        largest = dict.fromkeys(measures, 0.0)
        for measure, (_, column) in zip(measures, self.frame.items(), strict=True):
            size = column.abs().max() if column.dtype.kind == "f" else 1
            largest[measure] = max(largest[measure], size if pd.notna(size) else 1)
        sizes = zip(self.frame.dtypes, map(largest.__getitem__, measures), strict=True)
        return [0 if dtype.kind in "iu" else 1 if size >= 10 else 5 if size < 0.02 else 3 for dtype, size in sizes]

    def texts(self, most: int | None = None) -> list[list[str]]:
        """Return the first rows as people like to read them."""
        styles = list(zip(self.formats, self.decimals, strict=True))
        return [
            [printable(_formatted(value, *style)) for style, value in zip(styles, row, strict=True)]
            for row in rows(self.frame[:most])
        ]


def filled(frame: pd.DataFrame) -> pd.DataFrame:
    """Drop the columns that are empty."""
    return frame.dropna(axis=1, how="all") if len(frame) else frame


def rows(frame: pd.DataFrame) -> list[tuple[Any, ...]]:
    """Return a table's rows as plain Python values, with None for whatever is missing."""
    columns = (column.astype(object).where(column.notna(), None).tolist() for _, column in frame.items())
    return list(zip(*columns, strict=True))


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    names = list(frame.columns)
    return [dict(zip(names, row, strict=True)) for row in rows(frame)]


def to_json(value: Any) -> str:
    """Return JSON with one top-level entry a line, which is quick to write and easy to skim."""

    def dumps(item: Any) -> str:
        try:
            return json.dumps(item, ensure_ascii=False, allow_nan=False, default=lambda number: number.item())
        except ValueError:
            return json.dumps(_finite(item), ensure_ascii=False)

    if isinstance(value, dict):
        return "{\n" + ",\n".join(f" {dumps(key)}: {dumps(item)}" for key, item in value.items()) + "\n}\n"
    return "[\n" + ",\n".join(f" {dumps(item)}" for item in value) + "\n]\n" if value else "[]\n"


def to_csv(frame: pd.DataFrame, digits: int | None = DIGITS) -> str:
    lines = [list(frame.columns), *rows(frame)]
    return join_csv([cell(value, digits) for value in line] for line in lines)


def to_r_csv(frame: pd.DataFrame) -> str:
    """Return CSV in which R's `read.csv` knows truth values and missing ones: it wants TRUE, FALSE and NA.

    R runs no formulas, so text stays as it is.
    """

    def r_cell(value: Any) -> str:
        if value is None or isinstance(value, bool):
            return "NA" if value is None else str(value).upper()
        return cell(value) if isinstance(value, int | float) else _text(value, " ")

    return join_csv(map(r_cell, line) for line in [list(frame.columns), *rows(frame)])


def join_csv(lines: Iterable[Iterable[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(lines)
    return text.getvalue()


def cell(value: Any, digits: int | None = DIGITS) -> str:
    """Return a value as a CSV cell. Text that a spreadsheet would run as a formula gets an apostrophe first.

    >>> cell("=1+1"), cell(-0.5), cell(None)
    ("'=1+1", '-0.5', '')
    """
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.{digits}g}" if digits else repr(value)
    if isinstance(value, int):
        return str(value).lower()
    text = _text(value, " ")
    return f"'{text}" if _FORMULA.match(text) else text


def shown(value: Any, decimals: int = 3) -> str:
    """Return a value as people like to read it.

    >>> [shown(value) for value in (12345, 0.12345, 0.0000123, True, None)]
    ['12,345', '0.123', '1.2e-05', 'yes', '']
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        size = abs(value)
        if not math.isfinite(size):
            return ""
        return f"{value:.1e}" if 0 < size < 0.001 else f"{value:,.{decimals}f}"
    return _text(value, ", ")


def _formatted(value: Any, style: str, decimals: int) -> str:
    """Return a value in its column's format.

    >>> [_formatted(0.0005, style, 3) for style in ("p", "percent", "signed")], _formatted(0.0498, "p", 5)
    (['< 0.001', '0.05%', '+0.00'], '0.050')
    """
    if isinstance(value, float) and math.isfinite(value):
        match style:
            case "p":
                return "< 0.001" if value < 0.001 else f"{value:.3f}"
            case "percent":
                return f"{value:.2%}"
            case "signed":
                return f"{value:+.2f}"
    return shown(value, decimals)


def heading(name: str) -> str:
    """Return a column's name as words.

    >>> heading("adjusted_wordnet_rank")
    'adjusted WordNet rank'
    """
    for key, spelt in _HEADINGS.items():
        name = re.sub(f"(?<![a-z]){key}(?![a-z])", spelt, name)
    return name.replace("_", " ")


def printable(text: str) -> str:
    """Escape the characters with which a word could move the cursor, recolour the terminal or reorder a line."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", lambda found: ascii(found[0])[1:-1], text)


def _text(value: Any, separator: str) -> str:
    if isinstance(value, list | tuple) and all(isinstance(item, str) and " " not in item for item in value):
        return separator.join(value)
    if isinstance(value, list | tuple | dict):
        return json.dumps(_finite(value), ensure_ascii=False)
    return "" if value is None else str(value)


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
