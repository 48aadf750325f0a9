"""The graph's schema version, its indexes, and the lock that lets one writer in at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from lexfield import cypher
from lexfield.errors import ServerError
from lexfield.progress import Progress
from lexfield.store import spaces
from lexfield.store.database import Database

VERSION = 3
_UNIQUE = {
    "Lexfield": "id",
    "LexfieldLock": "id",
    "LexfieldSynset": "id",
    "LexfieldLemma": "id",
    "LexfieldWordnet": "key",
    "LexfieldSpace": "key",
    "LexfieldField": "name",
}
_INDEXED = (("Synset", "id"), ("Synset", "name"), ("Lemma", "id"), ("Lemma", "text"))


@dataclass(frozen=True)
class State:
    """What the Lexfield node says."""

    version: int
    key: str
    """Random, so that a database that was emptied and loaded again never meets its old projection."""


def read_state(database: Database) -> State | None:
    """Return the graph's state, or None where Lexfield has written nothing. A newer schema is refused."""
    for row in database.all("schema/state"):
        if row["version"] > VERSION:
            raise ServerError(
                f"The graph at {database.address.uri} has schema version {row['version']}, and this Lexfield reads "
                f"up to version {VERSION}. A newer Lexfield wrote it: upgrade Lexfield. Nothing was changed."
            )
        return State(**row)
    return None


@contextmanager
def writing(database: Database, progress: Progress) -> Iterator[Callable[[], None]]:
    """Hold the writers' lock, and yield a function that raises if it has been lost.

    The lock is a transaction that stays open, so it works across machines, and the server frees it when a client dies.
    """
    if read_state(database) is None:
        _create(database)
    with database.transaction() as transaction:

        def hold() -> None:
            transaction.run(cypher.query("schema/lock")).consume()

        with progress.task("Waiting for another command to finish writing"):
            hold()
        yield hold
        transaction.rollback()


def index_wordnet(database: Database) -> None:
    """Index WordNet's public labels. Filling an index afterwards is quicker than keeping it up during the load."""
    for label, key in _INDEXED:
        database.settle(cypher.query("schema/index", name=f"lexfield_{label.lower()}_{key}", label=label, key=key))


def index_spaces(database: Database) -> None:
    for label in (spaces.WORD, spaces.DOCUMENT):
        database.settle(cypher.query("schema/index", name=f"{label.lower()}_key", label=label, key=spaces.KEY))


def constrain(database: Database, label: str, key: str) -> None:
    """Make a property unique among the nodes with one of Lexfield's own labels."""
    database.settle(cypher.query("schema/constraint", name=f"{label.lower()}_unique", label=label, key=key))


def _create(database: Database) -> None:
    for label, key in _UNIQUE.items():
        constrain(database, label, key)
    index_spaces(database)
    database.settle(cypher.query("schema/word_index"))
    database.settle(cypher.query("schema/create"), version=VERSION)
