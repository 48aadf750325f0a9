import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import kernel_ridge, svm
from sklearn.covariance import ShrunkCovariance
from sklearn.metrics import roc_auc_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from lexfield import class_model
from lexfield.analysis.class_evaluation import Split
from lexfield.analysis.class_models import MODELS
from lexfield.analysis.class_scoring import grow

random = np.random.default_rng(0)
VECTORS = random.normal(size=(300, 10)) + np.where(np.arange(300)[:, None] % 5 == 0, 1.0, 0)
VECTORS /= np.linalg.norm(VECTORS, axis=1, keepdims=True)
IS_MEMBER = np.arange(300) % 5 == 0
TRAIN, LABELS, TEST, MEMBERS = VECTORS[:200], IS_MEMBER[:200], VECTORS[200:], VECTORS[:200:5]


def unit(vector):
    return vector / np.linalg.norm(vector)


@parametrize_with_checks([class_model(name) for name in MODELS])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


BY_DEFINITION = {
    "cent": lambda: TEST @ unit(MEMBERS.mean(axis=0)),
    "offset": lambda: TEST @ unit(unit(MEMBERS.sum(axis=0)) - unit(TRAIN[~LABELS].sum(axis=0))),
    "knn": lambda: [np.mean(sorted(MEMBERS @ vector)[-5:]) for vector in TEST],
    "gm": lambda: stats.multivariate_normal(
        MEMBERS.mean(axis=0), ShrunkCovariance(shrinkage=0.8).fit(MEMBERS).covariance_
    ).logpdf(TEST),
    "one-svm": lambda: svm.OneClassSVM(nu=0.1, gamma=1).fit(MEMBERS).decision_function(TEST),
    "svm-linear": lambda: svm.SVC(kernel="linear").fit(TRAIN, LABELS).decision_function(TEST),
    "svm-rbf": lambda: svm.SVC(gamma=1).fit(TRAIN, LABELS).decision_function(TEST),
    "ridge": lambda: kernel_ridge.KernelRidge(kernel="rbf", gamma=1).fit(TRAIN, 2.0 * LABELS - 0.4).predict(TEST) - 0.6,
}


@pytest.mark.parametrize("name", BY_DEFINITION)
def test_each_score_is_its_definition(name):
    np.testing.assert_allclose(
        class_model(name).fit(TRAIN, LABELS).score_samples(TEST), BY_DEFINITION[name](), atol=1e-5
    )


@pytest.mark.parametrize("name", MODELS)
def test_every_model_finds_members_whatever_the_lengths_of_the_vectors(name):
    lengths = np.random.default_rng(1).uniform(0.1, 10, (200, 1))
    scores = class_model(name).fit(TRAIN * lengths, LABELS).decision_function(TEST * lengths[:100])
    assert roc_auc_score(IS_MEMBER[200:], scores) > 0.9
    np.testing.assert_allclose(scores, class_model(name).fit(TRAIN, LABELS).decision_function(TEST), atol=5e-3)


@pytest.mark.parametrize("name", ["cent", "gm", "gmm", "knn", "one-svm"])
def test_a_model_of_members_alone_needs_no_labels_and_ignores_non_members(name):
    np.testing.assert_allclose(
        class_model(name).fit(MEMBERS).score_samples(TEST), class_model(name).fit(TRAIN, LABELS).score_samples(TEST)
    )


def test_auto_picks_a_kernel_where_no_direction_separates_the_class():
    two_poles = np.abs(VECTORS[:, 0]) > 0.4
    assert class_model("auto").fit(VECTORS, two_poles).name_ in ("ridge", "svm-rbf")
    assert class_model("auto").fit(VECTORS, np.arange(300) < 2).name_ == "offset"


@given(st.integers(0, 2**32 - 1), st.integers(12, 80))
def test_training_members_test_members_non_members_and_distractors_never_overlap(seed, size):
    members = np.random.default_rng(seed).choice(200, size, replace=False)
    split = Split.draw("name", members, np.arange(200), (8, 40), seed)
    assert sorted([*split.members, *split.held_out]) == sorted(members)
    assert sorted([*split.members, *split.held_out, *split.non_members, *split.distractors]) == list(range(200))
    tuning = split.for_tuning()
    assert sorted([*tuning.members, *tuning.held_out]) == sorted(split.members)
    assert sorted([*tuning.non_members, *tuning.distractors]) == sorted(split.non_members)


def test_a_true_member_is_not_buried_for_having_been_sampled_as_a_non_member():
    noise = np.random.default_rng(0).normal(size=(3000, 60))
    members, candidates = noise[:5] + 2 * noise[5], noise[10:].copy()
    candidates[:60] += 2 * noise[5]
    growth = grow(candidates, members, np.empty((0, 60)), "svm-rbf", 0)
    sampled = np.isin(range(60), growth.sampled)
    training = np.concatenate([members, candidates[growth.sampled]])
    naive = class_model("svm-rbf").fit(training, np.arange(len(training)) < 5).score_samples(candidates[:60])
    assert roc_auc_score(sampled, naive) < 0.3 < roc_auc_score(sampled, growth.scores[:60]) < 0.7
