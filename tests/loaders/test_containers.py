"""Data frames serve wherever a CSV does, and PDF, EPUB and OpenDocument files wherever plain text does."""

import gzip
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
import rdata
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from lexfield import InputError
from lexfield.loaders import text as plain_files
from lexfield.loaders.lists.dictionaries import read_dictionary
from lexfield.loaders.lists.ratings import read_ratings
from lexfield.loaders.lists.word_lists import read_words
from lexfield.loaders.vectors.vector_files import read_vectors
from lexfield.notes import collecting
from tests.loaders.test_corpus_files import write, zipped
from tests.loaders.test_formats import inspected, sample, words
from tests.loaders.test_layouts import read
from tests.support import needs

WITH_THE_EXTRA = [pytest.param(ending, marks=pytest.mark.slow) for ending in ("parquet", "feather", "sav")]


@pytest.fixture(params=["rds", "rda", "dta", *WITH_THE_EXTRA])
def saved(request, tmp_path):
    def save(**columns):
        frame, path = pd.DataFrame(columns), tmp_path / f"table.{request.param}"
        if request.param == "sav":
            import pyreadstat

            pyreadstat.write_sav(frame, path)
        elif request.param in ("rds", "rda"):
            frame = frame.astype({name: object for name in frame if frame[name].dtype.kind not in "if"})
            (rdata.write_rds if request.param == "rds" else rdata.write_rda)(
                path, frame if request.param == "rds" else {"own": frame}
            )
        elif request.param == "dta":
            frame.to_stata(path, write_index=False, version=118)
        else:
            getattr(frame, f"to_{request.param}")(path)
        return path

    return save


def test_a_data_frame_is_a_corpus_and_its_metadata(saved, tmp_path):
    path = saved(text=["café one", "two"], year=[1990, np.nan], size=[1.25, 2.0])
    assert read(path, "year", "size", text_column="text") == [("1990", "1.25", "café one"), (None, "2", "two")]
    write(tmp_path / "texts" / "a.txt", "Rain.")
    assert read(tmp_path / "texts", "party", metadata=saved(file=["a.txt"], party=["Left"])) == [("Left", "Rain.")]


def test_a_data_frame_is_a_list_a_dictionary_ratings_and_vectors(saved):
    assert read_words(saved(fears=["dread", "terror"])) == ["dread", "terror"]
    rated = saved(item=["dog", "cat"], category=["pet", "pet"], rating=[1.125, 2.5])
    assert read_ratings(rated) == {"pet": {"cat": 2.5, "dog": 1.125}}
    assert read_dictionary(rated).categories == {"pet": {"dog": 1, "cat": 1}}
    vectors = read_vectors(saved(a=[3.0, 0.0], word=["dog", "cat"], b=[4.0, 0.5]))
    assert [token.id for token in vectors.tokens] == ["dog", "cat"]
    assert vectors.matrix == pytest.approx(np.array([[0.6, 0.8], [0, 1]]))
    with pytest.raises(InputError, match="'freq' is not part of a vector"):
        read_vectors(saved(word=["dog", "cat"], freq=[9.0, 8.0], a=[3.0, 0.5], b=[4.0, 0.5]))


@pytest.mark.parametrize("ending", ["rds", "dta", WITH_THE_EXTRA[0]])
def test_tables_that_other_programs_wrote(ending):
    found = inspected(sample(f"data-frames/texts.{ending}"), text_column="text")
    assert (found.documents, found.words, found.first[0]["metadata"]) == (2, 11, {"year": "1990"})


def test_stata_gives_its_value_labels_even_where_two_codes_share_one(tmp_path):
    frame, labels = pd.DataFrame({"text": list("abcd"), "sex": [1, 2, 3, 9]}), {1: "man", 2: "woman", 3: "woman"}
    frame.to_stata(tmp_path / "a.dta", write_index=False, value_labels={"sex": labels})
    assert [sex for sex, _ in read(tmp_path / "a.dta", "sex", text_column="text")] == ["man", "woman", "woman", "9"]


IN_R = """
d <- data.frame(text = c("one", "two"), party = factor(c("Left", NA)), day = as.Date(c(NA, "2021-03-04")))
d$sex <- structure(c(2, 1), labels = c(man = 1, woman = 2), class = c("haven_labelled", "vctrs_vctr", "double"))
class(d) <- c("tbl_df", "tbl", "data.frame")
m <- matrix(c(3, 0, 4, 1), 2, dimnames = list(c("dog", "cat"), NULL))
saveRDS(d, "d.rds"); save(m, d, file = "both.RData", compress = "xz")
variables <- data.frame(docname_ = "first", docid_ = factor("first"), segid_ = 1L, Year = 1789L)
saveRDS(structure(c(first = "Fellow citizens"), docvars = variables, class = c("corpus", "character")), "corpus.rds")
"""


@pytest.mark.slow
def test_what_r_itself_saves(tmp_path):
    subprocess.run(
        [needs(shutil.which("Rscript"), "R"), "-e", IN_R.strip().replace("\n", ";")], cwd=tmp_path, check=True
    )
    expected = [("Left", None, "woman", "one"), (None, "2021-03-04", "man", "two")]
    assert read(tmp_path / "d.rds", "party", "day", "sex", text_column="text") == expected
    assert read(tmp_path / "corpus.rds", "document", "Year", text_column="text") == [
        ("first", "1789", "Fellow citizens")
    ]
    with pytest.raises(InputError, match=r"holds m, d.*--member"):
        read_vectors(tmp_path / "both.RData")
    vectors = read_vectors(tmp_path / "both.RData", member="m")
    assert (vectors.tokens[0].id, vectors.matrix[0].tolist()) == ("dog", pytest.approx([0.6, 0.8]))


@pytest.mark.slow
def test_parquet_may_hold_each_vector_in_one_cell_and_may_not_unfold_without_end(tmp_path, monkeypatch):
    pd.DataFrame({"word": ["dog"], "id": [7], "embedding": [[3.0, 4.0]]}).to_parquet(tmp_path / "a.parquet")
    assert read_vectors(tmp_path / "a.parquet").matrix[0].tolist() == pytest.approx([0.6, 0.8])
    monkeypatch.setattr(plain_files, "ALWAYS_UNPACKED", 10_000)
    pd.DataFrame({"text": ["a" * 1000] * 10_000}).to_parquet(tmp_path / "a.parquet")
    with pytest.raises(InputError, match="unfolds past the limit"):
        read(tmp_path / "a.parquet", text_column="text")


def test_a_missing_library_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match="a Parquet table, which needs the tables extra"):
        read(sample("data-frames/texts.parquet"), text_column="text")


def test_a_binary_file_is_named_for_what_it_is_and_its_encoding_is_not_blamed(tmp_path):
    Figure().savefig(picture := tmp_path / "a.txt", format="png")
    renamed = shutil.copy(sample("data-frames/texts.rds"), tmp_path / "b.txt")
    for attempt, cause in (
        (lambda: read(picture), r"a binary file \(Portable Network Graphics"),
        (lambda: read_words(renamed), r"R data, which is read if its name ends in \.rds"),
        (lambda: read_vectors(sample("old-fasttext-bin/model.bin")), "a binary fastText model"),
        (lambda: read_vectors(sample("r-matrix/vectors.rda")), r"an R data file.*row names.*write\.csv"),
    ):
        with pytest.raises(InputError, match=cause) as refusal:
            attempt()
        assert "encoding" not in refusal.value.message.partition(" is ")[2].partition("To see")[0]


def pdf(path, pages, scanned=()):
    """Each page is its lines, with their heights on the page."""
    with PdfPages(path) as file:
        for number, lines in enumerate(pages):
            figure = Figure((8, 11))
            for height, line in lines:
                figure.text(0.1, height, line, fontsize=11)
            if number in scanned:
                figure.figimage(np.eye(50))
            file.savefig(figure)
    return path


LINES = [
    "the ferry left before dawn and we men-",
    "ded the nets. Nobody bought the small",
    "herring, so we went home to",
    "our beds.",
]


def test_a_pdf_gives_its_text_without_running_heads_and_page_numbers(tmp_path):
    bodies = [[(0.85, LINES[0]), (0.833, LINES[1])], [(0.85, LINES[2]), (0.833, LINES[3])]]
    pages = [
        [(0.95, f"Harbour Notes {number}"), *body, (0.05, f"- {number} -")] for number, body in enumerate(bodies, 7)
    ]
    assert read(pdf(tmp_path / "a.pdf", pages)) == [" ".join(LINES).replace("- ", "")]
    assert read(pdf(tmp_path / "a.pdf", bodies[:1] * 2))[0].count("ferry") == 2


def test_a_scan_is_refused_as_one_and_a_scanned_page_is_named(tmp_path):
    with pytest.raises(InputError, match="is a scan"):
        read(pdf(tmp_path / "a.pdf", [[(0.95, "Downloaded from the archive")]] * 3, scanned=range(3)))
    with collecting() as told:
        assert (
            words(pdf(tmp_path / "a.pdf", [[(0.5, "One page")], [], [(0.5, "and more")]], [1])) == "One page and more"
        )
    assert "1 of its 3 pages are pictures" in told.notes[0]


def epub(path):
    pages = sorted(sample("epub-licence/book/OEBPS").iterdir())
    items = "".join(f'<item id="p{number}" href="text/{9 - number}%20.html"/>' for number in range(3))
    spine = "".join(f'<itemref idref="p{number}"/>' for number in range(3))
    package = f"<package><metadata><creator>Ann</creator></metadata><manifest>{items}</manifest>"
    package += f"<spine>{spine}</spine></package>"
    files = {f"book/text/{9 - number} .html": page.read_bytes() for number, page in enumerate(pages)}
    container = '<container><rootfile full-path="book/all.opf"/></container>'
    return zipped(path, {"META-INF/container.xml": container, "book/all.opf": package, **files})


def odt(path):
    paragraph = (
        "<p>One<s/>t<span>w</span><bookmark/>o<note><p>A note</p></note> <annotation><p>Mine</p></annotation>x</p>"
    )
    return zipped(path, {"content.xml": f"<document-content><body><h>Title</h>{paragraph}</body></document-content>"})


def test_a_book_is_read_in_its_own_order_without_its_licence_and_a_document_without_its_notes(tmp_path):
    ((author, text),) = read(epub(tmp_path / "a.epub"), "author")
    assert (author, text.split(" | ")[::3]) == ("Ann", ["the ferry left before dawn.", "rain kept the boats at home."])
    assert inspected(tmp_path / "a.epub").words == 22
    assert read(odt(tmp_path / "b.odt")) == ["Title | One two x"]


def test_a_pdf_beside_plain_texts_is_read_only_if_its_ending_is_chosen(tmp_path):
    pdf(tmp_path / "a.pdf", [[(0.5, "Printed")]])
    assert words(tmp_path) == "Printed"
    write(tmp_path / "b.txt", "Typed")
    assert (words(tmp_path), words(tmp_path, endings="txt, .PDF")) == ("Typed", "Printed Typed")


def test_a_packed_file_may_not_unfold_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(plain_files, "ALWAYS_UNPACKED", 10_000)
    with zipfile.ZipFile(tmp_path / "a.odt", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 10**6)
    packed = gzip.compress(b"text\n" + (b"one " * 100 + b"\n") * 10**4)
    for path, column in [
        (tmp_path / "a.odt", None),
        *((write(tmp_path / name, packed), "text") for name in ("a.rds", "a.csv.gz")),
    ]:
        with pytest.raises(InputError, match="unfolds past the limit of 200 times"):
            read(path, text_column=column)


@pytest.fixture(scope="module")
def whole_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    made = [pdf(folder / "a.pdf", [[(0.5, "Printed")]]), epub(folder / "a.epub"), odt(folder / "a.odt")]
    files = {path.suffix: path.read_bytes() for path in (*made, sample("data-frames/texts.dta"))}
    return files | {".rds": gzip.decompress(sample("data-frames/texts.rds").read_bytes())}


@settings(max_examples=150)
@given(st.sampled_from([".pdf", ".epub", ".odt", ".dta", ".rds"]), st.data())
def test_a_damaged_container_gives_documents_or_our_own_error(whole_files, tmp_path_factory, ending, data):
    whole = whole_files[ending]
    start = data.draw(st.integers(0, len(whole)))
    damaged = whole[:start] + data.draw(st.binary(max_size=4)) + whole[start + data.draw(st.sampled_from([4, 10**6])) :]
    path = write(tmp_path_factory.getbasetemp() / f"damaged{ending}", damaged)
    try:
        found = read(path, text_column="text" if ending in (".dta", ".rds") else None)
    except InputError as error:
        assert path.name in str(error)
    else:
        assert all(text.strip() for text in found)
