"""Build the click commands from the options classes."""

import inspect
import json
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from lexfield.api import connect
from lexfield.errors import LexfieldError, cause_of
from lexfield.options.base import Command, OptionError, Options, Spec, flag, names_a_file, output_path, specs
from lexfield.options.catalogue import COMMANDS
from lexfield.options.data_options import ExploreOptions
from lexfield.words import split_words

_ABOUT = """Which words go with these, and is that the dictionary speaking or the world?

\b
Start here, and Lexfield sets up all that it needs:
  lexfield field woman girl lady
"""
_GROUPS = {
    "classes": "Grow a word list, and test models of word classes.",
    "server": "Start, stop or check the local Neo4j.",
}
_METAVARS = {
    "input": "PATH",
    "source": "FILE",
    "output": "FILE",
    "name": "NAME",
    "words": "WORDS",
    "list": "LIST",
    "text": "TEXT",
    "texts": "TEXT",
    "mapping": "JSON",
}


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def command_line() -> click.Group:
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 110}
    root = _InOrder("lexfield", help=_ABOUT, context_settings=settings)
    click.version_option(package_name="lexfield")(root)
    groups: dict[str, click.Group] = {"": root}
    for command in COMMANDS.values():
        group, _, name = command.name.rpartition(" ")
        if group not in groups:
            groups[group] = _InOrder(group, help=_GROUPS[group])
            root.add_command(groups[group])
        groups[group].add_command(_command(name, command.options, partial(_call, command), _outputs(command)))
    root.add_command(_command("explore", ExploreOptions, _explore, []))
    return root


def _command(
    name: str, options: type[Options], callback: Callable[..., None], outputs: list[click.Parameter]
) -> click.Command:
    about = inspect.getdoc(options) or ""
    own = [_parameter(key, spec, getattr(options, key)) for key, spec in specs(options).items()]
    return click.Command(name, params=own + outputs, callback=callback, help=about, short_help=about.split("\n")[0])


def _outputs(command: Command) -> list[click.Parameter]:
    formats = click.Choice(["table", "json", "csv", "r-csv", *["graphml"] * (command.name == "cypher")])
    parameters: list[click.Parameter] = [
        click.Option(["--format", "form"], type=formats, help="What goes to standard output. [default: table]"),
        click.Option(["--table"], metavar="NAME", help="The table to give as CSV. An unknown name lists them."),
    ]
    if command.analysis:
        parameters.append(click.Option(["--report"], metavar="FILE.html", help="Also write one self-contained page."))
    return parameters


def _parameter(name: str, spec: Spec, default: Any) -> click.Parameter:
    """Declare an option without a default of its own, so that the options class's default is the only one."""
    choice = click.Choice(spec.choices) if spec.choices and spec.kind == "text" else None
    if spec.positional:
        return click.Argument([name], nargs=-1 if spec.kind == "words" else 1, type=choice)
    names = [flag(name), name]
    if spec.kind == "flag":
        return click.Option(names, is_flag=True, help=spec.help)
    shown = ", ".join(default) if isinstance(default, tuple) else default
    return click.Option(
        names,
        type=choice or {"whole": int, "number": float}.get(spec.kind, str),
        # Even where one value is wanted, so that a second is refused and does not silently win.
        multiple=True,
        metavar=None if choice else _METAVARS.get(spec.kind, "N"),
        help=spec.help if shown in (None, "") else f"{spec.help} [default: {shown}]",
    )


def _call(command: Command, /, form: str | None, table: str | None, report: str | None = None, **given: Any) -> None:
    from lexfield.commands import terminal
    from lexfield.output.page import check_target

    try:
        values, form = _values(command.options, given), form or ("table" if table is None else "csv")
        if table is not None and form not in ("csv", "r-csv"):
            raise OptionError("table", "chooses what CSV holds, so it goes with --format csv or r-csv.")
        if report:
            check_target(output_path(report))
        with terminal.Bars() as progress, connect(progress=progress) as graph:
            result = graph.call(command.options(**values))
            if report:
                with progress.task("Writing the report"):
                    result.report(report)
            # A result computes what is read of it, so that too is done while progress is shown.
            output = terminal.Output.of(result, form, table, report)
        output.show()
    except BrokenPipeError:
        raise
    except (LexfieldError, OSError) as error:
        raise click.ClickException(terminal.printable(cause_of(error))) from error
    if getattr(result, "failed", None):
        raise SystemExit(1)


def _explore(**given: Any) -> None:
    from lexfield.commands import explore, terminal

    try:
        explore.explore(ExploreOptions(**_values(ExploreOptions, given)))
    except LexfieldError as error:
        raise click.ClickException(terminal.printable(str(error))) from error


def _gathered(name: str, spec: Spec, given: tuple[Any, ...]) -> Any:
    """Return the value of an option from each time that it was given."""
    if spec.kind == "texts":
        return given
    if spec.kind == "words" or (spec.kind == "list" and len(given) > 1 and not any(map(names_a_file, given))):
        return [word for text in given for word in split_words(text)]
    if len(given) > 1:
        raise OptionError(name, f"takes one value, and was given {len(given)} times.")
    return given[0]


def _values(options: type[Options], given: dict[str, Any]) -> dict[str, Any]:
    values = {name: value for name, value in given.items() if value not in (None, ())}
    for name, spec in specs(options).items():
        if name in values and not spec.positional and spec.kind != "flag":
            values[name] = _gathered(name, spec, values[name])
        if name in values and spec.kind == "mapping":
            try:
                values[name] = json.loads(values[name])
            except ValueError as error:
                raise click.BadParameter(
                    f'it is not JSON such as {{"word": "dog"}}: {error}', param_hint=flag(name)
                ) from error
    return values
