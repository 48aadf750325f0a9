"""Options of the command that counts a word's senses in a text."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexfield.errors import InputError
from lexfield.files import PathLike
from lexfield.options.base import OptionError, Options, option
from lexfield.options.command import Answers, command
from lexfield.options.common import Encoded
from lexfield.options.texts import ComparesGroups, InSpaceOrSeries, LeavesPhrasesOut

if TYPE_CHECKING:
    from lexfield.results.uses import WordUses

FIRST_SAMPLE = 60
MOST_CODED = 5_000
NO_MODEL = "none"


@dataclass(frozen=True)
class WordFirst(Options):
    word: str = option("", "text", "A word, a phrase or a pattern. It stands for all its inflections.", positional=True)


@command("uses")
@dataclass(frozen=True, kw_only=True)
class UsesOptions(Encoded, ComparesGroups, LeavesPhrasesOut, InSpaceOrSeries, WordFirst, Answers["WordUses"]):
    """Sort a word's uses into kinds and, once you have coded a sample, estimate each sense's share."""

    review: PathLike | None = option(None, "output", "A CSV of lines to fill `sense` in. Each run learns from them.")
    sample: int | None = option(
        None,
        "whole",
        f"Add random lines to the review file, until this many wait to be coded. A new file gets {FIRST_SAMPLE}.",
        low=1,
        high=MOST_CODED,
    )
    second_coder: str | None = option(None, "text", "The column of a second coder's labels, if it is not `sense2`.")
    kinds: int = option(5, "whole", "How many kinds the first look sorts the uses into, at most.", low=2, high=20)
    model: PathLike | None = option(
        None,
        "text",
        f"The model that reads each line: a Hugging Face id, a folder or `{NO_MODEL}`. English has a default.",
    )
    export: PathLike | None = option(None, "output", "Write every use, with its label, to this CSV.")
    replace: bool = option(False, "flag", "Let --export overwrite a file with other contents.")

    def check(self) -> None:
        super().check()
        if not self.word.strip():
            raise InputError("No word was given. Name one, as in: uses station")
        if self.series:
            self.forbid(["by", "split"], "cannot go with --series, whose periods are the groups")
        if not self.by:
            self.forbid(["split"], "needs --by")
        if not self.by and not self.series:
            self.forbid(["unit", "control"], "needs --by or --series")
        if self.review is None:
            self.forbid(["sample", "second_coder", "export"], "needs --review")
        elif self.export == self.review:
            raise OptionError("export", "would overwrite the review file. Choose another file.")
