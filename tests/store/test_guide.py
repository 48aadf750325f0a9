"""The guide's questions find what was planted, and a query is told what it lacks."""

import io

import networkx as nx
import pytest

from lexfield import cypher
from tests.store.conftest import PHRASED, SMALL, letters
from tests.support import TOPICS, WORDS, cli, refused, toy_vectors

OURS = {"novels": "letters", "minilm": "twin", "un/1970": "years/2000", "un/2010": "years/2020"}


@pytest.fixture(scope="module")
def ask(lettered):
    """Run the guide's query that has some words in its title, with other names and words in it."""
    lettered.load(name="twin", corpus=letters(), **PHRASED)
    for where in ({"space": "letters"}, {"space": "twin"}, {"series": "years"}):
        lettered.atlas(**where, top=10, save=True)
    lettered.communities(space="letters")

    def run(title, **words):
        (text,) = (query.text for query in cypher.guide() if title in query.title)
        for theirs, ours in (OURS | words).items():
            text = text.replace(f"'{theirs}'", f"'{ours}'")
        return lettered.cypher(text).table

    yield run
    lettered.drop("space", "twin", yes=True)


def topic(word):
    return next((name for name, words in TOPICS.items() if word in words.split()), None)


def test_the_picture_of_the_schema_has_no_label_of_lexfields_own(ask):
    assert "letters" in set(ask("What is loaded")["name"])
    labels = {node["name"] for node in ask("hang together")["nodes"][0]}
    assert {"Word", "Document", "Space", "Synset", "Lemma"} <= labels
    assert not any(label.startswith("Lexfield") for label in labels)


def test_a_space_adds_no_label(lettered, scratch):
    labels = "CALL db.labels() YIELD label RETURN label ORDER BY label"
    before = scratch.cypher(labels).rows
    scratch.load(name="another", corpus=letters(), **SMALL)
    assert scratch.cypher(labels).rows == before


def test_who_uses_a_word_most_and_who_writes_alike(ask, lettered):
    first = ask("Who uses", poverty="pear").iloc[0]
    spread = lettered.lines("pear", space="letters", where="author=A0").spread
    assert (first["author"], first["uses"]) == ("A0", spread.uses)
    assert ask("write alike").iloc[0].tolist()[:2] == ["A0", "A1"]


def test_collocates_that_the_dictionary_links_are_left_out(ask, lettered):
    collocates = set(lettered.collocates("jury", space="letters", show=10).words["word"][:10])
    left = set(ask("Which collocates", poverty="jury")["collocate"])
    assert "judge" in collocates - left
    assert set() < left < collocates


def test_a_word_gains_the_neighbour_that_was_planted(ask, lettered):
    query = "MATCH (:Word {space: $space, id: 'lamp'})-[:NEAR]->(other) RETURN other.id"
    before, after = ({row[0] for row in lettered.cypher(query, {"space": f"years/{y}"}).rows} for y in (2000, 2020))
    gained = set(ask("did a word gain", climate="lamp")["gained"])
    assert gained == after - before
    assert "animal" in set(map(topic, gained))


def test_shared_associations_are_those_of_every_space(ask, lettered):
    query = """MATCH (one:Word {space: $space})-[near:NEAR]->(other)
        WHERE near.verdict IN ['associative', 'unreachable'] RETURN one.id, other.id"""
    each = [set(map(tuple, lettered.cypher(query, {"space": space}).rows)) for space in ("letters", "years/2020")]
    found = {(word, other) for word, others in ask("all my spaces").to_numpy() for other in others}
    assert found == each[0] & each[1] != set()
    word = min(found)[0]
    assert "associative" in set(ask("Why are they", judge=word)["verdict"].replace("unreachable", "associative"))
    assert len(ask("beyond the dictionary", jail=word)) > 0


def test_the_word_between_two_communities_is_their_bridge(ask, scratch):
    vectors, between = toy_vectors(), WORDS.index("olive")
    vectors[between] = sum(own / (own**2).sum() ** 0.5 for own in (vectors[:15].mean(0), vectors[15:30].mean(0)))
    scratch.load(name="bridged", vectors=vectors, words=WORDS, neighbours=8)
    scratch.communities(space="bridged")
    assert ask("bridge", novels="bridged", law="dog", love="pear")["word"][0] == "olive"


def test_gaps_are_mutual_neighbours_with_no_link(ask, lettered):
    gaps = ask("have a gap")
    query = """MATCH (one:Word {space: 'letters'})-[near:NEAR]->(other)-[back:NEAR]->(one)
        WHERE near.rank <= 3 AND back.rank <= 3 AND one.id < other.id RETURN one.id, other.id, near.link"""
    mutual = {(word, other): link for word, other, link in lettered.cypher(query).rows}
    listed = set(zip(gaps["word"], gaps["other"], strict=True))
    close = {pair for pair, link in mutual.items() if link in ("synonym", "broader", "narrower")}
    assert set() < listed <= set(mutual) - close < set(mutual)
    assert all(gaps["synsets"].map(len)) and all(gaps["other_synsets"].map(len))


def test_words_that_several_findings_name(ask, lettered):
    for name, left_out in (("one", "2000"), ("two", "2010")):
        lettered.groups("dog", space="letters", by="year", where=f"year!={left_out}", unit="document", save=name)
    assert ask("several of my findings").set_index("word")["findings"]["lamp"] == 2
    for name in ("one", "two"):
        lettered.drop("finding", name)


@pytest.mark.parametrize(
    ("pattern", "advice"),
    [
        ("(word)-[near:NEAR {verdict: 'associative'}]->()", "`lexfield atlas --save --space bare`"),
        ("(word) WHERE word.community = 1", "`lexfield communities --space bare`"),
        ("(word) WHERE word.pagerank > 0", "`lexfield stats --space bare`"),
        ("(word)<-[:USES]-()", "Only a corpus has USES edges"),
        ("(word)-[:NEXT]->()", "Only a series has NEXT edges"),
        ("(word) WHERE word.id = ':USES word.community' // near.verdict\n", None),
    ],
)
def test_a_query_is_told_what_its_space_lacks(ask, scratch, pattern, advice):
    scratch.load(name="bare", vectors=toy_vectors(), words=WORDS, neighbours=8)
    notes = scratch.cypher(f"MATCH (word:Word {{space: $space}}) MATCH {pattern} RETURN word", {"space": "bare"}).notes
    assert [advice in note for note in notes] == [True] if advice else notes == []


def test_a_query_whose_space_has_everything_gets_no_note(ask, lettered):
    query = "MATCH ()-[:USES]->(word:Word {space: 'letters'})-[near:NEAR {verdict: 'x'}]->() RETURN word.community"
    assert lettered.cypher(query).notes == []


def test_networkx_reads_the_graphml_back(lettered):
    query = """MATCH (document:Document {space: 'letters', author: 'A0'})-[used:USES]->(pear:Word {id: 'pear'})
        MATCH path = (pear)-[:COLLOCATES {rank: 1}]->() RETURN {deep: [path]}, used"""
    read = nx.read_graphml(io.StringIO(cli("cypher", query, "--format", "graphml").stdout))
    nodes = [data for _, data in read.nodes(data=True)]
    assert sorted(data["labels"] for data in nodes) == ["Document"] * 6 + ["Word"] * 2
    assert "pear" in [data["label"] for data in nodes]
    assert not any("vector" in data for data in nodes)
    uses = sum(data["count"] for *_, data in read.edges(data=True) if data["type"] == "USES")
    assert (len(read.edges), uses) == (7, lettered.lines("pear", space="letters", where="author=A0").spread.uses)
    assert "returns none" in refused("cypher", "RETURN 1", "--format", "graphml")
