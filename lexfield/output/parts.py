"""The parts that a result declares: its values and its tables."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, is_dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from lexfield.columns import WORD, Column
from lexfield.lexicon.links.rules import RULES
from lexfield.output.tables import Table, records

Source = str | Callable[[Any], Any]
"""Where a result holds something: a path of attributes, such as "options.by", or a function of the result."""


@dataclass(frozen=True)
class Value:
    """A key of the JSON. Unless `of` says otherwise, it is the result's attribute of that name."""

    key: str
    meaning: str
    of: Source = ""
    columns: tuple[Column, ...] = ()
    """The keys within it, or within each of its items."""

    def read(self, result: Any) -> Any:
        return _read(result, self.of or self.key)


@dataclass(frozen=True)
class Rows:
    """A table. Its title and caption are filled in from the result, as in "In {0.space.name}".

    Unless `of` says otherwise, its DataFrame is the result's attribute of that name. Where that is None, so is its key
    in JSON, and there is no such table.
    """

    name: str
    title: str
    columns: tuple[Column, ...]
    caption: str = ""
    of: Source = ""
    json: bool | str = True
    """Whether JSON has it, or its key there if that is not its name."""
    screen: bool = False
    others: str = ""
    """What any further columns hold. They are named by the user's data, and keep those names."""
    reported: bool = True
    names: bool = False
    """Whether its words are findings, which `--save` links to. Those that were only tried are not."""

    @property
    def key(self) -> str | None:
        return self.name if self.json is True else self.json or None

    def read(self, result: Any) -> pd.DataFrame | None:
        frame: pd.DataFrame | None = _read(result, self.of or self.key or self.name)
        return frame

    def table(self, result: Any, frame: pd.DataFrame) -> Table:
        title, caption = self.title.format(result), self.caption.format(result)
        return Table.declared(self.name, title, frame, self.columns, caption, reported=self.reported)


def _read(result: Any, source: Source) -> Any:
    if callable(source):
        return source(result)
    for name in source.split("."):
        result = None if result is None else getattr(result, name)
    return result


def plain(value: Any) -> Any:
    """Return a value as JSON holds it. An object may say how, with a method `record`."""
    if isinstance(value, pd.DataFrame):
        return records(value)
    if hasattr(value, "record"):
        return value.record()
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    if hasattr(value, "_asdict"):
        return value._asdict()
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return str(value) if isinstance(value, Path) else value


def one_row(result: Any) -> pd.DataFrame:
    """Return a result's headline figures as a table."""
    return pd.DataFrame([result.headline()])


def facts(name: str, *values: Value) -> tuple[Value | Rows, ...]:
    """Declare a result that is only a few values. Its table is one row of them."""
    columns = tuple(Column(value.key, value.meaning) for value in values)
    return (*values, Rows(name, name.title(), columns, of=lambda result: pd.DataFrame([result.data()]), json=False))


def with_lines(result: Any, words: pd.DataFrame) -> pd.DataFrame:
    """Add to a table of words the lines that a result has as evidence for each."""
    cited = [[line.record() for line in result.evidence.get(word, [])] for word in words["word"]]
    return words.assign(lines=pd.Series(cited, words.index, dtype=object))


def _one_space(result: Any) -> str | None:
    return None if result.options.series else str(result.options.space)


def _evidence(result: Any) -> pd.DataFrame:
    rows = [(word, line.document, line.marked) for word, lines in result.evidence.items() for line in lines]
    return pd.DataFrame(rows, columns=["word", "document", "line"])


SEED_COLUMNS = (
    Column("given", "As typed"),
    Column("lemma", "In the wordnet, or null"),
    Column("word", "In the space, or null"),
    Column("guest", "Whether it is outside the space's vocabulary"),
    Column("senses", "The synsets that it is pinned to"),
    Column("chosen_senses", "The synsets that its links start from"),
)
DOCUMENT = Column("document", "The document's name")
POSITION = Column("position", "The word's number in it")
LINE_COLUMNS = (
    DOCUMENT,
    POSITION,
    Column("left", "What stands before the word"),
    Column("word", "The word or phrase, as it is written"),
    Column("right", "What follows"),
    Column("text", "The three together"),
    Column("period", "In a series, the document's period"),
    Column("metadata", "The document's metadata", "json"),
)
QUOTED = (DOCUMENT, Column("line", "With the word in brackets"))
CITED = Column("lines", "For the first words, three lines with their sources, as `lines` gives them", "json")
SPREAD_COLUMNS = (
    Column("uses", "How many there are"),
    Column("documents", "How many documents have one"),
    Column("of_documents", "How many were searched"),
    Column("top_document", "The one with most"),
    Column("top_share", "Its share of the uses"),
    Column("dispersion", "Gries's DP: 0 is an even spread, and 1 all in one place"),
)
SPACE = Value("space", "The space's name", "space.name")
ONE_SPACE = Value("space", "The space's name, or null for a series", _one_space)
SERIES = Value("series", "The series' name, or null for one space", "options.series")
WORDNET = Value("wordnet", "The wordnet's name", "wordnet.name")
SEEDS = Value("seeds", "The seeds", columns=SEED_COLUMNS)
ENGINE = Value("engine", "Where the walks ran: `sparse` or `gds`", lambda result: getattr(result, "engine", "sparse"))
THRESHOLDS = Value("rules", "The hash of the [thresholds](method.md#thresholds)", lambda _: RULES.digest)
BY = Value("by", "The column that gave the groups", "options.by")
UNIT = Value("unit", "What counted as independent", lambda result: result.unit or "document")
CONTROLS = Value("controls", "The columns that were held still", "options.control")
EXCEPT = Value("except", "The phrases that were left out", "options.excepted")
PERMUTATIONS = Value("permutations", "How often the labels were shuffled", "options.permutations")
EVIDENCE = Rows("lines", "Lines", (WORD, *QUOTED), of=_evidence, json=False)
