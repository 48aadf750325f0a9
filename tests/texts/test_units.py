import numpy as np
import pandas as pd
import pytest

from lexfield.errors import InputError
from lexfield.loaders.corpora.metadata import matching
from lexfield.texts.units import UnitUnclear, design, metadata_table, units

EACH = np.arange(48)
SEX, PEOPLE = np.where(EACH < 24, "F", "M"), [f"p{number}" for number in EACH // 4]


def table(**columns):
    rows = pd.DataFrame(columns).map(str).to_dict("records")
    return metadata_table([f"d{number}" for number in range(len(rows))], rows)


def unit(by="sex", named=None, **columns):
    rows = table(sex=SEX, year=1900 + EACH // 2, genre=["poem", "play"] * 24, **columns)
    return design(rows, by, named, []).unit_name


def test_the_unit_is_a_column_that_names_the_producer_or_else_the_document():
    assert unit(**{"author-name": PEOPLE, "author-birth": EACH // 8}) == "author-name"
    assert unit(speaker=EACH // 2, country=PEOPLE) == "country"
    assert unit() is unit(author=EACH) is None


def test_one_author_in_each_group_is_one_unit_unless_authors_are_compared():
    assert unit(author=SEX) == "author"
    assert unit("author", author=PEOPLE, author_id=EACH // 4) is None


@pytest.mark.parametrize(
    "columns",
    [{"who_else": PEOPLE}, {"school": [f"s{number}" for number in EACH // 12]}, {"country": SEX, "user": PEOPLE}],
)
def test_a_column_that_may_be_a_source_is_asked_about(columns):
    with pytest.raises(UnitUnclear, match="--unit"):
        unit(**columns)
    assert unit(named="document", **columns) == "document"


def test_without_groups_no_small_column_is_taken_for_the_unit():
    rows = table(sex=["F"] * 5 + ["M"] * 95, topic=[f"t{number % 12}" for number in range(100)])
    codes, name = units(rows, np.zeros(100, dtype=int), None, [])
    assert (len(set(codes)), name) == (100, None)


def chosen(cells, where):
    documents = [(str(cell), "", {"x": str(cell)} if cell else {}, False) for cell in cells]
    return [cell for cell, passed in zip(cells, matching(documents, [where]), strict=True) if passed]


def test_a_column_is_numbers_or_dates_as_a_whole():
    assert chosen([104105, 4000, 188876], "x>=5000") == chosen([104105, 188876, 4000], "x>=5000") == [104105, 188876]
    assert chosen([104105, 4000, 6000], "x>=5000") == [104105, 6000]
    assert chosen([199412, 199503, None], "x>=1995") == [199503]
    assert chosen([1994, 19950301, "NA"], "x<=1995") == [1994, 19950301]
    assert chosen(["3/5/1950", "13/2/1950"], "x>1950-04-01") == ["3/5/1950"]
    with pytest.raises(InputError, match="needs numbers, or dates"):
        chosen(["3/5/1950", "4/2/1950"], "x>1950-04-01")
    counts = design(table(words=[104105, 4000, 6000]), "words", None, [], split=["5000"])
    assert counts.group.tolist() == [1, 0, 1]


def test_na_asks_for_the_blanks_unless_it_is_a_value():
    assert chosen(["NA", None, "ZA"], "x=NA") == ["NA"]
    assert chosen(["Eliot", None], "x=NA") == [None]
