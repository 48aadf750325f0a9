"""Show, hide and delete wordnets other than WordNet 3.0, so that a kill at any moment loses nothing.

As with spaces, one transaction shows a staged wordnet and hides the one that it replaces, and the next writer sweeps up
whatever is hidden. Callers hold the writers' lock.
"""

from collections import Counter
from dataclasses import fields

from lexfield import cypher
from lexfield.errors import ServerError
from lexfield.lexicon.space import Space
from lexfield.lexicon.wordnet import Wordnet, WordnetRecord
from lexfield.progress import Progress
from lexfield.store import cache, gds, spaces
from lexfield.store.attachments import Nodes, on_nodes
from lexfield.store.database import Database
from lexfield.store.stored_wordnet import BATCH, labels, records

_SYNSET_PROPERTIES = ("id", "name", "pos", "lexname", "gloss", "examples", "wordnet")
_LEMMA_PROPERTIES = ("id", "text", "pos", "count", "proper", "forms", "wordnet")
_WORDNET_PROPERTIES = (*(field.name for field in fields(WordnetRecord)), "complete", "batches")
_EDGE_PROPERTIES = {"HAS_SENSE": ("number", "count", "weight"), "HAS_LEMMA": ("weight",)}


def swap(
    database: Database, old: WordnetRecord | None, new: Wordnet | None, spelling: list[Space], stale_fields: list[str]
) -> None:
    """Hide one wordnet and delete the fields saved with it, show another, and join some spaces' words to that."""
    with database.transaction() as transaction:
        if old:
            transaction.run(cypher.query("wordnet/hide", **labels(old)), key=old.key).consume()
        for name in stale_fields:
            transaction.run(cypher.query("fields/delete"), name=name).consume()
        if not new:
            return
        own = labels(new.record)
        for space in spelling:
            rows = [[new.lemmas[lemma] for lemma in new.spelled(token)] for token in space.tokens]
            query = cypher.query("wordnet/spell", words=spaces.label(space.record.key), **own)
            transaction.run(query, rows=rows).consume()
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
            nodes = database.run(cypher.query("spaces/word_nodes", label=label))[0]["nodes"]
            with progress.task("Clearing an old wordnet", len(nodes)) as advance:
                for start in range(0, len(nodes), BATCH):
                    database.run(cypher.query("spaces/delete_words", label=label), nodes=nodes[start : start + BATCH])
                    advance(BATCH)
            database.settle(cypher.query("wordnet/drop_constraint", name=f"{label.lower()}_unique"))
        gds.forget(database, record.key)
        if all(other.fingerprint != record.fingerprint for other in records(database)):
            cache.forget(record.fingerprint)
        database.all("wordnet/delete", key=record.key)


def attached(database: Database, record: WordnetRecord) -> list[str]:
    """Name all that users added to a wordnet: relationships, properties and labels."""
    own = labels(record)
    groups = [
        Nodes("its synsets", own["synset"], {}, "Synset", _SYNSET_PROPERTIES),
        Nodes("its lemmas", own["lemma"], {}, "Lemma", _LEMMA_PROPERTIES),
        Nodes("the wordnet", "LexfieldWordnet", {"key": record.key}, "Wordnet", _WORDNET_PROPERTIES),
    ]
    spelling = [spaces.label(space.key) for space in spaces.records(database) if space.wordnet == record.name]
    theirs, ours, properties = Counter[str](), Counter[str](), Counter[tuple[str, str]]()
    for nodes in groups:
        query = cypher.query("wordnet/relationships", label=nodes.label, **own)
        for row in database.run(query, key=nodes.having.get("key"), spelling=spelling):
            (ours if row["ours"] else theirs)[row["type"]] += row["count"]
            known = ("lexfield", *_EDGE_PROPERTIES.get(row["type"], ()))
            added = [name for name in row["properties"] if row["ours"] and name not in known]
            properties.update({(name, row["type"]): row["count"] for name in added})
    # A copy of one of Lexfield's edges, with all its properties, shows only in the count.
    written = record.facts["links"] | dict.fromkeys(_EDGE_PROPERTIES, record.facts["senses"])
    theirs.update({kind: count - written.get(kind, 0) for kind, count in ours.items() if kind != "SPELLS"})
    return [
        *(f"{count:,} of your own {kind} relationships" for kind, count in sorted((+theirs).items())),
        *(f"your property {name!r} on {count:,} {kind} relationships" for (name, kind), count in properties.items()),
        *(loss for nodes in groups for loss in on_nodes(database, nodes)),
    ]
