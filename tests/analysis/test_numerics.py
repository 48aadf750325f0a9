import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from lexfield import InputError, Walker
from lexfield.analysis import change, ppmi
from lexfield.analysis.baselines import Pool, RandomLists, shuffled
from lexfield.analysis.correlation import with_group
from lexfield.analysis.cosine_contrast import effect
from lexfield.analysis.edits import Edits
from lexfield.analysis.influence import SeedWalks
from lexfield.analysis.neighbours import nearest
from lexfield.analysis.ranks import lists, mrr_plus, on_top, overlap, rank
from lexfield.analysis.svd import truncated_svd
from lexfield.analysis.walk import transitions

seeds = st.integers(0, 2**32 - 1)


def random_graph(seed, size, degree):
    """Return weights over twelve orders of magnitude, with loops, dangling nodes and often several components."""
    random = np.random.default_rng(seed)
    weights = 10 ** random.uniform(-6, 6, (size, size)) * (random.random((size, size)) < degree / size)
    return (weights + weights.T if seed % 2 else weights) * (random.random((size, 1)) < 0.9)


def dense_walk(weights, starts):
    totals = weights.sum(axis=1, keepdims=True)
    steps = np.divide(weights, totals, out=np.zeros_like(weights), where=totals > 0)
    scores = np.linalg.solve(np.eye(len(steps)) - 0.85 * steps.T, starts.T).T
    return scores / scores.sum(axis=1, keepdims=True)


@given(seeds, st.integers(1, 120), st.sampled_from([0.5, 1.5, 3, 10, 40]), st.sampled_from([1, 3, 37]))
def test_the_solver_agrees_with_a_dense_solve(seed, size, degree, walks):
    weights, random = random_graph(seed, size, degree), np.random.default_rng(seed)
    starts = random.random((walks, size)) * (random.random((walks, size)) < 0.1)
    starts[np.arange(walks), random.integers(0, size, walks)] += 1
    starts /= starts.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(Walker.of(weights).walk(starts), dense_walk(weights, starts), rtol=1e-8, atol=1e-15)


@given(seeds, st.integers(2, 120), st.sampled_from([1.5, 3, 10]))
def test_a_readout_gives_the_sums_of_the_whole_walk(seed, size, degree):
    walker, random = Walker.of(random_graph(seed, size, degree)), np.random.default_rng(seed)
    starts, sums = np.eye(size)[random.integers(0, size, 5)], 1.0 * (random.random((7, size)) < 0.1)
    found = walker.walk(starts, walker.reading(sparse.csr_array(sums)))
    np.testing.assert_allclose(found, walker.walk(starts) @ sums.T, rtol=1e-12)


@given(seeds, st.integers(4, 80), st.sampled_from([1.5, 3, 10]))
def test_a_walk_with_edges_cut_equals_a_dense_solve_without_them(seed, size, degree):
    random = np.random.default_rng(seed)
    weights = random.uniform(0.1, 1, (size, size)) * (random.random((size, size)) < degree / size) + np.eye(size, k=1)
    sources, targets = random.permutation(np.argwhere(weights))[:4].T
    walker, starts = Walker.of(weights), np.eye(size)[[sources[0], 0]]
    edits = Edits.cutting(transitions(weights), sources, targets)
    found = edits.walk(walker, sparse.csr_array(starts), walker.reading(sparse.csr_array(np.eye(size))))
    applied = edits.applied(transitions(weights)).toarray()
    weights[sources, targets] = 0
    np.testing.assert_allclose(applied, transitions(weights).toarray(), atol=1e-15)
    expected = dense_walk(weights, starts)
    np.testing.assert_allclose(found, expected, rtol=1e-6, atol=1e-9)
    assert (found[np.abs(expected) < 1e-30] == 0).all()


def test_a_batch_finds_the_tops_of_the_exact_walks():
    random = np.random.default_rng(0)
    weights = random.random((400, 400)) * (random.random((400, 400)) < np.geomspace(0.002, 0.1, 400))
    walker, starts = Walker.of(weights + weights.T + np.eye(400, k=1)), np.eye(400)[:150]
    exact = walker.walk(starts)
    found = np.take_along_axis(exact, walker.top(starts, 20), axis=1)
    np.testing.assert_allclose(found, -np.sort(-exact)[:, :20], rtol=2e-3)


def test_dangling_nodes_restart_at_the_seeds_as_in_networkx():
    graph = nx.gnp_random_graph(40, 0.04, seed=1, directed=True)
    assert min(dict(graph.out_degree).values()) == 0
    expected = nx.pagerank(graph, personalization={3: 1, 7: 1}, tol=1e-14, max_iter=1000)
    found = Walker.of(nx.to_scipy_sparse_array(graph)).walk([np.isin(np.arange(40), [3, 7]) / 2])[0]
    np.testing.assert_allclose(found, list(expected.values()), atol=1e-11)


def test_the_far_tail_is_as_accurate_as_the_top():
    """On a ring of cliques that the walk can go round only one way, scores fall through 100 orders of magnitude."""
    weights = np.kron(np.eye(70), 1 - np.eye(8)) + 0.01 * np.eye(560, k=8)
    start = np.eye(560)[:1]
    steps, expected = 0.85 * weights / weights.sum(axis=1, keepdims=True), np.zeros((1, 560))
    for _ in range(3000):
        expected = expected @ steps + 0.15 * start
    assert expected.min() < 1e-100
    np.testing.assert_allclose(Walker.of(weights).walk(start), expected, rtol=1e-8)


@pytest.mark.parametrize(
    ("graph", "starts"),
    [
        ([[0, 1], [1, 0]], [[0, 0]]),
        ([[0, 1], [1, 0]], [[1]]),
        ([[0, -1], [1, 0]], [[1, 0]]),
        ([[0, np.nan], [1, 0]], [[1, 0]]),
        ([[0, 1]], [[1, 0]]),
    ],
)
def test_no_seeds_and_bad_graphs_are_refused(graph, starts):
    with pytest.raises(InputError):
        Walker.of(graph).walk(starts)


@given(seeds)
def test_bypassing_a_seed_equals_walking_with_its_edges_cut(seed):
    weights = np.random.default_rng(seed).random((12, 12)) ** 4
    walks = Walker.of(weights).walk(np.eye(12)[:3])
    steps = 0.85 * weights / weights.sum(axis=1, keepdims=True)
    steps[0] = 0
    expected = 0.15 * np.array([0, 0.5, 0.5] + [0] * 9) @ np.linalg.inv(np.eye(12) - steps)
    found = SeedWalks(list("abc"), walks[:, 3:], walks[:, :3]).bypassing(0)
    np.testing.assert_allclose(found, expected[3:], atol=1e-10)


@given(seeds, st.integers(2, 700), st.integers(1, 30), st.booleans())
def test_neighbours_are_exact_with_ties_by_row(seed, size, count, repeats):
    random, count = np.random.default_rng(seed), min(count, size - 1)
    vectors = random.normal(size=(size, 6))[random.integers(0, size, size) if repeats else slice(None)]
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    exact = (vectors.astype(float)[:, None] * vectors).sum(axis=2).astype(np.float32)
    np.fill_diagonal(exact, -np.inf)
    neighbours, cosines = nearest(vectors, count)
    assert (neighbours == np.argsort(-exact, axis=1, kind="stable")[:, :count]).all()
    np.testing.assert_allclose(cosines, np.take_along_axis(exact, neighbours, axis=1), atol=1e-6)


@given(seeds, st.integers(1, 60))
def test_near_ties_rank_by_id_and_the_top_agrees_with_the_ranks(seed, size):
    random = np.random.default_rng(seed)
    levels = random.integers(0, 8, size)
    scores = levels * (1 + 1e-12 * random.normal(size=size))
    assert np.argsort(rank(scores)).tolist() == sorted(range(size), key=lambda row: (-levels[row], row))
    top = random.integers(1, size + 1)
    assert (on_top(scores[None], top)[0] == (rank(scores) <= top)).all()


def test_lists_and_mrr_by_hand():
    wordnet, embedding = np.array([1, 6, 2, 3, 4, 5]), np.array([2, 1, 6, 3, 5, 4])
    found = {name: rows.tolist() for name, rows in lists(wordnet, embedding, 2).items()}
    assert found == {"high_in_both": [0, 3], "lean_to_embedding": [1, 5], "lean_to_wordnet": [2, 4]}
    assert mrr_plus(wordnet, embedding, 2) == pytest.approx((1 + 1 / 6) / 2)
    assert mrr_plus(wordnet, embedding, 2, cap=np.inf) == pytest.approx((2 + 1 / 6) / 2)


def test_a_shuffle_keeps_degrees_and_out_weights():
    graph = sparse.csr_array(random_graph(2, 50, 4))
    null = shuffled(graph, 0)
    assert (null.indptr == graph.indptr).all()
    assert (null.data == graph.data).all()
    assert sorted(null.indices) == sorted(graph.indices) != null.indices.tolist() != graph.indices.tolist()


@given(st.lists(st.integers(-2, 4), max_size=60), st.integers(1, 5), st.integers(1, 7))
def test_counts_equal_a_plain_loop_however_the_text_is_cut(tokens, window, pieces):
    expected = np.zeros((5, 5))
    for left, first in enumerate(tokens):
        for right in range(left + 1, min(left + window + 1, len(tokens))):
            if min(first, tokens[right]) >= 0 and ppmi.BREAK not in tokens[left:right]:
                expected[first, tokens[right]] += 1
                expected[tokens[right], first] += 1
    blocks = np.array_split(np.array(tokens, dtype=np.int32), pieces)
    assert (ppmi.cooccurrences(blocks, 5, window).toarray() == expected).all()


def test_ppmi_by_hand():
    """In "a b a c" with a window of 1, a meets b twice and c once. The row sums are 3, 2 and 1."""
    counts = ppmi.cooccurrences([np.array([0, 1, 0, 2])], 3, 1)
    smoothed = 3**0.75 + 2**0.75 + 1
    a_b, a_c = np.log(2 / 3 / (2**0.75 / smoothed)), np.log(1 / 3 / (1 / smoothed))
    to_a = np.log(1 / (3**0.75 / smoothed))
    assert a_b == pytest.approx(0.6763, abs=1e-4)
    expected = np.array([[0, a_b, a_c], [to_a, 0, 0], [to_a, 0, 0]])
    np.testing.assert_allclose(ppmi.ppmi(counts, 0).toarray(), expected)
    np.testing.assert_allclose(ppmi.ppmi(counts, 0.6).toarray(), np.maximum(expected - 0.6, 0))


@pytest.mark.parametrize(("size", "rank_kept"), [(40, 10), (900, 20), (900, 60)])
def test_the_truncated_svd_spans_the_exact_one(size, rank_kept):
    matrix = sparse.csr_array(sparse.random_array((size, size), density=0.05, rng=0))
    vectors, values = truncated_svd(matrix, rank_kept, 0)
    exact_vectors, exact_values, _ = np.linalg.svd(matrix.toarray())
    np.testing.assert_allclose(values, exact_values[:rank_kept], rtol=1e-4)
    assert np.linalg.svd(vectors.T @ exact_vectors[:, :rank_kept])[1].min() > 0.999


def test_the_truncated_svd_of_a_matrix_of_low_rank_invents_nothing():
    random = np.random.default_rng(0)
    matrix = random.random((600, 7)) @ random.random((7, 600))
    values = truncated_svd(sparse.csr_array(matrix), 20, 0)[1]
    np.testing.assert_allclose(values[:7], np.linalg.svd(matrix)[1][:7], rtol=1e-3)
    assert values[7:].max() < 1e-3 * values[0]


@given(seeds)
def test_correlations_equal_scipy_and_the_textbook_partial(seed):
    random = np.random.default_rng(seed)
    values, control, group = random.normal(size=20), random.normal(size=20), np.arange(20) < 8
    found, expected = with_group(values, group), stats.pearsonr(values, group.astype(float))
    assert (found.r, found.p) == pytest.approx((expected.statistic, expected.pvalue))
    (_, xy, xz), (_, _, yz), _ = np.corrcoef([values, group, control])
    partial = (xy - xz * yz) / np.sqrt((1 - xz**2) * (1 - yz**2))
    assert with_group(values, group, control[:, None]).r == pytest.approx(partial)


def test_a_correlation_that_cannot_be_computed_says_why():
    assert "same for every word" in with_group(np.zeros(8), np.arange(8) < 4).reason
    assert "each needs 3" in with_group(np.arange(8.0), np.arange(8) < 2).reason


@pytest.mark.parametrize("sizes", [(4, 5), (12, 30)])
def test_an_effect_has_the_p_value_of_a_permutation_test(sizes):
    random = np.random.default_rng(3)
    first, second = random.normal(0.6, size=sizes[0]), random.normal(size=sizes[1])
    expected = stats.permutation_test(
        (first, second), lambda a, b: abs(a.mean() - b.mean()), alternative="greater", n_resamples=20_000, rng=0
    )
    found = effect(first, second, 0)
    assert found.p_value == pytest.approx(expected.pvalue, abs=1e-12 if sizes == (4, 5) else 0.015)
    assert found.size == pytest.approx((first.mean() - second.mean()) / np.std([*first, *second], ddof=1))


def test_a_word_that_has_gone_by_the_last_period_did_not_rise():
    ranks = pd.DataFrame([[900, 2, None], [None, 800, 5], [3, 50, 700]], ["gone", "new", "old"], list("abc"), float)
    moved = change.movers(ranks, top=100)
    assert (moved["rose"]["word"].tolist(), moved["fell"]["word"].tolist()) == (["new"], ["old"])


@given(seeds)
def test_a_field_stands_among_random_lists_by_overlap_and_then_by_mrr(seed):
    wordnet, embedding = np.random.default_rng(seed).random((2, 40, 30))
    # Each list is one word of a pool, whose own column comes last.
    pool = Pool(np.full(40, 30), *(np.pad(scores, ((0, 0), (0, 1))) for scores in (wordnet, embedding)))
    each = sparse.csr_array(np.eye(40))
    chance = RandomLists([pool], [each], [each]).chance(top=5)
    pairs = [
        (overlap(rank(w), rank(e), 5), mrr_plus(rank(w), rank(e), 5)) for w, e in zip(wordnet, embedding, strict=True)
    ]
    assert chance.overlaps.tolist() == [pair[0] for pair in pairs]
    for pair in pairs[:5]:
        assert chance.p_value(*pair) == (1 + sum(other >= pair for other in pairs)) / 41
    assert (
        RandomLists([pool], [sparse.vstack([each] * 30).tocsr()], [sparse.vstack([each] * 30).tocsr()])
        .chance(5)
        .p_value(2, 1)
        == 1 / 41
    )
