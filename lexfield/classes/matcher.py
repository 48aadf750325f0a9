"""Match the words and phrases of a text with a dictionary's entries."""

import fnmatch
import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lexfield.arrays import Integers
from lexfield.lexicon.dictionary import Dictionary, is_pattern
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.language.tokeniser import Tokeniser, without_possessive
from lexfield.words import lower, normalise

OTHER, FIRST_FORM = 2, 3
"""After the codes of the two marks: that of a word which the dictionary lacks, and of the first that it has."""
_PLAIN = re.compile(r"[^!-&(-,./:-@\[-^`{-~]+")
"""Text without symbols. Apostrophes and hyphens are parts of words."""
_STAR = "\u01c2"
"""A letter that stands for a pattern's star while the pattern is divided into words."""
Weights = dict[int, float]
"""A weight for each category, by its place in the dictionary."""


class Form(NamedTuple):
    """A word or phrase as the text spells it, with the terms that it matches and what it counts for."""

    text: str
    terms: tuple[str, ...]
    weights: tuple[tuple[int, float], ...]


class Terms:
    """Words and patterns, among which to find those that a word matches."""

    def __init__(self, terms: set[str]) -> None:
        self.all = terms
        patterns = sorted(filter(is_pattern, terms))
        stems = {pattern[:-1] for pattern in patterns if "*" not in pattern[:-1]}
        self._stem_lengths = sorted(set(map(len, stems)))
        self._shortest = min(self._stem_lengths, default=0)
        self._stem_starts = {stem[: self._shortest] for stem in stems}
        self._others = {
            pattern: re.compile(fnmatch.translate(re.sub(r"([?[])", r"[\1]", pattern)))
            for pattern in patterns
            if "*" in pattern[:-1]
        }

    def matching(self, word: str) -> list[str]:
        """Return the terms that match a word, the most exact first.

        >>> Terms({"*ness", "ki*", "kindness", "k*ness", "wom*n"}).matching("kindness")
        ['kindness', 'k*ness', '*ness', 'ki*']
        """
        found = [word] if word in self.all else []
        if word[: self._shortest] in self._stem_starts:
            stems = (f"{word[:length]}*" for length in self._stem_lengths if length <= len(word))
            found += filter(self.all.__contains__, stems)
        for pattern, compiled in self._others.items():
            found += [pattern] if compiled.match(word) else []
        return sorted(found, key=_exactness, reverse=True) if len(found) > 1 else found


class Matcher:
    """Gives each word a code. Those that match nothing share one."""

    def __init__(self, dictionary: Dictionary, language: Language) -> None:
        self.forms = [Form("", (), ())] * FIRST_FORM
        self.overruled: dict[str, str] = {}
        """Each word that a more exact entry of a .dic took from a pattern's categories, with that pattern."""
        self._tokeniser, self._one_entry = Tokeniser(language), dictionary.liwc
        self._codes: dict[Form, int] = {}
        self._entries: dict[tuple[str, ...], Weights] = defaultdict(dict)
        for category, entries in enumerate(dictionary.categories.values()):
            for entry, weight in entries.items():
                for terms in self._readings(normalise(entry)):
                    self._entries[tuple(terms)].setdefault(category, weight)
        self._terms = Terms({term for terms in self._entries for term in terms})
        self.symbols = Terms({term for term in self._terms.all if not _is_plain(term)})
        self._openings = {terms[:end] for terms in self._entries for end in range(1, len(terms))}
        self._seconds = {terms[1] for terms in self._entries if len(terms) > 1}
        self._opens, self._goes_on = bytearray(FIRST_FORM), bytearray(FIRST_FORM)

    def word_code(self, written: str) -> int:
        word = lower(written)
        return self._matched(word if word in self._terms.all else without_possessive(word), self._terms)

    def run_code(self, run: str) -> int:
        """Match a run with the entries that have symbols: as it stands, or without the punctuation round it."""
        text = normalise(run)
        inner = text.lstrip('("\u201c[').rstrip(',;:!?)"\u201d]')
        codes = (self._matched(word, self.symbols) for word in dict.fromkeys((text, inner, inner.rstrip("."))))
        return next((code for code in codes if code != OTHER), OTHER)

    def take_phrases(self, codes: Integers) -> list[tuple[int, int]]:
        """Return the place and code of each phrase, and recode its words so as not to count them in its category."""
        if not self._openings:
            return []
        opens, goes_on = (np.array(flags, dtype=bool) for flags in (self._opens, self._goes_on))
        found: list[tuple[int, int]] = []
        free_from: dict[int, int] = {}
        for start in np.flatnonzero(opens[codes[:-1]] & goes_on[codes[1:]]).tolist():
            for terms in self._phrases_at(codes, start):
                weights = {key: value for key, value in self._entries[terms].items() if free_from.get(key, 0) <= start}
                if not weights:
                    continue
                end = start + len(terms)
                free_from |= dict.fromkeys(weights, end)
                parts = [self.forms[code] for code in codes[start:end]]
                found.append((start, self._code(" ".join(part.text for part in parts), (), weights)))
                for place, part in enumerate(parts, start):
                    left = {category: weight for category, weight in part.weights if category not in weights}
                    codes[place] = self._code(part.text, part.terms, left)
        return found

    def _phrases_at(self, codes: Integers, start: int) -> list[tuple[str, ...]]:
        """Return the phrases that start here, the longest first."""
        phrases: list[tuple[str, ...]] = []
        open_ones: list[tuple[str, ...]] = [()]
        while open_ones and start < len(codes):
            longer = [(*terms, term) for terms in open_ones for term in self.forms[codes[start]].terms]
            phrases = [terms for terms in longer if len(terms) > 1 and terms in self._entries] + phrases
            open_ones, start = [terms for terms in longer if terms in self._openings], start + 1
        return phrases

    def _readings(self, entry: str) -> list[list[str]]:
        """Divide an entry as the text is divided. A part with symbols, such as #metoo or :-), stays whole."""
        parts = list(filter(None, entry.split("_")))
        if all(map(_is_plain, parts)):
            readings = self._tokeniser.readings(entry.replace("*", _STAR))
            # No list of words knows co-operat*, so both spellings are tried.
            readings += [[entry.replace("-", "")]] if is_pattern(entry) and len(parts) == 1 else []
        else:
            readings = [[word for part in parts for word in self._divided(part) if word]]
        return [[word.replace(_STAR, "*") for word in words] for words in readings]

    def _divided(self, part: str) -> list[str]:
        return self._tokeniser.divide(part.replace("*", _STAR)) if _is_plain(part) else [part]

    def _matched(self, word: str, known: Terms) -> int:
        if not (terms := known.matching(word)):
            return OTHER
        entries = [term for term in terms if (term,) in self._entries]
        counted = [term for term in entries if not self._one_entry or _exactness(term) == _exactness(entries[0])]
        weights: Weights = {}
        # The most exact entry is last, so that its weight stands.
        for term in reversed(counted):
            weights |= self._entries[term,]
        for term in entries[len(counted) :]:
            if self._entries[term,].keys() - weights.keys():
                self.overruled.setdefault(word, term)
        return self._code(word, tuple(terms), weights)

    def _code(self, text: str, terms: tuple[str, ...], weights: Weights) -> int:
        form = Form(text, terms, tuple(sorted(weights.items())))
        if form not in self._codes:
            self._codes[form] = len(self.forms)
            self.forms.append(form)
            self._opens.append(any((term,) in self._openings for term in terms))
            self._goes_on.append(not self._seconds.isdisjoint(terms))
        return self._codes[form]


def _exactness(term: str) -> tuple[bool, int]:
    return not is_pattern(term), len(term.replace("*", ""))


def _is_plain(term: str) -> bool:
    return bool(_PLAIN.fullmatch(term.replace("*", "") if is_pattern(term) else term)) and any(map(str.isalnum, term))
