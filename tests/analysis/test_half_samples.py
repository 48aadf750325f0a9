import numpy as np
import pytest
from scipy import stats

from lexfield.analysis.half_samples import PARTS, SPLITS, Estimate, deal, halves_of_parts, trend

TIMES = np.array([1950.0, 1960, 1980, 1990, 2000])
SIZES = np.array([1.0, 2, 3, 5, 8])


def mean_of(parts, bias=lambda share: 0):
    """Return the mean over parts as an estimate, plus a bias that depends on how much of the data is used."""
    halves = np.array([parts[half].mean(axis=0) + bias(0.5) for half in halves_of_parts()])
    return Estimate.of(parts.mean(axis=0) + bias(1), halves.reshape(SPLITS, 2, -1))


def periods(drift=0.0, per_doubling=0.0, columns=4000):
    random = np.random.default_rng(0)
    return Estimate.stack(
        [
            mean_of(
                random.normal(drift * (time - 1950) / 50, size**-0.25, (PARTS, columns)),
                lambda share, size=size: per_doubling * np.log2(size * share),
            )
            for time, size in zip(TIMES, SIZES, strict=True)
        ]
    )


def test_for_a_mean_the_error_is_the_textbook_one_times_the_factor_in_the_manual():
    parts = np.random.default_rng(0).normal(size=(PARTS, 50))
    np.testing.assert_allclose(mean_of(parts).error, 1.15 * stats.sem(parts))
    np.testing.assert_allclose(mean_of(parts).margin, 1.15 * stats.t.ppf(0.975, 7) * stats.sem(parts))


def test_units_are_dealt_evenly_and_each_split_divides_all_the_parts():
    assert np.ptp(np.bincount(deal(21, 3))) == 1
    halves = halves_of_parts()
    assert all(sorted([*a, *b]) == list(range(PARTS)) for a, b in zip(halves[::2], halves[1::2], strict=True))


@pytest.mark.parametrize("per_doubling", [0, 1])
def test_there_is_no_trend_in_noise_even_where_a_growing_corpus_biases_the_estimate(per_doubling):
    assert np.mean(trend(TIMES, periods(per_doubling=per_doubling), SIZES).p_value <= 0.05) < 0.05


def test_a_planted_drift_is_found_at_its_size():
    found = trend(TIMES, periods(drift=2, per_doubling=1), SIZES)
    assert np.mean(found.p_value <= 0.05) > 0.9
    assert found.change.mean() == pytest.approx(2, abs=0.03)


def test_without_errors_a_trend_is_ordinary_least_squares_over_the_periods_that_are_there():
    values = np.random.default_rng(1).normal(size=(5, 3))
    values[0, 1], values[:3, 2] = np.nan, np.nan
    found = trend(TIMES, Estimate.of(values), None)
    for column, first in ((0, 0), (1, 1)):
        line = stats.linregress(TIMES[first:], values[first:, column])
        assert found.p_value[column] == pytest.approx(line.pvalue)
        assert found.change[column] == pytest.approx(line.slope * (2000 - TIMES[first]))
    assert np.isnan(found.p_value[2])
