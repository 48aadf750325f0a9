"""Options of the commands that analyse fields and graphs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexfield.options.base import OptionError, option
from lexfield.options.command import Answers, command
from lexfield.options.common import (
    Cased,
    ComparesTop,
    Distributed,
    Engine,
    InSpace,
    Nulls,
    Random,
    Seeded,
    Shown,
    WithWordnet,
)
from lexfield.options.replicates import Repeats
from lexfield.options.texts import FindsCorpus

if TYPE_CHECKING:
    from lexfield.results.explanation import Explanation
    from lexfield.results.field import Field
    from lexfield.results.graphs import Communities, Stats
    from lexfield.results.structure import Structure, Transfer


@command("field")
@dataclass(frozen=True, kw_only=True)
class FieldOptions(Repeats, Cased, Seeded, Nulls, Engine, ComparesTop, InSpace, Answers["Field"]):
    """Find the words that go with some seeds, and which of them WordNet explains."""

    lists: bool = option(False, "flag", "Show the three published lists instead of the verdicts.")
    adjust: bool = option(False, "flag", "Correct WordNet's ranks for words that it ranks high for any seeds.")
    save: str | None = option(None, "name", "Write the field into the graph under this name.")
    replace: bool = option(False, "flag", "Let --save replace a different field of that name.")
    yes: bool = option(False, "flag", "With --replace: also delete anything that you attached to the old field.")

    def check(self) -> None:
        super().check()
        if self.adjust and not self.nulls:
            raise OptionError("adjust", "needs random seed lists, so it cannot go with --nulls 0.")
        if self.replace:
            self.require("save", "with --replace")


@command("explain")
@dataclass(frozen=True, kw_only=True)
class ExplainOptions(Cased, Seeded, FindsCorpus, InSpace, Answers["Explanation"]):
    """Show why a word is in a field: its link in the dictionary, each seed's share, and the likeliest paths."""

    word: str | None = option(None, "name", "The word to explain.")

    def check(self) -> None:
        super().check()
        self.require("word", "to say which word to explain")


@command("stats")
@dataclass(frozen=True, kw_only=True)
class StatsOptions(Random, WithWordnet, Answers["Stats"]):
    """Measure WordNet's graph and each space's: size, degree, components, clustering and hubs."""

    space: str | None = option(None, "name", "Only this space, rather than all.")


@command("communities")
@dataclass(frozen=True, kw_only=True)
class CommunitiesOptions(Random, InSpace, Answers["Communities"]):
    """Find a space's communities with Leiden, and write them to its words."""

    resolution: float = option(1.0, "number", "Higher values give more and smaller communities.", low=0.01, high=1000)
    yes: bool = option(False, "flag", "Overwrite a `community` property that you gave the words yourself.")


@command("structure")
@dataclass(frozen=True, kw_only=True)
class StructureOptions(Cased, Seeded, Nulls, Engine, Shown, InSpace, Answers["Structure"]):
    """Ask whether geometry or graph position tells high-in-both words from those that lean to the embedding."""


@command("transfer")
@dataclass(frozen=True, kw_only=True)
class TransferOptions(Distributed, Random, Shown, InSpace, Answers["Transfer"]):
    """Train a classifier of high-in-both against lean-to-embedding on some fields, and test it on others."""

    fields: int = option(100, "whole", "How many fields to make, if the space allows.", low=5, high=2000)
