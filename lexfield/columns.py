"""A column of a result, declared once. The screen, CSV, the report, the page and the manual follow from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

Place = Literal["screen", "page"]


@dataclass(frozen=True)
class Column:
    key: str
    """Its name in JSON, in CSV and in a DataFrame."""
    meaning: str = ""
    shown: Literal["both", Place, "files", "json"] = "both"
    """Whether the screen and the page have room for it. CSV and reports hold every column but those for JSON alone."""
    heading: str | None = None
    """What people read above it, if that is not its key in words."""
    format: Literal["plain", "p", "percent", "signed", "word"] = "plain"
    """On the page, a `word` opens its evidence."""
    drawn: bool = False
    """Whether the page also draws it, as a dot between the row's `low` and `high`."""
    each: str = ""
    """If a cell is a dict, the name of the column that each of its keys gets in a table, as in "uses in {}"."""
    cell: Callable[[Any], Any] | None = None
    """What a table holds of a value that is too deep for it."""
    lines: Callable[[Any, dict[str, Any], str], dict[str, Any]] | None = None
    """For a count: from the result, a row and any group, the options with which `lines` repeats it."""

    def is_shown(self, place: Place) -> bool:
        return self.shown in ("both", place)


WORD = Column("word", "The word, as the space spells it", format="word")
LOW = Column("low", "The low end of the 95% interval")
HIGH = Column("high", "Its high end")
LINK = Column("link", "How the dictionary ties it to the seeds, or null", "screen")
LINK_EVIDENCE = Column("link_evidence", "A sentence that shows the link", "files")


def p_column(key: str, meaning: str, **more: Any) -> Column:
    return Column(key, meaning, format="p", **more)


def only(columns: tuple[Column, ...], *wanted: str) -> tuple[Column, ...]:
    """Return some of these columns, in the order given."""
    by_key = {column.key: column for column in columns}
    return tuple(by_key[key] for key in wanted)


def keys(columns: tuple[Column, ...]) -> list[str]:
    return [column.key for column in columns]
