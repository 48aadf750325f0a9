from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexfield.analysis.association_test import difference, effects_without_each, weat
from lexfield.analysis.two_samples import effect_size, holm, interval, permutation_test


def unit(matrix):
    return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)


def lists(random, sizes, planted=0.0, width=20):
    """X and A lean one way along the first axis, and Y and B the other."""
    leans = [planted * sign * np.eye(width)[0] for sign in (1, -1, 1, -1)]
    return [unit(random.normal(size=(size, width)) + lean) for size, lean in zip(sizes, leans, strict=True)]


def by_the_paper(x, y, a, b):
    def s(word):
        return np.mean([word @ one for one in a]) - np.mean([word @ one for one in b])

    return (np.mean([*map(s, x)]) - np.mean([*map(s, y)])) / np.std([*map(s, [*x, *y])], ddof=1), s


@settings(max_examples=25)
@given(st.integers(0, 2**32 - 1), st.tuples(*[st.integers(2, 5)] * 4))
def test_effect_exact_p_and_each_words_weight_agree_with_the_papers_formulas(seed, sizes):
    x, y, a, b = four = lists(np.random.default_rng(seed), sizes)
    size, s = by_the_paper(*four)
    values = np.array([*map(s, [*x, *y])])
    sums = np.array([values[list(rows)].sum() for rows in combinations(range(len(values)), len(x))])
    found = weat(x, y, a, b, 100, 0)
    assert found.effect_size == pytest.approx(size)
    assert (found.permuted.exact, found.permuted.splits) == (True, len(sums))
    assert found.permuted.one_sided == pytest.approx(np.mean(sums >= sums[0]))
    assert found.permuted.two_sided == pytest.approx(
        np.mean(abs(sums - sums.mean()) >= abs(sums[0] - sums.mean()) - 1e-12)
    )
    assert found.interval[0] < size < found.interval[1]
    without = [
        by_the_paper(*four[:place], np.delete(own, row, axis=0), *four[place + 1 :])[0]
        for place, own in enumerate(four)
        for row in range(len(own))
    ]
    assert effects_without_each(*four) == pytest.approx(without)


@pytest.mark.parametrize("sizes", [(14, 9), (9, 14), (5, 300), (300, 5)])
def test_a_sampled_p_is_near_that_of_scipy(sizes):
    from scipy.stats import permutation_test as theirs

    random = np.random.default_rng(1)
    first, second = random.normal(0.4, size=sizes[0]), random.normal(size=sizes[1])
    found = permutation_test(first, second, 4000, 0)
    expected = theirs(
        (first, second), lambda x, y, axis: x.mean(axis) - y.mean(axis), alternative="greater", random_state=random
    )
    assert not found.exact
    assert found.one_sided == pytest.approx(expected.pvalue, abs=0.025)


@pytest.mark.parametrize("sizes", [(6, 6, 4, 4), (20, 12, 8, 8)])
def test_weat_finds_nothing_in_noise_and_finds_what_was_planted(sizes):
    random = np.random.default_rng(0)
    noise = [weat(*lists(random, sizes), 199, trial) for trial in range(400)]
    assert 0.02 < np.mean([found.permuted.one_sided <= 0.05 for found in noise]) < 0.08
    planted = [weat(*lists(random, sizes, 2.5), 199, trial) for trial in range(20)]
    assert all(found.permuted.one_sided <= 0.05 and found.interval[0] > 0 for found in planted)


@pytest.mark.parametrize(("count", "shift"), [(8, 0), (8, 1), (8, 3), (25, 1.5)])
def test_the_interval_covers_the_true_effect_95_times_in_100(count, shift):
    random = np.random.default_rng(0)
    truth = shift / np.sqrt(1 + shift**2 / 4)
    sizes = [effect_size(random.normal(shift, size=count), random.normal(size=count)) for _ in range(500)]
    covered = [low <= truth <= high for low, high in (interval(size, count, count) for size in sizes)]
    assert 0.92 < np.mean(covered) < 0.98


@given(st.floats(-1, 1), st.integers(2, 1000), st.integers(2, 1000))
def test_any_effect_size_has_an_interval_within_its_bounds(share, first, second):
    highest = np.sqrt((first + second) * (first + second - 1) / (first * second))
    low, high = interval(share * highest, first, second)
    assert -highest <= low <= share * highest <= high <= highest


def test_holm_keeps_the_chance_of_any_false_finding_at_five_in_a_hundred():
    studies = np.random.default_rng(0).uniform(size=(2000, 8)).tolist()
    assert np.mean([min(holm(study)) <= 0.05 for study in studies]) == pytest.approx(0.05, abs=0.015)
    assert holm([0.001, 0.9, 0.6]) == pytest.approx([0.003, 1, 1])


@pytest.mark.parametrize(("size", "shared"), [(8, 0.0), (8, 0.8), (25, 0.5)])
def test_spaces_with_one_effect_seldom_differ_and_a_planted_difference_is_found(size, shared):
    random = np.random.default_rng(0)

    def differing(first, second):
        p_values = []
        for _ in range(300):
            common = shared**0.5 * random.normal(size=(2, size))
            noise = (1 - shared) ** 0.5 * random.normal(size=(2, 2, size))
            one, other = (tuple(common + own + [[lean], [0]]) for own, lean in zip(noise, (first, second), strict=True))
            p_values.append(difference(one, other).p_value)
        return np.mean(np.array(p_values) <= 0.05)

    assert differing(1, 1) < 0.08
    assert differing(2, -1) > 0.9
