"""Options of the commands that audit an embedding."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexfield import defaults
from lexfield.files import PathLike
from lexfield.options.base import OptionError, Words, WordSource, option
from lexfield.options.command import Answers, command
from lexfield.options.common import Cased, InSpace, Listed, Random, Seeded, Shown, WithWordnet
from lexfield.options.replicates import WithIntervals
from lexfield.options.sources.vectors import FromVectorFile

if TYPE_CHECKING:
    from lexfield.results.contrast import Contrast
    from lexfield.results.contrast_series import ContrastSeries
    from lexfield.results.weat import Weat

MOST_SPACES = 100


@command("contrast")
@dataclass(frozen=True, kw_only=True)
class ContrastOptions(WithIntervals, Cased, Seeded, Random, Shown, InSpace, Answers["Contrast | ContrastSeries"]):
    """Place words on the dimension between two sets of seeds. Pronouns are welcome as seeds."""

    versus: WordSource = option((), "list", 'The other seeds: a file, or words as in "man boy gentleman".')
    targets: WordSource | None = option(None, "list", "Words to rank between the two: a file, or the words.")
    series: str | None = option(None, "name", "Follow the targets through this series, in place of one space.")
    ratings: PathLike | None = option(None, "input", "A table of words and numbers to correlate the positions with.")
    other: WordSource = option((), "list", "One side of a second dimension, for the angle between the two.")
    other_versus: WordSource = option((), "list", "The other side of that second dimension.")

    def check(self) -> None:
        super().check()
        self.require("versus", "to give the other side's seeds")
        if self.given("other", "other_versus"):
            self.require("other", "with --other-versus")
            self.require("other_versus", "with --other")
        if self.series:
            self.forbid(["space"], "cannot go with --series")
            if not self.given("ratings", "other"):
                self.require("targets", "with --series, to say which words to follow")


@command("weat")
@dataclass(frozen=True, kw_only=True)
class WeatOptions(WithIntervals, Random, Cased, Listed, FromVectorFile, WithWordnet, Answers["Weat"]):
    """Test whether the targets X lean more to the attributes A, against B, than Y do (WEAT).

    A LIST is a word-list file, the words themselves, or the name of a list in --lists.
    """

    x: WordSource = option((), "list", "The first targets, such as male names.")
    y: WordSource = option((), "list", "The other targets, such as female names.")
    a: WordSource = option((), "list", "The attributes that X may be nearer, such as career words.")
    b: WordSource = option((), "list", "The other attributes, such as family words.")
    lists: PathLike | None = option(None, "input", "Named lists, as JSON or a table.")
    space: Words = option((), "texts", f"A space to test; repeat it for several. [default: {defaults.SPACE}]")
    permutations: int = option(
        10_000, "whole", "Random splits of X and Y, where there are too many to try all.", low=99, high=1_000_000
    )

    def check(self) -> None:
        super().check()
        for name in "xyab":
            self.require(name, "to give one of the four lists")
        if self.vectors is None:
            self.forbid(["raw"], "goes only with --vectors")
            object.__setattr__(self, "space", tuple(dict.fromkeys(self.space)) or (defaults.SPACE,))
        else:
            self.forbid(["space"], "cannot go with --vectors. Load the file as a space to test both")
        if len(self.space) > MOST_SPACES:
            raise OptionError("space", f"is given {len(self.space):,} times, over the limit of {MOST_SPACES}.")
