"""Options of the commands that analyse fields and graphs."""

from dataclasses import dataclass

from lexfield.options.base import OptionError, Options, Words, WordSource, option
from lexfield.options.common import Distributed, Engine, InSpace, Nulls, Random, Seeded, Shown, Topped, check_seed_count


@dataclass(frozen=True, kw_only=True)
class FieldOptions(Seeded, Nulls, Engine, Topped, InSpace):
    """Find the words that go with some seeds, and which of them WordNet explains."""

    adjust: bool = option(False, "flag", "Correct WordNet's ranks for words that it ranks high for any seeds.")
    save: str | None = option(None, "name", "Write the field into the graph under this name.")
    replace: bool = option(False, "flag", "Let --save replace a different field of that name.")

    def check(self) -> None:
        super().check()
        if self.adjust and not self.nulls:
            raise OptionError("adjust", "needs random seed lists, so it cannot go with --nulls 0.")
        if self.replace:
            self.require("save", "with --replace")


@dataclass(frozen=True, kw_only=True)
class ExplainOptions(Seeded, InSpace):
    """Show why a word is in a field: each seed's share, the likeliest paths, and any gloss."""

    word: str | None = option(None, "name", "The word to explain.")

    def check(self) -> None:
        super().check()
        self.require("word", "to say which word to explain")


@dataclass(frozen=True, kw_only=True)
class ContrastOptions(Seeded, Random, Shown, InSpace):
    """Set two fields against each other in one space. Pronouns are welcome as seeds."""

    versus: Words = option((), "words", 'The other seeds, as in "man boy gentleman".')
    targets: WordSource | None = option(None, "source", "Words to rank between the two, with an effect size.")

    def check(self) -> None:
        super().check()
        self.require("versus", "to give the other side's seeds")
        check_seed_count(len(set(self.versus)))


@dataclass(frozen=True, kw_only=True)
class CompareOptions(Seeded, Topped, InSpace):
    """Compare one field in two spaces, on the words that both have."""

    against: str | None = option(None, "name", "The other space.")

    def check(self) -> None:
        super().check()
        self.require("against", "to name the other space")


@dataclass(frozen=True, kw_only=True)
class StatsOptions(Random, Options):
    """Measure WordNet's graph and each space's: size, degree, components, clustering and hubs."""

    space: str | None = option(None, "name", "Only this space, rather than all.")


@dataclass(frozen=True, kw_only=True)
class CommunitiesOptions(Random, InSpace):
    """Find a space's communities with Leiden, and write them to its words."""

    resolution: float = option(1.0, "number", "Higher values give more and smaller communities.", low=0.01, high=1000)


@dataclass(frozen=True, kw_only=True)
class StructureOptions(Seeded, Nulls, Engine, Shown, InSpace):
    """Ask whether geometry or graph position tells high-in-both words from those that lean to the embedding."""


@dataclass(frozen=True, kw_only=True)
class TransferOptions(Distributed, Random, Shown, InSpace):
    """Train a classifier of high-in-both against lean-to-embedding on some fields, and test it on others."""

    fields: int = option(100, "whole", "How many fields to make, if the space allows.", low=5, high=2000)


@dataclass(frozen=True, kw_only=True)
class TimelineOptions(Seeded, Distributed, Topped):
    """Follow a field through the periods of a series."""

    series: str | None = option(None, "name", "The series.")
    words: Words = option((), "words", 'The lines to draw, as in "terrorism atomic".')
    no_noise_floor: bool = option(False, "flag", "Skip training on half-periods, which the first timeline does.")

    def check(self) -> None:
        super().check()
        self.require("series", "to say which series to follow")
