"""Options of the command that compares two spaces, or two wordnets."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexfield.options.base import option
from lexfield.options.command import Answers, command
from lexfield.options.common import Cased, ComparesTop, InSpace, Seeded

if TYPE_CHECKING:
    from lexfield.results.comparison import Comparison
    from lexfield.results.wordnet_comparison import WordnetComparison


@command("compare")
@dataclass(frozen=True, kw_only=True)
class CompareOptions(Seeded, ComparesTop, Cased, InSpace, Answers["Comparison | WordnetComparison"]):
    """Compare one field in two spaces, on the words that both have, or under two wordnets."""

    against: str | None = option(None, "name", "The other space.")
    against_wordnet: str | None = option(None, "name", "The other wordnet, to see which verdicts depend on it.")

    def check(self) -> None:
        super().check()
        if self.against_wordnet:
            self.forbid(["against"], "cannot go with --against-wordnet: compare one thing at a time")
        else:
            self.require("against", "to name the other space, or --against-wordnet the other wordnet")
