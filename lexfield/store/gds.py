"""Graph Data Science: projections, and the algorithms that run on them."""

import hmac
import secrets
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lexfield import cypher
from lexfield.arrays import Floats, Integers
from lexfield.defaults import DAMPING
from lexfield.errors import InputError, ServerError
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.store.database import Database, Row
from lexfield.store.schema import VERSION, read_state
from lexfield.store.spaces import WORD, changed
from lexfield.store.stored_wordnet import labels

ITERATIONS = 142
"""Enough to leave under 1e-10 of the walk's mass unspread."""


@dataclass(frozen=True)
class Projection:
    """A graph in GDS's memory, and the label of the nodes that walks start from and report on."""

    database: Database
    name: str
    label: str = ""
    key: str | None = None
    """Of their space, if they are words."""

    def walk(self, seeds: list[str], index: dict[str, int]) -> Floats:
        """Return personalized PageRank from these node ids, for the nodes of `index` and in its order."""
        if not seeds:
            raise InputError("A walk needs at least one seed.")
        query = cypher.query("gds/walk", label=self.label)
        # One thread adds in one order, so the digits repeat. The other core serves the second walk meanwhile.
        settings = {"damping": DAMPING, "iterations": ITERATIONS, "concurrency": 1}
        (row,) = self.database.run(query, graph=self.name, seeds=seeds, key=self.key, **settings)
        if len(row["ids"]) != len(index):
            raise ServerError("The graph changed during the walk. Run the command again.")
        scores = np.empty(len(index))
        scores[[index[node] for node in row["ids"]]] = row["scores"]
        return scores

    def pagerank(self, size: int) -> Floats:
        """Return global PageRank, summing to 1."""
        return self._per_node("gds/pagerank", size, damping=DAMPING, iterations=ITERATIONS) / size

    def weighted_degree(self, size: int, *, incoming: bool) -> Floats:
        return self._per_node("gds/weighted_degree", size, orientation="REVERSE" if incoming else "NATURAL")

    def triangles(self, size: int) -> Integers:
        return self._per_node("gds/triangles", size).astype(np.int64)

    def clustering(self, size: int) -> Floats:
        return self._per_node("gds/clustering", size)

    def leiden(self, size: int, resolution: float, random_seed: int) -> Integers:
        return self._per_node("gds/leiden", size, resolution=float(resolution), seed=random_seed).astype(np.int64)

    def components(self) -> Row:
        """Return the counts of nodes, of edges, and of nodes in the largest component."""
        return self.database.one("gds/components", graph=self.name)

    def _per_node(self, query: str, size: int, **settings: Any) -> Floats:
        row = self.database.one(query, graph=self.name, **settings)
        values = np.zeros(size)
        values[row["nodes"]] = row["values"]
        return values


def walk(database: Database, walks: Walks) -> Walks:
    """Return these walks as GDS computes them, both at once."""
    pairing = walks.pairing
    lemmas = sorted({seed.lemma for seed in walks.seeds if seed.lemma})
    words = sorted({seed.word for seed in walks.seeds if seed.word})
    with ThreadPoolExecutor(1) as pool:
        in_space = pool.submit(lambda: directed(database, pairing.space.record).walk(words, pairing.space.index))
        by_lemma = wordnet(database, pairing.wordnet.record).walk(lemmas, pairing.wordnet.lemma_index)
        return replace(walks, walked=(pairing.spelling[:, : len(by_lemma)] @ by_lemma, in_space.result()))


def wordnet(database: Database, record: WordnetRecord) -> Projection:
    """Return a wordnet's projection, which lasts until the server stops."""
    state = read_state(database)
    subject = f"{record.key or 'wordnet'}-{state and state.key}"
    held = _project(database, subject, "wordnet", cypher.query("gds/project_wordnet", **labels(record)))
    return Projection(database, held["name"], labels(record)["lemma"])


def directed(database: Database, record: SpaceRecord) -> Projection:
    """Return the projection of a space's neighbour graph."""
    held = _project(database, record.key, "directed", cypher.query("gds/project_space"))
    if held["edges"] != record.size * record.neighbours:
        forget(database, record.key)
        raise changed(record)
    return Projection(database, held["name"], WORD, record.key)


def undirected(database: Database, record: SpaceRecord) -> Projection:
    """Return a space's graph with one edge for each pair of neighbours. Its node ids are the words' places."""
    query = cypher.query("gds/project_undirected")
    return Projection(database, _project(database, record.key, "undirected", query)["name"])


@contextmanager
def of_pairs(database: Database, low: Integers, high: Integers) -> Iterator[Projection]:
    """Yield an undirected graph that exists only in GDS, and only for this block."""
    name = f"lexfield-pairs-{secrets.token_hex(8)}"
    try:
        database.all("gds/project_pairs", graph=name, low=low.tolist(), high=high.tolist())
        yield Projection(database, name)
    finally:
        database.all("gds/drop", graph=name)


def forget(database: Database, key: str) -> None:
    """Free the projections of a space or a wordnet."""
    for name in _held(database):
        if name.startswith(f"lexfield-{key}"):
            database.all("gds/drop", graph=name)


def _project(database: Database, subject: str, kind: str, query: str) -> Row:
    """Return the name and the number of edges of a projection that Lexfield made, and that nobody has changed.

    Any query, even a read-only one, can replace or alter a projection. So each of Lexfield's has a seal: a second,
    tiny projection, whose name is a signature of the first. One that does not match its seal is passed over.
    """
    prefix = f"lexfield-{subject}-{VERSION}-"
    held = _held(database)
    for name, projection in held.items():
        if name.startswith(prefix) and name.endswith(f"-{kind}") and _seal(database, projection) in held:
            return projection
    # The name is new, since another command may be making the same projection, or be using the one passed over.
    name = f"{prefix}{secrets.token_hex(8)}-{kind}"
    database.run(query, graph=name, key=subject)
    if (made := _held(database).get(name)) is None:
        raise ServerError("The graph changed during the walk. Run the command again.")
    database.all("gds/project_pairs", graph=_seal(database, made), low=[0], high=[1])
    return made


def _seal(database: Database, projection: Row) -> str:
    """Return the name of a projection's seal. It is signed with the password, which no query can read."""
    state = "{name} {edges} {created} {modified}".format_map(projection)
    signature = hmac.digest(database.address.password.encode(), state.encode(), "sha256")
    return f"{projection['name']}-seal-{signature[:12].hex()}"


def _held(database: Database) -> dict[str, Row]:
    return {row["name"]: row for row in database.all("gds/projections")}
