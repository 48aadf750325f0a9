"""Names for kinds of array, and how to go through one that is mapped from a file without holding it all."""

import mmap
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer]
Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]


def in_blocks(array: Integers, size: int, overlap: int = 0) -> Iterator[tuple[int, Integers]]:
    """Yield each block with its place. With `overlap`, a block also has so many entries of the next."""
    for start in range(0, len(array) - overlap, size):
        yield start, array[start : start + size + overlap]
        release(array)


def release(array: Any) -> None:
    """Give back the memory that a mapped array has taken. It is read from its file again if it is needed."""
    while hasattr(array, "base"):
        array = array.base
    # Windows lacks the call, and trims a process's mapped pages by itself.
    if isinstance(array, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
        array.madvise(mmap.MADV_DONTNEED)
