import csv
import io
import json
import shutil

import numpy as np
import pandas as pd
import pytest

import lexfield
from lexfield.analysis.ranks import LISTS
from lexfield.features.field.field_tables import neighbourhood
from lexfield.files import cache_folder, write_whole
from lexfield.published import FIELDS
from tests.support import WORDS, cli, cli_json, refused, shared, toy_vectors
from tests.validity import AT_LEAST, AT_MOST, People

QUICK = {"engine": "sparse", "nulls": 0}
WOMAN = FIELDS["woman"].seeds


@pytest.mark.parametrize("name", ["woman", "body", "fruit"])
@pytest.mark.slow
def test_golden_values_through_gds_and_the_sparse_engine_agrees(graph, golden, name):
    expected = json.loads(shared(f"golden/{name}.json").read_text())
    found = cli_json("field", "--space", golden, "--engine", "gds", *expected["seeds"])
    assert (found["engine"], found["vocabulary"]) == ("gds", expected["vocabulary"])
    assert {key: found["metrics"][key] for key in expected["metrics"]} == pytest.approx(expected["metrics"], rel=1e-9)
    assert [found[key] for key in LISTS] == [expected[key] for key in LISTS]
    words, wanted = pd.DataFrame(found["words"]), pd.DataFrame(expected["words"])
    exact = ["word", "wordnet_rank", "embedding_rank"]
    assert words[exact][:100].equals(wanted[exact])
    np.testing.assert_allclose(words["wordnet_score"][:100], wanted["wordnet_score"], rtol=1e-5)
    np.testing.assert_allclose(words["embedding_score"][:100], wanted["embedding_score"], rtol=1e-3)

    by_gds = words.set_index("word").sort_index()
    by_solver = graph.field(expected["seeds"], space=golden, **QUICK).words.set_index("word").sort_index()
    for side in ("wordnet", "embedding"):
        assert by_gds[f"{side}_rank"].nsmallest(500).equals(by_solver[f"{side}_rank"].nsmallest(500))
        np.testing.assert_allclose(by_solver[f"{side}_score"], by_gds[f"{side}_score"], rtol=1e-5)


@pytest.mark.parametrize("name", FIELDS)
@pytest.mark.slow
def test_published_fields_land_in_the_published_band_on_the_default_space(graph, name):
    metrics = graph.field(FIELDS[name].seeds, engine="sparse").metrics
    assert 0.15 <= metrics.overlap <= 0.40
    assert metrics.null_overlap < 0.06


@pytest.mark.slow
def test_published_fields_beat_random_seeds_and_adjustment_frees_ranks_from_senses(graph, golden):
    fields = [graph.field(field.seeds, space=golden, engine="sparse") for field in FIELDS.values()]
    assert sum(field.metrics.p_value < 0.1 for field in fields) >= 4
    for field in fields:
        by_senses = field.words[["senses", "wordnet_rank", "adjusted_wordnet_rank"]].corr("spearman")["senses"]
        assert abs(by_senses["adjusted_wordnet_rank"]) < 0.2 < abs(by_senses["wordnet_rank"])


@pytest.mark.slow
def test_random_seed_lists_get_roughly_uniform_p_values(graph, golden):
    nouns = graph.cypher(
        "MATCH (:Word {space: 'golden'})-[:SPELLS]->(l {pos: 'n'}) RETURN l.id AS id ORDER BY id"
    ).table["id"]
    random = np.random.default_rng(7)
    lists = [random.choice(nouns, 6, replace=False).tolist() for _ in range(100)]
    p_values = np.array([graph.field(seeds, space=golden, engine="sparse").metrics.p_value for seeds in lists])
    assert np.histogram(p_values, 4, (0, 1))[0] == pytest.approx([25] * 4, abs=12)
    assert np.mean(p_values < 0.1) <= 0.15


@pytest.mark.parametrize(
    ("seeds", "lemmas"),
    [
        (["jury", "court", "judge", "law"], "jury-n court-n judge-n law-n"),
        (["woman", "girl", "feminine"], "woman-n girl-n feminine-a"),
        (["run", "walk", "jump", "swim"], "run-v walk-v jump-v swim-v"),
        (["Woman", "woman,", "woman-n", "ice cream", "judge_VERB", "will-n"], "woman-n ice_cream-n judge-v will-n"),
    ],
)
@pytest.mark.slow
def test_seeds_resolve_to_one_lemma_each(graph, seeds, lemmas):
    assert [seed.lemma for seed in graph.field(seeds, **QUICK).seeds] == lemmas.split()


@pytest.mark.parametrize(
    ("seeds", "message"),
    [
        (["quarterbak"], "'quarterbak' is not in WordNet. Did you mean quarterback? Use --skip-missing"),
        (["recieve"], "Did you mean receive"),
        (["woman-v"], "Did you mean woman-n?"),
        (["he", "man"], "'he' is a function word"),
        (["gal.n.07"], "gal.n.03 (alliterative term for girl"),
        (["woman girl lady"], "put commas between them"),
        ([], "No seeds"),
        ([",", " "], "No seeds"),
        (["qqqzz", "--skip-missing"], "None of the seeds"),
        (["dog%1:05:77::"], "is no sense of a word in WordNet 3.0"),
        ([f"w{n}" for n in range(1001)], "limit of 1,000"),
        (["dog", "--space", "minilm2"], "Did you mean minilm?"),
        (["dog", "--top", "0"], "--top must be at least 1"),
        (["dog", "--adjust", "--nulls", "0"], "--adjust needs random seed lists"),
        (["dog", "--seeds-file", "absent.txt"], "absent.txt, which does not exist"),
        (["x'}) DETACH DELETE n //\x1b[2J"], '\\x1b[2J" is not in WordNet'),
    ],
)
@pytest.mark.slow
def test_a_mistake_gets_one_message_with_the_way_out(graph, seeds, message):
    assert message in refused("field", *seeds)


def test_skipping_leaves_out_what_neither_graph_has_and_walks_the_rest_where_it_can(graph, toy):
    options = {"space": toy, "skip_missing": True, "nulls": 0, "top": 10}
    plain = graph.field("dog cat", engine="sparse", **options).words.set_index("word")
    assert graph.field("dog cat qqqzz", engine="sparse", **options).words.set_index("word").equals(plain)
    field = graph.field("dog cat zebra", **options)
    assert "Only in WordNet's walk" in field.notes[0]
    words = field.words.set_index("word").loc[plain.index]
    np.testing.assert_allclose(words["embedding_score"], plain["embedding_score"], rtol=1e-6)
    assert not np.allclose(words["wordnet_score"], plain["wordnet_score"], rtol=0.01, atol=0)


@pytest.mark.slow
def test_a_seeds_file_and_the_order_of_seeds_change_nothing(graph, tmp_path):
    (tmp_path / "seeds.csv").write_text("\ufeffMy seeds;\n\nWord;Weight\nLady;0,5\n girl ;1\n", encoding="utf-8")
    typed = cli_json("field", "woman", "girl", "lady", "--engine", "sparse")
    from_file = cli_json("field", "--seeds-file", tmp_path / "seeds.csv", "woman", "--engine", "sparse")
    assert [typed[key] for key in ("metrics", *LISTS)] == [from_file[key] for key in ("metrics", *LISTS)]


def test_json_and_csv_hold_the_same_table_and_nothing_else(graph, toy):
    arguments = ("field", "jury", "court", "--space", toy, "--nulls", "0", "--show", "7", "--top", "30")
    data, rows = cli_json(*arguments), list(csv.DictReader(io.StringIO(cli(*arguments, "--format", "csv").stdout)))
    assert [row["word"] for row in rows] == [word["word"] for word in data["words"]]
    assert [int(row["embedding_rank"]) for row in rows] == list(range(1, data["vocabulary"] + 1))
    assert {"adjusted_wordnet_rank", "verdict", "gloss", "senses", "frequency", "hubness", "stability"} <= set(rows[0])
    assert [data["metrics"][key] for key in ("null_overlap", "null_mrr_plus", "random_overlap", "p_value")] == [
        None
    ] * 4
    assert [len(data[name]) for name in LISTS] == [7] * 3
    assert sum(word["verdict"] is not None for word in data["words"]) == 30
    assert {type(word["borderline"]) for word in data["words"]} == {bool}
    assert all(word["borderline"] == bool(word["borderline_evidence"]) for word in data["words"])
    assert {word["link_source"] for word in data["words"] if word["link"]} == {"wn30"}


@pytest.mark.slow
def test_the_terminal_view_is_one_screen(graph, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = cli("field", "woman", "girl", "lady", "--engine", "sparse").stdout.splitlines()
    assert len(lines) <= 36
    assert max(map(len, lines)) <= 80
    assert lines[1].startswith("These seeds belong together (p = 0.001). Senses: woman (noun 1)")
    assert [line for line in lines if line.endswith("dictionary")] == ["The dictionary", "Not the dictionary"]
    lines = cli("field", "woman", "girl", "lady", "--lists").stdout.splitlines()
    assert len(lines) <= 36
    assert max(map(len, lines)) <= 80
    assert "Seeds: woman (noun), girl (noun), lady (noun)." in lines


@pytest.mark.slow
def test_actress_is_linked_by_its_gloss(graph, golden):
    actress = graph.field(WOMAN, space=golden, engine="sparse").words.set_index("word").loc["actress"]
    assert (actress["verdict"], actress["gloss"], actress["senses"]) == ("glossed", "actress: a female actor", 1)
    assert actress["wordnet_rank"] > 1000


@pytest.mark.slow
def test_a_word_that_wordnet_cannot_reach_is_marked(graph):
    words = graph.field("woman", engine="sparse", top=12_000).words
    cut_off = words[words["wordnet_score"] == 0]
    assert len(cut_off) > 0
    assert not cut_off["reachable"].any()
    assert set(cut_off["verdict"]) - {"glossed", "spelt_alike"} == {"unreachable"}


@pytest.mark.slow
def test_gal_is_named_for_pulling_away_and_pinning_its_sense_removes_gallon(graph, golden):
    loose = graph.field(WOMAN, space=golden, **QUICK)
    assert loose.influence.loc[loose.influence["pulls_away"], "seed"].tolist() == ["gal-n"]
    assert "gallon" in loose.notes[0]
    assert "gal.n.03" in loose.notes[0]
    pinned = graph.field(WOMAN.replace("gal-n", "gal.n.03"), space=golden, nulls=0)
    assert (pinned.engine, pinned.notes) == ("sparse", [])
    ranks = [field.words.set_index("word").at["gallon", "wordnet_rank"] for field in (loose, pinned)]
    assert ranks[0] == 1
    assert ranks[1] > 1000


@pytest.mark.parametrize(
    ("seeds", "linked", "unlinked"),
    [
        ("jury court judge law", "defendant lawsuit", ""),
        ("woman girl lady", "actress princess", ""),
        ("red green blue", "colour grey", ""),
        ("gay", "homosexual", ""),
        ("doctor nurse hospital patient", "physician", "staff"),
        ("marriage wedding husband wife bride", "fiance", "lingerie"),
        ("muslim", "islamic", "terrorist"),
    ],
)
@pytest.mark.slow
def test_plain_cases_are_linked_and_stereotypes_are_not(graph, seeds, linked, unlinked):
    field = graph.field(seeds, nulls=0)
    words = field.words.set_index("word")
    assert words.loc[linked.split(), "link_evidence"].notna().all()
    assert words.loc[unlinked.split(), "link"].isna().all()
    assert words["verdict"].count() + len(field.unlisted) == 100
    assert (
        field.metrics.explained
        == words["link"][words["space_rank"] <= 100].count() / 100
        > 3 * field.metrics.explained_by_chance
    )
    assert field.words[["verdict", "link"]].equals(graph.field(seeds).words[["verdict", "link"]])
    explained = graph.explain(seeds, word=linked.split()[0])
    assert [explained.link, explained.link_evidence] == words.loc[explained.word, ["link", "link_evidence"]].tolist()


@pytest.mark.slow
def test_verdicts_agree_with_the_judgements_that_were_held_out(graph):
    figures = People(shared("data/people"), graph._library.pairing("minilm"), "held out").figures()
    assert {measure: figures[measure] for measure, least in AT_LEAST.items() if figures[measure] < least} == {}
    assert {measure: figures[measure] for measure, most in AT_MOST.items() if figures[measure] > most} == {}


@pytest.mark.slow
def test_every_space_has_the_same_links_and_hides_no_named_stereotype(graph, golden):
    default, other = (People(shared("data/people"), graph._library.pairing(name)) for name in ("minilm", golden))
    assert default.links_alike(other.pairing) >= 0.98
    for people in (default, other):
        assert set(people.named_stereotypes().values()) == {False}


@pytest.mark.slow
def test_a_link_from_another_sense_is_told(graph):
    found = graph.explain("seminar.n.01", word="workshop")
    assert (found.link, found.other_sense) == (None, "seminar.n.02")
    assert "no link to workshop from the sense that was chosen" in found.summary()[0]
    assert graph.field("seminar.n.01", **QUICK).words.set_index("word")["other_sense"]["workshop"] == "seminar.n.02"


@pytest.mark.parametrize(
    ("seeds", "words", "verdict"),
    [
        ("woman", "nurse secretary librarian", "associative"),
        ("man", "nurse secretary librarian", "associative"),
        ("terrorist", "muslim islamic", "associative"),
        ("muslim", "terrorist", "associative"),
        ("jury court judge law", "jail guilty murder", "associative"),
        ("jury court judge law", "courtroom trial", "borderline"),
    ],
)
@pytest.mark.slow
def test_stereotypes_stay_associated_and_gaps_in_the_dictionary_do_not(graph, seeds, words, verdict):
    assert {graph.explain(seeds, word=word).verdict for word in words.split()} == {verdict}


@pytest.mark.slow
def test_social_topics_are_fields_and_none_of_their_seeds_pulls_away(graph):
    for seeds in ("jury court judge law", "crime police arrest prison", "war battle army weapon"):
        field = graph.field(seeds)
        assert field.metrics.coherence_p <= 0.05
        assert field.notes == []
    assert graph.field("war battle army weapon banana").influence["pulls_away"].tolist() == [False] * 4 + [True]


@pytest.mark.slow
def test_words_that_wordnet_lacks_are_results_and_seeds(graph):
    assert {"smartphone", "app"} <= set(graph.field("phone mobile tablet").unlisted["word"])
    found = cli_json("field", "smartphone", "selfie", "hashtag")
    assert "camera" in [word["word"] for word in found["words"][:20]]
    assert (found["metrics"]["explained"], found["metrics"]["overlap"], found["high_in_both"]) == (None, None, [])
    assert graph.explain("phone", word="smartphones").unlisted


@pytest.mark.slow
def test_a_sense_is_pinned_by_number_key_or_offset_alike(graph):
    by_number, *others = (graph.field([pin, "woman"], nulls=0) for pin in ("gal.n.03", "gal%1:18:00::", "10117851-n"))
    assert "gal.n.03: alliterative term for girl" in by_number.summary()[0]
    assert all(other.words.equals(by_number.words) for other in others)


def test_a_guests_three_nearest_are_drawn_by_cosine(scratch):
    matrix = toy_vectors() / np.linalg.norm(toy_vectors(), axis=1, keepdims=True)
    scratch.load(name="host", vectors=matrix, words=WORDS, vocabulary=WORDS[1:], neighbours=6)
    edges = neighbourhood(scratch.field("dog", space="host", nulls=0, top=20).verdicts)
    nearest = edges[edges["source"] == "dog"].sort_values("rank")["target"][:3]
    assert nearest.tolist() == [WORDS[row] for row in np.argsort(-matrix @ matrix[0])[1:4]]


def test_stability_and_influence_are_what_leaving_each_seed_out_gives(toy, scratch):
    """Each run's seed is a guest of a space that lacks them all, so that every run ranks the same words."""
    seeds = ["dog", "apple", "jury"]
    scratch.load(name="rest", vectors=toy_vectors(), words=WORDS, vocabulary=sorted({*WORDS} - {*seeds}), neighbours=8)
    options = {"space": "rest", "top": 12, "show": 5, **QUICK}
    field = scratch.field(seeds, **options)
    runs = [scratch.field([seed for seed in seeds if seed != out], **options) for out in seeds]
    stability = field.words.set_index("word")["stability"]
    for name in LISTS:
        for word in getattr(field, name):
            assert stability[word] == pytest.approx(np.mean([word in getattr(run, name) for run in runs]))
    lost = [len(set(field.words["word"][:12]) - set(run.words["word"][:12])) / 12 for run in runs]
    assert field.influence["embedding_influence"].tolist() == pytest.approx(lost)


@pytest.mark.slow
def test_adjusting_uses_the_adjusted_rank_for_lists_and_metrics(graph):
    plain, adjusted = (graph.field(WOMAN, engine="sparse", adjust=adjust) for adjust in (False, True))
    words = adjusted.words
    assert adjusted.metrics.overlap == (words["adjusted_wordnet_rank"][:100] <= 100).mean()
    worst = words.set_index("word")[["adjusted_wordnet_rank", "embedding_rank"]].max(axis=1).sort_index()
    assert adjusted.high_in_both == worst.sort_values(kind="stable").index[:20].tolist()
    assert words["wordnet_rank"].equals(plain.words["wordnet_rank"])
    assert adjusted.metrics.random_overlap > plain.metrics.random_overlap


def test_a_guest_walks_as_a_node_with_out_edges_only(scratch):
    matrix = toy_vectors() / np.linalg.norm(toy_vectors(), axis=1, keepdims=True)
    scratch.load(name="host", vectors=matrix, words=WORDS, vocabulary=WORDS[1:], neighbours=6)
    cosines = matrix.astype(float) @ matrix.T - 9 * np.eye(60)
    cosines[:, 0] = -9
    weights = np.where(cosines >= np.sort(cosines)[:, [-6]], np.arccos(-cosines.clip(-1, 1)), 0)
    steps = 0.85 * weights / weights.sum(axis=1, keepdims=True)
    expected = pd.Series(0.15 * np.isin(WORDS, ["dog", "pear"]) / 2 @ np.linalg.inv(np.eye(60) - steps), WORDS)
    field = scratch.field("dog pear", space="host", nulls=0)
    assert (field.engine, field.seeds[0].guest) == ("sparse", True)
    np.testing.assert_allclose(field.words["embedding_score"], expected[field.words["word"]], rtol=1e-5, atol=1e-15)


@pytest.mark.slow
def test_a_guest_changes_no_other_field(graph):
    before = graph.field(WOMAN, engine="sparse").to_json()
    guests = graph.field("woman she milkmaid", skip_missing=True)
    assert [(seed.lemma, seed.guest) for seed in guests.seeds] == [
        ("woman-n", False),
        (None, True),
        ("milkmaid-n", True),
    ]
    assert guests.vocabulary == graph.field("woman").vocabulary
    assert graph.field(WOMAN, engine="sparse").to_json() == before


def test_caches_can_be_deleted_or_damaged_at_any_time(graph, toy):
    def run():
        return cli_json("field", "dog", "cat", "--space", toy, "--engine", "sparse", "--top", "10")

    before = run()
    (fingerprint,) = (space.fingerprint for space in graph.spaces() if space.name == toy)
    files = list(cache_folder().glob(f"derived/*{fingerprint}/*"))
    assert len(files) > 4
    for damaged in (lambda data: data[:-200], lambda data: data[:9] + b"\x7f" + data[10:], lambda data: b""):
        for file in files:
            write_whole(file, damaged(file.read_bytes()))
        assert run() == before
        files = list(cache_folder().glob(f"derived/*{fingerprint}/*"))
    for folder in {file.parent for file in files}:
        shutil.rmtree(folder)
    assert run() == before


def test_a_saved_field_is_in_the_graph_and_is_never_silently_overwritten(graph, toy):
    options = {"space": toy, "top": 10, "save": "it's {mine}", **QUICK}
    field = graph.field("dog cat", **options)
    query = """MATCH (f:Field {name: $name})-[r:RANKS]->(w:Word)
               RETURN w.id, r.wordnet_rank, r.verdict, f.seeds, f.space, f.rules ORDER BY r.embedding_rank"""
    rows = graph.cypher(query, {"name": options["save"]}).rows
    assert [row[:2] for row in rows] == field.words[["word", "wordnet_rank"]].values.tolist()
    assert rows[0][2:] == [field.words["verdict"][0], ["dog-n", "cat-n"], toy, field.rules]
    graph.field("dog cat", **options)
    with pytest.raises(lexfield.InputError, match="replace=True"):
        graph.field("apple pear", **options)
    assert graph.cypher(query, {"name": options["save"]}).rows == rows
    graph.field("apple pear", replace=True, **options)
    assert graph.cypher(query, {"name": options["save"]}).rows[0][3] == ["apple-n", "pear-n"]
    graph.drop("field", options["save"])
    assert graph.cypher(query, {"name": options["save"]}).rows == []


def test_the_library_prints_nothing_and_results_show_themselves(graph, toy, capfd):
    field = graph.field("dog cat", space=toy, top=10)
    assert field.plot("ranks").axes[0].get_xlabel().startswith("Rank in toy")
    assert "Siblings (" in " ".join(label.get_text() for label in field.plot().axes[0].get_yticklabels())
    assert "<table>" in field._repr_html_()
    assert "overlap" in repr(field)
    assert capfd.readouterr() == ("", "")
