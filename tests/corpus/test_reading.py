"""No answer comes from a corpus as it once was."""

import os

import pytest

from lexfield.errors import InputError
from lexfield.loaders.corpora import checksums
from lexfield.loaders.recipes import is_outdated, is_same
from tests.support import toy_documents

SMALL = {"dimensions": 8, "neighbours": 8, "min_count": 5}
SENTENCES = toy_documents(0)


@pytest.fixture
def texts(tmp_path):
    for number in range(40):
        folder = tmp_path / "texts" / ("early" if number < 20 else "late")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{number:02}.txt").write_text("\n\n".join(SENTENCES[10 * number : 10 * number + 10]))
    return tmp_path / "texts"


def write_table(path, women):
    path.write_text("file,sex\n" + "".join(f"{n:02}.txt,{'F' if n < women else 'M'}\n" for n in range(40)))
    return path


def sizes(graph, by):
    """Return the documents in each group, on which `groups`, `classes score` and the graph must agree."""
    groups = graph.groups("dog cat jury law pear bed", space="mine", by=by, permutations=100).data()["groups"]
    counted = graph.classes.score(dictionary=["dog"], space="mine", by=by, match="exact").means
    query = "MATCH (d:Document {space: 'mine'}) RETURN d[$by] AS name, count(*) ORDER BY name"
    stored = [count for _, count in graph.cypher(query, {"by": by}).rows]
    assert [group["documents"] for group in groups] == counted["documents"].tolist() == stored
    return stored


def test_files_that_move_between_folders_are_noticed_and_taken_up_without_training(scratch, texts):
    first = scratch.load(name="mine", corpus=texts, **SMALL).spaces[0].record
    assert sizes(scratch, "folder") == [20, 20]
    for number in range(15, 20):
        (texts / "early" / f"{number}.txt").rename(texts / "late" / f"{number}.txt")
    with pytest.raises(InputError, match="renamed or moved"):
        sizes(scratch, "folder")
    (again,) = scratch.load(name="mine", corpus=texts, **SMALL).spaces
    assert (again.status, again.relabelled, again.record.key) == ("relabelled", 5, first.key)
    assert sizes(scratch, "folder") == [15, 25]
    assert scratch.load(name="mine", corpus=texts, **SMALL).spaces[0].status == "unchanged"


def test_a_mended_table_is_noticed_and_taken_up_and_what_the_user_added_stays(scratch, texts, tmp_path):
    def load(table, **options):
        return scratch.load(name="mine", corpus=texts, metadata=table, **SMALL, **options).spaces[0]

    table = write_table(tmp_path / "table.csv", 20)
    key = load(table).record.key
    assert sizes(scratch, "sex") == [20, 20]
    scratch.cypher("MATCH (d:Document {space: 'mine'}) SET d.read = true", write=True)
    write_table(table, 25)
    with pytest.raises(InputError, match=r"table\.csv has changed"):
        sizes(scratch, "sex")
    assert load(table).relabelled == 5
    assert sizes(scratch, "sex") == [25, 15]

    other = write_table(tmp_path / "other.csv", 10)
    for given in (other, None):
        with pytest.raises(InputError, match="already a space"):
            load(given)
    assert load(other, replace=True).record.key == key
    other.unlink()
    assert sizes(scratch, "sex") == [10, 30]
    assert sizes(scratch, "folder") == [20, 20]
    assert scratch.cypher("MATCH (d:Document {space: 'mine', read: true}) RETURN count(*)").rows == [[40]]
    other.write_text("file,read\n00.txt,no\n")
    with pytest.raises(InputError, match="your own property read"):
        load(other)


def test_a_table_that_changes_which_documents_are_chosen_needs_training_again(scratch, texts, tmp_path):
    options = {"name": "mine", "corpus": texts, "metadata": write_table(tmp_path / "t.csv", 30), "where": "sex=F"}
    scratch.load(**options, **SMALL)
    write_table(tmp_path / "t.csv", 35)
    with pytest.raises(InputError, match="already a space"):
        scratch.load(**options, **SMALL)
    (again,) = scratch.load(**options, **SMALL, replace=True).spaces
    assert (again.status, again.record.facts["documents"]) == ("replaced", 35)


def test_untouched_files_are_not_read_again_but_an_edit_that_keeps_size_and_time_is_seen(scratch, texts, monkeypatch):
    monkeypatch.setattr(checksums, "COARSEST_CLOCK", 0)
    scratch.load(name="mine", corpus=texts, **SMALL)
    with monkeypatch.context() as patch:
        patch.setattr(checksums, "contents", lambda _: pytest.fail("the files were read"))
        assert scratch.lines("dog", space="mine").spread.uses
    file = texts / "early" / "00.txt"
    before = file.stat()
    file.write_text(file.read_text().swapcase())
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(InputError, match="no longer at"):
        scratch.lines("dog", space="mine")


def test_a_file_that_was_just_written_has_no_stamp(texts):
    assert checksums.stamp([texts / "early" / "00.txt"]) is None


def test_a_spaces_copies_are_counted_as_its_files_are(scratch, texts, tmp_path):
    (texts / "late" / "39.txt").write_text((texts / "early" / "00.txt").read_text())
    files = {"corpus": texts, "metadata": write_table(tmp_path / "t.csv", 20)}
    scratch.load(name="mine", **files, **SMALL)
    asked = {"dictionary": ["dog"], "match": "exact", "where": "sex=M"}
    in_space = scratch.classes.score(space="mine", **asked)
    assert in_space.documents.equals(scratch.classes.score(**files, **asked).documents)
    assert len(in_space.documents) == 20
    assert "Copies of a text count here" in " ".join(in_space.notes)


def test_groups_are_the_same_to_the_last_digit_after_a_fresh_load(scratch, texts):
    found = []
    for _ in range(2):
        record = scratch.load(name="mine", corpus=texts, size=20, **SMALL).spaces[0].record
        guests = list(scratch._library.space(record).guests.stored())
        assert guests == sorted(guests) != []
        found.append(scratch.groups("dog jury", space="mine", by="folder", permutations=100).data())
        scratch.drop("space", "mine", yes=True)
    assert found[0] == found[1]


def test_a_recipe_that_a_release_stored_equals_todays(scratch, texts):
    record = scratch.load(name="mine", corpus=texts, **SMALL).spaces[0].record
    today = record.recipe
    reading = {key: value for key, value in today["reading"].items() if key != "layout"}
    released = {key: value for key, value in today.items() if key not in ("names", "versions")} | {"reading": reading}
    assert is_same(released, today)
    assert is_outdated(released)
    assert not is_same(released | {"reading": reading | {"one_per_line": True}}, today)
    assert not is_same(today | {"names": "others"}, today)
