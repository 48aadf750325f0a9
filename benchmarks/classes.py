"""The whole WordNet benchmark of word-class models, against a plain scikit-learn loop on the same grid."""

from typing import Any

import numpy as np
from harness import DATA, at_most, command, faster, fresh_home, heading, median_seconds
from scipy.stats import multivariate_normal
from sklearn import covariance, kernel_ridge, mixture, neighbors, svm

import lexfield
from lexfield import defaults
from lexfield.analysis import class_evaluation
from lexfield.analysis.class_models import reciprocal_ranks
from lexfield.arrays import Floats
from lexfield.features.classes.benchmark import draw_splits
from lexfield.library import Library
from lexfield.options.list_options import BenchmarkOptions

VECTORS = DATA / "word2vec-sample.bin"


def plain_scores(name: str, settings: dict[str, Any], members: Floats, others: Floats, tested: Floats) -> Floats:
    both, labels = np.concatenate([members, others]), np.r_[np.ones(len(members)), -np.ones(len(others))]
    match name:
        case "cent":
            return tested @ members.mean(axis=0)
        case "offset":
            return tested @ np.subtract(
                *(side.sum(axis=0) / np.linalg.norm(side.sum(axis=0)) for side in (members, others))
            )
        case "gm":
            fitted = covariance.ShrunkCovariance(**settings).fit(members)
            return multivariate_normal(fitted.location_, fitted.covariance_).logpdf(tested)
        case "gmm":
            sphere = members.var(axis=0).mean() * settings["shrinkage"] / (1 - settings["shrinkage"])
            return (
                mixture.GaussianMixture(settings["components"], reg_covar=sphere, random_state=0)
                .fit(members)
                .score_samples(tested)
            )
        case "knn":
            return (
                -neighbors.NearestNeighbors(n_neighbors=settings["k"], metric="cosine")
                .fit(members)
                .kneighbors(tested)[0]
                .mean(axis=1)
            )
        case "one-svm":
            return svm.OneClassSVM(**settings).fit(members).decision_function(tested)
        case "ridge":
            return kernel_ridge.KernelRidge(kernel="rbf", **settings).fit(both, labels - labels.mean()).predict(tested)
    return svm.SVC(kernel=name.removeprefix("svm-"), **settings).fit(both, labels).decision_function(tested)


def plain_loop(vectors: Floats, splits: dict[str, class_evaluation.Split]) -> dict[str, float]:
    def mrr(name: str, settings: dict[str, Any], chosen: list[class_evaluation.Split]) -> float:
        means = []
        for split in chosen:
            pool = len(split.distractors)
            tested = vectors[np.r_[split.distractors, split.held_out]]
            scores = plain_scores(name, settings, vectors[split.members], vectors[split.non_members], tested)
            means.append(reciprocal_ranks(scores[pool:], scores[draws[id(split)]]).mean())
        return float(np.mean(means))

    tuning = [splits[name].for_tuning() for name in class_evaluation.tuning_classes(list(splits), defaults.RANDOM_SEED)]
    draws = {id(split): split.draws() for split in [*tuning, *splits.values()]}
    found = {}
    for name in defaults.CLASS_MODELS:
        best = max(class_evaluation.settings_grid(name), key=lambda settings: mrr(name, settings, tuning))
        found[name] = mrr(name, best, list(splits.values()))
    return found


def main() -> None:
    heading()
    with fresh_home(), lexfield.connect() as graph:
        command("load")
        ours = command("classes", "benchmark", "--vectors", VECTORS).seconds
        at_most("`classes benchmark` on WordNet classes, tuning included", ours, "s", 300)
        vectors, splits = draw_splits(Library(None, lexfield.Progress()), BenchmarkOptions(vectors=VECTORS))
        theirs: dict[str, float] = {}
        faster(
            "The same, against a plain scikit-learn loop",
            ours,
            median_seconds(lambda: theirs.update(plain_loop(vectors.matrix, splits)), 1),
            2,
        )
        found = graph.classes.benchmark(vectors=VECTORS).mrr
        at_most("Largest difference between their MRRs", max(abs(found[name] - theirs[name]) for name in theirs), "")


if __name__ == "__main__":
    main()
