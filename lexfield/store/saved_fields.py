"""Fields saved in the graph."""

from typing import Any

from lexfield import cypher
from lexfield.lexicon.space import SpaceRecord
from lexfield.store.database import Database, Row
from lexfield.store.spaces import changed, label

FIELD_PROPERTIES = ("name", "space", "space_key", "fingerprint", "seeds", "settings", "method", "rules", "overlap")
RANK_PROPERTIES = ("wordnet_rank", "adjusted_wordnet_rank", "embedding_rank", "verdict", "link", "list")


def saved(database: Database) -> list[Row]:
    """Return each saved field's name, space, space_key, seeds, settings and rules."""
    return database.all("fields/list")


def write(database: Database, record: SpaceRecord, properties: Row, ranks: list[dict[str, Any] | None]) -> None:
    """Save a field in place of any of the same name, all or nothing. `ranks` follows the space's words."""
    query = cypher.query("fields/write", label=label(record.key))
    with database.transaction() as transaction:
        transaction.run(cypher.query("fields/delete"), name=properties["name"]).consume()
        if transaction.run(query, key=record.key, properties=properties, rows=ranks).value() == [0]:
            raise changed(record)


def delete(database: Database, name: str) -> None:
    database.all("fields/delete", name=name)
