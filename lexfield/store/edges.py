"""Edges in bulk: a space's neighbours, and those that its text and its series give it.

The latter have `lexfield: true`, and their space's record says when they are whole. Callers hold the writers' lock.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from lexfield import cypher
from lexfield.arrays import Integers
from lexfield.errors import ServerError
from lexfield.lexicon.space import SpaceRecord
from lexfield.progress import Advance
from lexfield.store import bulk_rows, spaces
from lexfield.store.database import Database, Row
from lexfield.store.records import properties_of

PER_BATCH = 4_000
"""A small transaction is gone before the server's next garbage collection would have to copy it."""
BYTES_EACH = 100
PROPERTIES = {
    "USES": ("lexfield", "count"),
    "COLLOCATES": ("lexfield", "count", "log_dice", "rank"),
    "NEXT": ("lexfield",),
}


class Edges(NamedTuple):
    """Edges in order of their sources. Their ends are places among a space's words or documents."""

    sources: Integers
    targets: Integers
    columns: bulk_rows.Columns


def write(database: Database, record: SpaceRecord, kind: str, blocks: Iterable[Edges], advance: Advance) -> int:
    """Write edges to a space's words, and return how many. USES start at its documents, and the rest at its words."""
    label, written = spaces.DOCUMENT if kind == "USES" else spaces.WORD, 0
    query = cypher.query("spaces/write_edges", label=label, type=kind)
    starts, words = _node_ids(database, record, label), _node_ids(database, record, spaces.WORD)
    for sources, targets, columns in blocks:
        marked = {**columns, **bulk_rows.ours(len(targets))} if kind in PROPERTIES else columns
        text = query.replace("<properties>", bulk_rows.from_row(marked, 1))
        rows = list(zip(words[targets].tolist(), *marked.values(), strict=True))
        for start in range(0, len(rows), PER_BATCH):
            batch = rows[start : start + PER_BATCH]
            pairs = zip(starts[sources[start : start + PER_BATCH]].tolist(), batch, strict=True)
            by_source = [(node, [row for _, row in own]) for node, own in groupby(pairs, itemgetter(0))]
            if database.run(text, sources=by_source)[0]["edges"] != len(batch):
                raise spaces.changed(record)
            advance(len(batch))
        written += len(rows)
    return written


def rewrite(
    database: Database, record: SpaceRecord, kind: str, blocks: Iterable[Edges], advance: Advance, **facts: Any
) -> SpaceRecord:
    """Give a space these USES or COLLOCATES in place of any that it has, and record that with some facts.

    One transaction would need memory for all of them. So the write is recorded first, and what a kill leaves of it is
    cleared by the next writer.
    """
    had_any, record = kind in record.edges, _recording(database, record, record.edges | {kind: None})
    if had_any:
        database.run(cypher.query("spaces/clear_edges", type=kind), key=record.key)
    try:
        count = write(database, record, kind, blocks, advance)
    except BaseException:
        with suppress(ServerError):
            clear_unfinished(database, record)
        raise
    return _recording(database, replace(record, facts=record.facts | facts), record.edges | {kind: count})


def clear_unfinished(database: Database, record: SpaceRecord) -> None:
    """Delete the edges of any write that was cut short."""
    if unfinished := [kind for kind, count in record.edges.items() if count is None]:
        for kind in unfinished:
            database.run(cypher.query("spaces/clear_edges", type=kind), key=record.key)
        _recording(database, record, {kind: count for kind, count in record.edges.items() if count is not None})


class Stored(NamedTuple):
    source: int
    target: int
    edge: int
    has_additions: bool


def read(database: Database, record: SpaceRecord, kind: str) -> list[Stored]:
    """Return Lexfield's edges of one type from a space's words, by internal ids."""
    (row,) = database.run(cypher.query("spaces/read_edges", type=kind), key=record.key, properties=PROPERTIES[kind])
    return [Stored(*edge) for edge in row["edges"]]


class Relinking(NamedTuple):
    """What one period needs, for each of its words to lead to the same word in the next period that has it."""

    record: SpaceRecord
    wrong: list[Stored]
    lacking: list[tuple[int, int]]
    total: int


def relinkings(database: Database, periods: Sequence[SpaceRecord]) -> list[Relinking]:
    """Compare the NEXT edges of a series, given in order of time, with those that it should have."""
    found, later = [], dict[str, int]()
    for record in reversed(periods):
        nodes = dict(database.one("spaces/word_ids", key=record.key)["words"])
        wanted = {(node, later[word]) for word, node in nodes.items() if word in later}
        stored = read(database, record, "NEXT")
        wrong = [edge for edge in stored if (edge.source, edge.target) not in wanted]
        lacking = sorted(wanted - {(edge.source, edge.target) for edge in stored})
        if wrong or lacking or record.edges.get("NEXT") != len(wanted):
            found.append(Relinking(record, wrong, lacking, len(wanted)))
        later |= nodes
    return found


def relink(database: Database, needed: Relinking) -> None:
    marks = _marks(needed.record, needed.record.edges | {"NEXT": needed.total})
    with database.transaction() as transaction:
        wrong = [edge.edge for edge in needed.wrong]
        transaction.run(cypher.query("spaces/relink"), wrong=wrong, lacking=needed.lacking).consume()
        transaction.run(cypher.query("spaces/annotate"), keys=[needed.record.key], properties=marks).consume()


def _with_edges(record: SpaceRecord, edges: dict[str, int | None]) -> SpaceRecord:
    return replace(record, facts=record.facts | {"edges": edges}, counts=edges.get("USES") is not None)


def _marks(record: SpaceRecord, edges: dict[str, int | None]) -> Row:
    properties = properties_of(_with_edges(record, edges))
    return {name: properties[name] for name in ("facts", "counts")}


def _recording(database: Database, record: SpaceRecord, edges: dict[str, int | None]) -> SpaceRecord:
    database.all("spaces/annotate", keys=[record.key], properties=_marks(record, edges))
    return _with_edges(record, edges)


def _node_ids(database: Database, record: SpaceRecord, label: str) -> Integers:
    order = spaces.DOCUMENT_ORDER if label == spaces.DOCUMENT else "index"
    (row,) = database.run(cypher.query("spaces/node_ids", label=label, order=order), key=record.key)
    if label == spaces.WORD and len(row["nodes"]) != record.size:
        raise spaces.changed(record)
    return np.array(row["nodes"], dtype=np.int64)
