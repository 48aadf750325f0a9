"""Results as one self-contained HTML page, which works offline, on a phone and in print."""

import base64
import hashlib
import io
import json
import re
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from lexfield.arrays import Integers
from lexfield.errors import InputError
from lexfield.files import write_whole
from lexfield.output.tables import Table, printable, rows, shown

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

_FOLDER = Path(__file__).parent / "templates"
MARK = b'<meta name="generator" content="Lexfield'
FIRST_ROWS = 20
ROWS_AT_ONCE = 2_000
STUDY_TABLE_BYTES = 700_000
"""Of all the long tables on a study's page. Its CSV files have every row."""
STUDY_POINTS = 250
"""Of a figure on a study's page, the points that can be pointed at. A map, which is there to be searched, has more."""
MAP_BYTES = 800_000


@dataclass(frozen=True, eq=False)
class Section:
    """One result on a page."""

    title: str
    summary: list[str]
    notes: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    plots: "list[Plot]" = field(default_factory=list)
    methods: str = ""
    name: str = "result"
    files: list[str] = field(default_factory=list)
    failed: bool = False
    table_bytes: int | None = None
    """The room that its tables get on a page of its own, if they are not to be whole."""


@dataclass(frozen=True)
class _Room:
    """How much of each table and figure a page holds."""

    rows: dict[Table, list[list[Any]]]
    is_study: bool

    @classmethod
    def of(cls, sections: list[Section], size: int | None, *, is_study: bool) -> "_Room":
        """Share out a size in bytes. Short tables stay whole, and the long ones get equal parts of what is left."""
        whole = {table: _compact(table, size) for section in sections for table in section.tables}
        if size is None:
            return cls(whole, is_study)
        sizes = {table: _running_sizes(rows) for table, rows in whole.items()}
        kept = {}
        for place, table in enumerate(sorted(whole, key=lambda table: int(sizes[table][-1]))):
            fitting = int(np.searchsorted(sizes[table], size / (len(whole) - place), side="right")) - 1
            kept[table] = whole[table][: max(fitting, 2 * FIRST_ROWS)]
            size -= int(sizes[table][len(kept[table])])
        return cls(kept, is_study)

    def points(self, plot: "Plot") -> list[tuple[float, float, str]]:
        if plot.name == "map":
            return plot.hover[: np.count_nonzero(_running_sizes(plot.hover)[1:] <= MAP_BYTES)]
        return plot.hover[:STUDY_POINTS] if self.is_study else plot.hover


def page(title: str, sections: list[Section], overview: Section | None = None) -> str:
    """Return a page of one result, or of a study's overview and its steps."""
    script = (_FOLDER / "report.js").read_text(encoding="utf-8")
    if overview:
        room = _Room.of([overview, *sections], STUDY_TABLE_BYTES, is_study=True)
    else:
        room = _Room.of(sections, sections[0].table_bytes, is_study=False)
    return str(
        _template("page.html").render(
            room=room,
            title=title,
            sections=sections,
            overview=overview,
            version=version("lexfield"),
            style=(_FOLDER / "report.css").read_text(encoding="utf-8"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )


def fragment(section: Section) -> str:
    """Return a result for a notebook cell, with no script and no style that could reach the notebook's own."""
    return str(_template("notebook.html").render(section=section))


def check_target(path: Path) -> None:
    """Refuse to put a report over anything but an earlier report."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the report a file name, such as report.html.")
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if MARK not in file.read(1024):
                raise InputError(
                    f"{path} exists and is not a Lexfield report, so it was left alone. Choose another name."
                )


def write_report(path: Path, section: Section) -> None:
    check_target(path)
    write_whole(path, page(section.title, [section]).encode())


def _svg(plot: "Plot") -> str:
    text = plot.svg.decode()
    text = re.sub(r' (?:d|x|y)="[^"<>]*"(?=[^<]*>)', _rounded, text)
    return re.sub(r'(?<=href="data:image/png;base64,)[^"]+', _in_palette, text[text.index("<svg") :])


def _rounded(found: re.Match[str]) -> str:
    """Cut an attribute's coordinates to hundredths of a point."""
    return re.sub(r"(\.\d\d)\d+", r"\1", re.sub(r"\s+", " ", found[0]))


def _in_palette(found: re.Match[str]) -> str:
    """Give a figure's cloud of points 256 colours, which makes it about a quarter of the size."""
    from PIL import Image

    smaller = io.BytesIO()
    Image.open(io.BytesIO(base64.b64decode(found[0]))).quantize().save(smaller, "png", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


def _compact(table: Table, size: int | None) -> list[list[Any]]:
    """Return a table's rows for the page's script: numbers to sort by, and anything else as text.

    It stops soon after they have filled `size` bytes, since the rest could not be shown.
    """
    numeric = table.numeric

    def value(item: Any, is_number: bool) -> Any:
        if item is None or not is_number:
            return None if item is None else printable(shown(item))
        return float(f"{item:.6g}") if isinstance(item, float) else item

    found: list[list[Any]] = []
    filled = 0
    while len(found) < len(table.frame) and (size is None or filled <= size):
        part = table.frame.iloc[len(found) : len(found) + ROWS_AT_ONCE]
        more = [list(map(value, row, numeric)) for row in rows(part)]
        found += more
        filled += len(_json(more)) - 1 if size else 0
    return found


def _running_sizes(items: list[Any]) -> Integers:
    """Return the bytes that the first none, one, two... of these take on a page."""
    return np.cumsum([0, *(len(_json(item)) + 1 for item in items)])


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


@cache
def _template(name: str) -> Any:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER), autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_function"] = lambda value, **_: _json(value)
    environment.filters |= {"svg": _svg, "first_rows": _first_rows}
    return environment.get_template(name)


def _first_rows(table: Table) -> list[list[str]]:
    return table.texts(None if len(table.frame) <= 2 * FIRST_ROWS else FIRST_ROWS)
