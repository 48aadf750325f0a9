"""`changes` finds nothing where there is nothing, and finds what was planted."""

import csv

import numpy as np
import pytest
from scipy import stats

from lexfield.analysis.context_change import context_change, contrast_size, deal
from lexfield.analysis.permutation_tests import Cells
from tests.support import cli, cli_json, refused, toy_documents

WORDS, FOLDS, WIDTH = 60, 16, 20


def noisy(first, second, uses, random):
    """Return the folds' means and weights for words with these true means, and so many uses a fold on each side."""
    weights = random.poisson(np.broadcast_to(uses[..., None], (2, len(first), FOLDS))).astype(float)
    noise = random.normal(size=(*weights.shape, WIDTH)) / np.sqrt(np.maximum(weights, 1))[..., None]
    return np.array([first, second])[:, :, None] + noise, weights


@pytest.mark.parametrize("share", [1, 0.2], ids=["alike", "one side a fifth"])
def test_noise_seldom_passes_and_makes_no_rare_word_change(share):
    random, uses = np.random.default_rng(0), np.geomspace(8, 300, WORDS)
    means = random.normal(size=(WORDS, WIDTH)) / 2
    found = [context_change(*noisy(means, means, np.outer([1, share], uses), random), 99, n) for n in range(100)]
    assert 0.01 <= np.mean([np.nanmin(each.p_adjusted) <= 0.05 for each in found]) <= 0.09
    changes = np.concatenate([each.change for each in found])
    assert abs(stats.spearmanr(changes, np.tile(uses, 100), nan_policy="omit").statistic) < 0.1


@pytest.mark.parametrize("cosine", [0.9, 0.5, 0])
def test_the_change_is_one_less_the_cosine_and_its_interval_covers(cosine):
    one, other = np.eye(WIDTH)[:2, None].repeat(500, axis=1) * 2
    turned = cosine * one + np.sqrt(1 - cosine**2) * other
    found = context_change(*noisy(one, turned, np.full((2, 500), 10), np.random.default_rng(1)), 199, 0)
    assert found.change.mean() == pytest.approx(1 - cosine, abs=0.01)
    assert 0.92 <= np.mean((found.low < 1 - cosine) & (1 - cosine < found.high)) <= 0.995
    assert np.mean(found.p_adjusted <= 0.05) > 0.8


def test_the_size_of_a_trend_is_from_end_to_end():
    each = np.arange(400)
    vectors = np.outer(1 - each / 399, [1, 0]) + np.outer(each / 399, [0.6, 0.8])
    assert contrast_size(vectors, Cells(each, each, np.ones(400), each * 1.0), 0)[0] == pytest.approx(0.4, abs=0.02)


def test_a_unit_stays_in_one_fold_and_with_a_control_a_fold_has_like_units():
    unit, side = np.r_[0:30, 20:40], np.repeat([0, 1], [30, 20])
    fold = deal(Cells(unit, side, np.ones(50)), side, 0)
    assert (fold[20:30] == fold[30:40]).all()
    assert set(fold[:30]) == set(fold[30:]) == set(range(FOLDS))
    year = np.arange(64.0)
    side = (year + np.random.default_rng(0).normal(0, 20, 64) > 32).astype(int)
    assert (deal(Cells(np.arange(64), side, np.ones(64), controls=year[:, None]), side, 0) == year // 4).all()


def test_a_word_that_takes_anothers_uses_changes_and_a_name_or_a_compound_changes_nothing(toy, scratch, tmp_path):
    rows = [["era", "coin", "author", "text"]]
    for number in range(64):
        text, late = " ".join(toy_documents(number, 24)), number >= 32
        if late:
            text = text.replace(" jury ", " mouse ").replace(" sofa ", " Fox ").replace(" fig ", " kiwi ")
            text = text.replace(" lamp ", " non-wolf ").replace(" desk ", " non- wolf ")
        rows.append([("early", "late")[late], number % 2, f"a{number}", text])
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    small = {"corpus": tmp_path / "a.csv", "text_column": "text", "dimensions": 10, "neighbours": 8}
    scratch.load(name="eras", **small)
    scratch.load(series="eras-apart", period_column="era", **small)
    by = ("changes", "--space", "eras", "--by")
    for found in (
        cli_json(*by, "era"),
        cli_json("changes", "--series", "eras-apart"),
        cli_json(*by, "era", "--using", toy),
    ):
        words = {row["word"]: row for row in found["words"]}
        assert (found["changed"][0], "fox" in found["changed"]) == ("mouse", False)
        assert words["mouse"]["low"] > max(row["high"] for word, row in words.items() if word in ("dog", "fox", "pear"))
        assert words["fox"]["uses"]["late"] > 1.5 * words["fox"]["compared"]["late"]
        assert words["wolf"]["uses"]["late"] > 2.5 * words["wolf"]["compared"]["late"]
        assert "wolf" not in found["changed"]
        assert found["arrived"][0]["word"] == "kiwi"
    result = scratch.changes(space="eras", by="era")
    mouse = result.words.iloc[0]
    for side in result.between:
        assert scratch.lines(**result.lines_options("mouse", side)).spread.uses == mouse["uses"][side]
        came = mouse["came"][0]
        assert scratch.lines(**result.lines_options(came["word"], side, "mouse")).spread.uses == came["uses"][side]
    assert [line.metadata["era"] for line in result.evidence["mouse"]] == ["early", "early", "late", "late"]
    result.report(tmp_path / "report.html")
    assert "<svg" in (tmp_path / "report.html").read_text(encoding="utf-8")

    placebo = cli_json(*by, "coin")
    assert (placebo["changed"], placebo["arrived"], placebo["left"]) == ([], [], [])
    assert "No word's contexts differ" in cli(*by, "coin", "--report", tmp_path / "none.html").stdout
    listed = cli_json(*by, "era", "--words", "dogs mouse kiwi zebra")
    assert [row["word"] for row in listed["words"]] == ["mouse", "dog"]
    assert all(word in " ".join(listed["notes"]) for word in ("zebra", "kiwi"))
    assert "--between" in refused(*by, "era", "--between", "early lately")
    assert "--by" in refused("changes", "--space", "eras")
