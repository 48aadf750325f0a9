"""Make a new home's store with Neo4j's importer, which is several times as quick as its one transactional writer.

The importer replaces a whole database, so it is used only where there is none yet. It leaves what an interrupted
load leaves: every batch of the wordnet, and a hidden space. The usual load then finishes both.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lexfield.arrays import Integers
from lexfield.lexicon.space import Space
from lexfield.lexicon.wordnet import RELATIONS, Wordnet
from lexfield.store import bulk_rows, spaces, stored_wordnet
from lexfield.store.database import Row
from lexfield.store.records import properties_of

BETWEEN_ITEMS = "\x1f"
"""Divides the items of a list. No text of WordNet's or of a default vocabulary has it."""
_TYPES = {bool: "boolean", int: "long", float: "double", str: "string", list: "string[]", np.ndarray: "float[]"}


@dataclass(frozen=True)
class _Table:
    kind: str
    """`nodes` or `relationships`."""
    name: str
    """The labels, or the type."""
    ids: dict[str, Iterable[int]]
    columns: bulk_rows.Columns


def write_tables(folder: Path, wordnet: Wordnet, examples: list[list[str]], space: Space) -> list[str]:
    """Write the importer's files, and return its arguments, with paths that start from the folder."""
    arguments = [f"--array-delimiter=U+{ord(BETWEEN_ITEMS):04X}", "--id-type=actual", "--multiline-fields=false"]
    for number, table in enumerate(_tables(wordnet, examples, space)):
        header, cells = list(table.ids), list[Iterable[Any]](table.ids.values())
        for name, values in table.columns.items():
            if (kind := next((type(value) for value in values if value is not None), None)) is not None:
                header.append(f"{name}:{_TYPES[kind]}")
                cells.append(_cells(kind, values))
        with (folder / f"{number}.csv").open("w", encoding="utf-8", newline="") as file:
            file.write(",".join(header) + "\n")
            line = ",".join(["%s"] * len(header)) + "\n"
            file.writelines(map(line.__mod__, zip(*cells, strict=True)))
        arguments.append(f"--{table.kind}={table.name}={number}.csv")
    return arguments


def _tables(wordnet: Wordnet, examples: list[list[str]], space: Space) -> Iterator[_Table]:
    # The importer takes these numbers as the nodes' own. Lemmas come first, as they do in the wordnet's graph.
    synset_at, word_at = len(wordnet.lemmas), wordnet.nodes
    space_at = word_at + len(space)
    own, public = stored_wordnet.labels(wordnet.record), stored_wordnet.public_labels(wordnet.record)
    yield _nodes(f"{public['lemma']}:{own['lemma']}", 0, bulk_rows.lemmas(wordnet))
    yield _nodes(f"{public['synset']}:{own['synset']}", synset_at, bulk_rows.synsets(wordnet, examples))
    further: bulk_rows.Columns = {"vector": list(np.array(space.vectors)), spaces.KEY: [space.record.key] * len(space)}
    yield _nodes(spaces.WORD, word_at, bulk_rows.words(space) | further)
    yield _node("LexfieldSpace", space_at, properties_of(space.record) | {"complete": False})
    written = {"complete": False, "batches": stored_wordnet.batches(wordnet)}
    yield _node("LexfieldWordnet", space_at + 1, properties_of(wordnet.record) | written)

    lemmas, synsets = wordnet.senses["lemma"], wordnet.senses["synset"] + synset_at
    yield _edges("HAS_SENSE", lemmas, synsets, bulk_rows.has_sense(wordnet))
    yield _edges("HAS_LEMMA", synsets, lemmas, bulk_rows.has_lemma(wordnet))
    for place, relation in enumerate(RELATIONS):
        pairs = wordnet.relations[wordnet.relations["kind"] == place]
        yield _edges(relation, pairs["source"] + synset_at, pairs["target"] + synset_at, bulk_rows.ours(len(pairs)))

    words = np.arange(word_at, space_at)
    yield _edges("IN_SPACE", words, np.full(len(space), space_at), {})
    spelling, spelt = wordnet.spelling(space.tokens).tocoo().coords
    yield _edges("SPELLS", spelling + word_at, spelt, {})
    sources = words.repeat(space.neighbours.shape[1])
    yield _edges("NEAR", sources, space.neighbours.ravel() + word_at, bulk_rows.near(space, slice(None)))


def _nodes(labels: str, first: int, columns: bulk_rows.Columns) -> _Table:
    return _Table("nodes", labels, {":ID": range(first, first + len(next(iter(columns.values()))))}, columns)


def _node(label: str, number: int, properties: Row) -> _Table:
    return _nodes(label, number, {name: [value] for name, value in properties.items()})


def _edges(kind: str, sources: Integers, targets: Integers, columns: bulk_rows.Columns) -> _Table:
    return _Table("relationships", kind, {":START_ID": sources.tolist(), ":END_ID": targets.tolist()}, columns)


def _cells(kind: type, values: Sequence[Any]) -> Iterable[Any]:
    """Return a column's cells. An empty cell is no property, while empty quotes are an empty text."""
    if kind is np.ndarray:
        # Nine digits give back the very same single-precision number.
        numbers = BETWEEN_ITEMS.join(["%.9g"] * len(values[0]))
        return (numbers % tuple(vector.tolist()) for vector in values)
    if kind is bool:
        values = [None if value is None else str(value).lower() for value in values]
    if kind is list:
        values = [None if items is None else BETWEEN_ITEMS.join(items) for items in values]
    if kind in (list, str):
        return ("" if text is None else '"' + text.replace('"', '""') + '"' for text in values)
    return ("" if value is None else value for value in values)
