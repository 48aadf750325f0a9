"""What Lexfield needs to know of a language: function words, morphology, frequency and what capitals mean."""

import math
import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from lexfield.errors import InputError, did_you_mean
from lexfield.lexicon.language import morphology, segmenters
from lexfield.words import Token, lower, normalise

PHRASE_DISCOUNT = 100
"""wordfreq rates a phrase almost as high as its rarest word, which would let phrases crowd out common words."""
_FUNCTION_WORDS = Path(__file__).with_name("function_words")
"""Closed classes only. Common stop lists also hold content words such as back, fire and system."""
_NAMES = """
    ar:Arabic ast:Asturian bg:Bulgarian bn:Bengali bs:Bosnian ca:Catalan cs:Czech cy:Welsh da:Danish de:German el:Greek
    en:English eo:Esperanto es:Spanish et:Estonian eu:Basque fa:Persian fi:Finnish fil:Filipino fr:French ga:Irish
    gd:Gaelic gl:Galician gv:Manx he:Hebrew hi:Hindi hr:Croatian hu:Hungarian hy:Armenian id:Indonesian is:Icelandic
    it:Italian ja:Japanese ka:Georgian ko:Korean la:Latin lb:Luxembourgish lt:Lithuanian lv:Latvian mk:Macedonian
    ml:Malayalam ms:Malay nb:Norwegian nl:Dutch nn:Nynorsk pl:Polish pt:Portuguese ro:Romanian ru:Russian sk:Slovak
    sl:Slovene sq:Albanian sr:Serbian sv:Swedish sw:Swahili ta:Tamil th:Thai tr:Turkish uk:Ukrainian ur:Urdu
    vi:Vietnamese zh:Chinese
"""
NAMES = dict(pair.split(":") for pair in _NAMES.split())
_SAME_AS = {"no": "nb", "qcn": "zh"}
"""The Open Multilingual Wordnet writes qcn for the Chinese of Taiwan."""
_WORDFREQ_CODES = dict.fromkeys(("bs", "hr", "sr"), "sh")
_CASELESS = ("ar", "bn", "fa", "he", "hi", "ja", "ka", "ko", "ml", "ta", "th", "ur", "zh")
_CAPITAL_NOUNS = ("de", "lb")
_DOTLESS_I = ("az", "tr")
_ONE_LETTER_WORDS = ("ja", "ko", "zh")
_UNSPACED = ("ja", "ko", "zh")
"""wordfreq cannot split these into words without segmenters, so their words are looked up whole."""


@dataclass(frozen=True)
class Language:
    """One language. Words are in normal form: lower case, with underscores for spaces."""

    code: str

    @property
    def name(self) -> str:
        return NAMES.get(self.code, self.code)

    @property
    def shortest_word(self) -> int:
        """The fewest letters that a word of a default vocabulary has. Many scripts give vowels no letters."""
        if self.code in _ONE_LETTER_WORDS:
            return 1
        return 2 if self.code in (*_CASELESS, "vi") else 3

    @property
    def capitals_mark_names(self) -> bool:
        return self.code not in _CASELESS + _CAPITAL_NOUNS

    @cached_property
    def function_words(self) -> frozenset[str]:
        """The closed classes where they are listed. Elsewhere, words that are too common to be anything else."""
        listed = _FUNCTION_WORDS / f"{self.code}.txt"
        if listed.exists():
            return frozenset(listed.read_text(encoding="utf-8").split())
        # A content word wrongly taken could not be a seed, while a function word that is missed does little harm.
        return frozenset(
            word
            for word in self.frequent_words(300)
            if self.frequency(word) >= (5.0 if len(word) < self.shortest_word else 6.2)
        )

    @cached_property
    def has_frequencies(self) -> bool:
        """Whether wordfreq covers the language. If not, every word's frequency is 0."""
        from wordfreq import available_languages

        return self._wordfreq_code in available_languages()

    @property
    def has_lemmatiser(self) -> bool:
        """Whether inflections are known. If not, each form is a word of its own."""
        return morphology.covers(self.code)

    @cached_property
    def shares(self) -> dict[str, float]:
        """Each spelling's share of the language's words, by wordfreq."""
        from wordfreq import get_frequency_dict

        return get_frequency_dict(self._wordfreq_code) if self.has_frequencies else {}

    def frequency(self, text: str) -> float:
        """Return log10 of a word's uses per billion words, by wordfreq, or 0 if it is too rare to be listed."""
        from wordfreq import word_frequency

        if not self.has_frequencies:
            return 0.0
        if self.code in _UNSPACED:
            share = self.shares.get(text, 0.0)
        else:
            share = word_frequency(text.replace("_", " "), self._wordfreq_code)
            share /= PHRASE_DISCOUNT if self._is_phrase(text) else 1
        return round(max(math.log10(share) + 9, 0), 4) if share else 0.0

    def frequent_words(self, count: int) -> list[str]:
        """Return wordfreq's commonest words in any inflection, commonest first, without numbers and symbols."""
        from wordfreq import iter_wordlist

        listed = iter_wordlist(self._wordfreq_code) if self.has_frequencies else []
        words = (word for word in listed if word[0].isalpha() and not any(map(str.isdigit, word)))
        # wordfreq folds case, which turns a Greek word's final sigma into the ordinary one.
        return [normalise(re.sub("\u03c3$", "\u03c2", word)) for word in islice(words, count)]

    def bases(self, text: str) -> list[Token]:
        """Return what this may be a regular inflection of. A wordnet says which of those are words."""
        return morphology.bases(text, self.code)

    def lower(self, text: str) -> str:
        """Return text in lower case. Where the alphabet has an i with no dot, that is the small letter of I."""
        return lower(text.replace("I", "\u0131") if self.code in _DOTLESS_I else text)

    def segment(self, text: str) -> str:
        """Return running text with spaces between its words, which only Chinese and Japanese lack."""
        return segmenters.segment(text, self.code)

    @property
    def _wordfreq_code(self) -> str:
        return _WORDFREQ_CODES.get(self.code, self.code)

    def _is_phrase(self, text: str) -> bool:
        # `isalnum` is false of the vowel signs of Indian scripts.
        return bool(re.search("[-_']", text)) if self.code in _CASELESS else not text.isalnum()


ENGLISH = Language("en")


@cache
def language(given: str) -> Language:
    """Return the language with this code, in BCP 47 or ISO 639-3, or with this English name.

    >>> [language(given).code for given in ("es", "spa", "Spanish", "cmn-Hans", "pt-BR")]
    ['es', 'es', 'es', 'zh', 'pt']
    """
    if given in NAMES:
        return ENGLISH if given == ENGLISH.code else Language(given)
    if named := [code for code, name in NAMES.items() if name.lower() == given.strip().lower()]:
        return language(named[0])
    import langcodes

    tag = _SAME_AS.get(given, given.strip())
    code = langcodes.standardize_tag(tag, macro=True).partition("-")[0] if langcodes.tag_is_valid(tag) else "und"
    if code in ("und", "x"):
        offer = did_you_mean(given.title(), NAMES.values())
        raise InputError(f"{given!r} is not a language. Give its code, such as es or spa.{offer}")
    code = _SAME_AS.get(code, code)
    return language(code) if code in NAMES else Language(code)
