"""Corpus spaces of schema 2, whose texts were in no home. Each gets its text from whatever is left of it."""

import csv
import shutil
import subprocess
import sys

import pytest

from lexfield.files import cache_folder, home_folder
from tests.support import cli_json, fault, own_home, refused, release, toy_documents

pytestmark = pytest.mark.slow
SMALL = ("--neighbours", 8, "--min-count", 5, "--dimensions", 10)
STORED = [
    "MATCH (w:Word {space: 'letters'})-[n:NEAR]->(o) RETURN w, n, o.id ORDER BY w.id, n.rank",
    "MATCH (d:Document {space: 'letters'}) RETURN d ORDER BY d.id",
    "MATCH (f:Field {name: 'pets'})-[r]-(o) RETURN f, r, o.id ORDER BY o.id, type(r)",
]
FROM_PYTHON = """
import sys, lexfield
texts = sys.stdin.read().splitlines()
lexfield.connect().load(name="framed", corpus=texts, neighbours=8, min_count=5, dimensions=10)
"""


def write_table(path, seed):
    texts = toy_documents(seed, 800)
    texts = [" ".join(texts[start : start + 20]) + " They sent aid for AIDS there." for start in range(0, 800, 20)]
    rows = [f"{'ab'[number % 2]},A{number},{text}" for number, text in enumerate([*texts, texts[0]])]
    path.write_text("\n".join(["side,author,text", *rows]))
    return ("load", "--name", path.stem, "--corpus", path, "--text-column", "text", *SMALL)


def questions(space):
    return [
        ("lines", "wolf", "aid", "--where", "side=a", "--space", space),
        ("groups", "dog", "--by", "side", "--permutations", 100, "--space", space),
        ("contrast", "dog", "--versus", "jury", "--space", space),
    ]


def of_the_text(lines, groups, contrast):
    """Return the answers to those questions, without what `groups` has since come to add or to order otherwise."""
    counted = {row["word"]: (row["group_uses"], row["units"], row["p_adjusted"]) for row in groups["words"]}
    return lines, counted, [groups[key] for key in ("p_value", "groups", "phrases", "notes")], contrast


def in_second_release(released, folder):
    """Store a corpus, a field, a review and a study. Return the commands, with what they gave."""
    texts = toy_documents(0, 800)
    (folder / "letters").mkdir()
    for number in range(20):
        (folder / "letters" / f"{number}.txt").write_text("\n\n".join(texts[40 * number : 40 * number + 40]))
    (folder / "table.csv").write_text("file,side\n" + "".join(f"{n}.txt,{'ab'[n % 2]}\n" for n in range(20)))
    field = ("field", "dog", "cat", "--space", "letters", "--top", 10, "--engine", "sparse", "--nulls", 0)
    commands = {
        "load": (
            "load",
            "--name",
            "letters",
            "--corpus",
            folder / "letters",
            "--metadata",
            folder / "table.csv",
            *SMALL,
        ),
        "field": field,
        "save": (*field, "--save", "pets"),
        "lines": ("lines", "wolf", "--space", "letters", "--where", "side=a"),
        "groups": ("groups", "dog", "--space", "letters", "--by", "side"),
        "expand": ("classes", "expand", "dog", "--space", "letters", "--show", 3, "--review", folder / "review.csv"),
        "run": ("run", folder / "study.toml", "--out", folder / "out"),
        **{query: ("cypher", query) for query in STORED},
    }
    (folder / "study.toml").write_text('[[lines]]\nwords = ["wolf"]\nspace = "letters"\n')
    return commands, {name: released(*command) for name, command in commands.items()}


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A home that two releases filled, and that was then moved. Some files are gone, and some cached texts."""
    folder = tmp_path_factory.mktemp("third")
    (folder / "second").mkdir()
    second, third = release("ae022e1", folder / "second"), release("1808b92", folder)
    loads = {
        name: write_table(folder / f"{name}.csv", seed) for seed, name in enumerate(("here", "cached", "away", "older"))
    }
    review = ("uses", "wolf", "--space", "here", "--model", "none", "--review", folder / "review.csv")
    with pytest.MonkeyPatch.context() as patch:
        shared_cache = cache_folder()
        (folder / "cache").mkdir()
        for name in ("jars", "models"):
            (folder / "cache" / name).symlink_to(shared_cache / name, target_is_directory=True)
        patch.setenv("LEXFIELD_CACHE", str(folder / "cache"))
        with own_home(folder / "first home"):
            letters = in_second_release(second, folder / "second")
            for name, load in loads.items():
                (second if name == "older" else third)(*load)
            subprocess.run(
                [sys.executable, "-c", FROM_PYTHON],
                input="\n".join(toy_documents(9)),
                text=True,
                cwd=folder / "code",
                check=True,
            )
            then = {name: [third(*question) for question in questions(name)] for name in ("here", "cached", "away")}
            then["older"], then["framed"] = second(*questions("older")[0]), third("lines", "wolf", "--space", "framed")
            then["score"] = third(
                "classes", "score", "--dictionary", fault("counting/animals.txt"), "--by", "side", "--space", "here"
            )
            third(*review)
            with review[-1].open(newline="", encoding="utf-8-sig") as file:
                rows = [row | {"sense": "xy"[len(row["left"]) % 2]} for row in csv.DictReader(file)]
            with review[-1].open("w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(file, list(rows[0]))
                writer.writeheader()
                writer.writerows(rows)
            then["uses"] = third(*review)
            for row in third(
                "cypher", "MATCH (s:Space) WHERE s.name IN ['away', 'framed'] RETURN s.fingerprint AS own"
            ):
                shutil.rmtree(folder / "cache" / "derived" / f"6-{row['own']}")
        (folder / "first home").rename(folder / "home")
        for name in ("cached", "away", "older"):
            (folder / f"{name}.csv").rename(folder / f"{name}.elsewhere")
        with own_home(folder / "home"):
            cli_json("spaces")
            shutil.rmtree(folder / "cache" / "derived")
            yield {"folder": folder, "then": then, "loads": loads, "review": review, "letters": letters}


@pytest.mark.parametrize("space", ["here", "cached"])
def test_a_text_is_stored_as_its_release_read_it(old, space):
    assert of_the_text(*(cli_json(*question) for question in questions(space))) == of_the_text(*old["then"][space])


def test_the_second_releases_cache_serves_too_and_its_defaults_still_describe_its_space(old):
    found = cli_json(*questions("older")[0])
    assert found["spread"] == old["then"]["older"]["spread"]
    assert [line["text"] for line in found["lines"]] == [line["text"] for line in old["then"]["older"]["lines"]]
    (old["folder"] / "older.elsewhere").rename(old["folder"] / "older.csv")
    again = cli_json(*old["loads"]["older"])
    assert again["spaces"][0]["status"] in ("unchanged", "relabelled")
    assert "It stays as it is" in " ".join(again["notes"])
    assert "other options" in refused(*old["loads"]["older"], "--gamma", 0.75)
    assert "was stored with --gamma 0" in " ".join(cli_json(*old["loads"]["older"], "--replace")["notes"])


def test_a_space_whose_files_are_away_is_stored_when_they_return(old):
    assert "put its files back" in refused(*questions("away")[0])
    assert cli_json("field", "dog", "--space", "away", "--top", 10, "--nulls", 0)["words"]
    (old["folder"] / "away.elsewhere").rename(old["folder"] / "away.csv")
    cli_json(*old["loads"]["away"])
    (old["folder"] / "away.csv").unlink()
    assert of_the_text(*(cli_json(*question) for question in questions("away"))) == of_the_text(*old["then"]["away"])


def test_texts_from_python_survive_the_move_and_go_only_with_their_space(old):
    assert cli_json("lines", "wolf", "--space", "framed") == old["then"]["framed"]
    (kept,) = (home_folder() / "texts").glob("*/texts.jsonl.gz")
    cli_json("drop", "space", "cached")
    assert kept.exists()
    cli_json("drop", "space", "framed")
    assert not kept.exists()


def test_copies_still_count_and_coded_lines_stay_random_even_after_a_renaming(old):
    score = cli_json(
        "classes", "score", "--dictionary", fault("counting/animals.txt"), "--by", "side", "--space", "here"
    )
    assert score["means"] == old["then"]["score"]["means"]
    assert cli_json(*old["review"])["shares"] == old["then"]["uses"]["shares"] != []
    renamed = (old["folder"] / "here.csv").rename(old["folder"] / "renamed.csv")
    cli_json(*(renamed if part == old["folder"] / "here.csv" else part for part in old["loads"]["here"]))
    assert cli_json(*old["review"])["shares"] == old["then"]["uses"]["shares"]


def test_the_second_releases_corpus_field_review_and_study_open_whole(old):
    (commands, then), review = old["letters"], old["folder"] / "second" / "review.csv"
    review.write_text(review.read_text(encoding="utf-8-sig").replace(",,", ",yes,", 1))
    (answered,) = (row["word"] for row in csv.DictReader(review.read_text().splitlines()) if row["keep"])
    now = {name: cli_json(*command) for name, command in commands.items() if name != "save"}
    assert [(row["word"], row["embedding_score"]) for row in now["field"]["words"]] == [
        (row["word"], pytest.approx(row["embedding_score"], rel=1e-9)) for row in then["field"]["words"]
    ]
    assert set(then["field"]) <= set(now["field"])
    assert set(then["field"]["words"][0]) <= set(now["field"]["words"][0])
    assert now["lines"]["spread"] == then["lines"]["spread"]
    units = [[(group["name"], group["units"]) for group in run["groups"]["groups"]] for run in (then, now)]
    assert units[0] == units[1]
    assert sorted(now["expand"]["members"]) == sorted(["dog", answered])
    assert {step["status"] for step in now["run"]["steps"]} == {"done"}
    assert now["load"]["spaces"][0]["status"] in ("unchanged", "relabelled")
    assert all(then[query] and now[query] == then[query] for query in STORED)
