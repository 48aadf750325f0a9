"""How words are spelt and compared: one normal form, and part-of-speech tags."""

import re
import unicodedata
from typing import NamedTuple

CONTENT_POS = ("n", "v", "a")
LEMMA_POS = (*CONTENT_POS, "r")
OTHER_POS = "x"
POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

_TAGS_BY_POS = {
    "n": "NOUN PROPN NN NNS NNP NNPS",
    "v": "VERB VB VBD VBG VBN VBP VBZ",
    "a": "ADJ JJ JJR JJS",
    "r": "ADV RB RBR RBS",
    OTHER_POS: "ADP AUX CCONJ CONJ DET INTJ NUM PART PRON PRT PUNCT SCONJ SYM X "
    "CC CD DT EX FW IN LS MD PDT POS PRP PRP$ RP TO UH WDT WP WP$ WRB",
}
TAGS = {tag: pos for pos, tags in _TAGS_BY_POS.items() for tag in tags.split()}
_TAGGED = re.compile(r"(.+)(?:[_|/]([A-Z$]+)|-([nvar]))", re.DOTALL)
_COMMA = re.compile(r"(?!(?<=\d),\d{3}(?!\d))[,;\u3001\uff0c\uff1b\u060c]")
"""With the commas of Chinese, Japanese and Arabic, and without the one in 1,000."""
_QUOTES = '"\u201c\u201d\u201e'
_QUOTED_OR_WORD = re.compile(rf"[{_QUOTES}][^{_QUOTES}]+[{_QUOTES}]|\S+")
_PLAIN = str.maketrans({"\u2018": "'", "\u2019": "'", "\u2010": "-", "\u2011": "-"}) | dict.fromkeys(
    map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff")
)


class Token(NamedTuple):
    """A word in normal form, with its part of speech if it was tagged."""

    text: str
    pos: str = ""

    @classmethod
    def of(cls, lemma: str) -> "Token":
        """Return the text and part of speech in a lemma's id, such as `dog-n`."""
        text, _, pos = lemma.rpartition("-")
        return cls(text, pos)

    @property
    def id(self) -> str:
        return f"{self.text}-{self.pos}" if self.pos else self.text


def normalise(text: str) -> str:
    """Return the form in which words are compared, which is how WordNet spells its lemmas.

    >>> normalise(" Ice  cream ")
    'ice_cream'
    """
    return lower(spelling(text))


def lower(text: str) -> str:
    """Return text in lower case. Python would leave a second dot on the i that it makes of a dotted capital."""
    return text.replace("\u0130", "i").lower()


def is_in_capitals(word: str) -> bool:
    """Return whether a word has several capitals and no small letter, as AIDS has and I has not."""
    return word.isupper() and sum(map(str.isupper, word)) > 1


def spelling(text: str) -> str:
    """Return a word in normal form, but with its capitals.

    >>> spelling(" New  York")
    'New_York'
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_PLAIN))
    return "_".join(text.split())


def split_tag(token: str) -> tuple[str, str]:
    """Separate a token from its tag, as it is written. A token without a known tag comes back whole.

    >>> [split_tag(token) for token in ("dog_NOUN", "dog|VERB", "dog-n", "New_YORK")]
    [('dog', 'n'), ('dog', 'v'), ('dog', 'n'), ('New_YORK', '')]
    """
    match = _TAGGED.fullmatch(token)
    pos = match and (match[3] or TAGS.get(match[2]))
    return (match[1], pos) if match and pos else (token, "")


def parse_token(token: str) -> Token:
    """Read a word that a user typed, in any letter case, with or without a tag.

    >>> parse_token("Judge-N")
    Token(text='judge', pos='n')
    """
    text, pos = split_tag(token.strip())
    if not pos:
        text, pos = split_tag(normalise(text))
    return Token(normalise(text), pos)


def split_words(given: str | list[str] | tuple[str, ...]) -> list[str]:
    """Split typed words at commas. One string without commas is split at spaces outside quotation marks.

    >>> split_words("man boy"), split_words("ice cream, pie"), split_words(["Woman,", "ice cream"])
    (['man', 'boy'], ['ice cream', 'pie'], ['Woman', 'ice cream'])
    >>> split_words('"ice cream" pie')
    ['ice cream', 'pie']
    """
    if isinstance(given, str):
        given = [given] if _COMMA.search(given) else _QUOTED_OR_WORD.findall(given)
    parts = (part.strip().strip(_QUOTES) for item in given for part in _COMMA.split(item))
    return [part for part in parts if normalise(part)]


def natural_order(name: str) -> list[tuple[int, str]]:
    """Return a sort key under which numbers count by value.

    >>> sorted(["week10", "week9"], key=natural_order)
    ['week9', 'week10']
    """
    return [(int(digits or 0), text) for text, digits in re.findall(r"(\D+)|(\d+)", name.lower())]
