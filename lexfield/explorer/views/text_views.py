"""The views that read the texts behind a space. Each count comes with the options with which `lines` repeats it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from lexfield.api import Graph
from lexfield.explorer.views.view import SEEDED, Shown, View, counted, printed, rows

if TYPE_CHECKING:
    import pandas as pd

    from lexfield.features.changes.changes import Changes
    from lexfield.features.groups.groups import Groups
    from lexfield.features.groups.lines import Lines
    from lexfield.features.groups.timeline_result import Timeline

MOST_GROUPS = 12
"""With more, a word is counted only in the group where it differs, and a phrase where it is commonest."""
MOST_ROWS = 300


def _groups(graph: Graph, groups: "Groups") -> Shown:
    return _collocates(groups, groups.words) | {
        "tables": printed(table for table in groups.screen() if table.name in ("groups", "differing", "leads")),
        "trend": groups.trend,
    }


def _timeline(graph: Graph, timeline: "Timeline") -> Shown:
    """Give counts where the texts are at hand, and otherwise ranks."""
    tables = printed(timeline.screen())
    ranked = list(dict.fromkeys([*timeline.lines, *(row[0] for row in tables.get("ranks", {}).get("rows", []))]))
    shown = {
        "tables": tables,
        "periods": timeline.periods,
        "spaces": [space.name for space in timeline.spaces],
        "span": timeline.span,
        "ranked_seeds": [seed.given for seed in timeline.seeds if seed.given not in timeline.dropped_seeds],
        "top": timeline.options.top,
        "drawn": timeline.lines,
        "ranks": _courses(timeline.ranks.reindex(ranked)),
    }
    if timeline.counts is None or timeline.rates is None:
        return shown
    followed = [
        {"word": word, "counts": _counts(uses, partial(timeline.lines_options, str(word)))}
        for word, uses in timeline.counts.to_dict("index").items()
    ]
    return (
        shown | _collocates(timeline, timeline.collocates) | {"rates": _courses(timeline.rates), "followed": followed}
    )


def _collocates(result: "Groups | Timeline", words: "pd.DataFrame") -> Shown:
    def of_kind(finding: str) -> list[Shown]:
        return [
            row | {"counts": _counts(row["group_uses"], partial(result.lines_options, row["word"]), row["group"])}
            for row in rows(words[words["finding"] == finding][:MOST_ROWS])
        ]

    def as_seeds(group: str) -> dict[str, Any]:
        return result.lines_options("", group, near=False) | {"words": result.searched}

    return {
        "differing": of_kind("differs"),
        "differing_count": int((words["finding"] == "differs").sum()),
        "leads": of_kind("lead"),
        "resembling": words["word"][words["finding"] == "resembles"].tolist(),
        "phrases": [
            row | {"counts": _counts(row["uses"], partial(result.lines_options, row["phrase"], near=False))}
            for row in rows(result.phrases)
        ],
        "seed_uses": [
            {"group": group} | counted(uses, as_seeds(group))
            for group, uses in (result.uses or {}).items()
            if result.searched
        ],
        "lines": _lines_by_word(result),
    }


def _changes(graph: Graph, changes: "Changes") -> Shown:
    def with_counts(found: Iterable[Shown], near: str | None = None) -> list[Shown]:
        return [
            row | {"counts": _counts(row["uses"], partial(changes.lines_options, row["word"], near=near))}
            for row in found
        ]

    # The nearest misses would be taken for findings, unless the user asked for those very words.
    words = changes.words if changes.options.words else changes.words[changes.words["word"].isin(changes.changed)]
    return {
        "between": changes.between,
        "changed": [
            row | {name: with_counts(row[name] or [], row["word"]) for name in ("came", "went")}
            for row in with_counts(rows(words[:MOST_ROWS]))
        ],
        "changed_count": len(words),
        "arrived": with_counts(rows(changes.arrived[:MOST_ROWS])),
        "left": with_counts(rows(changes.left[:MOST_ROWS])),
        "tables": printed(changes.screen()),
        "lines": _lines_by_word(changes),
    }


def _lines(graph: Graph, lines: "Lines") -> Shown:
    spaces = {space.period: space.name for space in graph.spaces() if space.series == lines.options.series}
    return {
        "lines": [line.record() for line in lines.found],
        "uses": lines.spread.uses,
        "periods": [row | {"space": spaces[row["period"]]} for row in rows(lines.periods) if lines.options.series],
    }


def _counts(uses: dict[Any, int], lines_in: Callable[[str], dict[str, Any]], own: str | None = None) -> list[Shown]:
    groups: list[Any] = (
        list(uses) if len(uses) <= MOST_GROUPS else [own if own in uses else max(uses, key=uses.__getitem__)]
    )
    return [{"group": group} | counted(uses[group], lines_in(group)) for group in groups]


def _courses(by_period: "pd.DataFrame") -> list[Shown]:
    return [
        {"word": word, "values": [*row.values()]} for word, row in zip(by_period.index, rows(by_period), strict=True)
    ]


def _lines_by_word(result: "Groups | Timeline | Changes") -> list[Shown]:
    return [{"word": word, "lines": [line.record() for line in lines]} for word, lines in result.evidence.items()]


_TESTED = ("unit", "control")
_FOLLOWED = ("seeds", "series", "wordnet", "skip_missing", "words", "between", "no_noise_floor")
_DIVIDED = ("by", "split", "where")
VIEWS = {
    "groups": View("groups", (*SEEDED, *_DIVIDED, *_TESTED, "except_"), _groups),
    "timeline": View("timeline", (*_FOLLOWED, *_TESTED, "except_"), _timeline),
    "changes": View("changes", ("space", "series", "wordnet", *_DIVIDED, *_TESTED, "between", "words"), _changes),
    "lines": View(
        "lines", ("words", "space", "series", "wordnet", "near", "where", "except_", "lower_case", "show"), _lines
    ),
}
