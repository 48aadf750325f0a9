"""What a process that serves for hours needs, and a command that soon ends does not."""

import ctypes
import gc
import platform
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from lexfield.api import Graph

MOST_HELD = 1_100_000_000
"""Bytes of arrays that are kept between requests. The others are mapped from the cache again when they are needed."""
LONG_SECONDS = 1.0
TURN_SECONDS = 0.001
"""How long a thread waits for Python's lock. A quick request waits so hundreds of times while a slow one runs."""
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def prepare_process() -> None:
    sys.setswitchinterval(TURN_SECONDS)
    if _GLIBC:
        # Otherwise each thread has a heap of its own, and keeps the most that it ever needed.
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


@contextmanager
def tidied_after(graph: Graph) -> Iterator[None]:
    """Let go of arrays that have gone unused and, after long work, give the memory that it freed back to the system."""
    start = time.monotonic()
    with graph.holding_at_most(MOST_HELD):
        yield
    if time.monotonic() - start > LONG_SECONDS:
        gc.collect()
        if _GLIBC:
            _GLIBC.malloc_trim(0)
