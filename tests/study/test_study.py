import hashlib
import json
import shutil
import signal

import pytest

import lexfield
from lexfield.files import checksum
from lexfield.study.file import check_names, read_study
from tests.support import (
    ROOT,
    WORDS,
    cli,
    counts,
    finish,
    refused,
    spawn,
    text_vectors,
    toy_documents,
    toy_vectors,
    wait_for,
)
from tests.wordnet_forms import topic_table

STUDY = """
title = "A <b>small</b> study"

[[field]]
seeds = ["dog", "cat"]
space = "studied"
engine = "gds"
top = 10

[[load]]
name = "studied"
vectors = "data/vectors.txt"
neighbours = 8

[[field]]
title = "Fruit"
seeds-file = "data/seeds.txt"
space = "studied"
engine = "sparse"
top = 10
random_seed = 5

[[communities]]
space = "studied"

[[structure]]
seeds = "dog cat"
space = "studied"
show = 8
engine = "sparse"

[[classes.expand]]
members = "dog cat"
not = "apple"
space = "studied"
"""


@pytest.fixture
def study(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "vectors.txt").write_bytes(text_vectors(WORDS, toy_vectors(3)))
    (tmp_path / "data" / "seeds.txt").write_text("apple\npear\n")
    (tmp_path / "study.toml").write_bytes(STUDY.replace("\n", "\r\n").encode("utf-8-sig"))
    return tmp_path / "study.toml"


def tables(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.csv")}


@pytest.mark.slow
def test_a_study_writes_everything_and_a_rerun_from_nothing_gives_the_same_tables(scratch, study):
    out = study.parent / "out"
    assert cli("run", study, "--out", out).exit_code == 0
    manifest = json.loads((out / "manifest.json").read_text(encoding="utf-8"))
    steps = {step["name"]: step for step in manifest["steps"]}
    assert list(steps) == ["load-1", "field-1", "field-2", "communities-1", "structure-1", "classes-expand-1"]
    assert steps["field-2"]["inputs"] == {
        "seeds_file": {"path": "data/seeds.txt", "sha256": hashlib.sha256(b"apple\npear\n").hexdigest()}
    }
    assert [steps[name]["random_seed"] for name in ("field-1", "field-2")] == [0, 5]
    assert steps["field-1"]["parameters"]["nulls"] == 200
    assert [steps[name]["parameters"]["engine"] for name in ("field-1", "field-2")] == ["gds", "sparse"]
    assert {"lexfield", "gds", "neo4j-server", "numpy"} <= set(manifest["versions"])
    assert list(manifest["spaces"]) == ["studied"]
    assert {"field-1/words.csv", "field-1/ranks.svg", "field-1/ranks.png", "overview/field.csv"} <= set(
        manifest["files"]
    )
    assert all(checksum(out / name) == sha for name, sha in manifest["files"].items())
    page = (out / "index.html").read_text(encoding="utf-8")
    assert "A &lt;b&gt;small&lt;/b&gt; study" in page
    assert str(study.parent) not in page + json.dumps(manifest)

    first = tables(out)
    assert cli("run", study, "--out", out).exit_code == 0
    assert tables(out) == first
    scratch.drop("space", "studied")
    assert scratch.run(study, out=study.parent / "again").failed == []
    assert tables(study.parent / "again") == first


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        (
            '[[field]]\nseeds = "dog"\nspase = "x"',
            "[[field]] 3, key 'spase': field has no such option. Did you mean space?",
        ),
        ('[[field]]\nseeds = "dog"\ntop = "ten"', "[[field]] 3, key 'top': it must be a whole number"),
        (
            '[[field]]\nseeds = "dog"\nengine = "spark"',
            "[[field]] 3, key 'engine': it must be one of auto, gds, sparse",
        ),
        ("[[field]]\ntop = 5", "[[field]] 3, key 'seeds': No seeds"),
        ('[[field]]\nseeds-file = "gone.txt"', "[[field]] 3, key 'seeds-file'"),
        ('[[field]]\nseeds = "dog"\nspace = "studies"', "[[field]] 3, key 'space': 'studies' is not loaded"),
        ('[[timeline]]\nseeds = "dog"\nseries = "none"', "[[timeline]] 1, key 'series'"),
        ('[[field]]\nseeds = "dog"\nspace = "studied"\nwordnet = "xx"', "[[field]] 3, key 'wordnet': 'xx' is not"),
        ('[[explain]]\nseeds = "dog"', "[[explain]] 1, key 'word': it is needed"),
        ("[[feild]]", "[[feild]] is not a kind of step. Did you mean field?"),
        ("[transfer]", "must be written [[transfer]]"),
        ("[[field]\n", "not valid TOML"),
    ],
)
def test_a_mistake_names_its_table_and_key_before_any_work(graph, study, addition, message):
    study.write_text(f"{STUDY}\n{addition}\n")
    before = counts(graph)
    assert message in refused("run", study, "--out", study.parent / "out")
    assert counts(graph) == before
    assert not (study.parent / "out").exists()


def test_a_failed_step_keeps_the_others_and_leaves_no_stale_table(graph, toy, tmp_path):
    steps = '[[explain]]\nseeds = "{}"\nword = "horse"\nspace = "toy"\n'
    study, out = tmp_path / "study.toml", tmp_path / "out"
    study.write_text(steps.format("dog") + steps.format("cat"))
    assert cli("run", study, "--out", out).exit_code == 0
    study.write_text(steps.format("dogg") + steps.format("cat"))
    result = cli("run", study, "--out", out)
    assert result.exit_code == 1
    assert "explain-1 failed: 'dogg' is not in WordNet" in result.stdout
    assert [step["status"] for step in json.loads((out / "manifest.json").read_bytes())["steps"]] == ["failed", "done"]
    assert (out / "explain-2" / "shares.csv").exists()
    assert not (out / "explain-1").exists()
    assert "This step failed" in (out / "index.html").read_text(encoding="utf-8")
    assert (out / ".lexfield-earlier" / "explain-1" / "shares.csv").exists()


def test_an_optional_step_is_left_out_without_its_file_and_so_is_one_that_needs_it(tmp_path):
    study = tmp_path / "study.toml"
    study.write_text(
        '[[stats]]\nspace = "mine"\noptional = true\n[[stats]]\ntitle = "Kept"\noptional = true\n'
        '[[load]]\ntitle = "Mine"\nname = "mine"\nvectors = "vectors.txt"\noptional = true\n'
    )
    without = read_study(study)
    assert (without.left_out, [step.name for step in without.steps]) == (["Mine", "[[stats]] 1"], ["stats-2"])
    (tmp_path / "vectors.txt").touch()
    assert (read_study(study).left_out, len(read_study(study).steps)) == ([], 3)
    study.write_text('[[stats]]\noptional = "yes"\n')
    with pytest.raises(lexfield.InputError, match="true or false"):
        read_study(study)


def test_an_older_space_never_stands_in_for_one_that_failed_to_load(scratch, study):
    scratch.load(name="studied", vectors=toy_vectors(9), words=WORDS, neighbours=8)
    result = scratch.run(study, out=study.parent / "out")
    assert len(result.failed) == 6
    assert "whose load (load-1) failed" in result.failed[1].error


@pytest.mark.parametrize("name", ["index.html", "manifest.json", "stats-1/graphs.csv", "stats-1"])
def test_a_file_that_it_did_not_write_is_never_overwritten(graph, toy, tmp_path, name):
    (tmp_path / "study.toml").write_text('[[stats]]\nspace = "toy"')
    theirs = tmp_path / "out" / name
    theirs.parent.mkdir(parents=True)
    theirs.write_text("mine")
    assert "did not write" in refused("run", tmp_path / "study.toml", "--out", tmp_path / "out")
    assert [file for file in (tmp_path / "out").rglob("*") if file.is_file()] == [theirs]
    assert theirs.read_text() == "mine"


def write_study(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "study.toml").write_text(text)
    return ("run", folder / "study.toml", "--out", folder / "out")


def query(text, write=False):
    return f'[[cypher]]\nquery = "{text}"\nwrite = {str(write).lower()}\n'


def test_an_output_that_was_edited_is_the_users_and_their_other_files_stay(graph, tmp_path):
    run = (*write_study(tmp_path, query("RETURN 1 AS one"))[:3], tmp_path)
    assert cli(*run).exit_code == 0
    (tmp_path / "cypher-1" / "notes.txt").write_text("mine")
    assert cli(*run).exit_code == 0
    (tmp_path / "cypher-1" / "rows.csv").write_text("edited")
    assert "has been edited" in refused(*run)
    assert (tmp_path / "cypher-1" / "rows.csv").read_text() == "edited"
    assert (tmp_path / "cypher-1" / "notes.txt").read_text() == "mine"


class CtrlC(lexfield.Progress):
    def __init__(self, step):
        self.step = step

    def task(self, description, total=None):
        if description.startswith(f"Step {self.step} "):
            raise KeyboardInterrupt
        return super().task(description, total)


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_ctrl_c_keeps_an_earlier_run_whole_and_otherwise_the_finished_steps(graph, tmp_path):
    def interrupt(step):
        with lexfield.connect(progress=CtrlC(step)) as other, pytest.raises(KeyboardInterrupt):
            other.run(tmp_path / "study.toml", out=tmp_path / "out")

    run = write_study(tmp_path, query("RETURN 1 AS one") * 2)
    interrupt(2)
    assert json.loads((tmp_path / "out" / "manifest.json").read_bytes())["complete"] is False
    assert (tmp_path / "out" / "cypher-1" / "rows.csv").exists()
    assert cli(*run).exit_code == 0
    earlier = contents(tmp_path / "out")
    write_study(tmp_path, query("RETURN 2 AS two") * 2)
    for step in (1, 2):
        interrupt(step)
        assert contents(tmp_path / "out") == earlier


EXPAND = '[[classes.expand]]\nmembers = "dog cat"\nspace = "toy"\nmodel = "cent"\nshow = 3\n'


def test_a_study_that_would_destroy_lists_its_steps_and_runs_only_with_yes(graph, toy, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    graph.cypher("CREATE (:Paper)", write=True)
    before = counts(graph)
    steps = EXPAND + 'export = "../notes.txt"\nreplace = true\n' + query("MATCH (p:Paper) DETACH DELETE p", write=True)
    run = write_study(tmp_path / "sent", steps)
    message = refused(*run)
    assert f"[[classes.expand]] 1 overwrites {notes}" in message
    assert "[[cypher]] 1 can change the database, with: MATCH (p:Paper)" in message
    assert (notes.read_text(), counts(graph), run[3].exists()) == ("mine", before, False)
    assert cli(*run, "--yes").exit_code == 0
    assert "dog" in notes.read_text()
    assert counts(graph)[0] == before[0] - 1


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (EXPAND + 'export = "link.txt"\nreplace = true', "overwrites"),
        (EXPAND + 'export = "out/kept.txt"\nreplace = true', "overwrites"),
        (EXPAND + 'review = "../theirs.csv"', "outside the study's folder"),
        ('[[transfer]]\nspace = "toy"\ncluster = "tcp://scheduler.invalid:8786"', "sends your data"),
    ],
)
def test_other_ways_to_do_harm_are_listed_too(graph, toy, tmp_path, step, message):
    run = write_study(tmp_path / "sent", step)
    run[3].mkdir()
    for file in (tmp_path / "theirs.csv", run[3] / "kept.txt"):
        file.write_text("word,keep\n")
    (tmp_path / "sent" / "link.txt").symlink_to(tmp_path / "theirs.csv")
    assert message in refused(*run)


def test_a_study_may_overwrite_its_own_export_until_the_user_edits_it(graph, toy, tmp_path):
    run = write_study(tmp_path, EXPAND + 'review = "review.csv"\nexport = "pets.txt"\nreplace = true')
    assert cli(*run).exit_code == 0
    (tmp_path / "review.csv").write_text("word,keep\nwolf,yes\n")
    assert cli(*run[:3], tmp_path / "elsewhere").exit_code == 0
    assert "wolf" in (tmp_path / "pets.txt").read_text()
    shutil.copy(tmp_path / "study.toml", tmp_path / "another.toml")
    assert "overwrites" in refused("run", tmp_path / "another.toml", *run[2:])
    (tmp_path / "pets.txt").write_text("edited")
    assert "overwrites" in refused(*run)


@pytest.mark.slow
def test_replacing_with_other_data_needs_yes_and_with_the_same_data_loses_nothing(scratch, study):
    load = '[[load]]\nname = "studied"\nvectors = "data/vectors.txt"\nneighbours = 8\nreplace = true\nyes = true\n'
    field = '[[field]]\nseeds = "{}"\nspace = "studied"\nsave = "pets"\nreplace = true\nengine = "sparse"\nnulls = 0\n'
    saved = "MATCH (field:Field {space: 'studied'}) RETURN field.name AS name, field.seeds AS seeds ORDER BY name"
    run = write_study(study.parent, load + field.format("dog cat"))
    assert cli(*run).exit_code == 0
    scratch.field("apple pear", space="studied", save="mine", engine="sparse", nulls=0)
    before = scratch.cypher(saved).rows
    assert len(before) == 2
    assert cli(*run).exit_code == 0
    write_study(study.parent, load + field.format("wolf fox"))
    assert "[[field]] 1 replaces 'pets' with different data" in refused(*run)
    write_study(study.parent, load)
    (study.parent / "data" / "vectors.txt").write_bytes(text_vectors(WORDS, toy_vectors(4)))
    assert "[[load]] 1 replaces 'studied' with different data, and deletes" in refused(*run)
    assert scratch.cypher(saved).rows == before
    assert cli(*run, "--yes").exit_code == 0
    assert scratch.cypher(saved).rows == []


def test_no_absolute_path_is_published_even_from_notes_errors_and_absolute_keys(scratch, toy, tmp_path):
    private = tmp_path / "Ann's <own> files"
    private.mkdir()
    (private / "vectors.txt").write_bytes(text_vectors(WORDS, toy_vectors(3)))
    (private / "empty.txt").touch()
    steps = f'[[load]]\nname = "studied"\nneighbours = 8\nvectors = "{private}/vectors.txt"\n'
    steps += EXPAND + 'export = "pets.txt"\n'
    steps += f'[[field]]\nspace = "toy"\nseeds-file = "../{private.name}/empty.txt"\n'
    steps += query("MATCH (space:Space {name: 'studied'}) RETURN space.source, space, '/c/en/dog in /usr/bin' AS line")
    run = write_study(tmp_path / "study", steps)
    result = cli(*run, "--allow", private)
    assert "3 of 4 steps finished" in result.stdout
    assert str(tmp_path) in result.stdout
    published = contents(run[3])
    assert [name for name, content in published.items() if tmp_path.name.encode() in content] == []
    assert b"/c/en/dog in /usr/bin" in (run[3] / "cypher-1" / "rows.csv").read_bytes()
    manifest = json.loads((run[3] / "manifest.json").read_bytes())
    assert manifest["steps"][0]["inputs"]["vectors"]["path"] == "vectors.txt"
    assert "empty.txt" in manifest["steps"][2]["error"]


@pytest.mark.slow
def test_a_killed_rerun_leaves_the_earlier_run_and_the_one_that_waited_goes_on(graph, tmp_path):
    started = "SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery STARTS WITH 'UNWIND range' RETURN currentQuery"
    run = write_study(tmp_path, query("RETURN 1 AS one") * 2)
    assert cli(*run).exit_code == 0
    earlier = contents(run[3])
    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN max(a + b)"
    write_study(tmp_path, query("RETURN 2 AS two") + query(endless))
    killed = spawn(*run)
    wait_for(lambda: graph.cypher(started).rows, killed)
    write_study(tmp_path, query("RETURN 3 AS three"))
    waiting = spawn(*run)
    assert any("Waiting for another run" in line for line in waiting.stderr)
    waiting.send_signal(signal.SIGSTOP)
    killed.kill()
    killed.communicate()
    after_the_kill = contents(run[3])
    waiting.send_signal(signal.SIGCONT)
    finish(waiting)
    assert after_the_kill == earlier
    assert "three" in (run[3] / "cypher-1" / "rows.csv").read_text()
    assert not (run[3] / "cypher-2").exists()


TEXTS = """
groups = [{seeds = "dog cat", space = "told", by = "side"}]
lines = [{words = "dog", space = "told", where = "side=1"}]
compare = [{seeds = "dog cat", space = "told", against-wordnet = "wn30", top = 10}]
classes.score = [
    {dictionary = "pets.txt", space = "told", by = "side"},
    {dictionary = "pets.txt", corpus = "texts.csv", text-column = "text"},
]

[[load]]
wordnet = "subjects"
lexicon = "subjects.csv"
name = "told"
corpus = "texts.csv"
text-column = "text"
dimensions = 8
neighbours = 8
replace = true
"""


@pytest.mark.slow
def test_a_wordnet_and_a_corpus_load_and_are_analysed_in_one_study(scratch, toy, tmp_path):
    rows = [f"{text},{number // 4 % 2}\n" for number, text in enumerate(toy_documents(0))]
    (tmp_path / "texts.csv").write_text("text,side\n" + "".join(rows))
    (tmp_path / "subjects.csv").write_text(topic_table())
    (tmp_path / "pets.txt").write_text("dog\ncat\n")
    run = write_study(tmp_path, TEXTS)
    try:
        result = cli(*run)
        assert result.exit_code == 0, result.output
        manifest = json.loads((run[3] / "manifest.json").read_bytes())
        assert {"subjects", "wn30"} == set(manifest["wordnets"])
        assert "told" in manifest["spaces"]
        assert [name for name, content in contents(run[3]).items() if tmp_path.name.encode() in content] == []
        (tmp_path / "subjects.csv").write_text(topic_table(moved=["cow"]))
        assert "[[load]] 1 replaces 'subjects'" in refused(*run)
    finally:
        cli("drop", "space", "told", "--yes")
        cli("drop", "wordnet", "subjects", "--yes")


def test_lists_are_found_beside_the_study_and_each_of_several_spaces_is_checked(graph, toy, tmp_path):
    weat = '[[weat]]\nx = "pets.txt"\ny = "apple pear plum fig"\na = "wolf fox bear"\nb = ["lemon", "lime", "melon"]\n'
    (tmp_path / "pets.txt").write_text("dog\ncat\nhorse\nrabbit\n")
    assert "'tyo' is not loaded" in refused(*write_study(tmp_path, weat + 'space = ["toy", "tyo"]'))
    run = write_study(tmp_path, (weat + 'space = ["toy"]\n') * 2)
    assert cli(*run).exit_code == 0
    manifest = json.loads((run[3] / "manifest.json").read_bytes())
    assert (list(manifest["spaces"]), manifest["steps"][0]["inputs"]["x"]["path"]) == (["toy"], "pets.txt")
    assert "p_adjusted" in (run[3] / "overview" / "weat.csv").read_text()


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.stem)
def test_every_example_has_all_that_it_needs_on_an_empty_graph(example, tmp_path):
    shutil.copytree(example.parent, tmp_path, dirs_exist_ok=True)
    for brought in ("eltec-eng", "un-debates"):
        (tmp_path / brought).mkdir(exist_ok=True)
    for brought in ("eltec-eng-metadata.tsv", "webster1913.tsv.gz"):
        (tmp_path / brought).touch()
    check_names(read_study(tmp_path / example.name), set(), default_loads_itself=True)


@pytest.mark.parametrize(
    ("step", "needs"),
    [
        ('[[changes]]\nseries = "un"\nusing = "news"', {("series", "un"), ("space", "news")}),
        ('[[lines]]\nwords = "war"\nseries = "un"', {("series", "un")}),
        ('[[uses]]\nword = "war"\nseries = "un"', {("series", "un")}),
        ('[[contrast]]\nseeds = "a"\nversus = "b"\ntargets = "c"\nseries = "un"', {("series", "un")}),
        ('[[lines]]\nwords = "war"', {("space", "minilm")}),
        ('[[load]]\nwordnet = "mine"\nlexicon = "oewn:2025"\nover = "old"', {("wordnet", "old")}),
    ],
)
def test_a_step_needs_what_it_reads_and_no_more(tmp_path, step, needs):
    (tmp_path / "study.toml").write_text(step)
    (read,) = read_study(tmp_path / "study.toml").steps
    assert {(use.kind, use.name) for use in read.uses} == needs


@pytest.mark.parametrize(
    ("key", "written", "read"),
    [
        ("split", "1933", ("1933",)),
        ("split", "[1880, 2.5]", ("1880", "2.5")),
        ("split", "2020-03-01", ("2020-03-01",)),
        ("split", '"1880 1900"', ("1880", "1900")),
        ("between", "[1970, 2010]", ("1970", "2010")),
    ],
)
def test_a_columns_values_need_no_quotation_marks(tmp_path, key, written, read):
    (tmp_path / "study.toml").write_text(f'[[changes]]\nby = "year"\n{key} = {written}')
    assert getattr(read_study(tmp_path / "study.toml").steps[0].options, key) == read


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"title = {'[' * 5000}{']' * 5000}", "nested too deeply"),
        (f"[[field]]\ntop{'.a' * 2000} = 1", "nested too deeply"),
        (f"[[field]]\ntop = {'9' * 5000}", "not valid TOML"),
    ],
    ids=["lists", "tables", "digits"],
)
def test_a_study_that_python_cannot_hold_is_refused_in_one_message(tmp_path, text, cause):
    (tmp_path / "study.toml").write_text(text)
    message = " ".join(refused("run", tmp_path / "study.toml", "--out", tmp_path / "out").split())
    assert cause in message
