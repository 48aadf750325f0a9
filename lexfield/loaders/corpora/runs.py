"""Find the runs of characters between spaces in a block of text, and tell which are the same, with array operations.

Making a Python string of every run, and looking it up, would take most of the time that a corpus takes to read.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexfield.arrays import Integers

_GLUE = 1
"""The control character that joins a word to its lemma and tag. All others count as spaces."""
COMPARED = 32
"""Bytes. A longer run is taken to be unlike any other, which costs only a little time."""
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], dtype=np.uint64)


@dataclass(frozen=True, eq=False)
class Runs:
    """The runs of some text, by where each starts and ends in its bytes.

    >>> runs = Runs.of([b"to be or", b"not to be"])
    >>> runs.kinds.tolist(), runs.distinct()[:2]
    ([0, 1, 2, 3, 0, 1], [b'to', b'be'])
    """

    text: bytes
    starts: Integers
    ends: Integers
    kinds: Integers
    """For each run, a number that equal runs share."""

    @classmethod
    def of(cls, pieces: list[bytes]) -> "Runs":
        text = b" ".join([b"", *pieces, b" " * 8])
        characters = np.frombuffer(text, dtype=np.uint8)
        is_space = (characters <= ord(" ")) & (characters != _GLUE)
        edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
        starts, ends = edges[::2], edges[1::2]
        return cls(text, starts, ends, _kinds(text, starts, ends - starts))

    def distinct(self) -> list[bytes]:
        """Return the run of each kind."""
        example = np.empty(self.kinds.max(initial=-1) + 1, dtype=np.intp)
        example[self.kinds] = np.arange(len(self.kinds))
        spans = zip(self.starts[example].tolist(), self.ends[example].tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]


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
