"""Memos build a value once, and let go of the longest unused when asked to."""

import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from lexfield.lexicon.memo import Memo, holding_at_most

MEGABYTE = 1_000_000


def use(memo, name):
    return weakref.ref(memo.get(name, np.ndarray, lambda: np.zeros(MEGABYTE, dtype=np.uint8)))


def test_memos_together_keep_the_latest_used_and_all_that_the_block_used():
    one, other = Memo(), Memo()
    values = [use(one, "a"), use(other, "b"), use(one, "c")]
    with holding_at_most(2 * MEGABYTE):
        use(one, "a")
    assert [value() is not None for value in values] == [True, False, True]
    with holding_at_most(0):
        again = use(other, "b")
    assert [value() is not None for value in (*values, again)] == [False, False, False, True]


def test_a_slow_build_holds_up_only_those_who_want_the_same_value():
    memo, started, finish, builds = Memo(), threading.Event(), threading.Event(), []

    def slow():
        builds.append(started.set())
        return finish.wait(60)

    with ThreadPoolExecutor(2) as pool:
        waiting = [pool.submit(memo.get, "slow", bool, slow) for _ in range(2)]
        started.wait(60)
        with holding_at_most(0):
            assert memo.get("quick", int, lambda: 1) == 1
        finish.set()
        assert [each.result() for each in waiting] == [True, True]
    assert len(builds) == 1
