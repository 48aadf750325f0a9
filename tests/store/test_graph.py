"""WordNet in the graph, and querying it."""

import dataclasses
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lexfield
from lexfield import cypher
from lexfield.store import schema, stored_wordnet
from tests.support import cli, cli_json, counts, refused, wait_for


@pytest.mark.slow
def test_wordnet_has_the_counts_of_version_3(graph):
    (found,) = graph.cypher(
        """RETURN COUNT { (:Synset) } AS synsets, COUNT { (:Lemma) } AS lemmas,
                  COUNT { ()-[:HAS_SENSE]->() } AS senses, COUNT { ()-[:HAS_LEMMA]->() } AS back,
                  COUNT { MATCH (a:Synset)--(b:Synset) RETURN DISTINCT a, b } AS related"""
    )
    assert (found["synsets"], found["lemmas"], found["senses"], found["back"]) == (117_659, 155_287, 206_941, 206_941)
    assert found["senses"] + found["back"] + found["related"] == 757_610


@pytest.mark.slow
def test_school_gives_most_of_its_weight_to_its_first_sense(graph):
    weights = graph.cypher(
        "MATCH (:Lemma {id: 'school-n'})-[s:HAS_SENSE]->() RETURN s.weight AS w ORDER BY s.number"
    ).table["w"]
    assert weights[0] == pytest.approx(0.8129, abs=5e-5)
    assert weights.sum() == pytest.approx(1)


@pytest.mark.slow
def test_relations_point_as_their_names_read(graph):
    expected = {
        *(("dog.n.01", "HYPERNYM", "canine.n.02"), ("einstein.n.01", "INSTANCE_OF", "physicist.n.01")),
        *(("finger.n.01", "PART_OF", "hand.n.01"), ("dog.n.01", "MEMBER_OF", "pack.n.06")),
        *(("flour.n.01", "SUBSTANCE_OF", "bread.n.01"), ("snore.v.01", "ENTAILS", "sleep.v.01")),
        *(("kill.v.01", "CAUSES", "die.v.01"), ("good.a.01", "ANTONYM", "bad.a.01")),
    }
    query = """UNWIND $pairs AS pair MATCH (:Synset {name: pair[0]})-[r]-(:Synset {name: pair[2]})
               RETURN startNode(r).name, type(r), endNode(r).name"""
    assert set(map(tuple, graph.cypher(query, {"pairs": list(expected)}).rows)) == expected
    assert graph.cypher("MATCH (a)-[:ANTONYM|SIMILAR_TO|ATTRIBUTE|DERIVED]->(b) WHERE a.id >= b.id RETURN a").rows == []


@pytest.mark.slow
def test_satellite_adjectives_reach_their_head(graph):
    query = "MATCH (:Lemma {id: 'huge-a'})-[:HAS_SENSE]->(s)-[:SIMILAR_TO]-(head) RETURN s.pos, head.name"
    assert graph.cypher(query).rows == [["a", "large.a.01"]]


@pytest.mark.slow
def test_what_is_read_from_the_graph_is_what_was_cached_from_the_files(graph, lexicon):
    read = stored_wordnet.read(graph._library.database, graph._library.wordnet().record)
    for field in (field for field in dataclasses.fields(lexicon) if field.compare):
        assert np.array_equal(
            np.array(getattr(read, field.name), dtype=object), np.array(getattr(lexicon, field.name), dtype=object)
        )


@pytest.mark.slow
def test_the_default_space_has_the_schema_of_the_docs(graph):
    (dog,) = graph.cypher(
        """MATCH (dog:Word {space: 'minilm', id: 'dog'})-[:IN_SPACE]->(space:Space)
           MATCH (dog)-[near:NEAR {rank: 1}]->(other)
           RETURN space, near, vector.similarity.cosine(dog.vector, other.vector) AS similarity,
                  COUNT { (dog)-[:NEAR]->() } AS edges,
                  COLLECT { MATCH (dog)-[:SPELLS]->(l) RETURN l.id ORDER BY l.id } AS lemmas"""
    )
    assert [dog["space"][key] for key in ("size", "dimensions", "neighbours", "complete")] == [12_000, 384, 50, True]
    assert (dog["edges"], dog["lemmas"]) == (50, ["dog-n", "dog-v"])
    assert dog["near"]["cosine"] == pytest.approx(2 * dog["similarity"] - 1, abs=1e-5)
    assert dog["near"]["weight"] == pytest.approx(np.arccos(-dog["near"]["cosine"]))


@pytest.mark.slow
def test_the_default_vocabulary_keeps_content_words_and_drops_the_rest(graph):
    words = set(graph.cypher("MATCH (w:Word {space: 'minilm'}) RETURN w.id AS id").table["id"])
    assert {"back", "fire", "system", "building", "news", "data", "muslim", "jewish", "mix"} <= words
    assert {"rose", "arms", "owner", "smartphone", "app"} <= words
    assert (
        not {"the", "will", "kevin", "gonna", "apps", "running", "judges", "liverpool", "nancy", "iii", "ox", "100"}
        & words
    )


@pytest.mark.slow
def test_py2neo_reads_the_graph(graph, server):
    import py2neo

    client = py2neo.Graph(server.uri, auth=(server.username, server.password))
    dog = client.nodes.match("Synset", name="dog.n.01").first()
    assert dog["id"] == "02084071-n"
    assert {link.end_node["name"] for link in client.match((dog,), "HYPERNYM")} == {
        "canine.n.02",
        "domestic_animal.n.01",
    }


@pytest.mark.slow
def test_the_guide_leads_from_dog_to_the_top_of_wordnet(graph):
    (query,) = (query for query in cypher.guide() if "dog-n" in query.text)
    assert {row["chain"][-1]["name"] for row in graph.cypher(query.text)} == {"entity.n.01"}


@pytest.mark.slow
def test_the_guides_pagerank_is_the_field(graph):
    field = graph.field("jury court law", engine="sparse", nulls=0).words.set_index("word")["embedding_score"]
    (query,) = (query for query in cypher.guide() if "gds.pageRank" in query.text)
    found = graph.cypher(query.text).table.set_index("word")["score"].drop(["jury", "court", "law"])
    np.testing.assert_allclose(found, field[:22], rtol=1e-6)


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Note)",
        "MATCH (s:Space) SET s.name = 'x'",
        "CREATE INDEX FOR (n:Note) ON (n.x)",
        "CALL db.createLabel('Note')",
        "CALL gds.graph.project.cypher('unseen', 'RETURN 0 AS id', 'RETURN 0 AS source, 0 AS target')",
    ],
)
def test_cypher_is_read_only_unless_told(graph, query):
    before = counts(graph)
    assert "--write" in refused("cypher", query)
    assert counts(graph) == before


def test_cypher_writes_when_told_and_takes_parameters(graph):
    made = cli_json(
        "cypher",
        "CREATE (n:Note {text: $text}) RETURN n, date('2020-01-02') AS day, 0.0/0.0 AS nan",
        "--write",
        "--parameters",
        '{"text": "it\'s"}',
    )
    assert made == [{"n": {"text": "it's"}, "day": "2020-01-02", "nan": None}]
    assert graph.cypher("MATCH (n:Note) DELETE n", write=True).changes == {"nodes_deleted": 1}


def test_cypher_output_stays_text(graph):
    query = r"UNWIND [1, null] AS n RETURN n, '=1+1' AS `=h`, '[red]a\u001b[2J:cat:' AS text"
    assert cli("cypher", query, "--format", "csv").stdout.splitlines()[:2] == [
        "n,'=h,text",
        "1,'=1+1,[red]a\x1b[2J:cat:",
    ]
    assert "[red]a\\x1b[2J:cat:" in cli("cypher", query).stdout
    assert "Invalid input" in refused("cypher", "MATCH (n RETURN")


def test_a_newer_schema_is_refused_by_every_command(graph):
    database = graph._library.database
    other = type(database)(database.address)
    other.run("MATCH (g:Lexfield) SET g.schema_version = g.schema_version + 1")
    try:
        for command in (["load"], ["spaces"], ["field", "dog"], ["drop", "space", "minilm"]):
            assert "upgrade Lexfield" in refused(*command)
        with pytest.raises(lexfield.ServerError, match=f"schema version {schema.VERSION + 1}"):
            graph.spaces()
    finally:
        other.run("MATCH (g:Lexfield) SET g.schema_version = g.schema_version - 1")
        other.close()


def test_a_query_that_collides_with_another_client_is_run_again_and_counts_once(graph):
    """Ours holds b and waits at a gate. Theirs holds every a and waits for b. The gate opens, and ours asks for a.

    Neo4j undoes the one that holds fewer locks.
    """
    database = graph._library.database
    database.run("UNWIND $ids AS id CREATE (:Collision {id: id, n: 0})", ids=["a"] * 20 + ["b", "gate"])

    def touch(*ids):
        return " WITH count(*) AS done ".join(f"MATCH (c:Collision {{id: '{id}'}}) SET c.n = c.n + 1" for id in ids)

    def blocked():
        return sum(row["status"].startswith("Blocked") for row in database.run("SHOW TRANSACTIONS YIELD status"))

    with ThreadPoolExecutor(2) as pool, database.transaction() as theirs:
        theirs.run(touch("a")).consume()
        with database.transaction() as gate:
            gate.run(touch("gate")).consume()
            ours = pool.submit(database.run, touch("b", "gate", "a"))
            wait_for(lambda: blocked() == 1)
            waiting = pool.submit(lambda: theirs.run(touch("b")).consume())
            wait_for(lambda: blocked() == 2)
        waiting.result()
    ours.result()
    assert database.run("MATCH (c:Collision) WITH c, c.n AS n DELETE c RETURN n") == [{"n": 2}] * 22
