"""Options of the commands that change or inspect the database."""

from dataclasses import dataclass
from typing import Any

from lexfield import defaults
from lexfield.errors import InputError
from lexfield.files import PathLike
from lexfield.options.base import OptionError, Options, WordSource, flag, option
from lexfield.options.common import Distributed, Listed, Random

_YES = "Agree to lose the saved fields, and your own relationships, on what goes."
TRAINING = ("window", "min_count", "shift", "gamma", "dimensions", "random_seed")
READING = ("one_per_line", "text_column", "period_column", "period_size")


@dataclass(frozen=True, kw_only=True)
class LoadOptions(Distributed, Random, Listed):
    """Load WordNet and an embedding space, or a series of spaces.

    With no options: WordNet 3.0 and the default space, minilm. Loading the same thing again does nothing, and an
    interrupted load finishes on the next run.
    """

    name: str | None = option(None, "name", "The new space's name.")
    series: str | None = option(None, "name", "The new series' name. Its spaces are called NAME/PERIOD.")
    vectors: Any = option(None, "source", "A word2vec, GloVe, fastText .vec or .npy file, packed or not.")
    model: PathLike | None = option(None, "text", "A Hugging Face id, or a folder, with an ONNX model and a tokenizer.")
    corpus: PathLike | None = option(None, "input", "Text to train on: a file, a folder, a CSV or JSON Lines.")
    histwords: PathLike | None = option(None, "input", "A HistWords folder, for --series.")
    size: int | None = option(
        None,
        "whole",
        f"Keep this many of the most frequent words ({defaults.SIZE:,} unless --vocabulary names them).",
        low=2,
        high=defaults.MAX_WORDS,
    )
    neighbours: int = option(defaults.NEIGHBOURS, "whole", "Edges from each word.", low=1, high=defaults.MAX_NEIGHBOURS)
    vocabulary: WordSource | None = option(None, "source", "Exactly the words to keep; turns the filters off.")
    replace: bool = option(False, "flag", "Replace a space of the same name, once the new one is whole.")
    yes: bool = option(False, "flag", _YES)
    words: WordSource | None = option(None, "source", "The word of each row of a .npy array.")
    member: str | None = option(None, "text", "The file to read in a .zip that holds several.")
    window: int = option(4, "whole", "Corpus: context words on each side.", low=1, high=50)
    min_count: int = option(20, "whole", "Corpus: drop words seen fewer times.", low=1)
    shift: float = option(0.0, "number", "Corpus: subtract this from PMI.", low=0)
    gamma: float = option(0.0, "number", "Corpus: the power of the singular values.", low=0, high=2)
    dimensions: int = option(300, "whole", "Corpus: vector width.", low=2, high=defaults.MAX_DIMENSIONS)
    phrases: WordSource | None = option(None, "source", "Corpus: phrases to merge into single words, one a line.")
    one_per_line: bool = option(False, "flag", "Corpus: each line is a document. Otherwise a blank line ends one.")
    text_column: str | None = option(None, "text", "Corpus: the column or key that holds the text.")
    period_column: str | None = option(None, "text", "Corpus: the column or key that holds the year or period.")
    period_size: int | None = option(None, "whole", "Corpus: years in a period, such as 10.", low=1)

    def check(self) -> None:
        sources = self.given("vectors", "model", "corpus", "histwords")
        if len(sources) > 1:
            raise OptionError(sources[1], f"cannot go with {flag(sources[0])}: a space has one source.")
        if self.series:
            self.forbid(["name"], "cannot go with --series, which names its own spaces")
            if sources not in (["corpus"], ["histwords"]):
                raise OptionError("series", "needs --corpus or --histwords.")
        else:
            self.forbid(["histwords", "period_column", "period_size"], "needs --series NAME")
            if sources:
                self.require("name", f"with {flag(sources[0])}, to call the new space by")
            elif self.name not in (None, defaults.SPACE):
                raise OptionError("name", "needs a source: --vectors, --model or --corpus.")
        if sources != ["vectors"]:
            self.forbid(["words", "member"], "goes only with --vectors")
        if sources != ["corpus"]:
            self.forbid([*TRAINING, *READING, "phrases"], "goes only with --corpus")
        if self.period_size:
            self.require("period_column", "with --period-size")
        if self.period_column:
            self.require("text_column", "with --period-column")
        if self.size and self.size <= self.neighbours:
            raise OptionError("size", f"must be greater than --neighbours, which is {self.neighbours}.")


@dataclass(frozen=True)
class SpacesOptions(Options):
    """List the spaces that are loaded, and the fields saved on them."""


@dataclass(frozen=True)
class DropOptions(Options):
    """Remove a space, a series or a saved field."""

    kind: str | None = option(None, "text", "What to drop.", choices=("space", "series", "field"), positional=True)
    name: str | None = option(None, "name", "Its name.", positional=True)
    yes: bool = option(False, "flag", _YES)

    def check(self) -> None:
        if not (self.kind and self.name):
            raise InputError("Say what to drop, as in: drop space NAME")


@dataclass(frozen=True)
class CypherOptions(Options):
    """Run a Cypher query. It cannot change anything without --write."""

    query: str = option("", "text", "The query.", positional=True)
    parameters: dict[str, Any] | None = option(None, "mapping", "Values for the query's $names, as a JSON object.")
    write: bool = option(False, "flag", "Allow the query to change the database.")

    def check(self) -> None:
        if not self.query.strip():
            raise InputError('Give a query, as in: cypher "MATCH (s:Space) RETURN s.name"')


@dataclass(frozen=True, kw_only=True)
class BrowserOptions(Options):
    """Open Neo4j Browser on a guide of useful queries, and show the login."""

    no_open: bool = option(False, "flag", "Only show the address.")


@dataclass(frozen=True)
class StartOptions(Options):
    """Start the local server. Any command that needs it does this by itself."""


@dataclass(frozen=True)
class StopOptions(Options):
    """Stop the local server. Its data stays."""


@dataclass(frozen=True)
class StatusOptions(Options):
    """Say whether the server is running, and where."""


@dataclass(frozen=True)
class RunOptions(Options):
    """Run a study file, and write its report, tables, figures and manifest."""

    study: PathLike | None = option(None, "input", "The study, in TOML.", positional=True)
    out: PathLike | None = option(None, "text", "The folder to write to.")
    cluster: str | None = option(None, "text", "A Dask scheduler for every step that can use one.")

    def check(self) -> None:
        self.require("study", "to say what to run")
        self.require("out", "to say which folder to write to")
