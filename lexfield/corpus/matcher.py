"""The one matcher: where a typed word, pattern, phrase or symbol stands in a text. Every count comes from here."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from lexfield.arrays import Integers
from lexfield.corpus.spans import Uses
from lexfield.corpus.symbols import Symbols
from lexfield.errors import spelt_like
from lexfield.lexicon import terms
from lexfield.lexicon.dictionary import is_pattern, matching
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.language.tokeniser import PUNCTUATION, Tokeniser, without_possessive
from lexfield.lexicon.language.word_forms import base_in_text
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.notes import Term, report
from lexfield.words import Token, is_in_capitals, normalise, split_tag

COMMONEST = 20_000
"""How many of a text's words a misspelling is compared with."""
_AS_LETTERS, _AS_WILDCARDS = str.maketrans("*?", "\u01c2\u01c3"), str.maketrans("\u01c2\u01c3", "*?")
"""Two letters with no capitals stand for the wildcards while a pattern is divided into words."""
_CONTRACTED = re.compile(r"(.+?)(n't|'(?:s|d|m|ll|re|ve))")


@dataclass(frozen=True, eq=False)
class Match:
    """What one typed entry stands for in a text."""

    words: list[int] = field(default_factory=list)
    """The written words that are a use of it by themselves."""
    spans: list[Uses] = field(default_factory=list)
    """Its uses as a phrase or a symbol. They may overlap."""
    read_as: list[Term] = field(default_factory=list)


@dataclass(frozen=True)
class _Entry:
    typed: str
    in_capitals: frozenset[str]
    """Its words that were typed in capitals, in lower case."""
    match: Match


class Matcher:
    """With a wordnet, a word stands for its inflections too. Without one, it is found only as it is spelt."""

    def __init__(self, text: Tokenised, language: Language, wordnet: Wordnet | None) -> None:
        self.text, self.language, self._wordnet = text, language, wordnet
        self._tokeniser, self._symbols = Tokeniser(language), Symbols(text, language)

    def uses(self, entries: Iterable[str]) -> Uses:
        """Return the uses of any of these entries, and report how they were read. No word is in two uses."""
        matches = list(map(self.match, dict.fromkeys(entries)))
        report(term for match in matches for term in match.read_as)
        spans = Uses.end_to_end([span for match in matches for span in match.spans])
        spans = spans.take(spans.longest())
        places = self.text.index.places_of(word for match in matches for word in match.words)
        words = Uses(places, places)
        return Uses.end_to_end([spans, words.without(spans)]).in_order() if len(spans) else words

    def match(self, typed: str) -> Match:
        spelt = typed if self.language.lower(typed) == typed.lower() else self.language.lower(typed)
        token = self._wordnet.token(spelt) if self._wordnet else Token(normalise(spelt))
        runs = split_tag(typed)[0].replace("_", " ").translate(_AS_LETTERS).split() if not typed.islower() else []
        capitals = (without_possessive(word) for run in runs for word in self._tokeniser.words(run))
        entry = _Entry(typed, frozenset(map(self.language.lower, filter(is_in_capitals, capitals))), Match())
        parts = token.text.split("_") if any(map(str.isalnum, token.text)) else [token.text]
        # The stop in St. Paul is passed over, while that of U.S. or of Mr. alone is asked for.
        stops = ".,;:" if len(parts) > 1 else ""
        if self.text.with_form(token.text) or all(self._is_plain(part.rstrip(stops)) for part in parts if part):
            self._add_words(entry, token)
        else:
            entry.match.spans.append(self._with_symbols(entry, list(filter(None, parts))))
        return entry.match

    def _is_plain(self, part: str) -> bool:
        return part.isalnum() or PUNCTUATION not in self._tokeniser.words(_hidden(part))

    def _add_words(self, entry: _Entry, token: Token) -> None:
        hidden, match = _hidden(token.text), entry.match
        readings = [[hidden]] if hidden.isalnum() and hidden.isascii() else self._tokeniser.readings(hidden)
        if hidden != token.text and "-" in hidden and "_" not in hidden:
            # No list of words knows co-operat*, so both spellings are tried.
            readings.append([hidden.replace("-", "")])
        across_punctuation = len(readings) > 1 and PUNCTUATION in self._tokeniser.divide(hidden)[1:-1]
        for reading in readings:
            if len(reading) == 1:
                match.words.extend(self._written(entry, Token(reading[0], token.pos), alone=True))
                patterns = []
            else:
                patterns = [[self._written(entry, Token(word), alone=False) for word in reading]]
            if any("'" in word for word in reading):
                patterns.append([step for word in reading for step in self._divided(entry, word)])
            for pattern in (each for each in patterns if len(each) > 1 and all(each)):
                places = self.text.find(pattern, across_punctuation)
                match.spans.append(Uses(places, places + len(pattern) - 1))

    def _divided(self, entry: _Entry, word: str) -> list[list[int]]:
        """Return the written words of a contraction that a tagger has cut in two, as in do n't and we 'll."""
        if not (parts := _CONTRACTED.fullmatch(word)):
            return [self._written(entry, Token(word), alone=False)]
        stem, ending = parts.groups()
        # In plain text, an apostrophe that starts a word is taken for a quotation mark.
        return [self._spelt(stem), self._spelt(ending if self.text.tagged else ending.lstrip("'"))]

    def _with_symbols(self, entry: _Entry, parts: list[str]) -> Uses:
        """Return the places at which each part fills a run, and those runs follow each other."""
        uses, last_runs = self._part(entry, parts[0]) if parts else (Uses.end_to_end([]), np.empty(0, dtype=int))
        for part in parts[1:]:
            following, runs = self._part(entry, part)
            _, before, after = np.intersect1d(last_runs + 1, runs, return_indices=True)
            uses, last_runs = Uses(uses.first[before], following.last[after], runs[after]), runs[after]
        return uses

    def _part(self, entry: _Entry, part: str) -> tuple[Uses, Integers]:
        if not self._is_plain(part):
            return self._symbols.uses(part)
        word = _hidden(part)
        places = self.text.index.places_of(self._written(entry, Token(word), alone=False))
        return Uses(places, places), self.text.places[places].astype(np.int64)

    def _written(self, entry: _Entry, token: Token, *, alone: bool) -> list[int]:
        """Return the written words that may stand for one word of an entry."""
        text, word = self.text, token.text.translate(_AS_WILDCARDS)
        if word != token.text:
            forms = matching(word, text.sorted_forms)
            entry.match.read_as.extend(Term(word, form, terms.PATTERN) for form in forms)
            found = [number for form in forms for number in text.with_form(form)]
        elif self._wordnet is None or without_possessive(word) in entry.in_capitals or word.endswith("'s"):
            found = [n for n in self._spelt(word) if not token.pos or text.tags[text.lemma_of[n]] in ("", token.pos)]
        elif alone:
            found = self._inflections(entry, token, self._wordnet) or self._acronym(entry, token)
        else:
            lemmas = self._lemmas(token) or self._base_lemmas(token, self._wordnet)
            found = [*text.with_lemmas(lemmas), *self._spelt(word)]
        if without_possessive(token.text) in entry.in_capitals:
            return [number for number in found if without_possessive(text.written[number]).isupper()]
        return found

    def _spelt(self, word: str) -> list[int]:
        """Return the written words that are this one in any letter case. Nation finds nation's, but not the reverse."""
        text, stem = self.text, without_possessive(word)
        with_ending = [n for n in text.with_form(stem) if text.written[n][-2:].lower() == "'s"]
        return [*text.with_form(word), *(with_ending if stem != word else [])]

    def _inflections(self, entry: _Entry, token: Token, wordnet: Wordnet) -> list[int]:
        """A word stands for all of its inflections, and an inflection for its base form's. But boxing is not box."""
        text, own = self.text, self.text.with_lemmas(self._lemmas(token))
        if any(text.forms[number] == token.text for number in own):
            return own
        bases = self._base_lemmas(token, wordnet)
        spelt_so = [number for number in text.with_lemmas(bases) if text.forms[number] == token.text]
        if own:
            why = f"the corpus counts the form {token.text} as {text.texts[bases[0]]}" if spelt_so else None
            entry.match.read_as.extend(Term(entry.typed, form, why) for form in sorted({text.forms[n] for n in own}))
            return own
        if not bases or terms.is_own_word(wordnet, token):
            return spelt_so
        entry.match.read_as.extend(Term(entry.typed, text.texts[lemma], terms.BASE_FORM) for lemma in bases)
        return text.with_lemmas(bases)

    def _acronym(self, entry: _Entry, token: Token) -> list[int]:
        """Return AIDS for aids, in a text that has no aid for it to be the plural of."""
        lemmas = self._lemmas(Token(token.text.upper(), token.pos))
        entry.match.read_as.extend(Term(entry.typed, self.text.texts[lemma], "in capitals") for lemma in lemmas)
        return self.text.with_lemmas(lemmas)

    def _lemmas(self, token: Token) -> list[int]:
        # An untagged corpus answers for every tag.
        return self.text.lemmas_called(token.id if self.text.tags[-1] else token.text)

    def _base_lemmas(self, token: Token, wordnet: Wordnet) -> list[int]:
        base = base_in_text(wordnet, token) or (base_in_text(wordnet, Token(token.text)) if token.pos else None)
        return self._lemmas(Token(base, token.pos)) if base else []


def meant(text: Tokenised, typed: str) -> list[str]:
    """Return the text's words that are spelt like one that it lacks."""
    if is_in_capitals(typed) and text.with_form(normalise(typed)):
        return [normalise(typed)]
    if not any(map(str.isalnum, typed)):
        return []
    return spelt_like(normalise(typed), (text.texts[number] for number in np.argsort(-text.counts)[:COMMONEST]))


def _hidden(text: str) -> str:
    return text.translate(_AS_LETTERS) if is_pattern(text) else text
