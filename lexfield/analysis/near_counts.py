"""How often each word stands near each other word, for all words at once and in memory that no text enlarges."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lexfield.analysis.compiled import compiled, frozen
from lexfield.analysis.ppmi import BREAK
from lexfield.arrays import Integers, release

PAIRS_AT_ONCE = 4_000_000
TOKENS_AT_ONCE = 8_000_000


def near_counts(
    tokens: Integers, rows: Integers, starts: Integers, units: Integers, reach: int, least: int, fewest_units: int
) -> Iterator[tuple[Integers, Integers, Integers]]:
    """Yield words, others, and how many uses of the other have the word within reach, for some words at a time.

    `rows` has the word of each number in `tokens`, whatever its sign. It is BREAK at the end of each passage, and
    otherwise negative for no word. Each document has a start and a unit. A pair needs `least` uses in `fewest_units`.

    >>> text, rows = np.array([1, 2, 1, 2, 0, 2, 0]), np.array([BREAK, 0, 1])
    >>> np.array(next(near_counts(text, rows, np.array([0, 7]), np.array([0]), 1, 1, 1))).T.tolist()
    [[0, 1, 2], [1, 0, 2]]
    """
    size = int(rows.max()) + 1
    step = max(1, PAIRS_AT_ONCE // max(size, 1))
    numbered = np.unique(units, return_inverse=True)[1] + 1
    arrays = frozen(tokens, np.int32), frozen(rows, np.int32), frozen(starts, np.int64), frozen(numbered, np.int32)
    # Each pair has its count, and then the first units that have it.
    table = np.empty((min(step, size), size, 1 + fewest_units), dtype=np.int32)
    for low in range(0, size, step):
        table[:], reached = 0, np.zeros(len(table), dtype=np.int64)
        for start in range(0, len(tokens), TOKENS_AT_ONCE):
            _count(*arrays, start, min(start + TOKENS_AT_ONCE, len(tokens)), low, reach, reached, table)
            release(tokens)
        words, others = np.nonzero((table[:, :, 0] >= least) & (table[:, :, -1] > 0))
        yield words + low, others, table[words, others, 0]


def _loop(
    tokens: Any,
    rows: Any,
    starts: Any,
    units: Any,
    start: int,
    end: int,
    low: int,
    reach: int,
    reached: Any,
    table: Any,
) -> None:
    document = np.searchsorted(starts, start, side="right") - 1
    for place in range(start, end):
        word = rows[abs(tokens[place])] - low
        if word < 0 or word >= len(table):
            continue
        while starts[document + 1] <= place:
            document += 1
        # What an earlier use of this word has reached is not counted again.
        near = max(place, reached[word])
        while near > max(place - reach, reached[word]) and rows[abs(tokens[near - 1])] != BREAK:
            near -= 1
        while near <= place + reach and rows[abs(tokens[near])] != BREAK:
            other = rows[abs(tokens[near])]
            near += 1
            if other < 0 or other == word + low:
                continue
            table[word, other, 0] += 1
            for slot in range(1, table.shape[2]):
                if table[word, other, slot] == 0 or table[word, other, slot] == units[document]:
                    table[word, other, slot] = units[document]
                    break
        reached[word] = near


_count = compiled(_loop)
