"""Typed words in a text: which of its lemmas and forms each one stands for, by the rules of `lexicon.terms`."""

import re
from dataclasses import dataclass

import numpy as np

from lexfield.arrays import Integers
from lexfield.errors import spelt_like
from lexfield.lexicon import terms
from lexfield.lexicon.dictionary import is_pattern
from lexfield.lexicon.language.tokeniser import PUNCTUATION, Tokeniser, without_possessive
from lexfield.lexicon.terms import Term
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.words import Token, normalise

COMMONEST = 20_000
"""How many of a text's words a misspelling is compared with."""


@dataclass(frozen=True)
class _Word:
    """What may stand at one place: any of these lemmas and, if forms are named, only in those."""

    lemmas: list[int]
    forms: list[int] | None = None


@dataclass(frozen=True)
class Search:
    """One sequence of words to look for."""

    words: list[_Word]
    across_punctuation: bool = False

    def places(self, text: Tokenised) -> Integers:
        """Return each place at which it starts."""
        places = text.find([word.lemmas for word in self.words], self.across_punctuation)
        for step, word in enumerate(self.words):
            if word.forms is not None:
                places = places[np.isin(text.forms_at(places + step), word.forms)]
        return places


def searches(text: Tokenised, wordnet: Wordnet, typed: str) -> list[Search]:
    """Return the ways in which a typed word, pattern or phrase may stand in a text, and tell how it was read."""
    token, tokeniser = wordnet.token(typed), Tokeniser(wordnet.language)
    if is_pattern(token.text):
        parts = re.split("_" if text.tagged else "[-_]", token.text)
        words = [_matching(text, wordnet, part) for part in parts]
        return [Search(words)] if all(word.lemmas for word in words) else []
    found = []
    for reading in tokeniser.readings(token.text):
        plain = [without_possessive(word) for word in reading]
        if len(plain) == 1:
            words = [_alone(text, wordnet, typed, Token(plain[0], token.pos))]
        else:
            words = [_Word(_lemmas(text, Token(word)) or _base_lemmas(text, wordnet, Token(word))) for word in plain]
        if all(word.lemmas for word in words):
            found.append(Search(words, PUNCTUATION in tokeniser.divide(token.text)[1:-1]))
    return found


def meant(text: Tokenised, typed: str) -> list[str]:
    """Return the text's words that are spelt like one that it lacks."""
    return spelt_like(normalise(typed), (text.texts[number] for number in np.argsort(-text.counts)[:COMMONEST]))


def _alone(text: Tokenised, wordnet: Wordnet, typed: str, token: Token) -> _Word:
    """A word stands for all of its inflections, and an inflection for its base form's. But boxing is not box."""
    own, of_base = _lemmas(text, token), _base_lemmas(text, wordnet, token)
    spelt_so = [form for form in _forms_of(text, of_base) if text.forms[form] == token.text]
    if own:
        others = sorted({text.forms[form] for form in _forms_of(text, own)}) if spelt_so else []
        if others and token.text not in others:
            why = f"the corpus counts the form {token.text} as {text.texts[of_base[0]]}"
            terms.report(Term(typed, form, why) for form in others)
        return _Word(own)
    if terms.is_own_word(wordnet, token):
        return _Word(of_base if spelt_so else [], spelt_so)
    terms.report(Term(typed, text.texts[lemma], terms.BASE_FORM) for lemma in of_base)
    return _Word(of_base)


def _matching(text: Tokenised, wordnet: Wordnet, part: str) -> _Word:
    """A pattern matches words as they are written, as it does in `classes score`."""
    if not is_pattern(part):
        return _Word(_lemmas(text, Token(part)) or _base_lemmas(text, wordnet, Token(part)))
    matched = set(terms.expand([part], text.forms))
    forms = [number for number, form in enumerate(text.forms) if form in matched]
    return _Word(np.unique(text.form_lemmas[forms]).tolist(), forms)


def _lemmas(text: Tokenised, token: Token) -> list[int]:
    # An untagged corpus answers for every tag.
    return text.numbers.get(token.id if text.tags[-1] else token.text, [])


def _base_lemmas(text: Tokenised, wordnet: Wordnet, token: Token) -> list[int]:
    base = wordnet.inflected_from(token) or wordnet.inflected_from(Token(token.text))
    return _lemmas(text, Token(base, token.pos)) if base else []


def _forms_of(text: Tokenised, lemmas: list[int]) -> list[int]:
    return np.flatnonzero(np.isin(text.form_lemmas, lemmas)).tolist() if lemmas else []
