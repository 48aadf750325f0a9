"""Corpora that a layout reads: the shipped ones, a user's own, and what is refused for want of one."""

import gzip
import json
from xml.sax.saxutils import escape

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexfield import InputError
from lexfield.features.data.inspection import inspect_corpus
from lexfield.files import home_folder
from lexfield.lexicon.space import SpaceRecord
from lexfield.loaders.corpora import blocks, corpus_tables, trees
from lexfield.loaders.corpora.corpus import Corpus
from lexfield.loaders.corpora.tags import split_tagged
from lexfield.loaders.layouts import patterns
from lexfield.options.data_options import InspectOptions
from lexfield.store import stored_texts
from lexfield.store.migrations.earlier_readers import corpus_kind
from tests.loaders.test_corpus_files import TEI, write, zipped
from tests.support import fault, toy_documents


def corpus_of(path, **options):
    return Corpus.of(InspectOptions(corpus=path, **options))


def read(path, *columns, **options):
    """Return each document's text, after its values in these columns."""
    found = []
    for document in corpus_of(path, **options).documents(copies=True):
        text = " | ".join(" ".join(passage.split()) for passage in document.text())
        cells = {"document": document.id} | document.metadata
        found.append((*(cells.get(column) for column in columns), text) if columns else text)
    return found


def lemmas(path, **options):
    passages = [passage for document in corpus_of(path, **options).documents() for passage in document.passages]
    return " ".join(f"{lemma or word}-{pos}" for word, lemma, pos in map(split_tagged, " ".join(passages).split()))


def word_file(path, paragraphs):
    runs = "".join(f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>" for text in paragraphs)
    body = f'<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{runs}</w:document>'
    return zipped(path, {"word/document.xml": body})


@pytest.mark.parametrize(
    ("name", "columns", "expected"),
    [
        ("play-date/play.xml", "date author", [("1774", "Ada Example", "The river rose and took the mill.")]),
        ("unspoken-words/play.xml", "date", [(None, "No thief shall enter here.")]),
        ("subtitles/talk.srt", "document", [("talk.srt", "We are worried about climate change in this valley.")]),
        (
            "speeches-in-xml/sitting.xml",
            "document speaker",
            [
                ("u1", "Alder", "Farmers need a fair price."),
                ("u2", "Birch", "Taxes must come down."),
                ("u3", "Alder", "Then farmers will pay twice."),
            ],
        ),
        (
            "news-export/export.TXT",
            "paper date byline",
            [
                (
                    "The Daily Example",
                    "May 2, 2011",
                    "Ann Ash",
                    "Harbour reopens | Ships came back on Sunday. | The pilots were glad.",
                ),
                (
                    "The Weekly Sample",
                    "June 7, 2011",
                    "Bob Elm",
                    "Library saved | Readers raised the money themselves.",
                ),
            ],
        ),
        (
            "interview-labels/talks/two.txt",
            "speaker time",
            [("Grace Hope", "0:02", "Where do you live?"), ("Lee Moss", "0:05", "By the canal.")],
        ),
        (
            "tags-in-text/days/a.txt",
            "speaker language",
            [
                (None, None, "Fisheries"),
                ("Alder", None, "Our boats stay in port. | The quota is too small."),
                ("Birch", "FR", "The sea needs a rest."),
            ],
        ),
    ],
)
def test_a_known_format_gives_its_documents_and_their_metadata(name, columns, expected):
    assert read(fault(f"reading/{name}"), *columns.split()) == expected


def test_speeches_with_ids_are_joined_to_their_table_or_to_one_beside_them(tmp_path):
    folder = fault("reading/speech-ids")
    found = read(folder / "days", "Speaker_party", metadata=folder / "meta.tsv")
    assert [(party, len(text.split())) for party, text in found] == [("Red", 7), ("Blue", 4), ("Red", 5), ("Blue", 4)]
    write(tmp_path / "day.txt", "day.u1\tOrder. [[Laughter]]\nday.u2\tThank you.\n")
    table = write(tmp_path / "day-meta.tsv", "Text_ID\tID\tParty\nday\tday.u1\t-\nday\tday.u2\tRed\n")
    assert read(tmp_path, "Party") == [(None, "Order."), ("Red", "Thank you.")]
    assert Corpus(tmp_path).companions() == [table]


TURNS = [("Ann Ash", "How did you start?"), ("Speaker 2", "At 10:30 I baked bread."), ("Ann Ash", "And then?")]


@pytest.mark.parametrize(
    "turn",
    [
        "{name}  0:0{n}\n{text}\n\n",
        "{name} 00:00:0{n}\n{text}\n",
        "{name} (00:0{n}):\n{text}\n\n",
        "{name}: (00:0{n})\n{text}\n\n",
        "{name} [00:00:0{n}]: {text}\n",
        "[00:00:0{n}] {name}: {text} [inaudible]\n",
        "00:00:0{n} {name}\n{text}\n",
        "{n}\n00:00:0{n}.000 --> 00:00:09.000\n{name}: {text}\n\n",
        "a1-{n}\n00:0{n}.000 --> 00:09.000\n<v {name}>{text}</v>\n\n",
    ],
)
def test_times_and_labels_are_not_words_and_a_speaker_is_metadata(tmp_path, turn):
    text = "".join(turn.format(name=name, n=n, text=said) for n, (name, said) in enumerate(TURNS, 1))
    is_captions = "-->" in turn
    assert read(write(tmp_path / "a.txt", f"WEBVTT\n\n{text}" if is_captions else text), "speaker") == TURNS
    if not is_captions:
        assert read(word_file(tmp_path / "a.docx", text.split("\n")), "speaker") == TURNS


def test_labels_without_times_are_read_once_the_layout_is_named(tmp_path):
    text = "An interview\n\nINTERVIEWER: What she\nsaid: why? [laughs]\nP1 (ctd): Because.\nHAMLET. No.\nann: Yes.\n"
    expected = [("INTERVIEWER", "What she said: why?"), ("P1", "Because."), ("HAMLET", "No."), ("ann", "Yes.")]
    assert read(write(tmp_path / "a.txt", text), "speaker", layout="speakers") == expected


NEXIS_UNI = [
    *("Date and Time: Monday, 1 May 2023", "Job Number: 1", "Documents (2)", "1. Harbour reopens", "2. Library saved"),
    *("Harbour reopens", "The Daily Example", "May 2, 2011 Monday", "Copyright 2011 Example", "Length:\xa05 words"),
    *("Body", "Ships came back.", "Classification", "Language: ENGLISH", "Load-Date: May 3, 2011", "End of Document"),
    *("Library saved", "The Weekly", "7 June 2011", "Body", "Readers paid.", "Load-Date: x", "End of Document"),
]


def test_a_nexis_download_in_word_gives_articles_without_its_cover(tmp_path):
    assert read(word_file(tmp_path / "a.DOCX", NEXIS_UNI), "paper", "date") == [
        ("The Daily Example", "May 2, 2011", "Harbour reopens | Ships came back."),
        ("The Weekly", "7 June 2011", "Library saved | Readers paid."),
    ]


ROLLING = """WEBVTT
Kind: captions

00:00:00.000 --> 00:00:02.000 align:start position:0%
\x20
we<00:00:00.500><c> are</c>

00:00:02.000 --> 00:00:02.010 align:start position:0%
we are
\x20

00:00:02.010 --> 00:00:04.000 align:start position:0%
we are
worried
"""
GUTENBERG_PAGE = """<html><head><title>Emma</title></head><body><section><p>A licence.</p>
<div>*** START OF THE PROJECT GUTENBERG EBOOK EMMA ***</div></section><p>Emma <span class="pagenum">[1]</span>smiled.
<section><div>*** END OF THE PROJECT GUTENBERG EBOOK EMMA ***</div><p>More licence.</section></body></html>"""
HANSARD = """<?xml version="1.0" encoding="ISO-8859-1"?><publicwhip><major-heading>Farms</major-heading>
<speech id="uk/debate/2003-06-26.1.1" nospeaker="true"><p>The House met.</p></speech>
<speech id="uk/debate/2003-06-26.1.2" speakername="A Ash"><p>Caf\xe9s close.</p><p class="italic">Agreed.</p></speech>
</publicwhip>"""


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.vtt", ROLLING, ["we are worried"]),
        ("a.vtt", "WEBVTT\n\nNOTE mine\n\n00:01.000 --> 00:02.000\n- [music] 1984\n{\\an8}ended", ["- 1984 ended"]),
        ("a.txt", "\n@@41 <p> One text @ @ @ @ ends . <p> Here\n@@42 Another\n", ["One text ends . Here", "Another"]),
        ("a.txt", "Interviewer: Why?\nAnn: Because.\n", ["Why?", "Because."]),
        ("a.xml", TEI.format("", "<sp party='A'><speaker>A</speaker>Yes.</sp><sp party='B'>No.</sp>"), ["Yes.", "No."]),
        ("a.html", GUTENBERG_PAGE, ["Emma smiled."]),
        (
            "a.txt",
            "Legal.\n*END THE SMALL PRINT! FOR ETEXTS*Ver.04*END*\n\nProduced by Al\n\nEmma smiled.\n\n"
            "End of this Project Gutenberg Etext of Emma\n",
            ["Emma smiled."],
        ),
        ("a.xml", HANSARD.encode("latin-1"), ["Caf\xe9s close."]),
        ("a.txt", "Title: A Speech\nDate: 1950\n\nWe meet in peace.\n", ["We meet in peace."]),
        ("a.txt", "A fine film.<br /><br />See it &amp; weep.", ["A fine film. See it & weep."]),
        ("a.xml", "<c><doc><date>1950</date><p>One.</p></doc><doc><p>Two.</p></doc></c>", ["One.", "Two."]),
    ],
)
def test_only_running_text_is_read(tmp_path, name, content, expected):
    assert read(write(tmp_path / name, content)) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("a <app><rdg>grey</rdg> <rdg>gray</rdg></app> day", "a grey day"),
        ("a <app><rdg>gray</rdg><lem>grey</lem></app> day", "a grey day"),
        ("a <app><rdgGrp><rdg>grey</rdg></rdgGrp><rdgGrp><rdg>gray</rdg></rdgGrp></app> day", "a grey day"),
        ("a <choice><unclear>grey</unclear><unclear>prey</unclear></choice> day", "a grey day"),
        ("a <choice><orig>grey</orig></choice> day", "a grey day"),
        ("a gr<choice>\n<sic>a</sic>\n<corr>e</corr>\n</choice>y day", "a grey day"),
        ("a g<subst> <del>l</del> <add>r</add> </subst>e<damage>y</damage> day", "a grey day"),
        ("a grey<stage>Exit.</stage>day", "a grey day"),
        ("<u>one</u><u>two <vocal><desc>laughs</desc></vocal></u>", "one | two"),
    ],
)
def test_editorial_marks_give_one_whole_word(tmp_path, marked, expected):
    assert read(write(tmp_path / "a.xml", TEI.format("", f"<p>{marked}</p>"))) == [expected]


def conllu(*rows):
    return "".join("\t".join([str(n), *row.split(), *"_____"]) + "\n" for n, row in enumerate(rows, 1))


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.vrt", "Los\tel\tDA0MP0\nperros\tperro\tNCMP000\nladran\tladrar\tVMIP3P0\n", "el-x perro-n ladrar-v"),
        ("a.txt", "Los/DA0MP0 perros/NCMP000 ladran/VMIP3P0 hoy/RG", "Los-x perros-n ladran-v hoy-r"),
        ("a.vrt", "v\tv\tRR--6----------\nlese\tles\tNNIS6-----A----\ntam\ttam\tDb-------------\n", "v-x les-n tam-r"),
        ("a.vrt", "Dogs\tNNS\tdog-n\nbarked\tVVD\tbark-v\n", "dog-n bark-v"),
        ("a.vrt", "Dogges\tdogs\tdog\tNNS\nbarkt\tbarked\tbark\tVVD\nso\tso\tso\tRB\n", "dog-n bark-v so-r"),
        ("a.vrt", "Dogs\tdog\nbarked\tbark\n", "dog- bark-"),
        (
            "a.conllu",
            conllu("basisscholen basis_school NOUN _", "talot kirja#talo NOUN _"),
            "basisschool-n kirjatalo-n",
        ),
        ("a.conllu", conllu("Dogs dog _ _", "barked bark _ _"), "dog- bark-"),
        ("a.conllu", conllu("jabuke jabuka _ Ncfpa", "zrele zreo _ Agpfpay"), "jabuka-n zreo-a"),
        ("a.xml", TEI.format("", "<w lemma='dog' pos='n2'>Dogs</w><w lemma='old' pos='j'>old</w>"), "dog- old-"),
        ("a.conllup", "# global.columns = ID FORM UPOS LEMMA\n1\tDogs\tNOUN\tdog\n", "dog-n"),
        ("a.xml", TEI.format("", "<s><w lemma='go' msd='UPosTag=VERB|X=Y'>went</w><pc>.</pc></s>"), "go-v .-x"),
    ],
)
def test_given_lemmas_and_tags_are_used(tmp_path, name, content, expected):
    assert lemmas(write(tmp_path / name, content)) == expected


def test_the_lemmas_of_tei_and_positional_tags_are_used():
    novel = lemmas(fault("reading/tei-lemmas/novel.xml")).split()
    assert (novel.count("see-v"), novel.count("saw-n")) == (2, 1)
    croatian = lemmas(fault("reading/positional-tags/text.vrt")).split()
    assert {"seljak-n", "jabuka-n", "prodati-v", "kupiti-v", "zreo-a"} < set(croatian)


def test_an_unknown_family_of_tags_is_refused_until_it_is_described_or_dropped(tmp_path):
    path = write(tmp_path / "a.vrt", "Psy\tpies\tsubst:pl\nlubia\tlubic\tfin:pl\nkoty\tkot\tsubst:pl\nw\tw\tqub\n")
    with pytest.raises(InputError, match="no known family: subst:pl, fin:pl"):
        lemmas(path)
    assert lemmas(path, tagset="none") == "pies- lubic- kot- w-"
    layout = write(tmp_path / "mine.toml", 'kind = "tokens"\ntagset = { noun = "subst", verb = "fin|praet" }')
    assert lemmas(path, layout=layout) == "pies-n lubic-v kot-n w-x"


def thrice(line):
    return "".join(line.replace("#", str(n)) + "\n" for n in (1, 2, 3))


@pytest.mark.parametrize(
    ("name", "content", "remedy"),
    [
        ("a.txt", "Ann: Why?\nP1: Because.\nAnn: And?\nP1: No more.\n", "--layout speakers"),
        ("a.txt", thrice("[00:0#.50] A line of a song"), "--leave-out"),
        ("a.txt", thrice("#\tA sentence from the news."), "--layout id-and-text"),
        ("a.txt", thrice("<DOC>\n<DOCNO> AP# </DOCNO>\n<TEXT>\nShips came.\n</TEXT>\n</DOC>"), "--leave-out"),
        ("a.txt", thrice('{"id": #, "text": "Ships came."}'), "--text-column"),
        ("a.txt", thrice("#,2019,Ships came back"), "--text-column"),
        ("a.txt", thrice("TY  - JOUR\nTI  - Ships\nAB  - Ships came.\nER  - "), "--leave-out"),
        ("a.txt", thrice("Ships\n\nFull text: They came.\n\nPublication date: 199#\n\nDatabase: News\n"), "--document"),
        ("a.txt", thrice("EU NNP B-NP B-ORG\nrejects VBZ B-VP O\n"), "--leave-out"),
        ("a.txt", thrice("( (S (NP (DT The) (NN ship)) (VP (VBD came))))"), "--leave-out"),
        ("a.txt", thrice("1272-128104-000# SHIPS CAME BACK"), "--leave-out"),
        ("a.txt", thrice("- id: #\n  text: Ships came."), "--leave-out"),
        ("a.txt", "@relation news\n@attribute text string\n@data\n" + thrice("'Ships came.',a"), "--leave-out"),
        ("a.txt", thrice("Genesis 1:# In the beginning."), "--leave-out"),
        ("a.txt", thrice("HAMLET\nWho is there?\n\nHORATIO\nA friend.\n"), "--layout speakers"),
        ("a.txt", thrice("Ships\n41# words\nThe Times\n\nThey came back.\n"), "--document"),
        ("a.html", thrice("<div>10:1#</div><div>Ann</div><div>See you there</div>"), "--leave-out"),
        ("a.xml", "<c><p who='A'>Ships came.</p><p who='B'>So they did.</p></c>", "/c/p: Ships came"),
        ("a.vrt", thrice('<post id="#">\nShips\tNNS\tship\n</post>'), "<post> 3 times.*--document"),
        (
            "a.xml",
            f"<rss>{thrice('<item><title>Ships</title><link>x</link></item>')}</rss>",
            "/rss/item/title.*--document",
        ),
        ("a.xml", "<letter><sender>Ann</sender><p>Dear Bob.</p></letter>", "--text-at"),
    ],
)
def test_what_is_not_prose_is_refused_with_a_remedy_until_the_user_insists(tmp_path, name, content, remedy):
    path = write(tmp_path / name, content)
    with pytest.raises(InputError, match=f"(?s){remedy}.*`lexfield inspect --corpus"):
        read(path)
    assert read(path, layout="prose")


@pytest.mark.parametrize(
    "text",
    [
        thrice("RT @ann: the crew was great http://t.co/# <3") + "BREAKING: snow\nUpdate: more snow\n10:30 and no bag",
        "".join(f"Desk {label}: Snow closes roads\n" + "Snow again.\n" * 9 for label in "ABCCAB"),
        thrice("<user> thanks for number # <url>"),
        thrice("#.\tMr. President, I congratulate you."),
        thrice("\tA poem that is set in by tabs,\n\tAnd has # lines."),
        thrice('He said: "Come."\nShe said: "No."\nI said: "Why?"'),
        thrice("CHAPTER #.\n\nMR. Ash rose.\n\nHe left at 10:30.\n\nShe stayed.\n\nIt rained.\n"),
        "Monday 09:30\n\nShe woke late.\n\nIt rained.\n\nTuesday 08:15\n\nShe left.\n\nIt rained again.\n",
        "A Sermon\n\nJohn 3:16\n\nWe read it today.\n\nMark 1:15\n\nAnd this.\n\nSo it ends.\n",
        "THE PRESIDENT: Thank you.\n\nWe meet in peace.\n\nWe part in hope.\n\nAUDIENCE: Yes!\n\nGood night.\n",
        thrice("1,000 men came in 185#.") + "Yes,\nno.\n",
    ],
)
def test_novels_speeches_poems_and_tweets_are_prose(tmp_path, text):
    assert inspect_corpus(InspectOptions(corpus=write(tmp_path / "a.txt", text))).layout == "prose"


DIARY = "My diary\n\n== 1901-05-02, Leeds ==\nRain all day. [torn]\n\n== 1901-05-03, York ==\nSun.\n"
START = r"^== (?P<date>\S+), (?P<place>.+) ==$"


def test_a_layout_file_and_options_for_its_keys_read_alike(tmp_path):
    path = write(tmp_path / "a.txt", DIARY)
    layout = write(tmp_path / "diary.toml", f"kind = 'text'\ndocument = '{START}'\nleave_out = '\\[.*?\\]'")
    expected = [("a.txt", None, "My diary"), ("a.txt:3", "Leeds", "Rain all day."), ("a.txt:6", "York", "Sun.")]
    assert read(path, "document", "place", layout=layout) == expected
    assert read(path, "document", "place", document=START, leave_out=r"\[.*?\]") == expected
    recipe = json.loads(json.dumps(corpus_of(path, layout=layout).recipe(), sort_keys=True))
    layout.unlink()
    assert [document.id for document in Corpus.from_recipe(path, recipe).documents()] == [row[0] for row in expected]
    novel = write(tmp_path / "b.xml", TEI.format("<title>T</title>", "<p>Prose.</p><lg>Verse.</lg>"))
    assert read(novel, layout=write(tmp_path / "mine.toml", "like = 'tei'\nleave_out = 'lg'")) == ["Prose."]
    feed = write(tmp_path / "a.xml", "<rss><item n='1'><by>Ann</by><title>Ships</title></item></rss>")
    assert read(feed, "n", "who", document="item", fields="who=by", leave_out="by") == [("1", "Ann", "Ships")]


@given(st.lists(st.text("ab \n", max_size=20), min_size=1, max_size=8), st.integers(1, 30))
def test_documents_are_the_same_wherever_a_block_ends(tmp_path_factory, texts, size):
    path = write(tmp_path_factory.getbasetemp() / "blocks.txt", "".join(f"@@1 {text}\n" for text in texts))
    whole = read(path, "document", layout="coca")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "BLOCK", size)
        assert read(path, "document", layout="coca") == whole
    assert [text.replace("| ", "").split() for _, text in whole] == [text.split() for text in texts if text.strip()]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("kind = 'text'\ndocumnt = 'x'", "Did you mean document"),
        ("kind = 'text'\ndocument = 3", "document must be text"),
        ("kind = 'text'\ndocument = '('", "not a regular expression"),
        ("kind = 'text'\ndocument = '((a{999}){999}){999}'", "over the limit"),
        ("kind = 'text'\nleave_out = '''(?x)((a{900} #\n){900}) #\n{9}'''", "over the limit"),
        ("kind = 'text'\nleave_out = '''(?x)(a{9 0 0 0}){#\n900}'''", "over the limit"),
        (f"kind = 'text'\nleave_out = '{'(' * 18}a{')+' * 18}'", "over the limit"),
        ("kind = 'text'\nleave_out = '(a|aa)+(?=\\d)\\1'", "takes too long"),
        ("kind = 'xml'\ndocument = '//['", "not an XPath"),
        ("kind = 'xml'\ndocument = '//*[//*[//*[//*[//*[//b]]]]]'", "take too long"),
        ("kind = 'words'", "not for a corpus"),
        ("like = 'tie'", "no layout 'tie'"),
        ("document = 'x'", "needs a line such as kind"),
        ('kind = "text"\ndocument = "\\d"', "not TOML"),
    ],
)
def test_a_faulty_layout_names_its_fault_and_cannot_hang(tmp_path, monkeypatch, keys, cause):
    monkeypatch.setattr(patterns, "SPARE_SECONDS", 0.2)
    monkeypatch.setattr(trees, "SECONDS", 0.2)
    path = write(tmp_path / "a.txt", f"<r>{'a' * 60}{'<p/>' * 200}</r>")
    with pytest.raises(InputError, match=cause):
        read(path, layout=write(tmp_path / "mine.toml", keys))


def test_a_slow_pattern_has_one_limit_for_all_documents_and_files(tmp_path, monkeypatch):
    layout = write(tmp_path / "mine.toml", "kind = 'text'\nleave_out = '(a|aa)+$'")
    (tmp_path / "texts").mkdir()
    for number in range(500):
        write(tmp_path / "texts" / f"{number}.txt", f"{'a' * 24}! Rain at last.")
    monkeypatch.setattr(patterns, "SPARE_SECONDS", 0.2)
    with pytest.raises(InputError, match="takes too long: the limit is"):
        read(tmp_path / "texts", layout=layout)
    assert read(write(tmp_path / "a.txt", "Rain at last."), layout=layout) == ["Rain at last."]


@pytest.mark.parametrize("joint", "_/|")
def test_a_tag_with_a_digit_is_no_id_but_an_id_before_tagged_words_is(tmp_path, joint):
    nouns = ("farmers", "horses", "rivers", "towns")
    lines = [f"The_AT {noun}_NN2 sell_VV0 green_JJ apples_NN2".replace("_", joint) for noun in nouns]
    found = lemmas(write(tmp_path / "a.txt", "\n\n".join(lines)))
    assert found == " ".join(f"The-x {noun}-n sell-v green-a apples-n" for noun in nouns)
    with pytest.raises(InputError, match="an id or a number before the text"):
        read(write(tmp_path / "a.txt", "\n".join(f"s{number} {line}" for number, line in enumerate(lines))))


def test_tables_take_an_array_an_id_in_capitals_and_na_among_codes(tmp_path):
    assert [year for year, _ in read(fault("reading/json-array/docs.json"), "year", text_column="text")] == [
        "1990",
        "1995",
    ]
    path = write(tmp_path / "a.csv", "ID,land,by,age,text\nx,NA,Nan,NA,one\ny,ZA,NA,30,two\n")
    assert read(path, "document", "land", "by", "age", text_column="text") == [
        ("x", "NA", "Nan", None, "one"),
        ("y", "ZA", None, "30", "two"),
    ]


@pytest.mark.parametrize("cell", ["a" * 5000, '"' + "a\n" * 2500 + '"'], ids=["on one line", "on many"])
def test_a_huge_cell_is_refused(tmp_path, monkeypatch, cell):
    monkeypatch.setattr(corpus_tables, "LONGEST_ROW", 1000)
    path = write(tmp_path / "a.csv.gz", gzip.compress(f"id,text\n1,{cell}\n".encode()))
    with pytest.raises(InputError, match=r"line 2: .*limit of 1,000"):
        read(path, text_column="text")


def test_texts_from_python_are_a_corpus():
    frame = pd.DataFrame(
        {"body": ["one", None, "two"], "year": [1950, 1951, None], "day": pd.to_datetime(["1950-03-01"] * 3)},
        pd.Index(list("abc"), name="id"),
    )
    assert read(frame, "document", "year", "day", text_column="body") == [
        ("a", "1950", "1950-03-01", "one"),
        ("c", None, "1950-03-01", "two"),
    ]
    assert read(["one", "two"]) == read(frame["body"]) == ["one", "two"]
    for corpus, cause in ((frame, "one of id, body"), ([["one"]], "one string for each"), ([], "no texts")):
        with pytest.raises(InputError, match=cause):
            read(corpus)


def test_a_space_from_a_data_frame_has_lines_until_it_is_dropped(scratch):
    frame = pd.DataFrame({"text": toy_documents(0), "side": ["a", "b"] * 200})
    settings = {"name": "framed", "text_column": "text", "min_count": 2, "dimensions": 5, "neighbours": 4}
    scratch.load(corpus=frame, **settings)
    assert "Nothing to do" in repr(scratch.load(corpus=frame.copy(), **settings))
    uses = sum(text.lower().strip(".").split().count("dog") for text in frame["text"][frame["side"] == "a"])
    assert f"There are {uses} uses" in repr(scratch.lines("dog", space="framed", where="side=a"))
    (kept,) = (stored_texts.path_of(space) for space in scratch.spaces() if space.name == "framed")
    assert kept.is_relative_to(home_folder()) and kept.exists()
    scratch.drop("space", "framed")
    assert not kept.exists()


@pytest.mark.parametrize(
    ("name", "ids", "tagged"),
    [
        ("speeches-in-xml/sitting.xml", ["sitting.xml"], False),
        ("tei-lemmas/novel.xml", ["novel.xml"], False),
        ("subtitles/talk.srt", ["talk.srt:1", "talk.srt:5"], False),
        ("tags-in-text/days", ["a.txt", "b.txt"], False),
        ("positional-tags/text.vrt", ["a"], True),
    ],
)
def test_a_space_from_before_layouts_gets_the_documents_that_it_was_trained_on(name, ids, tagged):
    reading = {"encoding": None, "one_per_line": False}
    record = SpaceRecord("old", "", "", {"kind": "corpus", "reading": reading}, "", 0, 0, 0)
    corpus = corpus_kind(record).from_recipe(fault(f"reading/{name}"), reading)
    assert [(document.id, document.tagged) for document in corpus.documents()] == [(own, tagged) for own in ids]


def test_inspect_shows_the_layout_the_documents_the_columns_and_what_was_left_out():
    data = inspect_corpus(InspectOptions(corpus=fault("reading/unspoken-words/play.xml"))).data()
    assert (data["layout"], data["documents"], data["words"], data["sampled"]) == ("tei", 1, 5, False)
    assert data["first"][0]["text"] == "No thief shall enter here."
    assert data["columns"] == [{"name": "title", "distinct": 1, "values": ["T"]}]
    assert {"what": "stage directions", "times": 2, "example": "Enter the Baker."} in data["left_out"]


def test_inspect_shows_the_start_of_a_refused_file(tmp_path):
    with pytest.raises(InputError) as refusal:
        inspect_corpus(InspectOptions(corpus=write(tmp_path / "a.csv", "id,body\n1,one\n")))
    assert str(refusal.value).endswith("a.csv begins:\n    id,body\n    1,one")
    assert "lexfield inspect" not in str(refusal.value)
