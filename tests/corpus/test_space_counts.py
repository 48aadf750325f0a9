"""What is counted for all of a space's words at once is what a question about one of them gives."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexfield.analysis import near_counts as counting
from lexfield.analysis.ppmi import BREAK, RARE

PASSAGE = st.lists(st.integers(1, 5), min_size=1, max_size=15)
DOCUMENTS = st.lists(st.tuples(st.integers(0, 2), st.lists(PASSAGE, min_size=1, max_size=2)), min_size=1, max_size=5)


@given(DOCUMENTS, st.integers(1, 4), st.integers(1, 3), st.integers(1, 3), st.sampled_from([1, 7, 1000]))
def test_near_counts_are_those_of_a_plain_loop_however_the_work_is_cut_up(documents, reach, least, fewest, at_once):
    rows, uses = np.array([BREAK, 0, 1, 2, 3, RARE]), {}
    for unit, passages in documents:
        for passage in passages:
            for at, other in enumerate(passage):
                for word in set(passage[max(at - reach, 0) : at + reach + 1]) - {other, 5} if other != 5 else ():
                    uses.setdefault((word - 1, other - 1), []).append(unit)
    texts = [[token for passage in passages for token in (*passage, 0)] for _, passages in documents]
    starts, units = np.cumsum([0, *map(len, texts)]), np.array([unit for unit, _ in documents])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "PAIRS_AT_ONCE", at_once)
        patch.setattr(counting, "TOKENS_AT_ONCE", at_once)
        blocks = list(counting.near_counts(np.concatenate(texts), rows, starts, units, reach, least, fewest))
    found = {(word, other): count for block in blocks for word, other, count in zip(*block, strict=True)}
    assert found == {pair: len(own) for pair, own in uses.items() if len(own) >= least and len(set(own)) >= fewest}
