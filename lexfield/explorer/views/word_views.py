"""The views that need only a space and a wordnet: fields, evidence and the atlas."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from lexfield.api import Graph
from lexfield.explorer.views.view import Shown, View, printed, rows

if TYPE_CHECKING:
    from lexfield.features.atlas.atlas_result import Atlas
    from lexfield.features.field.explain import Explanation
    from lexfield.features.field.field_result import Field

MOST_PAIRS = 500


def _field(graph: Graph, field: "Field") -> Shown:
    """Read only what is quick."""
    return {
        "wordnet": field.wordnet.name,
        "seeds": [asdict(seed) for seed in field.seeds],
        "groups": [group._asdict() for group in field.by_link],
        "map": {"points": rows(field.map.points), "pairs": field.map.pairs.tolist()},
    }


def _measures(graph: Graph, field: "Field") -> Shown:
    return {"closing": field.closing()}


def _evidence(graph: Graph, found: "Explanation") -> Shown:
    login = graph.browser_at(found.word, found.space.name)
    parts = ("word", "link_evidence", "borderline_evidence", "shares", "wordnet_path", "embedding_path", "cited_lines")
    data = found.data()
    return {name: data[name] for name in parts} | {
        "verdict": found.verdict_line,
        "ranks": found.rank_line,
        "spread": data["spread"],
        "spread_near_seeds": data["spread_near_seeds"],
        "in_corpus": found.corpus_line,
        "seeds": [seed.word or seed.text for seed in found.seeds],
        "space": found.space.name,
        "wordnet": found.wordnet.short_title,
        "senses": graph.senses(found.word, found.wordnet.name),
        "browser": {"url": login.url, "username": login.username},
    }


def _atlas(graph: Graph, atlas: "Atlas") -> Shown:
    return {
        "themes": rows(atlas.themes[["name", "words"]]),
        "pairs": rows(atlas.associations[["word", "other"]][:MOST_PAIRS]),
        "pair_count": len(atlas.associations),
        "links": rows(atlas.by_link),
        "tables": printed(atlas.screen()),
        "closing": atlas.closing(),
    }


VIEWS = {
    "field": View("field", _field, without=("unit",)),
    "measures": View("field", _measures, without=("unit",)),
    "evidence": View("explain", _evidence),
    "atlas": View("atlas", _atlas),
}
