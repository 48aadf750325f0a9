"""Messages name options as the shell does. Python and the page have other names for them."""

import re
from collections.abc import Callable
from functools import cache

from lexfield.options.base import Spec, flag, specs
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
