"""Options of the commands that change or inspect the database."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexfield import defaults
from lexfield.errors import InputError
from lexfield.files import PathLike
from lexfield.options.base import OptionError, WordSource, flag, option
from lexfield.options.command import Answers, command
from lexfield.options.common import Distributed, Listed
from lexfield.options.sources.training import FromCorpus
from lexfield.options.sources.vectors import FromModel, FromVectors

if TYPE_CHECKING:
    from lexfield.results.loading import Dropped, Loaded, Spaces


_SOURCES = ("vectors", "model", "corpus", "histwords")
_YES = "Also delete its saved fields and anything that you attached to it."


@command("load", analysis=False)
@dataclass(frozen=True, kw_only=True)
class LoadOptions(Distributed, Listed, FromCorpus, FromModel, FromVectors, Answers["Loaded"]):
    """Load an embedding space, a series of spaces, or another wordnet.

    With no options: WordNet 3.0 and the default space, minilm. Loading the same thing again does nothing, and an
    interrupted load finishes on the next run.
    """

    name: str | None = option(None, "name", "The new space's name.")
    series: str | None = option(None, "name", "The new series' name. Its spaces are called NAME/PERIOD.")
    size: int | None = option(
        None,
        "whole",
        f"Keep this many of the most frequent words ({defaults.SIZE:,} unless --vocabulary names them).",
        low=2,
        high=defaults.MAX_WORDS,
    )
    neighbours: int = option(defaults.NEIGHBOURS, "whole", "Edges from each word.", low=1, high=defaults.MAX_NEIGHBOURS)
    vocabulary: WordSource | None = option(None, "source", "Exactly the words to keep; turns the filters off.")
    wordnet: str | None = option(
        None, "name", "With --lexicon, the new wordnet's name. Otherwise the wordnet to load the space for."
    )
    lexicon: PathLike | None = option(
        None,
        "input",
        "A wordnet, glossary or thesaurus: WN-LMF, OBO, SKOS, a table, or an id such as oewn:2025+.",
        keyword=r"[\w-]+:[\w.+-]*",
    )
    over: str | None = option(None, "name", "Lay --lexicon over this wordnet, such as wn30, so that both give links.")
    language: str | None = option(None, "text", "The language of --lexicon, such as es, if its file does not say.")
    replace: bool = option(False, "flag", "Replace a space or a wordnet of the same name, once the new one is whole.")
    yes: bool = option(False, "flag", _YES)

    @property
    def kind(self) -> str:
        """The kind of source, which is the default model's where none is given."""
        return next(iter(self.given("vectors", "corpus", "histwords")), "model")

    @property
    def has_source(self) -> bool:
        return bool(self.given(*_SOURCES))

    def check(self) -> None:
        self._check_wordnet()
        sources = self.given(*_SOURCES)
        if len(sources) > 1:
            raise OptionError(sources[1], f"cannot go with {flag(sources[0])}: a space has one source.")
        if self.series:
            self.forbid(["name"], "cannot go with --series, which names its own spaces")
            if sources not in (["corpus"], ["histwords"]):
                raise OptionError("series", "needs --corpus or --histwords.")
        else:
            self.forbid(["histwords"], "needs --series NAME")
            if sources:
                self.require("name", f"with {flag(sources[0])}, to call the new space by")
            elif self.name not in (None, defaults.SPACE):
                raise OptionError("name", "needs a source: --vectors, --model or --corpus.")
        super().check()
        if self.size and self.size <= self.neighbours:
            raise OptionError("size", f"must be greater than --neighbours, which is {self.neighbours}.")

    def _check_wordnet(self) -> None:
        if not self.lexicon:
            self.forbid(["over"], "goes with --lexicon, which it lays over another wordnet")
            self.forbid(["language"], "goes with --lexicon. A space is in the language of its --wordnet")
            if self.wordnet not in (None, defaults.WORDNET) and not self.has_source:
                raise OptionError("wordnet", "needs --lexicon to load a wordnet, or a source to load a space for it.")
            return
        self.require("wordnet", "with --lexicon, to call the new wordnet by")
        if self.wordnet == defaults.WORDNET:
            raise OptionError("wordnet", f"is {defaults.WORDNET}, which is WordNet 3.0's name. Choose another.")
        if not self.has_source:
            own = ("wordnet", "lexicon", "over", "language", "encoding", "replace", "yes")
            self.forbid([name for name in vars(self) if name not in own], "is for a space, and needs its source")


@command("spaces", analysis=False)
@dataclass(frozen=True)
class SpacesOptions(Answers["Spaces"]):
    """List the spaces and wordnets that are loaded, and the saved fields."""

    wordnets: bool = option(False, "flag", "List only the wordnets, which JSON and CSV then hold.")


@command("drop", analysis=False)
@dataclass(frozen=True)
class DropOptions(Answers["Dropped"]):
    """Remove a space, a series, a saved field or a wordnet."""

    kind: str | None = option(
        None, "text", "What to drop.", choices=("space", "series", "field", "wordnet"), positional=True
    )
    name: str | None = option(None, "name", "Its name.", positional=True)
    yes: bool = option(False, "flag", _YES)

    def check(self) -> None:
        if not (self.kind and self.name):
            raise InputError("Say what to drop, as in: drop space NAME")
