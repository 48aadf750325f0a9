"""Count a dictionary's categories in a stream of documents.

Each distinct run of characters between spaces is worked out once, into a few numbers. A block of text is then one
array, and only the places where a phrase may start are looked at one by one.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexfield.arrays import Floats, Integers
from lexfield.classes.runs import PASSAGE_END, Runs
from lexfield.lexicon.dictionary import Dictionary, is_pattern
from lexfield.lexicon.links.thesaurus import spans
from lexfield.words import lower, normalise

BLOCK = 1_500_000
"""Characters that are counted at once."""
MAX_RUNS = 300_000
"""Distinct runs that are remembered, which bounds the memory that a long text takes."""
MARGIN = 8
"""Runs that a line quotes on each side of a hit."""
LONGEST_LINE = 500
END, PAUSE, OTHER, FIRST_FORM = 1, 2, 3, 4
"""Codes for the end of a passage, punctuation, a word that the dictionary lacks, and the first that it has."""
_PLAIN = re.compile(r"[^!-&(-,./:-@\[-^`{-~]+")
"""Text without symbols. Apostrophes and hyphens are parts of words."""
_CLITIC = re.compile(r"'s$|^(?:[cdjlmnst]|qu|un|[dn]ell|[ds]?[au]ll)'(?=\w\w)")
"""The English possessive, and the articles and pronouns that French, Catalan and Italian elide."""
Split = Callable[[str], Iterable[str]]
"""Gives the words in a run of characters, with an empty one for punctuation."""
Weights = dict[int, float]
"""A weight for each category, by its place in the dictionary."""


class Supply(NamedTuple):
    """How many of a category's hits one word gives, with one of them drawn at random."""

    category: str
    word: str
    hits: int
    document: int
    line: str


@dataclass(frozen=True, eq=False)
class Counts:
    """A row for each document, and in `hits` and `scores` a column for each category."""

    words: Integers
    hits: Integers
    scores: Floats
    """The sums of the hits' weights."""
    supplies: list[Supply]


def count(dictionary: Dictionary, documents: Iterable[Iterable[str]], split: Split, random_seed: int = 0) -> Counts:
    """Count the hits in each document, which is a series of passages.

    Categories are independent. Within one, a word counts once, and a phrase takes in its words.

    >>> rights = Dictionary({"law": {"human right*": 1, "rights": 1}, "people": {"human": 1}})
    >>> count(rights, [["human rights and rights"], ["a human"]], lambda run: [run]).hits.tolist()
    [[2, 1], [0, 1]]
    """
    tally = _Tally(_Matcher(dictionary, split), random_seed)
    block: list[str] = []
    owners: list[int] = []
    size = 0
    for number, passages in enumerate(documents):
        # The empty passage gives a document without any its row too.
        for passage in chain(passages, [""]):
            block.append(passage)
            owners.append(number)
            if (size := size + len(passage) + 1) >= BLOCK:
                tally.add(block, owners)
                block, owners, size = [], [], 0
    if block:
        tally.add(block, owners)
    return tally.counts(list(dictionary.categories))


class _Form(NamedTuple):
    """A word or phrase as the text spells it, with the terms that it matches and what it counts for."""

    text: str
    terms: tuple[str, ...]
    weights: tuple[tuple[int, float], ...]


class _Matcher:
    """Gives each word a code. Those that match nothing share one."""

    def __init__(self, dictionary: Dictionary, split: Split) -> None:
        self.categories = len(dictionary.categories)
        self.forms = [_Form("", (), ())] * FIRST_FORM
        self._split = split
        self._codes: dict[_Form, int] = {}
        self._entries: dict[tuple[str, ...], Weights] = defaultdict(dict)
        for category, entries in enumerate(dictionary.categories.values()):
            for entry, weight in entries.items():
                self._entries[tuple(self._terms_of(entry))].setdefault(category, weight)
        self._terms = {term for terms in self._entries for term in terms}
        self._symbols = {term for term in self._terms if not _is_plain(term)}
        self._stem_lengths = sorted({len(term) - 1 for term in self._terms if is_pattern(term)}, reverse=True)
        self._stem_starts = {term[: min(self._stem_lengths)] for term in self._terms if is_pattern(term)}
        self._openings = {terms[:end] for terms in self._entries for end in range(1, len(terms))}
        self._seconds = {terms[1] for terms in self._entries if len(terms) > 1}
        self._opens, self._goes_on = bytearray(FIRST_FORM), bytearray(FIRST_FORM)
        self._word = lru_cache(MAX_RUNS)(self._match_word)

    def codes(self, run: str) -> list[int]:
        codes = [self._word(word) if word else PAUSE for word in self._words(run)]
        if self._symbols and (whole := self._with_symbols(run)):
            return [whole, *[OTHER] * (sum(code != PAUSE for code in codes) - 1)]
        return codes or [PAUSE]

    def take_phrases(self, codes: Integers) -> list[tuple[int, int]]:
        """Return the place and code of each phrase, and recode its words so as not to count them in its category."""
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
        """Return the phrases that start here, the longest first. A passage's END stops the search."""
        phrases: list[tuple[str, ...]] = []
        open_ones: list[tuple[str, ...]] = [()]
        while open_ones:
            longer = [(*terms, term) for terms in open_ones for term in self.forms[codes[start]].terms]
            phrases = [terms for terms in longer if len(terms) > 1 and terms in self._entries] + phrases
            open_ones, start = [terms for terms in longer if terms in self._openings], start + 1
        return phrases

    def _terms_of(self, entry: str) -> Iterator[str]:
        """Divide an entry as the text is divided. A part with symbols, such as #metoo or :-), stays whole."""
        for part in filter(None, normalise(entry).split("_")):
            words = [word for word in self._words(part.removesuffix("*")) if word] if _is_plain(part) else []
            yield from [*words[:-1], f"{words[-1]}*" if is_pattern(part) else words[-1]] if words else [part]

    def _words(self, run: str) -> list[str]:
        # Most runs are one plain word, perhaps before a comma or a full stop.
        if run.isascii() and (word := run.rstrip(",.;:")).isalnum():
            return [word.lower()] if word == run else [word.lower(), ""]
        return [part for word in self._split(run) for part in lower(word).split("_")]

    def _match_word(self, word: str) -> int:
        if "'" in word and word not in self._terms:
            word = _CLITIC.sub("", word)
        return self._matched(word, self._terms)

    def _with_symbols(self, run: str) -> int | None:
        """Match a run as it stands, or without the punctuation of the sentence round it."""
        text = normalise(run)
        inner = text.lstrip('("\u201c[').rstrip(',;:!?)"\u201d]')
        codes = (self._matched(word, self._symbols) for word in (text, inner, inner.rstrip(".")))
        return next((code for code in codes if code != OTHER), None)

    def _matched(self, word: str, known: set[str]) -> int:
        may_match = self._stem_lengths and word[: self._stem_lengths[-1]] in self._stem_starts
        if not may_match and word not in known:
            return OTHER
        patterns = (f"{word[:length]}*" for length in self._stem_lengths if length <= len(word))
        terms = tuple(term for term in (word, *patterns) if term in known)
        weights: Weights = {}
        # The most exact entry is last, so that its weight stands.
        for term in reversed(terms):
            weights |= self._entries.get((term,), {})
        return self._code(word, terms, weights) if terms else OTHER

    def _code(self, text: str, terms: tuple[str, ...], weights: Weights) -> int:
        form = _Form(text, terms, tuple(sorted(weights.items())))
        if form not in self._codes:
            self._codes[form] = len(self.forms)
            self.forms.append(form)
            self._opens.append(any((term,) in self._openings for term in terms))
            self._goes_on.append(not self._seconds.isdisjoint(terms))
        return self._codes[form]


class _Memory(dict[bytes, int]):
    """Numbers the distinct runs of characters, and keeps the codes of each one's words, end to end."""

    def __init__(self, matcher: _Matcher) -> None:
        super().__init__({PASSAGE_END: 0})
        self._matcher = matcher
        self._codes, self._starts = array("i", [END]), array("q", [0, 1])

    def __missing__(self, run: bytes) -> int:
        self[run] = number = len(self)
        self._codes.extend(self._matcher.codes(run.decode()))
        self._starts.append(len(self._codes))
        return number

    def words(self, runs: Runs) -> tuple[Integers, Integers]:
        """Return, for each word, the place of its run and its code."""
        numbers = np.fromiter(map(self.__getitem__, runs.distinct()), dtype=np.intp)
        places, entries = spans(np.frombuffer(self._starts, dtype=np.int64), numbers[runs.kinds])
        return places, np.frombuffer(self._codes, dtype=np.intc)[entries]


class _Tally:
    """The counts so far. It holds a row for each document and a line for each form, but no text."""

    def __init__(self, matcher: _Matcher, random_seed: int) -> None:
        self._matcher, self._random = matcher, np.random.default_rng(random_seed)
        self._memory = _Memory(matcher)
        self._blocks: list[tuple[int, Integers, Floats]] = []
        self._uses: Integers = np.zeros(0, dtype=np.int64)
        self._lines: dict[int, tuple[int, str]] = {}
        self._values = sparse.csr_array((0, 2 * matcher.categories))
        """For each form, a 1 for each of its categories, and then its weights."""

    def add(self, passages: list[str], owners: list[int]) -> None:
        """Count some passages, given the document of each."""
        if len(self._memory) > MAX_RUNS:
            self._memory = _Memory(self._matcher)
        runs = Runs.of(passages)
        run_places, codes = self._memory.words(runs)
        phrases = np.array(self._matcher.take_phrases(codes), dtype=np.intp).reshape(-1, 2)
        singles = np.flatnonzero(codes >= FIRST_FORM)
        places, forms = np.r_[singles, phrases[:, 0]], np.r_[codes[singles], phrases[:, 1]]
        ends, rows = np.flatnonzero(codes == END), np.array(owners) - owners[0]
        words = np.bincount(rows, np.add.reduceat(codes >= OTHER, np.r_[0, ends[:-1] + 1], dtype=np.int64))
        documents = rows[np.searchsorted(ends, places)]
        self._value_new_forms()
        uses = sparse.csr_array((np.ones(len(forms)), (documents, forms)), shape=(len(words), len(self._uses)))
        self._blocks.append((owners[0], words.astype(np.int64), (uses @ self._values).toarray()))
        new = np.bincount(forms, minlength=len(self._uses))
        self._uses += new
        # Reservoir sampling: each of a form's uses so far has the same chance to be its line.
        renewed = self._random.random(len(new)) * self._uses < new
        drawn = self._random.permutation(np.flatnonzero(renewed[forms]))
        for form, hit in dict(zip(forms[drawn].tolist(), drawn.tolist(), strict=True)).items():
            line = runs.quote(run_places[places[hit]], MARGIN)[:LONGEST_LINE]
            self._lines[form] = owners[0] + int(documents[hit]), line

    def counts(self, names: list[str]) -> Counts:
        size = max((first + len(words) for first, words, _ in self._blocks), default=0)
        words, sums = np.zeros(size, dtype=np.int64), np.zeros((size, 2 * len(names)))
        for first, block_words, block_sums in self._blocks:
            words[first : first + len(block_words)] += block_words
            sums[first : first + len(block_words)] += block_sums
        supplies: dict[tuple[int, str], Supply] = {}
        for code in np.argsort(-self._uses, kind="stable")[: np.count_nonzero(self._uses)].tolist():
            form = self._matcher.forms[code]
            for category, _ in form.weights:
                so_far = supplies.get((category, form.text), Supply(names[category], form.text, 0, *self._lines[code]))
                supplies[category, form.text] = so_far._replace(hits=so_far.hits + int(self._uses[code]))
        order = sorted(supplies, key=lambda key: (key[0], -supplies[key].hits, key[1]))
        hits, scores = np.hsplit(sums, 2)
        return Counts(words, hits.astype(np.int64), scores, [supplies[key] for key in order])

    def _value_new_forms(self) -> None:
        forms, width = self._matcher.forms[len(self._uses) :], self._matcher.categories
        cells = np.array([(row, *pair) for row, form in enumerate(forms) for pair in form.weights]).reshape(-1, 3)
        rows, columns = cells[:, 0].astype(np.intp), cells[:, 1].astype(np.intp)
        values = np.r_[np.ones(len(cells)), cells[:, 2]]
        new = sparse.csr_array((values, (np.r_[rows, rows], np.r_[columns, columns + width])), (len(forms), 2 * width))
        self._values = sparse.vstack([self._values, new], format="csr")
        self._uses = np.r_[self._uses, np.zeros(len(forms), dtype=np.int64)]


def _is_plain(term: str) -> bool:
    return bool(_PLAIN.fullmatch(term[:-1] if is_pattern(term) else term)) and any(map(str.isalnum, term))
