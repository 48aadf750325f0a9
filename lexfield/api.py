"""The Python API. Each command is a method with the same options, since both are built on one options class."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property
from inspect import Parameter, Signature, getdoc, signature
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar, cast

from lexfield import defaults
from lexfield.errors import InputError, LexfieldError, did_you_mean
from lexfield.files import PathLike
from lexfield.notes import collecting
from lexfield.options import data_options, field_options, list_options, option_text, text_options
from lexfield.options.base import CommandOptions, output_path, specs
from lexfield.options.catalogue import COMMANDS
from lexfield.options.option_text import in_python, reworded
from lexfield.progress import Progress

if TYPE_CHECKING:
    import pandas as pd

    from lexfield.features.atlas.atlas_result import Atlas
    from lexfield.features.atlas.atlas_series import AtlasSeries
    from lexfield.features.changes.changes import Changes
    from lexfield.features.classes.benchmark_result import Benchmark, Typicality
    from lexfield.features.classes.expand import Expansion
    from lexfield.features.classes.score_result import Scores
    from lexfield.features.data.export import Exported
    from lexfield.features.data.inspection import Inspection
    from lexfield.features.data.load_result import Dropped, Loaded, Spaces
    from lexfield.features.data.server import BrowserLogin, QueryResult, ServerStatus
    from lexfield.features.dimensions.contrast_result import Contrast
    from lexfield.features.dimensions.contrast_series import ContrastSeries
    from lexfield.features.dimensions.weat_result import Weat
    from lexfield.features.field.compare import Comparison
    from lexfield.features.field.compare_wordnets import WordnetComparison
    from lexfield.features.field.explain import Explanation
    from lexfield.features.field.field_result import Field
    from lexfield.features.graphs.stats import Communities, Stats
    from lexfield.features.graphs.structure import Structure, Transfer
    from lexfield.features.groups.collocate_list import CollocateList
    from lexfield.features.groups.groups import Groups
    from lexfield.features.groups.lines import Lines
    from lexfield.features.groups.timeline_result import Timeline
    from lexfield.features.uses.uses_result import WordUses
    from lexfield.library import Library
    from lexfield.study.study_result import Study

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class _Connected:
    def __init__(self, library: "Library") -> None:
        self._library = library

    def call(self, options: CommandOptions) -> Any:
        """Run the command that these options belong to."""
        if isinstance(options, data_options.RunOptions):
            from lexfield.study.run import run

            return run(self._library, options)
        from lexfield.dispatch import answer

        return answer(self._library, options)


def _method(
    options: Callable[Arguments, CommandOptions], gives: Answer
) -> Callable[Concatenate[Any, Arguments], Answer]:
    """Make a method that takes an options class's parameters.

    `gives` only tells a type checker the result's class, which is too slow to import when Lexfield starts.
    """
    command = cast(type[CommandOptions], options).command

    def method(owner: _Connected, /, *values: Arguments.args, **named: Arguments.kwargs) -> Any:
        try:
            return owner.call(options(*values, **named))
        except LexfieldError as error:
            error.args = (reworded(error.message, in_python),)
            # The fault is in the input, so Lexfield's own frames would only bury the message.
            raise error.with_traceback(None) from None

    owner = Parameter("self", Parameter.POSITIONAL_ONLY)
    method.__dict__["__signature__"] = Signature([owner, *signature(options).parameters.values()])
    method.__name__ = method.__qualname__ = command.name.split()[-1]
    described = "".join(f"\n{name}: {spec.help}" for name, spec in specs(options).items())
    method.__doc__ = f"{getdoc(options)}\n{described}"
    return method


def _options(command: str, values: dict[str, Any]) -> CommandOptions:
    if command not in COMMANDS:
        raise InputError(f"There is no command {command!r}.{did_you_mean(command, COMMANDS)}")
    return COMMANDS[command].options(**values)


class Classes(_Connected):
    """The word-class commands."""

    expand = _method(list_options.ExpandOptions, cast("Expansion", ...))
    score = _method(list_options.ScoreOptions, cast("Scores", ...))
    benchmark = _method(list_options.BenchmarkOptions, cast("Benchmark", ...))
    typicality = _method(list_options.TypicalityOptions, cast("Typicality", ...))

    def answer(self, review: PathLike, word: str, keep: bool | None, category: str | None = None) -> None:
        """Write yes or no beside a word in a review file, or take the answer back with None."""
        from lexfield.loaders.lists.reviews import record_answer

        record_answer(output_path(review), word, keep, category)

    def reviewed(self, review: PathLike) -> tuple[list[str], dict[str, bool]]:
        """Return the typed members that a review file was begun for, and each answered word's answer."""
        from lexfield.loaders.lists.reviews import read_review

        found = read_review(output_path(review))
        return found.members(), found.answers()


class Server(_Connected):
    """The local server."""

    start = _method(data_options.StartOptions, cast("ServerStatus", ...))
    stop = _method(data_options.StopOptions, cast("ServerStatus", ...))
    status = _method(data_options.StatusOptions, cast("ServerStatus", ...))


class Graph(_Connected):
    """Wordnets and spaces in one Neo4j. `connect` makes one, and any number of threads can share it."""

    inspect = _method(data_options.InspectOptions, cast("Inspection", ...))
    load = _method(data_options.LoadOptions, cast("Loaded", ...))
    spaces = _method(data_options.SpacesOptions, cast("Spaces", ...))
    export = _method(data_options.ExportOptions, cast("Exported", ...))
    drop = _method(data_options.DropOptions, cast("Dropped", ...))
    field = _method(field_options.FieldOptions, cast("Field", ...))
    explain = _method(field_options.ExplainOptions, cast("Explanation", ...))
    contrast = _method(list_options.ContrastOptions, cast("Contrast | ContrastSeries", ...))
    weat = _method(list_options.WeatOptions, cast("Weat", ...))
    compare = _method(field_options.CompareOptions, cast("Comparison | WordnetComparison", ...))
    atlas = _method(field_options.AtlasOptions, cast("Atlas | AtlasSeries", ...))
    stats = _method(field_options.StatsOptions, cast("Stats", ...))
    communities = _method(field_options.CommunitiesOptions, cast("Communities", ...))
    structure = _method(field_options.StructureOptions, cast("Structure", ...))
    transfer = _method(field_options.TransferOptions, cast("Transfer", ...))
    timeline = _method(text_options.TimelineOptions, cast("Timeline", ...))
    groups = _method(text_options.GroupsOptions, cast("Groups", ...))
    changes = _method(text_options.ChangesOptions, cast("Changes", ...))
    collocates = _method(text_options.CollocatesOptions, cast("CollocateList", ...))
    lines = _method(text_options.LinesOptions, cast("Lines", ...))
    uses = _method(text_options.UsesOptions, cast("WordUses", ...))
    run = _method(data_options.RunOptions, cast("Study", ...))
    cypher = _method(data_options.CypherOptions, cast("QueryResult", ...))
    browser = _method(data_options.BrowserOptions, cast("BrowserLogin", ...))

    @cached_property
    def classes(self) -> Classes:
        return Classes(self._library)

    @cached_property
    def server(self) -> Server:
        return Server(self._library)

    def vectors(self, space: str = defaults.SPACE) -> "pd.DataFrame":
        """Return a space's vectors, each of length 1, with a row for each word."""
        from lexfield import lookups

        return lookups.vectors(self._library, space)

    def coded_uses(self, review: PathLike) -> list[dict[str, str | int | None]]:
        """Return each line of a review file of `uses`, in order, with its `sense` and the `key` that names it."""
        from lexfield.loaders.lists.coded_lines import listed_lines

        return listed_lines(output_path(review))

    def code_use(self, review: PathLike, key: str, sense: str | None) -> None:
        """Write a label beside one line of a review file of `uses`, or take it back with None."""
        from lexfield.loaders.lists.coded_lines import record_sense

        record_sense(output_path(review), key, sense)

    def complete(self, typed: str, space: str = defaults.SPACE) -> list[str]:
        """Return a few of a space's words that begin so: the word itself, and then the commonest."""
        from lexfield.lexicon.completion import completions

        return completions(self._library.space(space), typed)

    def last_write(self) -> str:
        """Return a mark that changes whenever anyone writes to the graph."""
        return self._library.database.last_write()

    def words_in(self, text: str) -> tuple[list[str], list[str]]:
        """Return the words of a text, read as a list file is, and any notes on how it was read."""
        from lexfield.loaders.lists.word_lists import words_in_text

        with collecting() as told:
            return words_in_text(text), told.notes

    def examples(self, space: str = defaults.SPACE, wordnet: str | None = None) -> list[list[str]]:
        """Return a few seed lists that the space and the wordnet both have."""
        from lexfield.lexicon.completion import examples

        return examples(self._library.pairing(space, wordnet))

    def senses(self, word: str, wordnet: str | None = None) -> dict[str, str]:
        """Return each sense of a word, as it is typed in a seed, with its definition."""
        from lexfield import lookups

        return lookups.senses(self._library, word, wordnet)

    def columns(self, space: str) -> dict[str, int]:
        """Return the metadata columns of a corpus space, each with its number of distinct values."""
        from lexfield import lookups

        return lookups.columns(self._library, space)

    def browser_at(self, word: str, space: str = defaults.SPACE) -> "BrowserLogin":
        """Return a login to Neo4j Browser whose address holds a query for a word's neighbours and senses."""
        from lexfield import lookups

        return lookups.at_word(self.browser(no_open=True), word, space)

    def command_line(self, command: str, /, **options: Any) -> str:
        """Return the shell's line for a command, such as `classes expand`, with these options."""
        return option_text.command_line(_options(command, options))

    def study_step(self, command: str, /, **options: Any) -> str:
        """Return the table of a study file for a command with these options."""
        return option_text.study_step(_options(command, options))

    def holding_at_most(self, size: int) -> AbstractContextManager[None]:
        """After the block, let go of the arrays that have gone unused the longest, beyond so many bytes."""
        from lexfield.lexicon.memo import holding_at_most

        return holding_at_most(size)

    def close(self) -> None:
        """Close the connection. The local server goes on running."""
        self._library.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def connect(
    uri: str | None = None,
    username: str | None = None,
    password: str | None = None,
    *,
    progress: Progress | None = None,
) -> Graph:
    """Return the graph at `uri`, or at NEO4J_URI, or else on the local server. It is reached when first needed."""
    from lexfield.library import Library
    from lexfield.store.database import Address

    return Graph(Library(Address.given(uri, username, password), progress or Progress()))
