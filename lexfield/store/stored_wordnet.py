"""Wordnets into the graph, and back out of it. Lexfield's edges have `lexfield: true`, and no others are read."""

import hashlib
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from lexfield import cypher
from lexfield.arrays import Integers
from lexfield.errors import ServerError
from lexfield.lexicon.wordnet import RELATION, RELATIONS, SENSE, Wordnet, WordnetRecord
from lexfield.progress import Progress
from lexfield.store import bulk_rows, schema
from lexfield.store.database import Database
from lexfield.store.records import properties_of, record_of

BATCH = 2_500
"""An interrupted load goes on from a count of batches, so changing this changes the schema."""


def labels(record: WordnetRecord) -> dict[str, str]:
    """Return the labels that mark one wordnet's synsets and lemmas as Lexfield's own, by their slots in queries."""
    ending = f"_{record.key}" if record.key else ""
    return {"synset": f"LexfieldSynset{ending}", "lemma": f"LexfieldLemma{ending}"}


def records(database: Database, *, complete: bool = True) -> list[WordnetRecord]:
    """Return every whole wordnet by name, or else those that are hidden or half written."""
    nodes = (row["wordnet"] for row in database.all("wordnet/list"))
    return [record_of(WordnetRecord, node) for node in nodes if node["complete"] == complete]


def fingerprint(wordnet: Wordnet) -> str:
    """Return a hash of all that results depend on. WordNet 3.0's texts never change, so there the graph is enough."""
    digest = hashlib.sha256("\n".join(wordnet.lemmas + wordnet.synsets).encode())
    digest.update(wordnet.senses.tobytes() + wordnet.relations.tobytes())
    if wordnet.record.key:
        texts = [wordnet.language_code, *wordnet.names, *wordnet.lexnames, *wordnet.glosses, *wordnet.irregular]
        digest.update("\n".join(texts).encode() + wordnet.proper.tobytes())
    return digest.hexdigest()[:32]


def stored_bytes(wordnet: Wordnet) -> int:
    """Estimate the room that a wordnet takes in Neo4j's store, with its indexes."""
    return 450 * wordnet.nodes + 200 * len(wordnet.senses) + 80 * len(wordnet.relations)


def write(database: Database, wordnet: Wordnet, examples: list[list[str]], progress: Progress) -> None:
    """Write whatever the graph lacks of a wordnet, under its record. The caller holds the writers' lock.

    WordNet 3.0 replaces nothing, and is shown at once. Any other stays hidden until it is swapped in.
    """
    record, number = wordnet.record, 0
    done = database.one("wordnet/begin", properties=properties_of(record))["batches"]
    if is_written := done == batches(wordnet):
        database.run(cypher.query("wordnet/no_examples", **labels(record)))
    size = wordnet.nodes + len(wordnet.senses) + len(wordnet.relations)
    with progress.task(f"Writing {record.title}", size) as advance:
        for query, table in [] if is_written else _tables(database, wordnet, examples):
            for start in range(0, len(table), BATCH):
                batch, number = table[start : start + BATCH], number + 1
                if number > done:
                    with database.transaction() as transaction:
                        counted = transaction.run(cypher.query("wordnet/count_batch"), key=record.key).value()
                        if counted != [number]:
                            raise ServerError(f"Another command wrote to {record.title} meanwhile. Run this one again.")
                        transaction.run(query, rows=batch).consume()
                advance(len(batch))
        for label in labels(record).values():
            schema.constrain(database, label, "id")
        schema.index_wordnet(database)
    if not record.key:
        database.all("wordnet/finish", key=record.key)


def public_labels(record: WordnetRecord) -> dict[str, str]:
    """Return the labels that a wordnet's nodes are written with beside their own. Only WordNet 3.0 is shown at once."""
    return labels(record) if record.key else {"synset": "Synset", "lemma": "Lemma"}


def batches(wordnet: Wordnet) -> int:
    """Return how many batches a whole wordnet is written in."""
    of_relations = np.bincount(wordnet.relations["kind"]).tolist()
    sizes = (len(wordnet.synsets), len(wordnet.lemmas), len(wordnet.senses), *of_relations)
    return sum(math.ceil(size / BATCH) for size in sizes)


def _tables(database: Database, wordnet: Wordnet, examples: list[list[str]]) -> Iterator[tuple[str, list[Any]]]:
    own, public = labels(wordnet.record), public_labels(wordnet.record)
    for kind, columns in {"synset": bulk_rows.synsets(wordnet, examples), "lemma": bulk_rows.lemmas(wordnet)}.items():
        query = cypher.query("wordnet/write_nodes", public=public[kind], own=own[kind])
        yield query.replace("<properties>", bulk_rows.from_row(columns)), list(zip(*columns.values(), strict=True))

    synsets = _node_ids(database, own["synset"], wordnet.synsets)
    lemmas = _node_ids(database, own["lemma"], wordnet.lemmas)
    ends = lemmas[wordnet.senses["lemma"]].tolist(), synsets[wordnet.senses["synset"]].tolist()
    forth, back = bulk_rows.has_sense(wordnet), bulk_rows.has_lemma(wordnet)
    query = cypher.query("wordnet/write_senses", **own).replace("<properties>", bulk_rows.from_row(forth, 2))
    query = query.replace("<properties_back>", bulk_rows.from_row(back, 2 + len(forth)))
    yield query, list(zip(*ends, *forth.values(), *back.values(), strict=True))

    for place, relation in enumerate(RELATIONS):
        pairs = wordnet.relations[wordnet.relations["kind"] == place]
        ends, columns = (
            (synsets[pairs["source"]].tolist(), synsets[pairs["target"]].tolist()),
            bulk_rows.ours(len(pairs)),
        )
        query = cypher.query("wordnet/write_relations", relation=relation, **own)
        yield (
            query.replace("<properties>", bulk_rows.from_row(columns, 2)),
            list(zip(*ends, *columns.values(), strict=True)),
        )


def _node_ids(database: Database, label: str, ids: list[str]) -> Integers:
    (row,) = database.run(cypher.query("wordnet/node_ids", label=label))
    nodes = dict(zip(row["ids"], row["nodes"], strict=True))
    return np.array([nodes[node] for node in ids])


def read(database: Database, record: WordnetRecord) -> Wordnet:
    """Read a wordnet from the graph, and check that it is what was written."""
    wordnet = assemble(database, record, _rows(database, record, "senses"), _rows(database, record, "relations"))
    if fingerprint(wordnet) != record.fingerprint:
        remedy = "Load it again with --replace" if record.key else "Load into an empty database"
        raise ServerError(f"The nodes or edges of {record.title} in the graph have been edited. {remedy}.")
    return wordnet


def assemble(database: Database, record: WordnetRecord, senses: list[Any], relations: list[Any]) -> Wordnet:
    """Return the graph's synsets and lemmas, joined by these senses and relations, which name them by id."""
    synsets, names, lexnames, glosses = map(list, zip(*sorted(_rows(database, record, "synsets")), strict=True))
    lemmas, proper, forms = map(list, zip(*sorted(_rows(database, record, "lemmas")), strict=True))
    place, lemma_place = ({node: index for index, node in enumerate(ids)} for ids in (synsets, lemmas))
    numbered = np.array([(lemma_place[lemma], place[synset], *rest) for lemma, synset, *rest in senses], dtype=SENSE)
    links = sorted((place[source], place[target], RELATIONS.index(kind)) for source, target, kind in relations)
    return Wordnet(
        synsets=synsets,
        names=names,
        lexnames=lexnames,
        glosses=glosses,
        lemmas=lemmas,
        proper=np.array(proper),
        irregular=sorted(f"{form} {lemma}" for lemma, listed in zip(lemmas, forms, strict=True) for form in listed),
        senses=numbered[np.lexsort((numbered["number"], numbered["lemma"]))],
        relations=np.array(links, dtype=RELATION),
        language_code=record.language,
        record=record,
    )


def _rows(database: Database, record: WordnetRecord, what: str) -> list[Any]:
    (row,) = database.run(cypher.query(f"wordnet/read_{what}", **labels(record)))
    return list(row["rows"])


def noun_classes(
    database: Database, record: WordnetRecord, words: dict[str, list[str]], least: int
) -> dict[str, set[str]]:
    """Given each synset's words, return by name the noun synsets that have at least so many at or below them."""
    found = database.run(cypher.query("wordnet/classes", **labels(record)), synsets=list(words.items()), least=least)
    return {row["name"]: set(row["members"]) for row in found}


def class_members(database: Database, record: WordnetRecord, synset: str) -> list[str]:
    """Return the words of a synset and of all its hyponyms."""
    (row,) = database.run(cypher.query("wordnet/class_members", **labels(record)), synset=synset)
    return sorted(row["members"])
