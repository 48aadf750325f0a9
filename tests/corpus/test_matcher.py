"""What a typed word finds in a text, and what the result says of it."""

import pytest

from lexfield.corpus.concordance import absent_from, sample, uses_in
from lexfield.loaders.corpora.document import Document
from lexfield.notes import collecting
from tests.tiny_wordnet import texts_from

PASSAGES = [
    "Peace talks, peaceful men and a peach. The man was running; he runs and ran.",
    "He was boxing by the boxes. She rose among the roses, and will rise.",
    "Their co-operation, or cooperation, raised the bank's self-esteem in St. Paul and at the banks.",
]


@pytest.fixture(scope="module")
def text(lexicon):
    return texts_from([Document("one", PASSAGES)], lexicon)


@pytest.mark.parametrize(
    ("typed", "found", "read_as"),
    [
        ("peac*", "Peace peaceful peach.", "peace peaceful peach"),
        ("runn*", "running;", "running"),
        ("self-est*", "self-esteem", "esteem"),
        ("man", "men man", ""),
        ("men", "men man", "man"),
        ("banks", "bank's banks.", "bank"),
        ("ran", "running; runs ran.", "run"),
        ("boxing", "boxing", ""),
        ("rose", "roses,", "roses"),
        ("co-operation", "co-operation, cooperation,", ""),
        ("St. Paul", "St. Paul", ""),
        ("talks peaceful", "", ""),
    ],
)
def test_a_word_finds_its_uses_and_says_what_stood_for_it(text, lexicon, typed, found, read_as):
    with collecting() as told:
        lines = sample(text, uses_in(text, lexicon, [typed]), 10)
    assert " ".join(line.word for line in lines) == found
    assert " ".join(dict.fromkeys(term.word for term in told.read_as)) == read_as


def test_an_absent_word_is_offered_the_text_s_own(text, lexicon):
    assert absent_from(text, lexicon, ["bnak", "peac*", "zeb*"]) == {"bnak": ["bank"], "zeb*": []}
