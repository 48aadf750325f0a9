"""Add and remove spaces so that a kill at any moment loses nothing.

A space is written with no public label, and one transaction makes it visible and hides the space that it replaces.
Whatever is hidden is rubbish, which the next writer sweeps up. Callers hold the writers' lock.
"""

import json
from collections import defaultdict

import numpy as np

from lexfield import cypher
from lexfield.arrays import Floats
from lexfield.errors import InputError, some
from lexfield.lexicon.space import Space, SpaceRecord
from lexfield.lexicon.vectors import Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.document import Copy
from lexfield.progress import Progress
from lexfield.store import bulk_rows, cache, edges, gds, stored_texts
from lexfield.store.database import Database, Row, Transaction
from lexfield.store.migrations import kept_texts
from lexfield.store.records import properties_of
from lexfield.store.spaces import DOCUMENT, DOCUMENT_ORDER, WORD, bucket, changed, records
from lexfield.store.stored_wordnet import labels

VALUES_PER_BATCH = 300_000


def stored_bytes(space: Space, guests: int) -> int:
    """Estimate the room that a space takes in Neo4j's store."""
    return 120 * space.neighbours.size + 400 * len(space) + 5 * space.record.dimensions * (len(space) + guests)


def stage(
    database: Database,
    space: Space,
    guests: dict[str, Floats],
    read: Vectors,
    wordnet: Wordnet,
    progress: Progress,
) -> None:
    """Write a whole space under its record, unseen. The importer may have written its words and edges already."""
    record = space.record
    is_imported = any(hidden["key"] == record.key for hidden in unfinished(database))
    database.all("spaces/begin", properties=properties_of(record))
    # From here on the space is in the graph, hidden, so a sweep finds the text of a load that was killed.
    if read.text is not None:
        stored_texts.write(record, read.text)
    if not is_imported:
        _write_words(database, space, wordnet, progress)
        _write_neighbours(database, space, progress)
    _write_reserve(database, record, guests)
    write_documents(database, record, read.documents)
    database.all("spaces/write_copies", key=record.key, batches=_batches(read.copies))


def swap(database: Database, old: list[SpaceRecord], new: SpaceRecord | None) -> None:
    """Hide some spaces with what was saved on them, and show a staged one, in one transaction."""
    with database.transaction() as transaction:
        for record in old:
            transaction.run(cypher.query("spaces/hide"), key=record.key).consume()
        if new:
            shown = transaction.run(cypher.query("spaces/publish"), key=new.key).value()
            if shown != [new.size]:
                raise changed(new)


def finish_series(database: Database, periods: list[SpaceRecord]) -> None:
    """Record that every period of a series is there."""
    database.all("spaces/annotate", keys=[record.key for record in periods], properties={"series_complete": True})


def move_source(database: Database, record: SpaceRecord, source: str) -> None:
    """Record that a space's source is now at another path."""
    database.all("spaces/annotate", keys=[record.key], properties={"source": source})


def relabel(database: Database, old: SpaceRecord, new: SpaceRecord, documents: list[Row], copies: list[Copy]) -> None:
    """Give a space's documents other names and metadata, and the space the record that says so, all or nothing."""
    added = [name for name in new.document_properties if name not in old.document_properties]
    if taken := database.all("spaces/document_properties", key=old.key, names=added):
        raise InputError(
            f"The documents of {old.name!r} have your own property {some(row['name'] for row in taken)}, which the "
            "metadata would overwrite. Rename the column."
        )
    rows = [dict.fromkeys(old.document_properties) | document for document in documents]
    with database.transaction() as transaction:
        revise(transaction, new, copies)
        transaction.run(cypher.query("spaces/relabel_documents"), key=old.key, rows=rows).consume()


def revise(transaction: Transaction, record: SpaceRecord, copies: list[Copy]) -> None:
    """Store what a space's record now says of its corpus, with the corpus's copies."""
    properties = {name: properties_of(record)[name] for name in ("source", "recipe", "facts", "document_properties")}
    transaction.run(cypher.query("spaces/annotate"), keys=[record.key], properties=properties).consume()
    transaction.run(cypher.query("spaces/write_copies"), key=record.key, batches=_batches(copies)).consume()


def unfinished(database: Database) -> list[Row]:
    """Return the hidden spaces."""
    return database.all("spaces/unfinished")


def sweep(database: Database, progress: Progress, but: str | None = None) -> None:
    """Delete every hidden space, with its text, projections and caches, but for the one that has this key.

    Visible spaces lose the edges of any write that was cut short.
    """
    for record in records(database):
        edges.clear_unfinished(database, record)
    for space in (hidden for hidden in unfinished(database) if hidden["key"] != but):
        # Documents go first, since a common word may have an edge from each of them.
        for label in (DOCUMENT, WORD):
            delete_nodes(database, label, space["key"], progress)
        stored_texts.forget(space["key"])
        kept_texts.release(space["source"], [record.source for record in records(database)])
        gds.forget(database, space["key"])
        if all(record.fingerprint != space["fingerprint"] for record in records(database)):
            cache.forget(space["fingerprint"])
        database.all("spaces/delete", key=space["key"])


def _batches(copies: list[Copy]) -> list[str]:
    return [json.dumps(copies[start : start + edges.PER_BATCH]) for start in range(0, len(copies), edges.PER_BATCH)]


def delete_nodes(database: Database, label: str, key: str | None, progress: Progress) -> None:
    """Delete the hidden nodes that have a label and any key, with a bounded number of edges in each transaction."""
    (found,) = database.run(cypher.query("spaces/nodes_to_delete", label=label), key=key)
    batch_of = np.cumsum(np.array(found["edges"], dtype=np.int64) + 1) // (2 * edges.PER_BATCH)
    batches = np.split(np.array(found["nodes"]), np.flatnonzero(np.diff(batch_of)) + 1)
    with progress.task("Clearing old data", len(found["nodes"])) as advance:
        for nodes in filter(len, batches):
            database.run(cypher.query("spaces/delete_nodes", label=label), nodes=nodes.tolist())
            advance(len(nodes))


def _write_words(database: Database, space: Space, wordnet: Wordnet, progress: Progress) -> None:
    record = space.record
    query = cypher.query("spaces/write_words", **labels(wordnet.record))
    columns = bulk_rows.words(space)
    step = max(1, VALUES_PER_BATCH // max(record.dimensions, 100))
    with progress.task(f"Writing the words of {record.name}", record.size) as advance:
        for start in range(0, record.size, step):
            batch = [
                {
                    "properties": {name: values[row] for name, values in columns.items()},
                    "vector": space.vectors[row].tolist(),
                    "lemmas": [wordnet.lemmas[lemma] for lemma in wordnet.lemmas_of(token)],
                }
                for row, token in enumerate(space.tokens[start : start + step], start)
            ]
            if database.run(query, key=record.key, rows=batch)[0]["words"] != len(batch):
                raise changed(record)
            advance(len(batch))


def _write_neighbours(database: Database, space: Space, progress: Progress) -> None:
    record, width = space.record, space.record.neighbours
    step = max(1, edges.PER_BATCH // width)
    parts = (slice(start, start + step) for start in range(0, record.size, step))
    rows = np.arange(record.size)
    blocks = (
        edges.Edges(rows[part].repeat(width), space.neighbours[part].ravel(), bulk_rows.near(space, part))
        for part in parts
    )
    with progress.task(f"Writing the edges of {record.name}", space.neighbours.size) as advance:
        edges.write(database, record, "NEAR", blocks, advance)


def _write_reserve(database: Database, record: SpaceRecord, guests: dict[str, Floats]) -> None:
    buckets = defaultdict(list)
    for word in guests:
        buckets[bucket(word)].append(word)
    listed = list(buckets.items())
    for start in range(0, len(listed), 8):
        batch = [
            (number, words, np.array([guests[word] for word in words], dtype="<f4").tobytes())
            for number, words in listed[start : start + 8]
        ]
        database.all("spaces/write_reserve", key=record.key, rows=batch)


def write_documents(database: Database, record: SpaceRecord, documents: list[Row]) -> None:
    """Write a space's documents, unseen."""
    nodes = [document | {"space": record.name, DOCUMENT_ORDER: place} for place, document in enumerate(documents)]
    for start in range(0, len(nodes), edges.PER_BATCH):
        database.all("spaces/write_documents", key=record.key, rows=nodes[start : start + edges.PER_BATCH])
