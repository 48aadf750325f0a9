"""The keys of a corpus's layout. docs/layouts.md explains each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from lexfield.errors import InputError
from lexfield.loaders.layouts.layout import Layout

Several = str | tuple[str, ...]
Tagset = str | dict[str, str]
"""The name of a family of tags, or a pattern for each of noun, verb, adjective and adverb."""


def listed(value: Several) -> tuple[str, ...]:
    return tuple(item for item in ((value,) if isinstance(value, str) else value) if item)


def named(value: Several | Mapping[str, Several]) -> dict[str, Several]:
    """Return things to leave out by name. One that has no name is called by its own pattern."""
    return dict(value) if isinstance(value, Mapping) else {item: item for item in listed(value)}


@dataclass(frozen=True, kw_only=True)
class _RunningTextKeys:
    document: str = ""
    fields: dict[str, Several] = field(default_factory=dict)
    """For each column, where to look. The first place that has a value gives it."""
    leave_out: Several | dict[str, Several] = ()
    text_after: str = ""
    text_until: str = ""
    tagset: Tagset = ""
    choose: str = ""
    """A column whose values are different kinds of text, as tiers are. If it has several, `--where` must choose."""
    check: bool = True
    """Whether what is left must look like prose."""

    @property
    def omitted(self) -> list[tuple[str, str]]:
        return [(what, item) for what, items in named(self.leave_out).items() for item in listed(items)]


@dataclass(frozen=True, kw_only=True)
class TextKeys(_RunningTextKeys):
    passages: str = ""
    entities: bool = False
    before_first: bool = True
    """Whether text before the first document is a document too."""
    file_fields: dict[str, Several] = field(default_factory=dict)
    """Columns from the file's opening, for all of its documents."""
    within_words: str = ""
    """A pattern for marks that are taken out without dividing a word."""
    join: str = ""
    """A group of `document`. Documents in a row that have the same value of it are one."""
    mime: bool = False
    """Whether each document is an e-mail, with headers and perhaps an encoded body."""

    def __post_init__(self) -> None:
        if self.passages not in ("", "lines", "paragraphs", "whole"):
            raise InputError(f"A layout's passages must be lines, paragraphs or whole, not {self.passages!r}.")


@dataclass(frozen=True, kw_only=True)
class TableKeys(TextKeys):
    text_at: str = ""
    headings_until: str = ""
    """A pattern for a cell. If one of the rows just under the header has it, they are headings down to there."""
    only: dict[str, str] = field(default_factory=dict)
    """For some columns, the value that a row must have."""


@dataclass(frozen=True, kw_only=True)
class XmlKeys(_RunningTextKeys):
    html: bool = False
    text_at: str = ""
    text_in: dict[str, str] = field(default_factory=dict)
    """For the XPath of some elements, the XPath of the text that each stands for, such as an attribute."""
    then: str = ""
    """A shipped layout of text, which reads what the markup shows."""
    other_fields: Several = "@*"
    passages: Several = ()
    word_at: str = ""
    lemma_at: Several = ()
    tag_at: Several = ()


@dataclass(frozen=True, kw_only=True)
class TokenKeys:
    treebank: bool = False
    document: Several = ()
    word_at: int | str = ""
    lemma_at: int | str = ""
    tag_at: int | str = ""
    leave_out: Several | dict[str, Several] = ()
    """Patterns for a whole token."""
    several: str = ""
    """The mark between the lemmas, or the tags, of a token that has several. The first counts."""
    tagset: Tagset = ""


def with_options(layout: Layout, options: Mapping[str, Any]) -> Layout:
    """Lay the keys that were given as options over a layout's. Fields and things to leave out add to its own."""
    keys = dict(options)
    if "leave_out" in keys:
        keys["leave_out"] = named(layout.keys.get("leave_out", ())) | named(keys["leave_out"])
    if "fields" in keys:
        if bare := [text for text in keys["fields"] if "=" not in text]:
            raise InputError(f"--fields takes NAME=PATTERN or NAME=XPATH, not {bare[0]!r}.")
        keys["fields"] = layout.keys.get("fields", {}) | dict(text.split("=", 1) for text in keys["fields"])
    return layout.with_keys(keys)
