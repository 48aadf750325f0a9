"""What the release with graph schema 2 stored, opened by this one."""

import csv

import pytest

from tests.support import cli_json, release, toy_documents

pytestmark = pytest.mark.slow
STORED = [
    "MATCH (w:Word {space: 'letters'})-[n:NEAR]->(o) RETURN w, n, o.id ORDER BY w.id, n.rank",
    "MATCH (d:Document {space: 'letters'}) RETURN d ORDER BY d.id",
    "MATCH (f:Field {name: 'pets'})-[r]-(o) RETURN f, r, o.id ORDER BY o.id, type(r)",
]


def test_a_corpus_space_a_saved_field_a_review_and_a_study_open_whole(scratch, tmp_path):
    released, texts = release("ae022e1", tmp_path), toy_documents(0, 800)
    (tmp_path / "letters").mkdir()
    for number in range(20):
        (tmp_path / "letters" / f"{number}.txt").write_text("\n\n".join(texts[40 * number : 40 * number + 40]))
    rows = "".join(f"{number}.txt,{'ab'[number % 2]}\n" for number in range(20))
    (tmp_path / "table.csv").write_text(f"file,side\n{rows}")
    load = ("load", "--name", "letters", "--corpus", tmp_path / "letters", "--metadata", tmp_path / "table.csv")
    load += ("--neighbours", 8, "--dimensions", 10, "--min-count", 5)
    field = ("field", "dog", "cat", "--space", "letters", "--top", 10, "--engine", "sparse", "--nulls", 0)
    lines, review = ("lines", "wolf", "--space", "letters", "--where", "side=a"), tmp_path / "review.csv"
    expand = ("classes", "expand", "dog", "--space", "letters", "--show", 3, "--review", review)
    released(*load)
    field_then, lines_then = released(*field, "--save", "pets"), released(*lines)
    released(*expand)
    review.write_text(review.read_text(encoding="utf-8-sig").replace(",,", ",yes,", 1))
    (answered,) = (row["word"] for row in csv.DictReader(review.read_text().splitlines()) if row["keep"])
    before = [scratch.cypher(query).rows for query in STORED]

    field_now = cli_json(*field)
    assert [(row["word"], row["embedding_score"]) for row in field_now["words"]] == [
        (row["word"], pytest.approx(row["embedding_score"], rel=1e-9)) for row in field_then["words"]
    ]
    assert set(field_then) <= set(field_now)
    assert set(field_then["words"][0]) <= set(field_now["words"][0])
    assert cli_json(*lines)["spread"] == lines_then["spread"]
    groups = ("groups", "dog", "--space", "letters", "--by", "side")
    then, now = ([(group["name"], group["units"]) for group in run(*groups)["groups"]] for run in (released, cli_json))
    assert now == then
    assert sorted(cli_json(*expand)["members"]) == sorted(["dog", answered])
    (tmp_path / "study.toml").write_text('[[lines]]\nwords = ["wolf"]\nspace = "letters"\n')
    released("run", "study.toml", "--out", "out")
    assert scratch.run(tmp_path / "study.toml", out=tmp_path / "out").failed == []
    assert cli_json(*load)["spaces"][0]["status"] in ("unchanged", "relabelled")
    assert all(before)
    assert [scratch.cypher(query).rows for query in STORED] == before
