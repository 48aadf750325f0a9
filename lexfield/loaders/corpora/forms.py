"""The forms and the lemmas of a corpus's words."""

from array import array
from collections.abc import Collection

import numpy as np

from lexfield.arrays import Integers
from lexfield.lexicon.language.tokeniser import without_possessive
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.wording import END, PAUSE, Splitter
from lexfield.words import CONTENT_POS, Token, lower

LOWER, CAPITAL, UPPER = range(3)


class Forms:
    """Numbers the forms and their lemmas. A form is a word as it is inflected, in lower case."""

    def __init__(self, wordnet: Wordnet, kept: Collection[str], tagged: bool) -> None:
        self.lemmas: dict[Token, int] = {Token(""): END}
        self.texts = ["", ""]
        self.lemma_of = array("i", [END, END])
        self.protected: set[str] = set()
        """The words that would have been lemmatised, had they not been named."""
        self.language, self.tagged = wordnet.language, tagged
        self._wordnet, self._kept = wordnet, kept
        self._numbers: dict[tuple[str, str, str], int] = {}
        self._of_written, self._cases = array("i", [END, PAUSE]), array("b", [LOWER, LOWER])

    def of(self, splitter: Splitter, words: Integers) -> tuple[Integers, Integers]:
        """Return the form and the letter case of each of these written words."""
        known = len(self._of_written)
        for word, (lemma, pos) in zip(splitter.written[known:], splitter.given[known:], strict=True):
            word = word if splitter.tagged else without_possessive(word)
            self._of_written.append(self.number(lower(word), pos, "" if lemma.startswith("@") else lower(lemma)))
            self._cases.append(LOWER if not word[:1].isupper() else UPPER if word.isupper() else CAPITAL)
        return np.frombuffer(self._of_written, np.int32)[words], np.frombuffer(self._cases, np.int8)[words]

    def number(self, text: str, pos: str, lemma: str) -> int:
        """Return a form's number. Its lemma is looked up unless it is given."""
        if (key := (text, pos, lemma)) not in self._numbers:
            lemma = lemma or self.base(text, pos)
            if lemma != text and text in self._kept:
                self.protected.add(lemma := text)
            self._numbers[key] = len(self.texts)
            self.texts.append(text)
            self.lemma_of.append(self.lemmas.setdefault(Token(lemma, pos), len(self.lemmas)))
        return self._numbers[key]

    def base(self, text: str, pos: str = "") -> str:
        return (self._wordnet.inflected_from(Token(text, pos)) if pos in ("", *CONTENT_POS) else None) or text
