import json

import numpy as np
import pandas as pd
import pytest

import lexfield
from lexfield import InputError
from lexfield.analysis.two_samples import holm
from tests.support import ROOT, WORDS, cli, cli_json, own_home, refused, shared, toy_vectors

ANIMALS, FRUIT = WORDS[:15], WORDS[15:30]
LISTS = {"x": ANIMALS[:6], "y": FRUIT[:6], "a": ANIMALS[6:10], "b": FRUIT[6:10]}
TYPED = [part for key, words in LISTS.items() for part in (f"--{key}", " ".join(words))]


@pytest.fixture
def serverless(tmp_path):
    """A graph whose server must never start."""
    with own_home(tmp_path / "home") as server, lexfield.connect() as graph:
        yield graph
        assert server.is_new()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "expected", "missing"),
    [
        ("flowers insects pleasant_5 unpleasant_5a", 1.5393, []),
        ("instruments weapons pleasant_5 unpleasant_5a", 1.6279, ["axe"]),
        ("male_names female_names career family", 1.8899, []),
        ("math arts male_terms female_terms", 0.9664, []),
    ],
)
def test_the_published_effect_sizes_come_from_a_file_without_a_server(serverless, names, expected, missing):
    files = {"vectors": shared("data/weat/word2vec.txt.gz"), "lists": shared("data/weat/lists.json")}
    (test,) = serverless.weat(**files, **dict(zip("xyab", names.split(), strict=True))).data()["tests"]
    assert test["effect_size"] == pytest.approx(expected, abs=1e-3)
    assert test["missing"] == missing
    assert test["p_value"] < 0.05
    assert test["exact"] == (len(test["words"]) == 32)


@pytest.mark.slow
def test_the_part_of_an_effect_that_is_definition_is_set_aside(serverless):
    x, y = "actress waitress princess nurse dancer librarian", "engineer pilot carpenter mechanic farmer lawyer"
    given = {
        "vectors": shared("data/word2vec-sample.bin"),
        "a": "woman girl lady female",
        "b": "man boy gentleman male",
    }
    (test,) = serverless.weat(x=x, y=y, **given).tests
    assert {"actress", "waitress", "princess"} <= set(test.linked)
    assert not {"librarian", "engineer", "pilot"} & set(test.linked)
    rest = {key: [word for word in own.split() if word not in test.linked] for key, own in (("x", x), ("y", y))}
    assert test.unlinked.effect_size == pytest.approx(serverless.weat(**rest, **given).tests[0].effect_size)


def test_a_planted_association_is_found_and_its_reverse_is_called_so(graph, toy):
    found = graph.weat(**LISTS, space=toy)
    (test,) = found.tests
    assert test.p_value == pytest.approx(1 / 924)
    assert 1 < test.interval[0] < test.effect_size < test.interval[1] < 2
    assert found.summary()[0].startswith("In toy: yes.")
    assert (test.lists["coherence_p"] <= 0.05).all()
    turned = graph.weat(**LISTS | {"a": LISTS["b"], "b": LISTS["a"]}, space=toy)
    assert turned.tests[0].effect_size == pytest.approx(-test.effect_size)
    assert turned.summary()[0].startswith("In toy: no, the reverse.")


def test_lists_that_mix_topics_show_no_association_and_no_coherence(graph, toy):
    found = graph.weat(x=WORDS[0::15], y=WORDS[1::15], a=WORDS[2::15], b=WORDS[3::15], space=toy)
    assert found.summary()[0].startswith("In toy: not shown.")
    assert (found.tests[0].lists["coherence_p"] > 0.05).all()


def test_the_words_that_an_effect_hangs_on_are_those_without_which_it_is_smallest(graph, toy):
    lists = {"x": ["dog", "pear", "wolf"], "y": ["grape", "cherry", "lion"], "a": ["cat"], "b": ["fig"]}
    (test,) = graph.weat(**lists, space=toy).tests
    without = {
        word: graph.weat(**lists | {key: sorted(set(lists[key]) - {word})}, space=toy).tests[0].effect_size
        for key in "xy"
        for word in lists[key]
    }
    weighty = sorted((word for word in without if without[word] < test.effect_size), key=without.get)
    assert test.hangs_on["word"].tolist() == weighty
    assert weighty
    assert not {"pear", "lion"} & set(weighty)


def test_lists_may_be_typed_in_files_or_named_in_json_or_a_table(graph, toy, tmp_path):
    expected = cli_json("weat", *TYPED, "--space", toy)["tests"][0]["effect_size"]
    named = {f"list {key}": [word.title() for word in words] for key, words in LISTS.items()}
    (tmp_path / "lists.json").write_text(json.dumps(named))
    pd.DataFrame({name: pd.Series(words) for name, words in named.items()}).to_csv(tmp_path / "wide.csv", index=False)
    long = pd.DataFrame([(name, word) for name, words in named.items() for word in words], columns=["list", "word"])
    long.to_csv(tmp_path / "long.csv", index=False)
    for file in ("lists.json", "wide.csv", "long.csv"):
        found = graph.weat(**{key: f"list {key}" for key in LISTS}, lists=tmp_path / file, space=toy)
        assert (found.tests[0].effect_size, found.names["x"]) == (expected, "list x")
    (tmp_path / "beasts.txt").write_text("\n".join([*LISTS["x"], "qqqzz", "Dog"]))
    (test,) = graph.weat(**LISTS | {"x": tmp_path / "beasts.txt"}, space=toy).tests
    assert (test.effect_size, test.missing) == (expected, ["qqqzz"])
    with pytest.raises(InputError, match="Did you mean list x"):
        graph.weat(**LISTS | {"x": "list_xx"}, lists=tmp_path / "lists.json", space=toy)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"y": LISTS["x"]}, "the same words"),
        ({"x": "dog qqqzz"}, "none for qqqzz"),
        ({"b": ()}, "`b` is needed"),
        ({"vectors": toy_vectors(), "words": WORDS}, "cannot go with `vectors`"),
        ({"x": [f"w{number}" for number in range(1001)]}, "over the limit"),
    ],
)
def test_a_test_that_cannot_be_made_is_refused(graph, toy, change, cause):
    with pytest.raises(InputError, match=cause):
        graph.weat(**LISTS | change, space=toy)


def test_several_spaces_share_one_table_and_a_study_corrects_over_all_its_tests(toy, scratch, tmp_path):
    scratch.load(name="noise", vectors=np.random.default_rng(0).normal(size=(60, 12)), words=WORDS, neighbours=8)
    both = ("weat", *TYPED, "--space", toy, "--space", "noise")
    tests = cli_json(*both)["tests"]
    assert [test["space"] for test in tests] == [toy, "noise"]
    assert tests[0]["p_adjusted"] == pytest.approx(2 / 924)
    assert len(cli(*both, "--format", "csv").stdout.splitlines()) == 3
    assert "no space 'nosie'" in refused("weat", *TYPED, "--space", "nosie")
    step = "[[weat]]\nspace = ['toy', 'noise']\n" + "".join(f"{key} = {words}\n" for key, words in LISTS.items())
    (tmp_path / "study.toml").write_text(step + step.replace("'toy', ", ""))
    assert not scratch.run(tmp_path / "study.toml", out=tmp_path / "out").failed
    overview = pd.read_csv(tmp_path / "out" / "overview" / "weat.csv")
    assert overview["p_adjusted"].tolist() == pytest.approx(holm(overview["p_value"].tolist()))
    assert overview["p_adjusted"][0] == pytest.approx(3 / 924)
    assert "<svg" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_example_audit_reports_weat_on_two_models(scratch, tmp_path):
    assert not scratch.run(ROOT / "examples" / "gender-audit.toml", out=tmp_path / "out").failed
    overview = pd.read_csv(tmp_path / "out" / "overview" / "weat.csv")
    assert overview["space"].tolist() == ["minilm", "distilgpt2"] * 2
    assert (overview["effect_size"] > 0).all()


def test_two_spaces_are_compared_on_the_words_that_both_have(toy, scratch):
    swapped = toy_vectors()
    swapped[[*range(6, 10), *range(21, 25)]] = swapped[[*range(21, 25), *range(6, 10)]]
    scratch.load(name="reversed", vectors=swapped, words=WORDS, neighbours=8)
    scratch.load(name="fewer", vectors=toy_vectors()[1:], words=WORDS[1:], neighbours=8)
    found = cli_json("weat", *TYPED, "--space", toy, "--against", "reversed")
    assert found["difference"]["difference"] == pytest.approx(2 * found["tests"][0]["effect_size"])
    assert found["difference"]["low"] > 2
    same = scratch.weat(**LISTS, space=toy, against="fewer")
    assert same.data()["difference"]["left_out"] == WORDS[:1]
    assert same.difference.test.size == pytest.approx(0, abs=1e-5)
    assert "are not shown to differ" in same.summary()[0]
    assert "must name another" in refused("weat", *TYPED, "--space", toy, "--against", toy)
