import json

import numpy as np
import pytest
from scipy import stats

from lexfield.errors import InputError
from lexfield.lexicon.antonyms import further_poles
from tests.support import WORDS, cli, cli_json, refused
from tests.tiny_wordnet import paired

ANIMALS, FRUIT, THIRD, FOURTH = (WORDS[start : start + 15] for start in range(0, 60, 15))
SIDES = {"seeds": ANIMALS[:4], "versus": FRUIT[:4], "unit": "document"}
SMALL = {"dimensions": 4, "neighbours": 8, "min_count": 5, "one_per_line": True}


@pytest.fixture(scope="module")
def series(graph, tmp_path_factory):
    """Three periods, in which the word star leaves the animals' sentences for those on fruit."""
    folder = tmp_path_factory.mktemp("drift")
    for place, period in enumerate((1900, 1910, 1950)):
        random, topics = np.random.default_rng(period), (ANIMALS, FRUIT, THIRD, FOURTH)
        lines = [
            " ".join(random.permutation([*random.choice(topics[number % 4], 10), *random.choice(WORDS, 10)]))
            for number in range(800)
        ]
        for number in range(0, 800, 8):
            own = number + int(number < 400 * place)
            lines[own] = lines[own].replace(" ", " star ", 2)
        (folder / f"{period}.txt").write_text("\n".join(lines))
    graph.load(series="drift", corpus=folder, **SMALL)
    yield folder
    graph.drop("series", "drift", yes=True)


def test_a_target_leans_only_if_its_interval_over_texts_excludes_the_middle(graph, series):
    found = graph.contrast(**SIDES, targets=ANIMALS[4:] + FRUIT[4:] + THIRD + FOURTH, space="drift/1900")
    targets = found.targets.words.set_index("word")
    assert set(targets["side"][ANIMALS[4:]]) == {"seeds"}
    assert set(targets["side"][FRUIT[4:]]) == {"versus"}
    assert targets["side"][THIRD + FOURTH].notna().sum() <= 4
    assert (targets["side"].isna() == (targets["low"] < 0) & (targets["high"] > 0)).all()
    assert targets.at["wolf", "count"] == (series / "1900.txt").read_text().count("wolf")
    data = json.loads(found.to_json())
    assert (data["unit"], data["units"]) == ("document", 800)
    assert f"For the other {targets['side'].isna().sum()}," in " ".join(found.summary())
    assert b"95% interval over texts" in found.image()


def test_without_texts_a_target_has_only_its_range_as_each_seed_is_left_out(graph, toy):
    found = cli_json("contrast", "dog", "cat", "--versus", "apple", "--targets", "horse", "--space", toy)
    (horse,) = found["targets"]
    assert [horse[key] for key in ("count", "low", "high", "side")] == [None] * 4
    alone = [
        graph.contrast(seed, versus="apple", targets="horse", space=toy).targets.words["cosine_difference"][0]
        for seed in ("dog", "cat")
    ]
    assert [horse["seed_low"], horse["seed_high"]] == pytest.approx(sorted(alone))


def test_a_series_finds_the_word_that_drifts_and_no_other(graph, series, tmp_path):
    targets = ["star", *ANIMALS[4:], *THIRD, "qqqzz"]
    found = graph.contrast(**SIDES, targets=targets, series="drift", other=THIRD[:4], other_versus=FOURTH[:4])
    assert found.trends.dropna(subset="towards")[["word", "towards"]].to_numpy().tolist() == [["star", "versus"]]
    assert found.missing == ["qqqzz"]
    assert found.angle.record()["towards"] is None
    own = graph.contrast(**SIDES, targets="star", space="drift/1910").targets.words.iloc[0]
    row = found.targets.set_index(["word", "period"]).loc["star", "1910"]
    assert [row[key] for key in ("low", "high", "count")] == pytest.approx([own["low"], own["high"], own["count"]])
    found.report(tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count("<svg") == 3
    command = ("contrast", "dog", "cat", "--versus", "apple pear", "--series", "drift", "--unit", "document")
    assert "mean position moved towards apple" in " ".join(cli(*command, "--targets", "star").stdout.split())
    assert cli_json(*command, "--targets", "star", "--no-intervals")["targets"][0]["low"] is None
    assert "--targets is needed" in refused(*command)
    assert "Did you mean horse" in refused(*command, "horsse", "--targets", "star")


def test_the_angle_is_small_between_like_dimensions_and_not_shown_between_unrelated_ones(graph, series):
    alike = graph.contrast(**SIDES, other=FRUIT[4:8], other_versus=ANIMALS[4:8], space="drift/1900")
    assert alike.data()["angle"]["high"] < -0.8
    assert alike.summary()[0].startswith(f"The side of dog goes with that of {ANIMALS[4]}")
    apart = graph.contrast(**SIDES, other=THIRD[:4], other_versus=FOURTH[:4], space="drift/1900")
    assert 75 < apart.data()["angle"]["degrees"] < 105
    assert "not shown to go together" in apart.summary()[0]


def test_ratings_are_correlated_with_the_positions_of_the_words_that_are_not_seeds(graph, toy, tmp_path):
    noise = np.random.default_rng(0).normal(size=60)
    rows = [f"{word.upper()},{(word in FRUIT) - (word in ANIMALS)},{noise[row]}" for row, word in enumerate(WORDS)]
    (tmp_path / "rated.csv").write_text("\n".join(["word,edible,noise", *rows, "qqqzz,1,1"]))
    found = graph.contrast(**SIDES, ratings=tmp_path / "rated.csv", space=toy)
    edible, unrelated = found.data()["ratings"]
    placed = found.targets.words.set_index("word")["cosine_difference"]
    assert unrelated["r"] == pytest.approx(stats.pearsonr(placed, noise[[*map(WORDS.index, placed.index)]]).statistic)
    assert (edible["words"], edible["high"] < -0.5) == (52, True)
    assert found.summary()[0].startswith("Words that are rated higher on edible stand nearer apple")
    assert found.summary()[1].startswith("The positions are not shown to follow noise")
    assert b"Rating: edible" in found.image(name="ratings")
    (tmp_path / "few.csv").write_text("word,edible\nwolf,1\ndog,2\nqqqzz,3\n")
    with pytest.raises(InputError, match="needs 4 rated words"):
        graph.contrast(**SIDES, ratings=tmp_path / "few.csv", space=toy)


def test_weat_in_a_corpus_space_has_an_interval_over_texts(graph, series, toy):
    lists = {"a": ANIMALS[:4], "b": FRUIT[:4], "space": ["drift/1900", toy], "unit": "document"}
    planted, without_texts = graph.weat(x=ANIMALS[4:], y=FRUIT[4:], **lists).tests
    assert 0 < planted.text_interval[0] < planted.effect_size < planted.text_interval[1]
    assert without_texts.text_interval is None
    unrelated = graph.weat(x=THIRD[:7], y=THIRD[7:], a=ANIMALS[:4], b=FRUIT[:4], space="drift/1910", unit="document")
    assert unrelated.tests[0].text_interval[0] < 0 < unrelated.tests[0].text_interval[1]


def test_further_poles_are_antonyms_that_run_along_the_dimension(lexicon):
    words = ["rich", "poor", "wealth", "poverty", "hot", "cold", "luxury", "slum"]
    matrix = np.random.default_rng(0).normal(size=(68, 100))
    matrix[:8] += 30 * np.eye(100)[[0, 1, 0, 1, 2, 3, 0, 1]]
    pairing = paired(lexicon, words + WORDS, matrix)
    space = pairing.space
    found = further_poles(pairing, space.vectors, space.vector("poor") - space.vector("rich"), (["poor"], ["rich"]))
    assert found[["seed", "versus"]].to_numpy().tolist() == [["poverty", "wealth"]]


def test_a_field_repeats_where_it_is_a_topic_and_is_told_only_when_asked(graph, series, toy):
    asked = {"seeds": "dog cat", "space": "drift/1950", "top": 13, "engine": "sparse", "nulls": 0, "unit": "document"}
    assert graph.field(**asked).data()["repeats"] is None
    found = graph.field(**asked, repeat=True)
    kept = found.words.set_index("word")["kept"]
    assert kept[ANIMALS[2:]].mean() > 0.8
    assert kept[THIRD].max() == 0
    assert found.repeats.overlap > 0.8
    assert graph.field(**asked).data()["repeats"] is None
    # Which three animals are nearest is chance.
    assert graph.field(**asked | {"top": 3}, repeat=True).repeats.overlap < 0.5
    assert "has no texts" in refused("field", "dog", "--space", toy, "--repeat")
