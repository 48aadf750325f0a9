"""Count a dictionary's categories in a text. The matcher finds each entry, and this adds them up by document."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexfield.arrays import Floats, Integers
from lexfield.corpus.concordance import line_at
from lexfield.corpus.matcher import Match, Matcher
from lexfield.corpus.spans import Uses
from lexfield.corpus.texts import Texts
from lexfield.lexicon import terms
from lexfield.lexicon.dictionary import Dictionary, is_pattern
from lexfield.notes import report
from lexfield.words import normalise

MARGIN = 8
"""Runs that a line quotes on each side of a hit."""
LONGEST_LINE = 500


class TopWord(NamedTuple):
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
    top_words: list[TopWord]
    overruled: dict[str, str]
    """Each word that a more exact entry of a .dic took from a pattern's categories, with that pattern."""


@dataclass(frozen=True, eq=False)
class _Category:
    """What counts for one category. Within it a word counts once, and a phrase takes in its words."""

    name: str
    weights: dict[int, float]
    """Of the written words that count by themselves."""
    spans: Uses
    span_texts: list[str]
    span_weights: Floats
    taken: Integers
    """The places of those written words that lie within the spans."""


def count(
    dictionary: Dictionary, texts: Texts, matcher: Matcher, rows: Integers, show: int, random_seed: int
) -> Counts:
    """Count the hits in these documents of one text, and quote the `show` words that supply most of each category's.

    A document is among the `rows` as often as the corpus has copies of it.
    """
    (text,), size = texts.parts, len(texts.lengths)
    entries = dict.fromkeys(entry for own in dictionary.categories.values() for entry in own)
    matches = {entry: matcher.match(entry) for entry in entries}
    report(term for match in matches.values() for term in match.read_as if term.why != terms.PATTERN)
    weights, overruled = _word_weights(dictionary, matches, text.forms)
    categories = [
        _category(name, own, matches, words, matcher)
        for (name, own), words in zip(dictionary.categories.items(), weights, strict=True)
    ]
    cells = np.array([(word, place, weight) for place, own in enumerate(weights) for word, weight in own.items()])
    words, places, values = cells.reshape(-1, 3).T
    shape, at = (len(text.written), len(categories)), (words.astype(int), places.astype(int))
    hits, scores = (
        (text.written_bags @ sparse.csr_array((each, at), shape)).toarray().astype(float)
        for each in (np.ones(len(values)), values)
    )
    for place, category in enumerate(categories):
        documents = texts.document_at(np.r_[category.spans.first, category.taken])
        taken = np.array([category.weights[word] for word in text.written_at(category.taken).tolist()])
        hits[:, place] += np.bincount(documents, np.r_[np.ones(len(category.spans)), -np.ones(len(taken))], size)
        scores[:, place] += np.bincount(documents, np.r_[category.span_weights, -taken], size)
    finder = _TopWords(texts, rows, np.random.default_rng(random_seed))
    top_words = [each for category in categories for each in finder.commonest(category, show)]
    return Counts(texts.lengths[rows], hits[rows].astype(np.int64), scores[rows], top_words, overruled)


def _exactness(entry: str, form: str = "") -> tuple[bool, bool, int]:
    """An entry beats a pattern, one that is spelt as the word beats its base form, and a longer beats a shorter."""
    return not is_pattern(entry), normalise(entry).removesuffix("'s") == form, len(entry.replace("*", ""))


def _word_weights(
    dictionary: Dictionary, matches: dict[str, Match], forms: list[str]
) -> tuple[list[dict[int, float]], dict[str, str]]:
    """Return each category's written words with their weights, and the words that a .dic took from a pattern."""
    listed, claims = defaultdict(list), defaultdict(list)
    for place, own in enumerate(dictionary.categories.values()):
        for entry, weight in own.items():
            listed[entry].append((place, weight))
    for entry, match in matches.items():
        for word in set(match.words):
            claims[word].append(entry)
    weights: list[dict[int, float]] = [{} for _ in dictionary.categories]
    overruled: dict[str, str] = {}
    for word, entries in sorted(claims.items()):
        ranks = {entry: _exactness(entry, forms[word]) if len(entries) > 1 else () for entry in entries}
        for entry in sorted(entries, key=ranks.__getitem__, reverse=True):
            for place, weight in listed[entry]:
                if not dictionary.liwc or ranks[entry] == max(ranks.values()):
                    weights[place].setdefault(word, weight)
                elif word not in weights[place] and is_pattern(entry):
                    overruled.setdefault(forms[word], normalise(entry))
    return weights, overruled


def _category(
    name: str, entries: dict[str, float], matches: dict[str, Match], weights: dict[int, float], matcher: Matcher
) -> _Category:
    text = matcher.text
    phrases = sorted((entry for entry in entries if matches[entry].spans), key=_exactness, reverse=True)
    found = [(entry, span) for entry in phrases for span in matches[entry].spans]
    spans = Uses.end_to_end([span for _, span in found])
    kept = spans.longest()
    spans, sources = spans.take(kept), np.repeat(np.arange(len(found)), [len(span) for _, span in found])[kept]
    as_listed = {normalise(entry).replace("_", " "): entries[entry] for entry in phrases}
    wordings, span_weights = [], []
    for first, last, source in zip(spans.first.tolist(), spans.last.tolist(), sources.tolist(), strict=True):
        entry, own = found[source]
        words = (text.forms[abs(word)] for word in text.sequence[first : last + 1].tolist())
        wordings.append(" ".join(words) if own.run is None else normalise(entry))
        span_weights.append(as_listed.get(wordings[-1], entries[entry]))
    covered = spans.covered()
    taken = covered[np.isin(text.written_at(covered), list(weights))]
    return _Category(name, weights, spans, wordings, np.array(span_weights, dtype=float), taken)


class _TopWords:
    """Tells which words supply a category's hits. A line is drawn from one document, so the text needs no index."""

    def __init__(self, texts: Texts, rows: Integers, random: np.random.Generator) -> None:
        self._texts, self._rows, self._random = texts, rows, random
        (self._text,) = texts.parts
        self._times = np.bincount(rows, minlength=len(texts.lengths))
        self._by_word = self._text.written_bags.tocsc()
        self._totals = self._times @ self._by_word

    def commonest(self, category: _Category, show: int) -> list[TopWord]:
        text, hits, written = self._text, Counter[str](), defaultdict(list)
        for word in category.weights:
            hits[text.forms[word]] += int(self._totals[word])
            written[text.forms[word]].append(word)
        for word, times in zip(text.written_at(category.taken), self._times_at(category.taken), strict=True):
            hits[text.forms[word]] -= times
        for wording, times in zip(category.span_texts, self._times_at(category.spans.first), strict=True):
            hits[wording] += times
        forms = sorted(+hits, key=lambda form: (-hits[form], form))[:show]
        return [TopWord(category.name, form, hits[form], *self._drawn(category, form, written[form])) for form in forms]

    def _times_at(self, places: Integers) -> list[int]:
        return list(self._times[self._text.document_at(places)].tolist())

    def _drawn(self, category: _Category, form: str, words: list[int]) -> tuple[int, str]:
        """Return the row and the line of one of a form's hits, each of which has the same chance."""
        text, size = self._text, len(self._times)
        spans = category.spans.take(np.array(category.span_texts, dtype=object) == form)
        taken = category.taken[np.isin(text.written_at(category.taken), words)]
        as_span, as_taken = (np.bincount(text.document_at(each), minlength=size) for each in (spans.first, taken))
        chances = (self._by_word[:, words].sum(axis=1) + as_span - as_taken) * self._times
        document = self._random.choice(size, p=chances / chances.sum())
        places = np.arange(text.starts[document], text.starts[document + 1])
        places = places[np.isin(text.written_at(places), words)]
        alone = Uses(places, places).without(category.spans)
        uses = Uses.end_to_end([alone, spans.take(text.document_at(spans.first) == document)])
        line = line_at(self._texts, uses, int(self._random.integers(len(uses))), MARGIN)
        text.release()
        return int(np.argmax(self._rows == document)), line.text[:LONGEST_LINE]
