"""Published dictionaries are read in their own layouts, and what no layout fits is refused with its lines."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexfield import InputError
from lexfield.lexicon import terms
from lexfield.lexicon.dictionary import is_pattern
from lexfield.loaders.layouts.layout import shipped
from lexfield.loaders.lists.dictionaries import read_dictionary
from lexfield.loaders.lists.word_lists import read_words
from tests.support import fault
from tests.workbook_forms import write_workbook

MOODS = {"good": ["kind", "gentle"], "bad": ["cruel", "fail"]}
YOSHIKODER = """<?xml version="1.0" encoding="UTF-8"?>
<dictionary style="050805"><cnode name="Moods">
<cnode name="good"><pnode name="kind"/><pnode name="gentle"/></cnode>
<cnode name="bad"><pnode name="cruel"/><pnode name="fail"/></cnode>
</cnode></dictionary>"""


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="moods.txt"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path / name

    return saved


def members(path, **options):
    categories = read_dictionary(path, weights=True, **options).categories
    return {name.lower(): [word.lower() for word in words] for name, words in categories.items()}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.cat", "GOOD\n\tKIND (1)\n\tGENTLE (1)\nBAD\n\tCRUEL (1)\n\tFAIL (1)\n\tOFF (0)\n"),
        ("a.txt", "\ufeffGOOD\r\n   KIND (1)\r\n   GENTLE (1)\r\n\r\nBAD\r\n   CRUEL (1)\r\n   FAIL (1)"),
        ("a.txt", "good\n  kind\n  gentle\n\nbad\n  cruel\n  fail"),
        ("a.lc3", "+good\nkind\ngentle\n+bad#a remark\ncruel\nfail\n"),
        ("a.txt", "+good\nkind\ngentle\n+bad\ncruel\nfail\n"),
        ("a.ykd", YOSHIKODER),
        ("a.lcd", YOSHIKODER.replace('<cnode name="Moods">', "").replace("</cnode></dictionary>", "</dictionary>")),
        ("a.yml", "good:\n  - kind\n  - gentle\nbad: [cruel, fail]\n"),
        ("a.txt", "# moods\ngood:\n- kind\n- gentle\nbad:\n- cruel\n- fail\n"),
        (
            "a.tff",
            "".join(
                f"type=weaksubj len=1 word1={word} pos1=adj stemmed1=n priorpolarity={name}\n"
                for name, words in MOODS.items()
                for word in words
            ),
        ),
        (
            "a.csv",
            "Entry;Source;good;bad;Othtags;Remarks\nKIND#1;H4;good;;Modif;| mild\nKIND#2;H4;;;Noun;| a sort\n"
            "GENTLE;H4;good;;;\nCRUEL;Lvd;;bad;;\nFAIL;H4;;bad;;\nTHE;H4;;;DET;\n",
        ),
        ("a.csv", "Wort,good,bad\nkind,good,\ngentle,good,\ncruel,,bad\nfail,,bad\nthe,,\n"),
        ("a.csv", "Wort,good,bad\nkind,x,\ngentle,x,\ncruel,,x\nfail,,x\n"),
        ("a.csv", "good,bad,word\nx,,kind\nx,,gentle\n,x,cruel\n,x,fail\n"),
        ("a.csv", "id,word,good,bad,pos\n1,kind,Y,N,a\n2,gentle,Y,N,a\n3,cruel,N,Y,a\n4,fail,N,Y,v\n"),
        (
            "a.csv",
            "Word,Hits,good,bad,Size\nKIND,9,2009,0,1\nGENTLE,7,2011,0,2\nCRUEL,3,0,2009,2\nFAIL,1,0,2009,1\n"
            "CLOSED,5,0,-2020,1\n",
        ),
        ("a.csv", "word,pos,polarity\nkind,a,good\ngentle,a,good\ncruel,a,bad\nfail,v,bad\n"),
    ],
)
def test_every_layout_gives_the_same_categories(saved, name, content):
    assert members(saved(content, name)) == MOODS


def test_the_general_inquirer_has_no_category_of_sources():
    found = members(fault("reading/marks-by-name/table.csv"))
    assert found == {"positiv": ["kind", "gentle"], "negativ": ["cruel", "fail"], "weak": ["fail", "gentle"]}


@pytest.mark.parametrize("weights", [False, True])
def test_years_are_marks_and_counts_are_no_categories(tmp_path, weights):
    path = fault("reading/years-as-marks/master.csv")
    workbook = write_workbook(tmp_path / "a.xlsx", words=[line.split(",") for line in path.read_text().splitlines()])
    for found in (read_dictionary(each, weights=weights) for each in (path, workbook)):
        assert found.categories == {
            "Negative": {"CRUEL": 1, "FAIL": 1},
            "Positive": {"KIND": 1},
            "Uncertainty": {"MAY": 1, "PERHAPS": 1},
        }
        assert found.exact and not found.weighted


def test_each_column_of_ratings_is_a_category(saved):
    path = fault("reading/several-ratings/norms.txt")
    found = read_dictionary(path, weights=True).categories
    assert {name: round(sum(words.values()), 2) for name, words in found.items()} == {
        "Valence": 1.29,
        "Arousal": 1.93,
        "Dominance": 1.87,
    }
    assert read_dictionary(path, "arousal", weights=True).categories == {"Arousal": found["Arousal"]}
    norms = saved(",Word,V.Mean.Sum,V.SD.Sum,V.Rat.Sum,A.Mean.Sum\n1,kind,7.8,1.1,20,3.2\n2,cruel,2.7,2,21,5\n")
    assert list(members(norms)) == ["v.mean.sum", "a.mean.sum"]


@pytest.mark.parametrize(
    ("name", "column", "words"),
    [
        ("reading/marks-by-name/table.csv", "Negativ", ["CRUEL", "FAIL"]),
        ("reading/marks-by-name/table.csv", "4", ["CRUEL", "FAIL"]),
        ("reading/years-as-marks/master.csv", "negative", ["CRUEL", "FAIL"]),
        ("reading/several-ratings/norms.txt", "Arousal", ["kind", "cruel", "storm"]),
        ("reading/indented-categories/moods.cat", "bad", ["CRUEL", "FAIL*"]),
    ],
)
def test_a_column_chooses_a_category_and_its_marks_are_never_words(name, column, words):
    assert read_words(fault(name), column) == words
    assert [list(found) for found in read_dictionary(fault(name), column, weights=True).categories.values()] == [words]


@pytest.mark.parametrize("header", ["", "term,category\n"])
def test_a_column_may_name_a_category_that_stands_in_rows(saved, header):
    path = saved(f"{header}apple,fruit\npear,fruit\ndog,animal\ncat,animal\n", "a.csv")
    assert (read_words(path, "fruit"), read_words(path, "animal")) == (["apple", "pear"], ["dog", "cat"])


def test_sentiws_gives_each_form_its_lemmas_weight():
    (found,) = read_dictionary(fault("reading/weights-with-forms/positiv.txt"), weights=True).categories.values()
    assert sum(found[word] for word in ("Freude", "gute", "Freunde", "lobten")) == pytest.approx(1.36)
    assert len(found) == 15


def test_nested_categories_are_named_by_their_path(saved):
    nested = {"south.na": ["namibia*"], "south.za": ["cape town"], "south": ["no"]}
    assert members(saved("SOUTH\n\tNA\n\t\tNamibia* (1)\n\tZA\n\t\tCape Town (1)\n\tno (1)\n")) == nested
    assert members(saved("SOUTH:\n- NA: [Namibia*]\n- ZA: [Cape Town]\n- no\n", "a.yaml")) == nested


@pytest.mark.parametrize(
    "content",
    [
        "[good]\nkind\ngentle\nwarm\nmild\n[bad]\ncruel\nfail\nharsh\nsour\n",
        "good:\nkind\ngentle\nbad:\ncruel\nfail\n",
        "good: kind, gentle\nbad: cruel, fail, harsh\n",
        "good = kind gentle\nbad = cruel fail\n",
        "kind 2\ngentle 1\ncruel -3\n",
        "good\tkind,gentle\nbad\tcruel,fail\nodd\tqueer,rum\n",
        "kind\tadj\tgood\ngentle\tadj\tgood\ncruel\tadj\tbad\nfail\tverb\tbad\n",
        "kind\t0.9\t0.2\ncruel\t0.1\t0.8\n",
        "word\tdimension\nkind\tgood\ngentle\tgood\ncruel\tbad\nfail\tbad\n",
        "kind\tgood\ncruel\tbad\n",
        "kind\tadj\t0.6\ncruel\tadj\t-0.9\nfail\tverb\t-0.4\ngentle\tadj\t0.5\n",
        "kind*\t2\tliwc\ncruel*\t-4\tliwc\nfail*\t-3\tinquirer\ngentle\t2\tliwc\n",
        "kind: [good]\ngentle: [good]\ncruel: [bad]\n",
        "a\t00001740\t0.125\t0\table#1\thaving the means\na\t00002098\t0\t0.75\tunable#1\tnot having the means\n",
        '<sentiment>\n<word form="kind" polarity="0.6"/>\n<word form="cruel" polarity="-1"/>\n</sentiment>\n',
        "\\bkind\\w*\n\\bgentl(e|y)\n\\bcruel\\b\n",
        "- kind\n- gentle\n- cruel\n",
        '{"kind": 2,\n"cruel": -3,\n"gentle": 1}\n',
    ],
)
def test_an_unknown_layout_is_refused_with_its_lines_and_a_way_out(saved, content):
    with pytest.raises(InputError, match=r"(?s)\n  .*\n  .*(--layout|--column).*lexfield inspect --dictionary"):
        read_dictionary(saved(content), weights=True)


def test_a_named_layout_settles_what_is_unclear(saved):
    path = saved("kind\tgood\ncruel\tbad\n")
    assert members(path, layout="word-category") == {"good": ["kind"], "bad": ["cruel"]}
    assert members(path, layout="category-columns") == {"kind": ["cruel"], "good": ["bad"]}
    assert members(saved("catch 22\narea 51\n"), layout="list") == {"moods": ["catch 22", "area 51"]}


def test_a_user_describes_a_new_format_in_a_few_lines(saved):
    outline = saved("kind = 'words'\nshape = 'outline'\nheading = '\\[(?P<category>.+)\\]'\n", "sections.toml")
    assert members(saved("[good]\nkind\ngentle\n[bad]\ncruel\nfail\n"), layout=outline) == MOODS
    table = saved("kind = 'words'\nword = 'Wort'\ncategory = 3\n", "table.toml")
    rows = "Wort,Art,Feld\nkind,a,good\ngentle,a,good\ncruel,a,bad\nfail,v,bad\n"
    assert members(saved(rows, "a.csv"), layout=table) == MOODS


def test_entries_with_symbols_are_still_words(saved):
    words = [":-)", ":*", "<3", "#metoo", "@un", "9/11", "covid 19", "r&d", "u.s.", "kind of", "*ness", "storm*"]
    assert members(saved("\n".join(words))) == {"moods": words}


def test_a_star_stands_for_letters_anywhere_in_a_word():
    vocabulary = ["kindness", "ness", "loving_kindness", "woman", "women", "womb", "human_rights"]
    assert terms.expand(["*ness"], vocabulary) == ["kindness", "ness"]
    assert terms.expand(["wom*n", "human right*"], vocabulary) == ["woman", "women", "human_rights"]
    assert not is_pattern(":*")


@settings(max_examples=150)
@given(
    st.text('ab word1x(),\t"+:-[*\n\n', max_size=40),
    st.sampled_from([None, *(name for name, layout in shipped().items() if layout.kind == "words")]),
    st.sampled_from([None, "1", "2", "word"]),
)
def test_any_text_in_any_layout_gives_words_or_our_own_error(saved, content, layout, column):
    try:
        found = read_dictionary(saved(content), column, weights=True, layout=layout)
    except InputError:
        return
    assert all(word.strip() for words in found.categories.values() for word in words)


def test_weights_are_read_in_their_columns_notation(saved):
    rows = "category;word;weight\ngood;kind;1,200\ngood;gentle;{}\n"
    for other, weight in (("0,5", 1.2), ("0.5", 1200)):
        assert read_dictionary(saved(rows.format(other), "a.csv"), weights=True).categories["good"]["kind"] == weight
    with pytest.raises(InputError, match="line 2: 1,200 may have decimals or thousands"):
        read_dictionary(saved(rows.format(950), "a.csv"), weights=True)
