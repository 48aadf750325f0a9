import numpy as np
import pytest

from lexfield.files import cache_folder
from tests.support import WORDS, cli, cli_json, counts, refused, text_vectors, toy_vectors
from tests.vector_forms import ACCEPTED, MATRIX, REFUSED, TEXT

SMALL = ("--neighbours", 8)


def toy_field(graph, space, engine="sparse"):
    return graph.field("dog cat", space=space, engine=engine, nulls=0, top=10).words


def words_of(graph, space):
    return graph.cypher("MATCH (w:Word {space: $s}) RETURN w.id AS id ORDER BY id", {"s": space}).table["id"].tolist()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "vectors.txt").write_bytes(TEXT)
    return tmp_path / "vectors.txt"


@pytest.mark.slow
def test_the_same_vectors_in_each_accepted_form_give_the_same_field(toy, scratch, file):
    expected = toy_field(scratch, toy)
    for form, (content, options) in ACCEPTED.items():
        file.write_bytes(content)
        scratch.load(name="form", vectors=file, neighbours=8, replace=True, **options)
        assert toy_field(scratch, "form").equals(expected), form


def test_each_refused_form_exits_with_its_cause_and_leaves_the_database_alone(graph, toy, file):
    before = counts(graph), toy_field(graph, toy)
    cases = [
        *REFUSED.values(),
        (text_vectors(WORDS[:8], MATRIX[:8]), "8 usable words, and 8 neighbours need at least 9"),
        (text_vectors([f"zq{n}" for n in range(60)], MATRIX), "No usable word is in the wordnet"),
    ]
    for content, cause in cases:
        file.write_bytes(content)
        assert cause in refused("load", "--name", toy, "--replace", "--yes", "--vectors", file, *SMALL)
    assert counts(graph) == before[0]
    assert toy_field(graph, toy).equals(before[1])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--size", 200_001], "over the limit of 200,000"),
        (["--neighbours", 501], "over the limit of 500"),
        (["--size", 20], "greater than --neighbours"),
        (["--name", "x"], "needs a source"),
        (["--vectors", "{file}"], "--name is needed"),
        (["--name", "x", "--vectors", "{file}", "--corpus", "{file}"], "one source"),
        (["--name", "x", "--vectors", "{file}", "--window", 2], "only with --corpus"),
        (["--name", "x", "--vectors", "{file}", "--encoding", "klingon"], "not an encoding"),
        (["--name", "a\nb", "--vectors", "{file}"], "control characters"),
        (["--name", "x", "--vectors", "absent.bin"], "does not exist"),
    ],
)
def test_limits_and_mistakes_are_refused_before_a_server_is_needed(file, arguments, message, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "not an address")
    assert message in refused("load", *(str(argument).format(file=file) for argument in arguments))


def test_a_load_accounts_for_every_row_and_a_second_one_does_nothing(scratch, file):
    extra = ["Dog", "dogs", "the", "liverpool", "zzqq", "xii"]
    file.write_bytes(text_vectors(WORDS + extra, np.vstack([MATRIX, MATRIX[:6]])))
    arguments = ("load", "--name", "mine", "--vectors", file, "--size", 50, *SMALL)
    (first,) = cli_json(*arguments)["spaces"]
    assert (first["status"], first["read"], first["kept"]) == ("loaded", 66, 50)
    assert first["skipped"] == {
        "another spelling of a word": 1,
        "inflection": 1,
        "function word": 1,
        "proper name": 1,
        "not a noun, verb or adjective in WordNet": 1,
        "under three letters, or a numeral": 1,
        "rarer than the 50 kept": 10,
    }
    kept = words_of(scratch, "mine")
    assert {"law", "wall"} <= set(kept)
    assert "apricot" not in kept
    before = counts(scratch)
    assert "already loaded" in cli(*arguments).stdout
    assert counts(scratch) == before
    assert {"name": "mine", "size": 50}.items() <= next(s for s in cli_json("spaces") if s["name"] == "mine").items()


@pytest.mark.slow
def test_the_default_space_is_loaded_once(graph):
    before = counts(graph)
    assert "already loaded" in cli("load").stdout
    assert counts(graph) == before


def test_a_vocabulary_names_the_words_exactly(scratch):
    named = [*WORDS[:20], "dogs", "he", "zzqq"]
    result = scratch.load(
        name="named", vectors=MATRIX, words=[*named, *WORDS[23:]], vocabulary=[*named, "absent"], neighbours=8
    )
    assert words_of(scratch, "named") == sorted(named)
    assert "absent" in result.notes[0]
    assert "zzqq" not in toy_field(scratch, "named")["word"].tolist()


def test_a_tagged_word_spells_one_lemma_and_phrases_match_wordnets(toy, scratch):
    tokens = ["judge_VERB", "ice_cream_NOUN", "she_PRON", *(f"{word}_NOUN" for word in WORDS[3:])]
    scratch.load(name="tagged", vectors=MATRIX, words=tokens, neighbours=8)
    spelled = dict(scratch.cypher("MATCH (w:Word {space: 'tagged'})-[:SPELLS]->(l) RETURN w.id, collect(l.id)").rows)
    assert [spelled[word] for word in ("judge-v", "judge-n", "ice_cream-n")] == [
        ["judge-v"],
        ["judge-n"],
        ["ice_cream-n"],
    ]
    field = scratch.field(["judge", "jury", "ice cream", "she"], space="tagged", skip_missing=True, nulls=0)
    assert [seed.word for seed in field.seeds] == ["judge-n", "jury-n", "ice_cream-n", "she-x"]
    assert "judge-v" in field.words["word"].tolist()
    assert len(scratch.compare("jury court", space="tagged", against=toy).words) > 40


def test_spaces_come_and_go_without_changing_one_another_or_leaving_anything(toy, scratch):
    before = counts(scratch), toy_field(scratch, toy, "gds")
    name = "../x`) DETACH DELETE (n) // <b>é</b>"
    scratch.load(name=name, vectors=toy_vectors(5), words=WORDS, neighbours=5)
    scratch.load(name="twin", vectors=toy_vectors(), words=WORDS, neighbours=8)
    assert not toy_field(scratch, name, "gds").equals(before[1])
    (fingerprint,) = (space.fingerprint for space in scratch.spaces() if space.name == name)
    assert scratch.drop("space", name).spaces == [name]
    scratch.drop("space", "twin")
    assert counts(scratch) == before[0]
    assert toy_field(scratch, toy, "gds").equals(before[1])
    assert not list(cache_folder().glob(f"derived/*{fingerprint}"))
    assert "no space 'twin'" in refused("drop", "space", "twin")


def test_replacing_needs_saying_and_names_what_would_be_lost(scratch, file):
    load = ("load", "--name", "mine", "--vectors", file, *SMALL)
    cli_json(*load)
    old = scratch.field("dog cat", space="mine", engine="sparse", nulls=0, top=10, save="pets").words
    scratch.cypher("MATCH (w:Word {space: 'mine', id: 'dog'}) CREATE (:Remark)-[:ABOUT]->(w)", write=True)
    file.write_bytes(text_vectors(WORDS, toy_vectors(1)))
    assert "--replace" in refused(*load)
    for command in ([*load, "--replace"], ["drop", "space", "mine"]):
        assert "the saved field 'pets', 1 of your own ABOUT relationships. Add --yes" in refused(*command)
    assert toy_field(scratch, "mine").equals(old)
    assert cli_json(*load, "--replace", "--yes")["spaces"][0]["status"] == "replaced"
    assert not toy_field(scratch, "mine").equals(old)
    assert scratch.cypher("MATCH (f:Field {name: 'pets'}) RETURN f").rows == []
    assert scratch.cypher("MATCH (r:Remark) DELETE r", write=True).changes == {"nodes_deleted": 1}


def test_guests_outlive_the_file_that_they_came_from(scratch, file):
    scratch.load(name="mine", vectors=file, vocabulary=WORDS[1:], neighbours=8)
    file.unlink()
    assert cli_json("field", "dog", "--space", "mine", "--nulls", 0)["seeds"][0]["guest"]
