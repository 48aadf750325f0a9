import numpy as np
import pytest

from lexfield.analysis.class_evaluation import CHANCE
from lexfield.features.classes.benchmark import draw_splits
from lexfield.loaders.vectors.vector_files import read_vectors
from lexfield.options.list_options import BenchmarkOptions
from tests.support import cli_json, refused, shared


@pytest.fixture(scope="module")
def word2vec():
    return shared("data/word2vec-sample.bin")


@pytest.mark.parametrize("table", [None, "data/bnc-objects.tsv"])
@pytest.mark.slow
def test_the_rbf_svm_beats_the_centroid(graph, word2vec, table):
    classes = ("--classes", shared(table), "--limit", 12) if table else ("--classes", "wordnet")
    found = cli_json("classes", "benchmark", "--vectors", word2vec, *classes, "--models", "cent svm-rbf")
    if not table:
        assert found["mrr"]["svm-rbf"] >= 0.17
    assert found["mrr"]["svm-rbf"] > found["mrr"]["cent"]
    assert found["mrr"]["cent"] == pytest.approx(np.mean([row["cent"] for row in found["classes"]]))
    assert found["intervals"]["cent"][0] < found["mrr"]["cent"] < found["intervals"]["cent"][1]


@pytest.mark.slow
def test_no_member_of_a_nested_class_is_ever_a_non_member(graph, word2vec):
    vectors, splits = draw_splits(graph._library, BenchmarkOptions(vectors=word2vec))
    animals = vectors.rows(["dog", "sparrow", "trout", "beetle"])
    for name in ("animal.n.01", "living_thing.n.01"):
        split = splits[name]
        groups = [split.members, split.held_out, split.non_members, split.distractors]
        assert (len(split.members), len(split.non_members)) == (200, 2000)
        assert len(np.unique(np.concatenate(groups))) == sum(map(len, groups))
        assert np.isin(animals, np.concatenate(groups[:2])).all()


@pytest.mark.slow
def test_with_shuffled_vectors_every_model_falls_to_chance(graph, word2vec):
    vectors = read_vectors(word2vec)
    shuffled = np.random.default_rng(0).permutation(vectors.matrix)[:, :50]
    words = [token.text for token in vectors.tokens]
    found = graph.classes.benchmark(vectors=shuffled, words=words, limit=8, train=50, held_out=900, non_members=300)
    assert len(found.mrr) == 9
    assert found.mrr == pytest.approx(dict.fromkeys(found.mrr, CHANCE), abs=0.002)


@pytest.mark.slow
def test_the_japanese_wordnet_benchmark_runs_on_thirty_classes_or_more(graph):
    files = {"vectors": shared("data/japanese/chive-nouns.bin"), "omw": shared("data/japanese/wn-data-jpn.tab.gz")}
    found = graph.classes.benchmark(models="cent offset", **files)
    assert len(found.classes) >= 30
    assert found.published_row == "Japanese WordNet"
    assert found.mrr["offset"] > 5 * CHANCE


def test_a_users_table_in_japanese_needs_no_server(tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "not an address")
    words = [f"ことば{number}" for number in range(1500)]
    matrix = np.random.default_rng(0).normal(size=(1500, 20)) + 4 * np.eye(20)[np.arange(1500) % 5]
    np.save(tmp_path / "v.npy", matrix)
    (tmp_path / "w.txt").write_text("\n".join(words), encoding="utf-8")
    verbs = ["食べる", "飲む", "読む", "書く", "見る"]
    (tmp_path / "t.csv").write_text(
        "".join(f"{verbs[n % 5]},{word}\n" for n, word in enumerate(words)), encoding="utf-8"
    )
    command = (
        "classes",
        "benchmark",
        "--vectors",
        tmp_path / "v.npy",
        "--words",
        tmp_path / "w.txt",
        "--classes",
        tmp_path / "t.csv",
    )
    found = cli_json(*command, "--non-members", 100, "--models", "offset,auto", "--report", tmp_path / "r.html")
    assert {row["class"] for row in found["classes"]} == set(verbs)
    assert min(found["mrr"].values()) > 0.5
    assert "only 1,500 words with a vector" in refused(*command)
    assert "The largest has 300" in refused(*command, "--train", 400)


@pytest.mark.slow
def test_typicality_on_roschs_ratings(graph, word2vec, tmp_path):
    found = graph.classes.typicality(vectors=word2vec, ratings=shared("data/rosch1975.csv"), models="cent offset")
    coverage = found.coverage.set_index("category")
    assert len(coverage) == 8
    assert "tool, toy" in found.notes[-1]
    assert coverage.at["bird", "rated"] == 54
    assert "told from 0 for bird" in found.summary()[-1]
    assert (coverage["in_class"] <= coverage["with_vector"]).all()
    means = found.models.set_index("model")
    assert means.at["offset", "rho"] > means.at["offset", "tau"] > 0.1
    assert means.at["offset", "rho"] != means.at["offset", "rho_held_out"]
    turned = graph.classes.typicality(
        vectors=word2vec, ratings=shared("data/rosch1975.csv"), models="offset", higher_is_typical=True
    )
    assert turned.models["rho"][0] == pytest.approx(-means.at["offset", "rho"])
    found.report(tmp_path / "report.html")
