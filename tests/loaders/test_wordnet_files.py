"""Every form of wordnet gives the words, senses and relations that it holds, or is refused with its line."""

import bz2
import gzip
import io
import lzma
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import wn
from hypothesis import given, settings
from hypothesis import strategies as st

from lexfield.corpus.matcher import Matcher
from lexfield.errors import DownloadError, InputError
from lexfield.lexicon.language.language import language
from lexfield.lexicon.wordnet import RELATIONS
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.wordnets import lmf_file, princeton
from lexfield.loaders.wordnets.edition import LexiconFile
from lexfield.progress import Progress
from lexfield.words import Token
from tests.support import shared
from tests.tiny_wordnet import text_from
from tests.wordnet_forms import HEADER, LEXICON, lmf

SPANISH = """# Prueba\tspa\thttp://example.org\tCC0
02084071-n\tspa:lemma\tperro
02084071-n\tspa:def\t0\tun "amigo" que ladra
02084071-n\tspa:exe\t0\tel perro ladra
02121620-n\tspa:lemma\tgato
02710044-n\tspa:lemma\tperro
02121620-n\tspa:lemma\tGAP!
"""


@pytest.fixture
def read(tmp_path, request):
    def read(name, content, code=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        source = LexiconFile.find(path, code and language(code), None, Progress())
        return source.read(Progress(), lambda: request.getfixturevalue("lexicon"))

    return read


def relations(wordnet):
    names = wordnet.names
    return {f"{names[source]} {RELATIONS[kind]} {names[target]}" for source, target, kind in wordnet.relations.tolist()}


def senses(wordnet, lemma):
    rows = wordnet.senses[wordnet.senses_of(wordnet.lemma_index[lemma])]
    return [(wordnet.synsets[synset], uses) for synset, uses in rows[["synset", "count"]].tolist()]


def contents(wordnet):
    return wordnet.names, wordnet.lemmas, wordnet.glosses, wordnet.senses.tolist(), wordnet.relations.tolist()


def tarred(text, mode):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in (("pets/LICENSE", b"CC0"), ("pets/._pets.xml", b"\0"), ("pets/pets.xml", text.encode())):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return data.getvalue()


def zipped(text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("pets/pets.xml", text)
    return data.getvalue()


def test_lmf_gives_its_words_relations_and_definitions(read):
    edition = read("pets.xml", lmf())
    pets = edition.wordnet
    assert pets.lemmas == ["animal-n", "dog-n", "doggy-a", "domestic_dog-n", "goose-n", "sirius-n"]
    assert senses(pets, "dog-n") == [("dog-n", 0), ("star-n", 0)]
    assert relations(pets) == {
        "dog.n.01 HYPERNYM animal.n.01",
        "goose.n.01 HYPERNYM animal.n.01",
        "dog.n.01 DERIVED doggy.a.01",
    }
    assert (pets.glosses[1], pets.lexnames[1], edition.examples[1]) == (
        "a pet that barks",
        "noun.animal",
        ["the dog barked"],
    )
    assert pets.irregular == ["geese goose-n"]
    assert np.flatnonzero(pets.proper).tolist() == [pets.lemma_index["sirius-n"]]
    assert (edition.facts["title"], edition.facts["counts"]) == ("Pets 1", "none")
    assert edition.facts["skipped"] == {
        "relations whose target is missing": 1,
        "relations that walks do not follow (domain_topic)": 1,
    }


PACKINGS = {
    "a.xml.gz": gzip.compress(lmf().encode()),
    "a.xml.xz": lzma.compress(lmf().encode()),
    "a.xml.bz2": bz2.compress(lmf().encode()),
    "a.tar.xz": tarred(lmf(), "w:xz"),
    "a.tgz": tarred(lmf(), "w:gz"),
    "a.zip": zipped(lmf()),
    "windows.XML": "\ufeff" + lmf().replace("\n", "\r\n").replace("UTF-8", "utf-8"),
    "bare.xml": lmf().removeprefix(HEADER),
}


@pytest.mark.parametrize("name", PACKINGS)
def test_every_packing_of_lmf_gives_the_same_wordnet(read, name):
    assert contents(read(name, PACKINGS[name]).wordnet) == contents(read("pets.xml", lmf()).wordnet)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('writtenForm="animal"', 'writtenForm="a & b"', "line 8: this is not well-formed XML"),
        ('writtenForm="animal" ', "", "line 8: this <Lemma> lacks its writtenForm"),
        ('synset="animal"', 'synset="beast"', "line 8: this sense's synset, beast, is not in the file"),
        ('synset="animal"/>', 'synset="animal"><Count>many</Count></Sense>', "line 8: this <Count> is not"),
        ('synset="animal"/>', 'synset="animal"/><Note/>', "line 8: WN-LMF allows no <Note>"),
        ('<Synset id="star"', '<Synset id="dog"', "line 20: a second synset has the id dog"),
        ('language="en"', 'language="?"', "line 4: '.' is not a language"),
        ('.dtd">', '.dtd" [<!ENTITY a SYSTEM "other.txt">]>', "declares XML entities"),
        ("</LexicalResource>\n", "", "line 22: .*cut short"),
    ],
)
def test_malformed_lmf_is_refused_with_its_line(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read("pets.xml", lmf().replace(old, new))


def test_a_line_is_counted_in_the_users_file_whatever_its_header(read):
    with pytest.raises(InputError, match="line 6: "):
        read("pets.xml", lmf().removeprefix(HEADER).replace('"animal" part', '"&" part'))


@settings(max_examples=40)
@given(st.sampled_from(sorted(PACKINGS)), st.floats(0, 0.85))
def test_lmf_cut_anywhere_is_refused(tmp_path_factory, name, share):
    whole = PACKINGS[name] if isinstance(PACKINGS[name], bytes) else PACKINGS[name].encode()
    path = tmp_path_factory.mktemp("cut") / name
    path.write_bytes(whole[: int(share * len(whole))])
    with pytest.raises(InputError, match=name):
        LexiconFile(path).read(Progress(), pytest.fail)


def test_lmf_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(lmf_file, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read("a.xml.gz", PACKINGS["a.xml.gz"])


def test_senses_are_ordered_by_their_numbers_where_they_have_them(read):
    numbered = (
        lmf().replace('id="s0"', 'id="s0" n="1"').replace('id="s1"', 'id="s1" n="2"').replace("1.1.dtd", "1.4.dtd")
    )
    assert senses(read("pets.xml", numbered).wordnet, "dog-n") == [("star-n", 0), ("dog-n", 0)]


def test_a_listed_form_gives_its_lemma_in_any_language_unless_it_is_a_root(read):
    root = '<Form writtenForm="gs"><Tag category="form">root</Tag></Form>'
    basque = lmf().replace('"en"', '"eu"').replace('<Form writtenForm="geese"/>', f'<Form writtenForm="geese"/>{root}')
    wordnet = read("pets.xml", basque).wordnet
    assert [wordnet.inflected_from(Token(text)) for text in ("geese", "gs", "goose")] == ["goose", None, None]


def test_one_of_several_lexicons_is_chosen_by_language(read):
    both = lmf(LEXICON, LEXICON.replace('"en"', '"de"').replace('"pets"', '"tiere"'))
    with pytest.raises(InputError, match=r"pets \(en\), tiere \(de\).*--language"):
        read("both.xml", both)
    assert read("both.xml", both, "de").wordnet.language_code == "de"


def test_counts_are_borrowed_by_interlingual_id_unless_the_file_has_its_own(read):
    linked = lmf()
    for synset, ili in (("dog", "i46360"), ("animal", "i35563"), ("goose", "i45077")):
        linked = linked.replace(f'id="{synset}" ili=""', f'id="{synset}" ili="{ili}"')
    edition = read("linked.xml", linked)
    assert edition.facts["counts"] == "borrowed"
    assert senses(edition.wordnet, "dog-n") == [("dog-n", 42), ("star-n", 0)]
    assert senses(edition.wordnet, "domestic_dog-n") == [("dog-n", 0)]
    edition = read("own.xml", linked.replace('synset="animal"/>', 'synset="animal"><Count>7</Count></Sense>'))
    assert edition.facts["counts"] == "own"
    assert (senses(edition.wordnet, "animal-n")[0][1], senses(edition.wordnet, "dog-n")[0][1]) == (7, 0)


def test_a_sense_key_gives_its_synset():
    assert princeton.synset_of_key("dog%1:05:00::", Progress()) == "02084071-n"
    assert princeton.synset_of_key("dog%1:05:09::", Progress()) is None


@pytest.mark.slow
def test_a_translation_borrows_relations_and_counts_but_no_english(read):
    edition = read("wn-data-spa.tab", SPANISH)
    spanish = edition.wordnet
    assert (spanish.language_code, spanish.lemmas) == ("es", ["gato-n", "perro-n"])
    assert senses(spanish, "perro-n") == [("02084071-n", 42), ("02710044-n", 0)]
    assert {"perro.n.01 HYPERNYM en:canine.n.02", "en:canine.n.02 HYPERNYM en:carnivore.n.01"} <= relations(spanish)
    assert set(spanish.glosses) == {"", 'un "amigo" que ladra'}
    assert edition.facts["skipped"] == {"placeholders for a missing word": 1}
    saved = "\ufeff" + SPANISH.replace('un "amigo" que ladra', '"un ""amigo"" que ladra"').replace("\n", "\r\n")
    assert contents(read("saved.txt", saved).wordnet) == contents(spanish)


@pytest.mark.slow
def test_spanish_is_the_same_as_a_table_and_as_lmf(lexicon):
    table, package = (
        LexiconFile(shared(f"data/wordnets/omw-es-1.4.{suffix}")).read(Progress(), lambda: lexicon).wordnet
        for suffix in ("tab.gz", "tar.xz")
    )
    assert len(table.lemmas) > 36_000
    assert contents(table) == contents(package)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.tab", SPANISH + "02121620-n\tspa:le", "line 8: expected a synset"),
        ("cut.tab.gz", gzip.compress(SPANISH.encode())[:-12], r"line \d: the archive is cut"),
        ("newer.tab", SPANISH.replace("02084071", "02086723"), "line 2: WordNet 3.0 has no synset 02086723-n"),
        ("bare.tab", "02084071-n\tlemma\tperro\n", "does not say which language"),
        ("two.tab", SPANISH + "02084071-n\tcat:lemma\tgos\n", "has words in Catalan, Spanish"),
        (
            "own.csv",
            "dog,animal\ncat,animal\n",
            "(?s)not a glossary or a wordnet.*line 2: 'cat,animal'.*inspect --lexicon",
        ),
        ("own.csv", "dog,hypernym,animal\ncat,hypernym\n", "line 2: expected a word, a relation and another"),
        ("own.csv", "dog,hypernym,animal,a pet, which barks\n", "line 1: this row has too many cells"),
        ("own.csv", "murciélago,hypernym,mamífero\n", "--language"),
        ("own.csv", "word,relation,target\n", "has no words"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


TABLES = [
    "dog,hypernym,animal,a pet\npaw,part_of,dog\nhound,synonym,dog\n",
    "Word;Relation;Word;Definition\ndog;is a;animal;a pet\ndog;has part;paw;\ndog;synonyms;hound;\n",
    "My words\n\ntarget\tsource\trelation\ndog\tanimal\tnarrower\nhound\tdog\tSYN\ndog\tpaw\tpartOf\na pet\tdog\tdef\n",
]


@pytest.mark.parametrize("table", TABLES)
def test_a_users_table_is_read_however_it_is_laid_out(read, table):
    edition = read("own.csv", table)
    assert relations(edition.wordnet) == {"dog.n.01 HYPERNYM animal.n.01", "paw.n.01 PART_OF dog.n.01"}
    assert senses(edition.wordnet, "hound-n") == senses(edition.wordnet, "dog-n")
    assert edition.wordnet.glosses == ["", "a pet", ""]
    assert "The table is read so that dog is a kind of animal." in edition.notes


def test_an_unknown_relation_is_counted_and_does_not_stop_the_load(read):
    edition = read("own.csv", "dog,hypernym,animal\ncat,hypernim,animal\ndog,chases,cat\nhound,chases,fox\n")
    assert relations(edition.wordnet) == {"dog.n.01 HYPERNYM animal.n.01"}
    assert edition.facts["skipped"] == {"relations that walks do not follow (chases, hypernim)": 3}
    assert any("Did you mean hypernym" in note for note in edition.notes)


def test_synonyms_of_an_ambiguous_word_are_not_synonyms_of_each_other(read):
    own = read("own.csv", "shore,synonym,bank\nbank,synonym,lender\n").wordnet
    assert senses(own, "shore-n")[0] not in senses(own, "lender-n")
    assert senses(own, "shore-n")[0] in senses(own, "bank-n")


def test_a_dotted_capital_i_is_the_same_word_in_a_wordnet_a_text_and_a_list(read):
    wordnet = read("own.csv", "\u0130nsan,hypernym,memeli\n", "tr").wordnet
    assert wordnet.parts_of_speech("insan") == ["n"]
    assert wordnet.token("\u0130nsan").text == "insan"
    text = "\u0130nsan ve insan."
    counted = text_from([Document("one", [text])], wordnet)
    assert counted.counts[counted.lemmas_called("insan")].sum() == 2
    assert len(Matcher(counted, wordnet.language, None).uses(["\u0130nsan"])) == 2


def test_vowel_marks_and_particles_are_left_out_of_lemmas(read):
    assert read("a.csv", "كِتَاب,synonym,سِفْر\n", "ar").wordnet.lemmas == ["سفر-n", "كتاب-n"]
    assert read("a.csv", "美丽+的-a,antonym,丑\n", "zh").wordnet.lemmas == ["丑-a", "美丽-a"]


@pytest.fixture
def index(tmp_path, monkeypatch):
    """The folder of a web server of the test's own, whose pets.tar.xz is pets:1 in wn's index."""
    served = tmp_path / "served"
    served.mkdir()
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(wn.config, "_data_directory", tmp_path / "wn")
    monkeypatch.setattr(wn.config, "_projects", {})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        wn.config.add_project("pets", label="Pets", language="en")
        wn.config.add_project_version("pets", "1", url=f"http://127.0.0.1:{server.server_port}/pets.tar.xz")
        yield served
        server.shutdown()


def test_an_id_is_downloaded_once_and_a_failed_download_is_not_kept(index):
    def fetch(source):
        return LexiconFile.find(source, None, None, Progress()).read(Progress(), pytest.fail)

    for source, message in (("pets:", "Name a version of pets. It has pets:1"), ("pest:1", "Did you mean pets")):
        with pytest.raises(InputError, match=message):
            fetch(source)
    with pytest.raises(DownloadError, match="404"):
        fetch("pets:1")
    (index / "pets.tar.xz").write_bytes(PACKINGS["a.tar.xz"][:300])
    with pytest.raises(DownloadError, match="did not arrive whole"):
        fetch("pets:1")
    (index / "pets.tar.xz").write_bytes(PACKINGS["a.tar.xz"])
    assert fetch("pets:1").facts["title"] == "Pets 1"
    (index / "pets.tar.xz").unlink()
    assert "dog-n" in fetch("pets:1").wordnet.lemmas
