"""Results and progress in a terminal. Results go to standard output, and all else to standard error."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from rich import box
from rich import progress as bars
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from lexfield.output.tables import Table, printable
from lexfield.progress import Advance, Progress

if TYPE_CHECKING:
    from lexfield.output.result import Result

__all__ = ["Bars", "Output", "printable"]
QUIET_SECONDS = 1.0
"""A step that ends sooner is never shown."""
WIDEST = 110


class Bars(Progress):
    """Shows slow steps as bars in a terminal, and as one line each in a log."""

    def __init__(self) -> None:
        self._console = _console(stderr=True)
        columns = (bars.SpinnerColumn(), bars.TextColumn("{task.description}", markup=False), bars.BarColumn())
        self._bars = bars.Progress(
            *columns,
            bars.TaskProgressColumn(),
            bars.TimeElapsedColumn(),
            console=self._console,
            transient=True,
            refresh_per_second=4,
            disable=not self._console.is_terminal,
        )

    def __enter__(self) -> Self:
        self._bars.start()
        return self

    def __exit__(self, *error: object) -> None:
        if self._console.is_terminal:
            self._bars.stop()

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Advance]:
        task = self._bars.add_task(printable(description), total=total, visible=False)

        def reveal() -> None:
            self._bars.update(task, visible=True)
            if not self._console.is_terminal:
                self._console.print(f"{printable(description)}...", soft_wrap=True)

        timer = threading.Timer(QUIET_SECONDS, reveal)
        timer.start()
        try:
            yield lambda units: self._bars.advance(task, units)
        finally:
            timer.cancel()
            timer.join()
            self._bars.remove_task(task)


@dataclass(frozen=True, eq=False)
class Output:
    """All that a command will print."""

    title: str
    summary: list[str]
    tables: list[Table]
    closing: list[str]
    data: str | None
    """JSON, CSV or GraphML, which takes the place of the rest on standard output."""
    asides: list[str]

    @classmethod
    def of(cls, result: "Result", form: str, table: str | None, report: str | None) -> Self:
        asides = [*(f"Note: {note}" for note in result.notes), *([f"Wrote {report}"] if report else [])]
        if form == "table":
            return cls(
                result.title,
                result.summary(),
                [t for t in result.screen() if len(t.frame)],
                result.closing(),
                None,
                asides,
            )
        write = getattr(result, f"to_{form.replace('-', '_')}")
        data = write() if table is None else write(table)
        return cls(result.title, [], [], [], data, asides if result.screen() else result.summary() + asides)

    def show(self) -> None:
        if self.data is None:
            _draw(self.title, self.summary, self.tables, self.closing)
        else:
            sys.stdout.write(printable(self.data) if sys.stdout.isatty() else self.data)
        sys.stdout.flush()
        errors = _console(stderr=True)
        for line in self.asides:
            errors.print(
                printable(line), style="yellow" if line.startswith("Note") else "", soft_wrap=not errors.is_terminal
            )


def _draw(title: str, summary: list[str], tables: list[Table], closing: list[str]) -> None:
    console = _console(stderr=False)
    console.print(printable(title), style="bold")
    for line in summary:
        # A path or an address has to stay in one piece, to be copied.
        console.print(printable(line), soft_wrap=not tables, width=min(console.width, WIDEST))
    for table in tables:
        console.print()
        if table.title:
            console.print(printable(table.title), style="bold")
        if not table.headed:
            console.print(_listing(table), width=min(console.width, WIDEST))
            continue
        grid = _grid(table)
        # Text may wrap, but a number is never cut: a table that cannot fit runs over instead.
        needed = console.measure(grid, options=console.options.update_width(10_000)).minimum
        Console(width=max(console.width, needed), markup=False, emoji=False, highlight=False).print(grid)
        if table.caption:
            console.print(printable(table.caption), style="dim", width=min(console.width, WIDEST))
    for line in closing:
        console.print(f"\n{printable(line)}", width=min(console.width, WIDEST))


def _listing(table: Table) -> Padding:
    grid = Grid.grid(padding=(0, 2))
    grid.add_column(min_width=14, no_wrap=True, style="cyan")
    grid.add_column(overflow="fold")
    for row in table.texts():
        grid.add_row(*map(Text, row))
    return Padding(grid, (0, 0, 0, 2), expand=False)


def _grid(table: Table) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 1, 0, 0))
    cells = table.texts()
    for place, (heading, numeric) in enumerate(zip(table.headings, table.numeric, strict=True)):
        words = [word for text in (heading, *(row[place] for row in cells)) for word in text.split()]
        grid.add_column(
            Text(printable(heading)),
            justify="right" if numeric else "left",
            style="dim" if heading == "ranks" else "",
            overflow="fold",
            min_width=min(max(map(len, words), default=1), 24),
        )
    for row in cells:
        grid.add_row(*map(Text, row))
    return grid


def _console(*, stderr: bool) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
