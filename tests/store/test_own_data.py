"""What users add to the graph is never destroyed unasked, and changes no result."""

import pytest

import lexfield
from lexfield.files import cache_folder
from tests.support import WORDS, counts, refused, toy_vectors

DOG, CAT = "(dog:Word {space: 'mine', id: 'dog'})", "(cat:Word {space: 'mine', id: 'cat'})"
FIELD = {"space": "mine", "top": 10, "nulls": 0, "engine": "sparse"}


@pytest.fixture
def mine(scratch):
    scratch.load(name="mine", vectors=toy_vectors(2), words=WORDS, neighbours=8)
    yield scratch
    scratch.cypher("MATCH (n:Note) DETACH DELETE n", write=True)


def test_whatever_a_user_added_to_a_space_is_named_before_it_goes(mine):
    mine.communities(space="mine")
    mine.cypher(
        f"""MATCH {DOG}, {CAT}, (dog)-[near:NEAR {{rank: 1}}]->(other), (dog)-[:IN_SPACE]->(space)
            CREATE (dog)-[:NEAR {{by: 'me'}}]->(cat), (note:Note)-[:NEAR]->(dog), (note)-[:RANKS]->(cat),
                   (dog)-[copy:NEAR]->(other), (note)-[:IN_SPACE]->(space), (dog)-[:SPELLS]->(note)
            SET copy = properties(near), dog.checked = true, cat:Pet, near.doubt = 1, space.owner = 'Ann'""",
        write=True,
    )
    before = counts(mine)
    with pytest.raises(lexfield.InputError) as replacing:
        mine.load(name="mine", vectors=toy_vectors(3), words=WORDS, neighbours=8, replace=True)
    losses = (
        "1 of your own IN_SPACE relationships, 3 of your own NEAR relationships, 1 of your own RANKS relationships, "
        "1 of your own SPELLS relationships, your property 'doubt' on 1 NEAR relationships, your property 'checked' on "
        "1 of its words, your label 'Pet' on 1 of its words, your property 'owner' on the space. Add --yes"
    )
    assert f"would also delete {losses}".replace("--yes", "yes=True") in str(replacing.value)
    assert losses in refused("drop", "space", "mine")
    assert counts(mine) == before
    mine.drop("space", "mine", yes=True)


def test_an_identical_save_changes_nothing_and_no_other_loses_anything_unasked(mine):
    mine.field("dog cat", save="pets", **FIELD)
    mine.cypher(
        f"""MATCH {DOG}, (field:Field {{name: 'pets'}})-[ranks:RANKS {{embedding_rank: 1}}]->()
            CREATE (:Note)-[:ABOUT]->(field), (field)-[:RANKS]->(dog) SET field.remark = 'x', ranks.sure = true""",
        write=True,
    )
    query = "MATCH (f:Field {name: 'pets'})-[r]-() RETURN elementId(f), f, elementId(r) AS id, r ORDER BY id"
    before = mine.cypher(query).rows
    for replace in (False, True):
        assert "left as it is" in mine.field("dog cat", save="pets", replace=replace, **FIELD).notes[-1]
    losses = "1 of your own ABOUT relationships, 1 of your own RANKS relationships, your property 'sure' on 1 RANKS"
    assert losses in refused("drop", "field", "pets")
    assert "your property 'remark' on the field" in refused(
        "field", "pear", "--space", "mine", "--save", "pets", "--replace"
    )
    assert mine.cypher(query).rows == before
    mine.field("pear", save="pets", replace=True, yes=True, **FIELD)
    assert mine.drop("field", "pets").fields == ["pets"]


def test_analyses_leave_users_properties_of_the_same_names_alone(mine):
    mine.cypher(f"MATCH {DOG} SET dog.community = 'pets', dog.pagerank = 7", write=True)
    assert "your own property 'community'" in refused("communities", "--space", "mine")
    found = mine.structure("cat horse", space="mine", nulls=0, show=30)
    assert "your own pagerank" in found.notes[0]
    assert found.words["pagerank"].max() < 1
    assert mine.cypher(f"MATCH {DOG} RETURN dog.community, dog.pagerank, dog.in_degree > 0").rows == [["pets", 7, True]]
    mine.communities(space="mine", yes=True)
    assert "community" not in refused("drop", "space", "mine")


def test_users_edges_change_no_result_on_either_engine_with_a_warm_cache_or_a_cold_one(mine, tmp_path, monkeypatch):
    def results(graph):
        graph.cypher("CALL gds.graph.list() YIELD graphName AS g CALL gds.graph.drop(g) YIELD graphName RETURN g")
        return [graph.field("dog cat", **FIELD | {"engine": engine}).to_csv() for engine in ("gds", "sparse")]

    before = results(mine)
    mine.cypher(
        f"""MATCH {DOG}, {CAT}, (a:Synset {{name: 'dog.n.01'}}), (b:Synset {{name: 'apple.n.01'}}),
                  (l:Lemma {{id: 'dog-n'}})
            CREATE (a)-[:HYPERNYM {{mine: 1}}]->(b), (a)-[:SIMILAR_TO {{mine: 1}}]->(b),
                   (b)-[:HAS_LEMMA {{weight: 1.0, mine: 1}}]->(l),
                   (l)-[:HAS_SENSE {{number: 9, count: 50, weight: 0.5, mine: 1}}]->(b),
                   (dog)-[:NEAR {{rank: 1, weight: 9.0, cosine: 0.9}}]->(cat)""",
        write=True,
    )
    try:
        assert results(mine) == before
        monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path))
        with lexfield.connect() as cold:
            assert results(cold) == before
        assert list((cache_folder() / "derived").iterdir())
    finally:
        mine.cypher("MATCH (:Synset {name: 'apple.n.01'})-[r {mine: 1}]-() DELETE r", write=True)
