"""Whole graphs: their statistics, and a space's communities."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield import defaults, published
from lexfield.analysis import communities as analysis
from lexfield.analysis.baselines import shuffled
from lexfield.analysis.graph_features import undirected
from lexfield.columns import WORD, Column, only
from lexfield.errors import InputError
from lexfield.lexicon.links.taxonomy import main_lexnames
from lexfield.lexicon.space import Space, SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.library import Library
from lexfield.options.field_options import CommunitiesOptions, StatsOptions
from lexfield.output.parts import SPACE, Rows, Value
from lexfield.output.phrasing import software, space_methods
from lexfield.output.result import Result
from lexfield.output.tables import Table
from lexfield.store import gds, spaces
from lexfield.store.measures import measures

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

_GRAPHS = (
    Column("name", "The wordnet's, or the space's"),
    Column("nodes", "How many it has"),
    Column("edges", "How many directed ones"),
    Column("mean_degree", "Edges for each node"),
    Column("largest_component", "The nodes in the largest weakly connected component"),
    Column("largest_component_share", "Their share of all", "files"),
    Column("clustering", "A space's mean local clustering coefficient"),
    Column("null_clustering", "The same in a configuration model"),
    Column("hubs", "The words with the highest in-degree. In JSON each has `word` and `in_degree`", "files"),
)
_HUBS = (Column("space", "The space's name"), WORD, Column("in_degree", "How many words have it as a neighbour"))
_COMMUNITY = Column("community", "Its number, from 1 for the largest")
_COMMUNITIES = (_COMMUNITY, Column("size", "How many words it has"), Column("central_words", "The most central"))
_MEMBERS = (
    WORD,
    _COMMUNITY,
    Column("centrality", "The weight of the edges that reach it from its own community"),
    Column("lexname", "That of its commonest sense"),
)
_AGREEMENT = (
    Column("adjusted_mutual_information", "0 is chance, and 1 full agreement"),
    Column("adjusted_rand_index", "Likewise"),
    Column("purity", "The share of words that have their community's commonest lexname"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Stats(Result):
    """The size and shape of WordNet's graph and of each space's. `table` has a row for each."""

    PARTS = (
        Value("wordnet", "The wordnet's graph", columns=_GRAPHS),
        Value("spaces", "Each space's", columns=_GRAPHS),
        Rows(
            "graphs",
            "Graphs",
            _GRAPHS,
            "Mean degree is directed edges per node. Null is a configuration model.",
            "table",
            json=False,
            screen=True,
        ),
        Rows(
            "published",
            "Published by Chang",
            only(_GRAPHS, "name", "nodes", "edges", "clustering", "null_clustering"),
            "Her WordNet count is ours with satellite adjectives counted twice.",
            json=False,
        ),
        Rows("hubs", "Hubs", _HUBS, "The words that most others count among their neighbours.", json=False),
    )

    wordnet: dict[str, Any]
    spaces: list[dict[str, Any]]
    title = "Graph statistics"

    @property
    def table(self) -> pd.DataFrame:
        rows = [self.wordnet, *(space | {"hubs": [hub["word"] for hub in space["hubs"]]} for space in self.spaces)]
        return pd.DataFrame(rows)

    def summary(self) -> list[str]:
        lines = [
            f"{self.wordnet['name']} has {self.wordnet['nodes']:,} nodes and {self.wordnet['edges']:,} directed edges, "
            f"and {self.wordnet['largest_component_share']:.2%} of its nodes are in one component."
        ]
        for space in self.spaces:
            chance = space["null_clustering"]
            times = f", {space['clustering'] / chance:.1f} times that of a shuffled graph" if chance else ""
            hubs = ", ".join(hub["word"] for hub in space["hubs"][:5])
            lines.append(f"{space['name']}: mean clustering is {space['clustering']:.3f}{times}. Hubs: {hubs}.")
        return lines

    @property
    def hubs(self) -> pd.DataFrame:
        return pd.DataFrame([{"space": space["name"]} | hub for space in self.spaces for hub in space["hubs"]])

    @property
    def published(self) -> pd.DataFrame:
        rows = [{"name": "WordNet"} | published.WORDNET_GRAPH, {"name": "COHA, 2000s"} | published.EMBEDDING_GRAPH]
        return pd.DataFrame(rows)

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts

        values = pd.DataFrame(self.spaces).set_index("name")[["clustering", "null_clustering"]]
        values.columns = ["the space", "shuffled, with the same degrees"]
        caption = "Clustering is the share of pairs of a word's neighbours that are neighbours themselves."
        return [
            charts.dots(
                "clustering", "Clustering against chance", values, ("Mean clustering coefficient", "Space"), caption
            )
        ]

    def methods(self) -> str:
        return (
            f"Using {software()} and Neo4j Graph Data Science, we measured weakly connected components and, with "
            "directions and weights dropped, the mean local clustering coefficient. The null is one configuration "
            "model, in which edge targets are shuffled so that every word keeps its in-degree and out-degree."
        )


@dataclass(frozen=True, eq=False, repr=False)
class Communities(Result):
    """`communities` has a row for each, largest first, and `words` a row for each word."""

    PARTS = (
        SPACE,
        Value("agreement", "How well the communities match the wordnet's lexnames", columns=_AGREEMENT),
        Rows("communities", "Communities", _COMMUNITIES),
        Rows(
            "words",
            "Every word",
            _MEMBERS,
            "Centrality is the weight of the edges that reach a word from its own community.",
        ),
    )

    options: CommunitiesOptions
    space: SpaceRecord
    communities: pd.DataFrame
    words: pd.DataFrame
    agreement: dict[str, float | None]
    wordnet: WordnetRecord = field(default_factory=WordnetRecord)

    @property
    def title(self) -> str:
        return f"Communities of {self.space.name}"

    def summary(self) -> list[str]:
        divided = (
            f"Leiden divides {len(self.words):,} words into {len(self.communities):,} communities. Each word's number "
            "is now its `community` in the graph."
        )
        if self.words["lexname"].isna().all():
            return [divided, f"{self.wordnet.short_title} gives these words no lexnames to compare them with."]
        return [
            divided,
            f"{self.agreement['purity']:.0%} of words have their community's commonest lexname. Adjusted "
            f"mutual information is {self.agreement['adjusted_mutual_information']:.2f}, where 0 is chance and 1 full "
            "agreement.",
        ]

    def screen(self) -> list[Table]:
        frame = self.communities.head(30).assign(central_words=lambda table: table["central_words"].str[:4])
        rest = len(self.communities) - len(frame)
        caption = f"{rest:,} smaller ones are in CSV and JSON." if rest else ""
        return [replace(self.brief("communities", frame), caption=caption)]

    def headline(self) -> dict[str, Any]:
        return {"communities": len(self.communities), **self.agreement}

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts

        labels = [f"{row.community}: {', '.join(row.central_words[:3])}" for row in self.communities.itertuples()]
        sizes = pd.Series(self.communities["size"].to_numpy(), labels)
        return [
            charts.bars(
                "sizes", self.title, sizes, ("Words", "Community"), "Each is named by its three most central words."
            )
        ]

    def methods(self) -> str:
        return (
            f"{space_methods(self.space)} Using {software()}, we ran the Leiden algorithm of Neo4j Graph "
            f"Data Science on the weighted, undirected graph (resolution {self.options.resolution:g}, random seed "
            f"{self.options.random_seed}), and compared communities with the lexname of each word's commonest sense "
            f"in {self.wordnet.title}."
        )


HUBS = 10


def stats(library: Library, options: StatsOptions) -> Stats:
    records = ([] if options.space else library.spaces()) or [library.space_record(options.space or defaults.SPACE)]
    rows = [_space_stats(library, library.space(record), options.random_seed) for record in records]
    own = {record.wordnet for record in records}
    measured = library.wordnet(options.wordnet or (defaults.WORDNET if defaults.WORDNET in own else min(own))).record
    with library.progress.task(f"Measuring {measured.title}"):
        wordnet = {"name": measured.short_title} | _size(gds.wordnet(library.database, measured))
    return Stats(wordnet, rows)


def _size(projection: gds.Projection) -> dict[str, Any]:
    counts = projection.components()
    return {
        "nodes": counts["nodes"],
        "edges": counts["edges"],
        "mean_degree": counts["edges"] / counts["nodes"],
        "largest_component": counts["largest"],
        "largest_component_share": counts["largest"] / counts["nodes"],
    }


def _space_stats(library: Library, space: Space, random_seed: int) -> dict[str, Any]:
    database = library.database
    clustering = float(measures(database, space)["clustering"].mean())
    with library.progress.task(f"Measuring a shuffled {space.name}"):
        low, high = sparse.triu(undirected(shuffled(space.graph(), random_seed))).coords
        null = 0.0
        if len(low):
            with gds.of_pairs(database, low, high) as projection:
                null = float(projection.clustering(len(space)).mean())
    hubs = np.argsort(-space.in_degrees, kind="stable")[:HUBS]
    return {
        "name": space.name,
        **_size(gds.directed(database, space.record)),
        "clustering": clustering,
        "null_clustering": null,
        "hubs": [{"word": space.ids[row], "in_degree": int(space.in_degrees[row])} for row in hubs],
    }


def communities(library: Library, options: CommunitiesOptions) -> Communities:
    pairing = library.pairing(options.space, options.wordnet)
    if not options.yes and spaces.users_properties(library.database, pairing.space.record, ["community"]):
        raise InputError(
            f"This would overwrite your own property 'community' on the words of {options.space!r}. "
            "Add --yes to go ahead."
        )
    with library.progress.task("Running Leiden in GDS"):
        projection = gds.undirected(library.database, pairing.space.record)
        found = analysis.by_size(projection.leiden(len(pairing.space), options.resolution, options.random_seed))
        marks = {"communities": int(found.max()), "resolution": options.resolution}
        spaces.annotate_words(library.database, pairing.space.record, {"community": found}, marks)
    words = pd.DataFrame(
        {
            "word": pairing.space.ids,
            "community": found,
            "centrality": analysis.centrality(pairing.space.graph(), found),
            "lexname": main_lexnames(pairing.spelling, pairing.wordnet),
        }
    )
    return Communities(
        options,
        pairing.space.record,
        analysis.describe(words),
        words,
        analysis.agreement(words),
        pairing.wordnet.record,
    )
