"""Write what follows from the code in the manual: the command reference, the thresholds and Browser's guide."""

import inspect
from pathlib import Path

from lexfield import cypher
from lexfield.lexicon.links.rules import RULES
from lexfield.options.base import flag, specs
from lexfield.options.catalogue import COMMANDS

DOCS = Path(__file__).parent.parent / "docs"
_NOTICE = "<!-- Written by scripts/write_reference.py. -->\n"
_COMMANDS = """# Commands

`lexfield`, `python cli.py` and `uv run cli.py` are the same program. Each command is also a [Python method](python.md)
and, but for those that manage the database, a step in a [study](studies.md). `explore` serves a page, and has
[its own](explore.md).

Every command takes `--format table|json|csv|r-csv`, and `--table NAME` for the table that CSV holds. Results go
to standard output, and progress and notes to standard error.
Analyses also take `--report FILE.html`, which replaces an earlier report but no other file. A mistake exits
non-zero with one message. [Output](output.md) lists the JSON keys and CSV columns.

A list of words is divided by commas or, if it has none, by spaces: `"man boy"`, `"ice cream, pie"`. As arguments, seeds
are one each, so `"ice cream"` is a phrase.
"""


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
    written = (DOCS / "method.md").read_text(encoding="utf-8").partition(_NOTICE)[0]
    return f"{written}{_NOTICE}\n{RULES.markdown().strip()}\n"


def pages() -> dict[str, str]:
    return {"commands.md": commands(), "guide.md": guide(), "method.md": method()}


if __name__ == "__main__":
    for page, text in pages().items():
        (DOCS / page).write_text(text, encoding="utf-8")
