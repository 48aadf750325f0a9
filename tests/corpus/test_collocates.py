"""Collocates and phrases are counted as a reader of the text would count them."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lexfield.corpus.collocates import Collocates
from lexfield.corpus.concordance import uses_in
from lexfield.corpus.findings import GroupCounts
from lexfield.corpus.letter_case import LetterCase
from lexfield.corpus.spans import NEAR_WORDS
from lexfield.corpus.texts import Texts
from lexfield.corpus.units import Design
from lexfield.loaders.corpora.document import Document
from tests.tiny_wordnet import texts_from

PASSAGES = st.lists(
    st.lists(st.sampled_from(["dog", "cat", "lamp", "the", "the"]), min_size=1, max_size=20), max_size=3
)


def texts_of(wordnet, *periods):
    parts = [texts_from([Document(str(n), [text]) for n, text in enumerate(own)], wordnet) for own in periods]
    return Texts.joined(parts, [f"p{number}" for number in range(len(parts))])


def by_period(near):
    return GroupCounts(
        near, Design(list(near.texts.periods), near.texts.part_of, np.arange(len(near.texts.part_of)), None)
    )


@settings(max_examples=40)
@given(PASSAGES, PASSAGES)
def test_counts_are_those_of_a_plain_loop_and_of_lines(tiny, first, second):
    periods = [[["dog", "cat", "lamp"], *first], [["lamp", "dog"], *second]]
    texts = texts_of(tiny, *([" ".join(words) for words in own] for own in periods))

    def plain(words):
        inside = {at + step for at in range(len(words)) if words[at : at + 2] == ["dog", "cat"] for step in (0, 1)}
        at = {word: [n for n, each in enumerate(words) if each == word and n not in inside] for word in ("dog", "cat")}
        return sum(any(abs(cat - dog) <= NEAR_WORDS for dog in at["dog"]) for cat in at["cat"])

    near = Collocates.of(texts, tiny, ["dog"], ["dog cat"])
    counted = by_period(near).uses(np.array([texts.words.index(("cat", ""))]))[0].tolist()
    assert counted == [sum(map(plain, own)) for own in periods]
    assert sum(counted) == len(uses_in(texts, tiny, ["cat"]).without(near.excepted).near(near.seeds, texts))


def test_a_phrase_is_shown_whole_as_it_is_written_and_never_across_punctuation(tiny):
    early = ["The Dogs of the Law ate.", "A dog, cat or so.", "Its dog is here."] * 6
    late = ["So the dog and garden wall is.", "No dog or it."] * 10
    phrases = by_period(Collocates.of(texts_of(tiny, early, late), tiny, ["dog"], [])).phrases().set_index("phrase")
    assert phrases["uses"].to_dict() == {
        "dog and garden wall": {"p0": 0, "p1": 10},
        "dogs of the law": {"p0": 6, "p1": 0},
    }
    assert phrases["shares"]["dog and garden wall"] == {"p0": 0, "p1": 0.5}
    near = Collocates.of(texts_of(tiny, early, late), tiny, ["dog"], [])
    group = np.where(np.arange(38) < 3, -1, near.texts.part_of)
    limited = GroupCounts(near, Design(["p0", "p1"], group, np.arange(38), None)).phrases().set_index("phrase")
    assert limited["uses"]["dogs of the law"] == {"p0": 5, "p1": 0}


def test_the_phrase_behind_a_collocate_is_named_only_if_it_has_most_of_its_uses(tiny):
    lines = [f"A guard dog {'so ' * (n % 5)}lamp." for n in range(10)] + [
        f"A dog {'so ' * (n % 5)}pear." for n in range(10)
    ]
    near = Collocates.of(texts_of(tiny, lines), tiny, ["dog"], [])
    uses = {word: near.uses(near.texts.words.index((word, "")), np.ones(20, bool)) for word in ("lamp", "pear")}
    assert {word: near.phrase_behind(own) for word, own in uses.items()} == {"lamp": "guard dog", "pear": None}


def test_numerals_and_function_words_are_no_content_words(tiny):
    near = Collocates.of(texts_of(tiny, ["the sixty-fifth dog of 1950 didn't mix xiv civil lamps"]), tiny, [], [])
    content = [near.texts.words[number].text for number in np.flatnonzero(near.kinds.content)]
    assert content == ["dog", "mix", "civil", "lamp"]


def test_capitals_mark_names_unless_most_words_have_them(tiny):
    for line, kept in (
        ("so we see the moon and Keith Moon", 1),
        ("We See The Moon And Keith Moon", 2),
        ("so we see the moon and Ban Ki-moon", 1),
        ("We See The Moon And Ban Ki-moon", 1),
    ):
        texts = texts_of(tiny, [line])
        assert len(LetterCase(texts, tiny.language).kept(uses_in(texts, tiny, ["moon"]))) == kept
