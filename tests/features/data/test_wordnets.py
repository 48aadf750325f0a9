"""Several wordnets in one graph: loading, replacing, dropping, and pairing them with spaces."""

import pytest

from lexfield.errors import InputError
from lexfield.store import wordnet_staging
from tests.support import WORDS, cli, cli_json, counts, refused, spawn, toy_vectors, wait_for
from tests.wordnet_forms import lmf, topic_table

SEEDS = "dog cat horse"


@pytest.fixture
def topics(toy, scratch, tmp_path):
    """A table that is loaded as the wordnet `topics`. Every wordnet that the test adds is dropped again."""
    before = {record.name for record in scratch.spaces().wordnets}
    path = tmp_path / "topics.csv"
    path.write_text(topic_table())
    scratch.load(wordnet="topics", lexicon=path)
    yield path
    for name in {record.name for record in scratch.spaces().wordnets} - before:
        scratch.drop("wordnet", name, yes=True)


def field(graph, **options):
    return graph.field(SEEDS, **{"space": "toy", "top": 12, "nulls": 20} | options)


def spelt(graph, space):
    query = f"MATCH (:Word {{space: '{space}'}})-[:SPELLS]->(lemma) RETURN lemma.wordnet, lemma:Lemma, count(*)"
    return [tuple(row) for row in graph.cypher(query).rows]


def test_a_wordnet_comes_and_goes_without_a_trace_on_another(toy, graph, tmp_path):
    before = field(graph).to_json(), counts(graph), graph.cypher("SHOW CONSTRAINTS YIELD name").rows
    (tmp_path / "pets.xml").write_text(lmf())
    loaded = cli_json("load", "--wordnet", "pets", "--lexicon", tmp_path / "pets.xml")["wordnet"]
    assert (loaded["status"], loaded["lemmas"], loaded["links"]) == ("loaded", 6, {"HYPERNYM": 2, "DERIVED": 1})
    assert {"pets", "wn30"} <= {row["name"] for row in cli_json("spaces", "--wordnets")}
    assert "Pets 1" in cli("spaces").stdout
    query = "MATCH (:Lemma {wordnet: 'pets', id: 'dog-n'})-[:HAS_SENSE {number: 1}]->(s:Synset) RETURN s.gloss"
    assert graph.cypher(query).rows[0][0] == "a pet that barks"
    assert field(graph).to_json() == before[0]
    assert cli_json("drop", "wordnet", "pets")["wordnets"] == ["pets"]
    assert (field(graph).to_json(), counts(graph), graph.cypher("SHOW CONSTRAINTS YIELD name").rows) == before


def test_both_engines_walk_the_wordnet_that_is_named(topics, graph):
    sparse, gds = (field(graph, wordnet="topics", engine=engine).words for engine in ("sparse", "gds"))
    assert set(sparse.nsmallest(12, "wordnet_rank")["word"]) == set(WORDS[3:15])
    assert gds["wordnet_score"].tolist() == pytest.approx(sparse["wordnet_score"].tolist(), abs=1e-9)


def test_comparing_wordnets_finds_the_planted_change_and_no_other(topics, graph, tmp_path):
    def compare(table):
        (tmp_path / "other.csv").write_text(table)
        graph.load(wordnet="other", lexicon=tmp_path / "other.csv", replace=True)
        return graph.compare(SEEDS, space="toy", wordnet="topics", against_wordnet="other", top=12)

    same = compare(topic_table())
    assert (same.data()["changed"], same.shared_top, same.spearman) == ([], 12, pytest.approx(1))
    planted = compare(topic_table(moved=["cow"]).replace("pig,hypernym,animal\n", ""))
    verdicts = planted.changed.set_index("word")[["verdict", "against_verdict"]].T.to_dict("list")
    assert verdicts == {"cow": ["definitional", "unreachable"], "pig": ["definitional", "unlisted"]}
    assert "other cannot give these links: opposite, part, similar, derived, defines, defined_by." in planted.summary()
    assert "WordNet 3.0" not in planted.methods() + field(graph, wordnet="other").methods()
    assert "Both sides" in refused("compare", "dog", "--space", "toy", "--against-wordnet", "wn30")


def test_a_source_over_another_adds_its_links_and_each_names_its_source(topics, graph, tmp_path, monkeypatch):
    (tmp_path / "farm.csv").write_text("dog,antonym,apple\n")
    assert graph.load(wordnet="farm", lexicon=tmp_path / "farm.csv", over="topics").data()["wordnet"]["sources"] == [
        "topics",
        "farm",
    ]
    assert graph.load(wordnet="farm", lexicon=tmp_path / "farm.csv", over="topics").wordnet.status == "unchanged"
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path / "empty"))
    below, both = (field(graph, wordnet=name, top=40).words.set_index("word") for name in ("topics", "farm"))
    assert below.loc["apple", "verdict"] != "definitional"
    assert both.loc["apple", ["link", "link_source"]].tolist() == ["opposite", "farm"]
    assert both.loc["cow", ["link", "link_source"]].tolist() == [below.loc["cow", "link"], "topics"]


def test_a_wordnet_reads_back_whole_without_its_cache(topics, graph, tmp_path, monkeypatch):
    (tmp_path / "pets.xml").write_text(lmf())
    graph.load(wordnet="pets", lexicon=tmp_path / "pets.xml")
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path / "empty"))
    assert graph._library.wordnet("pets").irregular == ["geese goose-n"]


def test_a_space_remembers_its_wordnet_and_follows_its_replacement(topics, graph):
    loaded = graph.load(wordnet="topics", name="own", vectors=toy_vectors(), words=WORDS, neighbours=8)
    assert loaded.data()["spaces"][0]["coverage"] == {"known": 60, "tried": 60}
    assert field(graph, space="own").words.equals(field(graph, space="own", wordnet="topics").words)
    with pytest.raises(InputError, match="already a space"):
        graph.load(name="own", vectors=toy_vectors(), words=WORDS, neighbours=8)
    assert graph.load(wordnet="topics", lexicon=topics).wordnet.status == "unchanged"

    topics.write_text(topic_table(moved=["cow"]))
    assert "--replace" in refused("load", "--wordnet", "topics", "--lexicon", topics)
    assert "in German" in refused("load", "--wordnet", "topics", "--lexicon", topics, "--language", "de", "--replace")
    assert graph.load(wordnet="topics", lexicon=topics, replace=True).wordnet.status == "replaced"
    assert field(graph, space="own").words.set_index("word").loc["cow", "wordnet_score"] == 0
    assert spelt(graph, "own") == [("topics", True, 60)]

    assert "the default wordnet of 'own'" in refused("drop", "wordnet", "topics")
    graph.drop("wordnet", "topics", yes=True)
    assert "There is no wordnet 'topics'" in refused("field", "dog", "--space", "own")
    assert field(graph, space="own", wordnet="wn30").metrics.overlap > 0.5


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("SET lemma.mine = 1", "your property 'mine' on 1 of its lemmas"),
        ("SET synset:Mine", "your label 'Mine' on 1 of its synsets"),
        ("SET sense.checked = true", "your property 'checked' on 1 HAS_SENSE"),
        ("CREATE (synset)-[:HYPERNYM]->(synset)", "1 of your own HYPERNYM"),
        ("CREATE (lemma)-[copy:HAS_SENSE]->(synset) SET copy = properties(sense)", "1 of your own HAS_SENSE"),
        ("WITH lemma MATCH (word:Word {space: 'toy', id: 'dog'}) CREATE (word)-[:SPELLS]->(lemma)", "own SPELLS"),
    ],
)
def test_what_a_user_attached_to_a_wordnet_is_not_lost_unasked(topics, graph, change, named):
    match = "MATCH (lemma:Lemma {wordnet: 'topics', id: 'dog-n'})-[sense:HAS_SENSE]->(synset)"
    graph._library.database.run(f"{match} {change}")
    assert named in refused("drop", "wordnet", "topics")
    assert named in refused("load", "--wordnet", "topics", "--lexicon", topics, "--replace")


def test_a_saved_field_goes_with_the_wordnet_that_ranked_it(topics, graph):
    field(graph, wordnet="topics", save="pets")
    assert "the saved field 'pets'" in refused("drop", "wordnet", "topics")
    assert graph.drop("wordnet", "topics", yes=True).fields == ["pets"]
    assert "pets" not in graph.spaces().table["fields"].sum()


def test_verdicts_record_their_wordnet_and_go_when_it_is_replaced(topics, scratch):
    scratch.load(name="charted", vectors=toy_vectors(), words=WORDS, neighbours=12)
    scratch.atlas(space="charted", wordnet="topics", top=10, save=True)
    query = """MATCH (space:Space {name: 'charted'}) RETURN space.verdict_wordnet, space.verdict_rules IS NOT NULL,
        COUNT { (space)<-[:IN_SPACE]-()-[near:NEAR]->() WHERE near.verdict IS NOT NULL }"""
    scratch.load(wordnet="topics", lexicon=topics)
    assert scratch.cypher(query).rows == [["topics", True, 10 * len(WORDS)]]
    topics.write_text(topics.read_text().replace("wolf", "hound"))
    assert "went with the wordnet" in " ".join(scratch.load(wordnet="topics", lexicon=topics, replace=True).notes)
    assert scratch.cypher(query).rows == [[None, False, 0]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("load --lexicon oewn:2025", "--wordnet is needed"),
        ("load --wordnet oewn", "needs --lexicon"),
        ("load --wordnet wn30 --lexicon oewn:2025", "WordNet 3.0's name"),
        ("load --wordnet a --lexicon oewn:2025 --size 500", "--size is for a space"),
        ("drop wordnet wn30", "cannot be dropped"),
    ],
)
def test_a_mistaken_command_is_refused(graph, arguments, message):
    assert message in refused(*arguments.split())


@pytest.mark.slow
def test_a_killed_replacement_leaves_every_wordnet_whole(topics, graph, tmp_path):
    database = graph._library.database
    before = [field(graph, wordnet=name).to_json() for name in ("wn30", "topics")], counts(graph)
    public = "RETURN COUNT { (:Synset) }, COUNT { (:Lemma) }, COUNT { (:Wordnet) }"
    shown = graph.cypher(public).rows
    large = tmp_path / "large.csv"
    large.write_text("".join(f"word{number},hypernym,word{number // 2}\n" for number in range(1, 30_000)))
    process = spawn("load", "--wordnet", "topics", "--lexicon", large, "--language", "en", "--replace")
    wait_for(lambda: counts(graph)[0] > before[1][0] + 5_000, process)
    process.kill()
    process.communicate()

    assert wordnet_staging.unfinished(database)
    assert graph.cypher(public).rows == shown
    assert [field(graph, wordnet=name).to_json() for name in ("wn30", "topics")] == before[0]
    assert graph.load(wordnet="topics", lexicon=topics).wordnet.status == "unchanged"
    assert counts(graph) == before[1]
