"""Read spaces from the graph, and keep measures on their words."""

import json
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np

from lexfield import cypher
from lexfield.arrays import Floats
from lexfield.errors import ServerError
from lexfield.lexicon.space import Space, SpaceRecord
from lexfield.loaders.corpora.document import Copy
from lexfield.store.database import Database, Row
from lexfield.store.records import record_of

VALUES_PER_READ = 1_000_000
BUCKETS = 256
WORD_COLUMNS: dict[str, tuple[str, Any]] = {
    "text": ("texts", None),
    "pos": ("tags", ""),
    "frequency": ("frequency", None),
    "count": ("counts", 0),
}
"""Each property of a Word that is a column of Space, with the value for which the property is left out."""
DOCUMENT_ORDER = "lexfield_index"
WORD, DOCUMENT = "LexfieldWord", "LexfieldDocument"
"""The labels that mark words and documents as Lexfield's own, whether or not they are visible."""
KEY = "lexfield_key"
"""The property that has their space's key. Its name will not do, since a space and its replacement share that."""


def bucket(word: str) -> int:
    """Return which of a space's reserve nodes holds this word's vector."""
    return zlib.crc32(word.encode()) % BUCKETS


def records(database: Database) -> list[SpaceRecord]:
    """Return every complete space, by name."""
    return [record_of(SpaceRecord, row["space"]) for row in database.all("spaces/list")]


def read_space(database: Database, record: SpaceRecord) -> Space:
    """Return a space's words, vectors and edges."""
    properties = []
    vectors = np.empty((record.size, record.dimensions), dtype=np.float32)
    neighbours = np.empty((record.size, record.neighbours), dtype=np.int32)
    cosines = np.empty(neighbours.shape, dtype=np.float32)
    step = max(1, VALUES_PER_READ // (record.dimensions + 2 * record.neighbours))
    for start in range(0, record.size, step):
        end = min(start + step, record.size)
        words = database.all("spaces/read_words", key=record.key, start=start, end=end, properties=list(WORD_COLUMNS))
        if len(words) != end - start or any(len(word["neighbours"]) != record.neighbours for word in words):
            raise changed(record)
        for row, word in enumerate(words, start):
            vectors[row], neighbours[row], cosines[row] = word["vector"], word["neighbours"], word["cosines"]
            properties.append(word["properties"])
    columns: dict[str, Any] = {}
    for (name, absent), stored in zip(WORD_COLUMNS.values(), zip(*properties, strict=True), strict=True):
        values = [absent if value is None else value for value in stored]
        columns[name] = values if isinstance(values[0], str) else np.array(values)
    space = Space(**columns, neighbours=neighbours, cosines=cosines, vectors=vectors)
    if space.fingerprint() != record.fingerprint:
        raise ServerError(
            f"The words, vectors or NEAR edges of {record.name!r} in the graph have been edited. Load it again with "
            "--replace."
        )
    return space


def read_reserve(database: Database, record: SpaceRecord, words: list[str] | None = None) -> dict[str, Floats]:
    """Return the vectors that a space keeps from outside its vocabulary: all of them, or those of these words."""
    found: dict[str, Floats] = {}
    buckets = list(range(BUCKETS)) if words is None else sorted(set(map(bucket, words)))
    for row in database.all("spaces/read_reserve", key=record.key, buckets=buckets):
        matrix = np.frombuffer(row["vectors"], dtype="<f4").reshape(-1, record.dimensions)
        found.update(zip(row["words"], matrix, strict=True))
    # The server gives them in another order after each load, which would change the last digits of sums over them.
    wanted = sorted(found) if words is None else words
    return {word: found[word].copy() for word in wanted if word in found}


def read_documents(database: Database, record: SpaceRecord) -> list[Row]:
    """Return the properties that a corpus's documents were stored with, in order."""
    rows = database.all("spaces/read_documents", key=record.key)
    return [
        {name: row["document"][name] for name in record.document_properties if name in row["document"]} for row in rows
    ]


def read_copies(database: Database, record: SpaceRecord) -> list[Copy]:
    """Return the documents of a corpus that repeat another, in order."""
    batches = (json.loads(row["documents"]) for row in database.all("spaces/read_copies", key=record.key))
    return sorted((Copy(*row) for batch in batches for row in batch), key=lambda copy: copy.place)


def users_properties(database: Database, record: SpaceRecord, names: Iterable[str]) -> list[str]:
    """Return those of these properties that the space's words have, and that Lexfield did not put there."""
    unclaimed = [name for name in names if name not in record.annotations]
    found = database.all("spaces/word_properties", key=record.key, names=unclaimed) if unclaimed else []
    return sorted(row["name"] for row in found)


def annotate_words(database: Database, record: SpaceRecord, columns: dict[str, Any], marks: dict[str, Any]) -> None:
    """Set a property on every word for each column, and marks on the space, all or nothing."""
    values = zip(*(np.asarray(column).tolist() for column in columns.values()), strict=True)
    rows = [dict(zip(columns, row, strict=True)) for row in values]
    with database.transaction() as transaction:
        # The space goes first: its lock keeps two annotating commands from deadlocking on the words.
        transaction.run(cypher.query("spaces/annotated"), key=record.key, names=list(columns), marks=marks).consume()
        transaction.run(cypher.query("spaces/annotate_words"), key=record.key, rows=rows).consume()


def changed(record: SpaceRecord) -> ServerError:
    return ServerError(
        f"Space {record.name!r} was replaced, dropped or edited while this command read it. Run the command again, "
        "or load the space again with --replace."
    )
