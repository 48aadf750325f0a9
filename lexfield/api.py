"""The Python API. Each command is a method with the same options, since both are built on one options class."""

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar, cast

from lexfield.options import analyses, classes, loading
from lexfield.options.base import Options, specs
from lexfield.progress import Progress
from lexfield.workflows.catalogue import COMMANDS

if TYPE_CHECKING:
    from lexfield.results.classes import Benchmark, Typicality
    from lexfield.results.comparison import Comparison
    from lexfield.results.contrast import Contrast
    from lexfield.results.expansion import Expansion
    from lexfield.results.explanation import Explanation
    from lexfield.results.field import Field
    from lexfield.results.graphs import Communities, Stats
    from lexfield.results.loading import Dropped, Loaded, Spaces
    from lexfield.results.server import BrowserLogin, QueryResult, ServerStatus
    from lexfield.results.structure import Structure, Transfer
    from lexfield.results.study import Study
    from lexfield.results.timeline import Timeline
    from lexfield.workflows.session import Session

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class _Connected:
    def __init__(self, session: "Session") -> None:
        self._session = session


def _method(
    options: Callable[Arguments, Options], returns: type[Answer]
) -> Callable[Concatenate[Any, Arguments], Answer]:
    """Make a method that takes an options class's parameters. `returns` only informs type checkers."""
    (command,) = (command for command in COMMANDS.values() if command.options is options)

    def method(owner: _Connected, /, *values: Arguments.args, **named: Arguments.kwargs) -> Any:
        return command.run(owner._session, options(*values, **named))

    owner = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    method.__dict__["__signature__"] = inspect.Signature([owner, *inspect.signature(options).parameters.values()])
    method.__name__ = method.__qualname__ = command.name.split()[-1]
    described = "".join(f"\n{name}: {spec.help}" for name, spec in specs(options).items())
    method.__doc__ = f"{inspect.getdoc(options)}\n{described}"
    return method


class Classes(_Connected):
    """The word-class commands."""

    expand = _method(classes.ExpandOptions, cast("type[Expansion]", None))
    benchmark = _method(classes.BenchmarkOptions, cast("type[Benchmark]", None))
    typicality = _method(classes.TypicalityOptions, cast("type[Typicality]", None))


class Server(_Connected):
    """The local server."""

    start = _method(loading.StartOptions, cast("type[ServerStatus]", None))
    stop = _method(loading.StopOptions, cast("type[ServerStatus]", None))
    status = _method(loading.StatusOptions, cast("type[ServerStatus]", None))


class Graph(_Connected):
    """WordNet and any number of spaces in one Neo4j. `connect` makes one. Use it from one thread at a time."""

    load = _method(loading.LoadOptions, cast("type[Loaded]", None))
    spaces = _method(loading.SpacesOptions, cast("type[Spaces]", None))
    drop = _method(loading.DropOptions, cast("type[Dropped]", None))
    field = _method(analyses.FieldOptions, cast("type[Field]", None))
    explain = _method(analyses.ExplainOptions, cast("type[Explanation]", None))
    contrast = _method(analyses.ContrastOptions, cast("type[Contrast]", None))
    compare = _method(analyses.CompareOptions, cast("type[Comparison]", None))
    stats = _method(analyses.StatsOptions, cast("type[Stats]", None))
    communities = _method(analyses.CommunitiesOptions, cast("type[Communities]", None))
    structure = _method(analyses.StructureOptions, cast("type[Structure]", None))
    transfer = _method(analyses.TransferOptions, cast("type[Transfer]", None))
    timeline = _method(analyses.TimelineOptions, cast("type[Timeline]", None))
    run = _method(loading.RunOptions, cast("type[Study]", None))
    cypher = _method(loading.CypherOptions, cast("type[QueryResult]", None))
    browser = _method(loading.BrowserOptions, cast("type[BrowserLogin]", None))

    @cached_property
    def classes(self) -> Classes:
        return Classes(self._session)

    @cached_property
    def server(self) -> Server:
        return Server(self._session)

    def close(self) -> None:
        """Close the connection. The local server goes on running."""
        self._session.close()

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
    from lexfield.store.database import Address
    from lexfield.workflows.session import Session

    return Graph(Session(Address.given(uri, username, password), progress or Progress()))
