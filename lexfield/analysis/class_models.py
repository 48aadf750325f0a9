"""Models of a word class, as scikit-learn estimators on plain arrays.

Fit them on vectors with `y` true for members. The five that need no non-members ignore any, and can be fitted without
`y`. `decision_function` is higher for likelier members. Every vector is scaled to unit length first.
"""

from typing import Any, ClassVar, Self

import numpy as np
from scipy import linalg
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.model_selection import StratifiedKFold
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from lexfield.analysis.geometry import unit
from lexfield.arrays import Floats, Mask

ROWS_PER_BLOCK = 4096
_LEAST_VARIANCE = 1e-9


class ClassModel(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """What the models share: checks on input, unit vectors, and a threshold that turns scores into labels."""

    needs_non_members: ClassVar[bool] = False
    grid: ClassVar[dict[str, list[Any]]] = {}
    """The settings that the benchmark tunes."""

    def fit(self, X: Any, y: Any = None) -> Self:
        if y is None and not self.needs_non_members:
            vectors = validate_data(self, X, dtype=[np.float64, np.float32])
            self.classes_, is_member = np.array([0, 1]), np.ones(len(vectors), dtype=bool)
        else:
            vectors, labels = validate_data(self, X, y, dtype=[np.float64, np.float32])
            check_classification_targets(labels)
            if (kind := type_of_target(labels, input_name="y")) != "binary":
                raise ValueError(f"Only binary classification is supported. The type of the target is {kind}.")
            self.classes_ = np.unique(labels)
            if self.needs_non_members and len(self.classes_) < 2:
                raise ValueError("This model needs members and non-members, but y has only one class.")
            is_member = labels == self.classes_[-1]
        vectors = unit(vectors)
        self._fit(vectors, is_member)
        self.threshold_ = self._threshold(vectors, is_member)
        return self

    def score_samples(self, X: Any) -> Floats:
        """Return the model's own score for each vector, such as a cosine or a log density."""
        check_is_fitted(self)
        vectors = validate_data(self, X, dtype=[np.float64, np.float32], reset=False)
        blocks = (vectors[start : start + ROWS_PER_BLOCK] for start in range(0, len(vectors), ROWS_PER_BLOCK))
        return np.concatenate([self._score(unit(block)) for block in blocks]).astype(np.float64)

    def decision_function(self, X: Any) -> Floats:
        """Return the scores, shifted so that members are positive."""
        return self.score_samples(X) - self.threshold_

    def predict(self, X: Any) -> Any:
        inside = self.decision_function(X) > 0
        return self.classes_.take(inside.astype(int), mode="clip")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.target_tags.required = self.needs_non_members
        return tags

    def _fit(self, vectors: Floats, is_member: Mask) -> None:
        raise NotImplementedError

    def _score(self, vectors: Floats) -> Floats:
        raise NotImplementedError

    def _threshold(self, vectors: Floats, is_member: Mask) -> float:
        """Take in all but the least typical twentieth of the members."""
        return float(np.quantile(self._score(vectors[is_member]), 0.05))


class Centroid(ClassModel):
    """`cent`: cosine to the mean of the members."""

    def _fit(self, vectors: Floats, is_member: Mask) -> None:
        self.direction_ = _direction(vectors[is_member])

    def _score(self, vectors: Floats) -> Floats:
        return vectors @ self.direction_


class Offset(Centroid):
    """`offset`: cosine to the members' direction less the non-members'."""

    needs_non_members = True

    def _fit(self, vectors: Floats, is_member: Mask) -> None:
        self.direction_ = _direction((_direction(vectors[is_member]) - _direction(vectors[~is_member]))[None])

    def _threshold(self, vectors: Floats, is_member: Mask) -> float:
        scores = self._score(vectors)
        return float(scores[is_member].mean() + scores[~is_member].mean()) / 2


class Gaussian(ClassModel):
    """`gm`: log density of a Gaussian, its covariance shrunk towards a sphere.

    scikit-learn's ShrunkCovariance ranks words the same, and takes seven times as long to score them.
    """

    grid: ClassVar = {"shrinkage": [0.3, 0.6, 0.8, 0.95]}

    def __init__(self, shrinkage: float = 0.8) -> None:
        self.shrinkage = shrinkage

    def _fit(self, vectors: Floats, is_member: Mask) -> None:
        members = vectors[is_member].astype(np.float64)
        self.mean_ = members.mean(axis=0)
        covariance = (members - self.mean_).T @ (members - self.mean_) / len(members)
        sphere = self.shrinkage * np.diag(covariance).mean() + _LEAST_VARIANCE
        self.factor_ = linalg.cholesky((1 - self.shrinkage) * covariance + sphere * np.eye(len(covariance)), lower=True)

    def _score(self, vectors: Floats) -> Floats:
        whitened = linalg.solve_triangular(self.factor_, (vectors - self.mean_).T, lower=True, check_finite=False)
        constant = np.log(np.diag(self.factor_)).sum() + len(self.mean_) / 2 * np.log(2 * np.pi)
        return np.asarray(-(whitened**2).sum(axis=0) / 2 - constant)


class GaussianMixture(ClassModel):
    """`gmm`: log density of a Gaussian mixture. Shrinkage is the share of each covariance that is a sphere."""

    grid: ClassVar = {"components": [2, 4], "shrinkage": [0.5, 0.8]}

    def __init__(self, components: int = 2, shrinkage: float = 0.8, random_state: int | None = 0) -> None:
        self.components = components
        self.shrinkage = shrinkage
        self.random_state = random_state

    def _fit(self, vectors: Floats, is_member: Mask) -> None:
        from sklearn import mixture

        members = vectors[is_member].astype(np.float64)
        sphere = members.var(axis=0).mean() * self.shrinkage / (1 - self.shrinkage) + _LEAST_VARIANCE
        components = min(self.components, len(np.unique(members, axis=0)))
        self.mixture_ = mixture.GaussianMixture(components, reg_covar=sphere, random_state=self.random_state)
        self.mixture_.fit(members if len(members) > 1 else np.repeat(members, 2, axis=0))

    def _score(self, vectors: Floats) -> Floats:
        return np.asarray(self.mixture_.score_samples(vectors))


class NearestMembers(ClassModel):
    """`knn`: mean cosine to the k nearest members."""

    grid: ClassVar = {"k": [1, 3, 10, 20, 40]}

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def _fit(self, vectors: Floats, is_member: Mask) -> None:
        self.members_ = vectors[is_member]

    def _score(self, vectors: Floats) -> Floats:
        return np.asarray(np.sort(vectors @ self.members_.T, axis=1)[:, -self.k :].mean(axis=1))


class _KernelModel(ClassModel):
    """A weighted sum of kernel values. The kernel is one matrix product, which is far quicker than libsvm's own."""

    gamma: float
    support_: Floats
    weights_: Floats
    intercept_: float

    def _kernel(self, left: Floats, right: Floats) -> Floats:
        """Return exp(-gamma |x - y|^2) for unit vectors."""
        products = left @ right.T
        products -= 1
        products *= 2 * self.gamma
        return np.exp(products, out=products)

    def _solve(self, machine: Any, vectors: Floats, labels: Mask | None = None) -> None:
        machine.fit(self._kernel(vectors, vectors), labels)
        self.support_, self.weights_ = vectors[machine.support_], machine.dual_coef_[0]
        self.intercept_ = float(machine.intercept_[0])

    def _score(self, vectors: Floats) -> Floats:
        return np.asarray(self._kernel(vectors, self.support_) @ self.weights_ + self.intercept_)

    def _threshold(self, vectors: Floats, is_member: Mask) -> float:
        return 0.0


class OneClassSVM(_KernelModel):
    """`one-svm`: the decision value of a one-class SVM with an RBF kernel."""

    grid: ClassVar = {"nu": [0.1, 0.5], "gamma": [1.0, 2.0, 4.0, 8.0]}

    def __init__(self, nu: float = 0.1, gamma: float = 1.0) -> None:
        self.nu = nu
        self.gamma = gamma

    def _fit(self, vectors: Floats, is_member: Mask) -> None:
        from sklearn import svm

        self._solve(svm.OneClassSVM(kernel="precomputed", nu=self.nu), vectors[is_member])


class RbfSVM(_KernelModel):
    """`svm-rbf`: the decision value of an SVM with an RBF kernel."""

    needs_non_members = True
    grid: ClassVar = {"C": [1.0, 3.0, 10.0], "gamma": [0.5, 1.0, 2.0, 4.0]}

    def __init__(self, C: float = 1.0, gamma: float = 1.0) -> None:
        self.C = C
        self.gamma = gamma

    def _fit(self, vectors: Floats, is_member: Mask) -> None:
        from sklearn import svm

        self._solve(svm.SVC(kernel="precomputed", C=self.C), vectors, is_member)


class LinearSVM(RbfSVM):
    """`svm-linear`: the decision value of a linear SVM."""

    grid: ClassVar = {"C": [0.1, 0.3, 1.0, 3.0]}

    def __init__(self, C: float = 1.0) -> None:
        self.C = C

    def _kernel(self, left: Floats, right: Floats) -> Floats:
        return left @ right.T

    def _score(self, vectors: Floats) -> Floats:
        return np.asarray(vectors @ (self.weights_ @ self.support_) + self.intercept_)


class KernelRidge(_KernelModel):
    """`ridge`: kernel ridge regression on labels of 1 and -1, about their mean, with an RBF kernel.

    scikit-learn's KernelRidge gives the same scores in twice the time.
    """

    needs_non_members = True
    grid: ClassVar = {"alpha": [0.1, 0.3, 1.0], "gamma": [0.5, 1.0, 2.0, 4.0]}

    def __init__(self, alpha: float = 1.0, gamma: float = 1.0) -> None:
        self.alpha = alpha
        self.gamma = gamma

    def _fit(self, vectors: Floats, is_member: Mask) -> None:
        labels = np.where(is_member, 1, -1).astype(vectors.dtype)
        kernel = self._kernel(vectors, vectors)
        kernel[np.diag_indices_from(kernel)] += self.alpha
        factor = linalg.cho_factor(kernel.T, overwrite_a=True, check_finite=False)
        self.support_, self.intercept_ = vectors, float(labels.mean())
        self.weights_ = linalg.cho_solve(factor, labels - self.intercept_, check_finite=False)


class AutoModel(ClassModel):
    """`auto`: whichever model that uses non-members ranks held-out members highest, by cross-validation.

    After fitting, `name_` is the choice and `scores_` each candidate's mean reciprocal rank. With fewer than three
    members or non-members it is `offset`, which does best on short lists.
    """

    needs_non_members = True

    def __init__(self, folds: int = 3, random_state: int | None = 0) -> None:
        self.folds = folds
        self.random_state = random_state

    def _fit(self, vectors: Floats, is_member: Mask) -> None:
        self.name_, self.scores_ = choose_model(vectors, is_member, self.folds, self.random_state)
        self.model_ = class_model(self.name_).fit(vectors, is_member)

    def _score(self, vectors: Floats) -> Floats:
        return self.model_.score_samples(vectors)

    def _threshold(self, vectors: Floats, is_member: Mask) -> float:
        return self.model_.threshold_


MODELS: dict[str, ClassModel] = {
    "cent": Centroid(),
    "gm": Gaussian(),
    "gmm": GaussianMixture(),
    "knn": NearestMembers(),
    "one-svm": OneClassSVM(),
    "offset": Offset(),
    "svm-linear": LinearSVM(),
    "svm-rbf": RbfSVM(),
    "ridge": KernelRidge(),
    "auto": AutoModel(),
}


def class_model(name: str, **settings: Any) -> ClassModel:
    """Return a new model by the name that commands use for it.

    >>> class_model("knn", k=3)
    NearestMembers(k=3)
    """
    if name not in MODELS:
        raise ValueError(f"There is no model {name!r}. Choose from {', '.join(MODELS)}.")
    model: ClassModel = clone(MODELS[name]).set_params(**settings)
    return model


def choose_model(vectors: Floats, is_member: Mask, folds: int, seed: int | None) -> tuple[str, dict[str, float]]:
    """Return the model that wins by cross-validation, the simpler of equals, and each one's mean reciprocal rank."""
    folds = min(folds, int(is_member.sum()), int((~is_member).sum()))
    if folds < 3:
        return "offset", {}
    splits = list(StratifiedKFold(folds, shuffle=True, random_state=seed).split(vectors, is_member))
    scores = {}
    for name in ("offset", "ridge", "svm-linear", "svm-rbf"):
        ranks = []
        for training, held_out in splits:
            scored = class_model(name).fit(vectors[training], is_member[training]).score_samples(vectors[held_out])
            ranks.append(reciprocal_ranks(scored[is_member[held_out]], scored[None, ~is_member[held_out]]))
        scores[name] = float(np.concatenate(ranks).mean())
    return max(scores, key=scores.__getitem__), scores


def reciprocal_ranks(members: Floats, distractors: Floats) -> Floats:
    """Rank each member's score among its row of distractors' scores. A tie counts as its mean rank.

    >>> reciprocal_ranks(np.array([0.5]), np.array([[0.9, 0.5, 0.1]])).tolist()
    [0.4]
    """
    above, level = (distractors > members[:, None]).sum(axis=1), (distractors == members[:, None]).sum(axis=1)
    return np.asarray(1 / (1 + above + level / 2))


def _direction(vectors: Floats) -> Floats:
    return unit(vectors.sum(axis=0))
