"""A home that the first release made, opened by this one."""

import pytest

import lexfield
from lexfield.store.adhoc import run_query
from lexfield.store.database import Database
from tests.support import (
    WORDS,
    cli,
    cli_json,
    own_home,
    refused,
    release,
    spawn,
    text_vectors,
    toy_documents,
    toy_vectors,
    wait_for,
)

pytestmark = pytest.mark.slow
RELEASE = "093f387"
SMALL = ("--neighbours", 8)
TRAINED = (*SMALL, "--dimensions", 10, "--min-count", 5, "--one-per-line")
SPACES = ("file", "text", "years/1990")
EVERYTHING = [
    "MATCH (s:Space) RETURN s.name, s.fingerprint, s.size, s.recipe, s.source, s.series ORDER BY s.name",
    "MATCH (w:Word)-[n:NEAR]->(o) RETURN w, n, o.id ORDER BY w.space, w.id, n.rank, o.id",
    "MATCH (f:Field)-[r]-(o) RETURN f, r, o.id ORDER BY o.id",
    "RETURN COUNT { (:Synset) }, COUNT { (:Lemma) }, COUNT { (:Word) }, COUNT { (:LexfieldReserve) }",
    "MATCH (a)-[r]->() WHERE NOT a:Document RETURN type(r) AS type, count(*) ORDER BY type",
]
MARKED = "MATCH ()-[r:HYPERNYM]->() WHERE r.lexfield RETURN count(r) > 0 AS begun"


def stored(database):
    return [run_query(database, query, {}, write=False)[1] for query in EVERYTHING]


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """The released code's own results and graph, after a migration that was killed halfway."""
    folder = tmp_path_factory.mktemp("released")
    released = release(RELEASE, folder)
    (folder / "vectors.txt").write_bytes(text_vectors(WORDS, toy_vectors()))
    (folder / "years").mkdir()
    for year in (1990, 2000):
        (folder / "years" / f"{year}.txt").write_text("\n".join(toy_documents(year)))
    loads = [
        ("load", "--name", "file", "--vectors", folder / "vectors.txt", *SMALL),
        ("load", "--name", "text", "--corpus", folder / "years" / "2000.txt", *TRAINED),
        ("load", "--series", "years", "--corpus", folder / "years", *TRAINED),
    ]
    with own_home(folder / "home") as local:
        for load in loads:
            released(*load)
        field = ("field", "dog", "cat", "--top", 10, "--engine", "sparse")
        fields = {space: released(*field, "--space", space) for space in SPACES}
        released(*field, "--space", "file", "--save", "pets")
        released("communities", "--space", "text")
        released("classes", "expand", "dog", "--space", "file", "--show", 3, "--review", folder / "review.csv")
        released(
            "cypher",
            """MATCH (f:Field), (a:Synset {name: 'dog.n.01'}), (b:Synset {name: 'apple.n.01'}),
                     (c:Synset {name: 'canine.n.02'})
               CREATE (:Note {id: 'mine'})-[:ABOUT]->(f), (a)-[:HYPERNYM]->(b), (a)-[:HYPERNYM {by: 'me'}]->(c)
               SET b.wordnet = 'my own'""",
            "--write",
        )
        database = Database(local.start(lexfield.Progress()))
        before = stored(database)
        migrating = spawn("spaces")
        wait_for(lambda: database.run(MARKED)[0]["begun"], migrating)
        migrating.kill()
        migrating.communicate()
        assert database.run("MATCH (g:Lexfield) RETURN g.schema_version AS version") == [{"version": 1}]
        assert len(released("spaces")) == len(cli_json("spaces")) == 4
        yield {"folder": folder, "fields": fields, "loads": loads, "before": before, "after": stored(database)}
        database.close()


def test_all_that_was_stored_is_still_there(old):
    assert old["after"] == old["before"]
    assert cli_json("cypher", "MATCH (d:Document {space: 'text'}) RETURN count(*) AS added") == [{"added": 400}]
    (apple,) = cli_json(
        "cypher", "MATCH (s:Synset {name: 'apple.n.01'}) RETURN s.wordnet AS ours, s.own_wordnet AS theirs"
    )
    assert apple == {"ours": "wn30", "theirs": "my own"}
    assert cli_json(
        "cypher", "MATCH ()-[r:HYPERNYM]->(b) WHERE r.lexfield IS NULL RETURN b.name AS to, r.by AS by ORDER BY to"
    ) == [
        {"to": "apple.n.01", "by": None},
        {"to": "canine.n.02", "by": "me"},
    ]


@pytest.mark.parametrize(("space", "engine"), [*((space, "sparse") for space in SPACES), ("file", "gds")])
def test_the_published_metrics_are_the_same(old, space, engine):
    then, now = old["fields"][space], cli_json("field", "dog", "cat", "--top", 10, "--space", space, "--engine", engine)
    assert {key: now["metrics"][key] for key in then["metrics"]} == pytest.approx(then["metrics"], rel=1e-9)
    for key in ("high_in_both", "lean_to_embedding", "lean_to_wordnet"):
        assert now[key] == then[key]
    assert set(then) <= set(now)
    assert set(then["words"][0]) <= set(now["words"][0])


def test_the_same_loads_rebuild_nothing_and_say_that_they_now_would_differ(old):
    for load in old["loads"]:
        found = cli_json(*load)
        assert {space["status"] for space in found["spaces"]} == {"unchanged"}
        assert any("would build it differently" in note for note in found["notes"])


def test_old_spaces_work_with_every_later_command(old):
    assert cli_json("explain", "dog", "--word", "wolf", "--space", "text")["lines"]
    timeline = cli_json("timeline", "dog", "cat", "--series", "years", "--top", 10, "--unit", "document")
    assert timeline["periods"] == ["1990", "2000"]
    assert "wolf" in cli("lines", "wolf", "--space", "text").stdout
    review = old["folder"] / "review.csv"
    review.write_text(review.read_text(encoding="utf-8-sig").replace(",,", ",yes,", 1))
    assert len(cli_json("classes", "expand", "dog", "--space", "file", "--review", review)["members"]) == 2


def test_the_saved_field_and_what_is_attached_to_it_are_still_guarded(old):
    saving = ("field", "dog", "cat", "--top", 10, "--space", "file", "--save", "pets")
    assert "stays as an earlier Lexfield saved it" in cli_json(*saving)["notes"][-1]
    assert "1 of your own ABOUT relationships" in refused(*saving, "--replace")
    assert "1 of your own ABOUT relationships" in refused("drop", "field", "pets")
    assert cli_json("drop", "space", "text")["spaces"] == ["text"]
