"""The atlas: on plain objects, against a real Neo4j, and on a sample of the default space."""

from contextlib import contextmanager
from dataclasses import fields, replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexfield import InputError, Progress
from lexfield.analysis.map_layout import layout
from lexfield.analysis.neighbours import nearest
from lexfield.analysis.regional import regional_mean
from lexfield.features.atlas import nearest_kinds, scheduler
from lexfield.features.atlas.associations import Unexplained
from lexfield.lexicon.fields.survey import Survey, survey
from lexfield.lexicon.links.links import LINKS
from lexfield.lexicon.links.trails import NONE
from lexfield.lexicon.memo import Memo
from lexfield.lexicon.pairing import Pairing
from lexfield.loaders.vocabulary import left_out
from lexfield.output import page
from lexfield.output.tables import Table
from lexfield.store.cache import remember
from lexfield.words import Token
from tests.output.test_pages import opened
from tests.support import TOPICS, WORDS, cli_json, refused, toy_vectors
from tests.test_cluster import cluster, jobs_done  # noqa: F401
from tests.tiny_wordnet import paired

EDGES = """MATCH (word:Word {space: 'charted'})-[near:NEAR]->(other) WHERE near.verdict IS NOT NULL
RETURN word.id AS word, other.id AS other, near.rank AS rank, near.verdict AS verdict, near.link AS link"""
OPPOSITES = "hot cold good bad fast slow rich poor wet dry happy unhappy strong weak early late thick thin"
SYNONYMS = "car automobile couch sofa doctor physician kid child film movie lawyer attorney shop store"


def clustered(tiny, words=WORDS):
    """Return a pairing in which each fifteen of these words are a tight cluster."""
    random = np.random.default_rng(0)
    matrix = np.repeat(np.eye(4, 12), 15, axis=0) + 0.1 * random.normal(size=(60, 12))
    return paired(tiny, words, matrix)


def same(one, other):
    return all(np.array_equal(getattr(one, part.name), getattr(other, part.name)) for part in fields(Survey))


class Counting(Progress):
    """Counts the words that a survey reports, and interrupts it at some number of reports."""

    def __init__(self, stop_at=None):
        self.counts, self._stop_at = [], stop_at

    @contextmanager
    def task(self, description, total=None):
        def advance(units):
            self.counts.append(units)
            if len(self.counts) == self._stop_at:
                raise KeyboardInterrupt

        yield advance


def test_planted_topics_are_explained_and_shuffled_ones_only_by_chance(tiny):
    pairing = clustered(tiny)
    planted = survey(pairing, pairing.ranked, 10)
    assert planted.explained.mean() > 3 * planted.explained_by_chance.mean()
    assert planted.overlap.mean() > 3 * planted.overlap_by_chance.mean()
    gaps = []
    for draw in range(4):
        pairing = clustered(tiny, list(np.random.default_rng(draw).permutation(WORDS)))
        found = survey(pairing, pairing.ranked, 10)
        gaps.append(
            [(found.explained - found.explained_by_chance).mean(), (found.overlap - found.overlap_by_chance).mean()]
        )
    assert np.mean(gaps, axis=0) == pytest.approx(0, abs=0.03)


def test_a_word_among_strangers_is_misplaced_and_has_no_associations(tiny):
    words = [{"goat": "lemon", "lemon": "goat"}.get(word, word) for word in WORDS]
    for pairing, expected in ((clustered(tiny), False), (clustered(tiny, words), True)):
        found = survey(pairing, pairing.ranked, 14)
        unexplained, place = Unexplained(pairing, found), list(found.rows).index(pairing.space.index["goat"])
        assert unexplained.misplaced[place] == expected
    assert place not in [*unexplained.pairs.one, *unexplained.pairs.other]


def test_topics_that_only_the_space_joins_are_the_strongest_associations(tiny):
    animals, fruit, law, home = (words.split() for words in TOPICS.values())
    pairing = clustered(tiny, fruit[:8] + law[:7] + animals + home + fruit[8:] + law[7:])
    found = survey(pairing, pairing.ranked, 14)
    pairs, texts = Unexplained(pairing, found).pairs, np.array(pairing.space.texts)[found.rows]
    strongest = list(zip(texts[pairs.one[:10]], texts[pairs.other[:10]], strict=True))
    assert len(strongest) == 10
    assert all(len({*pair} & {*fruit}) == len({*pair} & {*law}) == 1 for pair in strongest)


def test_an_interrupted_survey_goes_on_where_it_stopped(tiny, monkeypatch, tmp_path):
    pairing = clustered(tiny)
    monkeypatch.setattr(scheduler, "PART", 20)
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path / "whole"))
    expected = scheduler.surveyed(pairing, 10, None, Progress())
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path / "stopped"))
    with pytest.raises(KeyboardInterrupt):
        scheduler.surveyed(pairing, 10, None, Counting(stop_at=3))
    assert not scheduler.is_surveyed(pairing, 10)
    assert same(scheduler.surveyed(pairing, 10, None, resumed := Counting()), expected)
    assert resumed.counts == [40, 20]
    assert same(scheduler.surveyed(pairing, 10, None, cached := Counting()), expected)
    assert cached.counts == []


def test_a_cache_that_cannot_be_written_costs_only_time(tiny, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path / "file"))
    monkeypatch.setattr(scheduler, "PART", 10)
    assert len(scheduler.surveyed(clustered(tiny), 10, None, Progress()).rows) == len(WORDS)


def test_intervals_cover_the_mean_although_regions_move_together():
    random = np.random.default_rng(0)
    regions = np.repeat(np.arange(25), random.integers(5, 200, 25))
    draws = [random.normal(size=25)[regions] + random.normal(size=len(regions)) for _ in range(600)]
    estimates = [regional_mean(values, regions) for values in draws]
    assert 0.93 < np.mean([low < 0 < high for _, low, high in estimates]) < 0.98
    assert np.mean([regional_mean(values + 1, regions).low > 0 for values in draws]) > 0.9


@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 5)), min_size=1, max_size=40))
def test_an_interval_holds_its_mean_or_is_missing(pairs):
    values, regions = map(np.array, zip(*pairs, strict=True))
    mean, low, high = regional_mean(values, regions)
    assert low <= mean <= high or (np.isnan(low) and np.bincount(regions).max() > len(regions) / 2)


def test_the_map_keeps_clusters_together():
    clusters, random = np.repeat(np.arange(8), 40), np.random.default_rng(0)
    vectors = (np.eye(8, 20)[clusters] + 0.15 * random.normal(size=(320, 20))).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    points = layout(vectors, nearest(vectors, 10)[0], 0)
    closest = np.argsort(np.linalg.norm(points[:, None] - points, axis=2))[:, 1]
    assert np.mean(clusters[closest] == clusters) > 0.95


def test_a_study_page_says_where_it_holds_only_part_of_a_table():
    frame = pd.DataFrame({"word": [f"word{number}" * 10 for number in range(30_000)]})
    section = page.Section(
        "Step", [], tables=[Table("words", "Words", frame)], name="01-step", files=["01-step/words.csv"]
    )
    study, alone = page.page("Study", [section], page.Section("Study", [])), page.page("Step", [section])
    assert len(study) < 1.1 * page.STUDY_TABLE_BYTES
    assert 'of 30,000 rows, and searches and sorts only those. All are in <a href="01-step/words.csv">' in study
    assert "word29999" in alone
    assert "holds the first" not in alone


def test_saving_marks_the_first_edges_as_field_would_and_spares_what_users_made(scratch):
    scratch.load(name="charted", vectors=toy_vectors(), words=WORDS, neighbours=12)
    dog = "MATCH (dog:Word {space: 'charted', id: 'dog'})"
    scratch.cypher(f"{dog} CREATE (dog)-[:NEAR {{rank: 1, note: 'mine'}}]->(dog)", write=True)
    scratch.cypher(f"{dog} MATCH (dog)-[near:NEAR {{rank: 2}}]->() SET near.link = 'mine'", write=True)
    assert "your own 'link'" in refused("atlas", "--space", "charted", "--top", 20, "--save")
    assert len(scratch.cypher(EDGES)) == 0
    scratch.atlas(space="charted", top=20, save=True, yes=True)
    scratch.atlas(space="charted", top=20, save=True)
    edges = scratch.cypher(EDGES).table
    assert edges["rank"].value_counts().to_dict() == dict.fromkeys(range(1, 11), len(WORDS))
    for word in ("dog", "judge"):
        own = edges[edges["word"] == word].set_index("other")[["verdict", "link"]].fillna("")
        expected = scratch.field(word, space="charted", nulls=0).words.set_index("word").loc[own.index, own.columns]
        assert own.to_numpy().tolist() == expected.fillna("").to_numpy().tolist()
    assert "verdict" not in refused("drop", "space", "charted")
    scratch.cypher(f"{dog} SET dog.link = 'mine'", write=True)
    assert "your property 'link' on 1 of its words" in refused("drop", "space", "charted")


def test_spaces_are_compared_on_their_shared_words(toy, scratch):
    order = np.random.default_rng(0).permutation(50)
    scratch.load(name="part", vectors=toy_vectors()[:50], words=WORDS[:50], neighbours=10)
    scratch.load(name="mixed", vectors=toy_vectors()[order], words=WORDS[:50], neighbours=10)
    atlas = scratch.atlas(space=toy, against=["part", "mixed"], top=10)
    found = atlas.comparison
    assert {kind["difference"] for kind in atlas.data()["neighbours"].values()} == {0}
    assert "like the dictionary" not in " ".join(atlas.summary())
    assert found.spaces["words"].tolist() == [50] * 3
    overall = found.differences.query("by == 'all'").set_index("space")["difference"]
    assert overall["part"] == 0
    assert overall["mixed"] < -0.15
    assert "each once" in refused("atlas", "--space", toy, "--against", toy)


def test_nearest_neighbours_differ_only_in_the_kind_that_was_planted(lexicon):
    opposites, synonyms = OPPOSITES.split(), SYNONYMS.split()
    filler = [word for word in lexicon.language.frequent_words(900)[300:] if not left_out(Token(word), lexicon)][:200]
    words, random = list(dict.fromkeys([*opposites, *synonyms, *filler])), np.random.default_rng(0)
    plain = random.normal(size=(len(words), 40))
    plain[19:32:2] = plain[18:32:2] + 0.1 * random.normal(size=(7, 40))
    confused = plain.copy()
    confused[1:18:2] = plain[0:18:2] + 0.1 * random.normal(size=(9, 40))

    def kinds(matrix):
        pairing = paired(lexicon, words, matrix, neighbours=10)
        found = survey(pairing, pairing.ranked, 10)
        return nearest_kinds.NearestKinds(pairing, found, np.arange(len(found.rows)))

    first, other = kinds(confused), kinds(plain)
    table = nearest_kinds.compared(first, [other], np.arange(len(first.rows))).set_index("kind")
    assert table["low"]["opposite"] > 0.2
    assert {*table["examples"]["opposite"][0].split("/")} < {*opposites}
    assert table["space"]["synonym"] > 0.2
    assert all(table["low"][kind] <= 0 <= table["high"][kind] for kind in ("synonym", "spelling"))


def test_a_pair_that_another_sense_relates_is_no_association(lexicon):
    pairing = paired(lexicon, WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 20)), neighbours=10)
    found = survey(pairing, pairing.ranked, 10)
    assert found.by_other_sense.any()
    assert not (found.by_other_sense & (found.kinds != NONE)).any()
    all_related = replace(found, by_other_sense=np.ones_like(found.by_other_sense))
    assert len(Unexplained(pairing, found).pairs.one) > len(Unexplained(pairing, all_related).pairs.one) == 0


def test_the_json_has_the_means_of_its_words(graph, toy):
    with pytest.raises(InputError, match="no atlas"):
        graph.atlas(space=toy, top=7, cached=True)
    found = cli_json("atlas", "--space", toy, "--top", 10)
    assert found["explained"] == pytest.approx(np.mean([word["explained"] for word in found["words"]]))
    assert found["explained"] == pytest.approx(sum(found["links"].values()))
    assert graph.atlas(space=toy, top=10, cached=True).explained == found["explained"]
    assert cli_json("atlas", "--space", toy)["explained_by_chance"] is None


@pytest.mark.slow
def test_the_map_finds_a_word_where_it_is_drawn(chromium, graph, toy, tmp_path):
    atlas = graph.atlas(space=toy, top=10)
    atlas.report(tmp_path / "atlas.html")
    with opened(chromium, tmp_path / "atlas.html", viewport={"width": 1200, "height": 1400}) as shown:
        shown.locator("figure").first.get_by_role("searchbox").fill("Judge")
        pin = shown.locator(".pin").bounding_box()
        shown.mouse.move(pin["x"] + pin["width"] / 2, pin["y"] + pin["height"] / 2)
        share = atlas.words.set_index("word")["explained"]["judge"]
        assert shown.locator("#tip").inner_text() == f"judge: {share:.0%}"


@pytest.mark.slow
def test_fifty_random_words_get_what_field_gives_them(graph):
    pairing = graph._library.pairing("minilm")
    found, ids = (
        survey(pairing, np.random.default_rng(0).choice(pairing.ranked, 50, replace=False), 100),
        pairing.space.ids,
    )
    assert len(found.rows) >= 48
    for place, row in enumerate(found.rows):
        field = graph.field([ids[row]], nulls=0)
        scores, links = field.walks.embedding, field.verdicts.links.names
        ours = found.nearest[place]
        changed = np.setxor1d(ours, field.verdicts.nearest)
        assert scores[changed] == pytest.approx(scores[field.verdicts.nearest[-1]], rel=0.01)
        assert [None if kind == NONE else LINKS[kind] for kind in found.kinds[place]] == [links[own] for own in ours]
        assert found.explained[place] == pytest.approx(field.metrics.explained, abs=len(changed) / 200 + 1e-9)
        assert found.explained_by_chance[place] == pytest.approx(field.metrics.explained_by_chance, abs=0.002)
        assert found.overlap[place] == pytest.approx(field.metrics.overlap, abs=0.011)


@pytest.mark.slow
def test_with_vectors_shuffled_among_words_only_chance_is_explained(graph):
    pairing, random = graph._library.pairing("minilm"), np.random.default_rng(0)
    space = pairing.space
    order = random.permutation(len(space))
    moved = {"vectors": space.vectors[order], "cosines": space.cosines[order]}
    shuffled = replace(space, **moved, neighbours=np.argsort(order)[space.neighbours[order]], memo=Memo())
    found = survey(Pairing(pairing.wordnet, shuffled), random.choice(pairing.ranked, 500, replace=False), 100)
    gaps = found.explained - found.explained_by_chance
    assert abs(gaps.mean()) < 3 * gaps.std() / np.sqrt(len(gaps))


@pytest.mark.slow
def test_worker_processes_and_a_cluster_give_the_same_survey(cluster, tiny, monkeypatch, tmp_path):  # noqa: F811
    address, client, _ = cluster
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path))
    space, before = clustered(tiny).space, jobs_done(client)
    remember(tiny.record.fingerprint, "wordnet", tiny)
    remember("clustered", "space", space)
    pairing = Pairing(tiny, replace(space, record=replace(space.record, fingerprint="clustered")))
    monkeypatch.setattr(scheduler, "PART", 10)
    monkeypatch.setattr(scheduler, "remember", lambda fingerprint, name, part: part)
    local, far = (scheduler.surveyed(pairing, 10, where, Progress()) for where in (None, address))
    assert jobs_done(client) == before + 6
    assert same(local, far)
    monkeypatch.setattr(scheduler, "FEW_PARTS", 100)
    assert same(local, scheduler.surveyed(pairing, 10, None, Progress()))
