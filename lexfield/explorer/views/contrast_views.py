"""Words on a dimension: in one space, or through the periods of a series."""

from typing import TYPE_CHECKING, Any

from lexfield.api import Graph
from lexfield.explorer.views.view import Shown, View, counted, listed, rows

if TYPE_CHECKING:
    from lexfield.features.dimensions.contrast_result import Contrast
    from lexfield.features.dimensions.contrast_series import ContrastSeries

MOST_A_SIDE = 200
"""Of the whole vocabulary. Targets are all shown."""


def _contrast(graph: Graph, result: Any) -> Shown:
    return _through_time(result) if result.options.series else _positions(result)


def _positions(contrast: "Contrast") -> Shown:
    """Where there are intervals, a target is put on a side only if its interval is."""
    words = contrast.targets.words if contrast.targets else contrast.words
    words = words.assign(is_ranked=words["word"].isin(contrast.words["word"]))
    first, second = contrast.seeds[0].shown, contrast.versus[0].shown
    has_intervals, is_first = bool(contrast.targets and contrast.halved), words["cosine_difference"] >= 0
    sides = [(f"Nearer {first}", words[is_first]), (f"Nearer {second}", words[~is_first][::-1])]
    if has_intervals:
        sides = [
            (f"Lean to {first}", words[words["side"] == "seeds"]),
            (f"Lean to {second}", words[words["side"] == "versus"][::-1]),
            ("Not shown to lean", words[words["side"].isna()]),
        ]
    most = len(words) if contrast.targets else MOST_A_SIDE
    return {
        "sides": [
            {
                "title": title,
                "size": len(own),
                "words": [_with_uses(row, contrast.space.name) for row in rows(own[:most])],
            }
            for title, own in sides
        ],
        "has_intervals": has_intervals,
        "further_poles": rows(contrast.further_poles),
        "wordnet": contrast.wordnet.short_title,
        "tables": {"words": {"caption": contrast.screen()[0].caption}},
    }


def _through_time(series: "ContrastSeries") -> Shown:
    spaces = dict(zip(series.periods, (space.name for space in series.spaces), strict=True))
    courses: dict[str, list[Shown]] = {}
    for row in rows(series.targets):
        courses.setdefault(row["word"], []).append(_with_uses(row, spaces[row["period"]]))
    return {
        "periods": series.periods,
        "names": {"seeds": series.seeds[0].shown, "versus": series.versus[0].shown},
        "trends": [row | {"course": courses[row["word"]]} for row in rows(series.trends)],
        "tables": {"trends": listed(series, "trends", series.named_trends)},
    }


def _with_uses(row: Shown, space: str) -> Shown:
    return row | counted(row.get("count"), {"words": [row["word"]], "space": space})


VIEWS = {"contrast": View("contrast", _contrast)}
