"""Write what follows from the code in the manual: the commands, their output, the thresholds and Browser's guide."""

import inspect
import re
from collections import defaultdict
from pathlib import Path
from typing import get_args, get_type_hints

from lexfield import cypher
from lexfield.columns import Column
from lexfield.dispatch import function_of
from lexfield.lexicon.links.rules import RULES
from lexfield.options.base import flag, specs
from lexfield.options.catalogue import COMMANDS
from lexfield.output.parts import Rows, Value
from lexfield.study.study_result import Study

DOCS = Path(__file__).parent.parent / "docs"
_NOTICE = "<!-- Written by scripts/write_reference.py. -->\n"
_COMMANDS = """# Commands

`lexfield`, `python cli.py` and `uv run cli.py` are the same program. Each command is also a [Python method](python.md)
and, but for those that manage the database, a step in a [study](studies.md). `explore` serves a page, and has
[its own](explore.md).

Every command takes `--format table|json|csv|r-csv`, and `--table NAME` for the table that CSV holds. `cypher` also
has `--format graphml`. Results go to standard output, and progress and notes to standard error.
Analyses also take `--report FILE.html`, which replaces an earlier report but no other file. A mistake exits
non-zero with one message. [Output](output.md) lists the JSON keys and CSV columns.

A list of words is divided by commas or, if it has none, by spaces: `"man boy"`, `"ice cream, pie"`. As arguments, seeds
are one each, so `"ice cream"` is a phrase.
"""
_VARIANTS = {"AtlasSeries": "--series", "ContrastSeries": "--series", "WordnetComparison": "--against-wordnet"}


def commands() -> str:
    parts = [_NOTICE + _COMMANDS]
    for command in COMMANDS.values():
        options, rows = specs(command.options), []
        usage = "".join(
            f" {n.upper()}{'...' * (spec.kind == 'words')}" for n, spec in options.items() if spec.positional
        )
        for name, spec in options.items():
            default = getattr(command.options, name)
            shown = (
                ", ".join(default)
                if isinstance(default, tuple)
                else ""
                if default is None or default is False
                else default
            )
            choices = f" From: {', '.join(spec.choices)}." if spec.choices else ""
            rows.append(f"| `{name.upper() if spec.positional else flag(name)}` | {shown} | {spec.help}{choices} |\n")
        table = "\n| Option | Default | Meaning |\n| --- | --- | --- |\n" + "".join(rows) if rows else ""
        parts.append(f"## {command.name}{usage}\n\n{inspect.getdoc(command.options)}\n{table}")
    return "\n".join(parts)


def guide() -> str:
    queries = [f"## {query.title}\n\n{query.explanation}\n\n```cypher\n{query.text}\n```\n" for query in cypher.guide()]
    about = (
        "# Browser's guide\n\n`lexfield browser` opens on these queries. On another server, paste them in from here.\n"
    )
    return "\n".join([_NOTICE + about, *queries])


def method() -> str:
    """Return the page on method, with today's thresholds in place of its last table."""
    return f"{_opening('method.md')}\n{RULES.markdown().strip()}\n"


def output() -> str:
    """Return the page on output, with what every result declares after its opening."""
    results = defaultdict(list)
    for command in (name for name in COMMANDS if name != "explore"):
        returned = Study if command == "run" else get_type_hints(function_of(command))["return"]
        for result in get_args(returned) or [returned]:
            results[result].append(f"{command} {_VARIANTS.get(result.__name__, '')}".strip())
    described = {}
    sections = [_result(", ".join(names), result.PARTS, described) for result, names in results.items()]
    return "\n".join([_opening("output.md"), *sections])


def _result(name: str, parts: tuple[Value | Rows, ...], described: dict[tuple[str, str], str]) -> str:
    """Return a result's section. A column is described in the first place that has it."""
    values = [(f"`{part.key}`", part.meaning) for part in parts if isinstance(part, Value)]
    tables = [
        (f"`{part.name}`", re.sub(r"\{0[^}]*\}", "...", part.title), f"`{part.key}`" if part.key else "")
        for part in parts
        if isinstance(part, Rows)
    ]
    text = [f"## {name}\n", _table(["JSON key", "Holds"], values), _table(["Table", "Holds", "JSON key"], tables)]
    holders = defaultdict(list)
    for part in parts:
        holders[part.columns, getattr(part, "others", "")].append(part.name if isinstance(part, Rows) else part.key)
    for (columns, others), names in holders.items():
        earlier = defaultdict(list)
        for column in (column for column in columns if (column.key, column.meaning) in described):
            earlier[described[column.key, column.meaning]].append(f"`{column.key}`")
        rows = [(", ".join(keys), _see(other, name)) for other, keys in earlier.items()]
        rows += [_column(column) for column in columns if (column.key, column.meaning) not in described]
        for column in columns:
            described.setdefault((column.key, column.meaning), name)
        heading = "In " + ", ".join(f"`{each}`" for each in dict.fromkeys(names))
        text.append(_table([heading, ""], rows + [("Others", others)] * bool(others)))
    return "\n".join(filter(None, text))


def _see(section: str, current: str) -> str:
    anchor = re.sub("[^a-z -]", "", section).replace(" ", "-")
    return "As above" if section == current else f"As in [{section}](#{anchor})"


def _column(column: Column) -> tuple[str, str]:
    heading = column.each.format("...") or column.heading
    remarks = [f'Headed "{heading}"'] * bool(heading) + ["In JSON alone"] * (column.shown == "json")
    return f"`{column.key}`", ". ".join([column.meaning, *remarks])


def _table(headings: list[str], rows: list[tuple[str, ...]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows] if rows else []
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _opening(page: str) -> str:
    """Return the part of a page that is written by hand."""
    return (DOCS / page).read_text(encoding="utf-8").partition(_NOTICE)[0] + _NOTICE


def pages() -> dict[str, str]:
    return {"commands.md": commands(), "guide.md": guide(), "method.md": method(), "output.md": output()}


if __name__ == "__main__":
    for page, text in pages().items():
        (DOCS / page).write_text(text, encoding="utf-8")
