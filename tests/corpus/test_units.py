import re

import numpy as np
import pandas as pd
import pytest

from lexfield.analysis.permutation_tests import group_contrast
from lexfield.corpus.controls import controls_of
from lexfield.corpus.grouping import named_pair
from lexfield.corpus.samples import Sample
from lexfield.corpus.units import UnitUnclear, design, metadata_table, refuse_far_values, units
from lexfield.errors import InputError
from lexfield.loaders.corpora.metadata import matching

EACH = np.arange(48)
SEX, PEOPLE = np.where(EACH < 24, "F", "M"), [f"p{number}" for number in EACH // 4]


def table(**columns):
    rows = pd.DataFrame(columns).map(str).to_dict("records")
    return metadata_table([f"d{number}" for number in range(len(rows))], rows)


def unit(by="sex", named=None, **columns):
    rows = table(sex=SEX, year=1900 + EACH // 2, genre=["poem", "play"] * 24, **columns)
    return design(rows, by, named).unit_name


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


def test_without_groups_a_column_that_may_be_a_source_is_asked_about_and_a_kind_is_not():
    together, kinds = np.zeros(100, dtype=int), {"sex": ["F"] * 5 + ["M"] * 95}
    codes, name = units(table(**kinds), together, None)
    assert (len(set(codes)), name) == (100, None)
    with pytest.raises(UnitUnclear, match="--unit book"):
        units(table(**kinds, book=[f"b{number // 15}" for number in range(100)]), together, None)


def blanked(rows, column, blank):
    return rows.assign(**{column: rows[column].where(~blank)})


def test_documents_without_an_author_are_one_unit_unless_they_are_most():
    rows = table(sex=SEX, author=PEOPLE)
    assert len(set(design(blanked(rows, "author", EACH % 24 < 8), "sex", None).unit)) == 9
    assert len(set(design(blanked(table(sex=SEX, author=EACH), "author", EACH < 10), "sex", None).unit)) == 39
    with pytest.raises(UnitUnclear, match="author is blank in 40 of 48"):
        design(blanked(rows, "author", EACH % 24 < 20), "sex", None)
    with pytest.raises(UnitUnclear, match="--unit book"):
        design(blanked(table(sex=SEX, book=PEOPLE), "book", EACH % 24 < 12), "sex", None)


@pytest.mark.parametrize(("planted", "least", "most"), [(0, 0, 0.1), (3, 0.9, 1)])
@pytest.mark.parametrize("whole_authors", [True, False])
def test_chapters_without_an_author_make_no_finding_and_hide_none(whole_authors, planted, least, most):
    random, author, found = np.random.default_rng(0), np.arange(240) // 10, []
    for trial in range(100):
        side, blank = (random.permutation(24) % 2)[author], author < 6 if whole_authors else random.random(240) < 0.25
        plan = design(blanked(table(side=side, author=author), "author", blank), "side", None)
        sample = Sample.of(plan, np.full(240, 50), None)
        assert (sample.tested == ~blank).all()
        scores = random.normal(size=24)[author] + 0.3 * random.normal(size=240) + planted * side
        means = sample.gather @ scores / sample.gather.sum(axis=1)
        found.append(group_contrast(means[:, None], sample.cells, 99, trial).p_value <= 0.05)
    assert least <= np.mean(found) <= most


def test_stretches_are_runs_of_documents_within_a_group():
    plan = design(table(half=np.arange(400) // 200), "half", "stretch")
    assert (pd.factorize(plan.unit)[0] == np.arange(400) // 5).all()


def test_between_names_two_groups_in_any_case():
    assert named_pair(["F", "M"], ["m", "f"]) == (1, 0)
    assert named_pair(["a", "A"], ["a", "A"]) == (0, 1)
    with pytest.raises(InputError, match="--between names F twice"):
        named_pair(["F", "M"], ["F", "f"])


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
    counts = design(table(words=[104105, 4000, 6000]), "words", None, split=["5000"])
    assert counts.group.tolist() == [1, 0, 1]


def test_na_asks_for_the_blanks_unless_it_is_a_value():
    assert chosen(["NA", None, "ZA"], "x=NA") == ["NA"]
    assert chosen(["Eliot", None], "x=NA") == [None]


COPIES = ["950", "1,200", "12,500", "400", "3,000", "800"]


@pytest.mark.parametrize("cells", [COPIES, [cell.replace(",", ".") for cell in COPIES]])
def test_a_mark_that_may_be_for_thousands_is_asked_about_wherever_a_number_is_used(cells):
    rows = table(x=cells * 3 + list(map(str, range(10))))
    for use in (
        lambda: chosen(cells, "x<1000"),
        lambda: design(rows, "x", None),
        lambda: design(rows, "x", None, split=["1000"]),
        lambda: controls_of(rows, ["x"], np.ones(len(rows), dtype=bool)),
    ):
        with pytest.raises(InputError, match="200 may have decimals or thousands"):
            use()
    assert chosen(cells, f"x={cells[1]}") == [cells[1]]


def test_one_cell_that_shows_the_notation_settles_the_column():
    assert chosen([*COPIES, "1,000,000"], "x<1000") == ["950", "400", "800"]
    assert chosen([*COPIES, "1,000,000"], "x=1200") == ["1,200"]
    assert chosen([*COPIES, "0,5"], "x<4") == ["1,200", "3,000", "0,5"]
    scale = design(table(x=[*COPIES, "2.5"]), "x", None, trend=True)
    assert scale.values.tolist() == [2.5, 400, 800, 950, 1200, 3000, 12500]


def test_sections_are_labels_and_have_no_size():
    sections = ["1.1", "1.10", "1.2", "2.0", "02"]
    assert (chosen(sections, "x=1.1"), chosen(sections, "x=1.10")) == (["1.1"], ["1.10"])
    assert chosen(sections, "x=2") == ["2.0", "02"]
    assert len(design(table(x=sections), "x", None).groups) == 4
    many = design(table(x=[f"1.{number}" for number in range(1, 16)]), "x", None)
    assert (many.groups[8:11], many.values) == (["1.9", "1.10", "1.11"], None)
    for use in (lambda: chosen(sections, "x<1.2"), lambda: design(table(x=sections), "x", None, trend=True)):
        with pytest.raises(InputError, match=r"both 1\.1 and 1\.10"):
            use()


def test_four_decimals_are_a_year_only_in_a_column_of_likely_years():
    assert design(table(x=["3.1416", "2.7183"]), "x", None, trend=True).values.tolist() == [2.7183, 3.1416]
    assert chosen(["3.1416", "2.7183"], "x>3.0001") == ["3.1416"]
    assert chosen(["03.1995", "02.1996"], "x>06.1995") == ["02.1996"]


YEARS = [str(1840 + number * 7 % 80) for number in range(99)]


def check_trend(cells):
    plan = design(table(x=cells), "x", "document", trend=True)
    refuse_far_values(plan, plan.group)


@pytest.mark.parametrize("strays", [["-99"], ["18410"], ["1580"], ["0"] * 30, ["-99", "-98"], ["-99", "3860"]])
def test_values_with_most_of_the_leverage_are_named_and_the_advice_leaves_out_just_them(strays):
    cells = [*YEARS, *strays]
    with pytest.raises(InputError, match="far from its other values") as refusal:
        check_trend(cells)
    assert all(stray in str(refusal.value) for stray in strays)
    for where in re.findall(r'--where "(.+?)"', str(refusal.value)):
        cells = chosen(cells, where)
    assert cells == YEARS
    with pytest.raises(InputError, match=r"--control x cannot be used\. x has"):
        controls_of(table(x=[*YEARS, *strays]), ["x"], np.ones(99 + len(strays), dtype=bool))


@pytest.mark.parametrize(
    "cells",
    [
        YEARS,
        [0] * 90 + [1] * 10,
        [1, 2, 4, 8, 16] * 5,
        [*range(1850, 1862), *range(1990, 1998)],
        [*YEARS * 100, "1500"],
        np.random.default_rng(0).lognormal(8, 1, 500).astype(int),
    ],
    ids=["years", "two values", "doubling", "two eras", "a stray with little leverage", "lengths"],
)
def test_an_uneven_scale_is_still_a_scale(cells):
    check_trend(cells)


@pytest.mark.parametrize(
    ("cells", "odd"), [(YEARS, "1850?"), (YEARS[:20], "c. 1850"), ([f"{year}-03-01" for year in YEARS], "-99")]
)
@pytest.mark.parametrize("how", [{}, {"trend": True}, {"split": ["1880"]}])
def test_a_cell_that_does_not_fit_its_scale_is_named(cells, odd, how):
    with pytest.raises(InputError, match=re.escape(f'--where "x!={odd}"')):
        design(table(x=[*cells, odd]), "x", None, **how)
    assert chosen([*cells, odd], f"x!={odd}") == cells
