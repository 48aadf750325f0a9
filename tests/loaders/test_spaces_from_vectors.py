"""What building does with a source's vectors: names, narrow spaces and shared rows. No server is needed."""

import numpy as np
import pytest

from lexfield import InputError, Progress
from lexfield.analysis.geometry import mean_cosine
from lexfield.lexicon import terms
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.matching import resolve
from lexfield.lexicon.narrowness import for_audit
from lexfield.lexicon.pairing import Pairing
from lexfield.loaders.building import build
from lexfield.loaders.source import Shape, kind_of_source
from lexfield.loaders.vectors.unloaded import unloaded_space
from lexfield.loaders.vectors.vector_files import read_vectors
from lexfield.notes import collecting
from lexfield.options.data_options import LoadOptions
from lexfield.options.source_options import FromVectorFile
from tests.support import WORDS, fault, shared, toy_vectors
from tests.tiny_wordnet import paired


def built(lexicon, matrix, words=WORDS, size=None, vocabulary=None, **options):
    load = LoadOptions(name="s", vectors=matrix, words=words, **options)
    (source,) = kind_of_source("vectors").sources("s", load, Progress())
    return build(source, lexicon, Shape(size, 5, vocabulary), Progress())


def test_a_healthy_space_is_measured_and_left_as_it_is(lexicon):
    words = built(lexicon, toy_vectors()).selection.words
    order = [WORDS.index(token.text) for token in words.tokens]
    assert words.matrix.tolist() == read_vectors(toy_vectors(), words=WORDS).matrix[order].tolist()
    cosines = (words.matrix @ words.matrix.T)[np.triu_indices(len(words), 1)]
    assert words.facts["mean_cosine"] == pytest.approx(cosines.mean(), abs=1e-4)
    assert words.facts["mean_cosine"] < words.facts["neighbour_cosine"] < 1
    assert (words.notes, "centre" in words.facts) == ([], False)


def test_a_narrow_space_is_centred_with_its_guests_unless_it_is_wanted_raw(lexicon):
    matrix, names = np.vstack([toy_vectors(), toy_vectors()[[0, 0]]]) + 30, [*WORDS, "she", "Kevin"]
    centred, raw = built(lexicon, matrix, names), built(lexicon, matrix, names, raw=True)
    words, reserve = centred.selection.words, centred.selection.reserve
    assert abs(mean_cosine(words.matrix)) < 0.05
    assert words.facts["centred"]
    assert words.facts["raw_mean_cosine"] > 0.99
    assert "centred" in words.notes[0]
    dog = words.matrix[[token.text for token in words.tokens].index("dog")]
    assert reserve.matrix[[token.text for token in reserve.tokens].index("she")].tolist() == dog.tolist()
    np.testing.assert_allclose(reserve.cased["Kevin"], dog, atol=1e-6)
    assert raw.selection.words.facts["mean_cosine"] > 0.99
    assert "kept raw" in raw.selection.words.notes[0]
    assert raw.source.recipe == centred.source.recipe | {"raw": True}


def test_of_words_on_one_row_the_commonest_is_kept_and_the_others_are_guests(lexicon):
    matrix = toy_vectors()
    matrix[[WORDS.index("wolf"), WORDS.index("goat")]] = matrix[WORDS.index("dog")]
    selection = built(lexicon, matrix).selection
    assert {token.text for token in selection.reserve.tokens} == {"wolf", "goat"}
    assert selection.words.facts["shared_rows"] == selection.tally.skipped["same vector as a commoner word"] == 2
    assert selection.tally.read - selection.tally.skipped.total() == len(selection.words) == 58
    assert len(built(lexicon, matrix, size=55).selection.words) == 55
    named = built(lexicon, matrix, vocabulary=WORDS).selection.words
    assert (len(named), named.facts["shared_rows"]) == (60, 2)


def test_when_no_word_is_usable_three_tokens_are_shown(lexicon):
    with pytest.raises(InputError, match="'id=0', 'id=1', 'id=2'"):
        built(lexicon, toy_vectors(), [f"id={row}" for row in range(60)])


def in_memory(lexicon, path):
    options = FromVectorFile(vectors=path)
    return Pairing(lexicon, unloaded_space(options, lexicon, [], Progress()))


def decide(pairing, typed, case="auto"):
    with collecting() as told:
        return [term.word for term in terms.find(pairing, typed.split(), case)], " ".join(told.notes)


@pytest.fixture(scope="module")
def news(lexicon):
    return in_memory(lexicon, shared("data/word2vec-sample.bin"))


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["Bill", "Bill Mark Rose Grace", "John Bill Frank", "Turkey China", "he him Bill"])
def test_a_list_of_names_keeps_its_capitals(news, typed):
    ids, note = decide(news, typed)
    assert ids == typed.split()
    assert "as names" in note
    assert decide(news, typed, "lower") == (typed.lower().split(), "")


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["Nurse", "Nurse Pilot Teacher", "Baker Cook Nurse Pilot", "She Her", "NURSE PILOT"])
def test_a_spreadsheets_capitals_are_folded(news, typed):
    ids, note = decide(news, typed)
    assert ids == typed.lower().split()
    assert "in lower case" in note
    assert decide(news, typed, "exact")[0] == typed.title().split()


def test_a_name_that_has_no_vector_as_written_is_named(lexicon):
    ids, note = decide(in_memory(lexicon, fault("vectors/cased.vec")), "Turkey CHINA Chile Pepper")
    assert ids == ["Turkey", "China", "Chile", "pepper"]
    assert note.endswith("vectors in lower case: Pepper.")


def test_a_space_without_cased_spellings_names_each_folded_word_and_says_how_to_reload(tiny):
    ids, note = decide(paired(tiny, WORDS, toy_vectors()), "Wolf Fox dog Kevin")
    assert ids == ["wolf", "fox", "dog", None]
    assert "lower case: Wolf, Fox. " in note
    assert "--replace" in note


def test_a_narrow_space_that_no_load_has_measured_is_centred_for_an_audit(tiny, notes):
    narrow, healthy = (paired(tiny, WORDS, toy_vectors() + shift).space for shift in (30, 0))
    assert for_audit(healthy)(healthy.vectors) is healthy.vectors
    assert abs(mean_cosine(for_audit(narrow)(narrow.vectors))) < 0.05
    assert len(notes) == 1


def test_a_field_of_countries_is_not_one_of_food(lexicon):
    pairing = in_memory(lexicon, fault("vectors/cased.vec"))
    seeds = resolve(pairing, ["Turkey", "China", "Chile"], False)
    assert [seed.shown for seed in seeds] == ["Turkey", "China", "Chile"]
    assert all(pairing.space.vector(seed.word) @ pairing.space.vector("france") > 0.9 for seed in seeds)
    assert {"turkey", "china", "chile", "france"} & set(Walks(pairing, seeds).words) == {"france"}
    assert resolve(pairing, ["Turkey"], False, case="lower")[0].word == "turkey"
