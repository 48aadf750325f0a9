"""Glossaries, OBO and SKOS give their senses and relations, alone or laid over another dictionary."""

import gzip
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexfield.errors import InputError
from lexfield.lexicon.language.language import language
from lexfield.lexicon.wordnet import RELATIONS, WordnetRecord
from lexfield.loaders.wordnets.edition import LexiconFile
from lexfield.loaders.wordnets.skos import read_skos
from lexfield.loaders.wordnets.wordnet_formats import read_draft
from lexfield.progress import Progress
from lexfield.words import Token
from tests.support import shared

OBO = """format-version: 1.2
ontology: pets

[Term]
id: P:1
name: animal

[Term]
id: P:2
name: dog
def: "A pet that \\"barks\\"." [PMID:1]
synonym: "hound" EXACT []
synonym: "puppy" NARROW []
is_a: P:1 ! animal
relationship: chases P:1

[Term]
id: P:3
name: paw
relationship: BFO:0000050 P:2

[Term]
id: P:4
name: obsolete cur
is_obsolete: true
"""
TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix : <http://example.org/> .
:scheme a skos:ConceptScheme ; skos:prefLabel "Pets"@en .
:1 skos:prefLabel "Animals"@en, "Tier"@de ; skos:narrower :2 .
:2 skos:prefLabel "Dogs (pets)"@en, "Hund"@de ; xl:altLabel [ xl:literalForm "Hounds"@en-GB ] ;
   skos:definition "A pet that barks."@en, "Es bellt."@de ; skos:broader :1, :9 ; skos:related :1 .
"""
RDF = """<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY ex "http://example.org/">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="http://www.w3.org/2004/02/skos/core#">
<skos:Concept rdf:about="&ex;1"><skos:prefLabel xml:lang="en">animal</skos:prefLabel></skos:Concept>
<skos:Concept rdf:about="&ex;2"><skos:prefLabel xml:lang="en">dog</skos:prefLabel>
<skos:broader rdf:resource="&ex;1"/></skos:Concept>
</rdf:RDF>
"""


@pytest.fixture
def read(tmp_path, lexicon):
    def read(name, content, code=None):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return LexiconFile(tmp_path / name, language=code and language(code)).read(Progress(), lambda: lexicon)

    return read


def meanings(wordnet, lemma):
    rows = wordnet.senses_of(wordnet.lemma_index[lemma])
    return [wordnet.glosses[synset] for synset in wordnet.senses["synset"][rows]]


def relations(wordnet):
    names = wordnet.names
    return {f"{names[source]} {RELATIONS[kind]} {names[target]}" for source, target, kind in wordnet.relations.tolist()}


@pytest.mark.parametrize(
    "content",
    [
        "term,definition\nbank,the side of a river\nbank,a house for money\nshore,land by the sea\n",
        "bank\tthe side of a river\nbank\ta house for money\nbank\ta house for money\nshore\tland by the sea\n",
        "bank\tn.\tthe side of a river\nbank\tn.\ta house for money\nshore\tnoun\tland by the sea\n",
        "My glossary;\n\nMeaning;Headword\nthe side of a river;Bank\na house for money;\nland by the sea;Shore\n",
        "Term,Definition 1,Definition 2\nbank,the side of a river,a house for money\nshore,land by the sea,\n",
        "word,type,gloss,source\nbank,a,the side of a river,x\nbank,b,a house for money,x\nshore,a,land by the sea,y\n",
    ],
)
def test_each_definition_of_a_glossary_is_a_sense(read, content):
    wordnet = read("a.csv", content).wordnet
    assert wordnet.lemmas == ["bank-n", "shore-n"]
    assert meanings(wordnet, "bank-n") == ["the side of a river", "a house for money"]
    assert wordnet.sense_weights[0].tolist() == [0.5, 0.5, 1]


def test_a_glossary_may_have_columns_of_related_terms(read):
    edition = read("a.csv", "term,pos,synonyms,broader\ndog,n,hound; cur,animal\nof,prep,,\nbark,v. i.,,\n")
    assert relations(edition.wordnet) == {"dog.n.01 HYPERNYM animal.n.01"}
    assert edition.wordnet.lemmas == ["animal-n", "bark-v", "cur-n", "dog-n", "hound-n"]
    assert edition.facts["skipped"] == {"rows whose part of speech is 'prep'": 1}


def test_an_english_glossary_knows_its_words_inflections(read):
    rows = [("child", "n"), ("news", "n"), ("new", "a"), ("building", "n"), ("build", "v")]
    wordnet = read(
        "a.tsv", "word\tpos\tdefinition\n" + "".join(f"{w}\t{p}\tsome common words\n" for w, p in rows)
    ).wordnet
    assert [wordnet.inflected_from(Token(text)) for text in ("children", "news", "building")] == ["child", None, None]


@pytest.mark.parametrize(("name", "content"), [("a.obo", OBO), ("a.txt", "\ufeff" + OBO.replace("\n", "\r\n").strip())])
@pytest.mark.slow
def test_obo_gives_its_terms_exact_synonyms_and_relations(read, name, content):
    edition = read(name, content)
    assert edition.wordnet.lemmas == ["animal-n", "dog-n", "hound-n", "paw-n"]
    assert meanings(edition.wordnet, "hound-n") == ['A pet that "barks".']
    assert relations(edition.wordnet) == {"dog.n.01 HYPERNYM animal.n.01", "paw.n.01 PART_OF dog.n.01"}
    assert edition.facts["skipped"] == {
        "obsolete terms": 1,
        "synonyms that are not marked EXACT": 1,
        "relations that walks do not follow (chases)": 1,
    }


@pytest.mark.slow
def test_skos_gives_one_language_with_its_plurals_in_the_singular(read):
    edition = read("a.ttl", TURTLE, "en")
    assert edition.wordnet.texts() == {"animal", "animals", "dog", "dogs", "hound", "hounds"}
    assert meanings(edition.wordnet, "hound-n") == ["A pet that barks."]
    assert relations(edition.wordnet) == {"dog.n.01 HYPERNYM animal.n.01"}
    assert sum(edition.facts["skipped"].values()) == 2
    assert meanings(read("a.ttl", TURTLE, "de").wordnet, "hund-n") == ["Es bellt."]


@pytest.mark.parametrize("name", ["a.rdf", "a.xml", "a.owl.gz"])
@pytest.mark.slow
def test_skos_in_xml_is_told_by_its_contents(read, name):
    content = gzip.compress(RDF.encode()) if name.endswith("gz") else RDF
    assert relations(read(name, content).wordnet) == {"dog.n.01 HYPERNYM animal.n.01"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.obo", OBO.replace("is_a: P:1", "is_a P:1"), "line 14: this is not valid OBO"),
        ("a.ttl", TURTLE, "has labels in English, German. Choose one with --language"),
        ("a.ttl", TURTLE[:-30], "line 7: this is not valid RDF"),
        ("a.rdf", RDF.replace("</rdf:RDF>", ""), "cut short"),
        ("a.rdf", RDF.replace('"http://example.org/"', 'SYSTEM "other.txt"'), "declares XML entities"),
        ("a.rdf", RDF.replace("]>", '<!ENTITY b "&ex;&ex;">]>'), "declares XML entities"),
        ("a.owl", RDF.replace("prefLabel", "note"), "no SKOS thesaurus"),
        ("a.csv", "term,definition\nbank,a house, for money\n", "line 2: this row has too many cells"),
        ("a.tsv", 'term\tdefinition\nbank\t"a house\nshore\tland" by the sea\n', "line 2: a cell takes in the rows"),
        ("a.csv", "term,definition\norilla,tierra junto al agua\nribera,margen del arroyo\n", "--language"),
    ],
)
@pytest.mark.slow
def test_a_faulty_source_is_refused_with_its_cause(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


@settings(max_examples=60)
@given(st.sampled_from([("a.obo", OBO), ("a.ttl", TURTLE), ("a.rdf", RDF)]), st.integers(0, 500), st.integers(0, 30))
@pytest.mark.slow
def test_a_source_with_any_piece_missing_is_read_or_refused(tmp_path_factory, source, start, length):
    name, content = source
    path = tmp_path_factory.mktemp("cut") / name
    path.write_text(content[:start] + content[start + length :])
    try:
        draft = read_draft(path, language("en"), None, pytest.fail)
    except InputError as error:
        assert name in str(error)
    else:
        assert {sense.concept for sense in draft.senses} <= draft.concepts.keys()


def test_a_source_laid_over_a_wordnet_changes_nothing_below_it(read, tiny):
    edition = read("a.csv", "term,definition,broader\ndog,a clamp that holds a log,tool\ncant hook,a lever,tool\n")
    over = edition.over(tiny, "mill")
    both = replace(over.wordnet, record=WordnetRecord("mill", "key", facts=over.facts))
    assert both.sources == ["WordNet", "mill"]
    assert meanings(both, "dog-n") == [*meanings(tiny, "dog-n"), "a clamp that holds a log"]
    added = f"dog.n.{len(meanings(both, 'dog-n')):02d}"
    assert relations(both) > relations(tiny)
    assert both.source_codes[both.names.index(added)] == 1 and both.source_codes.sum() == 3
    below = both.source_codes[both.senses["synset"]] == 0
    np.testing.assert_allclose(both.sense_weights[0][below], tiny.sense_weights[0])
    assert both.uses(Token("dog")) == tiny.uses(Token("dog"))
    with pytest.raises(InputError, match="already holds a source called mill"):
        edition.over(both, "mill")
    with pytest.raises(InputError, match="same language"):
        read("a.csv", "term,definition\nHund,Es bellt.\n", "de").over(tiny, "tiere")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "synsets", "relation"),
    [
        ("pato.obo.gz", 2661 - 892, "red.n.01 HYPERNYM color.n.01"),
        ("astronomy.rdf.gz", 2275, "exoplanet.n.01 HYPERNYM exoplanet_astronomy.n.01"),
    ],
)
def test_published_thesauri_are_read_whole(lexicon, name, synsets, relation):
    wordnet = LexiconFile(shared(f"data/dictionaries/{name}")).read(Progress(), lambda: lexicon).wordnet
    assert len(wordnet.synsets) == synsets
    assert relation in relations(wordnet)


CORE = "http://www.w3.org/2004/02/skos/core#"
IN_TURTLE = f'@prefix s: <{CORE}> .\n<a> s:prefLabel "dog"@en ; s:related '
NESTED = {
    "a.ttl": (IN_TURTLE, "<<( <a> <b> ", "<c>", " )>>", " ."),
    "b.ttl": (IN_TURTLE, '[ s:note "]" ; # ]\n s:related ', "<c>", " ]", " ."),
    "a.jsonld": (f'{{"@id":"a","{CORE}prefLabel":{{"@value":"dog","@language":"en"}},"e:b":', '{"e:}":', "1", "}", "}"),
    "a.rdf": (
        f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="{CORE}"><s:Concept rdf:about="a">'
        '<s:prefLabel xml:lang="en">dog</s:prefLabel>',
        '<s:related rdf:parseType="Resource"><s:note/>',
        "",
        "</s:related>",
        "</s:Concept></rdf:RDF>",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", NESTED)
def test_rdf_is_read_up_to_the_limit_of_its_nesting(tmp_path, name):
    def draft(levels):
        start, opening, middle, closing, end = NESTED[name]
        (tmp_path / name).write_text(start + opening * levels + middle + closing * levels + end)
        return read_skos(tmp_path / name, name.partition(".")[2], None, None)

    assert len(draft(100).concepts) == 1
    with pytest.raises(InputError, match="over the limit of 256 levels"):
        draft(300)


@given(st.text("[({<>#'\"\\\n a", max_size=8), st.sampled_from(['"', "'", '"""', "'''"]))
@pytest.mark.slow
def test_brackets_in_a_text_are_no_nesting(tmp_path_factory, text, quotes):
    escaped = text.replace("\\", "\\\\").replace(quotes[0], "\\" + quotes[0]).replace("\n", "\\n")
    path = tmp_path_factory.mktemp("rdf") / "a.ttl"
    path.write_text(IN_TURTLE + ", ".join([f"( {quotes}{escaped}{quotes} )"] * 300) + " .")
    assert len(read_skos(path, "ttl", None, None).concepts) == 1
