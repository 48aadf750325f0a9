"""A view: the command behind it, the options that the page may give it, and what the page draws of its result."""

import json
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, dataclass
from functools import partial, reduce
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import TYPE_CHECKING, Any, ClassVar

from lexfield.api import Graph
from lexfield.explorer.inputs import arguments, as_texts
from lexfield.explorer.page_wording import for_page
from lexfield.options.base import Control, specs
from lexfield.options.catalogue import COMMANDS

if TYPE_CHECKING:
    import pandas as pd

    from lexfield.output.result import Result
    from lexfield.output.tables import Table

Shown = dict[str, Any]
MOST_ROWS = 300
MOST_GROUPS = 12
"""With more, a word is counted only in the group where it differs, and a phrase where it is commonest."""
_DRAWING = Lock()
"""Matplotlib's settings are global, so figures are drawn one at a time."""


@dataclass(frozen=True)
class View:
    command: str
    parts: Callable[[Graph, Any], Shown]
    without: tuple[str, ...] = ()
    """Options that the page offers elsewhere, and that would do nothing here."""
    FILES: ClassVar[tuple[str, ...]] = ("csv", "tables", "svg", "png", "html")

    @property
    def options(self) -> dict[str, Control]:
        declared = specs(COMMANDS[self.command].options)
        return {name: spec.page for name, spec in declared.items() if spec.page and name not in self.without}

    def form(self) -> list[Shown]:
        """Return what the page needs to know of each option, in the order of its form."""
        declared = specs(COMMANDS[self.command].options)
        return [
            asdict(control) | {"name": name, "kind": declared[name].kind, "refers_to": declared[name].refers_to}
            for name, control in sorted(self.options.items(), key=lambda item: item[1].place)
        ]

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


def listed(result: "Result", name: str, frame: "pd.DataFrame", hide: Collection[str] = ()) -> Shown:
    """Return the first rows of a declared table, with the columns that are for the page.

    A row has its values, their `texts` and, if `lines` repeats a column, `counts` that open those lines.
    """
    declared, first = result.declaration(name).columns, frame[:MOST_ROWS]
    in_lines = next((column for column in declared if column.lines and column.key in frame), None)
    table = result.brief(name, first, [*hide, *([in_lines.key] if in_lines else [])], "page")
    keys, drawn = list(table.frame.columns), {column.key for column in declared if column.drawn}
    columns = {
        key: {"key": key, "heading": heading, "format": style, "numeric": numeric, "drawn": key in drawn}
        for key, heading, style, numeric in zip(keys, table.headings, table.formats, table.numeric, strict=True)
    }
    shown: list[Shown] = [
        row | {"texts": dict(zip(keys, texts, strict=True))}
        for row, texts in zip(rows(first), table.texts(), strict=True)
    ]
    if in_lines and in_lines.lines:
        columns[in_lines.key] = {"format": "counts", "heading": None if in_lines.each else in_lines.heading}
        for row in shown:
            uses = row[in_lines.key] if in_lines.each else {in_lines.heading: row[in_lines.key]}
            row["counts"] = by_group(uses, partial(in_lines.lines, result, row), row.get("group"))
    # A column of dicts has become several, which stand where it stood.
    spread = {
        column.key: map(column.each.format, first[column.key].iloc[0])
        for column in declared
        if column.each and column is not in_lines and column.key in first and len(first)
    }
    in_order = [columns[key] for own in frame.columns for key in spread.get(own, [own]) if key in columns]
    return {"title": table.title, "caption": table.caption, "total": len(frame), "columns": in_order, "rows": shown}


def by_group(uses: dict[Any, int], lines_in: Callable[[str], dict[str, Any]], own: str | None = None) -> list[Shown]:
    groups: list[Any] = (
        list(uses) if len(uses) <= MOST_GROUPS else [own if own in uses else max(uses, key=uses.__getitem__)]
    )
    return [{"group": group} | counted(uses[group], lines_in(group)) for group in groups]


def counted(uses: int | None, lines: dict[str, Any]) -> Shown:
    """Return a count, with the options of the concordance that repeats it."""
    return {"uses": uses, "lines": as_texts(lines)}


def rows(frame: "pd.DataFrame") -> list[Shown]:
    return list(frame.astype(object).where(frame.notna(), None).to_dict("records"))
