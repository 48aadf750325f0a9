"""What `load`, `spaces` and `drop` return."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from lexfield.columns import Column, keys
from lexfield.errors import some
from lexfield.lexicon.fields.coverage import coverage_sentence
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.vectors import Tally
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.output.parts import Rows, Value
from lexfield.output.phrasing import space_methods
from lexfield.output.result import Result
from lexfield.output.tables import Table, records
from lexfield.output.wordnet_text import LOADED_COLUMNS, WORDNET_COLUMNS, LoadedWordnet, wordnet_frame, wordnet_methods
from lexfield.store.saved import FIELD, FINDING, Kind, Saved

_SPACES = (
    Column("name", "What `--space` calls it"),
    Column("size", "How many words it has"),
    Column("dimensions", "Of its vectors"),
    Column("neighbours", "How many each word is linked to"),
    Column("series", "That it is a period of, if any", "files"),
    Column("period", "Likewise", "files"),
    Column("source", "The file or model that it is from"),
    Column("fingerprint", "A hash of its contents", "files"),
)
_LOADED = (
    *_SPACES,
    Column("status", "`loaded`, `replaced`, `relabelled` or `unchanged`"),
    Column("read", "How many rows or words were read"),
    Column("kept", "How many were kept"),
    Column("skipped", "What was left out, and how often"),
    Column("coverage", "Null, or how many of the commonest words were `tried`, and `known` to the wordnet"),
)
_LISTED = (
    *_SPACES,
    Column("fields", "The names of its saved fields"),
    Column("wordnet", "The one that it was loaded for", heading="wordnet"),
    Column("language", "Its code", "files"),
    Column("findings", "The names of its saved findings"),
    Column("counts", "Whether it has `USES` edges", "files"),
)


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

    PARTS = (
        Value("spaces", "Those that were asked for", "_records", _LOADED),
        Value(
            "wordnet",
            "The one that was asked for, or null",
            lambda own: own.wordnet and own.wordnet.data(),
            LOADED_COLUMNS,
        ),
        Rows("spaces", "Spaces", _SPACES, of="_space_table", json=False),
        Rows("wordnets", "Wordnets", WORDNET_COLUMNS, of="_wordnet_table", json=False),
    )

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

    # The tables have no source, but only what a rerun repeats, so that a study's files are the same each time.
    @property
    def _space_table(self) -> pd.DataFrame | None:
        return _frame([space.record for space in self.spaces]).drop(columns="source") if self.spaces else None

    @property
    def _wordnet_table(self) -> pd.DataFrame | None:
        return wordnet_frame([self.wordnet.record]).drop(columns="source") if self.wordnet else None

    @property
    def _records(self) -> list[dict[str, Any]]:
        rows = records(_frame([space.record for space in self.spaces]))
        for row, space in zip(rows, self.spaces, strict=True):
            tally = space.tally
            row |= {"status": space.status, "read": tally and tally.read, "kept": tally and space.record.size}
            row["skipped"] = tally and dict(tally.skipped)
            row["coverage"] = space.record.facts.get("coverage")
        return rows

    def methods(self) -> str:
        wordnet = [wordnet_methods(self.wordnet.record)] if self.wordnet else []
        return " ".join(wordnet + [space_methods(space.record) for space in self.spaces])


@dataclass(frozen=True, eq=False, repr=False)
class Spaces(Result):
    """The loaded spaces. Iterating gives their records. JSON is a list of the first table's rows."""

    PARTS = (
        Rows("spaces", "Spaces", _LISTED, of=lambda own: None if own.only_wordnets else own.table, json=False),
        Rows("wordnets", "Wordnets", WORDNET_COLUMNS, of=lambda own: wordnet_frame(own.wordnets), json=False),
    )

    spaces: list[SpaceRecord]
    saved: list[Saved]
    wordnets: list[WordnetRecord]
    only_wordnets: bool = False

    @property
    def title(self) -> str:
        return "Wordnets" if self.only_wordnets else "Spaces"

    @property
    def table(self) -> pd.DataFrame:
        if self.only_wordnets:
            return wordnet_frame(self.wordnets)
        later = {name: [getattr(record, name) for record in self.spaces] for name in ("wordnet", "language")}
        table = _frame(self.spaces).assign(fields=self._saved_names(FIELD), **later)
        return table.assign(findings=self._saved_names(FINDING), counts=[record.counts for record in self.spaces])

    def _saved_names(self, kind: Kind) -> pd.Series:
        own = ([each for each in self.saved if record.key in each.space_keys] for record in self.spaces)
        return pd.Series([_names(saved, kind) for saved in own], dtype=object)

    def __iter__(self) -> Any:
        return iter(self.spaces)

    def __len__(self) -> int:
        return len(self.spaces)

    def summary(self) -> list[str]:
        if self.spaces or (self.only_wordnets and self.wordnets):
            return []
        lacking = "No space" if self.wordnets else "Nothing"
        return [f"{lacking} is loaded yet. `lexfield load` brings WordNet and the default space."]

    def screen(self) -> list[Table]:
        wordnets = wordnet_frame(self.wordnets)[["name", "language", "lemmas", "counts", "title"]]
        if self.only_wordnets:
            return [replace(self.brief("wordnets", wordnets), title="")]
        last = ["wordnet", "fields", "findings", "source"]
        spaces = self.table.drop(columns=last).join(self.table[last])
        return [replace(self.brief("spaces", spaces), title=""), self.brief("wordnets", wordnets)]

    def data(self) -> list[dict[str, Any]]:
        return records(self.table)


@dataclass(frozen=True, eq=False, repr=False)
class Dropped(Result):
    """The names of what was removed."""

    PARTS = (
        Value("spaces", "Their names"),
        Value("fields", "Likewise, of saved fields"),
        Value("findings", "Likewise"),
        Value("wordnets", "Likewise"),
        Rows(
            "dropped",
            "Dropped",
            (Column("kind", "`space`, `field`, `finding` or `wordnet`"), Column("name", "Its name")),
            of="_table",
            json=False,
        ),
    )

    spaces: list[str]
    saved: list[Saved]
    wordnets: list[str] = field(default_factory=list)
    title = "Dropped"

    @property
    def fields(self) -> list[str]:
        return _names(self.saved, FIELD)

    @property
    def findings(self) -> list[str]:
        return _names(self.saved, FINDING)

    def summary(self) -> list[str]:
        gone = {
            "Wordnets": self.wordnets,
            "Spaces": self.spaces,
            "Saved fields": self.fields,
            "Findings": self.findings,
        }
        return [f"{kind}: {some(names, 50)}." for kind, names in gone.items() if names]

    @property
    def _table(self) -> pd.DataFrame:
        rows = [("space", name) for name in self.spaces] + [(each.kind.name, each.name) for each in self.saved]
        return pd.DataFrame(rows + [("wordnet", name) for name in self.wordnets], columns=["kind", "name"])


def _names(saved: list[Saved], kind: Kind) -> list[str]:
    return [each.name for each in saved if each.kind == kind]


def _frame(spaces: list[SpaceRecord]) -> pd.DataFrame:
    return pd.DataFrame([[getattr(record, key) for key in keys(_SPACES)] for record in spaces], columns=keys(_SPACES))
