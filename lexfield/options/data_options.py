"""Options of the commands that load, list or remove data, reach the server, or run a study or the page."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from lexfield import defaults
from lexfield.errors import InputError
from lexfield.files import PathLike
from lexfield.options.base import CommandOptions, OptionError, Options, WordSource, command, flag, option
from lexfield.options.common import Distributed, Listed
from lexfield.options.source_options import HOW_TO_READ, FromCorpus, FromModel, FromVectors, ReadsCorpus


@command("run", analysis=False)
@dataclass(frozen=True)
class RunOptions(CommandOptions):
    """Run a study file, and write its report, tables, figures and manifest."""

    study: PathLike | None = option(None, "input", "The study, in TOML.", positional=True)
    out: PathLike | None = option(None, "text", "The folder to write to.")
    cluster: str | None = option(None, "text", "A Dask scheduler for every step that can use one.")
    yes: bool = option(False, "flag", "Let the study leave its folder, overwrite files and change the graph.")
    allow: PathLike | Sequence[PathLike] = option((), "texts", "A folder of data that the study may use. Repeat it.")

    def __post_init__(self) -> None:
        given = self.allow if isinstance(self.allow, list | tuple) else [self.allow]
        object.__setattr__(self, "allow", [str(item) if isinstance(item, os.PathLike) else item for item in given])
        super().__post_init__()

    @property
    def allowed_folders(self) -> list[Path]:
        return [Path(folder).expanduser() for folder in cast(Sequence[str], self.allow)]

    def check(self) -> None:
        self.require("study", "to say what to run")
        self.require("out", "to say which folder to write to")
        for folder in self.allowed_folders:
            if not folder.is_dir():
                raise OptionError("allow", f"names {folder}, which is not a folder.")


SOURCES = ("corpus", "dictionary", "lexicon", "vectors")


@command("inspect", analysis=False)
@dataclass(frozen=True, kw_only=True)
class InspectOptions(Listed, FromVectors, ReadsCorpus, CommandOptions):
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


_SOURCES = ("vectors", "model", "corpus", "histwords")
_YES = "Also delete its saved fields and findings, and anything that you attached to it."


@command("load", analysis=False)
@dataclass(frozen=True, kw_only=True)
class LoadOptions(Distributed, Listed, FromCorpus, FromModel, FromVectors, CommandOptions):
    """Load an embedding space, a series of spaces, or another wordnet.

    With no options: WordNet 3.0 and the default space, minilm. Loading the same thing again does nothing, and an
    interrupted load finishes on the next run.
    """

    name: str | None = option(None, "name", "The new space's name.")
    series: str | None = option(
        None, "name", "The new series' name. Its spaces are called NAME/PERIOD.", refers_to="series"
    )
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
        None,
        "name",
        "With --lexicon, the new wordnet's name. Otherwise the wordnet to load the space for.",
        refers_to="wordnet",
    )
    lexicon: PathLike | None = option(
        None,
        "input",
        "A wordnet, glossary or thesaurus: WN-LMF, OBO, SKOS, a table, or an id such as oewn:2025+.",
        keyword=r"[\w-]+:[\w.+-]*",
    )
    over: str | None = option(
        None, "name", "Lay --lexicon over this wordnet, such as wn30, so that both give links.", refers_to="wordnet"
    )
    language: str | None = option(None, "text", "The language of --lexicon, such as es, if its file does not say.")
    counts: bool = option(
        False, "flag", f"Corpus: write USES edges from documents to words, even past {defaults.MOST_USES_EDGES:,}."
    )
    replace: bool = option(False, "flag", "Replace a space or a wordnet of the same name, once the new one is whole.")
    yes: bool = option(False, "flag", _YES)

    @property
    def kind(self) -> str:
        """The kind of source, which is the default model's where none is given."""
        return next(iter(self.given("vectors", "corpus", "histwords", "endpoint")), "model")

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
        if self.corpus is None:
            self.forbid(["counts"], "goes with --corpus. Add it to the command that loaded the space")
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
class SpacesOptions(CommandOptions):
    """List the spaces and wordnets that are loaded, and the saved fields and findings."""

    wordnets: bool = option(False, "flag", "List only the wordnets, which JSON and CSV then hold.")


@command("drop", analysis=False)
@dataclass(frozen=True)
class DropOptions(CommandOptions):
    """Remove a space, a series, a saved field or finding, or a wordnet."""

    kind: str | None = option(
        None, "text", "What to drop.", choices=("space", "series", "field", "finding", "wordnet"), positional=True
    )
    name: str | None = option(None, "name", "Its name.", positional=True)
    yes: bool = option(False, "flag", _YES)

    def check(self) -> None:
        if not (self.kind and self.name):
            raise InputError("Say what to drop, as in: drop space NAME")


@command("export", analysis=False)
@dataclass(frozen=True)
class ExportOptions(CommandOptions):
    """Write a space's vectors as word2vec text, which gensim, R and `load --vectors` read."""

    file: PathLike | None = option(None, "output", "The file to write.", positional=True)
    space: str = option(defaults.SPACE, "name", "The embedding space.", refers_to="space")
    replace: bool = option(False, "flag", "Overwrite a file that has other contents.")

    def check(self) -> None:
        if not self.file:
            raise InputError("Name the file to write, as in: export novels.vec --space novels")
        # Other programs go by the ending, and would misread plain text under any of these.
        if (ending := Path(self.file).suffix.lower()) in (".bin", ".bz2", ".csv", ".gz", ".npy", ".xz", ".zip"):
            raise InputError(f"export writes plain word2vec text, and not {ending}. End the name in .vec or .txt.")


@command("cypher", analysis=False)
@dataclass(frozen=True)
class CypherOptions(CommandOptions):
    """Run a Cypher query. It cannot change anything without --write."""

    query: str = option("", "text", "The query.", positional=True)
    parameters: dict[str, Any] | None = option(None, "mapping", "Values for the query's $names, as a JSON object.")
    write: bool = option(False, "flag", "Allow the query to change the database.")

    def check(self) -> None:
        if not self.query.strip():
            raise InputError('Give a query, as in: cypher "MATCH (s:Space) RETURN s.name"')


@command("browser", analysis=False)
@dataclass(frozen=True, kw_only=True)
class BrowserOptions(CommandOptions):
    """Open Neo4j Browser on a guide of useful queries, and show the login."""

    no_open: bool = option(False, "flag", "Only show the address.")


@command("server start", analysis=False)
@dataclass(frozen=True)
class StartOptions(CommandOptions):
    """Start the local server. Any command that needs it does this by itself."""


@command("server stop", analysis=False)
@dataclass(frozen=True)
class StopOptions(CommandOptions):
    """Stop the local server. Its data stays."""


@command("server status", analysis=False)
@dataclass(frozen=True)
class StatusOptions(CommandOptions):
    """Say whether the server is running, and where."""


PORT = 7470
_PROXY_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-zA-Z0-9.-]+)(?P<port>:[0-9]{1,5})?(?P<path>/[\w.~%@+/-]*)?", re.ASCII
)
_USUAL_PORTS = {"http": ":80", "https": ":443"}


@dataclass(frozen=True, kw_only=True)
class ExploreOptions(Options):
    """Look at fields, texts and word lists on a local web page.

    It runs until Ctrl-C, and listens only on this computer.
    """

    port: int | None = option(None, "whole", f"The port, if not {PORT} or else any free one.", low=0, high=65_535)
    folder: PathLike = option(".", "input", "Where review files are kept. The page can use no other files.")
    no_open: bool = option(False, "flag", "Only show the address.")
    proxy_url: str | None = option(
        None, "text", "The page's address behind a proxy, such as https://HUB/user/NAME/proxy/{port}/ on JupyterHub."
    )

    def proxy_url_at(self, port: int) -> str | None:
        """Return that address for the port in use, spelt as a browser would spell it."""
        if self.proxy_url is None:
            return None
        if not (url := _PROXY_URL.fullmatch(self.proxy_url.replace("{port}", str(port)))):
            raise OptionError(
                "proxy_url", "must be a whole address, as in https://hub.example.org/user/ann/proxy/{port}/."
            )
        own_port = "" if url["port"] in (None, _USUAL_PORTS[url["scheme"]]) else url["port"]
        return f"{url['scheme']}://{url['host'].lower()}{own_port}{(url['path'] or '').rstrip('/')}/"

    def check(self) -> None:
        self.proxy_url_at(PORT)
        if not self.inputs()["folder"].is_dir():
            raise OptionError("folder", f"names {self.folder}, which is not a folder.")
