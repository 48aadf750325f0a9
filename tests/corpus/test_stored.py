"""The home is everything: with the files gone and the cache empty, a corpus gives the same answers."""

import errno
import os
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexfield
from lexfield.errors import InputError
from lexfield.files import cache_folder, home_folder
from lexfield.store import packing, stored_texts
from tests.support import WORDS, cli, fault, refused, toy_documents

SMALL = {"dimensions": 8, "neighbours": 8, "min_count": 5}


def write_corpus(folder, authors=20):
    sentences = toy_documents(0, 1600)
    (folder / "texts").mkdir(exist_ok=True)
    for number in range(40):
        (folder / "texts" / f"{number:02}.txt").write_text("\n\n".join(sentences[40 * number : 40 * number + 40]))
    shutil.copy(folder / "texts" / "00.txt", folder / "texts" / "40.txt")
    rows = "".join(f"{n:02}.txt,{'ab'[n % 2]},A{n % authors}\n" for n in range(41))
    (folder / "table.csv").write_text(f"file,side,author\n{rows}")
    return {"corpus": folder / "texts", "metadata": folder / "table.csv", **SMALL}


def questions(one, other, space="kept"):
    """Return a question for each command on texts, about two words."""
    seeds, within = (one, other), ("--space", space)
    return [
        ("lines", *seeds, "--where", "side=a", *within),
        ("lines", f"{one[:2]}*", "--near", other, *within),
        ("groups", *seeds, "--by", "side", "--permutations", 100, *within),
        ("changes", "--by", "side", "--words", f"{one} {other}", "--permutations", 100, *within),
        ("uses", one, "--model", "none", "--by", "side", *within),
        ("classes", "score", "--dictionary", fault("counting/animals.txt"), "--by", "side", *within),
        ("classes", "expand", *seeds, "--show", 3, *within),
        ("contrast", one, "--versus", other, "--targets", "cat law pear bed", *within),
        ("explain", one, "--word", other, *within),
        ("field", *seeds, "--top", 10, "--nulls", 20, "--engine", "sparse", "--repeat", *within),
        ("field", *seeds, "--top", 10, "--nulls", 20, "--engine", "sparse", *within),
        ("timeline", *seeds, "--series", "sides", "--top", 10, "--permutations", 100),
    ]


def answer(question):
    result = cli(*question, "--format", "json")
    assert result.exit_code == 0, (question, result.stderr)
    return result.stdout


def empty_cache():
    for folder in (cache_folder() / "derived").glob("*"):
        if "packaged" not in folder.name:
            shutil.rmtree(folder)


@pytest.fixture(scope="module")
def kept(graph, tmp_path_factory):
    """A space and a series, with the answers that they gave while their files were there."""
    folder = tmp_path_factory.mktemp("kept")
    options = write_corpus(folder)
    graph.load(name="kept", **options)
    graph.load(series="sides", period_column="side", **options)
    answers = list(map(answer, questions("dog", "jury")))
    shutil.rmtree(folder)
    yield answers
    graph.drop("space", "kept", yes=True)
    graph.drop("series", "sides", yes=True)


def test_with_the_files_gone_and_the_cache_empty_every_command_gives_the_same_bytes(kept):
    empty_cache()
    assert list(map(answer, questions("dog", "jury"))) == kept


@settings(max_examples=3)
@given(st.lists(st.sampled_from(WORDS), min_size=2, max_size=2, unique=True), st.permutations(range(12)))
def test_a_warm_cache_gives_what_an_empty_one_does(kept, tmp_path_factory, words, order):
    asked = [questions(*words)[place] for place in order]
    for question in reversed(asked):
        answer(question)
    for question in asked[:4]:
        warm = answer(question)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("LEXFIELD_CACHE", str(tmp_path_factory.mktemp("empty")))
            assert answer(question) == warm


def test_every_count_of_a_collocate_is_what_lines_gives(graph, kept):
    words = graph.groups("dog jury", space="kept", by="side", permutations=100).findings.words.head(8)
    assert len(words) == 8
    for word, uses in zip(words["word"], words["group_uses"], strict=True):
        found = {side: graph.lines(word, space="kept", near="dog jury", where=f"side={side}") for side in "ab"}
        assert uses == {side: lines.spread.uses for side, lines in found.items()}


def test_metadata_is_what_the_document_nodes_say_now(scratch, tmp_path):
    scratch.load(name="mine", **write_corpus(tmp_path))

    def halved():
        return scratch.contrast("dog", versus="jury", targets="cat law", space="mine").data()["units"]

    assert (scratch.lines("dog", space="mine", where="side=a").spread.of_documents, halved()) == (20, 20)
    scratch.cypher("MATCH (d:Document {space: 'mine', author: 'A1'}) SET d.side = 'a', d.author = 'A0'", write=True)
    assert (scratch.lines("dog", space="mine", where="side=a").spread.of_documents, halved()) == (22, 19)
    options = write_corpus(tmp_path, authors=10)
    with pytest.raises(InputError, match=r"table\.csv has changed"):
        halved()
    scratch.load(name="mine", **options)
    assert halved() == 10
    scratch.cypher("MATCH (d:Document {space: 'mine', id: '03.txt'}) DETACH DELETE d", write=True)
    assert "40 documents, and the graph has 39" in refused("lines", "dog", "--space", "mine")


def zero_the_middle(path):
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(before.st_size // 3)
        file.write(bytes(before.st_size // 10))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("most_summed", [packing.MOST_SUMMED, 1024])
def test_damage_is_noticed_and_mended_from_what_is_left(scratch, tmp_path, monkeypatch, most_summed):
    monkeypatch.setattr(packing, "MOST_SUMMED", most_summed)
    record, question = (
        scratch.load(name="mine", **write_corpus(tmp_path)).spaces[0].record,
        questions("dog", "cat", "mine")[0],
    )
    whole = answer(question)
    zero_the_middle(next((cache_folder() / "derived").glob(f"*{record.facts['text_hash']}/index-*.arrays")))
    assert answer(question) == whole
    zero_the_middle(stored_texts.path_of(record))
    assert answer(question) == whole
    zero_the_middle(stored_texts.path_of(record))
    shutil.rmtree(tmp_path / "texts")
    assert "is damaged" in refused(*question)


def test_a_large_file_is_read_whole_only_after_it_has_been_touched(tmp_path, monkeypatch):
    monkeypatch.setattr(packing, "MOST_SUMMED", 1024)
    with (tmp_path / "a.arrays").open("wb") as file:
        packing.write(file, np.arange(1000))
    packing.seal(tmp_path / "a.arrays")
    packing.read(tmp_path / "a.arrays", np.ndarray)
    monkeypatch.setattr(packing, "_checksum", lambda *_: pytest.fail("it was read whole"))
    assert packing.read(tmp_path / "a.arrays", np.ndarray)[-1] == 999


def test_another_home_is_told_how_to_bring_the_text_and_deletes_none(scratch, server, tmp_path, monkeypatch):
    frame = pd.DataFrame({"text": toy_documents(0)})
    folder = stored_texts.path_of(scratch.load(name="mine", corpus=frame, **SMALL).spaces[0].record).parent
    expected = scratch.lines("dog", space="mine").data()
    with monkeypatch.context() as patch:
        patch.setenv("LEXFIELD_HOME", str(tmp_path))
        with lexfield.connect(server.uri, server.username, server.password) as other:
            with pytest.raises(InputError, match=f"not in this home. Copy texts/{folder.name} from"):
                other.lines("dog", space="mine")
            shutil.copytree(folder, tmp_path / "texts" / folder.name)
            assert other.lines("dog", space="mine").data() == expected
            # Texts that this graph does not know may be the only copy that another graph's spaces have.
            strangers = [
                tmp_path / "texts" / ("a" * 32) / "texts.jsonl.gz",
                tmp_path / "texts" / ("b" * 16) / "c.arrays",
            ]
            for file in strangers:
                file.parent.mkdir()
                file.write_text("mine")
                os.utime(file, (0, 0))
            other.load(name="more", corpus=frame[:300], **SMALL)
            other.drop("space", "more")
            assert (
                sorted(file for file in (tmp_path / "texts").glob("*/*") if file.parent.name != folder.name)
                == strangers
            )


def test_a_full_disk_keeps_the_old_space_and_leaves_no_text_behind(scratch, tmp_path, monkeypatch):
    options = write_corpus(tmp_path)
    scratch.load(name="mine", **options)
    before, lines = set((home_folder() / "texts").glob("*")), answer(questions("dog", "cat", "mine")[0])

    def fill_up(path, lasting=False):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises((OSError, lexfield.LexfieldError), match="No space left"):
        patch.setattr(packing, "seal", fill_up)
        scratch.load(name="mine", **options, window=2, replace=True)
    assert set((home_folder() / "texts").glob("*")) == before
    assert answer(questions("dog", "cat", "mine")[0]) == lines
    scratch.load(name="mine", **options, window=2, replace=True)
    after = set((home_folder() / "texts").glob("*"))
    assert len(after - before) == len(before - after) == 1


def test_a_load_that_is_killed_after_writing_its_text_leaves_none_behind(scratch, tmp_path):
    options, before = write_corpus(tmp_path), set((home_folder() / "texts").glob("*"))
    # The load stops at its next step, once its text is whole, and is killed there.
    script = (
        "import os, sys, lexfield; from lexfield.store import staging; staging._write_words = lambda *_: os._exit(9);"
        "lexfield.connect().load(name='mine', corpus=sys.argv[1], dimensions=8, neighbours=8)"
    )
    assert subprocess.run([sys.executable, "-c", script, options["corpus"]], check=False).returncode == 9
    (left,) = set((home_folder() / "texts").glob("*")) - before
    assert "mine" not in [space.name for space in scratch.spaces()]
    scratch.load(name="other", **options)
    assert not left.exists()


def test_a_space_that_was_edited_in_the_graph_is_refused_and_not_read(scratch, tmp_path):
    scratch.load(name="mine", **write_corpus(tmp_path))
    scratch.cypher("MATCH (word:Word {space: 'mine', id: 'dog'}) SET word.frequency = 1.0", write=True)
    empty_cache()
    assert "have been edited" in refused("field", "dog", "--space", "mine")
