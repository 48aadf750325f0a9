"""The word that was typed is the word that is measured, or the result says what stood for it."""

import numpy as np
import pytest

from lexfield.errors import MissingWords
from lexfield.lexicon import terms
from lexfield.lexicon.matching import resolve
from lexfield.notes import Term, collecting
from tests.support import cli, cli_json
from tests.tiny_wordnet import paired

TOPICS = [
    "bank loan credit money doctor engineer",
    "park garden gate door man woman leaf root tree storm stormy",
    "arm leg hand foot",
    "judge court darwin plumber",
    "arms weapon gun rifle",
    "box golf opera nurse cooperation social_media",
]
GUESTS = ["banks", "laon", "docter", "enginer", "smartphone", "social_network_site", "socail_media"]
GUESTS += ["plumer", "acress", "waterbed", "jenn"]


def pairing_of(lexicon, embeds):
    random = np.random.default_rng(0)
    vectors = {}
    for topic, centre in zip(TOPICS, random.normal(size=(len(TOPICS), 30)), strict=True):
        vectors |= {word: centre + 0.3 * random.normal(size=30) for word in topic.split()}
    vectors |= {word: random.normal(size=30) for word in GUESTS}
    pairing = paired(lexicon, list(vectors), np.array(list(vectors.values())), guests=GUESTS)
    pairing.space.guests.embeds = embeds
    return pairing


@pytest.fixture(scope="module")
def model(lexicon):
    return pairing_of(lexicon, embeds=True)


@pytest.fixture(scope="module")
def from_file(lexicon):
    return pairing_of(lexicon, embeds=False)


def read(pairing, typed, skip_missing=False):
    with collecting() as told:
        seeds = resolve(pairing, typed.split(","), skip_missing)
    return " ".join(str(seed.lemma) for seed in seeds), [(term.typed, term.word) for term in told.read_as]


@pytest.mark.parametrize(
    ("typed", "lemmas", "read_as"),
    [
        ("banks,loans,credit", "bank-n loan-n credit-n", [("banks", "bank"), ("loans", "loan")]),
        ("parks,gates,men", "park-n gate-n man-n", [("parks", "park"), ("gates", "gate"), ("men", "man")]),
        ("leaves,tree", "leaf-n tree-n", [("leaves", "leaf")]),
        ("arms,leg,foot", "arm-n leg-n foot-n", [("arms", "arm")]),
        ("arms,gun,rifle", "arms-n gun-n rifle-n", []),
        ("banks-n,credit", "banks-n credit-n", []),
        ("Banks", "bank-n", [("Banks", "bank")]),
        ("Banks,loans,credit", "bank-n loan-n credit-n", [("Banks", "bank"), ("loans", "loan")]),
        ("Banks,Loans,Credit", "bank-n loan-n credit-n", [("Banks", "bank"), ("Loans", "loan")]),
        ("Judges,courts", "judge-n court-n", [("Judges", "judge"), ("courts", "court")]),
        ("Judges,Courts", "judge-n court-n", [("Judges", "judge"), ("Courts", "court")]),
        ("Banks,Darwin,credit", "bank-n darwin-n credit-n", [("Banks", "bank")]),
        ("Banks,Darwin", "banks-n darwin-n", []),
        ("Banks-n,credit", "banks-n credit-n", []),
        ("co-operation", "cooperation-n", [("co-operation", "cooperation")]),
        ("storm*", "storm-n stormy-a", [("storm*", "storm"), ("storm*", "stormy")]),
    ],
)
def test_a_plural_is_the_common_word_unless_it_is_pinned_and_the_result_says_so(model, typed, lemmas, read_as):
    assert read(model, typed) == (lemmas, read_as)


def test_another_word_of_the_dictionary_never_stands_in_for_a_target(from_file):
    found = terms.find(from_file, ["golf", "boxing", "nurses"])
    assert found == [Term("golf", "golf"), Term("boxing", None), Term("nurses", "nurse", "base form")]


def test_a_model_gives_no_vector_to_a_slip_unless_a_tag_insists(model):
    found = terms.find(model, ["enginer", "docter", "socail media", "smartphone", "laon-n"])
    assert [term.word for term in found] == [None, None, None, "smartphone", "laon"]
    assert [seed.word for seed in resolve(model, ["bank", "laon", "credit"], True)] == ["bank", "credit"]


def test_a_target_that_only_a_model_vouches_for_is_named_with_what_it_may_have_meant(model, from_file, notes):
    typed = ["plumer", "acress", "waterbed", "smartphone", "Jenn", "laon-n", "banks"]
    assert all(term.word for term in terms.find(model, typed, "auto"))
    (note,) = (note for note in notes if note.startswith("Measured"))
    assert [word for word in typed if word in note] == ["plumer", "acress", "waterbed"]
    assert "plumer (plumber" in note
    notes.clear()
    terms.find(from_file, ["plumer"], "auto")
    assert not notes


def test_exact_case_insists_on_a_name(model):
    assert resolve(model, ["Banks", "credit"], False, case="exact")[0].lemma == "banks-n"


def test_a_file_s_own_words_are_no_slips_as_targets_and_its_phrases_are_seeds(from_file, model):
    assert terms.find(from_file, ["docter"]) == [Term("docter", "docter")]
    assert resolve(from_file, ["social network site"], False)[0].word == "social_network_site"
    with pytest.raises(MissingWords, match="commas"):
        resolve(model, ["social network site"], False)


def test_two_swapped_letters_are_offered_the_word_that_was_meant(model):
    for word in ("bank", "loan", "park", "gate", "golf", "hand"):
        slip = word[0] + word[2] + word[1] + word[3]
        with pytest.raises(MissingWords) as caught:
            resolve(model, [slip], False)
        assert caught.value.suggestions[slip][0] == word


@pytest.mark.parametrize(
    "command",
    [
        "field dogs cat --nulls 0",
        "explain cat horse --word dogs",
        "contrast apple --versus jury --targets dogs,cat,cow",
        "weat --x dogs,cat --y apple,pear --a cow --b plum",
        "compare dogs cat --against toy",
        "classes expand dogs cat horse",
    ],
)
def test_every_command_lists_what_it_measured_in_place_of_what_was_typed(toy, command):
    answer = cli_json(*command.split(), "--space", toy)
    assert answer["read_as"] == [{"typed": "dogs", "word": "dog", "why": "base form"}]
    assert "Read dogs as dog." in answer["notes"]


def test_compare_expands_a_pattern(toy):
    answer = cli_json("compare", "law*", "--space", toy, "--against", toy)
    assert [seed["word"] for seed in answer["seeds"]] == ["law", "lawsuit", "lawyer"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "contrast woman --versus man --targets nurse,plumer",
        "weat --x plumer,pilot --y nurse,dancer --a man --b woman",
        "classes expand nurse pilot plumer",
    ],
)
def test_no_command_measures_a_misspelt_word_in_silence(graph, command):
    assert "plumer (plumber" in cli(*command.split()).stderr
