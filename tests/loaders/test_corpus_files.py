"""Corpora as people have them: formats, metadata and periods."""

import bz2
import gzip
import json
import lzma
import textwrap
import zipfile
from collections import Counter
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexfield import InputError
from lexfield.loaders.corpora import corpus_tables, dates, trees
from lexfield.loaders.corpora.corpus import Corpus, ReadingLog
from lexfield.notes import collecting
from tests.support import fault, toy_documents
from tests.tiny_wordnet import text_from
from tests.workbook_forms import write_workbook

STORY = ["The farmers carried apples to the harbour.", "Angry farmers blamed the king & his captain."]
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{}</teiHeader><text>{}</text></TEI>'


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def passages(corpus):
    return [" ".join(passage.split()) for document in corpus.documents() for passage in document.text()]


def counts(corpus, lexicon):
    text, found = text_from(corpus.documents(), lexicon), Counter()
    for word, count in zip(text.texts, text.counts, strict=True):
        found[word] += count
    return +found


def notes(corpus):
    account = ReadingLog()
    list(corpus.documents(account))
    return " ".join(account.notes())


@pytest.mark.parametrize(
    "name",
    [
        "tei.xml",
        "treebank.conllu",
        "vertical.vrt",
        "brown-tags.txt",
        "ebook-wrapper.txt",
        "line-end-hyphens.txt",
        "wiki",
    ],
)
def test_every_telling_of_the_story_has_the_words_of_the_clean_one(name, lexicon):
    clean = counts(Corpus(fault("corpora/clean.txt")), lexicon)
    assert (clean["farmer"], clean.total()) == (2, 40)
    assert counts(Corpus(fault(f"corpora/{name}")), lexicon) == clean


def test_packed_files_pages_word_files_and_tables_give_the_same_passages(tmp_path):
    plain, escaped = "\n\n".join(STORY).encode(), [line.replace("&", "&amp;") for line in STORY]
    runs = "".join(f"<w:p><w:r><w:t>{line[:6]}</w:t></w:r><w:r><w:t>{line[6:]}</w:t></w:r></w:p>" for line in escaped)
    word = f'<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{runs}</w:document>'
    page = f"<html><head><title>No</title></head><nav>Home</nav><p>{escaped[0]}<script>x()</script><p>{escaped[1]}"
    for path in (
        write(tmp_path / "a.txt.bz2", bz2.compress(plain)),
        write(tmp_path / "a.txt.xz", lzma.compress(plain)),
        write(tmp_path / "a.html", page),
        write(tmp_path / "a.xml", f"<all><p>{escaped[0]}</p><!-- no --><p>{escaped[1]}</p></all>"),
        zipped(tmp_path / "a.docx", {"word/document.xml": word}),
        zipped(
            tmp_path / "a.zip", {"a/1.txt": STORY[0], "a/2.txt.gz": gzip.compress(STORY[1].encode()), "a/README": "x"}
        ),
    ):
        assert passages(Corpus(path)) == STORY, path.name
    for path in (
        write_workbook(tmp_path / "a.xlsx", texts=[["id", "text"], *enumerate(STORY)]),
        write(tmp_path / "a.jsonl", "\n".join(json.dumps({"text": f"{line}<br />"}) for line in escaped)),
    ):
        assert passages(Corpus(path, text_column="text")) == STORY, path.name


def test_tei_gives_the_edited_text_of_its_body_and_the_fields_of_its_header(tmp_path):
    header = "<titleStmt><title>Emma</title><author>Austen,\n Jane</author></titleStmt>"
    header += "<creation><date when='1815'/></creation>"
    body = (
        "<front><p>Preface</p></front><body><p><hi>T</hi>he <choice><sic>olde</sic><corr>old</corr></choice> "
        "gov-\n<lb break='no'/>ernment<note>A note</note> fell.</p><lg><l>one</l><l>two</l></lg></body>"
    )
    (document,) = Corpus(write(tmp_path / "a.xml", TEI.format(header, body))).documents()
    assert [" ".join(passage.split()) for passage in document.text()] == ["The old government fell.", "one two"]
    assert document.metadata == {"title": "Emma", "author": "Austen, Jane", "date": "1815"}
    both = f"<teiCorpus><teiHeader/>{TEI.format('', '<p>one</p>')}{TEI.format('', '<p>two</p>')}</teiCorpus>"
    assert [document.id for document in Corpus(write(tmp_path / "b.xml", both)).documents()] == ["b.xml:1", "b.xml:2"]


def test_xml_expands_nothing_that_it_points_to(tmp_path, monkeypatch):
    other = write(tmp_path / "other.txt", "private")
    declared = f'<!DOCTYPE a SYSTEM "absent.dtd" [<!ENTITY x SYSTEM "{other.as_uri()}"><!ENTITY y "more">]>'
    corpus = Corpus(write(tmp_path / "a.xml", f"{declared}<a>caf&eacute; &x; and &y; tea</a>"))
    assert passages(corpus) == ["café and tea"]
    with pytest.raises(InputError, match="not well-formed XML"):
        passages(Corpus(write(tmp_path / "deep.xml", "<a>" * 5_000 + "</a>" * 5_000)))
    monkeypatch.setattr(trees, "LARGEST", 10)
    with pytest.raises(InputError, match="over the limit"):
        passages(corpus)


@pytest.mark.parametrize(
    "text",
    [
        "The_AT0 judges_NN2 sentenced_VVD him_PNP ._PUN",
        "The/DT judges/NNS sentenced/VVD him/PP ./SENT",
        "@@7\t@@7\tfo\nThe\tthe\tat\njudges\tjudge\tnn2\nsentenced\tsentence\tvvd\nhim\the\tppho1\n.\t.\ty\n",
        "7\t1\tThe\tthe\tat\n7\t2\tjudges\tjudge\tnn2\n7\t3\tsentenced\tsentence\tvvd_vvn\n7\t4\thim\the\tppho1\n",
        "The\tDT\tthe\njudges\tNNS\t<unknown>\nsentenced\tVVD\tsentence\nhim\tPP\the\n",
    ],
)
def test_tags_of_any_tagset_are_tags(tmp_path, lexicon, text):
    read = text_from(Corpus(write(tmp_path / "a.txt", text)).documents(), lexicon)
    assert [read.words[number].id for number in read.tokens[:3]] == ["the-x", "judge-n", "sentence-v"]


def test_newdoc_and_text_attributes_are_metadata(tmp_path):
    word = "1\t{0}\t{0}\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
    conllu = "".join(f"# newdoc id = {n}\n# author = A{n}\n# text = x\n{word.format(n)}" for n in ("dog", "cat"))
    found = Corpus(write(tmp_path / "a.conllu", conllu)).documents()
    assert [(each.id, each.metadata["author"]) for each in found] == [("dog", "Adog"), ("cat", "Acat")]
    (document,) = Corpus(fault("corpora/vertical.vrt")).documents()
    assert (document.id, document.metadata["year"]) == ("t1", "1901")


def test_lines_are_documents_only_where_the_text_is_not_wrapped(tmp_path):
    lines = toy_documents(0, 40)
    bare = [" ".join(line.lower().strip(".").split()[: 4 + number % 12]) for number, line in enumerate(lines)]
    for own in (lines, bare):
        corpus = Corpus(write(tmp_path / "a.txt", "\n".join(own) + "\n\n"))
        assert passages(corpus) == own
        assert "a document a line" in notes(corpus)
    for text in (" ".join(lines), " ".join(bare)):
        corpus = Corpus(write(tmp_path / "a.txt", textwrap.fill(text, 72)))
        assert passages(corpus) == [text]
        assert "between blank lines" in notes(corpus)


def test_a_tsv_has_a_row_a_line_unless_a_quoted_cell_runs_on(tmp_path):
    assert passages(Corpus(fault("corpora/opening-quote.tsv"), text_column="text"))[0] == '"We will win," he said.'
    periods = Corpus(fault("corpora/stray-quote.tsv"), text_column="text", period_column="year").periods()
    assert list(periods) == ["1950", "1960", "1970", "1980"]
    quoted = write(tmp_path / "a.tsv", 'id\ttext\n1\t"one\n\ntwo ""x"""\n2\t"three"\n3\tfour\n')
    assert passages(Corpus(quoted, text_column="text")) == ['one two "x"', "three", "four"]


def test_a_repeated_document_counts_once_and_stray_files_are_named(tmp_path):
    write(tmp_path / "a.txt", STORY[0])
    write(tmp_path / "a.txt.gz", gzip.compress(STORY[0].replace(" ", "\r\n", 1).encode()))
    for name in ("README.txt", "~$a.docx", "b.pdf"):
        write(tmp_path / name, "Not the corpus")
    write(tmp_path / "c.txt", "\n")
    assert "no text (1): c.txt" in notes(Corpus(tmp_path))
    assert passages(Corpus(tmp_path)) == STORY[:1]
    assert all(name in notes(Corpus(tmp_path)) for name in ("duplicate", "a.txt.gz", "README.txt", "~$a.docx", "b.pdf"))


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.txt", b"one\ncaf\xe9 two\n", {}, "line 2: this is not UTF-8"),
        ("a.txt.gz", gzip.compress(b"one two" * 99, mtime=0)[:-9], {}, "cut or damaged"),
        ("a.zip", b"not a zip", {}, "cut or damaged"),
        ("a.pdf", b"%PDF-1.4", {}, "cannot be read as a PDF"),
        ("a.txt", b"{\\rtf1 one}", {}, "RTF. Save it"),
        ("a.xml", b"<a>\n<p>one</a>", {}, "line 2: this is not well-formed"),
        ("a.conllu", b"# text = a\n1 a a\n", {}, "line 2: CoNLL-U needs"),
        ("a.csv", b"text\none\n", {}, "--text-column"),
        ("a.csv", b"id,body\n1,one\n", {"text_column": "text"}, "Its columns: id, body"),
        ("a.csv", b"id,text\n1,one\n2,two, three\n", {"text_column": "text"}, "line 3: it has more cells"),
        ("a.csv", b'id,by,text\n1,ann,"a\nb"\n2,two\n', {"text_column": "text"}, "line 4: it has fewer cells"),
        ("a.csv", b'id,text\n1,"one\n2,two\n', {"text_column": "text"}, "line 2: unexpected end"),
        ("a.jsonl", b'{"text": "a"}\n{"text": ', {"text_column": "text"}, "line 2: JSON Lines needs"),
        ("a.jsonl", b'{"body": "a"}\n', {"text_column": "text"}, "has no key 'text'.*\n.*body: a"),
    ],
)
def test_a_broken_corpus_names_its_cause(tmp_path, name, content, options, cause):
    with pytest.raises(InputError, match=cause):
        passages(Corpus(write(tmp_path / name, content), **options))


def test_a_fault_in_a_zip_names_the_file_within(tmp_path):
    with pytest.raises(InputError, match=r"a\.zip/2\.txt, line 1: this is not UTF-8"):
        passages(Corpus(zipped(tmp_path / "a.zip", {"1.txt": "one", "2.txt": b"caf\xe9"})))


@pytest.fixture
def novels(tmp_path):
    for name in ("emma.txt", "Kim.txt", "old/she.txt"):
        write(tmp_path / "texts" / name, f"The text of {name}")
    rows = (
        "Our novels\n\nn;Author;File;date\n1;Austen, Jane;emma;1815-12-23\n2;NA;kim.TXT;1901\n3;Eliot;romola.txt;1863\n"
    )
    return lambda *where: Corpus(tmp_path / "texts", metadata=write(tmp_path / "m.csv", rows), where=where)


def test_metadata_joins_by_file_name_and_says_what_did_not_match(novels):
    assert {document.id: document.metadata for document in novels().documents()} == {
        "Kim.txt": {"n": "2", "File": "kim.TXT", "date": "1901"},
        "emma.txt": {"n": "1", "Author": "Austen, Jane", "File": "emma", "date": "1815-12-23"},
        "old/she.txt": {"folder": "old"},
    }
    assert "no row for 1 of the files: old/she.txt" in notes(novels())
    assert "match none of the files (1): romola.txt" in notes(novels())


def test_where_chooses_documents_and_refuses_a_slip(novels):
    def chosen(*where):
        return [document.id for document in novels(*where).documents()]

    assert chosen("author=austen, jane") == chosen("date<=1815") == chosen("date<1816-01-01", "n!=2") == ["emma.txt"]
    assert chosen("n=1", "n=2.0") == ["Kim.txt", "emma.txt"]
    assert chosen("date>1815") == ["Kim.txt"]
    slips = {"athor=x": "Did you mean author", "author=Austin, Jane": "Did you mean Austen", "author": "COLUMN=VALUE"}
    for where, cause in (slips | {"author<3": "needs numbers", "n>5": "No document has n>5"}).items():
        with pytest.raises(InputError, match=cause):
            chosen(where)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("file,x\nb,1\n", "No column of"),
        ("file,x\na,1\na,2\n", "line 3: 'a' has a row already"),
        ("a.txt,1\nb.txt,2\n", "headings"),
    ],
)
def test_a_metadata_table_that_cannot_be_joined_is_refused(tmp_path, rows, cause):
    with pytest.raises(InputError, match=cause):
        passages(Corpus(write(tmp_path / "a.txt", "one"), metadata=write(tmp_path / "m.csv", rows)))


def test_periods_come_from_names_from_a_zip_or_from_any_metadata(tmp_path, novels):
    files = {"week10.txt": "b", "week9/a.txt": "a", "notes.pdf": ""}
    for name, text in files.items():
        write(tmp_path / "weeks" / name, text)
    for path in (tmp_path / "weeks", zipped(tmp_path / "weeks.zip", files)):
        assert [(name, passages(part)) for name, part in Corpus(path).periods().items()] == [
            ("week9", ["a"]),
            ("week10", ["b"]),
        ]
    dated = Corpus(novels().path, metadata=novels().metadata, period_column="date", period_size=100)
    with collecting() as told:
        assert list(dated.periods()) == ["1800", "1900"]
    assert "1 document (old/she.txt)" in told.notes[-1]


def test_a_table_is_read_once_for_all_of_its_periods(tmp_path):
    path = write(tmp_path / "a.csv", "year,text\n1959.0,a\n1961-05-03,b\n3/5/1950,c\n998,d\nNA,e\n")
    periods = Corpus(path, text_column="text", period_column="year", period_size=10).periods()
    path.unlink()
    assert {name: passages(part) for name, part in periods.items()} == {"990": ["d"], "1950": ["a", "c"], "1960": ["b"]}


@pytest.mark.parametrize(
    "periods",
    [
        ["Dec 2019", "Feb 2020", "April 2020"],
        ["Q4 2019", "2020-Q1", "Q2 2020"],
        ["jan", "feb", "apr"],
        ["11/30/1985", "3/1/1995", "10/1/1995"],
        ["9.1.1995", "13.1.1995", "1.2.1995"],
        ["1/2/1995", "1/2/2005"],
    ],
)
def test_periods_are_in_order_of_time(periods):
    assert dates.in_time_order(periods[::-1]) == periods


@pytest.mark.parametrize(
    ("cells", "size", "question"),
    [
        (["34759"], 10, "line 2: the date '34759' .* serial number"),
        (["3/1/95"], 10, "which century"),
        (["950301"], 10, "which century"),
        (["Mar-95", "Jan-01"], None, "Which century"),
        (["95", "99", "05"], None, "Which century"),
        (["1/2/1995", "2/1/1995"], None, "day or the month first"),
        (["soon"], 10, "line 2: the date 'soon' is not"),
        ([f"day {n}" for n in range(501)], None, "over 500 periods"),
    ],
)
def test_a_period_that_could_be_misread_gets_a_question(tmp_path, cells, size, question):
    path = write(tmp_path / "a.csv", "date,text\n" + "".join(f"{cell},x\n" for cell in cells))
    with pytest.raises(InputError, match=question):
        Corpus(path, text_column="text", period_column="date", period_size=size).periods()


@given(st.dates(date(1974, 1, 1), date(2099, 12, 31)))
def test_every_spelling_of_a_day_is_that_day(day):
    seconds = int(datetime(day.year, day.month, day.day, 12, tzinfo=UTC).timestamp())
    forms = ("%Y-%m-%d", "%Y%m%d", "%Y-%m-%dT23:30:00-0500", "%d %B %Y", "%b %d, %Y", "%a %b %d 10:00:00 +0000 %Y")
    for cell in (*map(day.strftime, forms), str(seconds), str(seconds * 1000)):
        assert dates.moment(cell) == (day.year, day.month, day.day), cell
    assert dates.period_of(day.strftime("%Y%m"), 1) == str(day.year)


@given(st.lists(st.text('ab "', min_size=1).filter(str.strip), min_size=1, max_size=6))
def test_no_quotation_mark_joins_the_rows_of_a_tsv(tmp_path_factory, texts):
    rows = "id\ttext\n" + "".join(f"{number}\t{text}\n" for number, text in enumerate(texts))
    found = corpus_tables.delimited_documents(
        write(tmp_path_factory.getbasetemp() / "a.tsv", rows), "a.tsv", None, "text"
    )
    assert [document.id for document in found] == list(map(str, range(len(texts))))
