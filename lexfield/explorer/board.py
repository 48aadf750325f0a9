"""The work that is under way, for the page to ask about while it waits."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lexfield.progress import Advance, Progress


class Board(Progress):
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tasks: dict[object, dict[str, Any]] = {}

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Advance]:
        key = object()
        task: dict[str, Any] = {"description": description, "total": total, "done": 0}

        def advance(units: int) -> None:
            with self._lock:
                task["done"] += int(units)

        with self._lock:
            self._tasks[key] = task
        try:
            yield advance
        finally:
            with self._lock:
                del self._tasks[key]

    def tasks(self) -> list[dict[str, Any]]:
        """Return the unfinished tasks, the latest last."""
        with self._lock:
            return [dict(task) for task in self._tasks.values()]
