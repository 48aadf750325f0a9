"""What tells high-in-both words from those that lean to the embedding: in one field, and across many."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield import published
from lexfield.analysis import graph_features
from lexfield.analysis.graph_features import FEATURES, feature_table, geometry, random_groups
from lexfield.analysis.ranks import Ranking
from lexfield.arrays import Floats
from lexfield.columns import WORD, Column, keys, p_column
from lexfield.errors import InputError
from lexfield.jobs import workers
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.links.taxonomy import sibling_fields, sibling_groups
from lexfield.lexicon.matching import resolve
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.library import Library
from lexfield.loaders.lists.word_lists import given_seeds
from lexfield.notes import note
from lexfield.options.field_options import StructureOptions, TransferOptions
from lexfield.output.parts import ENGINE, SEEDS, SPACE, Rows, Value, one_row
from lexfield.output.phrasing import seed_line, seed_names, software, space_methods, walk_methods
from lexfield.output.result import Result
from lexfield.output.tables import heading, records
from lexfield.output.wordnet_text import wordnet_methods
from lexfield.store.measures import measures

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

_FEATURES = (
    "weighted in-degree and out-degree, the local clustering coefficient, the edges inside and leaving the egonet, and "
    "global PageRank"
)
_SETS = {"structure": "six graph features", "baseline": "frequency and senses", "both": "both"}
_CORRELATIONS = (
    Column("feature", "One of the six"),
    Column("r", "Its correlation with leaning to the embedding"),
    p_column("p", "That correlation's. It overstates"),
    Column("percentile", "Of `r` among random seed lists"),
    Column("partial_r", "Given frequency and senses"),
    p_column("partial_p", "That correlation's"),
    Column("reason", "Why there is no correlation, if there is none"),
)
_CORRELATED = (
    "Positive r means higher in words that lean to the embedding. The groups come from the graph that is tested, so p "
    "overstates: go by the percentile among random seed lists. Partial r is given frequency and senses."
)
_WORDS = (
    WORD,
    Column("group", "`high_in_both` or `lean_to_embedding`"),
    Column("in_degree", "The weight of the edges that reach it"),
    Column("out_degree", "And of those that leave it"),
    Column("clustering", "Its local clustering coefficient"),
    Column("egonet_in", "The edges among it and its neighbours"),
    Column("egonet_out", "Those that leave them"),
    Column("pagerank", "Its global PageRank"),
    Column("cluster", "From 2-means on the vectors"),
    Column("x", "From t-SNE"),
    Column("y", "Likewise"),
)
_CLUSTERED = (
    Column("ari", "The adjusted Rand index of the clusters with the groups"),
    Column("accuracy", "The share of words that the clusters put on the right side"),
)
_GEOMETRY = (
    *_CLUSTERED,
    Column("pagerank_r", "PageRank's correlation with leaning to the embedding"),
    Column("published_ari", "Chang's, if these are her seeds"),
    Column("published_pagerank_r", "Likewise"),
)
_MEANS = (
    Column("features", "What the classifier was given"),
    Column("mean_auc", "Over the fields"),
    Column("standard_error", "Of that mean"),
)
_AUC = tuple(Column(name, f"AUC from {told}") for name, told in _SETS.items())
_FIELDS = (
    Column("field", "The synset whose hyponyms are the seeds"),
    Column("seeds", "Those six"),
    Column("fold", "Of cross-validation"),
    *_AUC,
)


@dataclass(frozen=True, eq=False, repr=False)
class Structure(Result):
    """`features` has each feature's correlation with leaning to the embedding, and `words` the words of both groups."""

    PARTS = (
        SPACE,
        ENGINE,
        SEEDS,
        *(Value(column.key, column.meaning) for column in _CLUSTERED),
        Value("reason", "Why there are no clusters, if there are none"),
        Rows("features", "Position in the graph", _CORRELATIONS, _CORRELATED, screen=True),
        Rows("words", "The two groups", _WORDS, "Cluster is from 2-means; x and y are from t-SNE."),
        Rows("geometry", "Geometry", _GEOMETRY, of=one_row, json=False),
    )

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
        return f"Structure of {seed_names(self.seeds)} in {self.space.name}"

    def summary(self) -> list[str]:
        high = int((self.words["group"] == "high_in_both").sum())
        lines = [
            seed_line(self.seeds),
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

    def headline(self) -> dict[str, Any]:
        figures = {"ari": self.ari, "accuracy": self.accuracy, "pagerank_r": records(self.features)[-1]["r"]}
        if name := published.field_named(seed.lemma for seed in self.seeds):
            figures |= {
                "published_ari": published.FIELDS[name].ari,
                "published_pagerank_r": published.PAGERANK_R.get(name),
            }
        return figures

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts, scatter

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
            f"{walk_methods(self.seeds, self.wordnet)} {space_methods(self.space)} "
            f"Following {published.CHANG}, we took the {self.options.show} words ranked highest in both graphs and "
            "as many others with the lowest ratio of embedding rank to wordnet rank. We clustered their unit vectors "
            "by 2-means (best of 10 starts), and "
            f"correlated group with {_FEATURES}. Partial correlations control for log frequency and log number of "
            "senses"
            + (f", and percentiles are among {self.options.nulls:,} random seed lists" if self.options.nulls else "")
            + f" (random seed {self.options.random_seed})."
        )


@dataclass(frozen=True, eq=False, repr=False)
class Transfer(Result):
    """`fields` has each field's seeds, fold, and AUC under each set of features."""

    PARTS = (
        SPACE,
        Value("auc", "The means over fields", columns=_AUC),
        Rows("auc", "Mean AUC", _MEANS, of="_means", json=False, screen=True),
        Rows(
            "fields",
            "Each field",
            _FIELDS,
            "AUC from the six graph features (structure), from frequency and senses (baseline), and from both.",
        ),
    )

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

    @property
    def _means(self) -> pd.DataFrame:
        rows = [(told, self.auc[name], self.fields[name].sem()) for name, told in _SETS.items()]
        return pd.DataFrame(rows, columns=keys(_MEANS))

    def headline(self) -> dict[str, Any]:
        return {f"auc_{name}": value for name, value in self.auc.items()}

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts

        table = self._means.set_index("features")
        spans = [(mean - 1.96 * error, mean + 1.96 * error) for mean, error in table.to_numpy()]
        values, labels = (
            table[["mean_auc"]].set_axis(["mean over fields"], axis=1),
            ("AUC on unseen fields", "Features"),
        )
        caption = "Lines are 95% intervals of the mean. The dashed line is chance."
        return [charts.dots("auc", self.title, values, labels, caption, line=0.5, intervals=spans)]

    def methods(self) -> str:
        return (
            f"{space_methods(self.space)} Using {software()}, we made {len(self.fields):,} fields, each "
            f"seeded with six hyponyms of a mid-level noun synset of {self.wordnet.title}, no word twice. "
            "Logistic regression told "
            f"each field's {self.options.show} high-in-both words from those that lean most to the embedding, from "
            f"{_FEATURES}; from log frequency and log number of senses; and from all of these. We report mean AUC per "
            "field under five-fold cross-validation over fields, with all seeds removed from the data (random seed "
            f"{self.options.random_seed}). {wordnet_methods(self.wordnet)}"
        ).rstrip()


FIELDS_PER_JOB = 16


def structure(library: Library, options: StructureOptions) -> Structure:
    given = given_seeds(options)
    pairing = library.pairing(options.space, options.wordnet)
    walks = Walks(pairing, resolve(pairing, given, options.skip_missing, case=options.case))
    if not walks.in_wordnet:
        raise InputError(
            f"None of the seeds is in {pairing.wordnet.record.short_title}, so there are no groups to compare."
        )
    measured = measures(library.database, pairing.space)
    walks, engine = library.on_engine(walks, options.engine)
    by_chance = []
    if options.nulls:
        random = walks.random_seeds(options.nulls, options.random_seed).lists()
        by_chance = [(pairing.ranked[columns], lean) for columns, lean in random_groups(random, options.show)]
    places, lean = Ranking.of(*walks.scores(), options.show).groups()
    rows = walks.rows[places]
    shape = geometry(pairing.space.vectors[rows], lean, options.random_seed)
    words = pd.DataFrame(
        {"word": [pairing.space.ids[row] for row in rows], "group": np.where(lean, "lean_to_embedding", "high_in_both")}
    ).join(measured.loc[rows, list(FEATURES)].reset_index(drop=True))
    words["cluster"] = shape.clusters
    words["x"], words["y"] = (None, None) if shape.points is None else shape.points.T.astype(float)
    features = feature_table(
        measured[list(FEATURES)].to_numpy(dtype=float), _controls(pairing), (rows, lean), by_chance
    )
    return Structure(
        options,
        pairing.space.record,
        engine,
        walks.seeds,
        shape.ari,
        shape.accuracy,
        shape.reason,
        features,
        words,
        pairing.wordnet.record,
    )


def transfer(library: Library, options: TransferOptions) -> Transfer:
    pairing = library.pairing(options.space, options.wordnet)
    siblings = sibling_fields(pairing.wordnet, pairing.spelling, options.fields, options.random_seed)
    batches = [siblings[start : start + FIELDS_PER_JOB] for start in range(0, len(siblings), FIELDS_PER_JOB)]
    groups = []
    with workers(options.cluster) as run, library.progress.task("Walking fields", len(siblings)) as advance:
        for done in run([partial(sibling_groups, pairing, batch, options.show) for batch in batches]):
            groups += done
            advance(len(done))
    usable = [
        pair
        for pair in zip(siblings, graph_features.without_seeds(siblings, groups), strict=True)
        if graph_features.usable(pair[1])
    ]
    if len(usable) < graph_features.FOLDS:
        raise InputError(
            f"{pairing.space.name!r} gives only {len(usable)} fields of six sibling words with both groups large "
            f"enough, and {graph_features.FOLDS} are needed. Use a larger space, or a larger --show."
        )
    if len(usable) < options.fields:
        note(f"The space allows {len(usable):,} fields, not the {options.fields:,} asked for.")
    features, plain = (
        measures(library.database, pairing.space)[list(FEATURES)].to_numpy(dtype=float),
        _controls(pairing),
    )
    feature_sets = {"structure": features, "baseline": plain, "both": np.column_stack([features, plain])}
    table = graph_features.cross_validate([group for _, group in usable], feature_sets, options.random_seed)
    table.insert(0, "field", [field.name for field, _ in usable])
    table.insert(1, "seeds", [[pairing.wordnet.lemmas[lemma] for lemma in field.lemmas] for field, _ in usable])
    return Transfer(options, pairing.space.record, table, pairing.wordnet.record)


def _controls(pairing: Pairing) -> Floats:
    """Return what any word has without the graph: its frequency and its number of senses, both on log scales."""
    return np.column_stack([pairing.space.frequency, np.log(np.maximum(pairing.senses, 1))])
