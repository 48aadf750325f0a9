"""Options of the atlas."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexfield.options.base import OptionError, option
from lexfield.options.command import Answers, command
from lexfield.options.common import Distributed, InSpace, Random

if TYPE_CHECKING:
    from lexfield.results.atlas import Atlas


@command("atlas")
@dataclass(frozen=True, kw_only=True)
class AtlasOptions(Distributed, Random, InSpace, Answers["Atlas"]):
    """Make a field for every word: how much of a space does WordNet explain, and what is the rest about?"""

    against: str | Sequence[str] = option(
        (), "texts", "Another space, to compare on the shared words. Repeat for more."
    )
    top: int = option(100, "whole", "How many of each word's nearest words to judge.", low=1, high=500)
    show: int = option(10, "whole", "How many themes and words to print.", low=1)
    save: bool = option(False, "flag", "Put `verdict` and `link` on each word's ten nearest edges.")
    yes: bool = option(False, "flag", "With --save: overwrite properties of those names that you set yourself.")
    cached: bool = option(False, "flag", "Refuse, instead of walking from every word, if the cache lacks the atlas.")

    def check(self) -> None:
        super().check()
        if len({self.space, *self.against}) <= len(self.against):
            raise OptionError("against", "must name other spaces than --space, each once.")
