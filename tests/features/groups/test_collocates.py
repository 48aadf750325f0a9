"""Collocates with no groups, and the sentences of a difference."""

import csv
import math
from dataclasses import replace

import pytest

from lexfield.corpus.any_word import Baseline
from tests.support import cli_json, refused, toy_documents


@pytest.fixture
def shelf(scratch, tmp_path):
    """Thirty authors' books. All put a lamp by the dog now and then, and one alone a zebra, often."""
    rows = [["author", "half", "text"]]
    for number in range(30):
        text = " ".join(toy_documents(number, 40)).replace(" dog ", " dog lamps ", 2 + 20 * (number % 2))
        rows.append([f"a{number}", "ab"[number % 2], text.replace(" dog ", " zebra dog ") if number == 0 else text])
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    scratch.load(name="shelf", corpus=tmp_path / "a.csv", text_column="text", dimensions=10, neighbours=8)
    return scratch


def test_a_planted_collocate_leads_and_every_count_is_that_of_lines(shelf, tmp_path):
    for limits in ({}, {"where": "half=b", "except_": "dog dog"}):
        found = shelf.collocates("dog", space="shelf", **limits)
        assert found.words["word"][0] == "lamp"
        assert found.uses == shelf.lines("dog", space="shelf", **limits).spread.uses
        assert found.words["log_dice"].is_monotonic_decreasing
        for row in found.words.itertuples():
            near, anywhere = (shelf.lines(row.word, near=near, space="shelf", **limits).spread for near in ("dog", ()))
            assert (row.count, row.units, row.total) == (near.uses, near.documents, anywhere.uses)
            assert row.log_dice == pytest.approx(14 + math.log2(2 * near.uses / (found.uses + anywhere.uses)))
    data = cli_json("collocates", "dog", "--space", "shelf", "--report", tmp_path / "a.html")
    assert data["words"][0].keys() >= {"word", "count", "log_dice", "units", "lines"}
    assert "<svg" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert shelf.lines("zebra", near="dog", space="shelf").spread.uses > 5
    assert "zebra" not in [row["word"] for row in data["words"]]
    assert "Did you mean dog?" in refused("collocates", "dogg", "--space", "shelf")
    assert "--skip-missing" not in refused("collocates", "dogg", "cat", "--space", "shelf")
    assert "No content word" in shelf.collocates("zebra", space="shelf").summary()[0]


def test_the_first_sentence_says_whether_the_seeds_stand_out_and_never_contradicts_the_next(shelf):
    found = shelf.groups("dog", space="shelf", by="half")
    assert found.data()["baseline"].keys() == {"words", "median", "share_larger", "share_significant"}
    for baseline, told in (
        (Baseline(100, 0.1, 0.1, 0.9), "more than most words do"),
        (Baseline(100, 0.1, 0.11, 0.9), "as most words do"),
        (Baseline(100, 0.1, 0.11, 0.3), "but no more than many words do"),
        (None, "too few other words"),
    ):
        assert told in replace(found, checks=replace(found.checks, baseline=baseline)).summary()[0]
    unnamed = replace(found, findings=replace(found.findings, words=found.words.assign(finding=None)))
    assert unnamed.summary()[1].startswith("The difference is spread over many words")
    alike = found.words[
        (found.words["measure"] == "company") & found.words["group"].notna() & (found.words["uses"] > 0)
    ]
    assert (alike["effect"] * alike["log_ratio"] > 0).all()


def test_a_figure_has_intervals_a_log_scale_and_its_whole_title(shelf):
    found = shelf.groups("dog", space="shelf", by="half", except_=["dog dog", "dog cat", "cat dog", "dog wolf"])
    plot = found.plots()[0]
    (axes,) = plot.figure.axes
    assert " ".join(plot.figure.get_suptitle().split()) == found.title
    assert (axes.get_xscale(), len(axes.collections), "except in dog dog" in plot.caption) == ("log", 2, True)


def test_who_uses_a_word_most_is_answered_for_any_number_of_authors(scratch, tmp_path):
    rows = [["author", "text"], *([f"a{n}", "dog " * (1 + (n == 61) * 9) + f"cat {n} " * 20] for n in range(79))]
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    for unit in (None, "author"):
        found = scratch.classes.score(
            dictionary=["dog"], corpus=tmp_path / "a.csv", text_column="text", by="author", unit=unit
        )
        assert (len(found.means), found.screen()[0].frame["group"].iloc[0]) == (79, "a61")
        assert found.summary()[2].startswith("Highest by author: a61")
        assert "a.csv" not in found.plot().get_suptitle()
