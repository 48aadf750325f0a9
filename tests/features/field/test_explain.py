import numpy as np
import pytest

from tests.support import WORDS, cli, cli_json, refused


@pytest.mark.slow
def test_explain_agrees_with_the_field_and_its_shares_with_single_walks(graph):
    seeds = ["woman", "girl", "lady"]
    found = graph.explain(seeds, word="Widow")

    def row(seeds):
        return graph.field(seeds, engine="sparse", nulls=0).words.set_index("word").loc["widow"]

    assert (found.wordnet_rank, found.embedding_rank) == tuple(row(seeds)[["wordnet_rank", "embedding_rank"]])
    alone = np.array([row([f"{seed}-n"])[["wordnet_score", "embedding_score"]] for seed in seeds], dtype=float)
    np.testing.assert_allclose(found.shares[["wordnet_share", "embedding_share"]], alone / alone.sum(axis=0), rtol=1e-8)
    assert found.gloss.startswith("widow: a woman whose husband is dead")


@pytest.mark.slow
def test_paths_name_their_relations_and_exist_in_the_graph(graph):
    found = cli_json("explain", "dog", "--word", "puppy")
    steps = [(step["relation"], step["target"]) for step in found["wordnet_path"]]
    assert steps == [("HAS_SENSE", "dog.n.01"), ("HYPONYM", "puppy.n.01"), ("HAS_LEMMA", "puppy-n")]
    path = graph.explain("she-goat apple", word="court", skip_missing=True).embedding_path
    assert path["target"].iloc[-1] == "court"
    query = "RETURN EXISTS { (:Word {space: 'minilm', id: $a})-[:NEAR]->({id: $b}) } AS near"
    assert graph.cypher(query, {"a": path["source"].iloc[-1], "b": "court"})[0]["near"]


@pytest.mark.slow
def test_explain_says_when_the_word_is_not_ranked(graph):
    assert "one of the seeds" in refused("explain", "dog", "--word", "dog")
    assert "Did you mean puppy" in refused("explain", "dog", "--word", "pupppy")


@pytest.mark.slow
def test_compare_ranks_only_the_words_that_both_spaces_have(graph, toy):
    found = graph.compare("dog cat", space=toy, against="minilm", top=10)
    assert sorted(found.words["against_rank"]) == found.words["rank"].tolist() == list(range(1, len(found.words) + 1))
    assert set(found.words["word"]) <= set(WORDS) - {"dog", "cat"}
    assert found.overlap == ((found.words["rank"] <= 10) & (found.words["against_rank"] <= 10)).sum() / 10
    same = graph.compare("dog cat", space=toy, against=toy, top=10)
    assert (same.overlap, same.spearman) == (1, pytest.approx(1))


@pytest.mark.parametrize(
    "command",
    [
        "explain dog cat --word horse",
        "contrast dog cat --versus apple,pear",
        "compare dog cat --against toy",
        "structure dog cat --show 8 --engine sparse",
        "stats",
        "communities",
        "classes expand dog cat",
    ],
)
def test_each_analysis_has_a_table_json_csv_and_a_report_with_a_figure(graph, toy, tmp_path, command):
    arguments = [*command.split(), "--space", toy]
    assert "──" in cli(*arguments, "--report", tmp_path / "report.html").stdout
    assert "<svg" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert isinstance(cli_json(*arguments), dict)
    assert len(cli(*arguments, "--format", "csv").stdout.splitlines()) > 2
