"""Bring a graph that an earlier release wrote up to the current schema.

A migration can be killed at any moment. Each of its steps may be repeated, and the version changes only with the last,
in one transaction. Until then the release that wrote the graph can still read it.
"""

from collections.abc import Callable

from lexfield.lexicon.wordnet import Wordnet
from lexfield.progress import Progress
from lexfield.store import schema
from lexfield.store.database import Database

ROOM = 40_000_000
"""About what migrating adds to the store, in bytes."""


def migrate(database: Database, progress: Progress, wordnet_named: Callable[[str], Wordnet]) -> None:
    """Run each migration that the graph has not had. `wordnet_named` reads a wordnet from a graph of schema 2."""
    from lexfield.loaders.wordnets.princeton import read_wordnet
    from lexfield.store.migrations import to_2, to_3

    with schema.writing(database, progress), progress.task("Bringing the graph up to date, once"):
        while (state := schema.read_state(database)) and state.version < schema.VERSION:
            if state.version == 1:
                to_2.migrate(database, lambda: read_wordnet(progress)[0])
            else:
                to_3.migrate(database, progress, wordnet_named)
