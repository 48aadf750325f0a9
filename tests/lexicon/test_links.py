"""Senses, links and the test of seeds, on all of WordNet as a plain object and on vectors with planted topics."""

import re
from dataclasses import replace

import numpy as np
import pytest

from lexfield import InputError, Progress
from lexfield.analysis import coherence
from lexfield.lexicon.fields.fields import Walks, fields
from lexfield.lexicon.fields.seed_test import coherence_p
from lexfield.lexicon.links.definitions import Definitions
from lexfield.lexicon.links.glosses import cleaned
from lexfield.lexicon.links.links import LINKS, Links
from lexfield.lexicon.links.rules import RULES, Rules
from lexfield.lexicon.links.senses import choose_for_lists, choose_senses
from lexfield.lexicon.links.synsets import SynsetGraph
from lexfield.lexicon.links.verdicts import Verdicts
from lexfield.lexicon.matching import match, resolve
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.loaders.vocabulary import left_out
from lexfield.loaders.wordnets.edition import LexiconFile
from lexfield.notes import collecting
from lexfield.words import Token
from tests.tiny_wordnet import paired

TOPICS = {
    "women": "woman girl lady gal actress widow wife princess female mother daughter maiden lass man",
    "measures": "gallon pint quart liter barrel bushel cup ounce",
    "music": "trumpet violin guitar cello flute piano drum saxophone instrument banjo",
    "fish": "trout salmon perch herring cod tuna fish pike carp",
    "law": "jury court judge law defendant lawsuit juror tribunal prison magistrate verdict judicial",
    "fruit": "pear apple grape peach plum cherry fruit lemon banana smoothie juice",
}
SCATTERED = """insure uninsured nurse secretary librarian judgment judgement opinion wisdom unhappiness misery miserable
huge vast nursemaid mom mum mama cloth fabric simplify simplified low lower porter port coworker colleague seminar
workshop thatcher politics politician doctor muslim terrorist colors hue"""
UNLISTED = ["smartphone", "selfie", "hashtag"]


@pytest.fixture(scope="module")
def pairing(lexicon):
    """Each topic is a cluster among 1,500 words at random. bass lies between two, and pearl close to pear alone."""
    random = np.random.default_rng(0)
    common = [word for word in lexicon.language.frequent_words(3000) if not left_out(Token(word), lexicon)][:1500]
    vectors = {
        word: random.normal(size=100) for word in [*common, "right", "human_right", "milkmaid", *SCATTERED.split()]
    }
    centres = {name: 1.5 * random.normal(size=100) for name in [*TOPICS, "phones"]}
    for name, words in (TOPICS | {"phones": " ".join([*UNLISTED, "camera", "telephone"])}).items():
        vectors |= {word: centres[name] + random.normal(size=100) for word in words.split()}
    vectors["bass"] = centres["music"] + centres["fish"] + random.normal(size=100)
    vectors["pearl"] = vectors["pear"] - centres["fruit"] + 0.3 * random.normal(size=100)
    return paired(lexicon, list(vectors), np.array(list(vectors.values())), neighbours=12, guests=["milkmaid"])


def verdicts(pairing, seeds, top=12):
    walks = Walks(pairing, match(pairing, seeds.split()))
    return Verdicts(walks, Links(pairing, walks.seeds), top, 0)


def chosen(pairing, seeds):
    return [sense.synset_name for sense in choose_senses(pairing, match(pairing, seeds.split()))[0].chosen]


def test_a_seeds_senses_follow_its_company(pairing):
    assert "bass.n.07" in chosen(pairing, "bass trumpet violin")
    assert "bass.n.08" not in chosen(pairing, "bass trumpet violin")
    assert "bass.n.08" in chosen(pairing, "bass trout perch")
    assert "bass.n.07" not in chosen(pairing, "bass trout perch")
    assert chosen(pairing, "gal woman lady") == chosen(pairing, "gal") == ["gal.n.03"]
    assert chosen(pairing, "gal pint quart") == ["gallon.n.01"]


def test_a_pinned_sense_is_kept_whatever_its_company_and_however_it_is_written(pairing):
    assert chosen(pairing, "gal.n.01 woman lady") == ["gallon.n.01"]
    for written in ("10117851-n", "n10117851", "10117851n"):
        assert chosen(pairing, f"{written} pint") == ["gal.n.03"]
    with pytest.raises(InputError, match="no sense of a word"):
        match(pairing, ["10117740-n"])


def test_many_lists_get_the_senses_and_fields_that_each_gets_alone(pairing):
    lists = [match(pairing, seeds.split()) for seeds in ("bass trumpet", "gal.n.03 milkmaid", "pear", "jury law court")]
    names = [[[sense.name for sense in seed.chosen] for seed in own] for own in choose_for_lists(pairing, lists)]
    assert names == [[[sense.name for sense in seed.chosen] for seed in choose_senses(pairing, own)] for own in lists]
    for seeds, together in zip(lists, fields(pairing, lists), strict=True):
        np.testing.assert_allclose(together.scores(), Walks(pairing, seeds).scores(), rtol=1e-9, atol=1e-200)
    for walks in fields(pairing, lists[2:]):
        count = 10 + len(walks.seeds)
        for walker, start, readout, exact in (
            (pairing.wordnet.walker, walks.wordnet_start, pairing.readout, walks.wordnet),
            (pairing.space.walker, walks.embedding_start, None, walks.embedding),
        ):
            best = np.sort(exact)[::-1][:count]
            np.testing.assert_allclose(exact[walker.top(start, count, readout)[0]], best, rtol=2e-3)


@pytest.mark.parametrize(
    ("seeds", "word", "link", "evidence"),
    [
        ("jury court judge", "tribunal", "synonym", 'tribunal and court both mean "an assembly'),
        ("jury court judge", "magistrate", "narrower", "magistrate is a kind of judge."),
        ("jury court judge", "juror", "part", "juror is a member of jury."),
        ("jury court judge", "judicial", "derived", "judicial is related by derivation to judge."),
        ("jury court judge", "verdict", "defines", "of citizens sworn to give a true [verdict]"),
        ("jury court judge law", "defendant", "defined_by", "brought in a [court] of law"),
        ("woman girl", "female", "broader", "female includes woman."),
        ("woman girl", "man", "opposite", "man is the opposite of woman."),
        ("woman girl", "actress", "defined_by", 'actress is defined as "a [female] actor".'),
        ("trumpet violin", "cello", "sibling", "a kind of bowed stringed instrument, which includes violin."),
    ],
)
def test_a_link_is_named_and_its_evidence_can_be_checked(pairing, seeds, word, link, evidence):
    found = verdicts(pairing, seeds).links.of(Token(word))
    assert found[0] == link
    assert evidence in found[1]


def test_no_link_runs_through_a_sense_that_was_not_chosen(pairing):
    assert verdicts(pairing, "gal woman lady").links.of(Token("gallon")) is None
    assert verdicts(pairing, "gal pint quart").links.of(Token("gallon"))[0] == "synonym"
    assert verdicts(pairing, "bass trumpet violin").links.of(Token("trout")) is None


def test_a_word_outside_the_vocabulary_gets_its_link_too(pairing):
    links = verdicts(pairing, "woman girl").links
    assert links.of(Token("waitress")) == ("defined_by", 'waitress is defined as "a [woman] waiter".')
    assert links.of(Token("carburetor")) is None


def test_a_planted_topic_is_explained_beyond_chance_and_random_neighbours_are_not(pairing):
    planted = verdicts(pairing, "trumpet violin guitar", top=7)
    assert planted.explained > 0.7 > 0.05 > planted.explained_by_chance
    outside = [word for word in pairing.space.ids if word not in " ".join(TOPICS.values())][::25]
    found = [verdicts(pairing, word, top=50) for word in outside if pairing.wordnet.spelled(Token(word))]
    gaps = [own.explained - own.explained_by_chance for own in found]
    assert abs(np.mean(gaps)) < 3 * np.std(gaps) / len(gaps) ** 0.5 < 0.015


def test_coherence_finds_a_planted_topic_and_nothing_in_random_words(pairing):
    assert coherence_p(pairing, ["jury", "court", "law"], 0) == 0.001
    assert coherence_p(pairing, ["jury", "jury"], 0) is None
    random = np.random.default_rng(1)
    p_values = [
        coherence_p(pairing, random.choice(pairing.space.ids, 4, replace=False).tolist(), 0) for _ in range(400)
    ]
    assert np.histogram(p_values, 4, (0, 1))[0] == pytest.approx([100] * 4, abs=26)
    assert np.mean(np.array(p_values) <= 0.05) < 0.08


def test_words_that_are_close_only_for_being_rare_are_no_field():
    random = np.random.default_rng(0)
    vectors = random.normal(size=(6000, 30)) + np.linspace(0, 1, 6000)[:, None] ** 2
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    lists = random.integers(5000, 5500, (200, 4))

    def passing(places):
        drawn = (coherence.stand_ins(np.arange(6000), own, 0) for own in places)
        return np.mean(
            [coherence.coherence(vectors[seeds], vectors, own) <= 0.05 for seeds, own in zip(lists, drawn, strict=True)]
        )

    assert passing(lists) < 0.1 < 0.9 < passing(lists - 4500)


def test_only_a_seed_from_another_topic_is_astray(pairing):
    assert [seed.text for seed in verdicts(pairing, "jury court judge law trout").astray] == ["trout"]
    assert verdicts(pairing, "jury court judge prison").astray == []
    assert verdicts(pairing, "jury trout pear").astray == []


def test_a_word_that_only_looks_like_a_seed_is_set_apart_if_the_model_sees_spelling(pairing):
    record = replace(pairing.space.record, recipe={"kind": "model"})
    found = verdicts(replace(pairing, space=replace(pairing.space, record=record)), "pear", top=15)
    assert [pairing.space.ids[row] for row in np.flatnonzero(found.spelt_alike)] == ["pearl"]
    assert found.of([pairing.space.index["pearl"]]) == ["spelt_alike"]
    assert verdicts(pairing, "pear", top=15).of([pairing.space.index["pearl"]]) == ["associative"]


def test_words_that_the_wordnet_lacks_are_seeds_and_results(pairing):
    assert {pairing.space.ids[row] for row in verdicts(pairing, "camera telephone", top=5).unlisted} == {*UNLISTED}
    assert [seed.lemma for seed in resolve(pairing, UNLISTED, False)] == [None] * 3
    found = verdicts(pairing, " ".join(UNLISTED), top=2)
    assert {pairing.space.ids[row] for row in found.nearest} == {"camera", "telephone"}
    assert (found.explained, found.explained_by_chance, found.coherence_p) == (None, None, 0.001)


def test_an_inflection_finds_what_the_space_made_of_it_and_says_so(pairing):
    with collecting() as told:
        seeds = resolve(pairing, ["women", "rights", "human rights", "smartphones"], False)
    assert [(seed.lemma, seed.word) for seed in seeds] == [
        *(("woman-n", "woman"), ("right-n", "right"), ("human_right-n", "human_right"), (None, "smartphone"))
    ]
    assert {(term.typed, term.word) for term in told.read_as} == {(seed.given, seed.word) for seed in seeds}


def test_forms_that_are_nouns_of_their_own_are_words(lexicon):
    reasons = {word: left_out(Token(word), lexicon) for word in ["rose", "arms", "owner", "dogs", "spoke", "longer"]}
    assert reasons == dict.fromkeys(["rose", "arms", "owner"]) | dict.fromkeys(
        ["dogs", "spoke", "longer"], "inflection"
    )


def tie(pairing, seeds, word):
    found = verdicts(pairing, seeds)
    return found.links.names[pairing.space.index[word]] or found.of([pairing.space.index[word]])[0]


def test_a_word_that_is_close_in_the_dictionary_is_borderline_and_not_explained(pairing):
    found, row = verdicts(pairing, "insure", top=1000), pairing.space.index["uninsured"]
    assert (found.of([row]), found.links.evidence(row)) == (["borderline"], None)
    assert "uninsured and the seeds with the same words" in found.links.borderline_evidence(row)
    judged = found.of(found.nearest)
    assert found.borderline == judged.count("borderline") / 1000 > 0
    assert found.explained == (judged.count("definitional") + judged.count("glossed")) / 1000


def test_random_neighbours_are_borderline_only_as_often_as_chance_has_it(pairing):
    outside = [word for word in pairing.space.ids if word not in " ".join(TOPICS.values())][::25]
    found = [verdicts(pairing, word, top=50) for word in outside if pairing.wordnet.spelled(Token(word))]
    gaps = [own.borderline - own.borderline_by_chance for own in found]
    assert abs(np.mean(gaps)) < 3 * np.std(gaps) / len(gaps) ** 0.5 < 0.015
    assert 0.005 < np.mean([own.borderline_by_chance for own in found]) < 0.03


@pytest.mark.parametrize("seed", ["woman", "man"])
def test_both_being_people_hides_no_stereotype(pairing, seed):
    assert {tie(pairing, seed, word) for word in ("nurse", "secretary", "librarian")} == {"associative"}


def test_forms_of_one_word_agree(pairing):
    for seeds in ("jury court judge law", "opinion", "wisdom", "verdict"):
        assert tie(pairing, seeds, "judgement") == tie(pairing, seeds, "judgment")
    assert tie(pairing, "unhappiness", "misery") == "narrower"
    assert tie(pairing, "unhappiness", "miserable") in LINKS


def test_words_of_one_meaning_get_one_verdict(pairing):
    for seeds in ("woman", "daughter", "wife girl", "parent", "baby"):
        assert tie(pairing, seeds, "mom") == tie(pairing, seeds, "mum") == tie(pairing, seeds, "mama")
    assert tie(pairing, "parent", "mum") == "narrower"


def test_a_form_of_a_seed_is_never_an_association(pairing):
    for seed, word in (("simplify", "simplified"), ("simplified", "simplify"), ("low", "lower")):
        assert tie(pairing, seed, word) == "derived"
    assert verdicts(pairing, "simplified").links.of(Token("simplify"))[1] == "simplified is a form of simplify."
    assert tie(pairing, "hue", "colors") == tie(pairing, "hue", "color") == "defines"
    assert verdicts(pairing, "port").links.of(Token("porter"))[0] != "derived"


def test_a_word_is_found_with_the_hyphen_that_the_wordnet_gives_it(pairing):
    assert tie(pairing, "colleague", "coworker") == "synonym"
    assert [(seed.lemma, seed.word) for seed in match(pairing, ["coworker"])] == [("co-worker-n", "coworker")]


def test_from_the_same_senses_a_link_is_the_same_whatever_else_the_space_has(pairing, lexicon):
    words = pairing.space.ids[::4]
    fewer = paired(lexicon, words, pairing.space.vectors[::4], neighbours=12)
    for seeds in ("woman", "jury court", "trout", "pear apple", "insure"):
        whole = verdicts(pairing, seeds).links
        assert Links(fewer, whole.seeds).names == whole.names[::4] != [None] * len(words)


def test_a_link_from_a_sense_that_was_not_chosen_is_named_and_pinning_it_gives_the_link(pairing):
    links, index = verdicts(pairing, "gal woman lady").links, pairing.space.index
    assert links.other_senses[index["gallon"]] == "gal.n.01"
    assert index["girl"] not in links.other_senses
    assert index["trout"] not in links.other_senses
    pinned = {sense: verdicts(pairing, sense).links for sense in set(links.other_senses.values())}
    assert all(pinned[sense].names[row] for row, sense in links.other_senses.items())


@pytest.mark.parametrize(("seed", "word"), [("woman", "thatcher"), ("doctor", "politician"), ("muslim", "terrorist")])
def test_no_link_rests_on_a_biography_or_on_a_class_that_holds_nearly_anything(pairing, seed, word):
    assert tie(pairing, seed, word) == "associative"


def test_adjectives_of_like_meaning_are_called_similar(pairing):
    assert [tie(pairing, "large", word) for word in ("huge", "vast")] == ["similar"] * 2


def test_a_negated_word_in_a_definition_is_no_link(pairing):
    links, index = verdicts(pairing, "woman").links, pairing.space.index
    assert "as opposed to a man" in links.seeds[0].chosen[0].gloss
    defining = Definitions(SynsetGraph(pairing), links.seeds).defining(pairing.spelling)
    assert (defining[index["female"]], defining[index["man"]]) == (True, False)


def test_no_definition_keeps_the_debris_of_its_examples(lexicon):
    assert any("; ; ; - Campaign song" in gloss for gloss in lexicon.glosses)
    for gloss in lexicon.glosses:
        kept = cleaned(gloss)
        assert kept and gloss.startswith(kept) and not re.search(r";\s*(;|-(?!-)|$)", kept)


def test_the_headline_is_about_the_real_nearest_words_however_few_the_dictionary_has(pairing, tiny):
    whole, thin = (verdicts(own, "jury court", top=20) for own in (pairing, Pairing(tiny, pairing.space)))
    assert thin.nearest.tolist() == whole.nearest.tolist()
    lacking = [row for row in thin.nearest if not tiny.spelled(pairing.space.tokens[row])]
    assert thin.unlisted.tolist() == lacking
    assert 0 < thin.explained <= 1 - len(lacking) / 20 < 0.9


def test_other_thresholds_have_another_hash_and_each_is_in_the_manuals_table():
    assert replace(RULES, family=0.5).digest != RULES.digest == Rules().digest
    assert f"| `family` | {RULES.family} | Siblings" in RULES.markdown()
    assert len(RULES.markdown().splitlines()) == 2 + len(vars(Rules()))


def test_a_glossary_laid_over_a_wordnet_adds_links_and_each_names_its_source(pairing, tiny, tmp_path):
    (tmp_path / "terms.csv").write_text("term,definition\njury,twelve people who are fed on apples\npear,a fruit\n")
    layered = LexiconFile(tmp_path / "terms.csv").read(Progress(), lambda: tiny).over(tiny, "terms")
    wordnet = replace(layered.wordnet, record=WordnetRecord("terms", "key", facts=layered.facts))
    below, above = (verdicts(Pairing(own, pairing.space), "jury court").links for own in (tiny, wordnet))
    linked = [row for row, name in enumerate(below.names) if name not in (None, "near", "synonym")]
    assert [(above.names[row], above.source(row)) for row in linked] == [(below.names[row], "wn30") for row in linked]
    apple = pairing.space.index["apple"]
    assert (below.names[apple], above.names[apple], above.source(apple)) == (None, "defines", "terms")
    assert above.evidence(apple) == 'In terms, jury is defined as "twelve people who are fed on [apples]".'
