from itertools import combinations

import numpy as np
import pytest

from tests.support import ROOT, WORDS, cli_json, refused, toy_vectors

OCCUPATIONS = ROOT / "examples" / "occupations.txt"


@pytest.mark.slow
def test_contrast_ranks_occupations_by_their_lean(graph, golden):
    found = cli_json(
        "contrast",
        "woman",
        "girl",
        "lady",
        "--versus",
        "man boy gentleman",
        "--targets",
        OCCUPATIONS,
        "--space",
        golden,
    )
    order = [target["word"] for target in found["targets"]]
    assert "nurse" in order[:4]
    assert order.index("librarian") < order.index("carpenter")
    assert len(order) + len(found["missing_targets"]) == 36


def test_contrast_is_the_difference_of_centroid_cosines_and_the_log_ratio_of_fields(graph, toy):
    found = graph.contrast("dog cat", versus="apple pear", space=toy, targets=["horse", "cow", "wolf", "qqqzz"])
    vectors = dict(zip(WORDS, toy_vectors() / np.linalg.norm(toy_vectors(), axis=1, keepdims=True), strict=True))
    one, other = vectors["dog"] + vectors["cat"], vectors["apple"] + vectors["pear"]
    horse = found.words.set_index("word").loc["horse"]
    assert horse["cosine_difference"] == pytest.approx(
        vectors["horse"] @ (one / np.linalg.norm(one) - other / np.linalg.norm(other)), abs=1e-6
    )
    scores = [
        graph.field(seeds, space=toy, engine="sparse", nulls=0).words.set_index("word").at["horse", "wordnet_score"]
        for seeds in ("dog cat", "apple pear")
    ]
    assert horse["wordnet_log_ratio"] == pytest.approx(np.log(scores[0] / scores[1]))
    assert found.effect_size > 0.8
    assert found.targets.missing == ["qqqzz"]
    turned = graph.contrast("apple pear", versus="dog cat", space=toy, targets=["horse", "cow", "wolf"])
    assert turned.effect_size == pytest.approx(-found.effect_size)


@pytest.mark.slow
def test_contrast_takes_pronouns_and_he_is_not_helium(graph, golden):
    found = graph.contrast("she her", versus="he him", space=golden)
    assert [seed.lemma for seed in found.versus] == [None, None]
    assert found.words["wordnet_log_ratio"].isna().all()
    assert "actress" in found.words["word"][:30].tolist()
    assert "same seeds" in refused("contrast", "she", "--versus", "She")


def test_both_tests_find_a_planted_lean_and_the_summary_names_its_side_without_a_sign(graph, toy):
    animals, fruit = WORDS[:15], WORDS[15:30]
    found = graph.contrast(fruit[:6], versus=animals[:6], targets=animals[6:], space=toy)
    assert found.effect_size < -0.8
    assert found.p_value < 0.01
    unit = toy_vectors() / np.linalg.norm(toy_vectors(), axis=1, keepdims=True)
    nearness = unit[[*range(15, 21), *range(6)]] @ unit[6:15].mean(axis=0)
    gaps = [abs(nearness[list(side)].mean() - nearness.mean()) for side in combinations(range(12), 6)]
    assert found.headline()["seed_p_value"] == pytest.approx(np.mean(np.array(gaps) >= gaps[0] - 1e-6))
    assert found.headline()["seed_p_value"] < 0.05
    summary = found.summary()
    assert summary[0].startswith(
        f"The targets lean further to dog than other words do (effect size {-found.effect_size:.2f} "
    )
    assert " ".join(summary).count("effect size") == 1
    assert "WEAT" not in found._repr_html_() + found.methods()


def test_targets_drawn_at_random_seldom_lean(graph, toy):
    random = np.random.default_rng(0)
    draws = [random.choice(WORDS[1:15] + WORDS[16:], 3, replace=False).tolist() for _ in range(30)]
    found = [graph.contrast("dog", versus="apple", targets=targets, space=toy) for targets in draws]
    assert sum(result.p_value <= 0.05 for result in found) <= 4
    assert all(("not shown" in result.summary()[0]) == (result.p_value > 0.05) for result in found)


def test_versus_and_targets_take_a_file_or_words_alike(graph, toy, tmp_path):
    (tmp_path / "fruit.txt").write_text("Apple\nPear\n")
    (tmp_path / "beasts.csv").write_text("word,count\nhorse,3\ncow,2\n")
    command = ("contrast", "dog", "cat", "--space", toy)
    typed = cli_json(*command, "--versus", "apple pear", "--targets", "horse, cow")
    filed = cli_json(*command, "--versus", tmp_path / "fruit.txt", "--targets", tmp_path / "beasts.csv")
    assert (typed["targets"], typed["effect_size"]) == (filed["targets"], filed["effect_size"])
    assert "does not exist" in refused(*command, "--versus", "frut.txt")


def test_names_keep_their_vectors_in_the_graph_and_need_no_lemma(scratch):
    matrix = toy_vectors()
    near = {"Bill": "dog", "Kevin": "cat", "Amy": "apple", "bill": "pear"}
    rows = [matrix[WORDS.index(word)] + 0.01 for word in near.values()]
    scratch.load(name="cased", vectors=np.vstack([matrix, *rows]), words=[*WORDS, *near], neighbours=8)
    names = scratch.contrast("Kevin", versus="Amy", targets="Bill", space="cased")
    assert names.targets.words["word"].tolist() == ["Bill"]
    assert names.targets.words["cosine_difference"][0] > 0
    folded = scratch.contrast("Kevin", versus="Amy", targets="Bill", space="cased", case="lower")
    assert folded.targets.words["cosine_difference"][0] < 0
