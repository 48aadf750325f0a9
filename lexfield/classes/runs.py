"""Find the runs of characters between spaces in a block of text, and tell which are the same, with array operations.

Making a Python string of every run, and looking it up, would take most of the time of a count.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexfield.arrays import Integers

PASSAGE_END = b"\xff"
"""The run that follows each passage. No text has this byte in UTF-8."""
COMPARED = 32
"""Bytes. A longer run is taken to be unlike any other, which costs only a little time."""
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], dtype=np.uint64)


@dataclass(frozen=True, eq=False)
class Runs:
    """The runs of some passages, by where each starts and ends in their bytes.

    >>> runs = Runs.of(["to be or", "not to be"])
    >>> runs.kinds.tolist(), runs.distinct()[:2], runs.quote(5, margin=3)
    ([0, 1, 2, 3, 4, 0, 1, 3], [b'to', b'be'], 'not to be')
    """

    text: bytes
    starts: Integers
    ends: Integers
    kinds: Integers
    """For each run, a number that equal runs share."""

    @classmethod
    def of(cls, passages: list[str]) -> "Runs":
        parts = (b"%b %b" % (passage.encode(errors="replace"), PASSAGE_END) for passage in passages)
        text = b" ".join([b"", *parts, b" " * 8])
        is_space = np.frombuffer(text, dtype=np.uint8) <= ord(" ")
        edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
        starts, ends = edges[::2], edges[1::2]
        return cls(text, starts, ends, _kinds(text, starts, ends - starts))

    def distinct(self) -> list[bytes]:
        """Return the run of each kind."""
        example = np.empty(self.kinds.max() + 1, dtype=np.intp)
        example[self.kinds] = np.arange(len(self.kinds))
        spans = zip(self.starts[example].tolist(), self.ends[example].tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]

    def quote(self, place: int, margin: int) -> str:
        """Return a run with so many on each side, within its passage."""
        first, last = max(place - margin, 0), min(place + margin, len(self.starts) - 1)
        left = self.text[self.starts[first] : self.starts[place]].rpartition(PASSAGE_END)[2]
        right = self.text[self.starts[place] : self.ends[last]].partition(PASSAGE_END)[0]
        return " ".join((left + right).decode().split())


def _kinds(text: bytes, starts: Integers, lengths: Integers) -> Integers:
    """Number the runs by their first eight bytes, and then divide the longer ones by each further eight."""
    eights = np.ndarray(len(text) - 7, "<u8", text, strides=1)
    kinds, known = _numbered(eights[starts] & _FIRST_BYTES[np.minimum(lengths, 8)])
    count, longer = len(known), np.flatnonzero(lengths > 8)
    for offset in range(8, COMPARED, 8):
        left = lengths[longer] - offset
        further = _numbered(eights[starts[longer] + offset] & _FIRST_BYTES[np.minimum(left, 8)])[0]
        divided, known = _numbered(kinds[longer] * len(longer) + further)
        kinds[longer] = count + divided
        count, longer = count + len(known), longer[left > 8]
    kinds[longer] = count + np.arange(len(longer))
    return np.asarray(np.cumsum(np.bincount(kinds) > 0)[kinds] - 1)


def _numbered(keys: Integers) -> tuple[Integers, Integers]:
    # Most keys are repeats, and a table with room for all of them would not fit in the processor's cache.
    numbers, distinct = pd.factorize(keys, size_hint=len(keys) // 16 + 1)
    return numbers, distinct
