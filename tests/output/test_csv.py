"""CSV holds what the screen leads with, and any other table by its name."""

import csv
import io

import pandas as pd
import pytest

from lexfield.output.tables import to_csv, to_r_csv
from tests.support import WORDS, cli, refused, toy_documents, toy_vectors


def table(*arguments):
    result = cli(*arguments)
    assert result.exit_code == 0, result.stderr
    return list(csv.DictReader(io.StringIO(result.stdout)))


@pytest.fixture(scope="module")
def years(graph):
    """Zebra arrives beside dog, mostly in the phrase dog zebra."""
    texts = toy_documents(0, 1200)
    texts[600:] = [text.replace(" dog ", " dog zebra ").replace(" cat ", " cat zebra ") for text in texts[600:]]
    frame = pd.DataFrame({"text": [" ".join(texts[at : at + 20]) for at in range(0, 1200, 20)]})
    frame["year"] = [1990] * 30 + [2000] * 30
    graph.load(series="years", corpus=frame, text_column="text", period_column="year", dimensions=8, neighbours=8)
    yield "years"
    graph.drop("series", "years", yes=True)


def test_a_timelines_csv_has_the_counts_on_the_screen_and_heeds_except(graph, years):
    asked = ("timeline", "dog", "--series", years, "--words", "zebra", "--no-noise-floor", "--format", "csv")
    for excepted in ([], ["dog zebra"]):
        (row,) = table(*asked, *(part for phrase in excepted for part in ("--except", phrase)))
        lines = graph.lines("zebra", space="years/2000", near="dog", except_=excepted)
        assert row == {"word": "zebra", "1990": "0", "2000": str(lines.spread.uses)}
    assert list(table(*asked, "--table", "trajectories")[0]) == ["word", "period", "score", "rank"]


def test_a_fields_csv_has_the_words_that_the_wordnet_lacks_in_their_places(scratch):
    words = [WORDS[0], "doggo", *WORDS[2:]]
    scratch.load(name="mine", vectors=toy_vectors(), words=words, vocabulary=words, neighbours=8)
    asked = ("field", "dog", "--space", "mine", "--top", 15, "--nulls", 0)
    every, ranked = table(*asked, "--format", "csv"), table(*asked, "--table", "words")
    assert [row["verdict"] for row in every if row["word"] == "doggo"] == ["unlisted"]
    assert [row["space_rank"] for row in every] == [str(rank) for rank in range(1, len(every) + 1)]
    assert [row for row in every if row["word"] != "doggo"] == ranked


def test_every_table_of_a_result_can_be_had_and_the_first_is_the_screens(graph, toy, years):
    results = [
        graph.timeline("dog", series=years, no_noise_floor=True),
        graph.atlas(space=toy, top=10),
        graph.compare("dog", space="years/1990", against="years/2000", top=10),
        graph.contrast("dog", versus="jury", targets="cat law pear", series=years, no_intervals=True),
        graph.classes.score(dictionary=["dog"], space="years/2000"),
        graph.field("dog", space=toy, top=10, lists=True, nulls=0),
    ]
    for result in results:
        names = [each.name for each in result.tables()]
        assert (names[0], len(set(names))) == (result.screen()[0].name, len(names))
        assert [result.to_csv(name) for name in names] == [to_csv(each.frame) for each in result.tables()]


def test_an_unknown_table_lists_the_others_and_json_has_no_choice(toy):
    asked = ("field", "dog", "--space", toy, "--top", 10, "--table")
    assert "Did you mean senses? Choose from: nearest, words, links" in refused(*asked, "sense")
    assert "--format csv" in refused(*asked, "senses", "--format", "json")


def test_only_csv_for_spreadsheets_guards_against_formulas():
    frame = pd.DataFrame({"word": ["@user", "-ish"], "score": [-0.5, None]})
    assert to_csv(frame) == "word,score\n'@user,-0.5\n'-ish,\n"
    assert to_r_csv(frame) == "word,score\n@user,-0.5\n-ish,NA\n"


def test_a_corpus_misplaces_no_word_and_a_word_with_no_link_has_no_path_in_the_wordnet(graph, toy, years):
    assert graph.atlas(space="years/1990", top=10).misplaced.empty
    linked, unlinked = (graph.explain("dog", word=word, space=toy) for word in ("wolf", "verdict"))
    assert (bool(linked.link), len(linked.wordnet_path) > 0) == (True, True)
    assert (unlinked.link, len(unlinked.wordnet_path)) == (None, 0)
    assert "path of the walk" not in repr(unlinked)
