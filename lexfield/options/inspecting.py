"""Options of the command that shows how a file would be read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexfield.errors import InputError
from lexfield.files import PathLike
from lexfield.options.base import OptionError, WordSource, flag, option
from lexfield.options.command import Answers, command
from lexfield.options.common import Listed
from lexfield.options.sources.corpus import HOW_TO_READ, ReadsCorpus
from lexfield.options.sources.vectors import FromVectors

if TYPE_CHECKING:
    from lexfield.results.inspection import Inspection

SOURCES = ("corpus", "dictionary", "lexicon", "vectors")


@command("inspect", analysis=False)
@dataclass(frozen=True, kw_only=True)
class InspectOptions(Listed, FromVectors, ReadsCorpus, Answers["Inspection"]):
    """Show how a corpus, a dictionary, a wordnet or a vector file would be read. Nothing is loaded."""

    dictionary: WordSource | None = option(None, "source", "A word list, a table of categories or weights, or a .dic.")
    lexicon: PathLike | None = option(None, "input", "A wordnet, a thesaurus or a glossary.")
    name: str | None = option(None, "name", "Of a dictionary's categories, the one to read.")
    language: str | None = option(None, "text", "The language of the file, such as es, if it does not say.")
    show: int = option(5, "whole", "How many documents or words to show.", low=1, high=1000)

    def check(self) -> None:
        sources = self.given(*SOURCES)
        if not sources:
            raise InputError("Say what to inspect, with --corpus, --dictionary, --lexicon or --vectors.")
        if len(sources) > 1:
            raise OptionError(sources[1], f"cannot go with {flag(sources[0])}: inspect one at a time.")
        if self.corpus is None:
            self.forbid([*HOW_TO_READ, "where"], "goes only with --corpus")
        super().check()
