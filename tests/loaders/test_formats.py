"""Formats that a shipped layout reads, and refusals whose advice leads to the right reading."""

import base64
import json
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexfield import InputError
from lexfield.features.data.inspection import inspect_corpus, inspect_lexicon
from lexfield.lexicon.space import SpaceRecord
from lexfield.loaders.corpora import dates
from lexfield.loaders.layouts.layout import shipped
from lexfield.loaders.lists.dictionaries import read_dictionary
from lexfield.options.data_options import InspectOptions
from lexfield.store.migrations.earlier_readers import corpus_kind
from tests.loaders.test_corpus_files import write
from tests.loaders.test_layouts import NEXIS_UNI, lemmas, read, thrice, word_file
from tests.support import fault

FERRY = (
    "the ferry left before dawn we mended the nets all morning nobody bought the small fish rain kept the boats at home"
)
SAME_WORDS = {
    "alto/page.xml": (1, {}),
    "childes/talk.cha": (4, {"speaker": "CHI"}),
    "elan/session.eaf": (4, {"speaker": "A"}),
    "epub-licence/book": (2, {}),
    "europresse/export.html": (4, {"paper": "Coast Gazette", "date": "1 mars 2010"}),
    "factiva-xml/export.xml": (4, {"date": "2000-01-01"}),
    "jstor-pages/article.txt": (1, {}),
    "mbox/list.mbox": (4, {"author": "p0@example.org", "date": "2021-03-01"}),
    "nexis-html/download.html": (4, {"paper": "Coast Gazette", "date": "March 1, 1999"}),
    "page-xml/page.xml": (1, {}),
    "textgrid-short/rec.TextGrid": (1, {"tier": "speech"}),
    "whatsapp/chat.txt": (4, {"speaker": "Skipper", "date": "13/03/2021"}),
    "whisper/talk.json": (1, {}),
}


def sample(name):
    return fault(f"formats/{name}")


def words(path, **options):
    return " ".join(re.findall(r"\w+", " ".join(read(path, **options))))


def inspected(path, **options):
    return inspect_corpus(InspectOptions(corpus=path, **options))


@pytest.mark.parametrize("name", SAME_WORDS)
def test_each_format_gives_the_same_words_with_no_option(name, tmp_path):
    documents, metadata = SAME_WORDS[name]
    found = inspected(path := sample(name))
    assert (words(path), found.words, found.documents) == (FERRY, 22, documents)
    assert metadata.items() <= found.first[0]["metadata"].items()
    if path.is_file():
        write(tmp_path / path.name, b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        assert words(tmp_path / path.name) == FERRY
        assert words(write(tmp_path / path.name, path.read_bytes().replace(b"\n", b"\r"))) == FERRY
        assert name.startswith("whisper") or words(tmp_path) == FERRY


@pytest.mark.parametrize(
    ("name", "options", "documents", "count"),
    [
        ("congressional-record/record.htm", {}, 2, 23),
        ("factiva-xml/export.xml", {"document": "ppsarticle"}, 4, 22),
        ("indented-prose/indented.txt", {}, 1, 302),
        ("markdown/note.md", {}, 3, 25),
        ("nested-json-text/tweets.json", {"text_column": "extended_tweet.full_text"}, 1, 12),
        ("notebook/notes.ipynb", {}, 4, 44),
        ("old-bailey/session.xml", {}, 4, 66),
        ("parlamint-readme/parlamint-text", {}, 2, 8),
        ("parlamint-readme/parlamint-vert", {}, 1, 4),
        ("qualtrics/survey.csv", {"text_column": "Q1"}, 4, 22),
        ("small-marks/coca-wlp.txt", {}, 1, 32),
        ("stray-nul/texts", {}, 2, 16),
        ("whisper/talk.json", {"text_column": "text"}, 1, 22),
        ("whisper/talk.json", {"text_column": "segments.text"}, 4, 22),
        ("whisper/talk.json", {"document": "segments", "text_column": "text"}, 4, 22),
    ],
)
def test_only_the_text_is_counted(name, options, documents, count):
    found = inspected(sample(name), **options)
    assert (found.documents, found.words) == (documents, count)


def test_any_name_opens_a_turn_and_a_turn_runs_over_cues():
    turns = read(sample("caption-names/zoom-lowercase-name.vtt"), "speaker")
    assert turns[:3] == [
        ("Ann Lee", "How did the strike begin? Take your time."),
        ("maria gomez", "We were hungry and the wages were late."),
        ("iPhone (2)", "The foreman locked the gate."),
    ]
    assert (turns[-1], len({speaker for speaker, _ in turns})) == (("王芳", "Everyone stayed outside."), 5)


def test_an_articles_date_is_the_one_under_its_paper():
    found = [row for path in sorted(sample("nexis-dates").iterdir()) for row in read(path, "date")]
    times = [dates.moment(date)[:] for date, _ in found]
    assert times == [(2019, 7, 1), (2019, 7, 2), (2010, 1, 11), (2010, 1, 12), (2010, 3, 0)]
    assert found[1][1] == "June 6, 1944: the day remembered | Veterans met on the beach."


def test_a_long_cover_page_and_a_list_of_documents_stop_no_download(tmp_path):
    listing = [
        f"{number}. A headline\nClient/Matter: -None-\nSearch Terms: ships\nSearch Type: all" for number in range(5000)
    ]
    word_file(tmp_path / "Files(2).docx", [*NEXIS_UNI[:3], *listing, *NEXIS_UNI[5:]])
    word_file(tmp_path / "Files(2)_doclist.docx", NEXIS_UNI[:5])
    assert read(tmp_path) == ["Harbour reopens | Ships came back.", "Library saved | Readers paid."]


def test_a_comment_that_changes_within_a_document_is_not_its_metadata():
    assert read(sample("sentence-comments/sentence-comments.conllu"), "lang", "senti_3")[0][:2] == ("en", None)
    assert read(sample("sentence-comments/speakers.conllu"), "speaker")[0][0] is None


def test_small_marks():
    assert lemmas(sample("small-marks/multivalue.vert")).split().count("hacer-v") == 2
    assert words(sample("small-marks/page-break.xml")).startswith("The mill closed")


RECORD = """[Congressional Record Volume 1, Number 2 (Monday, March 3, 1997)]
From the Congressional Record Online through the Government Publishing Office

                    THE HARBOUR ACT

  The SPEAKER pro tempore (Mr. Ash). Order.
  Mr. McROWER of New York. I thank Mr. ASH. [Applause.]
"""
CHAT = "@UTF8\n@Begin\n*CHI:\t&-um <I want> [/] I want (be)cause doggie@c xxx 0is\n"
CHAT += "\there . \x151_2\x15\n%com:\tnods\n\tagain\n"
MAIL = (
    "From: Ann <Ann@example.org>\nDate: Mon, 1 Mar 2021 10:00:00 +0000\nContent-Type: multipart/mixed; boundary=b\n\n"
    "--b\nContent-Type: text/plain; charset=latin-1\nContent-Transfer-Encoding: base64\n\n"
    + base64.b64encode("Café time\n\nOn Monday, Bob wrote:\n> Tea?\n\n-- \nAnn\n".encode("latin-1")).decode()
    + "\n--b\nContent-Type: image/png\nContent-Transfer-Encoding: base64\n\nAAAA\n--b--\n"
)
HYPHENS = """<alto><TextBlock><TextLine>
<String CONTENT="gov" SUBS_TYPE="HypPart1" SUBS_CONTENT="government"/><HYP/></TextLine>
<TextLine><String CONTENT="ernment" SUBS_TYPE="HypPart2" SUBS_CONTENT="government"/>
<String CONTENT="fall"/><HYP/></TextLine>
<TextLine><String CONTENT="ing"/></TextLine></TextBlock></alto>"""
IPHONE = "[13.03.21, 09:10:11] Ann: Tea?\nOr not\n\u200e[13.03.21, 09:10:12] Bo: \u200eimage omitted\n"
IPHONE += "[13.03.21, 09:11:00] Bo: No: thanks\n"


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", RECORD, "Order I thank Mr ASH"),
        ("a.htm", f"<pre>{RECORD}</pre>".replace("\n", "\r"), "Order I thank Mr ASH"),
        ("a.md", "--- \ntitle: Notes \n--- \nRain.\n", "Rain"),
        ("a.cha", CHAT, "I want I want because doggie here"),
        ("a.eml", MAIL, "Café time"),
        ("a.txt", f"From ann at example.org  Mon Mar  1 10:00:00 2021\n{MAIL}", "Café time"),
        ("a.xml", HYPHENS, "government falling"),
        ("a.txt", IPHONE, "Tea Or not No thanks"),
        ("a.txt", "3/13/21, 9:10\u202fAM - Ann joined\n3/13/21, 9:11\u202fAM - Ann: Tea\n", "Tea"),
        ("a.txt", "We meet. [Applause] We part. (Laughter and applause.) So (in part).", "We meet We part So in part"),
        (
            "a.txt",
            '<CHAPTER ID=1>\nFish\nIt ends. <SPEAKER ID=2 NAME="Ash">Boats stay.<P>Go.\n',
            "Fish It ends Boats stay Go",
        ),
        ("a.md", "A [link](http://x.org/y) and `code`, _so_ **bold**.\n\n![Alt](z.png)\n", "A link and so bold"),
    ],
)
def test_a_formats_own_marks_are_no_words(tmp_path, name, content, expected):
    assert words(write(tmp_path / name, content)) == expected


def test_tiers_that_may_repeat_each_other_have_to_be_chosen(tmp_path):
    tier = 'class = "IntervalTier"\nname = "{}"\nxmin = 0\nintervals [1]:\nxmin = 0\nxmax = 1\ntext = "{}"\n'
    start = 'File type = "ooTextFile"\nObject class = "TextGrid"\n'
    path = write(tmp_path / "a.TextGrid", start + tier.format("words", "go on") + tier.format("phones", "G OW"))
    assert words(path) == "go on"
    write(path, path.read_text() + tier.format("gloss", "continue"))
    with pytest.raises(InputError, match=r"more than one tier: words, gloss.*--where tier=NAME"):
        read(path)
    assert words(path, where="tier=words") == "go on"


def test_a_path_in_json_crosses_lists_and_keeps_what_stands_beside_and_above(tmp_path):
    chats = {"id": 1, "name": "Crew", "messages": [{"by": "Ann", "body": {"text": "Tea?"}}, {"by": "Bo", "body": {}}]}
    path = write(tmp_path / "a.json", json.dumps(chats, indent=1))
    assert read(path, "name", "by", "id", text_column="messages.body.text") == [("Crew", "Ann", None, "Tea?")]
    with pytest.raises(InputError, match=r"(?s)is JSON.* 25%  messages\.body\.text: Tea\?.*--text-column"):
        read(path)
    assert read(write(path, '{"a": {"text": ["One", "two"]}, "b": {"text": "Three"}}'), text_column="*.text") == [
        "One two",
        "Three",
    ]


UNKNOWN = {
    "talk.txt": ("Ann: Why so?\nP1: Because.\nAnn: And?\nP1: No more.\n", "Why so Because And No more"),
    "news.txt": (thrice("s#\tShips came."), "Ships came Ships came Ships came"),
    "glossed.txt": (thrice("\\tx\tsome words here\n\\ge\tsome glosses here"), None),
    "tiers.txt": (thrice("*CHI:\tmore juice .\n%mor:\tqn|more n|juice ."), None),
    "irc.txt": (thrice("10:1# <ann> see you there"), None),
    "records.txt": (thrice("TY  - JOUR\nTI  - Ships\nAB  - Ships came.\nER  - "), None),
    "fields.txt": (thrice("Title: Ships\nAuthor: Ann\nAbstract: Ships came.\n"), None),
    "notes.rst": (thrice(".. note:: See it\n\nShips came :ref:`back`.\n"), None),
    "turns.txt": (thrice("Ann: 10:1#:00,5 why\nBo: 10:2#:00,5 so"), None),
    "feed.xml": (f"<rss>{thrice('<item><title>Ships</title><link>x</link></item>')}</rss>", None),
}


@pytest.mark.parametrize("name", UNKNOWN)
def test_a_refusal_names_a_layout_only_where_that_reads_the_file_rightly(tmp_path, name):
    content, expected = UNKNOWN[name]
    with pytest.raises(InputError) as refusal:
        read(path := write(tmp_path / name, content))
    named = re.findall(r"--layout ([\w-]+)", str(refusal.value))
    assert [words(path, layout=layout) for layout in named] == ([expected] if expected else [])


@pytest.mark.parametrize("name", [name for name in SAME_WORDS if not name.startswith(("epub", "europ", "nexis"))])
def test_a_format_that_no_layout_knew_would_get_no_wrong_advice(name, monkeypatch):
    known = inspected(sample(name)).layout
    monkeypatch.delitem(shipped(), known)
    with pytest.raises(InputError) as refusal:
        read(sample(name))
    assert not re.search(r"--layout [a-z]|--document [a-z]", str(refusal.value))


def test_unknown_xml_shows_where_its_words_are_and_is_read_once_its_text_is_named(tmp_path):
    path = write(
        tmp_path / "a.xml", f"<feed>{thrice('<post><ref>ab#</ref><says>Ships came back</says></post>')}</feed>"
    )
    for options in ({}, {"document": "post"}, {"document": "pots", "text_at": "says"}):
        with pytest.raises(InputError, match=r" 75%  /feed/post/says: Ships came back\n +25%  /feed/post/ref: ab1"):
            read(path, **options)
    found = inspected(path, document="post", text_at="says")
    assert (found.documents, found.words, found.left_out_share) == (3, 9, 0.25)
    assert "Left out: 25.0% of the files' words" in repr(found)


def test_what_a_users_layout_leaves_is_checked_unless_it_says_not_to(tmp_path):
    path, keys = write(tmp_path / "a.txt", thrice("== A\n10:1# <ann> see you")), "kind = 'text'\ndocument = '^== .*'\n"
    with pytest.raises(InputError, match="have a time"):
        read(path, layout=write(tmp_path / "mine.toml", keys))
    assert len(read(path, layout=write(tmp_path / "mine.toml", f"{keys}check = false"))) == 3


def test_inspect_refuses_what_load_would_however_late_it_comes(tmp_path):
    write(tmp_path / "a.txt", "One line of text.\n" * 100_000)
    assert inspected(tmp_path).words == 400_000
    write(tmp_path / "b.txt", UNKNOWN["records.txt"][0])
    with pytest.raises(InputError, match=r"b\.txt does not look like prose"):
        inspected(tmp_path)


def test_a_space_from_the_first_release_with_layouts_is_read_as_that_read_it(tmp_path):
    shutil.copy(sample("caption-names/zoom-lowercase-name.vtt"), tmp_path / "a.vtt")
    write(tmp_path / "00README.txt", "We meet. [Applause]")
    write(tmp_path / "b.odt", "Not read")
    recipe = {"kind": "corpus", "reading": {"layout": None}, "versions": {"source": 3, "vocabulary": 1}}
    corpus = corpus_kind(SpaceRecord("old", "", "", recipe, "", 0, 0, 0)).from_recipe(tmp_path, recipe["reading"])
    texts = [" ".join(" ".join(document.passages).split()) for document in corpus.documents()]
    assert texts[:2] == ["We meet. [Applause]", "How did the strike begin?"]


@pytest.mark.parametrize(
    "rows", ["joy,anger,fear,sadness\nglad,mad,shy,blue\nmerry,cross,timid,low\n", "a,b,c\nd,e,f\ng,h\n"]
)
def test_lists_that_could_run_across_or_down_get_a_question(tmp_path, rows):
    path, (first, *others) = write(tmp_path / "a.csv", rows), [row.split(",") for row in rows.split()]
    with pytest.raises(InputError, match=f"are {', '.join(first[:3])}.*, say --layout category-columns"):
        read_dictionary(path)
    assert list(read_dictionary(path, named=first[1:]).categories) == first
    assert read_dictionary(path, others[0][0]).categories == {others[0][0]: dict.fromkeys(others[0][1:], 1)}
    assert list(read_dictionary(path, first[0], layout="category-rows").categories[first[0]]) == first[1:]
    assert list(read_dictionary(path, layout="category-columns").categories) == first
    assert list(read_dictionary(path, layout="category-rows").categories) == [row[0] for row in (first, *others)]


def test_a_category_of_one_word_in_yaml(tmp_path):
    assert read_dictionary(sample("yaml-one-word/quanteda-one-word.yml")).categories["CULTURE.POPULAR"] == {"media": 1}
    with pytest.raises(InputError, match="must be a list of words"):
        read_dictionary(write(tmp_path / "a.yml", "glad: joy\nmad: anger\n"))


@pytest.mark.slow
def test_a_thesaurus_says_no_more_than_its_file():
    def lexicon(name):
        found = inspect_lexicon(InspectOptions(lexicon=sample(f"thesauri/{name}"), show=20))
        return found.first, {column.name: column.values for column in found.columns}

    senses, relations = lexicon("cases.obo")
    assert relations["part_of"] == ["finger to hand"] and "finger to digit" in relations["hypernym"]
    assert not re.search("MEN|COLD", str(senses))
    senses, relations = lexicon("scope-notes.ttl")
    assert relations == {"hypernym": ["Poverty to Social problems"], "part_of": ["Finger to Hand"]}
    assert senses[0]["definition"] == "The state of lacking money for basic needs."
    with pytest.raises(InputError, match="JSON-LD with a separate context"):
        lexicon("remote-context.jsonld")


@given(st.sampled_from([name for name in SAME_WORDS if "." in name]), st.data())
def test_a_damaged_file_gives_documents_or_our_own_error(tmp_path_factory, name, data):
    whole = sample(name).read_bytes()
    start = data.draw(st.integers(0, len(whole)))
    damaged = whole[:start] + data.draw(st.binary(max_size=4)) + whole[start + data.draw(st.integers(0, 200)) :]
    try:
        found = read(write(tmp_path_factory.getbasetemp() / sample(name).name, damaged))
    except InputError as error:
        assert sample(name).name in str(error)
    else:
        assert all(text.strip() for text in found)
