"""The words that stand near some uses, counted as `lines --near` counts them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
import pandas as pd
from scipy import sparse, special

from lexfield.arrays import Floats, Integers, Mask
from lexfield.corpus.concordance import absence, absent_from, around, uses_in
from lexfield.corpus.fixed_phrases import FEWEST_NAMED, fixed_phrases
from lexfield.corpus.spans import Uses
from lexfield.corpus.texts import Texts
from lexfield.errors import InputError
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.wordnet import Wordnet
from lexfield.words import CONTENT_POS

MOSTLY = 0.5
"""A phrase or a unit is behind a word if it has more than this share of the word's uses."""
FEWEST_SOURCES = 3
"""A ranked collocate must be in this many units, or else it tells of one author's habit."""
LEAST_RATIO = 2
"""A collocate marks some uses if it is this many times as common near them as near the others."""
_NUMERAL = re.compile(r".*\d.*|(?=[clx]*[ivx])c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_NUMBER_WORDS = {
    "en": re.compile(
        r"one|two|three|five|eight|nine|twelve|first|second|third|fifth|eighth|ninth|twelfth"
        r"|(four|six|seven|ten|eleven|(thir|four|fif|six|seven|eigh|nine)teen|hundred|thousand|(m|b|tr)illion)(th)?"
        r"|(twen|thir|for|fif|six|seven|eigh|nine)t(y|ieth)"
    )
}


@dataclass(frozen=True, eq=False)
class WordKinds:
    """What kind of word each of some texts' lemmas is."""

    spelt: Mask
    """Made of letters: no numeral, and no mark."""
    lexical: Mask
    """That, and no function word, contraction or number in words."""
    content: Mask
    """That, and as long as a word of a space's vocabulary."""

    @classmethod
    def of(cls, texts: Texts, language: Language) -> "WordKinds":
        spelt = np.array([text[:1].isalpha() and not _NUMERAL.fullmatch(text.lower()) for text, _ in texts.words])
        numbers = _NUMBER_WORDS.get(language.code, _NUMERAL)
        closed = language.function_words | {text for text, _ in texts.words if numbers.fullmatch(text)}
        open_class = [text not in closed and "'" not in text and pos in ("", *CONTENT_POS) for text, pos in texts.words]
        long_enough = np.array([len(text) for text, _ in texts.words]) >= language.shortest_word
        return cls(spelt, spelt & open_class, spelt & open_class & long_enough)


def _no_uses() -> Uses:
    return Uses(np.empty(0, dtype=int), np.empty(0, dtype=int))


@dataclass(frozen=True, eq=False)
class Collocates:
    """The words within reach of the seeds' uses. With no seeds, they are all the words of the texts."""

    texts: Texts
    kinds: WordKinds
    seeds: Uses | None
    excepted: Uses = field(default_factory=_no_uses)
    """Phrases whose words count neither as seeds nor as collocates. `seeds` is already without them."""
    wordnet: Wordnet | None = None
    """What the seeds were read with, if they were typed."""

    @classmethod
    def of(cls, texts: Texts, wordnet: Wordnet, seeds: list[str], excepted: list[str]) -> "Collocates":
        """Find typed seeds, except within typed phrases. A phrase that the texts lack is a slip, and is refused."""
        if absent := absent_from(texts, wordnet, excepted):
            raise InputError(f"--except: {' '.join(absence(*each) for each in absent.items())}")
        left_out = uses_in(texts, wordnet, excepted)
        uses = uses_in(texts, wordnet, seeds).without(left_out) if seeds else None
        return cls(texts, WordKinds.of(texts, wordnet.language), uses, left_out, wordnet)

    @cached_property
    def places(self) -> Integers:
        nearby = around(self.texts, self.seeds or _no_uses())
        return Uses(nearby, nearby).without(self.excepted).first

    @cached_property
    def words(self) -> Integers:
        """The word at each of those places."""
        return self.texts.words_at(self.places)

    @cached_property
    def counts(self) -> sparse.csr_array:
        """How often each document has each word near the seeds."""
        if self.seeds is None:
            return self.texts.bags - self.texts.count(self.excepted.covered())
        return self.texts.count(self.places)

    @cached_property
    def own(self) -> Mask:
        """The seeds' own words, which are no collocates."""
        return np.isin(np.arange(len(self.texts.words)), self.texts.words_at((self.seeds or _no_uses()).covered()))

    @cached_property
    def seed_counts(self) -> Integers:
        """How often each document has the seeds."""
        first = (self.seeds or _no_uses()).first
        return np.bincount(self.texts.document_at(first), minlength=len(self.texts.lengths))

    def uses(self, word: int, documents: Mask) -> Uses:
        """Return a word's uses near the seeds, in some of the documents."""
        places = self.texts.find([word]) if self.seeds is None else self.places[self.words == word]
        places = places[documents[self.texts.document_at(places)]]
        return Uses(places, places).without(self.excepted)

    def ranked(self, measure: Callable[[Integers], Floats], unit: Integers, documents: Mask) -> pd.DataFrame:
        """Return the content words that some documents have near the seeds often enough, the strongest first.

        The `measure` scores every word from its count, with NaN for one that it rules out. `unit` is each document's.
        """
        own = np.flatnonzero(documents & (self.seed_counts > 0))
        distinct, unit_of = np.unique(unit[own], return_inverse=True)
        gather = sparse.csr_array((np.ones(len(own), dtype=np.int64), (unit_of, own)), (len(distinct), len(unit)))
        by_unit = gather @ self.counts
        counts, units = by_unit.sum(axis=0), (by_unit > 0).sum(axis=0)
        scores = measure(counts)
        is_spread = units >= fewest_sources(unit[documents])
        words = np.flatnonzero(
            self.kinds.content & ~self.own & (counts >= FEWEST_NAMED) & is_spread & ~np.isnan(scores)
        )
        words = words[np.lexsort((-counts[words], -scores[words]))]
        return pd.DataFrame({"number": words, "count": counts[words], "units": units[words], "score": scores[words]})

    def totals(self, documents: Mask) -> Integers:
        """Return every word's uses in these documents, but for those within an excepted phrase."""
        return np.asarray(documents.astype(np.int64) @ (self.texts.bags - self.texts.count(self.excepted.covered())))

    def strongest(self, unit: Integers, documents: Mask) -> pd.DataFrame:
        """Rank the collocates in these documents by logDice."""
        measure = partial(log_dice, seed_uses=self.seed_counts[documents].sum(), totals=self.totals(documents))
        return self.ranked(measure, unit, documents)

    def phrase_behind(self, uses: Uses) -> str | None:
        """Return the phrase that most of these uses of a collocate are in, or are near as a phrase of the seeds."""
        phrases = fixed_phrases(self.texts, uses, self.kinds.lexical, MOSTLY)
        held = {phrase.text: int(phrase.holds.sum()) for phrase in phrases}
        if self.seeds is not None:
            seeds = self.seeds.near(uses, self.texts)
            for phrase in fixed_phrases(self.texts, seeds, self.kinds.lexical, MOSTLY):
                held[phrase.text] = len(uses.near(seeds.take(phrase.holds), self.texts))
        return max((text for text in held if held[text] > MOSTLY * len(uses)), key=held.__getitem__, default=None)


def fewest_sources(unit: Integers) -> int:
    """Return how many of these units a collocate must be in. Where there are two or three, that cannot be three."""
    return min(FEWEST_SOURCES, (len(np.unique(unit)) + 1) // 2)


def keyness(counts: Integers, others: Integers) -> Floats:
    """Return each word's part in the log-likelihood (Dunning 1993) that these counts are not like the others."""
    expected = (counts + others) * counts.sum() / max(counts.sum() + others.sum(), 1)
    is_commoner = counts * others.sum() >= LEAST_RATIO * others * counts.sum()
    return np.where(is_commoner, special.kl_div(counts, expected), np.nan)


def log_dice(counts: Integers, seed_uses: int | Integers, totals: Integers) -> Floats:
    """Return Rychlý's (2008) logDice, from each word's uses near the seeds and in all. One more is twice as often."""
    with np.errstate(divide="ignore"):
        return np.asarray(14 + np.log2(2 * counts / np.maximum(seed_uses + totals, 1)))
