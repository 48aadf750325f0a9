import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexfield import InputError
from lexfield.lexicon import terms
from lexfield.lexicon.dictionary import Dictionary
from lexfield.loaders.lists import sheets
from lexfield.loaders.lists.dictionaries import read_classes, read_dictionary
from lexfield.loaders.lists.exports import export_text
from lexfield.loaders.lists.ratings import read_ratings
from lexfield.loaders.lists.reviews import read_review
from lexfield.loaders.lists.synset_words import read_synset_words
from lexfield.loaders.lists.word_lists import read_words
from lexfield.loaders.text import PACKINGS
from lexfield.words import normalise
from tests.workbook_forms import write_workbook


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="list.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return saved


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "woman\nice cream\ncafé"),
        ("a.txt", "\ufeffWoman\r\n\r\n  ICE  CREAM \t\r\ncafe\u0301\r\n"),
        ("a.txt", "# my seeds, 2024\nwoman  # the main one\nice\u00a0cream\n# girl\n#####\ncafé\n"),
        ("a.txt", "woman,\rice cream,\rcafé\r"),
        ("a.txt", "woman, ice cream, café\n"),
        ("a.txt", "woman\t12\nice cream\t7\ncafé\t3\n"),
        ("a.csv", 'woman\n"ice cream"\ncafé\n'),
        ("a.csv", "Seed\nwoman\nice cream\ncafé\n"),
        ("a.csv", "My seed list\n\nWord\nwoman\nice cream\ncafé\n"),
        ("a.csv", "Seeds for the study;;\n;;\nid;WORD;weight\n1;woman;0,5\n;;\n2;ice cream;1,5\n3;café;2\n"),
        ("a.csv", 'Study of 3 May, 2024\nnote,word\n"a, b",woman\n,ice cream\nc,café\n'),
        ("a.csv", "sep=;\nword;n\nwoman;1\nice cream;2\ncafé;3\n"),
        ("a.csv", "Wort,Anzahl\nwoman,1\nice cream,2\ncafé,3\n"),
        ("a.csv", ",word\n0,woman\n1,ice cream\n2,café\n"),
        ("a.csv", "word,first seen\nwoman,1\nice cream,2\nword,first seen\ncafé,3\n"),
        ("a.csv", "word,weight\nwoman,1.5\nice cream,2\ncafé,1200\nTotal,1203.5\n"),
        ("a.txt", "woman\t12\nice cream\t7\ncafé\t3\nSum\t22\n"),
        ("a.csv", "```csv\nword\nwoman\nice cream\ncafé\n```\n"),
        ("a.csv", "Details,Values\nword,weight\nwoman,1\nice cream,2\ncafé,3\n"),
        ("a.csv", "Emotion\nwoman\nice cream\ncafé\n"),
        ("a.csv", "Words for the pilot study\n\nEmotion\nwoman\nice cream\ncafé\n"),
        ("a.csv", '"","x"\n"1","woman"\n"2","ice cream"\n"3","café"\n'),
        ("a.csv", '"x"\n"woman"\n"ice cream"\n"café"\n'),
        ("a.txt", '"x"\n"1" "woman"\n"2" "ice cream"\n"3" "café"\n'),
        ("a.tsv", '"word"\t"n"\n"1"\t"woman"\t5\n"2"\t"ice cream"\t4\n"3"\t"café"\tNA\n'),
        ("a.csv", ",0\n0,woman\n1,ice cream\n2,café\n"),
        ("a.csv", ";0\n0;woman\n1;ice cream\n2;café\n"),
        ("a.csv", "0\nwoman\nice cream\ncafé\n"),
        ("a.csv", "#,word\n1,woman\n2,ice cream\n3,café\n"),
        ("a.csv", "woman,NA\nice cream,0.05\ncafé,0.74\n"),
        ("a.csv", "woman,\nice cream,5%\ncafé,n/a\n"),
        ("a.csv", "occupation,1990,2000\nwoman,0.1,0.2\nice cream,0.3,0.3\ncafé,0,0\n"),
        ("a.csv", "word,keep,score\nwoman,yes,3\ntable,no,2\nice cream,x,2\nchair,,1\ncafé,1,1\n"),
        ("a.txt", ";;;;;;\n; Opinion words; by us, 2004\n;note\n\nwoman\nice cream ; cold\ncafé\n"),
        ("a.dic", "%\n1\tall\n%\nwoman\t1\nice cream\t1\ncafé\t1\n"),
        ("a.txt", "%\n1\tone\n2\ttwo\n%\nwoman\t1\nice cream\t1\t2\ncafé\t2\n"),
        ("a.tsv", "word\tnote\nwoman\tx\nice cream\t\ncafé\ty, z\n"),
    ],
)
def test_a_list_as_people_save_it_gives_the_same_words(saved, name, content):
    assert list(map(normalise, read_words(saved(content, name)))) == ["woman", "ice_cream", "café"]


def test_words_that_could_be_headings_or_missing_values_stay_in_a_list(saved):
    assert read_words(saved("seed\nword\nnull\nnan\nNA\n", "a.txt")) == ["seed", "word", "null", "nan", "NA"]
    assert read_words(saved("root\nseed\nleaf\n")) == ["root", "seed", "leaf"]
    assert read_words(saved("word,count\nsum,9\nmean,4\ntotal,7\n")) == ["sum", "mean", "total"]


def test_a_column_can_be_named_or_numbered(saved):
    path = saved("de,en\nFrau,woman\nDame,lady\n")
    assert read_words(path, "EN") == ["woman", "lady"]
    assert read_words(path, "1") == ["de", "Frau", "Dame"]
    assert read_words(saved("dog,1\ncat,2\npig,3\n"), "1") == ["dog", "cat", "pig"]
    assert read_words(saved("word,gloss\ndog,barks\ncat,purrs\n"), "2") == ["barks", "purrs"]
    assert read_words(saved("1990,2000\nfax,blog\npager,wiki\n"), "2000") == ["blog", "wiki"]
    assert read_words(saved("%\n1\tpets\n2\tfood\n%\ndog\t1\npie\t2\n", "a.dic"), "Food") == ["pie"]


def test_a_first_line_that_may_be_a_heading_is_never_read_as_a_word_in_silence(saved, notes):
    assert read_words(saved("emotion\nanger\njoy\n"))[0] == "emotion"
    assert "'emotion' on line 1 is read as a word" in notes[0]
    assert read_words(saved("France\nSpain\nItaly\n")) == ["France", "Spain", "Italy"]
    assert read_words(saved("x\ny\nz\n")) == ["x", "y", "z"]


def test_a_hashtag_is_a_word(saved):
    assert read_words(saved("# tags\n#metoo\n#blm\nprotest\n", "a.txt")) == ["#metoo", "#blm", "protest"]


@pytest.mark.parametrize("name", ["a.xlsx", "a.ods"])
def test_a_workbook_gives_its_first_sheet_and_names_the_others(tmp_path, name, notes):
    rows = [["My list"], [], ["", "Term", "weight"], ["", "woman", 0.5], ["", "R&D", 2], ["", 1984, 1]]
    found = read_words(write_workbook(tmp_path / name, empty=[], seeds=rows, old=[["man"]]))
    assert found == ["woman", "R&D", "1984"]
    assert "'seeds', and not 'old'" in notes[0]
    (tmp_path / name).write_text("woman\n")
    with pytest.raises(InputError, match="cannot be read as a workbook"):
        read_words(tmp_path / name)


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_packed_list_is_read_up_to_the_limit(tmp_path, monkeypatch, packing):
    path = tmp_path / f"a.csv{packing}"
    with PACKINGS[packing](path, "wt") as file:
        file.write("word\nwoman\ngirl\n")
    assert read_words(path) == ["woman", "girl"]
    monkeypatch.setattr(sheets, "MAX_CHARACTERS", 10)
    with pytest.raises(InputError, match="over the limit"):
        read_words(path)


def test_patterns_stand_for_the_words_that_they_match(notes):
    vocabulary = ["freeze", "freezing", "free", "storm", "storm_trooper"]
    found = terms.expand(["Freez*", "storm*", "rain", "hail*"], vocabulary)
    assert found == ["freeze", "freezing", "storm", "rain"]
    assert "match no word: hail*" in notes[-1]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.dic", "%\n1\tfruit\n2\tred\n%\napple\t1\t2\nblood orange\t1\nbrick*\t2\nplum\t1\n"),
        (
            "a.dic",
            "\ufeff%\t\r\n01  fruit\r\n\t02\tred\r\n%\r\n\r\napple   01\r\nblood orange 1\r\nbrick*\t\t02\r\n"
            "plum\t<of>2/1\r\napple\t2\r\n(to) plum\t2\r\n",
        ),
        ("a.dicx", "DicTerm,fruit,red\napple,X,X\nblood orange,X,\nbrick*,,X\nplum,X,\n"),
        ("a.csv", "word;fruit;red\napple;1;1\nblood orange;1;0\nbrick*;0;1\nplum;1;0\n"),
        ("a.csv", "term,category\napple,fruit\napple,red\nblood orange,Fruit\nbrick*,red\nplum,fruit\n"),
        ("a.csv", "apple,fruit\napple,red\nblood orange,fruit\nbrick*,red\nplum,fruit\n"),
        ("a.csv", "Wort,Gruppe\napple,fruit\napple,red\nblood orange,fruit\nbrick*,red\nplum,fruit\n"),
        (
            "a.txt",
            "apple\tfruit\t1\napple\tred\t1\nblood orange\tfruit\t1\nbrick*\tfruit\t0\nbrick*\tred\t1\n"
            "plum\tfruit\t1\nplum\tred\t0\n",
        ),
        ("a.tsv", "fruit\tapple\tblood orange\tplum\nred\tapple\tbrick*\n"),
        ("a.csv", "Colours and fruit,,,\nred,apple,brick*,\nfruit,apple,blood orange,plum\n"),
        ("a.csv", "fruit,red\napple,apple\nblood orange,brick*\nplum,\n"),
        ("a.csv", "red,fruit\napple,apple\nbrick*,blood orange\n,plum\n"),
        (
            "a.csv",
            "word,keep,category,score\napple,y,fruit,3\napple,y,red,2\nblood orange,y,fruit,2\n"
            "brick*,y,red,1\nplum,y,fruit,1\nplum,n,red,1\n",
        ),
        ("a.json", '{"fruit": ["apple", "blood orange", "plum"], "red": ["apple", "brick*"]}'),
    ],
)
def test_categories_are_read_the_right_way_round(saved, name, content):
    found = read_dictionary(saved(content, name))
    assert found.categories == {"fruit": {"apple": 1, "blood orange": 1, "plum": 1}, "red": {"apple": 1, "brick*": 1}}
    assert not found.weighted


@pytest.mark.parametrize(
    "content",
    [
        "not good\t-2\ngood\t3\nmeh\t0\n",
        "Word;Valence;n\nnot good;-2,0;7\ngood;3;7\nmeh;0;9\n",
        ",word,value\n1,not good,-2\n2,good,3\n3,meh,0\n",
        "not good\t-2\t0.5\t[-2, -2]\ngood\t3\t0.5\t[3, 3]\nmeh\t0\t1\t[1, -1]\n",
    ],
)
def test_weights_are_read_beside_their_words(saved, content):
    found = read_dictionary(saved(content, "mood.txt"), weights=True)
    assert (found.categories, found.weighted) == ({"mood": {"not good": -2, "good": 3, "meh": 0}}, True)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.dic", "3\nhello/S\nworld\n", "not a LIWC dictionary"),
        ("a.dic", "%\n1\tpets\n%\ndog\t7\n", "line 4: 'dog' is in category 7"),
        ("a.dic", "%\n1\tpets\n%\ndog\n", "line 4: expected a word, a tab"),
        ("a.dic", "%\n1\tpets\n1\tfood\n%\ndog\t1\n", "line 3: expected a category's own number"),
        ("a.csv", "word,weight\ngood,3\nbad,\nfine,1\n", "line 3: the weight '' is not a number"),
        ("a.csv", "word,weight\ngood,3\nbad,-2x\nfine,1\n", "line 3: the weight '-2x' is not a number"),
        ("a.csv", "word,category\ngood,a\nbad,\n", "line 3: the class is missing"),
        ("a.json", '{"pets": "dog"}', "'pets' must be a list of words"),
    ],
)
def test_a_broken_dictionary_is_refused_with_its_cause(saved, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read_dictionary(saved(content, name), weights=True)


@pytest.mark.parametrize("content", ["dog,NA\ncat,0\npig,1\n", "word,count,rank\ndog,0,3\ncat,7,2\npig,9,1\n"])
def test_numbers_beside_words_make_no_categories_unless_weights_are_wanted(saved, content):
    assert read_dictionary(saved(content)).categories == {"list": {"dog": 1, "cat": 1, "pig": 1}}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("de,en\nFrau,woman\n", "line 1: it is not clear which column.*--column"),
        ("woman\ngirl, lady\n", "line 2: it is not clear which column"),
        ('woman\n"girl\nlady\n', "line 2: a quotation mark is never closed"),
        ("woman\ncafé\n".encode("cp1252"), "line 2: this is not UTF-8.*--encoding"),
        ("woman\n".encode("utf-16"), "not UTF-8.*--encoding"),
        ("woman\n".encode("utf-16-le"), "not UTF-8.*--encoding"),
        ("# nothing\n\n", "has no words"),
        ("word\n", "has no words"),
        ("word,weight,note\n", "a header and no words"),
    ],
)
def test_an_unclear_list_is_refused_with_its_line(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_words(saved(content))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_named_encoding_is_used(saved, encoding):
    assert read_words(saved("café\nthé\n".encode(encoding)), encoding=encoding) == ["café", "thé"]


@given(
    words=st.lists(st.from_regex(r"[a-zé]{1,5}([ ,;'-][a-z]{1,4})?", fullmatch=True), min_size=1, max_size=6),
    delimiter=st.sampled_from(",;\t"),
    end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_spreadsheet_column_comes_back(saved, words, delimiter, end, quoting):
    text = io.StringIO()
    rows = [("weight", "word"), *(("0,5", word) for word in words)]
    csv.writer(text, delimiter=delimiter, lineterminator=end, quoting=quoting).writerows(rows)
    assert read_words(saved(text.getvalue())) == words


@given(st.one_of(st.binary(max_size=40), st.text('word keep,;\t"#\n\r1', max_size=40).map(str.encode)))
def test_any_bytes_give_words_or_our_own_error(saved, content):
    for reader in (
        read_words,
        read_classes,
        read_ratings,
        read_synset_words,
        read_dictionary,
        lambda path: read_review(path).answers(),
    ):
        try:
            found = reader(saved(content))
        except InputError as error:
            assert "list.csv" in str(error)
        else:
            assert reader is not read_words or all(map(normalise, found))


@pytest.mark.parametrize(
    "content",
    [
        "verb\tobject\tcount\neat\tapple\t3\neat\tice cream\t1\ndrink\ttea\t9\n",
        "eat\tapple\t9.0\neat\tice cream\t5.75\ndrink\ttea\t2.25\n",
        "eat\tapple\neat\tice cream\ndrink\ttea\n",
        "class,member\n\uff45\uff41\uff54,apple\neat.,ice cream\ndrink,tea\n",
        "\ufeffObjects of verbs;\r\n;\r\nMember;Class\r\n Apple ;EAT\r\nice cream;eat\r\n# aside\r\ntea;drink\r\n",
    ],
)
def test_class_tables(saved, content):
    assert read_classes(saved(content)) == {"drink": {"tea"}, "eat": {"apple", "ice_cream"}}


def test_a_row_of_data_that_says_word_is_no_header(saved):
    found = read_classes(saved("say\tthing\nsay\tword\nlist\titem\nlist\tname\n"))
    assert found == {"list": {"item", "name"}, "say": {"thing", "word"}}


@pytest.mark.parametrize(
    ("reader", "content", "cause"),
    [
        (read_classes, "class,count\neat,12\ndrink,7\n", "needs two columns of words"),
        (read_classes, "class,member\n", "a header and no words"),
        (read_ratings, "item,category,rating\n", "no ratings"),
        (read_synset_words, "", "no lemmas"),
        (read_synset_words, "02084071-n\tjpn:lemma\t犬\0\n", "line 1: .*NUL"),
    ],
)
def test_a_table_without_its_contents_is_refused(saved, reader, content, cause):
    with pytest.raises(InputError, match=cause):
        reader(saved(content))


def test_ratings_with_decimal_commas_and_a_title(saved):
    path = saved("Typicality 1975\n\nCategory;Item;Rating\nBird;Robin;1,02\nbird;bat; 6,15 \n")
    assert read_ratings(path) == {"bird": {"bat": 6.15, "robin": 1.02}}


@pytest.mark.parametrize(
    ("row", "cause"),
    [("robin,bird,1,02", "more cells"), ("robin,bird,n/a", "not a number"), ("robin,,1", "category is missing")],
)
def test_a_doubtful_rating_is_refused(saved, row, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        read_ratings(saved(f"item,category,rating\n{row}\n"))


def test_omw_gives_lemmas_and_passes_over_definitions(saved):
    path = saved("# Japanese\tjpn\n02084071-n\tjpn:lemma\t犬\n02084071-n\tjpn:def\t0\t動物\n02084071-n\tlemma\tイヌ\n")
    assert read_synset_words(path) == {"02084071-n": {"犬", "イヌ"}}


@settings(max_examples=60)
@given(
    words=st.lists(
        st.from_regex(r"[a-z=#;,'@+-]{1,3}( [a-z]{1,2})?|word|x|seed", fullmatch=True), min_size=1, unique=True
    ),
    suffix=st.sampled_from([".txt", ".csv", ".dic"]),
)
def test_an_export_reads_back_as_the_same_words(saved, words, suffix):
    path = saved(export_text(Dictionary({"mine": dict.fromkeys(words, 1)}), suffix), f"export{suffix}")
    assert sorted(read_words(path)) == sorted(words)
    assert [sorted(found) for found in read_dictionary(path).categories.values()] == [sorted(words)]
