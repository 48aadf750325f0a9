import gzip
import tracemalloc
import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexfield import InputError
from lexfield.loaders.vectors import vector_files
from lexfield.loaders.vectors.vector_files import read_vectors
from lexfield.words import Token
from tests.support import WORDS, binary_vectors, fault, text_vectors
from tests.vector_forms import ACCEPTED, BARE, BINARY, CSV, GLOVE, MATRIX, REFUSED, TEXT, npy, zipped


@pytest.fixture
def read(tmp_path):
    def read(content, wanted=None, **options):
        (tmp_path / "vectors.dat").write_bytes(content)
        return read_vectors(tmp_path / "vectors.dat", wanted, **options)

    return read


def by_word(vectors):
    return {token.id: row.tolist() for token, row in zip(vectors.tokens, vectors.matrix, strict=True)}


def unit(matrix):
    return matrix / np.linalg.norm(matrix.astype(float), axis=1, keepdims=True)


@pytest.mark.parametrize("form", ACCEPTED)
def test_every_accepted_form_gives_the_same_vectors_to_the_bit(read, form):
    content, options = ACCEPTED[form]
    found = by_word(read(content, **options))
    assert found == by_word(read_vectors(MATRIX, words=WORDS))
    np.testing.assert_allclose([found[word] for word in WORDS], unit(MATRIX), atol=1e-7)


@pytest.mark.parametrize("form", ["word2vec text", "CRLF", "CR", "binary", "binary without newlines"])
def test_rows_may_straddle_the_blocks_in_which_a_file_is_read(read, form, monkeypatch):
    whole = by_word(read(ACCEPTED[form][0]))
    monkeypatch.setattr(vector_files, "BLOCK", 211)
    assert by_word(read(ACCEPTED[form][0])) == whole


@pytest.mark.parametrize("form", REFUSED)
def test_every_refused_form_names_the_file_and_the_cause(read, form):
    content, cause = REFUSED[form]
    with pytest.raises(InputError, match=r"vectors\.dat") as error:
        read(content)
    assert cause in str(error.value)


def test_a_broken_row_is_refused_even_if_its_word_is_not_wanted(read):
    with pytest.raises(InputError, match="line 9"):
        read(REFUSED["text among numbers"][0], lambda text, row: False)


@pytest.mark.parametrize("header", [True, False])
def test_odd_tokens_are_words(read, header):
    tokens = ["new york", "a\u00a0b", "c\u0085d", "null", "nan", "true", ". . .", "route 66", "#", '"', "1990"]
    found = by_word(read(text_vectors(tokens, MATRIX[:11], header)))
    assert list(found) == ["new_york", "a_b", "c_d", "null", "nan", "true", "._._.", "route_66", "#", '"', "1990"]
    np.testing.assert_allclose(list(found.values()), unit(MATRIX[:11]), atol=1e-7)


def test_tags_in_any_style_name_one_lemma(read):
    tokens = ["dog_NOUN", "dog|VERB", "red-a", "ice_cream_NOUN", "she_PRON", "New_York"]
    assert read(text_vectors(tokens, MATRIX[:6])).tokens == [
        *(Token("dog", "n"), Token("dog", "v"), Token("red", "a")),
        *(Token("ice_cream", "n"), Token("she", "x"), Token("new_york")),
    ]


def test_a_stray_hyphen_does_not_make_an_untagged_file_tagged(read):
    assert read(text_vectors(["double-a", *WORDS[1:]], MATRIX)).tokens[0] == Token("double-a")


@pytest.mark.parametrize("write", [text_vectors, binary_vectors])
def test_unusable_rows_are_skipped_and_counted(read, write):
    tokens = ["Dog", "dog", "dog", "zero", "hole", "cafX", unicodedata.normalize("NFD", "café")]
    matrix = MATRIX[:7].copy()
    matrix[3], matrix[4, 2] = 0, np.nan
    vectors = read(write(tokens, matrix).replace(b"cafX", b"caf\xc3"))
    assert list(by_word(vectors)) == ["dog", "café"]
    np.testing.assert_allclose(vectors.matrix, unit(matrix[[1, 6]]), atol=1e-7)
    assert vectors.tally.read == 7
    assert vectors.tally.skipped == {
        "repeated token": 1,
        "zero or NaN vector": 2,
        "token cut mid-character": 1,
        "another spelling of a word": 1,
    }


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("prefixed.vec", None),
        ("r-write-csv.csv", None),
        ("r-write-table.txt", None),
        ("projector/vecs.tsv", "meta.tsv"),
    ],
)
def test_other_tools_exports_give_the_words_of_the_clean_file(name, words):
    path = fault(f"vectors/{name}")
    found = read_vectors(path, words=words and path.with_name(words))
    assert by_word(found) == by_word(read_vectors(fault("vectors/clean.vec")))


def test_conceptnet_gives_the_language_asked_for_and_counts_rows_within_it(read):
    content = ACCEPTED["ConceptNet"][0]
    assert read(content, language="de").matrix.tolist() == (-read(content).matrix).tolist()
    first = read(content, lambda text, row: row < 2)
    assert list(by_word(first)) == WORDS[:2]
    assert first.tally.skipped["in another language"] == 60


def test_awkward_words_survive_a_table(read):
    tokens = ["new york", "a,b", 'say"', "1990", "nan", "route 66", "café", "#", "x;y"]
    frame = pd.DataFrame(MATRIX[:9], index=tokens)
    for options in ({}, {"sep": "\t"}, {"sep": " "}, {"sep": ";", "decimal": ","}, {"header": False}):
        found = by_word(read(frame.to_csv(**options).encode()))
        assert list(found) == [token.replace(" ", "_") for token in tokens], options
        np.testing.assert_allclose(list(found.values()), unit(MATRIX[:9]), atol=1e-7)


@pytest.mark.parametrize("listing", ['\n"\n,\n', "word\tcount\n\t\ndog\t3\ncat\t2\nant\t1\n"])
def test_the_projectors_words_may_be_any_token_or_a_table(read, tmp_path, listing):
    (tmp_path / "meta.tsv").write_text(listing)
    found = by_word(read(b"\n".join(BARE.split(b"\n")[:3]), words=tmp_path / "meta.tsv"))
    assert list(found) == (["dog", "cat", "ant"] if "dog" in listing else ['"', ","])
    np.testing.assert_allclose(list(found.values())[-1], unit(MATRIX)[2], atol=1e-7)


def test_words_must_fit_the_rows_that_they_name(read):
    with pytest.raises(InputError, match="60 rows, but there are 59 words"):
        read(BARE, words=WORDS[1:])
    with pytest.raises(InputError, match="has words of its own"):
        read(GLOVE, words=WORDS)


def test_nlpl_phrases_are_phrases(read):
    assert read(text_vectors(["supreme::court_NOUN"], MATRIX[:1])).tokens == [Token("supreme_court", "n")]


def test_a_control_byte_in_one_binary_token_skips_that_token(read):
    vectors = read(binary_vectors(["d\x01g", *WORDS[1:]], MATRIX))
    assert list(by_word(vectors)) == WORDS[1:]
    assert vectors.tally.skipped == {"control byte in the token": 1}


def test_capitalised_spellings_keep_their_own_vectors(read):
    vectors = read(text_vectors(["Bill", "bill", "BILL", "New York", "dog"], MATRIX[:5]))
    np.testing.assert_allclose(vectors.matrix, unit(MATRIX[[1, 3, 4]]), atol=1e-7)
    assert list(vectors.cased) == ["Bill", "BILL", "New_York"]
    np.testing.assert_allclose(list(vectors.cased.values()), unit(MATRIX[[0, 2, 3]]), atol=1e-7)


def test_another_encoding_is_read_when_it_is_named(read):
    content = text_vectors(["naïve", "café"], MATRIX[:2]).decode().encode("cp1252")
    assert list(by_word(read(content, encoding="cp1252"))) == ["naïve", "café"]


@pytest.mark.parametrize("listing", ["#\n,\nword\n", "\ufeff#\r\n,\r\nword\r\n\r\n"])
def test_the_words_of_an_array_are_taken_line_by_line(read, tmp_path, listing):
    (tmp_path / "words.txt").write_bytes(listing.encode())
    assert list(by_word(read(npy(MATRIX[:3]), words=tmp_path / "words.txt"))) == ["#", ",", "word"]


def test_the_words_of_an_array_may_be_a_column(read, tmp_path):
    (tmp_path / "words.csv").write_text("count;Word\n5;dog\n4;cat\n")
    assert list(by_word(read(npy(MATRIX[:2]), words=tmp_path / "words.csv"))) == ["dog", "cat"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (npy(MATRIX[:-1]), "59 rows, but there are 60 words"),
        (npy(MATRIX)[:-9], "fewer"),
        (npy(MATRIX[0]), "a row for each word"),
        (npy(np.array([[{}]] * 60, dtype=object)), "pickled objects"),
    ],
    ids=["short", "cut", "flat", "objects"],
)
def test_arrays_that_do_not_fit_their_words_are_refused(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, words=WORDS)


def test_memory_follows_the_words_kept_and_not_the_file(tmp_path):
    numbers = b" 0.123456" * 100 + b"\n"
    with (tmp_path / "big.txt").open("wb") as file:
        file.writelines(b"w%d" % row + numbers for row in range(60_000))
    tracemalloc.start()
    vectors = read_vectors(tmp_path / "big.txt", lambda text, row: row % 1000 == 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(vectors) == 60
    assert peak < (tmp_path / "big.txt").stat().st_size / 5


letters = st.characters(categories=["Ll", "Lo"]).filter(lambda c: unicodedata.normalize("NFC", c.lower()) == c)


@given(
    words=st.lists(st.text(letters, min_size=1, max_size=6), min_size=1, max_size=9, unique=True),
    width=st.integers(2, 40),
    seed=st.integers(0, 2**32 - 1),
    scale=st.sampled_from([1e-12, 1, 1e12]),
    form=st.sampled_from(["header", "bare", "tabs", "binary", "packed binary"]),
    packed=st.booleans(),
)
def test_any_valid_file_comes_back_as_it_was_written(read, words, width, seed, scale, form, packed):
    matrix = (scale * np.random.default_rng(seed).normal(size=(len(words), width))).astype(np.float32)
    if "binary" in form:
        content = binary_vectors(words, matrix, b"\n" * (form == "binary"))
    else:
        content = text_vectors(words, matrix, form != "bare", "\t" if form == "tabs" else " ")
    vectors = read(gzip.compress(content) if packed else content)
    assert [token.text for token in vectors.tokens] == [unicodedata.normalize("NFC", word) for word in words]
    np.testing.assert_allclose(vectors.matrix, unit(matrix), atol=1e-6)


@st.composite
def damaged(draw):
    content = bytearray(
        draw(st.sampled_from([TEXT, CSV, GLOVE, BINARY, gzip.compress(TEXT), zipped(a=TEXT), npy(MATRIX)]))
    )
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.one_of(st.integers(0, 130), st.integers(0, len(content)), st.integers(-90, -1)))
        content[start : start + draw(st.sampled_from([0, 1, 2, 9999]))] = draw(st.binary(max_size=3))
    return bytes(content)


@settings(max_examples=600)
@given(st.one_of(st.binary(max_size=80), st.text("0123456789 .-+eE\n\t\rna", max_size=60).map(str.encode), damaged()))
def test_any_bytes_either_load_as_unit_vectors_or_raise_our_own_error(read, content):
    try:
        vectors = read(content, words=WORDS if content.startswith(b"\x93NUMPY") else None)
    except InputError as error:
        assert "vectors.dat" in str(error)
    else:
        np.testing.assert_allclose(np.linalg.norm(vectors.matrix, axis=1), 1, atol=1e-5)
        assert vectors.tally.read == len(vectors) + vectors.tally.skipped.total()
