"""How options are checked, and how an error names them in the shell and in Python."""

import traceback

import pytest

import lexfield
from lexfield.errors import spelt_like
from lexfield.options.base import output_path
from lexfield.options.field_options import FieldOptions
from lexfield.options.option_text import in_python, options_named, reworded
from lexfield.options.text_options import LinesOptions
from tests.support import cli, refused


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_an_output_is_the_file_that_a_write_would_reach(folder):
    (folder / "link.txt").symlink_to("absent/../list.txt")
    assert {str(output_path(typed)) for typed in ("results/../list.txt", "link.txt", "./list.txt")} == {"list.txt"}
    assert output_path("../other.txt") == folder.resolve().parent / "other.txt"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("classes expand dog cat horse --export", "list.txt"),
        ("field dog cat --nulls 0 --report", "page.html"),
    ],
)
def test_a_path_through_an_absent_folder_overwrites_nothing(graph, toy, folder, command, name):
    (folder / name).write_text("my own work\n")
    assert "exists" in refused(*command.split(), f"results/../{name}", "--space", toy)
    assert (folder / name).read_text() == "my own work\n"
    assert not (folder / "results").exists()


def test_a_review_named_through_an_absent_folder_keeps_its_answers(graph, toy, folder):
    (folder / "review.csv").write_text("word,keep\nwolf,yes\napple,no\n")
    done = cli("classes", "expand", "dog", "cat", "--space", toy, "--review", "results/../review.csv")
    assert done.exit_code == 0, done.output
    kept = [line.split(",")[:2] for line in (folder / "review.csv").read_text(encoding="utf-8-sig").splitlines()]
    assert ["wolf", "yes"] in kept
    assert ["apple", "no"] in kept


def test_a_whole_number_may_come_as_a_float_but_a_fraction_may_not():
    assert repr(FieldOptions("dog", top=50.0).top) == "50"
    with pytest.raises(lexfield.InputError, match="whole number"):
        FieldOptions("dog", top=50.5)


def test_where_takes_a_dict():
    options = LinesOptions("dog", where={"sex": ["F", "M"], "year>=": 1880.0, "genre": None})
    assert options.where == ("sex=F", "sex=M", "year>=1880", "genre=")


def test_python_is_told_of_its_own_argument_without_our_frames():
    with pytest.raises(lexfield.InputError) as caught:
        lexfield.connect().field("dog", random_seed=-1)
    assert str(caught.value) == "`random_seed` must be at least 0, not -1."
    assert (caught.value.code, caught.value.message) == ("option", "--random-seed must be at least 0, not -1.")
    assert len(traceback.extract_tb(caught.value.__traceback__)) <= 2
    assert caught.value.__suppress_context__


def test_rewording_leaves_shell_commands_and_quoted_text_alone():
    message = "'--top' isn't a word. Run `lexfield load --replace`, or add --replace or --no-such-option."
    assert reworded(message, in_python) == message.replace("add --replace", "add replace=True")
    assert options_named(message) == ["replace"]


def test_suggestions_go_by_edits_and_then_by_the_order_given():
    assert spelt_like("laon", ["lion", "lane", "loan", "lawn"]) == ["loan", "lion", "lawn"]
    assert spelt_like("enginer", ["engines", "engineer", "engineers"]) == ["engines", "engineer"]
    assert spelt_like("cat", ["dog", "act"]) == ["act"]
    assert spelt_like("zebra", ["dog", "cat"]) == []
