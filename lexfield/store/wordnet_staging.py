"""Show, hide and delete wordnets other than WordNet 3.0, so that a kill at any moment loses nothing.

As with spaces, one transaction shows a staged wordnet and hides the one that it replaces, and the next writer sweeps up
whatever is hidden. Callers hold the writers' lock.
"""

from lexfield import cypher
from lexfield.errors import ServerError
from lexfield.lexicon.space import Space
from lexfield.lexicon.wordnet import Wordnet, WordnetRecord
from lexfield.progress import Progress
from lexfield.store import cache, gds, saved
from lexfield.store.database import Database
from lexfield.store.staging import delete_nodes
from lexfield.store.stored_wordnet import labels, records


def swap(
    database: Database, old: WordnetRecord | None, new: Wordnet | None, spelling: list[Space], stale: list[saved.Saved]
) -> None:
    """Hide one wordnet and delete what was saved with it, show another, and join some spaces' words to that."""
    with database.transaction() as transaction:
        if old:
            transaction.run(cypher.query("wordnet/hide", **labels(old)), key=old.key).consume()
        for each in stale:
            saved.delete(transaction, each.kind, each.name)
        if not new:
            return
        own = labels(new.record)
        for space in spelling:
            rows = [[new.lemmas[lemma] for lemma in new.lemmas_of(token)] for token in space.tokens]
            transaction.run(cypher.query("wordnet/spell", **own), key=space.record.key, rows=rows).consume()
        if transaction.run(cypher.query("wordnet/publish", **own)).value() != [new.nodes]:
            raise ServerError(f"Another command changed {new.record.title} while it was written. Run this one again.")
        transaction.run(cypher.query("wordnet/finish"), key=new.record.key).consume()


def move_source(database: Database, record: WordnetRecord, source: str) -> None:
    database.all("wordnet/move_source", key=record.key, source=source)


def unfinished(database: Database) -> list[WordnetRecord]:
    """Return the hidden wordnets. A half-written WordNet 3.0 is not among them, since its load goes on from there."""
    return [record for record in records(database, complete=False) if record.key]


def sweep(database: Database, progress: Progress) -> None:
    """Delete every hidden wordnet, with its constraints, projection and caches."""
    for record in unfinished(database):
        for label in labels(record).values():
            delete_nodes(database, label, None, progress)
            database.settle(cypher.query("wordnet/drop_constraint", name=f"{label.lower()}_unique"))
        gds.forget(database, record.key)
        if all(other.fingerprint != record.fingerprint for other in records(database)):
            cache.forget(record.fingerprint)
        database.all("wordnet/delete", key=record.key)
