"""Numbers and labels in the cells of a table."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexfield.loaders.cells import NumberUnclear, as_label, numbers, readings
from lexfield.loaders.lists.coded_lines import listed_lines, record_sense


@given(
    st.lists(st.tuples(st.integers(-(10**8), 10**8), st.integers(0, 4)), min_size=1, max_size=6),
    st.sampled_from([",.", ".,", " ,", "\u00a0,", "'.", "_.", "_,"]),
)
def test_a_column_in_any_notation_is_read_right_or_asked_about(parts, notation):
    marks = str.maketrans({",": notation[0].strip("_"), ".": notation[1]})
    written = {f"{whole / 10**places:,.{places}f}".translate(marks): whole / 10**places for whole, places in parts}
    try:
        assert numbers(written, "x") == written
    except NumberUnclear:
        assert all(len(readings(cell)) == 2 for cell in written)


@given(st.text("0123456789.,-+e' \u2212\u0663x", max_size=9))
def test_a_label_keeps_its_value_when_it_is_tidied(cell):
    assert as_label(as_label(cell)) == as_label(cell)
    assert set(readings(cell).values()) <= set(readings(as_label(cell)).values())


@pytest.mark.parametrize("cells", [["1,200"], ["1.200", "950"], ["1,200", "0.5", "0,5"]])
def test_a_column_that_shows_no_notation_or_both_is_refused(cells):
    with pytest.raises(NumberUnclear, match="200 may have decimals or thousands"):
        numbers(cells, "x")


def test_a_coders_labels_stay_apart_and_only_a_programs_blank_is_none(tmp_path):
    labels = {"1.1": "1.1", "1.10": "1.10", "2": "2", "2.0": "2", "N/A": "N/A", "-": "-", "NA": None, "": None}
    rows = [f"d,{place},a,mouse,b,{label}" for place, label in enumerate(labels)]
    path = tmp_path / "lines.csv"
    path.write_text("\n".join(["document,position,left,word,right,sense", *rows]))
    lines = listed_lines(path)
    assert [line["sense"] for line in lines] == list(labels.values())
    record_sense(path, lines[0]["key"], "-")
    assert [line["sense"] for line in listed_lines(path)] == ["-", *list(labels.values())[1:]]
