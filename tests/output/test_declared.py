"""All of a result's output follows from what it declares."""

from dataclasses import dataclass, replace
from typing import get_args, get_type_hints

import pandas as pd
import pytest

from lexfield.columns import WORD, Column, p_column
from lexfield.dispatch import FUNCTIONS, function_of
from lexfield.explorer.views.view import listed
from lexfield.output.parts import Rows, Value
from lexfield.output.result import Result

COLUMNS = (
    WORD,
    Column("uses", "By group", each="uses in {}", lines=lambda _, row, group: {"words": [row["word"]], "space": group}),
    Column("share", "Of all", heading="of all", format="percent"),
    p_column("p_value", "Of a test", shown="screen"),
    Column("detail", "For files", "files"),
    Column("deep", "For JSON", "json"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Counted(Result):
    PARTS = (Value("name", "Its name"), Rows("words", "Words of {0.name}", COLUMNS, screen=True))
    name: str
    words: pd.DataFrame
    title = "Counted"

    def summary(self):
        return []


@pytest.fixture
def counted():
    row = {"word": "dog", "uses": {"a_b": 3, "c": 4}, "share": 0.25, "p_value": 1e-5, "detail": 7, "deep": [{"x": 1}]}
    return Counted("{mine}", pd.DataFrame([row]))


def test_one_declaration_gives_json_csv_the_screen_the_report_and_the_page(counted, tmp_path):
    assert counted.data() == {"name": "{mine}", "words": counted.words.to_dict("records")}
    assert counted.to_csv() == "word,uses in a_b,uses in c,share,p_value,detail\ndog,3,4,0.25,1e-05,7\n"
    (screen,) = counted.screen()
    assert screen.title == "Words of {mine}"
    assert screen.headings == ["word", "uses in a_b", "uses in c", "of all", "p value"]
    assert screen.texts() == [["dog", "3", "4", "25.00%", "< 0.001"]]
    counted.report(tmp_path / "a.html")
    assert all(f">{text}</t" in (tmp_path / "a.html").read_text() for text in ("of all", "25.00%", "detail"))
    page = listed(counted, "words", counted.words)
    assert [column.get("heading") for column in page["columns"]] == ["word", None, "of all"]
    (row,) = page["rows"]
    assert row["texts"] == {"word": "dog", "share": "25.00%"}
    assert row["counts"][0] == {"group": "a_b", "uses": 3, "lines": {"words": "dog", "space": "a_b"}}


def test_a_table_that_a_result_lacks_is_null_in_json_and_cannot_be_asked_for(counted):
    empty = replace(counted, words=None)
    assert (empty.data()["words"], empty.tables(), empty.screen()) == (None, [], [])


@pytest.mark.parametrize("command", FUNCTIONS)
def test_no_key_or_table_is_declared_twice_and_each_has_a_meaning(command):
    returned = get_type_hints(function_of(command))["return"]
    for result in get_args(returned) or [returned]:
        keys = [part.key for part in result.PARTS if part.key]
        names = [part.name for part in result.PARTS if isinstance(part, Rows)]
        assert (len(set(keys)), len(set(names))) == (len(keys), len(names))
        assert all(column.meaning for part in result.PARTS for column in part.columns)
