"""The two papers' claims, each beside what a study's steps found, and whether it holds."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexfield import published
from lexfield.columns import Column, keys
from lexfield.features.classes.benchmark_result import Benchmark, Typicality
from lexfield.features.field.field_result import Field
from lexfield.features.graphs.stats import Stats
from lexfield.features.graphs.structure import Structure
from lexfield.features.groups.timeline_result import Timeline
from lexfield.output.result import Result

SHARE_OFF = 0.25
INDEX_OFF = 0.15
SAME_ORDER = 0.7
BEST_AMONG = 2
RULE = (
    f"A size or a share holds if ours is within {SHARE_OFF:.0%} of it, and a correlation or an index if ours is within "
    f"{INDEX_OFF} of it. A range or a bound holds if ours is inside it. The order of the eight models holds if ours "
    f"correlates with it at {SAME_ORDER} (Spearman), and the best model if it is among our first {BEST_AMONG}. Unless "
    "the vectors are the paper's own, a claim that fails does not carry over to ours, and may still be true of theirs."
)
HOLDS, FAILS, UNCHECKED = "holds", "fails", "cannot be checked here"
COLUMNS = (
    Column("paper", "Whose claim it is"),
    Column("claim", "What is claimed"),
    Column("published", "The paper's figure"),
    Column("ours", "The study's, or what it would need"),
    Column("verdict", f"`{HOLDS}`, `{FAILS}` or `{UNCHECKED}`"),
)
Rule = Callable[[float, float], bool]


class Claim(NamedTuple):
    claim: str
    published: str
    ours: str
    verdict: str


def claims(results: list[Result]) -> pd.DataFrame:
    """Return every claim. Where several steps bear on one, the last counts."""
    chang = [*_graphs(results), *_fields(results), *_structures(results), *_timelines(results)]
    rows = [*(("Chang", *claim) for claim in chang), *(("Sasano", *claim) for claim in _classes(results))]
    return pd.DataFrame(rows, columns=keys(COLUMNS))


def summary(table: pd.DataFrame) -> list[str]:
    counts = table["verdict"].value_counts()
    held, failed, unchecked = (counts.get(verdict, 0) for verdict in (HOLDS, FAILS, UNCHECKED))
    failures = "; ".join(table.loc[table["verdict"] == FAILS, "claim"])
    return [
        f"Of the papers' {len(table)} claims, {held} hold, {failed} fail and {unchecked} cannot be checked here.",
        *([f"These fail: {failures}."] if failures else []),
    ]


def _as_a_share(theirs: float, ours: float) -> bool:
    return abs(ours - theirs) <= SHARE_OFF * theirs


def _as_an_index(theirs: float, ours: float) -> bool:
    return abs(ours - theirs) <= INDEX_OFF


def _judged(claim: str, theirs: str, ours: float | None, holds: Callable[[float], bool], needs: str) -> Claim:
    if ours is None:
        return Claim(claim, theirs, f"needs {needs}", UNCHECKED)
    return Claim(claim, theirs, _shown(ours), HOLDS if holds(ours) else FAILS)


def _figure(claim: str, theirs: float, ours: float | None, rule: Rule, needs: str) -> Claim:
    return _judged(claim, _shown(theirs), ours, lambda found: rule(theirs, found), needs)


def _shown(value: float) -> str:
    """These cells are text, where a spreadsheet would take a hyphen for the start of a formula."""
    return f"{value:,}" if isinstance(value, int) else f"{value:.3f}".replace("-", "\u2212")


def _graphs(results: list[Result]) -> Iterator[Claim]:
    stats = next((result for result in reversed(results) if isinstance(result, Stats)), None)
    wordnet, space = (stats.wordnet, stats.spaces[-1]) if stats and stats.spaces else ({}, {})
    for key, theirs in published.WORDNET_GRAPH.items():
        yield _figure(f"WordNet's {key}", theirs, wordnet.get(key), _as_a_share, "a stats step")
    for key, told in (("clustering", "The embedding graph's clustering"), ("null_clustering", "Its null's clustering")):
        yield _figure(told, published.EMBEDDING_GRAPH[key], space.get(key), _as_a_share, "a stats step")


def _fields(results: list[Result]) -> Iterator[Claim]:
    found = {result.published: result.headline() for result in results if isinstance(result, Field)}
    overlaps = [found[field]["overlap"] for field in published.FIELDS.values() if field in found]
    yield _judged(
        "WordNet's top 100 has 20% to 30% of the embedding's, over the six fields",
        "0.2 to 0.3",
        float(np.mean(overlaps)) if len(overlaps) == len(published.FIELDS) else None,
        lambda ours: 0.2 <= ours <= 0.3,
        "all six fields",
    )
    for key, told in (("overlap", "Overlap"), ("mrr_plus", "MRR+")):
        for name, field in published.FIELDS.items():
            ours = found.get(field, {}).get(key)
            yield _figure(f"{told} for {name}", getattr(field, key), ours, _as_a_share, "a field step")


def _structures(results: list[Result]) -> Iterator[Claim]:
    found = {_field_of(result): result.headline() for result in results if isinstance(result, Structure)}
    figures = [("ari", "2-means' ARI", name, field.ari) for name, field in published.FIELDS.items()]
    figures += [("pagerank_r", "PageRank's r", name, r) for name, r in published.PAGERANK_R.items()]
    for key, told, name, theirs in figures:
        yield _figure(f"{told} for {name}", theirs, found.get(name, {}).get(key), _as_an_index, "a structure step")


def _timelines(results: list[Result]) -> Iterator[Claim]:
    found = {_field_of(result): result.headline() for result in results if isinstance(result, Timeline)}
    needs = "COHA's vectors"
    for name, r in published.PERSISTENCE_R.items():
        yield _figure(f"Persistence's r for {name}", r, found.get(name, {}).get("r"), _as_an_index, needs)
    bound = published.PERSISTENCE_P
    for name in published.PERSISTING:
        ours = found.get(name, {}).get("p")
        yield _judged(f"Persistence's p for {name}", f"under {bound}", ours, lambda p: p < bound, needs)


def _field_of(result: Structure | Timeline) -> str | None:
    return published.field_named(seed.lemma for seed in result.seeds)


def _classes(results: list[Result]) -> Iterator[Claim]:
    found = {result.published_row: result.mrr for result in results if isinstance(result, Benchmark)}
    for result in results:
        if isinstance(result, Typicality):
            found["rho"] = result.models.set_index("model")["rho"].to_dict()
    for row, told in published.CLASS_TASKS.items():
        theirs = pd.Series(published.CLASSES[row])
        ours, best = pd.Series(found.get(row, {}), dtype=float).reindex(theirs.index), theirs.idxmax()
        needs = "its data, and all eight models"
        order = None if ours.isna().any() else float(ours.rank().corr(theirs.rank()))
        yield _judged(f"The models' order for {told}", "Spearman 1", order, lambda rho: rho >= SAME_ORDER, needs)
        claim = f"The best for {told} is {best}"
        if order is None:
            yield Claim(claim, _shown(theirs[best]), f"needs {needs}", UNCHECKED)
        else:
            place = int(ours.rank(ascending=False, method="min")[best])
            told_place = f"{ours[best]:.3f}, number {place} of {len(ours)}"
            yield Claim(claim, _shown(theirs[best]), told_place, HOLDS if place <= BEST_AMONG else FAILS)
