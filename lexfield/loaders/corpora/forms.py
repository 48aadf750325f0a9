"""The form and the lemma of each word that a corpus writes. A form is a word as it is inflected, in lower case."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from lexfield.arrays import Integers
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.language.tokeniser import without_possessive
from lexfield.lexicon.language.word_forms import base_in_text
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.splitting import END, Splitter
from lexfield.words import CONTENT_POS, Token


@dataclass(frozen=True, eq=False)
class Lemmatiser:
    """Without a wordnet, each form is a lemma of its own, unless the corpus gives one."""

    language: Language
    wordnet: Wordnet | None = None
    _bases: dict[Token, str] = field(default_factory=dict)

    @classmethod
    def of(cls, wordnet: Wordnet) -> "Lemmatiser":
        return cls(wordnet.language, wordnet)

    def lower(self, word: str) -> str:
        return self.language.lower(word)

    def base(self, form: str, pos: str = "") -> str:
        if self.wordnet is None or pos not in ("", *CONTENT_POS):
            return form
        if (token := Token(form, pos)) not in self._bases:
            self._bases[token] = self.inflected_from(self.wordnet, token) or form
        return self._bases[token]

    def inflected_from(self, wordnet: Wordnet, token: Token) -> str | None:
        return base_in_text(wordnet, token)


class Forms:
    """The forms of the words that a splitter has met so far."""

    def __init__(self, splitter: Splitter, lemmatiser: Lemmatiser, kept: Collection[str]) -> None:
        self.splitter, self.lemmatiser, self._kept = splitter, lemmatiser, kept
        self._texts: list[str] = []
        self.protected: set[str] = set()
        """The words that would have been lemmatised, had they not been among those to be `kept`."""

    @property
    def texts(self) -> list[str]:
        self._texts += map(self.lemmatiser.lower, self.spelt(len(self._texts)))
        return self._texts

    def spelt(self, start: int = 0) -> list[str]:
        """Return the written words from this number on, with their capitals but without possessives."""
        new = self.splitter.written[start:]
        return new if self.splitter.tagged else list(map(without_possessive, new))

    def lemmas(self, acronyms: Collection[str] = ()) -> tuple[list[Token], Integers]:
        """Return the distinct lemmas, and the number of each written word's. An acronym is its own, in capitals."""
        numbers, lemma_of = {Token(""): END}, [END, END]
        for spelt, form, (given, pos) in zip(self.spelt(2), self.texts[2:], self.splitter.given[2:], strict=True):
            is_given = given and not given.startswith("@")
            lemma = self.lemmatiser.lower(given) if is_given else self.lemmatiser.base(form, pos)
            if lemma != form and form in self._kept:
                self.protected.add(lemma := form)
            lemma_of.append(numbers.setdefault(Token(spelt if spelt in acronyms else lemma, pos), len(numbers)))
        return list(numbers), np.array(lemma_of, dtype=np.int32)
