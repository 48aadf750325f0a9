"""Shares of senses: the draw is fair, and the intervals hold whatever the classifier is worth."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from lexfield.analysis import drawing
from lexfield.analysis.sense_models import Classifier, PrincipalAxes, kinds_of
from lexfield.analysis.sense_shares import Stratum, Z, cohens_kappa, differ_in_corpus, lines_to_halve, shares

SIZE = 1_000


def population(share, signal, seed=0):
    """Return points and senses. `signal` is how far apart the two senses lie."""
    random = np.random.default_rng(seed)
    senses = (np.arange(SIZE) < share * SIZE).astype(int)
    view = random.normal(size=(SIZE, 30)) + signal * senses[:, None] * (np.arange(30) == 0)
    return PrincipalAxes.of([view]).points([view]), senses


def stratum(points, senses, drawn):
    classifier = Classifier.of(points[drawn], senses[drawn], 2)
    predicted = classifier.probabilities(points)
    predicted[drawn] = classifier.held_out_probabilities
    return Stratum(len(senses), len(senses), predicted.mean(axis=0), predicted[drawn], senses[drawn])


def alone(labels, size=10**9):
    return Stratum(size, size, np.zeros(2), np.zeros((len(labels), 2)), np.array(labels))


def trials(share, signal, count=600):
    points, senses = population(share, signal)
    draws = [np.random.default_rng(seed).permutation(SIZE)[:60] for seed in range(count)]
    return [shares([stratum(points, senses, drawn)]) for drawn in draws], [senses[drawn].mean() for drawn in draws]


@pytest.mark.parametrize("signal", [0, 3, 8], ids=["useless", "fair", "good"])
@pytest.mark.parametrize("share", [0.03, 0.4])
def test_intervals_cover_and_the_estimate_is_no_worse_than_the_labels_alone(share, signal):
    found, of_labels = trials(share, signal)
    assert np.mean([each.low[1] <= share <= each.high[1] for each in found]) >= 0.92
    ours, theirs = np.array([each.share[1] for each in found]) - share, np.array(of_labels) - share
    assert abs(ours.mean()) < 0.01
    assert (ours**2).mean() < (1 / 3 if (share, signal) == (0.4, 8) else 1.15) * (theirs**2).mean()


@pytest.mark.parametrize("hits", [0, 12, 30])
def test_with_no_classifier_the_interval_is_close_to_wilsons(hits):
    found = shares([alone([1] * hits + [0] * (60 - hits))])
    wilson = stats.binomtest(hits, 60).proportion_ci(2 * stats.norm.cdf(Z) - 1, "wilson")
    assert (found.low[1], found.high[1]) == pytest.approx(tuple(wilson), abs=0.005)


def test_when_every_use_is_coded_the_share_is_exact():
    points, senses = population(0.3, 1)
    everything = [stratum(points, senses, np.arange(SIZE))]
    found = shares(everything)
    assert (found.low[1], found.share[1], found.high[1]) == pytest.approx((0.3, 0.3, 0.3))
    assert lines_to_halve(everything) == 0


def test_lines_that_were_passed_over_may_be_of_any_sense():
    found = shares([alone([0] * 45 + [-1] * 15)])
    assert found.high[1] > 0.25
    assert found.low[0] < 0.75


def test_groups_weigh_as_their_uses_and_one_without_labels_may_be_anything():
    assert shares([alone([1] * 30, 9_000), alone([0] * 30, 1_000)]).share == pytest.approx([0.1, 0.9])
    unknown = Stratum(3_000, 3_000, np.array([1.0, 0.0]), np.empty((0, 2)), np.empty(0, dtype=int))
    assert shares([alone([0] * 60, 7_000), unknown]).high[1] > 0.3
    assert np.isnan(shares([unknown]).share).all()


def test_reading_only_some_of_the_uses_widens_the_interval():
    labels = np.arange(400) % 2
    perfect = [Stratum(10**6, read, np.full(2, 0.5), np.eye(2)[labels], labels) for read in (10**6, 2_000)]
    every, some = (np.ptp([shares([each]).low[0], shares([each]).high[0]]) for each in perfect)
    assert some > 2 * 1.96 * (0.25 / 2_000) ** 0.5 > every


def test_the_promised_lines_halve_the_interval():
    more = lines_to_halve([alone([0, 1] * 30)])
    before, after = (shares([alone(np.arange(count) % 2)]) for count in (60, 60 + more))
    assert (after.high - after.low)[0] / (before.high - before.low)[0] == pytest.approx(0.5, abs=0.02)


def test_equal_groups_seldom_differ_and_unequal_ones_do():
    random = np.random.default_rng(0)

    def p(*true):
        return differ_in_corpus([shares([alone((random.random(20) < each).astype(int))]) for each in true])[0]

    assert np.mean([p(0.3, 0.3, 0.3) <= 0.05 for _ in range(300)]) <= 0.09
    assert np.mean([p(0.1, 0.1, 0.8) <= 0.05 for _ in range(50)]) >= 0.9


def test_held_out_scores_are_those_of_a_model_without_the_line():
    points, senses = (each[::40] for each in population(0.4, 3))
    without = Classifier.of(points[1:], senses[1:], 2)
    assert Classifier.of(points, senses, 2).held_out_scores[0] == pytest.approx(without.scores(points[:1])[0])


def test_kinds_part_what_was_planted():
    points, senses = population(0.4, 10)
    assert abs(np.corrcoef(kinds_of(points, 2), senses)[0, 1]) > 0.95
    assert kinds_of(points[:12], 5).tolist() == [0] * 12


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), min_size=1, max_size=30))
def test_kappa_is_scikit_learns(pairs):
    if len({label for pair in pairs for label in pair}) == 1:
        assert cohens_kappa(pairs) is None
    else:
        assert cohens_kappa(pairs) == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))


def numbers(documents, seed):
    return drawing.random_numbers(documents, (documents + 1000).astype(np.uint64), seed)


def test_every_use_is_as_likely_to_be_drawn_and_each_document_has_its_due():
    documents = np.repeat(np.arange(23), [100, 40, 20, *[2] * 20])
    drawn = np.array([np.argsort(numbers(documents, seed))[:40] for seed in range(1_500)])
    assert np.bincount(drawn.ravel()) / len(drawn) == pytest.approx(0.2, abs=0.04)
    assert (documents[drawn] == 0).sum(axis=1).std() < 0.5 * (40 * 0.25) ** 0.5


def test_a_uses_number_does_not_depend_on_other_documents_and_never_changes():
    documents = np.repeat(np.arange(5), 4)
    assert numbers(documents, 7)[8:12].tolist() == numbers(documents[8:12], 7).tolist()
    # Review files that users have begun depend on these.
    assert numbers(documents[:4], 7) == pytest.approx([0.6138487, 0.8638487, 0.3638487, 0.1138487])


def test_picked_lines_stay_out_of_the_random_part_and_a_few_gaps_stay_in():
    queue, coded = np.arange(1_000), np.zeros(1_000, dtype=bool)
    assert len(drawing.random_part(queue, coded)) == 0
    coded[[*range(60), *range(300, 1_000, 9)]] = True
    coded[[2, 17]] = False
    assert drawing.random_part(queue, coded).tolist() == list(range(60))
