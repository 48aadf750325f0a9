"""What `load`, `spaces` and `drop` return."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from lexfield.errors import some
from lexfield.lexicon.fields.coverage import coverage_sentence
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.vectors import Tally
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.output.phrasing import space_methods
from lexfield.output.result import Result
from lexfield.output.tables import Table, records
from lexfield.output.wordnet_text import LoadedWordnet, brief_table, wordnet_frame, wordnet_methods

_COLUMNS = ["name", "size", "dimensions", "neighbours", "series", "period", "source", "fingerprint"]


@dataclass(frozen=True)
class LoadedSpace:
    """One space that a load was asked for. It has no tally if it was there already."""

    record: SpaceRecord
    tally: Tally | None = None
    replaced: bool = False
    relabelled: int = 0
    """How many of its documents were given other names or metadata, with no new training."""

    @property
    def status(self) -> str:
        if self.relabelled:
            return "relabelled"
        return "unchanged" if self.tally is None else "replaced" if self.replaced else "loaded"

    def summary(self) -> list[str]:
        record = self.record
        if self.relabelled:
            of_all = f"{self.relabelled:,} of {record.facts['documents']:,} documents"
            return [f"{record.name}: took up the new names or metadata of {of_all}. The vectors stay as they are."]
        if not self.tally:
            return [f"{record.name} is already loaded, with {record.size:,} words. Nothing to do."]
        covered = [coverage_sentence(record.wordnet, **record.facts["coverage"])] if "coverage" in record.facts else []
        return [f"{record.name}: {self.status}; {self.tally.describe()}.", *covered]


@dataclass(frozen=True, eq=False, repr=False)
class Loaded(Result):
    """The spaces and the wordnet of one load, with an account of every row."""

    spaces: list[LoadedSpace]
    wordnet: LoadedWordnet | None = None

    @property
    def title(self) -> str:
        if self.wordnet and not self.spaces:
            return f"Load of {self.wordnet.record.name}"
        return f"Load of {self.spaces[0].record.series or self.spaces[0].record.name}"

    def summary(self) -> list[str]:
        lines = self.wordnet.summary() if self.wordnet else []
        return lines + [line for space in self.spaces for line in space.summary()]

    def tables(self) -> list[Table]:
        frames = {"spaces": _frame([space.record for space in self.spaces])} if self.spaces else {}
        frames |= {"wordnets": wordnet_frame([self.wordnet.record])} if self.wordnet else {}
        # Only what a rerun repeats, so that a study's tables do.
        return [Table(name, name.title(), frame.drop(columns="source")) for name, frame in frames.items()]

    def screen(self) -> list[Table]:
        return []

    def data(self) -> dict[str, Any]:
        rows = records(_frame([space.record for space in self.spaces]))
        for row, space in zip(rows, self.spaces, strict=True):
            tally = space.tally
            row |= {"status": space.status, "read": tally and tally.read, "kept": tally and space.record.size}
            row["skipped"] = tally and dict(tally.skipped)
            row["coverage"] = space.record.facts.get("coverage")
        return {"spaces": rows, "wordnet": self.wordnet and self.wordnet.data()}

    def methods(self) -> str:
        wordnet = [wordnet_methods(self.wordnet.record)] if self.wordnet else []
        return " ".join(wordnet + [space_methods(space.record) for space in self.spaces])


@dataclass(frozen=True, eq=False, repr=False)
class Spaces(Result):
    """The loaded spaces. Iterating gives their records."""

    spaces: list[SpaceRecord]
    fields: list[dict[str, Any]]
    wordnets: list[WordnetRecord]
    only_wordnets: bool = False

    @property
    def title(self) -> str:
        return "Wordnets" if self.only_wordnets else "Spaces"

    @property
    def table(self) -> pd.DataFrame:
        if self.only_wordnets:
            return wordnet_frame(self.wordnets)
        saved = [[row["name"] for row in self.fields if row["space_key"] == record.key] for record in self.spaces]
        later = {name: [getattr(record, name) for record in self.spaces] for name in ("wordnet", "language")}
        return _frame(self.spaces).assign(fields=pd.Series(saved, dtype=object), **later)

    def __iter__(self) -> Any:
        return iter(self.spaces)

    def __len__(self) -> int:
        return len(self.spaces)

    def summary(self) -> list[str]:
        if self.spaces or (self.only_wordnets and self.wordnets):
            return []
        lacking = "No space" if self.wordnets else "Nothing"
        return [f"{lacking} is loaded yet. `lexfield load` brings WordNet and the default space."]

    def tables(self) -> list[Table]:
        return [Table("spaces", "", self.table)]

    def screen(self) -> list[Table]:
        if self.only_wordnets:
            return [brief_table(self.wordnets, "")]
        shown = self.table[["name", "size", "dimensions", "neighbours", "wordnet", "fields", "source"]]
        return [Table("spaces", "", shown, verbatim=True), brief_table(self.wordnets, "Wordnets")]

    def data(self) -> list[dict[str, Any]]:
        return records(self.table)


@dataclass(frozen=True, eq=False, repr=False)
class Dropped(Result):
    """The names of what was removed."""

    spaces: list[str]
    fields: list[str]
    wordnets: list[str] = field(default_factory=list)
    title = "Dropped"

    def summary(self) -> list[str]:
        gone = {"Wordnets": self.wordnets, "Spaces": self.spaces, "Saved fields": self.fields}
        return [f"{kind}: {some(names, 50)}." for kind, names in gone.items() if names]

    def tables(self) -> list[Table]:
        rows = [("space", name) for name in self.spaces] + [("field", name) for name in self.fields]
        rows += [("wordnet", name) for name in self.wordnets]
        return [Table("dropped", "Dropped", pd.DataFrame(rows, columns=["kind", "name"]))]

    def screen(self) -> list[Table]:
        return []

    def data(self) -> dict[str, Any]:
        return {"spaces": self.spaces, "fields": self.fields, "wordnets": self.wordnets}


def _frame(spaces: list[SpaceRecord]) -> pd.DataFrame:
    return pd.DataFrame([[getattr(record, column) for column in _COLUMNS] for record in spaces], columns=_COLUMNS)
