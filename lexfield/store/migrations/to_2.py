"""Schema 2 has room for several wordnets, and tells Lexfield's edges in them from those that users add."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lexfield import cypher
from lexfield.lexicon.wordnet import RELATIONS, Wordnet, WordnetRecord
from lexfield.store import schema, stored_wordnet
from lexfield.store.database import Database
from lexfield.store.records import properties_of

BATCH = 10_000
_SYNSET, _LEMMA = "LexfieldSynset", "LexfieldLemma"
_ENDS = dict.fromkeys(RELATIONS, (_SYNSET, _SYNSET)) | {"HAS_SENSE": (_LEMMA, _SYNSET), "HAS_LEMMA": (_SYNSET, _LEMMA)}
_PROPERTIES = {"HAS_SENSE": ["number", "count", "weight"], "HAS_LEMMA": ["weight"]}
_MEASURES = ["in_degree", "out_degree", "clustering", "egonet_in", "egonet_out", "pagerank", "triangles"]


def migrate(database: Database, princeton: Callable[[], Wordnet]) -> None:
    state, record = database.one("migrations/2/state"), WordnetRecord()
    schema.constrain(database, "LexfieldWordnet", "key")
    if state["batches"]:
        edges = {relation: _edges(database, relation) for relation in _ENDS}
        true = _as_written(database, edges, state["fingerprint"]) or princeton()
        record = replace(record, fingerprint=stored_wordnet.fingerprint(true))
        unmarked = [edge for relation, rows in edges.items() for edge in _unmarked(rows, _pairs(true, relation))]
        for start in range(0, len(unmarked), BATCH):
            database.all("migrations/2/mark_edges", edges=unmarked[start : start + BATCH])
        for label in (_SYNSET, _LEMMA):
            database.run(cypher.query("migrations/2/name_nodes", label=label), wordnet=record.name)
    database.all("migrations/2/finish", wordnet=properties_of(record), measures=_MEASURES)


def _edges(database: Database, relation: str) -> list[Any]:
    source, target = _ENDS[relation]
    query = cypher.query("migrations/2/edges", source=source, relation=relation, target=target)
    return list(database.run(query, properties=_PROPERTIES.get(relation, []))[0]["rows"])


def _as_written(database: Database, edges: dict[str, list[Any]], fingerprint: str | None) -> Wordnet | None:
    """Return the graph's WordNet if it is whole and nobody has added to it. Otherwise only its files can tell."""
    senses = [row[1:5] for row in edges["HAS_SENSE"]]
    if not fingerprint or not all(isinstance(number, int) and isinstance(count, int) for *_, number, count in senses):
        return None
    relations = [(source, target, relation) for relation in RELATIONS for _, source, target, *_ in edges[relation]]
    found = stored_wordnet.assemble(database, WordnetRecord(), senses, relations)
    return found if stored_wordnet.fingerprint(found) == fingerprint else None


def _pairs(true: Wordnet, relation: str) -> set[tuple[str, str]]:
    if relation in RELATIONS:
        rows = true.relations[true.relations["kind"] == RELATIONS.index(relation)].tolist()
        return {(true.synsets[source], true.synsets[target]) for source, target, _ in rows}
    senses = {(true.lemmas[lemma], true.synsets[synset]) for lemma, synset, *_ in true.senses.tolist()}
    return senses if relation == "HAS_SENSE" else {(synset, lemma) for lemma, synset in senses}


def _unmarked(rows: list[Any], pairs: set[tuple[str, str]]) -> list[int]:
    """Return the edges that are still to be marked: for each of WordNet's pairs, the first edge that joins it."""
    edges = []
    for edge, source, target, *_, marked in rows:
        if (source, target) in pairs:
            pairs.remove((source, target))
            edges += [] if marked else [edge]
    return edges
