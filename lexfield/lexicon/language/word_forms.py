"""The inflections of a word: the forms that a corpus's lemmatiser would count as that word."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from lexfield.lexicon.language import morphology
from lexfield.lexicon.language.inflection import FAR_COMMONER
from lexfield.lexicon.language.language import ENGLISH
from lexfield.lexicon.wordnet import Wordnet
from lexfield.words import Token

ATTESTED = 300_000
"""How many of the language's commonest forms are looked through."""


class WordForms:
    """Finds inflections among the forms that the language is known to have, so that none is made up."""

    def __init__(self, wordnet: Wordnet) -> None:
        self._wordnet = wordnet

    def __call__(self, text: str) -> list[str]:
        """Return the other forms of a word in normal form. A phrase inflects its first word or its last."""
        first, *others = text.split("_")
        if not others:
            stem, hyphen, last = text.rpartition("-")
            return [stem + hyphen + form for form in self._of_word(last)]
        starts = ["_".join([form, *others]) for form in self(first)]
        return starts + ["_".join([first, *others[:-1], form]) for form in self(others[-1])]

    def base(self, form: str, words: set[str]) -> str | None:
        """Return the word among these of which this is one of the forms."""
        parts = form.split("_")
        for place in {0, len(parts) - 1}:
            stem, hyphen, last = parts[place].rpartition("-")
            for base in self._bases(last):
                if (word := "_".join([*parts[:place], stem + hyphen + base, *parts[place + 1 :]])) in words:
                    return word
        return None

    @cached_property
    def _irregular(self) -> dict[str, list[str]]:
        forms = defaultdict(list)
        for form, lemma in map(str.split, self._wordnet.irregular):
            forms[Token.of(lemma).text].append(form)
        return forms

    @cached_property
    def _attested(self) -> list[str]:
        return sorted(self._wordnet.language.frequent_words(ATTESTED))

    def _of_word(self, word: str) -> list[str]:
        forms = self._candidates(word).union(self._irregular.get(word, []))
        return sorted(form for form in forms if self._is_form(form, word))

    def _candidates(self, word: str) -> set[str]:
        language = self._wordnet.language
        if (by_rule := morphology.inflections(word, language.code)) is not None:
            return {form for form in by_rule if form in language.shares}
        # An ending replaces at most a word's last few letters. Forms that change more are irregular.
        stem = word[: max(len(word) - 3, 1 if len(word) < 4 else 2)]
        start, end = bisect_left(self._attested, stem), bisect_left(self._attested, stem + "\U0010ffff")
        return {form for form in self._attested[start:end] if len(form) <= len(word) + 6}

    def _is_form(self, form: str, word: str) -> bool:
        by_rule = form in self._irregular.get(word, []) or any(
            base.text == word for base in self._wordnet.language.bases(form)
        )
        return form != word and by_rule and word in self._bases(form)

    def _bases(self, form: str) -> list[str]:
        wordnet = self._wordnet
        base = base_in_text(wordnet, Token(form))
        return [base] if base else []


def base_in_text(wordnet: Wordnet, token: Token) -> str | None:
    """Return the word that a form counts as in running text, or None if it stands alone."""
    further = _unlisted_singular if wordnet.language == ENGLISH else _without_prefix
    return wordnet.inflected_from(token) or further(wordnet, token)


def _without_prefix(wordnet: Wordnet, token: Token) -> str | None:
    """Return the wordnet's word that a form only puts something before, as Arabic does its article.

    The lemmatiser may have such a form as a word too, but unlike a new ending, a new start makes no feminine.
    """
    language, form = wordnet.language, token.text
    if wordnet.parts_of_speech(form) or form in language.function_words:
        return None
    bases = (base.text for base in language.bases(form) if form.endswith(base.text))
    return next((base for base in bases if any(token.pos in ("", pos) for pos in wordnet.parts_of_speech(base))), None)


def _unlisted_singular(wordnet: Wordnet, token: Token) -> str | None:
    """Return the singular of an English plural such as smartphones, for which the wordnet cannot vouch.

    The language must have it, and not be far readier with the plural: Jenkins is not several of a jenkin.
    """
    language, form = wordnet.language, token.text
    if token.pos not in ("", "n") or not form.endswith("s"):
        return None

    def is_known(word: str) -> bool:
        return bool(wordnet.parts_of_speech(word)) or word in language.function_words

    bases = [base.text for base in language.bases(form) if base.pos == "n" and len(base.text) > 2]
    if is_known(form) or any(map(is_known, bases)):
        return None
    common = [base for base in bases if language.shares.get(base, 0) * 10**FAR_COMMONER > language.shares.get(form, 1)]
    return max(common, key=language.shares.__getitem__, default=None)
