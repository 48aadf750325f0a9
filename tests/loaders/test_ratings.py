import numpy as np
import pytest

from lexfield.errors import InputError
from lexfield.loaders.lists.ratings import read_word_ratings


@pytest.fixture
def read(tmp_path):
    def ratings(text, column=None):
        (tmp_path / "ratings.csv").write_text(text, encoding="utf-8")
        return read_word_ratings(tmp_path / "ratings.csv", column, None)

    return ratings


@pytest.mark.parametrize(
    "text",
    [
        "word,male,class\nnurse,0,4.5\nAmy,12.5,\n",
        "A survey of 2019\n\nword;male;class\nnurse;0;4,5\nAmy;12,5;NA\nnurse;0;4,5\n",
        '"","occupation","male","class","remark"\n"1","nurse",0%,4.5,"x y"\n"2","Amy",12.5%,NA,""\n',
    ],
)
def test_every_column_of_numbers_is_a_scale_and_a_zero_is_a_rating(read, text):
    found = read(text)
    assert (list(found.index), list(found)) == (["nurse", "Amy"], ["male", "class"])
    np.testing.assert_array_equal(found, [[0, 4.5], [12.5, np.nan]])


def test_column_names_the_ratings_or_the_words(read):
    assert list(read("word,male,class\nnurse,1,2\ncook,3,4\n", "class")) == ["class"]
    assert list(read("job,sector,pay\nnurse,health,2\ncook,food,4\n", "job").index) == ["nurse", "cook"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("nurse,1\ncook,2\njudge,high\n", "line 4: 'high' is not a plain number"),
        ('nurse,"1,234"\ncook,987\n', "line 2: 1,234 may have decimals or thousands"),
        ("nurse,1\nnurse,2\n", "line 3: 'nurse' is rated again"),
        ("nurse,1\n,2\ncook,3\n", "line 3: the word is missing"),
        ("nurse,1\ncook,2,5\n", "line 3: it has more cells"),
        ("nurse,low\ncook,high\n", "no column of numbers"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_line(read, rows, cause):
    with pytest.raises(InputError, match=cause):
        read(f"word,pay\n{rows}")


def test_numbers_come_back_as_they_were_written(read):
    values = np.random.default_rng(0).normal(size=40) * 10.0 ** np.arange(-20, 20)
    rows = "".join(f"word{'x' * place},{value!r}\n" for place, value in enumerate(values.tolist(), 1))
    assert read(f"word,size\n{rows}")["size"].tolist() == values.tolist()


def test_a_column_of_ratings_is_in_one_notation(read):
    assert read("word;pay\nnurse;1,200\ncook;1,200,000\n")["pay"].tolist() == [1_200, 1_200_000]
    assert read("word,class\nnurse,4.531\ncook,2.250\n")["class"].tolist() == [4.531, 2.25]
    with pytest.raises(InputError, match="line 2: 45,000 may have decimals or thousands"):
        read("word;pay\nnurse;45,000\ncook;31,500\n")
