"""`inspect` shows what a dictionary, a wordnet or a vector file holds, and says when it has read only a part."""

import pytest

from lexfield.errors import InputError
from lexfield.features.data.inspection import inspect_dictionary, inspect_lexicon, inspect_vectors
from lexfield.loaders.vectors import vector_files
from lexfield.loaders.wordnets import sample
from lexfield.options.data_options import InspectOptions
from tests.support import fault
from tests.wordnet_forms import lmf


def test_a_dictionary_shows_its_layout_categories_and_unread_columns():
    found = inspect_dictionary(InspectOptions(dictionary=fault("reading/marks-by-name/table.csv"), show=1))
    assert found.layout == "general-inquirer"
    assert found.columns == [("Positiv", 2, ["KIND"]), ("Negativ", 2, ["CRUEL"]), ("Weak", 2, ["FAIL"])]
    assert [each.what for each in found.left_out] == ["the column Source"]


def test_a_large_glossary_is_sampled(tmp_path, monkeypatch):
    path = tmp_path / "a.csv"
    path.write_text("term,definition\n" + "".join(f"word{number},some common thing\n" for number in range(100)))
    whole = inspect_lexicon(InspectOptions(lexicon=path))
    assert (whole.layout, whole.words, whole.sampled) == ("glossary", 100, False)
    monkeypatch.setattr(sample, "SAMPLE_BYTES", 500)
    part = inspect_lexicon(InspectOptions(lexicon=path))
    assert part.sampled and part.words < 100 and part.first == whole.first


def test_a_sample_of_lmf_has_its_first_words_definitions(tmp_path, monkeypatch):
    path = tmp_path / "a.xml"
    path.write_text(lmf().replace("</LexicalResource>", " " * 2000 + "</LexicalResource>"))
    monkeypatch.setattr(sample, "SAMPLE_BYTES", 2400)
    part = inspect_lexicon(InspectOptions(lexicon=path))
    assert part.sampled and part.words < 6
    assert part.first[1]["definition"] == "a pet that barks"


def test_vectors_show_their_first_words_as_they_are_read(tmp_path, monkeypatch):
    path = tmp_path / "a.vec"
    path.write_text("3 2\nDog_NOUN 1 0\nrun_VERB 0 1\ncat_NOUN 1 1\n")
    whole = inspect_vectors(InspectOptions(vectors=path))
    assert (whole.layout, whole.words, whole.sampled) == ("word2vec text", 3, False)
    assert whole.first[0] == {"token": "Dog_NOUN", "word": "dog", "pos": "n"}
    monkeypatch.setattr(vector_files, "SAMPLE_ROWS", 2)
    part = inspect_vectors(InspectOptions(vectors=path))
    assert part.sampled and "has 3 rows. Only the first 2" in part.findings[1]


@pytest.mark.parametrize("part", ["", "vocab", "vocab/vectors"])
def test_a_spacy_model_is_refused_with_the_way_to_export_it(part):
    folder = fault("reading/spacy-folder/pipeline")
    with pytest.raises(InputError, match=r"(?s)spaCy.*key2row.*--words words.txt"):
        vector_files.read_vectors(folder / part, words=folder / "vocab/strings.json")
