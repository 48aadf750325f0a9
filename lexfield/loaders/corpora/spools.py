"""Arrays as long as a corpus, which are built on disk so that it need not fit in memory."""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from lexfield.arrays import Integers, in_blocks, release
from lexfield.loaders.corpora.splitting import END

BLOCK = 2_000_000
"""Tokens that are worked on at once."""


class Spool:
    """An array that grows on disk."""

    def __init__(self) -> None:
        self.size = 0
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - `mapped` closes it

    def add(self, numbers: Integers) -> None:
        self._file.write(numbers.astype(np.int32, copy=False).tobytes())
        self.size += len(numbers)

    def mapped(self, mode: Any = "r") -> Any:
        with self._file as file:
            file.flush()
            return np.asarray(np.memmap(file, np.int32, mode)) if self.size else np.empty(0, dtype=np.int32)


def spooled(blocks: Iterable[Integers], mode: str = "r") -> Integers:
    spool = Spool()
    for block in blocks:
        spool.add(block)
    joined: Integers = spool.mapped(mode)
    return joined


@dataclass(frozen=True, eq=False)
class Index:
    """An inverted index: the places of an array's entries, sorted by their number, and where each number's start."""

    places: Integers
    starts: Integers

    @classmethod
    def of(cls, numbers: Integers, size: int) -> "Index":
        """Sort each block by counting, and deal it out. A number's sign is ignored."""
        counts = sum(np.bincount(np.abs(block), minlength=size) for _, block in in_blocks(numbers, BLOCK))
        starts = np.r_[0, np.cumsum(counts + np.zeros(size, dtype=np.int64))]
        # Written out in full first, since a mapped file that finds the disk full kills the process.
        places = spooled((np.zeros_like(block) for _, block in in_blocks(numbers, BLOCK)), "r+").view(np.uint32)
        filled = starts[:-1].copy()
        for start, block in in_blocks(numbers, BLOCK):
            row_starts = np.arange(len(block) + 1, dtype=np.int32)
            by_number = sparse.csr_array((np.ones(len(block), bool), np.abs(block), row_starts), (len(block), size))
            columns = by_number.tocsc()
            own = np.diff(columns.indptr)
            targets = np.repeat(filled - columns.indptr[:-1], own) + row_starts[:-1]
            places[targets] = columns.indices.astype(np.int64) + start
            filled += own
        release(places)
        return cls(places, starts)

    def count(self, numbers: Iterable[int]) -> int:
        return int(sum(self.starts[number + 1] - self.starts[number] for number in numbers))

    def places_of(self, numbers: Iterable[int]) -> Integers:
        """Return, in order, the places that have any of these numbers."""
        found = [self.places[self.starts[number] : self.starts[number + 1]] for number in set(numbers)]
        places = np.concatenate([np.empty(0, dtype=np.int64), *found])
        return np.sort(places, kind="stable") if len(found) > 1 else places


def bags_of(numbers: Integers, starts: Integers, size: int) -> sparse.csr_array:
    """Count each number, whatever its sign, in each of the stretches that begin at `starts`. END is not counted."""
    parts = [sparse.csr_array((0, size), dtype=np.int32)]
    cuts = np.unique([0, *np.searchsorted(starts, np.arange(0, len(numbers), BLOCK)), len(starts) - 1])
    for first, last in pairwise(cuts):
        own, bounds = np.abs(numbers[starts[first] : starts[last]]), starts[first : last + 1] - starts[first]
        release(numbers)
        part = sparse.csr_array(((own != END).astype(np.int32), own, bounds.astype(np.int32)), (last - first, size))
        # Going through columns adds up the repeats without a sort.
        part = part.tocsc()
        part.sum_duplicates()
        part.eliminate_zeros()
        parts.append(part.tocsr())
    return sparse.csr_array(sparse.vstack(parts, format="csr"))
