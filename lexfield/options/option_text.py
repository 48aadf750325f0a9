"""Options as text: their names in Python and on the page, and a command or a study step that gives them."""

import json
import re
import shlex
from collections.abc import Callable
from functools import cache
from typing import Any

from lexfield.options.base import CommandOptions, Spec, flag, specs
from lexfield.options.catalogue import COMMANDS

Wording = Callable[[str, Spec, str | None], str]
"""Gives the words for an option, from its name, its declaration and the value that a message shows after it."""
# A whole shell command in backticks, and a user's text in quotes, stay as they are.
_MENTION = re.compile(
    r"`lexfield [^`]*`|(?<!\w)'[^'\n]*'(?!\w)|`?(?<![\w-])(?P<flag>--[a-z][a-z-]*[a-z]|--[a-z])(?![\w-])"
    r"(?: (?P<value>[A-Za-z0-9][\w-]*))?`?"
)


def reworded(message: str, wording: Wording) -> str:
    """Return a message with other words for each option that it names.

    >>> reworded("Use --skip-missing to go on, or --case exact, or --corpus PATH.", in_python)
    "Use skip_missing=True to go on, or case='exact', or corpus=PATH."
    """

    def replacement(found: re.Match[str]) -> str:
        if found["flag"] not in _declared():
            return found[0]
        name, spec = _declared()[found["flag"]]
        after = found["value"]
        if after and spec.kind != "flag" and (after in spec.choices or after.isupper() or after.isdigit()):
            return wording(name, spec, after)
        return wording(name, spec, None) + (f" {after}" if after else "")

    return _MENTION.sub(replacement, message)


def options_named(message: str) -> list[str]:
    """Return the options that a message names, which are the ways out of an error."""
    flags = (found["flag"] for found in _MENTION.finditer(message))
    return list(dict.fromkeys(_declared()[each][0] for each in flags if each in _declared()))


def in_python(name: str, spec: Spec, value: str | None) -> str:
    if spec.kind == "flag":
        return f"{name}=True"
    if value is None:
        return f"`{name}`"
    return f"{name}={value!r}" if value in spec.choices else f"{name}={value}"


@cache
def _declared() -> dict[str, tuple[str, Spec]]:
    return {flag(name): (name, spec) for each in COMMANDS.values() for name, spec in specs(each.options).items()}


def command_line(options: CommandOptions) -> str:
    """Return a line for a POSIX shell.

    >>> from lexfield.options.field_options import FieldOptions
    >>> command_line(FieldOptions(["ice cream", "pie"], top=50))
    "lexfield field 'ice cream' pie --top 50"
    >>> from lexfield.options.data_options import RunOptions
    >>> __file__ in command_line(RunOptions(__file__, out="results"))
    True
    """
    arguments: list[str] = []
    flags: list[str] = []
    for name, spec, value in _given(options):
        if spec.positional:
            arguments += value if isinstance(value, tuple) else [str(value)]
        elif spec.kind == "flag":
            flags.append(flag(name))
        else:
            flags += [part for text in _texts(spec, value) for part in (flag(name), text)]
    like_a_flag = any(argument.startswith("-") for argument in arguments)
    rest = [*flags, "--", *arguments] if like_a_flag else [*arguments, *flags]
    return shlex.join(["lexfield", *options.command.name.split(), *rest])


def study_step(options: CommandOptions) -> str:
    """Return a table for a study file.

    >>> from lexfield.options.field_options import FieldOptions
    >>> print(study_step(FieldOptions("dog cat", skip_missing=True)))
    [[field]]
    seeds = ["dog", "cat"]
    skip-missing = true
    """
    keys = [f"{flag(name).removeprefix('--')} = {_toml(value)}" for name, _, value in _given(options)]
    return "\n".join([f"[[{options.command.name.replace(' ', '.')}]]", *keys])


def _given(options: CommandOptions) -> list[tuple[str, Spec, Any]]:
    return [(name, spec, getattr(options, name)) for name, spec in specs(options).items() if options.given(name)]


def _texts(spec: Spec, value: Any) -> list[str]:
    """Return what follows an option's flag, for each time that the flag is written."""
    if spec.kind == "texts":
        return list(value)
    if spec.kind == "mapping":
        return [json.dumps(value, ensure_ascii=False)]
    if not isinstance(value, tuple):
        return [str(value)]
    if len(value) > 1:
        return [(", " if any(len(word.split()) > 1 for word in value) else " ").join(value)]
    # Without a comma, a lone phrase would be split, and a lone word could be taken for a file of that name.
    return [f"{value[0]}," if spec.kind == "list" or len(value[0].split()) > 1 else value[0]]


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    # JSON's strings, numbers and lists are TOML's too, but that TOML wants DEL escaped.
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", "\\u007f")
