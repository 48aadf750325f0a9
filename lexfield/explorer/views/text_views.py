"""The views that read the texts behind a space. Each count comes with the options with which `lines` repeats it."""

from functools import partial
from typing import TYPE_CHECKING, Any

from lexfield.api import Graph
from lexfield.explorer.views.view import Shown, View, by_group, counted, listed, printed, rows

if TYPE_CHECKING:
    import pandas as pd

    from lexfield.features.changes.changes import Changes
    from lexfield.features.groups.collocate_list import CollocateList
    from lexfield.features.groups.groups import Groups
    from lexfield.features.groups.lines import Lines
    from lexfield.features.groups.timeline_result import Timeline


def _groups(graph: Graph, groups: "Groups") -> Shown:
    def with_sides(name: str, finding: str, hide: str) -> Shown:
        words = groups.in_reading_order(finding)
        words.insert(1, "side", groups.directions(words))
        return listed(
            groups,
            name,
            words,
            [hide, "group", "group_rates"]
            if finding == "differs" or len(groups.uses) > 2
            else [hide, "group", "effect"],
        )

    tables = {"differing": with_sides("differing", "differs", "q"), "leads": with_sides("leads", "lead", "p_adjusted")}
    tested = {} if groups.trend else printed([groups.brief("groups", hide=[] if groups.seeds else ["uses"])])
    return _collocates(groups, tables | tested)


def _timeline(graph: Graph, timeline: "Timeline") -> Shown:
    """Give counts where the texts are at hand, and otherwise ranks."""
    tables = printed(timeline.screen())
    ranked = list(dict.fromkeys([*timeline.lines, *(row[0] for row in tables.get("ranks", {}).get("rows", []))]))
    shown: Shown = {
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
        {"word": word, "counts": by_group(uses, partial(timeline.lines_options, str(word)))}
        for word, uses in timeline.counts.to_dict("index").items()
    ]
    moved, leads = timeline.through_time("differs"), timeline.through_time("lead")
    tables |= {
        name: listed(timeline, "collocates", moved[moved["group"] == period], ["group", "group_rates", "effect", "q"])
        for name, period in zip(("fell", "rose"), timeline.span, strict=True)
    }
    leads.insert(1, "change", timeline.directions(leads))
    tables["leads"] = listed(timeline, "leads", leads, ["group", "effect", "p_adjusted"])
    return shown | _collocates(timeline, tables) | {"rates": _courses(timeline.rates), "followed": followed}


def _collocates(result: "Groups | Timeline", tables: Shown) -> Shown:
    def as_seeds(group: str) -> dict[str, Any]:
        return result.lines_options("", group, near=False) | {"words": result.searched}

    resembling = result.of_kind("resembles")[["word", "group", "group_uses"]]
    others = {"phrases": result.phrases, "resembling": resembling}
    if result.seed_shares is not None and len(result.seed_shares) > 1:
        others["seed_shares"] = result.seed_shares.drop(columns="shares")
    return {
        "tables": tables | {name: listed(result, name, frame) for name, frame in others.items()},
        "seed_uses": [
            {"group": group} | counted(uses, as_seeds(group))
            for group, uses in (result.uses or {}).items()
            if result.searched
        ],
        "lines": _lines_by_word(result),
    }


def _changes(graph: Graph, changes: "Changes") -> Shown:
    # The nearest misses would be taken for findings, unless the user asked for those very words.
    words = changes.words if changes.options.words else changes.words[changes.words["word"].isin(changes.changed)]
    tables = {name: listed(changes, name, getattr(changes, name)) for name in ("arrived", "left")}
    tables["changed"] = listed(changes, "changed", words)
    for row in tables["changed"]["rows"]:
        for name in ("came", "went"):
            row[name] = [
                own | {"counts": by_group(own["uses"], partial(changes.lines_options, own["word"], near=row["word"]))}
                for own in row[name]
            ]
    return {"between": changes.between, "tables": tables, "lines": _lines_by_word(changes)}


def _collocate_list(graph: Graph, found: "CollocateList") -> Shown:
    return {
        "tables": {"words": listed(found, "words", found.words)},
        "seed_uses": counted(found.uses, found.lines_options()),
        "lines": _lines_by_word(found),
    }


def _lines(graph: Graph, lines: "Lines") -> Shown:
    spaces = {space.period: space.name for space in graph.spaces() if space.series == lines.options.series}
    periods = listed(lines, "periods", lines.periods)
    for row in periods["rows"]:
        row["space"] = spaces[row["period"]]
    return {"lines": [line.record() for line in lines.found], "uses": lines.spread.uses, "tables": {"periods": periods}}


def _courses(by_period: "pd.DataFrame") -> list[Shown]:
    return [
        {"word": word, "values": [*row.values()]} for word, row in zip(by_period.index, rows(by_period), strict=True)
    ]


def _lines_by_word(result: "Groups | Timeline | Changes | CollocateList") -> list[Shown]:
    return [{"word": word, "lines": [line.record() for line in lines]} for word, lines in result.evidence.items()]


VIEWS = {
    "collocates": View("collocates", _collocate_list),
    "groups": View("groups", _groups),
    "timeline": View("timeline", _timeline),
    "changes": View("changes", _changes),
    "lines": View("lines", _lines),
}
