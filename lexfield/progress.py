"""Where long jobs report to. The library never prints: the default handler is silent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int], None]


class Progress:
    """A silent handler. Subclass it and pass it to `connect` to follow the work."""

    cache_key = ""
    """No result depends on who is told of it."""

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Advance]:
        """Span one step of a job, and yield a function that counts finished units."""
        yield lambda units: None
