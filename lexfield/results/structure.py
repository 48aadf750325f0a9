"""What tells a field's high-in-both words from those that lean to the embedding."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield import published
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.options.analyses import StructureOptions, TransferOptions
from lexfield.reports.tables import Table, heading, records
from lexfield.results import base
from lexfield.results.wordnets import wordnet_methods

if TYPE_CHECKING:
    from lexfield.reports.canvas import Plot

_FEATURES = (
    "weighted in-degree and out-degree, the local clustering coefficient, the edges inside and leaving the egonet, and "
    "global PageRank"
)
_SETS = {"structure": "six graph features", "baseline": "frequency and senses", "both": "both"}


@dataclass(frozen=True, eq=False, repr=False)
class Structure(base.Result):
    """`features` has each feature's correlation with leaning to the embedding, and `words` the words of both groups."""

    options: StructureOptions
    space: SpaceRecord
    engine: str
    seeds: list[Seed]
    ari: float | None
    accuracy: float | None
    reason: str | None
    """Why there is no ARI, if there is none."""
    features: pd.DataFrame
    words: pd.DataFrame
    wordnet: WordnetRecord = field(default_factory=WordnetRecord)

    @property
    def title(self) -> str:
        return f"Structure of {base.seed_names(self.seeds)} in {self.space.name}"

    def summary(self) -> list[str]:
        high = int((self.words["group"] == "high_in_both").sum())
        lines = [
            base.seed_line(self.seeds),
            f"What tells the {high} words that are close in both graphs from the {len(self.words) - high} that lean "
            "to the embedding?",
        ]
        if self.ari is None:
            lines.append(f"Geometry cannot be tested: {self.reason}.")
        else:
            known = self.headline().get("published_ari")
            lines.append(
                f"Geometry: 2-means on their vectors puts {self.accuracy:.0%} on the right side (adjusted Rand index "
                f"{self.ari:.3f}, where 0 is chance{'' if known is None else f'; published on COHA, {known:.3f}'})."
            )
        if (percentiles := self.features.set_index("feature")["percentile"].dropna()).size:
            unusual = ", ".join(map(heading, percentiles.index[(percentiles - 50).abs() > 47.5])) or "none"
            lines.append(f"Position: features outside the middle 95% of random seed lists: {unusual}.")
        return lines

    def screen(self) -> list[Table]:
        caption = (
            "Positive r means higher in words that lean to the embedding. The groups come from the graph that is "
            "tested, so p overstates: go by the percentile among random seed lists. Partial r is given frequency and "
            "senses."
        )
        return [Table("features", "", self.features.dropna(axis=1, how="all"), caption)]

    def tables(self) -> list[Table]:
        return [
            Table("words", "The two groups", self.words, "Cluster is from 2-means; x and y are from t-SNE."),
            Table("features", "Position in the graph", self.features, self.screen()[0].caption),
            Table("geometry", "Geometry", pd.DataFrame([self.headline()])),
        ]

    def data(self) -> dict[str, Any]:
        return {
            "space": self.space.name,
            "engine": self.engine,
            "seeds": base.seed_records(self.seeds),
            "ari": self.ari,
            "accuracy": self.accuracy,
            "reason": self.reason,
            "features": records(self.features),
            "words": records(self.words),
        }

    def headline(self) -> dict[str, Any]:
        figures = {"ari": self.ari, "accuracy": self.accuracy, "pagerank_r": records(self.features)[-1]["r"]}
        if name := published.field_named(seed.lemma for seed in self.seeds):
            figures |= {
                "published_ari": published.FIELDS[name].ari,
                "published_pagerank_r": published.PAGERANK_R.get(name),
            }
        return figures

    def plots(self) -> "list[Plot]":
        from lexfield.reports import charts, scatter

        values = self.features.set_index("feature").rename(index=heading)[["r", "partial_r"]]
        values.columns = ["r", "partial r, given frequency and senses"]
        labels = ("Correlation with leaning to the embedding", "Feature")
        caption = "To the right, the feature is higher in words that lean to the embedding."
        plots = [charts.dots("features", "Position in the neighbour graph", values, labels, caption)]
        if self.ari is not None:
            caption = "t-SNE keeps near words near. Its axes and long distances mean nothing."
            plots.insert(0, scatter.word_map("tsne", self.title, self.words, ("t-SNE axis 1", "t-SNE axis 2"), caption))
        return plots

    def methods(self) -> str:
        return (
            f"{base.walk_methods(self.seeds, self.wordnet)} {base.space_methods(self.space)} "
            f"Following {published.CHANG}, we took the {self.options.show} words ranked highest in both graphs and "
            "as many others with the lowest ratio of embedding rank to wordnet rank. We clustered their unit vectors "
            "by 2-means (best of 10 starts), and "
            f"correlated group with {_FEATURES}. Partial correlations control for log frequency and log number of "
            "senses"
            + (f", and percentiles are among {self.options.nulls:,} random seed lists" if self.options.nulls else "")
            + f" (random seed {self.options.random_seed})."
        )


@dataclass(frozen=True, eq=False, repr=False)
class Transfer(base.Result):
    """`fields` has each field's seeds, fold, and AUC under each set of features."""

    options: TransferOptions
    space: SpaceRecord
    fields: pd.DataFrame
    wordnet: WordnetRecord = field(default_factory=WordnetRecord)

    @property
    def title(self) -> str:
        return f"Transfer across fields in {self.space.name}"

    @property
    def auc(self) -> dict[str, float]:
        """Mean AUC from the graph features, from the baseline of frequency and senses, and from both."""
        return {name: float(self.fields[name].mean()) for name in _SETS}

    def summary(self) -> list[str]:
        auc = self.auc
        return [
            "A classifier learnt to tell words that are close in both graphs from words that lean to the embedding, "
            f"and was tested on each of {len(self.fields):,} fields without having seen it. An AUC of 0.5 is chance.",
            f"Graph features reach {auc['structure']:.2f}. Frequency and number of senses alone reach "
            f"{auc['baseline']:.2f}, and both together {auc['both']:.2f}: the graph adds "
            f"{auc['both'] - auc['baseline']:+.2f} to that baseline.",
        ]

    def screen(self) -> list[Table]:
        rows = [(told, self.auc[name], self.fields[name].sem()) for name, told in _SETS.items()]
        return [Table("auc", "", pd.DataFrame(rows, columns=["features", "mean_auc", "standard_error"]))]

    def tables(self) -> list[Table]:
        caption = "AUC from the six graph features (structure), from frequency and senses (baseline), and from both."
        return [Table("fields", "Each field", self.fields, caption), Table("auc", "Mean AUC", self.screen()[0].frame)]

    def data(self) -> dict[str, Any]:
        return {"space": self.space.name, "auc": self.auc, "fields": records(self.fields)}

    def headline(self) -> dict[str, Any]:
        return {f"auc_{name}": value for name, value in self.auc.items()}

    def plots(self) -> "list[Plot]":
        from lexfield.reports import charts

        table = self.screen()[0].frame.set_index("features")
        spans = [(mean - 1.96 * error, mean + 1.96 * error) for mean, error in table.to_numpy()]
        values, labels = (
            table[["mean_auc"]].set_axis(["mean over fields"], axis=1),
            ("AUC on unseen fields", "Features"),
        )
        caption = "Lines are 95% intervals of the mean. The dashed line is chance."
        return [charts.dots("auc", self.title, values, labels, caption, line=0.5, intervals=spans)]

    def methods(self) -> str:
        return (
            f"{base.space_methods(self.space)} Using {base.software()}, we made {len(self.fields):,} fields, each "
            f"seeded with six hyponyms of a mid-level noun synset of {self.wordnet.title}, no word twice. "
            "Logistic regression told "
            f"each field's {self.options.show} high-in-both words from those that lean most to the embedding, from "
            f"{_FEATURES}; from log frequency and log number of senses; and from all of these. We report mean AUC per "
            "field under five-fold cross-validation over fields, with all seeds removed from the data (random seed "
            f"{self.options.random_seed}). {wordnet_methods(self.wordnet)}"
        ).rstrip()
