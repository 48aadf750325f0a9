"""Find a layout by its name, its file or its signature, and check its keys."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from lexfield.errors import InputError, did_you_mean, some
from lexfield.files import PathLike
from lexfield.loaders.layouts.patterns import Pattern
from lexfield.loaders.text import format_suffix, open_text

CORPUS_KINDS = ("text", "xml", "tokens", "table")
KINDS = (*CORPUS_KINDS, "words")
"""`words` is a table of words, such as a dictionary."""
LONGEST_LAYOUT = 100_000
Keys = TypeVar("Keys")
_TYPE_NAMES = {str: "text in quotes", int: "a whole number", bool: "true or false", tuple: "a list", dict: "a table"}


@dataclass(frozen=True, kw_only=True)
class _Common:
    """The keys of every kind of layout."""

    kind: str = ""
    like: str = ""
    """A shipped layout whose keys this one takes over, apart from those that it gives itself. Tables are merged."""
    about: str = ""
    signature: tuple[str, ...] = ()
    """Patterns that are all found in the opening of such a file. Without any, the layout is only used when named."""
    suffixes: tuple[str, ...] = ()
    """Endings of a file's name that say, as a signature does, that it has this layout."""
    hint: tuple[str, ...] = ()
    """A signature that is not sure. A refusal names the layout if the file has it, and could be read so."""


@dataclass(frozen=True, kw_only=True)
class Layout(_Common):
    """How to read one kind of file."""

    name: str
    keys: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The keys that its kind's reader takes."""

    @property
    def title(self) -> str:
        return self.about or f"the layout {self.name}"

    def checked(self, form: type[Keys]) -> Keys:
        """Return the keys as a reader's dataclass, whose fields say which keys there are and of what type."""
        return _filled(form, self.keys, self.name)

    def with_keys(self, keys: Mapping[str, Any]) -> "Layout":
        return replace(self, keys={**self.keys, **keys})

    def fits(self, opening: str) -> bool:
        return _all_found(self.signature, opening)

    def may_fit(self, opening: str) -> bool:
        return _all_found(self.hint, opening) or self.fits(opening)


def _all_found(patterns: tuple[str, ...], opening: str) -> bool:
    return bool(patterns) and all(Pattern(text).search(opening) for text in patterns)


@cache
def shipped() -> dict[str, Layout]:
    """Return the layouts that come with Lexfield, by name."""
    return {name: _shipped(name) for name in _shipped_files()}


def find_layout(given: PathLike) -> Layout:
    """Return the layout of this name, or the one in this file."""
    return _shipped(given) if isinstance(given, str) else _read(given, given.name)


def given_layout(given: PathLike | None, kinds: Collection[str]) -> Layout | None:
    """Return the layout that a user named, if it is of one of these kinds."""
    layout = None if given is None else find_layout(given)
    return layout if layout and layout.kind in kinds else None


def recognise(opening: str, path: Path, layouts: Collection[Layout]) -> Layout | None:
    """Return the layout whose ending a file has, or else whose signature. One that is `like` another goes before it."""
    fitting = [each for each in layouts if format_suffix(path) in each.suffixes]
    fitting = fitting or [each for each in layouts if each.fits(opening)]
    closest = [layout for layout in fitting if not any(other.like == layout.name for other in fitting)]
    if len(closest) > 1:
        names = " or ".join(layout.name for layout in closest)
        raise InputError(f"{path} could have the layout {names}. Say which with --layout.")
    return closest[0] if closest else None


@cache
def _shipped_files() -> dict[str, Path]:
    return {file.stem: file for file in sorted(Path(__file__).parent.glob("*.toml"))}


@cache
def _shipped(name: str) -> Layout:
    files = _shipped_files()
    if name not in files:
        raise InputError(
            f"There is no layout {name!r}.{did_you_mean(name, files)} Give a .toml file, or one of: {some(files, 60)}."
        )
    return _read(files[name], name)


def _read(path: Path, name: str) -> Layout:
    with open_text(path, None) as file:
        text = file.read(LONGEST_LAYOUT + 1)
    if len(text) > LONGEST_LAYOUT:
        raise InputError(f"{path} is over the limit of {LONGEST_LAYOUT:,} characters for a layout.")
    try:
        keys = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"The layout {path} is not TOML ({error}). Put a pattern in 'single quotes'.") from error
    common = _filled(_Common, {each.name: keys.pop(each.name) for each in fields(_Common) if each.name in keys}, name)
    if common.like:
        model = _shipped(common.like)
        keys = {**model.keys, **{key: _merged(model.keys.get(key), own) for key, own in keys.items()}}
        common = replace(common, kind=model.kind)
    if common.kind not in KINDS:
        raise InputError(f'The layout {name} needs a line such as kind = "text". The kinds are {some(KINDS)}.')
    return Layout(name=name, keys=keys, **vars(common))


def _merged(inherited: Any, own: Any) -> Any:
    """Add a layout's entries to a table that it inherits. An entry without a name is called by itself."""
    if not isinstance(inherited, dict):
        return own
    unnamed = own if isinstance(own, list) else [own]
    return inherited | (own if isinstance(own, dict) else {str(entry): entry for entry in unnamed})


def _filled(form: type[Keys], keys: Mapping[str, Any], name: str) -> Keys:
    types = {each.name: each.type for each in fields(form)}  # type: ignore[arg-type]
    values = {}
    for written, value in keys.items():
        if (key := written.replace("-", "_")) not in types:
            raise InputError(
                f"The layout {name} cannot have the key {written!r}.{did_you_mean(key, types)} Its kind has: "
                f"{some(types, 20)}."
            )
        # A list of one item may be written as the item.
        value = _with_tuples(value)
        if get_origin(types[key]) is tuple and not isinstance(value, tuple):
            value = (value,)
        if not _has_type(value, types[key]):
            raise InputError(f"In the layout {name}, {written} must be {_in_words(types[key])}.")
        values[key] = value
    return form(**values)


def _with_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_tuples(item) for key, item in value.items()}
    return tuple(value) if isinstance(value, list) else value


def _has_type(value: Any, wanted: Any) -> bool:
    if isinstance(wanted, UnionType):
        return any(_has_type(value, one) for one in get_args(wanted))
    if get_origin(wanted) is tuple:
        return isinstance(value, tuple) and all(_has_type(item, get_args(wanted)[0]) for item in value)
    if get_origin(wanted) is dict:
        return isinstance(value, dict) and all(_has_type(item, get_args(wanted)[1]) for item in value.values())
    return type(value) is wanted


def _in_words(wanted: Any) -> str:
    if isinstance(wanted, UnionType):
        return " or ".join(_in_words(one) for one in get_args(wanted) if one is not type(None))
    if outer := get_origin(wanted):
        return f"{_TYPE_NAMES[outer]} of {_in_words(get_args(wanted)[0 if outer is tuple else 1])}"
    return _TYPE_NAMES.get(wanted, "a number")
