"""The local server, Browser, and users' own queries."""

import webbrowser
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import pandas as pd

from lexfield.errors import InputError
from lexfield.features.data.query_notes import query_notes
from lexfield.library import Library
from lexfield.notes import note
from lexfield.options.data_options import BrowserOptions, CypherOptions
from lexfield.output.graphml import to_graphml
from lexfield.output.parts import Rows, Value, facts
from lexfield.output.result import Result
from lexfield.output.tables import Table, heading, to_csv
from lexfield.store.adhoc import Subgraph, run_query
from lexfield.store.server.process import LocalServer


class _Facts(Result):
    """A result that is a few named values."""

    def summary(self) -> list[str]:
        return [f"{heading(name)}: {value}" for name, value in self.data().items() if isinstance(value, str)]


@dataclass(frozen=True, eq=False, repr=False)
class ServerStatus(_Facts):
    """Where the server is. The password is never part of it."""

    PARTS = facts(
        "facts",
        Value("running", "Whether it is"),
        Value("uri", "Its Bolt address"),
        Value("browser", "Neo4j Browser's address"),
        Value("username", "To log in with"),
        Value("password_file", "Where the local server's password is"),
        Value("pid", "The local server's process"),
        Value("home", "Its folder"),
        Value("gds_version", "Of Graph Data Science"),
        Value("problem", "Why a server that is running cannot be used"),
    )

    running: bool
    uri: str | None = None
    browser: str | None = None
    username: str | None = None
    password_file: str | None = None
    pid: int | None = None
    home: str | None = None
    gds_version: str | None = None
    problem: str | None = None

    @property
    def title(self) -> str:
        if self.problem:
            return f"Neo4j has failed (pid {self.pid})"
        state = "running" if self.uri else "starting or stopping" if self.running else "stopped"
        return f"Neo4j is {state}" + (f" (pid {self.pid})" if self.pid else "")


@dataclass(frozen=True, eq=False, repr=False)
class BrowserLogin(_Facts):
    """How to get into Browser. Only the local server's password is given."""

    PARTS = facts(
        "facts",
        Value("url", "Browser's address"),
        Value("username", "To log in with"),
        Value("password", "The local server's, or else null"),
    )

    url: str
    username: str
    password: str | None
    title = "Neo4j Browser"

    def __repr__(self) -> str:
        # A notebook's output is often shared, so there the password has to be asked for.
        return f"{self.title}: {self.url}\nLog in as {self.username}, with this result's `.password`."

    def _repr_html_(self) -> Any:
        return None


@dataclass(frozen=True, eq=False, repr=False)
class QueryResult(Result):
    """A query's rows. Iterating gives each as a dict, and `table` is a DataFrame.

    JSON is a list of them, in which a node is its properties, and a path a list of nodes and relationships.
    """

    PARTS = (Rows("rows", "", (), of="_cells", json=False, others="The query's own, in full precision"),)

    columns: list[str]
    rows: list[list[Any]]
    changes: dict[str, int]
    subgraph: Subgraph
    title = "Cypher"

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=self.columns)

    def __iter__(self) -> Any:
        return iter(self.data())

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, row: int) -> dict[str, Any]:
        return dict(zip(self.columns, self.rows[row], strict=True))

    def summary(self) -> list[str]:
        changes = "".join(f" {heading(name).capitalize()}: {count:,}." for name, count in self.changes.items())
        return [f"{len(self.rows):,} row{'s' * (len(self.rows) != 1)}.{changes}"]

    def screen(self) -> list[Table]:
        return self.tables()

    @property
    def _cells(self) -> pd.DataFrame:
        # As objects, so that whole numbers beside a null stay whole.
        return pd.DataFrame(self.rows, columns=self.columns, dtype=object)

    def data(self) -> list[dict[str, Any]]:
        return [self[row] for row in range(len(self))]

    def to_csv(self, table: str | None = None) -> str:
        return to_csv(self.table_named(table).frame, digits=None)

    def to_graphml(self) -> str:
        """Return the nodes, relationships and paths that the rows hold, without vectors."""
        if self.rows and not self.subgraph.nodes:
            raise InputError("GraphML holds nodes, relationships and paths, and this query returns none. Return those.")
        return to_graphml(self.subgraph)


def start(library: Library, options: object) -> ServerStatus:
    _local(library).start(library.progress)
    return status(library, options)


def stop(library: Library, options: object) -> ServerStatus:
    if not _local(library).stop():
        note("It was not running.")
    return status(library, options)


def status(library: Library, options: object) -> ServerStatus:
    local = library.local
    state = local.running() if local else None
    for copy in local.cut_logs() if local else []:
        note(
            f"A half-written transaction was cut off Neo4j's log. The log as it was is in {copy}, which you may delete."
        )
    problem = local.diagnose() if local else None
    if local and (problem or not (state and state.ready)):
        pid = state.pid if state else None
        return ServerStatus(running=bool(state), pid=pid, home=str(local.home), problem=problem)
    address = library.database.address
    return ServerStatus(
        running=True,
        uri=address.uri,
        browser=address.browser,
        username=address.username,
        password_file=str(local.folder / "password") if local else None,
        pid=state.pid if state else None,
        home=str(local.home) if local else None,
        gds_version=library.database.gds_version,
    )


def browser(library: Library, options: BrowserOptions) -> BrowserLogin:
    address = library.database.address
    if not address.browser:
        note(
            "This is Neo4j's usual Browser port. The guide is served only by the local server; its queries are in "
            "docs/guide.md."
        )
    host = f"[{address.host}]" if ":" in address.host else address.host
    login = {"dbms": address.uri.replace("://", f"://{address.username}@"), "db": address.database or "neo4j"}
    url = f"{address.browser or f'http://{host}:7474/browser/'}?{urlencode(login)}&preselectAuthMethod=NATIVE"
    if not options.no_open:
        webbrowser.open(url)
    return BrowserLogin(url, address.username, address.password if library.local else None)


def cypher(library: Library, options: CypherOptions) -> QueryResult:
    if options.write:
        library.require_room(0, "A query that writes")
    parameters = options.parameters or {}
    result = QueryResult(*run_query(library.database, options.query, parameters, write=options.write))
    if not result.changes:
        note(*query_notes(library, options.query, parameters, bool(result.rows)))
    return result


def _local(library: Library) -> LocalServer:
    if not library.local:
        raise InputError("NEO4J_URI is set, so Lexfield starts and stops nothing. Unset it to use the local server.")
    return library.local
