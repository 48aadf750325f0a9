"""Options of the commands on fields and on whole graphs."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexfield.options.base import CommandOptions, Control, OptionError, command, option
from lexfield.options.common import (
    Cased,
    ComparesTop,
    Distributed,
    Engine,
    InSpace,
    Nulls,
    Random,
    Saves,
    Seeded,
    Shown,
    WithWordnet,
)
from lexfield.options.text_options import FindsCorpus, Repeats


@command("field")
@dataclass(frozen=True, kw_only=True)
class FieldOptions(Saves, Repeats, Cased, Seeded, Nulls, Engine, ComparesTop, InSpace, CommandOptions):
    """Find the words that go with some seeds, and which of them WordNet explains."""

    lists: bool = option(False, "flag", "Show the three published lists instead of the verdicts.")
    adjust: bool = option(False, "flag", "Correct WordNet's ranks for words that it ranks high for any seeds.")

    def check(self) -> None:
        super().check()
        if self.adjust and not self.nulls:
            raise OptionError("adjust", "needs random seed lists, so it cannot go with --nulls 0.")


@command("explain")
@dataclass(frozen=True, kw_only=True)
class ExplainOptions(Cased, Seeded, FindsCorpus, InSpace, CommandOptions):
    """Show why a word is in a field: its link in the dictionary, each seed's share, and the likeliest paths."""

    word: str | None = option(None, "name", "The word to explain.", page=Control("Word", in_form=False))

    def check(self) -> None:
        super().check()
        self.require("word", "to say which word to explain")


@command("stats")
@dataclass(frozen=True, kw_only=True)
class StatsOptions(Random, WithWordnet, CommandOptions):
    """Measure WordNet's graph and each space's: size, degree, components, clustering and hubs."""

    space: str | None = option(None, "name", "Only this space, rather than all.", refers_to="space")


@command("communities")
@dataclass(frozen=True, kw_only=True)
class CommunitiesOptions(Random, InSpace, CommandOptions):
    """Find a space's communities with Leiden, and write them to its words."""

    resolution: float = option(1.0, "number", "Higher values give more and smaller communities.", low=0.01, high=1000)
    yes: bool = option(False, "flag", "Overwrite a `community` property that you gave the words yourself.")


@command("structure")
@dataclass(frozen=True, kw_only=True)
class StructureOptions(Cased, Seeded, Nulls, Engine, Shown, InSpace, CommandOptions):
    """Ask whether geometry or graph position tells high-in-both words from those that lean to the embedding."""


@command("transfer")
@dataclass(frozen=True, kw_only=True)
class TransferOptions(Distributed, Random, Shown, InSpace, CommandOptions):
    """Train a classifier of high-in-both against lean-to-embedding on some fields, and test it on others."""

    fields: int = option(100, "whole", "How many fields to make, if the space allows.", low=5, high=2000)


@command("atlas")
@dataclass(frozen=True, kw_only=True)
class AtlasOptions(Distributed, Random, InSpace, CommandOptions):
    """Make a field for every word: how much of a space does WordNet explain, and what is the rest about?"""

    against: str | Sequence[str] = option(
        (), "texts", "Another space, to compare on the shared words. Repeat for more.", refers_to="space"
    )
    series: str | None = option(None, "name", "A series, for an atlas of each of its periods.", refers_to="series")
    top: int = option(100, "whole", "How many of each word's nearest words to judge.", low=1, high=500)
    show: int = option(10, "whole", "How many themes and words to print.", low=1)
    save: bool = option(False, "flag", "Put `verdict` and `link` on each word's ten nearest edges.")
    yes: bool = option(False, "flag", "With --save: overwrite properties of those names that you set yourself.")
    cached: bool = option(
        False,
        "flag",
        "Refuse, instead of walking from every word, if the cache lacks the atlas.",
        page=Control("Cached", in_form=False),
    )

    def check(self) -> None:
        super().check()
        if self.series:
            self.forbid(["space", "against"], "cannot go with --series")
        if len({self.space, *self.against}) <= len(self.against):
            raise OptionError("against", "must name other spaces than --space, each once.")


@command("compare")
@dataclass(frozen=True, kw_only=True)
class CompareOptions(Seeded, ComparesTop, Cased, InSpace, CommandOptions):
    """Compare one field in two spaces, on the words that both have, or under two wordnets."""

    against: str | None = option(None, "name", "The other space.", refers_to="space")
    against_wordnet: str | None = option(
        None, "name", "The other wordnet, to see which verdicts depend on it.", refers_to="wordnet"
    )

    def check(self) -> None:
        super().check()
        if self.against_wordnet:
            self.forbid(["against"], "cannot go with --against-wordnet: compare one thing at a time")
        else:
            self.require("against", "to name the other space, or --against-wordnet the other wordnet")
