"""Options of the commands that reach the server itself."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexfield.errors import InputError
from lexfield.options.base import option
from lexfield.options.command import Answers, command

if TYPE_CHECKING:
    from lexfield.results.server import BrowserLogin, QueryResult, ServerStatus


@command("cypher", analysis=False)
@dataclass(frozen=True)
class CypherOptions(Answers["QueryResult"]):
    """Run a Cypher query. It cannot change anything without --write."""

    query: str = option("", "text", "The query.", positional=True)
    parameters: dict[str, Any] | None = option(None, "mapping", "Values for the query's $names, as a JSON object.")
    write: bool = option(False, "flag", "Allow the query to change the database.")

    def check(self) -> None:
        if not self.query.strip():
            raise InputError('Give a query, as in: cypher "MATCH (s:Space) RETURN s.name"')


@command("browser", analysis=False)
@dataclass(frozen=True, kw_only=True)
class BrowserOptions(Answers["BrowserLogin"]):
    """Open Neo4j Browser on a guide of useful queries, and show the login."""

    no_open: bool = option(False, "flag", "Only show the address.")


@command("server start", analysis=False)
@dataclass(frozen=True)
class StartOptions(Answers["ServerStatus"]):
    """Start the local server. Any command that needs it does this by itself."""


@command("server stop", analysis=False)
@dataclass(frozen=True)
class StopOptions(Answers["ServerStatus"]):
    """Stop the local server. Its data stays."""


@command("server status", analysis=False)
@dataclass(frozen=True)
class StatusOptions(Answers["ServerStatus"]):
    """Say whether the server is running, and where."""
