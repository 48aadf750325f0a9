"""A field's words, seeds and neighbourhood: as tables, under headings, and on a map."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexfield.analysis.map_layout import graph_layout
from lexfield.analysis.neighbours import nearest_to
from lexfield.analysis.ranks import rank
from lexfield.arrays import Integers, Mask
from lexfield.columns import LINK, LINK_EVIDENCE, WORD, Column
from lexfield.lexicon.fields.agreement import Agreement
from lexfield.lexicon.links.links import LINKS
from lexfield.lexicon.links.trails import NONE
from lexfield.lexicon.links.verdicts import LINK_VERDICTS, Verdicts
from lexfield.lexicon.seeds import Seed

DRAWN_WORDS = 40
DRAWN_SEEDS = 20
VERDICT = Column(
    "verdict",
    "For the nearest words: `definitional`, `glossed`, `borderline`, `associative`, `spelt_alike`, `unlisted`, or "
    "`unreachable` for an associated word to which the wordnet has no path",
)
WORD_COLUMNS = (
    WORD,
    Column("wordnet_rank", "From 1, the nearest"),
    Column("embedding_rank", "The same in the space, among the words that the wordnet has"),
    Column("wordnet_score", "Personalized PageRank in the wordnet"),
    Column("embedding_score", "The same in the space"),
    Column("adjusted_wordnet_rank", "The rank of its score over its median under random seeds. Null with `--nulls 0`"),
    Column("list", "Which of the three published lists it is in, if any"),
    VERDICT,
    Column("reachable", "Whether the wordnet has a path to it"),
    Column("senses", "How many its lemmas have"),
    Column("frequency", "Zipf scale: 3 is once in a million words. The source's own counts, or else wordfreq's"),
    Column("hubness", "Its percentile of in-degree in the space"),
    Column("stability", "The share of runs without one seed that keep it in its list or, if it is in none, in the top"),
    Column("gloss", "A definition that links it to a seed, as `word: definition`"),
    LINK,
    LINK_EVIDENCE,
    Column("spelt_alike", "Whether it is in the top only for looking like a seed"),
    Column("borderline", "Whether it has no link, but is close in the dictionary"),
    Column("borderline_evidence", "If so, a sentence that says why"),
    Column("link_source", "The dictionary that gave the link"),
    Column("space_rank", "Its rank among all of the space's words"),
    Column("other_sense", "If it has no link, a sense of a seed that was not chosen and would link it by a relation"),
)
INFLUENCE_COLUMNS = (
    Column("influence", "The mean of the next two"),
    Column("wordnet_influence", "The share of the wordnet's top that leaves with the seed"),
    Column("embedding_influence", "The same in the space"),
    Column("support", "See [Method](method.md#baselines)"),
    Column("pulls_away", "Whether it is far from the other seeds"),
)
SEED = Column("seed", "As typed")
SENSE_COLUMNS = (
    SEED,
    Column("sense", "A sense that its links start from, as it is typed to pin it"),
    Column("weight", "The sense's share among those"),
    Column("gloss", "Its definition"),
)


def word_table(verdicts: Verdicts, agreement: Agreement | None) -> pd.DataFrame:
    """Return every ranked word with its evidence, in embedding order."""
    walks, links = verdicts.walks, verdicts.links
    pairing, rows = walks.pairing, walks.rows
    in_wordnet, in_embedding = walks.scores()
    ranks, names, glosses = rank(in_embedding), [links.names[row] for row in rows.tolist()], links.glosses(rows)
    in_degrees = pairing.space.in_degrees
    judged = dict(zip(verdicts.nearest.tolist(), verdicts.of(verdicts.nearest), strict=True))

    def where(marks: Mask, tell: Callable[[int], str | None]) -> list[str | None]:
        return [tell(row) if marked else None for row, marked in zip(rows.tolist(), marks[rows].tolist(), strict=True)]

    columns = {
        "word": walks.words,
        "embedding_rank": ranks,
        "wordnet_score": in_wordnet,
        "embedding_score": in_embedding,
        "verdict": [judged.get(row) for row in rows.tolist()],
        "reachable": in_wordnet > 0,
        "senses": pairing.senses[rows],
        "frequency": pairing.space.frequency[rows],
        "hubness": 100 * np.searchsorted(np.sort(in_degrees), in_degrees[rows], side="right") / len(in_degrees),
        "gloss": [glosses.get(row) for row in rows.tolist()],
        "link": names,
        "link_evidence": where(links.kinds != NONE, links.evidence),
        "spelt_alike": verdicts.spelt_alike[rows],
        "borderline": links.borderline[rows],
        "borderline_evidence": where(links.borderline, links.borderline_evidence),
        "other_sense": list(map(links.other_senses.get, rows.tolist())),
        "link_source": where(links.kinds != NONE, links.source),
        "space_rank": rank(walks.embedding[walks.candidates])[np.searchsorted(walks.candidates, rows)],
    }
    if agreement:
        listed = np.full(len(rows), None, dtype=object)
        for name, members in agreement.ranking.lists.items():
            listed[members] = name
        columns |= {
            "wordnet_rank": rank(in_wordnet),
            "adjusted_wordnet_rank": None if agreement.typical is None else rank(in_wordnet / agreement.typical),
            "list": listed,
            "stability": agreement.influence.stability,
        }
    table = pd.DataFrame({column.key: columns.get(column.key) for column in WORD_COLUMNS})
    return table.sort_values("embedding_rank", ignore_index=True)


def with_unlisted(words: pd.DataFrame, verdicts: Verdicts) -> pd.DataFrame:
    """Put among the ranked words those of the top that the wordnet lacks, each at its place in the space's ranking."""
    walks, rows = verdicts.walks, verdicts.unlisted
    if not len(rows):
        return words
    columns = {
        "word": [walks.pairing.space.ids[row] for row in rows],
        "embedding_score": walks.embedding[rows],
        "verdict": "unlisted",
        "frequency": walks.pairing.space.frequency[rows],
        "space_rank": rank(walks.embedding[walks.candidates])[np.searchsorted(walks.candidates, rows)],
    }
    # Whole numbers and truth values stay so beside the empty cells.
    kinds = {
        name: "Int64" if kind.kind == "i" else "boolean" for name, kind in words.dtypes.items() if kind.kind in "ib"
    }
    return pd.concat([words.astype(kinds), pd.DataFrame(columns)]).sort_values("space_rank", ignore_index=True)


def seed_table(seeds: list[Seed], agreement: Agreement | None, pulling_away: list[Seed]) -> pd.DataFrame:
    influence, nothing = agreement and agreement.influence, np.full(len(seeds), np.nan)
    return pd.DataFrame(
        {
            "seed": [seed.given for seed in seeds],
            "influence": (influence.wordnet + influence.embedding) / 2 if influence else nothing,
            "wordnet_influence": influence.wordnet if influence else nothing,
            "embedding_influence": influence.embedding if influence else nothing,
            "support": influence.support if influence else nothing,
            "pulls_away": [seed in pulling_away for seed in seeds],
        }
    )


def sense_table(seeds: list[Seed]) -> pd.DataFrame:
    rows = [(seed.given, sense.name, sense.weight, sense.gloss) for seed in seeds for sense in seed.chosen]
    return pd.DataFrame(rows, columns=["seed", "sense", "weight", "gloss"])


def neighbourhood(verdicts: Verdicts) -> pd.DataFrame:
    """Return the edges among the first seeds and the embedding's top words, with each one's rank, for drawing."""
    walks = verdicts.walks
    space, seeds = walks.pairing.space, [seed.word for seed in walks.seeds[:DRAWN_SEEDS] if seed.word]
    rows = [space.index[word] for word in seeds if word in space.index]
    rows += verdicts.nearest[:DRAWN_WORDS].tolist()
    outgoing = {space.ids[row]: space.neighbours[row] for row in rows}
    for guest in (word for word in seeds if word not in space.index):
        outgoing[guest] = nearest_to(space.vectors, space.vector(guest), space.neighbours.shape[1])[0]
    edges = [
        (word, space.ids[other], place + 1)
        for word, neighbours in outgoing.items()
        for place, other in enumerate(neighbours.tolist())
        if other in rows
    ]
    return pd.DataFrame(edges, columns=["source", "target", "rank"])


HEADINGS = {
    "synonym": "Synonyms",
    "broader": "Broader",
    "narrower": "Kinds",
    "opposite": "Opposites",
    "part": "Parts, wholes",
    "similar": "Similar",
    "derived": "Derived",
    "sibling": "Siblings",
    "defines": "By definition",
    "defined_by": "By definition",
    "near": "Close by",
}


class LinkGroup(NamedTuple):
    heading: str
    words: list[str]
    verdict: str
    """One of VERDICTS. Unreachable words stand with the associative ones."""
    by_chance: float | None = None
    """How many of as many unrelated words would stand under this heading."""


def link_groups(verdicts: Verdicts) -> list[LinkGroup]:
    """Return the headings that have any word, each with its words nearest first."""
    pairing, associated = verdicts.walks.pairing, "Associated" if verdicts.walks.in_wordnet else "Nearest"
    headings = HEADINGS | {
        "borderline": "Borderline",
        "associative": associated,
        "unreachable": associated,
        "spelt_alike": "Spelt alike",
        "unlisted": f"Not in {pairing.wordnet.record.short_title}",
    }
    words, by_chance = defaultdict[str, list[str]](list), defaultdict[str, float](float)
    for row, verdict in zip(verdicts.nearest.tolist(), verdicts.of(verdicts.nearest), strict=True):
        words[headings[verdicts.links.names[row] or verdict]].append(pairing.space.ids[row])
    if verdicts.by_chance is not None:
        for key, share in zip([*LINKS, "borderline"], verdicts.by_chance.tolist(), strict=True):
            by_chance[headings[key]] += verdicts.top * share
    return [
        LinkGroup(heading, words.pop(heading), LINK_VERDICTS.get(key, key), by_chance.get(heading))
        for key, heading in headings.items()
        if heading in words
    ]


NEIGHBOURS = 3


@dataclass(frozen=True, eq=False)
class WordMap:
    points: pd.DataFrame
    """Each word, with its `group`, `x` and `y`."""
    pairs: Integers
    """The rows of `points` that a line joins."""


def word_map(edges: pd.DataFrame, groups: dict[str, str]) -> WordMap:
    """Lay out those of some words that have an edge, given a table of source, target and rank."""
    edges = edges[edges["source"].isin(groups) & edges["target"].isin(groups)]
    closest = edges.sort_values("rank", kind="stable").groupby("source").head(NEIGHBOURS)
    joined = {*closest["source"], *closest["target"]}
    words = [word for word in groups if word in joined] or list(groups)[:1]
    pairs = np.column_stack([pd.Index(words).get_indexer(pd.Index(closest[end])) for end in ("source", "target")])
    x, y = graph_layout(len(words), pairs).T
    return WordMap(pd.DataFrame({"word": words, "group": [groups[word] for word in words], "x": x, "y": y}), pairs)
