"""How an option is declared and checked, and how a class of options becomes a command."""

import codecs
import math
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import date
from numbers import Integral, Real
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeVar, dataclass_transform

from lexfield.errors import InputError, did_you_mean
from lexfield.files import real
from lexfield.words import split_words

Value = TypeVar("Value")
Words = str | Sequence[str]
"""A list of words, or one string of them divided by commas or spaces."""
WordSource = str | Path | Sequence[str]
"""A file of words or, in Python, a list."""
Kind = Literal[
    "flag", "whole", "number", "text", "texts", "name", "words", "list", "input", "source", "output", "mapping"
]
"""An `input` is a file or folder to read. A `source` is one too, unless Python passes the data itself. A `list` is a
file of words or the words themselves. `texts` can be repeated, and are never split."""
_FILE_NAME = re.compile(r"[/\\]|\.(txt|csv|tsv|json|dic|xlsx|ods|gz)$", re.IGNORECASE)
_EXPECTED = {
    "flag": "true or false",
    "whole": "a whole number",
    "number": "a number",
    "words": "a list of words",
    "list": "a file or a list of words",
    "text": "text",
    "texts": "text, or a list of texts",
    "name": "text",
    "input": "a path",
    "source": "a path",
    "output": "a path",
    "mapping": "a table",
}


@dataclass(frozen=True)
class Control:
    """How the explorer offers an option. Its kind decides whether that is a box for words, a box for text or a menu."""

    label: str
    hint: str = "Optional"
    """What an empty box says, or a menu's first entry."""
    menu: Literal["columns", "units"] | tuple[tuple[str, str], ...] = ()
    """What there is to choose from: a corpus's columns, those and the built-in units, or values with their labels."""
    needs: Literal["texts", "one corpus"] | None = None
    """What the chosen source must be for the option to apply."""
    place: int = 3
    """Forms begin with 0 for words and 1 for the source, and end with 4 for the wordnet."""
    in_form: bool = True
    """If not, the page sets it from a button."""


@dataclass(frozen=True)
class Spec:
    """What is known of one option."""

    kind: Kind
    help: str
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()
    positional: bool = False
    keyword: str | None = None
    """A pattern of values that stand for something built in rather than for a path."""
    conditions: bool = False
    """Whether its texts are COLUMN=VALUE, which Python may also give as a dict."""
    values: bool = False
    """Whether its words are a column's values, which Python and a study may also give as numbers or dates."""
    refers_to: Literal["space", "series", "wordnet"] | None = None
    """What kind of thing in the graph it names. A study checks that it is there, and records its fingerprint."""
    page: Control | None = None
    """Without this, the page can neither show the option nor be asked to set it."""

    def is_keyword(self, value: object) -> bool:
        return bool(self.keyword and isinstance(value, str) and re.fullmatch(self.keyword, value))


class OptionError(InputError):
    """One option's value is wrong."""

    code = "option"

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{flag(name)} {problem}")
        self.name, self.problem = name, problem


def option(default: Value, kind: Kind, help: str, **rules: Any) -> Value:
    """Declare a field of an options class."""
    return field(default=default, metadata={"spec": Spec(kind, help, **rules)})


def flag(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


def specs(options: Any) -> dict[str, Spec]:
    """Return the options of a class or an instance, the positional ones first."""
    found = {entry.name: entry.metadata["spec"] for entry in fields(options)}
    return dict(sorted(found.items(), key=lambda item: not item[1].positional))


@dataclass(frozen=True)
class Options:
    """Checks every value as it is given, so that a mistake costs no time and changes nothing."""

    def __post_init__(self) -> None:
        for entry in fields(self):
            value = getattr(self, entry.name)
            if value is not None or entry.default is not None:
                object.__setattr__(self, entry.name, _checked(entry.name, entry.metadata["spec"], value))
        if encoding := getattr(self, "encoding", None):
            try:
                "".encode(codecs.lookup(encoding).name)
            except LookupError:
                raise OptionError("encoding", f"is {encoding!r}, which is not an encoding. Try cp1252.") from None
        self.check()

    def check(self) -> None:
        """Check how the options go together."""

    def inputs(self) -> dict[str, Path]:
        """Return the files and folders that these options read."""
        values = {
            name: getattr(self, name) for name, spec in specs(self).items() if spec.kind in ("input", "source", "list")
        }
        return {name: value for name, value in values.items() if isinstance(value, Path)}

    def given(self, *names: str) -> list[str]:
        """Return those of these options that are not at their defaults."""
        values = {name: getattr(self, name) for name in names}
        return [name for name, value in values.items() if _differs(value, getattr(type(self), name))]

    def require(self, name: str, reason: str) -> None:
        if not self.given(name):
            raise OptionError(name, f"is needed {reason}.")

    def forbid(self, names: Iterable[str], reason: str) -> None:
        for name in self.given(*names):
            raise OptionError(name, f"{reason}.")


@dataclass_transform(kw_only_default=True, frozen_default=True)
def shared(options: type[Value]) -> type[Value]:
    """Declare options that commands inherit. Such a class needs no methods, and making them would slow every start."""
    return dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)(options)


def _differs(value: Any, default: Any) -> bool:
    return value is not None if default is None else bool(value != default)


def _checked(name: str, spec: Spec, value: Any) -> Any:
    is_path = isinstance(value, str | os.PathLike)
    if spec.values:
        value = _as_typed(value)
    match spec.kind:
        case "flag" if isinstance(value, bool):
            return value
        case "whole" if _is_whole(value):
            return _in_range(name, spec, int(value))
        case "number" if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value):
            return _in_range(name, spec, float(value))
        case "text" if is_path:
            return _choice(name, spec, _text(name, str(value)))
        case "name" if isinstance(value, str):
            return _name(name, value)
        case "texts" if spec.conditions and isinstance(value, Mapping):
            return _checked(name, spec, _conditions(value))
        case "texts" if isinstance(value, str | list | tuple):
            texts = [value] if isinstance(value, str) else value
            if all(isinstance(text, str) for text in texts):
                return tuple(_text(name, text) for text in texts)
        case "list" if is_path and names_a_file(value):
            return _existing(name, value)
        case "words" | "list" if isinstance(value, Iterable) and not isinstance(value, dict | bytes):
            listed = value if isinstance(value, str) else list(value)
            if all(isinstance(word, str) for word in listed):
                return tuple(_choice(name, spec, _text(name, word)) for word in split_words(listed))
        case "input" | "source" if is_path:
            return value if spec.is_keyword(value) else _existing(name, value)
        case "source" if hasattr(value, "__len__") and not isinstance(value, dict):
            return value
        case "output" if is_path:
            if (path := output_path(value)).is_dir():
                raise OptionError(name, f"names {value}, which is a folder. Give a file name.")
            return path
        case "mapping" if isinstance(value, dict):
            return value
    raise OptionError(name, f"must be {_EXPECTED[spec.kind]}, not {value!r}.")


def _is_whole(value: Any) -> bool:
    """R has no whole numbers unless they are asked for, so its 50 arrives as 50.0."""
    return not isinstance(value, bool) and (
        isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    )


def _as_typed(value: Any) -> Any:
    """Return numbers and dates as they would be typed, and anything else as it is.

    >>> _as_typed(1933), _as_typed([1880.0, 2.5, date(2020, 3, 1), "May"])
    ('1933', ['1880', '2.5', '2020-03-01', 'May'])
    """
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | dict):
        return list(map(_as_typed, value))
    if _is_whole(value):
        return str(int(value))
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if isinstance(value, float) and math.isfinite(value) else value


def _conditions(wanted: Mapping[Any, Any]) -> list[str]:
    """Return a dict as conditions. A key may end in its own sign, and a list allows any of its values.

    >>> _conditions({"sex": ["F", "M"], "year>=": 1880.0})
    ['sex=F', 'sex=M', 'year>=1880']
    """
    found = []
    for column, allowed in wanted.items():
        sign = "" if str(column).rstrip().endswith(("=", "<", ">")) else "="
        values = list(allowed) if isinstance(allowed, Iterable) and not isinstance(allowed, str) else [allowed]
        if not values:
            raise OptionError("where", f"allows no value for {column!r}.")
        for value in values:
            text = "" if value is None else int(value) if _is_whole(value) else value
            found.append(f"{column}{sign}{text}")
    return found


def output_path(given: str | os.PathLike[str]) -> Path:
    """Return the file that a write to this path would reach, so that every guard tests that very file.

    With no folder `results`, `results/../list.txt` does not exist as typed, and yet writing it replaces `list.txt`.
    """
    typed = Path(given).expanduser()
    path, here = real(typed), Path.cwd()
    return path.relative_to(here) if not typed.is_absolute() and path.is_relative_to(here) else path


def names_a_file(value: Any) -> bool:
    """Return whether the value of a `list` option is a file rather than words."""
    # Unlike Path.is_file, this takes words that are too long for a file's name in its stride.
    is_file = os.path.isfile(os.path.expanduser(value))  # noqa: PTH111, PTH113
    return not isinstance(value, str) or is_file or bool(_FILE_NAME.search(value))


def _existing(name: str, value: Any) -> Path:
    if not str(value) or not Path(value).expanduser().exists():
        raise OptionError(name, f"names {value or 'a file'}, which does not exist.")
    return Path(value).expanduser()


def _in_range(name: str, spec: Spec, value: float) -> float:
    if spec.low is not None and value < spec.low:
        raise OptionError(name, f"must be at least {spec.low:,}, not {value:,}.")
    if spec.high is not None and value > spec.high:
        raise OptionError(name, f"is {value:,}, over the limit of {spec.high:,}.")
    return value


def _choice(name: str, spec: Spec, value: str) -> str:
    if spec.choices and value not in spec.choices:
        hint = did_you_mean(value, spec.choices)
        raise OptionError(name, f"must be one of {', '.join(spec.choices)}, not {value!r}.{hint}")
    return value


def _text(name: str, value: str) -> str:
    if any(unicodedata.category(character) == "Cs" for character in value):
        raise OptionError(name, f"has {value!a}, which is not UTF-8. Set the terminal to UTF-8.")
    return value


def _name(name: str, value: str) -> str:
    value = unicodedata.normalize("NFC", _text(name, value)).strip()
    if not 0 < len(value) <= 200 or any(unicodedata.category(character) == "Cc" for character in value):
        raise OptionError(name, "must have 1 to 200 characters, and no control characters.")
    return value


Declared = TypeVar("Declared", bound="type[CommandOptions]")


@dataclass(frozen=True)
class Command:
    name: str
    options: "type[CommandOptions]"
    analysis: bool
    """Whether it has a report, and so belongs in a study."""


class CommandOptions(Options):
    """The options of a whole command."""

    command: ClassVar[Command]


def command(name: str, *, analysis: bool = True) -> Callable[[Declared], Declared]:
    """Declare a class of options to be a command."""

    def declare(options: Declared) -> Declared:
        options.command = Command(name, options, analysis)
        return options

    return declare
