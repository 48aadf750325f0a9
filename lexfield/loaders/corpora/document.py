"""A document as every format's reader gives it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lexfield.errors import some
from lexfield.lexicon.language.tokeniser import BROKEN
from lexfield.loaders.cells import is_missing
from lexfield.loaders.corpora.tags import untagged

WORD = re.compile(r"[^\W\d_]\S*")


@dataclass(frozen=True)
class Document:
    """One text with what is known of it. Words never count as neighbours across its passages."""

    id: str
    passages: list[str]
    metadata: dict[str, str] = field(default_factory=dict)
    tagged: bool = False
    """Whether each run of characters is a word with its tag."""
    line: int = 1
    """Where it starts in its file."""
    file: str = ""
    """Its file's name within the corpus."""
    cut: bool = False
    """Whether it is a line or a paragraph of plain text, which may well go on in the next one."""

    @property
    def description(self) -> "Description":
        return Description(self.id, self.file, self.metadata, self.cut)

    def text(self) -> Iterator[str]:
        """Yield the passages as plain text."""
        for passage in self.passages:
            yield untagged(passage) if self.tagged else passage.replace(BROKEN, "")


class Description(NamedTuple):
    """A document without its text."""

    id: str
    file: str
    metadata: dict[str, str]
    cut: bool


class Copy(NamedTuple):
    """A document whose text has occurred before."""

    id: str
    file: str
    metadata: dict[str, str]
    place: int
    """Its place among all documents, copies too."""
    original: int
    """The place of the one that it repeats, among those that are no copies."""


def filled(cells: Mapping[str, Any]) -> dict[str, str]:
    """Return metadata as text, without the cells that have no value. NA stays, since only its whole column can tell.

    >>> filled({"year": 1950.0, "author": "NaN", "title": " Emma ", "tags": None})
    {'year': '1950', 'title': 'Emma'}
    """
    texts = {name: _tidy(str(value)) for name, value in cells.items() if value is not None}
    return {name: text for name, text in texts.items() if text == "NA" or not is_missing(text)}


def _tidy(cell: str) -> str:
    """Write a value one way, so that no accident of saving splits an author or a year in two."""
    text = unicodedata.normalize("NFC", " ".join(cell.split()))
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


@dataclass
class Omissions:
    """What a layout left out: how often each thing was, and the first example of it."""

    times: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)
    words: int = 0

    def add(self, what: str, text: str) -> None:
        if text.strip():
            self.times[what] += 1
            self.words += len(WORD.findall(text))
            if what not in self.examples:
                self.examples[what] = excerpt(text, 80)

    def share(self, words_read: int) -> float:
        return self.words / max(self.words + words_read, 1)

    def told(self, words_read: int) -> str:
        return f" Left out: {self.share(words_read):.1%} of the files' words." if self.words else ""

    def notes(self) -> list[str]:
        counted = some(f"{what} ({times:,})" for what, times in self.times.most_common())
        return [f"Left out, since it is not running text: {counted}."] if counted else []


def excerpt(text: str, width: int) -> str:
    """Return the start of a text on one line."""
    line = " ".join(text.lstrip()[: 20 * width].split())
    return line if len(line) <= width else f"{line[: width - 3]}..."


def shape_of(texts: Iterable[tuple[str, str]]) -> str:
    """Show where a file has its words, given each text with its path."""
    words, examples = Counter[str](), dict[str, str]()
    for path, text in texts:
        if count := len(WORD.findall(text)):
            words[path] += count
            examples.setdefault(path, excerpt(text, 50))
    total = words.total()
    return "".join(f"\n    {count / total:4.0%}  {path}: {examples[path]}" for path, count in words.most_common(8))
