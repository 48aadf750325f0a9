import re
from collections import Counter

import liwc
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexfield.analysis.class_rates import unit_means
from lexfield.corpus.concordance import uses_in
from lexfield.corpus.matcher import Matcher
from lexfield.corpus.texts import Texts
from lexfield.features.classes import counting
from lexfield.lexicon.dictionary import Dictionary
from lexfield.lexicon.language.language import ENGLISH
from lexfield.lexicon.language.word_forms import WordForms
from lexfield.loaders.corpora import splitting
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.forms import Lemmatiser
from lexfield.loaders.corpora.splitting import Runs
from lexfield.loaders.corpora.tokens import tokenise
from lexfield.loaders.lists.dictionaries import read_dictionary
from tests.tiny_wordnet import texts_from


def as_documents(texts):
    return [Document("a", [text] if isinstance(text, str) else text) for text in texts]


def counted(dictionary, documents, wordnet=None):
    texts = Texts.of(tokenise(documents, Lemmatiser(ENGLISH, wordnet)))
    matcher = Matcher(texts.parts[0], ENGLISH, wordnet)
    return counting.count(dictionary, texts, matcher, np.arange(len(documents)), 1000, 0)


def count(categories, *documents, liwc=False):
    lists = {name: words if isinstance(words, dict) else dict.fromkeys(words, 1) for name, words in categories.items()}
    return counted(Dictionary(lists, liwc=liwc), as_documents(documents))


@pytest.mark.parametrize(
    ("entries", "text", "hits"),
    [
        (["war"], "War, (war) and warfare; the war's end. Cold-war WAR!", 5),
        (["war*", "war", "warf*"], "war warfare award", 2),
        (["human rights", "rights"], "human rights, human\nrights and rights", 3),
        (["human rights"], "not human. Rights are human - rights", 0),
        (["human right*"], "human-rights law, a human right, human_rights", 3),
        (["self-esteem"], "self-esteem or self esteem, not esteem", 2),
        (["no no"], "no no no no no", 2),
        (["a b", "b c", "a b c d"], "a b c d a b c", 2),
        (["it's", "won"], "it\u2019s won, it won't", 2),
        (["homme"], "l'homme et les hommes", 1),
        (["#metoo", ":)", "U.S."], "#MeToo, metoo :) (#metoo) the U.S. and us", 4),
        (["cooperation"], "co-operation, cooperation, Co-opera-\u00adtion's, co-\u00adoperation, operation", 4),
        (["co-operation"], "co-operation, cooperation", 2),
        (["co-operat*"], "co-operating, cooperation", 2),
        (["operation", "day", "sign"], "co-operation to-day, re-sign day-to-day", 3),
        (["cease fire", "may be"], "cease fire, cease-fire, ceasefire; maybe", 3),
        (["self-esteem"], "self-\u00adesteem, self\u00a0esteem", 2),
        (["united", "http*", "co", "mail"], "@united https://t.co/x (www.united.com) mail@united.co.uk united", 1),
        (["@united"], "@united, united", 1),
        (["*ness"], "Kindness, ness and nest", 2),
        (["wom*n", "*ful thing*"], "woman women womankind, awful things", 3),
        (["St. Paul"], "St. Paul and Paul", 1),
        (["café"], "Cafe\u0301 cafe", 1),
        (["security", "national security"], "national security and security", 2),
        (["1,000", "C++", "#climate"], "1,000 or 1 000; C++, not C; (#climate) and climate", 3),
        (["C++", "c"], "C++ and C", 2),
        (["U.S. army", ":) good"], "the U.S. army, us army, u.s. navy :) good", 2),
        (["\u2764", "\U0001f60d"], "boat\U0001f60d \U0001f60d\U0001f60d! \u2764\ufe0f", 4),
        (["wom?n", "what?"], "woman women womn, what? what", 3),
        (["don't", "we'll", "it's"], "I do n't, we 'll, it 's; don't. It is it", 4),
        (["WHO"], "who told the WHO, and the WHO's staff? Who?", 2),
    ],
)
def test_hits(entries, text, hits):
    assert count({"one": entries}, text).hits.tolist() == [[hits]]


def test_a_phrase_takes_in_its_words_only_in_its_own_category():
    found = count({"mood": {"good": 3, "not good": -2, "goo*": 1}, "negation": ["not"]}, "not good, good goo")
    assert (found.words.tolist(), found.hits.tolist(), found.scores.tolist()) == ([4], [[3, 1]], [[2, 1]])
    assert [supply[:3] for supply in found.top_words if supply.category == "mood"] == [
        ("mood", word, 1) for word in ("goo", "good", "not good")
    ]


def test_no_phrase_or_line_spans_passages_and_no_document_is_skipped():
    found = count({"one": ["cold war", "peace"]}, ["a cold", "war or peace now", "then"], [], "cold", "war", "\0 ...")
    assert (found.words.tolist(), found.hits[:, 0].tolist()) == ([7, 0, 1, 1, 0], [1, 0, 0, 0, 0])
    assert found.top_words == [("one", "peace", 1, 0, "war or peace now")]


@given(st.lists(st.text("ab é", max_size=12).map(lambda text: text.replace("a", "a" * 7)), min_size=1, max_size=6))
def test_runs_are_those_that_splitting_gives(passages):
    runs = Runs.of([passage.encode() for passage in passages])
    assert [runs.distinct()[kind] for kind in runs.kinds] == " ".join(passages).encode().split()


def test_in_a_dic_an_exact_entry_beats_a_pattern_and_a_longer_pattern_a_shorter():
    categories = {"strife": ["war*"], "heat": ["warm", "warmi*"], "state": ["*ness"]}
    text = "wars warm warming warmness"
    found = count(categories, text, liwc=True)
    assert found.hits.tolist() == [[1, 2, 1]]
    assert found.overruled == dict.fromkeys(["warm", "warming", "warmness"], "war*")
    assert count(categories, text).hits.tolist() == [[4, 2, 1]]


PARTS = [
    *("self", "esteem", "co", "operation", "cease", "fire", "@fire", "fire's", "Fire", "FIRE", "dog", "dogs", "wolves"),
    *("wolf", "1,000", "C++", "#dog", "\U0001f60d", ":)", "do", "n't", "don't"),
]
GAPS = [" ", " ", " ", "", "-", "-\u00ad", ", ", "\u2014", "\u00a0", " - ", "/"]
PASSAGES = st.lists(st.tuples(st.sampled_from(PARTS), st.sampled_from(GAPS)).map("".join), max_size=14).map("".join)
TERMS = st.sampled_from([*PARTS, "ceasefire", "self-esteem", "fi*", "*f", "wol?es", "#d*"])
ENTRIES = st.lists(TERMS, min_size=1, max_size=2).map(" ".join)


@given(
    texts=st.lists(st.lists(PASSAGES, max_size=3), min_size=1, max_size=4),
    categories=st.lists(st.lists(ENTRIES, min_size=1, max_size=5), min_size=1, max_size=3),
    exact=st.booleans(),
)
def test_every_count_is_what_lines_gives(tiny, texts, categories, exact):
    documents, stored = as_documents(texts), texts_from(as_documents(texts), tiny)
    dictionary = Dictionary({str(number): dict.fromkeys(entries, 1) for number, entries in enumerate(categories)})
    found = counted(dictionary, documents, None if exact else tiny)
    assert found.words.tolist() == stored.lengths.tolist()
    for number, entries in enumerate(categories):
        uses = uses_in(stored, tiny, entries, exact=exact)
        assert found.hits[:, number].tolist() == np.bincount(stored.document_at(uses.first), None, len(texts)).tolist()
        assert sum(supply.hits for supply in found.top_words if supply.category == str(number)) == len(uses)
        # No word is counted twice.
        assert len(uses.covered()) == (uses.last - uses.first + 1).sum()


WORDS = st.text("xqj", min_size=1, max_size=3)


@settings(max_examples=60)
@given(
    entries=st.dictionaries(
        st.one_of(WORDS, WORDS.map("{}*".format)), st.sets(st.sampled_from("123"), min_size=1), min_size=1, max_size=8
    ),
    documents=st.lists(st.lists(st.text("xqjXQ ,.-", max_size=30), max_size=3), min_size=1, max_size=4),
)
def test_any_dic_counts_as_in_the_liwc_package_wherever_blocks_end(tmp_path_factory, entries, documents):
    # That package gives a word to its shortest pattern, so no entry here lies under a pattern.
    stems = {entry: entry[:-1] for entry in entries if entry.endswith("*")}
    entries = {
        entry: codes
        for entry, codes in entries.items()
        if not any(entry != pattern and entry.startswith(stem) for pattern, stem in stems.items())
    }
    path = tmp_path_factory.mktemp("dic") / "a.dic"
    lines = ["\t".join([entry, *sorted(codes)]) for entry, codes in entries.items()]
    path.write_text("\n".join(["%", "1\tx", "2\ty", "3\tz", "%", *lines]))
    dictionary, parse = read_dictionary(path), liwc.load_token_parser(path)[0]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(splitting, "PIECE", 31)
        found = counted(dictionary, as_documents(documents))
    tokens = [re.findall(r"\w+", " ".join(passages).lower()) for passages in documents]
    theirs = [Counter(name for token in listed for name in parse(token)) for listed in tokens]
    assert found.hits.tolist() == [[own[name] for name in "xyz"] for own in theirs]
    assert found.words.tolist() == list(map(len, tokens))
    assert sum(supply.hits for supply in found.top_words) == found.hits.sum()
    assert all(
        supply.word in supply.line.lower() and supply.word in tokens[supply.document] for supply in found.top_words
    )


@pytest.mark.slow
def test_inflections_are_those_that_a_corpus_counts_as_the_word(lexicon):
    forms = WordForms(lexicon)
    assert {"cries", "cried"} <= set(forms("cry"))
    assert {"geese", "wolves", "women", "stopped"} <= {*forms("goose"), *forms("wolf"), *forms("woman"), *forms("stop")}
    assert "news" not in forms("new")
    assert "building" not in forms("build")
    assert forms("smartphone") == ["smartphones"]
    assert "financial_crises" in forms("financial_crisis")
    assert forms.base("financial_crises", {"financial_crisis"}) == "financial_crisis"
    assert forms.base("news", {"new"}) is None


def authors(random, lift):
    """Return the hits and words of twenty texts by each of 25 authors, who differ much."""
    unit = np.repeat(np.arange(25), 20)
    words = random.integers(200, 3000, len(unit))
    rates = random.gamma(6, lift * 0.01 / 6, 25)[unit]
    return random.binomial(words, rates)[:, None], words, unit


def test_intervals_cover_the_true_rate_only_if_units_are_respected():
    random = np.random.default_rng(0)
    samples = [authors(random, 1) for _ in range(400)]

    def coverage(means):
        return np.mean([found.low[0] <= 0.01 <= found.high[0] for found in means])

    assert 0.92 <= coverage(unit_means(*sample) for sample in samples) <= 0.98
    assert coverage(unit_means(hits, words, np.arange(len(words))) for hits, words, _ in samples) < 0.6


def test_intervals_part_a_doubled_rate_and_are_absent_without_evidence():
    random = np.random.default_rng(0)
    assert unit_means(*authors(random, 1)).high[0] < unit_means(*authors(random, 2)).low[0]
    assert np.isnan(unit_means(np.zeros((3, 1)), np.array([5, 5, 5]), np.arange(3)).high[0])
    assert np.isnan(unit_means(np.array([[1], [0]]), np.array([5, 0]), np.arange(2)).high[0])
