"""Uses of words or phrases, as stretches of a text's tokens."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexfield.arrays import Integers, Mask
from lexfield.corpus.texts import Texts

NEAR_WORDS = 6
"""How many words from a seed count as near it."""


@dataclass(frozen=True, eq=False)
class Uses:
    """The first and the last token of each use, in order.

    A use with no word in it, such as an emoji, is an empty stretch: its `first` is the token after it, and its `last`
    the one before.
    """

    first: Integers
    last: Integers
    run: Integers | None = None
    """For each empty use, the place of its run in its own text. It is None where no use is empty."""

    @classmethod
    def end_to_end(cls, several: Sequence["Uses"]) -> "Uses":
        nowhere = np.empty(0, dtype=np.int64)
        first, last = (
            np.concatenate([nowhere, *(getattr(each, end) for each in several)]) for end in ("first", "last")
        )
        if all(each.run is None for each in several):
            return cls(first, last)
        return cls(first, last, np.concatenate([each.first * 0 if each.run is None else each.run for each in several]))

    def __len__(self) -> int:
        return len(self.first)

    def take(self, chosen: Mask | Integers) -> "Uses":
        return Uses(self.first[chosen], self.last[chosen], None if self.run is None else self.run[chosen])

    def moved(self, offset: int) -> "Uses":
        return Uses(self.first + offset, self.last + offset, self.run)

    def in_order(self) -> "Uses":
        return self.take(np.lexsort((self.last, self.first)))

    def longest(self) -> Integers:
        """Return which to keep so that no word is in two uses: the leftmost, then the longest, then the first."""
        order = np.lexsort((-self.last, self.first))
        kept, free = [], 0
        for use, first, last in zip(order.tolist(), self.first[order].tolist(), self.last[order].tolist(), strict=True):
            if first >= free or last < first:
                kept.append(use)
                free = max(free, last + 1)
        chosen = np.array(kept, dtype=np.intp)
        return chosen[np.lexsort((self.last[chosen], self.first[chosen]))]

    def covered(self) -> Integers:
        """Return every place that lies within these uses."""
        steps = np.arange((self.last - self.first).max(initial=0) + 1)[:, None]
        return np.unique((self.first + steps)[self.first + steps <= self.last])

    def without(self, others: "Uses") -> "Uses":
        """Return the uses that share no word with any of `others`."""
        begun = np.searchsorted(others.first, self.last, "right")
        return self.take(begun == np.searchsorted(np.sort(others.last), self.first))

    def near(self, others: "Uses", text: Texts) -> "Uses":
        """Return the uses that have another of `others` within reach, in the same passage."""
        start, end = text.passage_at(self.first)
        ends = np.sort(others.last)
        before = np.searchsorted(ends, self.first) - np.searchsorted(ends, np.maximum(self.first - NEAR_WORDS, start))
        after = np.searchsorted(others.first, np.minimum(self.last + NEAR_WORDS, end), "right")
        return self.take((before > 0) | (after > np.searchsorted(others.first, self.last, "right")))
