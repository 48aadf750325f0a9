"""The connection to Neo4j, with its failures turned into messages."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from lexfield import cypher
from lexfield.errors import ServerError

Row = dict[str, Any]
Transaction = neo4j.Transaction
RETRIES = 5
_COLLISIONS = ("Transaction.Outdated", "Transaction.DeadlockDetected")
# Without a handler, Python prints the driver's warnings to the terminal.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Address:
    """Where a server is, and how to log in. Only the local server's Browser is known."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None
    browser: str | None = None
    diagnose: Callable[[], str | None] | None = field(default=None, repr=False, compare=False)
    """For the local server: called when a query fails, it says what has gone wrong with the server, if anything."""

    @classmethod
    def given(cls, uri: str | None, username: str | None, password: str | None) -> "Address | None":
        """Return the server named by arguments or by NEO4J_URI, or None to use the local one."""
        uri = uri or os.environ.get("NEO4J_URI")
        if not uri:
            return None
        if "@" in uri:
            raise ServerError("NEO4J_URI must not hold a login. Set NEO4J_USERNAME and NEO4J_PASSWORD instead.")
        return cls(
            uri,
            username or os.environ.get("NEO4J_USERNAME") or "neo4j",
            password or os.environ.get("NEO4J_PASSWORD", ""),
            os.environ.get("NEO4J_DATABASE") or None,
        )

    @property
    def host(self) -> str:
        return urlsplit(self.uri).hostname or ""


class Database:
    """A driver that runs Lexfield's queries by name. It is safe to share between threads."""

    cache_key = ""
    """A function that is cached may reach the graph only for what its other arguments stand for."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._driver = _driver(address)
        try:
            self.gds_version: str = self.one("gds_version")["version"]
        except ServerError:
            self.close()
            raise
        except ValueError as error:
            # The driver finds a mistyped host or port only when it first connects.
            self.close()
            raise _mistyped(address) from error

    def close(self) -> None:
        with _interruptible():
            self._driver.close()

    def run(self, text: str, /, **parameters: Any) -> list[Row]:
        """Run a query in a transaction of its own.

        Only a collision with another client is retried, since the server has undone it. A lost commit may have landed.
        """
        with self.session() as session:
            for _ in range(RETRIES):
                try:
                    return [dict(record) for record in session.run(text, parameters)]
                except exceptions.TransientError as error:
                    if not str(error.code).endswith(_COLLISIONS):
                        raise
            return [dict(record) for record in session.run(text, parameters)]

    def all(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run the query of this name."""
        return self.run(cypher.query(name), **parameters)

    def one(self, name: str, /, **parameters: Any) -> Row:
        """Run the query of this name, which returns exactly one row."""
        (row,) = self.all(name, **parameters)
        return row

    def settle(self, text: str, /, **parameters: Any) -> None:
        """Run a query that is safe to repeat, again if it collides with the same one from another client."""
        with self.session() as session:
            try:
                session.execute_write(lambda transaction: transaction.run(text, parameters).consume())
            except exceptions.ClientError as error:
                if not str(error.code).endswith("AlreadyExists"):
                    raise

    def last_write(self) -> str:
        """Return a mark that changes with every write to the database, whoever makes it."""
        with self.session() as session:
            session.run("RETURN 1").consume()
            return " ".join(sorted(session.last_bookmarks().raw_values))

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Commit when the block ends well. A client that dies before that changes nothing."""
        with self.session() as session, session.begin_transaction() as transaction:
            yield transaction

    @contextmanager
    def session(self, *, write: bool = True) -> Iterator[neo4j.Session]:
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        try:
            with (
                _interruptible(),
                self._driver.session(database=self.address.database, default_access_mode=mode) as session,
            ):
                yield session
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            raise ServerError(_explain(self.address, error)) from error


@contextmanager
def _interruptible() -> Iterator[None]:
    """Let Ctrl-C stay a KeyboardInterrupt. If it falls while the driver reads, the driver's clearing up fails."""
    try:
        yield
    except BufferError as error:
        cause = error.__context__
        while cause and not isinstance(cause, KeyboardInterrupt):
            cause = cause.__context__
        if cause:
            raise cause from None
        raise


def answers(address: Address) -> bool:
    """Return whether a server that is starting runs queries yet."""
    try:
        Database(replace(address, diagnose=None)).close()
    except ServerError as error:
        if isinstance(error.__cause__, exceptions.AuthError | exceptions.CypherSyntaxError):
            raise
        return False
    return True


def failure(address: Address) -> str | None:
    """Return why one of a server's databases has failed, or None if none has, or if the server does not say."""
    try:
        with _driver(address) as driver, driver.session(database="system") as session:
            databases = session.run(cypher.query("server_health")).data()
    except (exceptions.DatabaseError, exceptions.DatabaseUnavailable) as error:
        return str(error.message)
    except (exceptions.Neo4jError, exceptions.DriverError):
        return None
    for database in databases:
        if database["statusMessage"]:
            return str(database["statusMessage"])
        # Neo4j does this by itself when a store file cannot grow, and only a restart undoes it.
        if database["access"] == "read-only":
            return "it has turned read-only, as it does after: No space left on device"
    return None


def _explain(address: Address, error: Exception) -> str:
    uri, local = address.uri, address.browser is not None
    said, code = str(getattr(error, "message", None) or error), str(getattr(error, "code", ""))
    if isinstance(error, exceptions.AuthError) or "AuthenticationRateLimit" in str(error):
        remedy = "Put its password in neo4j/password in LEXFIELD_HOME"
        remedy = remedy if local else "Check NEO4J_USERNAME and NEO4J_PASSWORD"
        return f"Neo4j at {uri} refused the credentials of user {address.username!r}. {remedy}."
    if address.diagnose and (diagnosis := address.diagnose()):
        return diagnosis
    if isinstance(error, exceptions.ServiceUnavailable | exceptions.SessionExpired):
        remedy = "Check NEO4J_URI and that the server is running, or unset it to use the local server"
        remedy = "Run the command again, which restarts it" if local else remedy
        return f"No answer from Neo4j at {uri}. {remedy}. What was stored before is safe."
    if "Unknown function 'gds.version'" in said or "Aura Graph Analytics" in said:
        return (
            f"Neo4j at {uri} has no Graph Data Science (GDS) plugin. Lexfield needs a single server with the plugin "
            "installed and `gds.*` allowed. AuraDB has no such plugin, and a cluster has it only on a secondary, "
            "which cannot be written to. Unset NEO4J_URI to use the local server."
        )
    if code.endswith("NotALeader"):
        return (
            f"Neo4j at {uri} is a member of a cluster that cannot be written to. Lexfield needs a single server that "
            "takes writes and has Graph Data Science. Unset NEO4J_URI to use the local server."
        )
    if "Memory" in code and local:
        return f"Neo4j ran out of memory: {said} Set LEXFIELD_HEAP (such as 8g) and run `lexfield server stop`."
    return f"Neo4j: {said}"


def _driver(address: Address) -> neo4j.Driver:
    try:
        if not address.uri.startswith(("bolt", "neo4j")) or not address.host:
            raise ValueError(address.uri)
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password),
            notifications_min_severity="OFF",
            connection_timeout=10,
            telemetry_disabled=True,
        )
    except (exceptions.ConfigurationError, ValueError) as error:
        raise _mistyped(address) from error


def _mistyped(address: Address) -> ServerError:
    return ServerError(f"NEO4J_URI should look like bolt://host:7687, not {address.uri!r}.")
