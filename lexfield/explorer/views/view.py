"""A view: the command behind it, the options that the page may give it, and what the page draws of its result."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import TYPE_CHECKING, Any, ClassVar

from lexfield.api import Graph
from lexfield.explorer.inputs import arguments, as_texts
from lexfield.explorer.page_wording import for_page

if TYPE_CHECKING:
    import pandas as pd

    from lexfield.output.tables import Table

Shown = dict[str, Any]
SEEDED = ("seeds", "space", "wordnet", "skip_missing")
_DRAWING = Lock()
"""Matplotlib's settings are global, so figures are drawn one at a time."""


@dataclass(frozen=True)
class View:
    command: str
    options: tuple[str, ...]
    parts: Callable[[Graph, Any], Shown]
    FILES: ClassVar[tuple[str, ...]] = ("csv", "tables", "svg", "png", "html")

    def arguments(self, graph: Graph, given: dict[str, str], folder: Path) -> dict[str, Any]:
        return arguments(given, self.options, folder)

    def result(self, graph: Graph, values: dict[str, Any]) -> Any:
        method: Any = reduce(getattr, self.command.split(), graph)
        return method(**values)

    def written(self, values: dict[str, Any]) -> dict[str, Any]:
        """Return the options of the command to take away. Whether an atlas came from the cache is not among them."""
        return {name: value for name, value in values.items() if name != "cached"}

    def shown(self, graph: Graph, values: dict[str, Any]) -> Shown:
        result = self.result(graph, values)
        shown = {
            "title": result.title,
            "summary": result.summary(),
            "notes": result.notes,
            "read_as": list(map(asdict, result.read_as)),
            "command": graph.command_line(self.command, **self.written(values)),
            "step": graph.study_step(self.command, **self.written(values)),
            **self.parts(graph, result),
        }
        for table in shown.get("tables", {}).values():
            table["caption"] = for_page(table["caption"], self.options)
        return shown | {name: [for_page(text, self.options) for text in shown[name]] for name in ("summary", "notes")}

    def file(self, graph: Graph, values: dict[str, Any], kind: str, table: str | None = None) -> bytes:
        """Return one of the view's files. `tables` lists the tables that can be asked for as CSV."""
        result = self.result(graph, values)
        if kind == "csv":
            return str(result.to_csv(table)).encode()
        if kind == "tables":
            return json.dumps([[each.name, each.title or each.name] for each in result.tables()]).encode()
        with _DRAWING:
            if kind != "html":
                return bytes(result.image(kind))
            with TemporaryDirectory() as folder:
                result.report(Path(folder) / "report.html")
                return (Path(folder) / "report.html").read_bytes()


def printed(tables: "Iterable[Table]") -> dict[str, Shown]:
    """Return tables with their cells as the command prints them."""
    parts = ("title", "caption", "headings", "numeric")
    return {table.name: {part: getattr(table, part) for part in parts} | {"rows": table.texts()} for table in tables}


def counted(uses: int | None, lines: dict[str, Any]) -> Shown:
    """Return a count, with the options of the concordance that repeats it."""
    return {"uses": uses, "lines": as_texts(lines)}


def rows(frame: "pd.DataFrame") -> list[Shown]:
    return list(frame.astype(object).where(frame.notna(), None).to_dict("records"))
