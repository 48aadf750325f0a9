"""Real kills, of processes that these tests start, on a server that also holds other people's data."""

import json

import numpy as np
import psutil
import pytest
import wordfreq

import lexfield
from tests.support import (
    WORDS,
    binary_vectors,
    cli_json,
    counts,
    finish,
    own_home,
    refused,
    spawn,
    toy_vectors,
    wait_for,
    wait_until_idle,
)

pytestmark = pytest.mark.slow

FOREIGN = """
CREATE (a:Theirs:Word {space: 'big', id: 'dog'})-[:NEAR {weight: 9.0, rank: 1}]->
       (:Theirs:Word {space: 'big', id: 'dog'}),
       (a)-[:IN_SPACE]->(:Theirs:Space {name: 'big', complete: false}), (:Theirs:Field {name: 'kept'})-[:RANKS]->(a),
       (:Theirs:Lemma {id: 'dog-n'})-[:HAS_SENSE {weight: 1.0}]->(:Theirs:Synset {id: '02084071-n'}),
       (:Theirs:Lemma {id: 'dog-n'})
"""
STAGED = "MATCH (s:LexfieldSpace {complete: false}) "
MOMENTS = {
    "words": STAGED + "RETURN EXISTS { (s)<-[:IN_SPACE]-() } AS now",
    "edges": STAGED + "RETURN EXISTS { (s)<-[:IN_SPACE]-()-[:NEAR]->() } AS now",
}


def theirs(graph):
    return graph.cypher(
        """MATCH (n:Theirs) RETURN elementId(n) AS id, labels(n), n,
           COLLECT { MATCH (n)-[r]-(m) RETURN [elementId(r), r, elementId(m)] ORDER BY elementId(r) } ORDER BY id"""
    ).rows


def kill_when(query, victim, local, *command):
    """Start a command, and kill it or the server as soon as a query finds it at a certain point."""
    watcher = lexfield.connect()
    database = watcher._library.database
    process = spawn(*command)
    wait_for(lambda: any(row["now"] for row in database.run(query)), process)
    if victim == "client":
        process.kill()
    else:
        psutil.Process(local.running().pid).kill()
    _, errors = process.communicate(timeout=120)
    if victim == "client":
        wait_until_idle(database)
    watcher.close()
    assert process.returncode != 0, "the kill came too late"
    assert "Traceback" not in errors
    assert victim == "client" or "No answer from Neo4j" in errors


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """A server with foreign data, on which the first load was killed twice, with a small space and a saved field."""
    folder = tmp_path_factory.mktemp("safety")
    words = sorted({word for word in wordfreq.top_n_list("en", 3000) if word.isascii() and word.isalpha()} | {"dog"})
    (folder / "words.txt").write_text("\n".join(words))
    for seed in (1, 2):
        matrix = np.random.default_rng(seed).normal(size=(len(words), 100))
        (folder / f"{seed}.bin").write_bytes(binary_vectors(words, matrix))
    (folder / "toy.bin").write_bytes(binary_vectors(WORDS, toy_vectors()))
    with own_home(folder / "home") as local, lexfield.connect() as graph:
        graph.cypher(FOREIGN, write=True)
        foreign = theirs(graph)
        first = ("load", "--name", "toy", "--vectors", folder / "toy.bin", "--neighbours", 8)
        for victim, batches in (("client", 10), ("server", 130)):
            kill_when(f"MATCH (w:LexfieldWordnet) RETURN w.batches >= {batches} AS now", victim, local, *first)
            assert list(graph.spaces()) == []
        cli_json(*first)
        graph.field("dog cat", space="toy", engine="sparse", nulls=0, top=10, save="kept")

        def big(seed, name="big"):
            return "load", "--name", name, "--vectors", folder / f"{seed}.bin", "--vocabulary", folder / "words.txt"

        yield graph, local, big
        assert theirs(graph) == foreign


def stored(graph):
    """Return all that users can see of Lexfield's spaces and saved fields."""
    return [
        graph.cypher(query).rows
        for query in (
            "MATCH (s:Space&!Theirs) RETURN s ORDER BY s.name",
            """MATCH (w:Word&!Theirs) OPTIONAL MATCH (w)-[n:NEAR]->()
               RETURN w.space AS space, count(DISTINCT w), count(n), max(n.cosine), min(n.cosine) ORDER BY space""",
            "MATCH (f:Field&!Theirs)-[r:RANKS]->(w) RETURN f.name AS name, w.id AS id, r ORDER BY name, id",
        )
    ]


def test_an_interrupted_first_load_finishes_with_nothing_twice_and_nothing_foreign_in_the_walk(world):
    graph, _, _ = world
    wordnet = graph.stats(space="toy").wordnet
    assert (wordnet["nodes"], wordnet["edges"]) == (272_946, 757_610)
    by_gds, by_solver = (graph.field("dog", space="toy", engine=e, nulls=0).words for e in ("gds", "sparse"))
    np.testing.assert_allclose(by_gds["wordnet_score"], by_solver["wordnet_score"], rtol=1e-5)


@pytest.mark.parametrize(("victim", "moment"), [("client", "words"), ("client", "edges"), ("server", "edges")])
def test_a_killed_load_is_invisible_and_the_next_run_cleans_up(world, victim, moment):
    graph, local, big = world
    before, size = stored(graph), counts(graph)
    kill_when(MOMENTS[moment], victim, local, *big(1))
    assert stored(graph) == before
    assert "no space 'big'" in refused("field", "dog", "--space", "big")
    assert counts(graph) != size
    graph.load(name="toy", vectors=big(1)[4].with_name("toy.bin"), neighbours=8)
    assert counts(graph) == size


@pytest.mark.parametrize("victim", ["client", "server"])
def test_a_killed_replacement_keeps_the_old_space_and_a_killed_drop_hides_it_whole(world, victim):
    graph, local, big = world
    empty, size = stored(graph), counts(graph)
    cli_json(*big(1))
    graph.field("dog", space="big", engine="sparse", nulls=0, save="on big")
    before = stored(graph)
    kill_when(MOMENTS["edges"], victim, local, *big(2), "--replace", "--yes")
    assert stored(graph) == before

    cli_json(*big(1))
    kill_when(STAGED + "RETURN true AS now", victim, local, "drop", "space", "big", "--yes")
    assert stored(graph) == empty
    assert cli_json("drop", "space", "big")["spaces"] == ["big"]
    assert counts(graph) == size


def test_a_replacement_killed_while_it_clears_the_old_space_has_already_succeeded(world):
    graph, local, big = world
    old = cli_json(*big(1))["spaces"][0]
    hidden = STAGED + f"RETURN s.fingerprint = '{old['fingerprint']}' AS now"
    kill_when(hidden, "client", local, *big(2), "--replace")
    assert [row[:3] for row in stored(graph)[1] if row[0] == "big"] == [["big", old["size"], 50 * old["size"]]]
    assert cli_json(*big(2))["spaces"][0]["status"] == "unchanged"
    graph.drop("space", "big")


def test_loads_at_once_do_not_corrupt_each_other(world):
    graph, _, big = world
    commands = [big(1, "one"), big(1, "one"), big(2, "two")]
    results = [
        json.loads(finish(p))["spaces"][0] for p in [spawn(*command, "--format", "json") for command in commands]
    ]
    assert sorted(result["status"] for result in results) == ["loaded", "loaded", "unchanged"]
    size = results[0]["size"]
    assert [row[:3] for row in stored(graph)[1]] == [
        ["one", size, 50 * size],
        ["toy", 60, 480],
        ["two", size, 50 * size],
    ]
    assert graph.cypher("MATCH (a:Word&!Theirs)-[:NEAR]->(b) WHERE a.space <> b.space RETURN a").rows == []
