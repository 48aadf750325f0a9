"""Neo4j's importer writes the very graph that Cypher writes, and only where there was none."""

from dataclasses import replace

import pytest

import lexfield
from lexfield.lexicon.vectors import Vectors
from lexfield.store import schema, staging, stored_wordnet
from lexfield.store.first_store import write_tables
from tests.support import WORDS, own_home, toy_vectors
from tests.tiny_wordnet import paired

NODES = "MATCH (n) WHERE NOT n:Lexfield AND NOT n:LexfieldLock RETURN labels(n) AS labels, properties(n) AS own"
EDGES = "MATCH (a)-[r]->(b) RETURN a.id AS source, type(r) AS kind, b.id AS target, properties(r) AS own"


def contents(graph):
    nodes = [(sorted(row["labels"]), sorted(row["own"].items())) for row in graph.cypher(NODES)]
    edges = [(row["source"], row["kind"], row["target"], sorted(row["own"].items())) for row in graph.cypher(EDGES)]
    return sorted(map(repr, nodes)), sorted(map(repr, edges))


def finish(graph, wordnet, examples, space):
    database, progress = graph._library.database, lexfield.Progress()
    with schema.writing(database, progress):
        stored_wordnet.write(database, wordnet, examples, progress)
        staging.stage(database, space, {}, Vectors([], space.vectors[:0]), wordnet, progress)
        staging.swap(database, [], space.record)


@pytest.mark.slow
def test_the_importer_and_cypher_write_the_same_graph_and_a_store_is_never_replaced(tiny, tmp_path):
    space = paired(tiny, WORDS, toy_vectors()).space
    space = replace(space, record=replace(space.record, name="toy", key="abc", size=60, neighbours=8, dimensions=12))
    examples = [[], ['he said "no", twice', "a back\\slash; and more"]] + [["one"]] * (len(tiny.synsets) - 2)
    progress = lexfield.Progress()
    with own_home(tmp_path / "Zoë's données") as local, lexfield.connect() as graph:
        local.set_up(progress)
        local.import_first(lambda folder: write_tables(folder, tiny, examples, space), progress)
        assert not local.is_new()
        assert not list(local.folder.glob("importing-*"))
        assert list(graph.spaces()) == []
        finish(graph, tiny, examples, space)
        imported = contents(graph)

        local.import_first(pytest.fail, progress)
        graph.cypher("MATCH (n) DETACH DELETE n", write=True)
        finish(graph, tiny, examples, space)
        written = contents(graph)
    assert len(written[0]) == tiny.nodes + len(space) + 2
    for one, other in zip(imported, written, strict=True):
        assert sorted(set(one) ^ set(other))[:4] == []
        assert len(one) == len(other)


@pytest.mark.slow
def test_an_import_that_fails_leaves_its_log_and_no_store(tmp_path):
    def write_broken_table(folder):
        (folder / "0.csv").write_text(":ID,size:long\n0,not-a-number\n")
        return ["--id-type=actual", "--nodes=Paper=0.csv"]

    with own_home(tmp_path) as local:
        local.set_up(lexfield.Progress())
        local.import_first(write_broken_table, lexfield.Progress())
        assert local.is_new()
        assert "not-a-number" in (local.folder / "logs" / "import.log").read_text(encoding="utf-8")
