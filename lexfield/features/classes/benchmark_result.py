"""How the word-class models fare: on held-out members, and against ratings of typicality."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield import published
from lexfield.analysis.class_evaluation import CHANCE, TUNING_CLASSES
from lexfield.columns import HIGH, LOW, Column, keys
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.options.list_options import BenchmarkOptions, TypicalityOptions
from lexfield.output.parts import Rows, Value
from lexfield.output.phrasing import software
from lexfield.output.result import Result
from lexfield.output.wordnet_text import wordnet_methods

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

_OTHER_DATA = (
    "Published figures are Sasano and Korhonen's, on other vectors and classes: compare the order, not the digits."
)
_VECTORS = Value("vectors", "The name of the space, or of the file")
_MODEL = Column("model", "Its [name](method.md#models-of-a-class)")
_MRR = (
    _MODEL,
    Column("mrr", "Mean reciprocal rank, over classes"),
    LOW,
    HIGH,
    Column("published", "Sasano and Korhonen's"),
    Column("settings", "Those that tuning chose"),
)
_CATEGORY = Column("category", "Of the ratings")
_AGREEMENT = (
    Column("rho", "Spearman's, of the model's scores with the ratings"),
    Column("tau", "Kendall's"),
    Column("rho_held_out", "The same with the rated words held out of training"),
    Column("tau_held_out", "Likewise"),
)
_MEANS = (_MODEL, *_AGREEMENT, Column("published_rho", "Sasano and Korhonen's"), Column("published_tau", "Likewise"))
_SCORES = (
    _CATEGORY,
    _MODEL,
    *_AGREEMENT,
    Column("rho_low", "The low end of rho's 95% interval"),
    Column("rho_high", "Its high end"),
)
COVERAGE_COLUMNS = (
    _CATEGORY,
    Column("synset", "The class that stands for it"),
    Column("rated", "How many words are rated"),
    Column("with_vector", "How many of those have a vector"),
    Column("in_class", "How many of those WordNet puts in the class"),
    Column("members", "How many the class has"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Benchmark(Result):
    """`classes` has each class's mean reciprocal rank under each model, and `models` the means over classes."""

    PARTS = (
        _VECTORS,
        Value("mrr", "Each model's mean reciprocal rank"),
        Value("intervals", "And its 95% interval"),
        Value("settings", "Those that tuning chose for it"),
        Value("chance", "What a random order would get", lambda _: CHANCE),
        Value("published", "The nearest of the paper's rows", lambda own: {own.published_row: own._published}),
        Rows(
            "models",
            "Mean over classes",
            _MRR,
            "Low and high bound a 95% interval over classes. The published row is {0.published_row}. " + _OTHER_DATA,
            json=False,
            screen=True,
        ),
        Rows(
            "classes",
            "MRR by class",
            (Column("class", "Its name"), Column("members", "How many it has")),
            others="Each model's mean reciprocal rank",
        ),
    )

    options: BenchmarkOptions
    vectors: str
    classes: pd.DataFrame
    intervals: dict[str, tuple[float, float]]
    settings: dict[str, dict[str, Any]]
    published_row: str

    @property
    def title(self) -> str:
        return f"Word-class models on {self.vectors}"

    @property
    def mrr(self) -> dict[str, float]:
        return {model: float(self.classes[model].mean()) for model in self.settings}

    @property
    def _published(self) -> dict[str, float]:
        return published.CLASSES[self.published_row]

    @property
    def models(self) -> pd.DataFrame:
        rows = [
            (
                model,
                mean,
                *self.intervals[model],
                self._published.get(model),
                ", ".join(f"{k}={v:g}" for k, v in self.settings[model].items()),
            )
            for model, mean in self.mrr.items()
        ]
        return pd.DataFrame(rows, columns=keys(_MRR))

    def summary(self) -> list[str]:
        best = max(self.mrr, key=self.mrr.__getitem__)
        centroid = (
            f", against {self.mrr['cent']:.3f} for the plain centroid" if "cent" in self.mrr and best != "cent" else ""
        )
        return [
            f"On {len(self.classes):,} classes, each model ranked held-out members among 999 non-members. A mean "
            f"reciprocal rank (MRR) of 1 is always first, and chance is {CHANCE:.4f}.",
            f"The best is {best}, at {self.mrr[best]:.3f}{centroid}.",
        ]

    def headline(self) -> dict[str, Any]:
        return self.mrr

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts

        values = self.models.set_index("model")[["mrr", "published"]]
        values.columns = ["these vectors", f"published ({self.published_row})"]
        caption = f"On {self.vectors}. Lines are 95% intervals over classes, and "
        caption += f"the dashed line is chance. {_OTHER_DATA}"
        labels, spans = ("Mean reciprocal rank", "Model"), list(self.intervals.values())
        return [
            charts.dots(
                "mrr",
                "How well each model finds a class's held-out members",
                values,
                labels,
                caption,
                line=CHANCE,
                intervals=spans,
            )
        ]

    def methods(self) -> str:
        options = self.options
        return (
            f"Following {published.SASANO}, and using {software()} on unit vectors from {self.vectors}, we "
            f"trained each model on {options.train:,} members and {options.non_members:,} non-members of each of "
            f"{len(self.classes):,} classes, and ranked every other member among 999 unseen non-members from the "
            "other classes. Settings were chosen on a held-out quarter of the training words of up to "
            f"{TUNING_CLASSES} classes. We report the mean over classes of the mean reciprocal rank, with a bootstrap "
            f"interval (random seed {options.random_seed})."
        )


@dataclass(frozen=True, eq=False, repr=False)
class Typicality(Result):
    """`scores` has rho and tau for each category and model, and `coverage` how many rated words took part."""

    PARTS = (
        _VECTORS,
        Rows("models", "Mean over categories", _MEANS, _OTHER_DATA, screen=True),
        Rows(
            "coverage",
            "Coverage",
            COVERAGE_COLUMNS,
            "In class counts the rated words that WordNet puts in the class.",
            screen=True,
        ),
        Rows(
            "scores",
            "By category",
            _SCORES,
            "Spearman's rho with its 95% interval, and Kendall's tau. A cell is empty if under five members were left, "
            "or nothing varied.",
        ),
    )

    options: TypicalityOptions
    vectors: str
    scores: pd.DataFrame
    coverage: pd.DataFrame
    wordnet: WordnetRecord

    @property
    def title(self) -> str:
        return f"Typicality on {self.vectors}"

    @property
    def models(self) -> pd.DataFrame:
        means = self.scores.drop(columns=["category", "rho_low", "rho_high"]).groupby("model", sort=False).mean()
        return means.assign(
            **{f"published_{name}": pd.Series(published.CLASSES[name]) for name in ("rho", "tau")}
        ).reset_index()

    def summary(self) -> list[str]:
        means = self.models.set_index("model")
        lines = [
            "Do a model's scores follow people's ratings of how typical a member is? Of "
            f"{self.coverage['rated'].sum():,} rated words in {len(self.coverage):,} categories, "
            f"{self.coverage['with_vector'].sum():,} have a vector."
        ]
        for column, told in (
            ("rho", "Trained on the whole WordNet class"),
            ("rho_held_out", "With the rated words held out"),
        ):
            if means[column].notna().any():
                lines.append(f"{told}, {means[column].idxmax()} agrees best (mean rho {means[column].max():.2f}).")
        spans_zero = (self.scores["rho_low"] < 0) & (self.scores["rho_high"] > 0)
        unclear = spans_zero.groupby(self.scores["category"], sort=False).all()
        if unclear.any():
            lines.append(
                f"No model's rho can be told from 0 for {', '.join(unclear.index[unclear])}, so its sign there means "
                "nothing."
            )
        return lines

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts

        values = self.models.set_index("model")[["rho", "rho_held_out", "published_rho"]]
        values.columns = ["whole class", "rated words held out", "published"]
        title, labels = "How well each model follows ratings of typicality", ("Mean Spearman's rho", "Model")
        return [charts.dots("rho", title, values, labels, f"On {self.vectors}. {_OTHER_DATA}")]

    def methods(self) -> str:
        return (
            f"Following {published.SASANO}, and using {software()} on unit vectors from {self.vectors}, we "
            f"trained each model, at its default settings, on a class of {self.wordnet.title} and up to "
            f"{self.options.non_members:,} other nouns (random seed {self.options.random_seed}), and correlated its "
            "scores with typicality ratings. We did so with the whole class, and again with the rated words held out "
            f"of training. {wordnet_methods(self.wordnet)}"
        ).rstrip()
