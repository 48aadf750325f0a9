"""Options of the commands that read the texts behind a space: its groups, its periods and its lines."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexfield.errors import InputError
from lexfield.files import PathLike
from lexfield.options.base import Options, Words, option
from lexfield.options.command import Answers, command
from lexfield.options.common import ComparesTop, Distributed, InSpace, Random, Seeded, Shown, WithWordnet
from lexfield.options.sources.corpus import FiltersDocuments

if TYPE_CHECKING:
    from lexfield.results.groups import Groups
    from lexfield.results.lines import Lines
    from lexfield.results.timeline import Timeline


@dataclass(frozen=True, kw_only=True)
class FindsCorpus(Options):
    corpus: PathLike | None = option(None, "input", "Where the corpus is now, if it has moved.")


@dataclass(frozen=True, kw_only=True)
class Permuted(Random, FindsCorpus):
    unit: str | None = option(None, "text", "The column of what is independent, such as author; or `document`.")
    permutations: int = option(2_000, "whole", "How often the labels are shuffled.", low=99, high=100_000)


@command("groups")
@dataclass(frozen=True, kw_only=True)
class GroupsOptions(Seeded, Shown, Permuted, FiltersDocuments, InSpace, Answers["Groups"]):
    """Test whether groups of documents use these words differently.

    The space must have been trained on all of the documents, with their metadata.
    """

    by: str | None = option(None, "text", "The column that gives each document's group, number or date.")
    split: Words = option((), "words", "Numbers or dates at which to cut that column into groups, such as 1880.")
    trend: bool = option(False, "flag", "Test for a trend, though the column has few numbers or dates.")

    def check(self) -> None:
        super().check()
        self.require("by", "to name the column that gives the groups")
        if self.split:
            self.forbid(["trend"], "cannot go with --split")


@dataclass(frozen=True)
class WordsFirst(Options):
    words: Words = option((), "words", "Words or phrases. Each stands for all of its inflections.", positional=True)


@command("lines")
@dataclass(frozen=True, kw_only=True)
class LinesOptions(Shown, Random, FindsCorpus, FiltersDocuments, InSpace, WordsFirst, Answers["Lines"]):
    """Quote a corpus: lines with their documents, drawn from across the whole of it."""

    near: Words = option((), "words", 'Only uses within six words of one of these, as in "woman girl".')

    def check(self) -> None:
        if not self.words:
            raise InputError("No words were given. Name at least one, as in: lines temple")


@command("timeline")
@dataclass(frozen=True, kw_only=True)
class TimelineOptions(Seeded, Distributed, ComparesTop, Permuted, WithWordnet, Answers["Timeline"]):
    """Follow a field through the periods of a series."""

    series: str | None = option(None, "name", "The series.")
    words: Words = option((), "words", 'The lines to draw, as in "terrorism atomic".')
    no_noise_floor: bool = option(False, "flag", "Skip training on half-periods, which the first timeline does.")

    def check(self) -> None:
        super().check()
        self.require("series", "to say which series to follow")
