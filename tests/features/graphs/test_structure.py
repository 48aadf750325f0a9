import networkx as nx
import numpy as np
import pytest

from lexfield.analysis import graph_features
from lexfield.analysis.graph_features import FEATURES
from lexfield.lexicon.links.taxonomy import sibling_fields, sibling_groups
from tests.support import WORDS, cli_json, refused, shared, toy_vectors


def test_every_feature_equals_networkx_with_reciprocal_edges_and_an_isolated_triangle(scratch):
    matrix = np.hstack([toy_vectors(), np.zeros((60, 1))])
    matrix[:3] = np.hstack([0.1 * matrix[:3, :-1], np.full((3, 1), 9)])
    scratch.load(name="small", vectors=matrix, words=WORDS, neighbours=2)
    edges = scratch.cypher("MATCH (a:Word {space: 'small'})-[n:NEAR]->(b) RETURN a.id, b.id, n.weight").rows
    directed = nx.DiGraph([(a, b, {"weight": weight}) for a, b, weight in edges])
    simple = nx.Graph(directed.edges)
    assert set(WORDS[:3]) in list(nx.connected_components(simple))
    assert 0 < nx.reciprocity(directed) < 1
    expected = {
        "in_degree": dict(directed.in_degree(weight="weight")),
        "out_degree": dict(directed.out_degree(weight="weight")),
        "clustering": nx.clustering(simple),
        "triangles": nx.triangles(simple),
        "egonet_in": {word: nx.ego_graph(simple, word).size() for word in simple},
        "egonet_out": {word: nx.cut_size(simple, nx.ego_graph(simple, word)) for word in simple},
        "pagerank": nx.pagerank(directed, tol=1e-14, max_iter=1000),
    }
    found = cli_json("structure", "judge", "law", "--space", "small", "--show", 10, "--engine", "sparse")
    on_nodes = {row["w"]["id"]: row["w"] for row in scratch.cypher("MATCH (w:Word {space: 'small'}) RETURN w")}
    for feature, values in expected.items():
        assert {word: node[feature] for word, node in on_nodes.items()} == pytest.approx(values, rel=1e-7)
    assert len(found["words"]) > 10
    for word in found["words"]:
        assert [word[feature] for feature in FEATURES] == [on_nodes[word["word"]][feature] for feature in FEATURES]
    (space,) = cli_json("stats", "--space", "small")["spaces"]
    assert space["clustering"] == pytest.approx(nx.average_clustering(simple))
    assert space["largest_component"] == max(map(len, nx.connected_components(simple)))
    assert space["hubs"][0]["in_degree"] == max(dict(directed.in_degree).values())


@pytest.mark.slow
def test_stats_of_wordnet_and_the_default_space(graph):
    stats = graph.stats(space="minilm")
    assert (stats.wordnet["nodes"], stats.wordnet["edges"]) == (272_946, 757_610)
    assert stats.wordnet["largest_component_share"] == pytest.approx(0.9904, abs=5e-5)
    (space,) = stats.spaces
    assert (space["nodes"], space["mean_degree"]) == (12_000, 50)
    assert space["clustering"] >= 10 * space["null_clustering"] > 0


@pytest.mark.slow
def test_structure_correlates_the_features_of_the_fields_own_two_lists(graph):
    seeds = ["pear", "apple", "grape", "banana"]
    found, field = graph.structure(seeds), graph.field(seeds, engine="sparse", nulls=0)
    assert found.words["word"].tolist() == field.high_in_both + field.lean_to_embedding
    lean = found.words["group"] == "lean_to_embedding"
    assert found.features["r"].tolist() == pytest.approx([np.corrcoef(found.words[f], lean)[0, 1] for f in FEATURES])
    # The same random lists, walked one by one through the command.
    pool = graph._library.pairing("minilm").pool("n", 0)
    random = np.random.default_rng(0)
    words = np.array(graph._library.space("minilm").ids)[graph._library.pairing("minilm").ranked][pool.columns]
    pagerank = dict(graph.cypher("MATCH (w:Word {space: 'minilm'}) RETURN w.id, w.pagerank").rows)
    by_chance = []
    for _ in range(25):
        drawn = graph.field([f"{word}-n" for word in words[random.choice(300, 4, replace=False)]], nulls=0)
        values = [pagerank[word] for word in drawn.high_in_both + drawn.lean_to_embedding]
        by_chance.append(np.corrcoef(values, lean)[0, 1])
    expected = 100 * np.mean(np.array(by_chance) <= found.features["r"].iloc[-1])
    assert graph.structure(seeds, nulls=25).features["percentile"].iloc[-1] == pytest.approx(expected)
    assert found.accuracy == max((found.words["cluster"] == lean).mean(), (found.words["cluster"] != lean).mean())
    assert {text.get_text() for text in found.plot("tsne").axes[0].texts} <= set(found.words["word"])
    assert len(found.plot("tsne").axes[0].texts) > 35


def test_a_constant_feature_or_a_small_group_gives_a_reason(toy, scratch, tmp_path):
    scratch.load(name="clique", vectors=toy_vectors()[:30], words=WORDS[:30], neighbours=29)
    options = ("--engine", "sparse", "--report", tmp_path / "report.html")
    features = {
        row["feature"]: row
        for row in cli_json("structure", "dog", "--space", "clique", "--show", 5, *options)["features"]
    }
    assert (features["clustering"]["r"], features["clustering"]["reason"]) == (None, "it is the same for every word")
    small = cli_json("structure", "dog", "--space", toy, "--show", 2, *options)
    assert small["ari"] is None
    assert "each needs 3" in small["reason"]
    assert all("each needs 3" in row["reason"] for row in small["features"])
    assert "fields of six sibling words" in refused("transfer", "--space", toy)


def test_communities_recover_planted_topics_and_are_written_to_the_graph(scratch):
    matrix = np.repeat(np.eye(4, 12), 15, axis=0) + 0.1 * np.random.default_rng(0).normal(size=(60, 12))
    scratch.load(name="planted", vectors=matrix, words=WORDS, neighbours=8)
    found = scratch.communities(space="planted")
    groups = scratch.cypher("MATCH (w:Word {space: 'planted'}) RETURN w.community, collect(w.id)").rows
    assert sorted(sorted(words) for _, words in groups) == sorted(sorted(WORDS[n : n + 15]) for n in range(0, 60, 15))
    assert {"noun.animal", "noun.artifact"} <= set(found.words["lexname"])
    assert found.agreement["adjusted_mutual_information"] > 0.4


@pytest.mark.slow
def test_communities_repeat_even_from_a_new_projection(graph):
    first = graph.communities().words
    graph.cypher(
        "CALL gds.graph.list() YIELD graphName AS g WHERE g ENDS WITH 'undirected' CALL gds.graph.drop(g) YIELD "
        "graphName RETURN g"
    )
    assert graph.communities().words.equals(first)
    assert first["community"].nunique() > 4


@pytest.mark.slow
def test_transfer_on_word2vec_is_near_the_measured_figures(graph):
    graph.load(name="word2vec", vectors=shared("data/word2vec-sample.bin"))
    found = graph.transfer(space="word2vec")
    assert found.auc == pytest.approx({"structure": 0.73, "baseline": 0.78, "both": 0.84}, abs=0.06)
    seeds = [seed[:-2] for listed in found.fields["seeds"] for seed in listed]
    assert len(set(seeds)) == len(seeds) == 600
    assert found.fields["field"].is_unique


@pytest.mark.slow
def test_no_seed_of_any_field_is_ever_trained_on(graph):
    pairing = graph._library.pairing("minilm")
    fields = sibling_fields(pairing.wordnet, pairing.spelling, 48, 0)
    groups = sibling_groups(pairing, fields, 20)
    seeds = {word for field in fields for word in field.words}
    assert seeds & {word for words, _ in groups for word in words}
    assert not seeds & {word for words, _ in graph_features.without_seeds(fields, groups) for word in words}


def test_a_feature_that_works_only_inside_each_field_does_not_transfer():
    """Every field has a column of its own that gives its answer away. Only a model that saw the field could use it."""
    lean = np.arange(10) < 5
    groups = [(np.arange(10) + 10 * field, lean) for field in range(20)]
    features = {"private": np.kron(np.eye(20), lean[:, None]), "shared": np.tile(lean, 20)[:, None]}
    table = graph_features.cross_validate(groups, features, 0)
    assert table["private"].mean() < 0.6
    assert table["shared"].mean() == 1
