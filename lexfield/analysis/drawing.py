"""A random order of a word's uses that never changes, so that a sample can be added to, and recognised again.

Each use has a permanent random number (Ohlsson 1995), which depends only on the seed and on a checksum. The uses with
the lowest numbers are a random sample of the corpus, and of any group of its documents.
"""

import numpy as np

from lexfield.arrays import Floats, Integers, Mask


def random_numbers(documents: Integers, checksums: Integers, random_seed: int) -> Floats:
    """Return a number from 0 to 1 for each use, given its document (in order) and that document's checksum.

    A document's numbers are evenly spaced from a random start, so every sample has its due share of each document.
    Where each use is given as a document of its own, the numbers are independent.
    """
    first = np.searchsorted(documents, documents)
    sizes = np.bincount(first)[first]
    own = _mixed(checksums.astype(np.uint64) + _mixed(np.array([random_seed], dtype=np.uint64)))
    within = np.arange(len(documents)) - first
    # One sort shuffles each document: its place is in the high bits, and noise in the low.
    noise = _mixed(own + within.astype(np.uint64)) >> np.uint64(32)
    turn = np.empty(len(documents))
    turn[np.argsort(first.astype(np.uint64) << np.uint64(32) | noise, kind="stable")] = within
    return np.asarray((turn + own / 2.0**64) / sizes)


def queues(numbers: Floats, group: Integers, count: int) -> tuple[Integers, list[Integers]]:
    """Return the uses in the order in which they are drawn: all, and each group's. Those of the group -1 never are."""
    order = np.argsort(numbers)
    groups = group[order]
    return order[groups >= 0], [order[groups == each] for each in range(count)]


def in_turn(waiting: list[Integers], most: int, done: Mask | None = None) -> Integers:
    """Return the first uses that are not done, from each queue in turn, so that small groups get as many as large."""
    reach = most + (0 if done is None else int(done.sum()))
    places = np.concatenate([np.arange(len(queue[:reach])) for queue in waiting])
    uses = np.concatenate([queue[:reach] for queue in waiting])[np.argsort(places, kind="stable")]
    return np.asarray(uses if done is None else uses[~done[uses]])[:most]


def random_part(queue: Integers, coded: Mask) -> Integers:
    """Return the head of a queue that serves as its random sample.

    A longer head has less sampling error, but each uncoded line in it may be of any sense. The head is the one that
    promises the narrowest interval, so a line that was picked from far down the queue is never in it. No label has a
    say in this.
    """
    places = np.flatnonzero(coded[queue])
    if not len(places):
        return queue[:0]
    counts = np.arange(1, len(places) + 1)
    uncoded_share = 1 - counts / (places + 1)
    widths = uncoded_share + (1 - uncoded_share) * 2 / np.sqrt(counts + 4)
    return queue[: places[np.argmin(widths)] + 1]


def _mixed(values: Integers) -> Integers:
    """SplitMix64. NumPy's generators would need one for each document, and may change between its versions."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ values >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ values >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(values ^ values >> np.uint64(31))
