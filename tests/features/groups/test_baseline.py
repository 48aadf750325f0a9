"""A difference stands beside any word's, beside the rest of the text, and beside the seeds' own use."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexfield.corpus.any_word import Baseline, like_words, sizes_near
from lexfield.corpus.collocates import Collocates
from lexfield.corpus.concordance import around
from lexfield.corpus.controls import confounders
from lexfield.corpus.findings import GroupCounts, findings
from lexfield.corpus.group_tests import CollocateScores
from lexfield.corpus.seed_use import SeedTests, counts_by_seed
from lexfield.corpus.spans import NEAR_WORDS, Uses
from lexfield.corpus.units import Design, design
from lexfield.corpus.word_vectors import WordVectors
from lexfield.features.groups.seed_checks import SeedChecks
from lexfield.loaders.corpora.document import Document
from lexfield.options.text_options import GroupsOptions
from lexfield.words import Token
from tests.tiny_wordnet import texts_from

LETTERS = "bcdfghjklmnp"
TOPICS = [[f"zo{topic}a{letter}o" for letter in LETTERS] for topic in LETTERS]
WORDS = [word for topic in TOPICS for word in topic]
SIDES = Design(["old", "new"], np.arange(60) % 2, np.arange(60), None)
OPTIONS = GroupsOptions(by="side", permutations=199)
_random = np.random.default_rng(0)
VECTORS = WordVectors.of(
    list(map(Token, WORDS)), np.repeat(_random.normal(size=(12, 16)), 12, axis=0) + _random.normal(size=(144, 16)) / 3
)


def corpus(tiny, edit=lambda words, random: words, drift=0.0, seed=0):
    """Sixty documents whose passages keep to a topic. On the new side, every topic `drift`s towards the next."""
    random, documents = np.random.default_rng(seed), []
    for number in range(60):
        passages = []
        for topic in random.integers(12, size=120):
            strays = random.random(10) < drift * (number % 2)
            words = [TOPICS[(topic + stray) % 12][random.integers(12)] for stray in strays]
            passages.append(" ".join(edit(words, random) if number % 2 else words))
        documents.append(Document(str(number), passages))
    return texts_from(documents, tiny)


def examined(texts, tiny, seeds, plan=SIDES):
    near = Collocates.of(texts, tiny, seeds, [])
    test, counted = CollocateScores.of(near, VECTORS).test(plan, 199, 0), GroupCounts(near, plan)
    return test, counted, SeedChecks.of(test, counted, seeds, VECTORS, None, OPTIONS)


def swapped(old, new):
    return lambda words, _: [new if word == old else word for word in words]


def test_where_every_word_changed_each_passes_and_its_place_among_the_others_is_uniform(tiny):
    texts = corpus(tiny, drift=0.25)
    found = [examined(texts, tiny, [word]) for word in WORDS[::6]]
    assert all(test.p_value <= 0.05 for test, _, _ in found)
    shares = np.array([checks.baseline.share_larger for _, _, checks in found])
    assert (0.35 < shares.mean() < 0.65, (shares <= 0.1).mean() <= 0.25) == (True, True)
    assert {(checks.baseline.words, checks.baseline.share_significant > 0.9) for _, _, checks in found} == {(100, True)}


def test_where_nothing_changed_few_other_words_seem_to_and_sizes_of_0_do_not_all_come_last(tiny):
    texts = corpus(tiny)
    baselines = [examined(texts, tiny, [word])[2].baseline for word in WORDS[::6]]
    assert (baselines[0].share_significant <= 0.08, baselines[0].median < 0.01) == (True, True)
    assert 0.35 < np.mean([each.share_larger for each in baselines]) < 0.65


def test_a_planted_change_stands_out_among_words_that_all_changed(tiny):
    texts = corpus(tiny, swapped(TOPICS[6][0], WORDS[0]), drift=0.25)
    assert examined(texts, tiny, [WORDS[0]])[2].baseline.is_unusual


def test_a_draw_gets_the_size_that_its_words_would_get_as_seeds(tiny):
    texts, seeds = corpus(tiny, drift=0.25), [WORDS[0], WORDS[30]]
    draw = np.array([[texts.words.index(Token(word)) for word in seeds]])
    size, low, _ = examined(texts, tiny, seeds)[0].size
    # The seeds' own words are left out of their units' whole text, and a draw's are not.
    assert sizes_near(texts, draw, VECTORS, SIDES, None, 0)[0] == pytest.approx([size, low], rel=0.05)


def test_draws_match_the_seeds_on_each_side_and_leave_out_their_collocates(tiny):
    def doubled(words, _):
        return [each for word in words for each in [word] * (1 + (word in WORDS[:24]))]

    texts = corpus(tiny, doubled)
    near = Collocates.of(texts, tiny, [WORDS[0]], [])
    uses = GroupCounts(near, SIDES).total(counts_by_seed(near, [WORDS[0]])).T
    drawn = {texts.words[word].text for word in like_words(near, uses, SIDES, 0)[:100, 0]}
    assert drawn.isdisjoint(TOPICS[0])
    assert drawn >= set(TOPICS[1])


def test_too_few_other_words_give_no_baseline():
    assert Baseline.of(0.5, np.full((19, 2), 0.1)) is None
    assert Baseline.of(9.5, np.column_stack([np.arange(20), np.arange(20) % 2])) == Baseline(20, 9.5, 0.5, 0.5)


def test_a_word_that_rises_everywhere_is_told_from_one_that_rises_near_the_seeds(tiny):
    def edit(words, random):
        words = [*words, "lamp"] if random.random() < 0.6 else words
        return [each for word in words for each in ([word, "kettle"] if word == WORDS[0] else [word])]

    texts = corpus(tiny, edit)
    test, counted, _ = examined(texts, tiny, [WORDS[0]])
    words = findings(test, counted, None, 5).words.query("finding == 'differs' and group == 'new'")
    assert list(zip(words["word"], words["particular"], strict=True)) == [("kettle", True), ("lamp", False)]


def test_the_seeds_frequency_and_mix_differ_by_chance_alone_one_time_in_twenty(tiny):
    near = Collocates.of(corpus(tiny), tiny, WORDS[:2], [])
    counts, random, passed = counts_by_seed(near, WORDS[:2]), np.random.default_rng(0), []
    for trial in range(100):
        plan = Design(["a", "b"], random.permutation(SIDES.group), SIDES.unit, None)
        tests, counted = SeedTests(plan, None, 99, trial), GroupCounts(near, plan)
        mix = tests.shares(counted, WORDS[:2], counts)["p_adjusted"].min()
        passed.append([tests.frequency(counted).p_value <= 0.05, mix <= 0.05])
    assert np.mean(passed, axis=0).max() <= 0.1


def test_one_seed_that_takes_anothers_place_changes_the_mix_and_not_the_frequency(tiny):
    texts = corpus(tiny, swapped(WORDS[1], WORDS[0]))
    checks = examined(texts, tiny, WORDS[:2])[2]
    first, second = checks.shares.to_dict("records")
    assert (first["shares"]["new"], second["uses"]["new"], first["p_adjusted"] <= 0.01) == (1, 0, True)
    assert checks.frequency.p_value > 0.05
    alone = examined(texts, tiny, WORDS[:1])[2].frequency
    assert (alone.group, alone.more, alone.p_value <= 0.01) == ("new", True, True)
    assert alone.rates["new"] == pytest.approx(2 * alone.rates["old"], rel=0.15)


def test_the_intervals_of_rates_cover_the_rate_of_all_documents(tiny):
    near = Collocates.of(corpus(tiny), tiny, TOPICS[0][:2], [])
    words = np.array([near.texts.words.index(Token(word)) for word in TOPICS[0][2:]])
    plan = Design(list("abcd"), np.arange(60) % 4, np.arange(60), None)
    rates, low, high = GroupCounts(near, plan).rates(words)
    # Each of the topic's other ten words is a tenth of what stands near these two.
    assert ((low <= 100) & (high >= 100)).mean() >= 0.85
    # About 100 uses in 15 alike documents have the error of counting alone, which is a tenth. Student's t is 2.14.
    assert np.median(high / rates) == pytest.approx(np.exp(2.14 / 10), abs=0.03)


@pytest.fixture(scope="module")
def short(tiny):
    return texts_from([Document("a", ["cat " * 20, "cat cat"]), Document("b", ["cat " * 9])], tiny)


@given(st.lists(st.tuples(st.integers(0, 33), st.integers(1, 3)), max_size=6))
def test_the_places_around_uses_are_those_within_reach_in_the_same_passage(short, stretches):
    ends = short.parts[0].ends.tolist()
    spans = [range(first, first + length) for first, length in stretches]
    spans = [span for span in spans if span[-1] < ends[-1] and not set(span) & set(ends)]
    uses = Uses(np.array([span[0] for span in spans], dtype=int), np.array([span[-1] for span in spans], dtype=int))
    expected = {
        place
        for span in spans
        for place in range(max(span[0] - NEAR_WORDS, 0), span[-1] + NEAR_WORDS + 1)
        if not any(min(place, span[0]) <= end <= max(place, span[0]) for end in ends)
    }
    assert around(short, uses).tolist() == sorted(expected.difference(*spans))


def test_a_column_is_not_offered_as_a_control_for_itself_in_other_units():
    year, random = np.arange(1800, 1900), np.random.default_rng(0)
    columns = {
        "year": year,
        "era": np.where(year < 1830, "early", "late"),
        "born": year + random.integers(-60, -20, 100),
    }
    table = pd.DataFrame(columns).astype(str).astype(object).assign(document=list(map(str, year)))
    for by in ("era", "year"):
        assert set(confounders(table, design(table, by, "document"), [by])) == {"born"}
