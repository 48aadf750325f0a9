"""Fields and findings that are saved in the graph."""

import json
from dataclasses import dataclass

from lexfield import cypher
from lexfield.lexicon.space import SpaceRecord
from lexfield.store.database import Database, Row, Transaction
from lexfield.store.spaces import changed

BYTES_PER_EDGE = 200
RANK_PROPERTIES = ("wordnet_rank", "adjusted_wordnet_rank", "embedding_rank", "verdict", "link", "list")


@dataclass(frozen=True)
class Kind:
    name: str
    edge: str
    """The type of its edges to words."""
    properties: tuple[str, ...]

    @property
    def public_label(self) -> str:
        return self.name.title()

    @property
    def label(self) -> str:
        return f"Lexfield{self.public_label}"


_SHARED = ("name", "space", "fingerprint", "seeds", "settings")
FIELD = Kind("field", "RANKS", (*_SHARED, "space_key", "method", "rules", "overlap"))
_FOUND = ("command", "summary", "p_value", "size", "share_larger", "unlinked")
FINDING = Kind("finding", "NAMES", (*_SHARED, *_FOUND, "series", "space_keys", "columns"))
KINDS = {kind.name: kind for kind in (FIELD, FINDING)}


@dataclass(frozen=True)
class Saved:
    kind: Kind
    properties: Row

    @property
    def name(self) -> str:
        return str(self.properties["name"])

    @property
    def space_keys(self) -> list[str]:
        """It goes when any of these spaces does."""
        return [self.properties["space_key"]] if self.kind == FIELD else list(self.properties["space_keys"])

    @property
    def wordnet(self) -> str | None:
        """The fingerprint of the wordnet that gave its links, unless that is WordNet 3.0, which never goes."""
        fingerprint: str | None = json.loads(self.properties["settings"]).get("wordnet")
        return fingerprint

    @property
    def told(self) -> str:
        return f"the saved {self.kind.name} {self.name!r}"


def listed(database: Database) -> list[Saved]:
    """Return the fields and then the findings, by name."""
    rows = {kind: database.run(cypher.query("saved/list", label=kind.label)) for kind in KINDS.values()}
    return [Saved(kind, row["saved"]) for kind in rows for row in rows[kind]]


def named(database: Database, kind: Kind, name: str) -> Saved | None:
    return next((each for each in listed(database) if (each.kind, each.name) == (kind, name)), None)


def write(database: Database, new: Saved, edges: list[tuple[SpaceRecord, list[list[Row]]]]) -> None:
    """Save in place of any of the same kind and name, all or nothing. A space comes with each word's edges."""
    kind = new.kind
    with database.transaction() as transaction:
        delete(transaction, kind, new.name)
        query = cypher.query("saved/create", label=kind.label, public=kind.public_label)
        if not transaction.run(query, keys=new.space_keys, properties=new.properties).value():
            raise changed(edges[0][0])
        for record, rows in edges:
            query = cypher.query("saved/write", label=kind.label, type=kind.edge)
            transaction.run(query, name=new.name, key=record.key, rows=rows).consume()


def delete(transaction: Transaction, kind: Kind, name: str) -> None:
    transaction.run(cypher.query("saved/delete", label=kind.label), name=name).consume()
