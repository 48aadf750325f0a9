"""Phrases: those that a user lists, which become single words, and those that a corpus turns out to have."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lexfield.arrays import Floats, Integers, Mask, in_blocks
from lexfield.lexicon.language.tokeniser import Tokeniser, without_possessive
from lexfield.loaders.corpora.forms import Forms
from lexfield.loaders.corpora.tokenised import BLOCK
from lexfield.loaders.corpora.wording import END, PAUSE
from lexfield.words import normalise

FEWEST_USES = 10
MOST_PHRASES = 20_000
LEAST_NPMI = 0.35
"""Normalised pointwise mutual information (Bouma 2009) is 0 for words that meet by chance, and at most 1."""
_MIX = np.uint64(0x9E3779B97F4A7C15)


def words_of(phrase: str, forms: Forms, pauses: bool = False) -> list[str]:
    """Return a phrase's words. With `pauses`, an empty one stands for any punctuation within it, as in St. Paul."""
    words = [without_possessive(word) for word in Tokeniser(forms.language).divide(phrase) if word or pauses]
    return " ".join(words).strip().split(" ")


class ListedPhrases:
    """Merges each listed phrase, in any inflection, into one word that is spelt as it was listed."""

    def __init__(self, phrases: Collection[str], forms: Forms) -> None:
        self._forms = forms
        self._stems: list[str] = []
        self._by_first: dict[str, list[tuple[list[str], list[str], int]]] = defaultdict(list)
        for phrase in sorted(set(map(normalise, phrases))):
            bare, punctuated = words_of(phrase, forms), words_of(phrase, forms, pauses=True)
            for words in [] if len(bare) < 2 else [bare] if bare == punctuated else [bare, punctuated]:
                number = forms.number(phrase, "n" if forms.tagged else "", phrase)
                self._by_first[forms.base(words[0])].append((list(map(forms.base, words)), words, number))

    def merged(self, numbers: Integers) -> Integers:
        if not self._by_first:
            return numbers
        texts, stems = self._forms.texts, self._stems
        stems += map(self._forms.base, texts[len(stems) :])
        opens = np.array([stem in self._by_first for stem in stems])
        numbers, listed, free = numbers.copy(), numbers.tolist(), 0
        for start in np.flatnonzero(opens[numbers]).tolist():
            fitting = []
            for bases, words, phrase in self._by_first[stems[listed[start]]] if start >= free else []:
                own = listed[start : start + len(bases)]
                if [stems[number] for number in own] == bases and END not in own:
                    fitting.append((len(bases), [texts[number] for number in own] == words, phrase))
            # The longest phrase wins, and then the one that is inflected as the text is.
            if fitting:
                length, _, numbers[start] = max(fitting)
                free = start + length
                numbers[start + 1 : free] = PAUSE
        return numbers


@dataclass(frozen=True, eq=False)
class FoundPhrases:
    """Phrases that stay several words in the text, with the place and the length of each use."""

    texts: list[str]
    phrase: Integers
    start: Integers
    length: Integers

    @property
    def counts(self) -> Integers:
        return np.bincount(self.phrase, minlength=len(self.texts))


def find_phrases(inflected: Integers, forms: Forms, min_count: int, named: Collection[str]) -> FoundPhrases:
    """Find the named phrases, and those of two or three words that recur far more often than chance would have it."""
    texts, spelt = np.unique(np.array(forms.texts, dtype=object), return_inverse=True)
    numbers = {text: number for number, text in enumerate(texts)}
    counts = np.zeros(len(texts))
    for _, block in in_blocks(inflected, BLOCK):
        counts += np.bincount(spelt[np.abs(block)], minlength=len(texts))
    fewest, function_words = max(min_count, FEWEST_USES), forms.language.function_words
    usable = (counts >= fewest) & np.array([text.replace("'", "").isalpha() or not text.isascii() for text in texts])
    content = usable & np.array([text not in function_words and "'" not in text for text in texts])
    content &= np.array([len(text) >= min(forms.language.shortest_word, 2) for text in texts])
    found = _collocations(inflected, spelt, counts, usable, content, fewest)
    wanted = {"_".join(texts[list(words)]): words for words in found}
    for phrase in named:
        if len(words := words_of(phrase, forms)) > 1 and all(word in numbers for word in words):
            wanted[phrase] = tuple(numbers[word] for word in words)
    # A phrase that is already a word, or that is named under another spelling, is not needed twice.
    taken = {lemma.text for lemma in forms.lemmas}
    by_words = {words: text for text, words in wanted.items() if text not in taken}
    return _located(inflected, spelt, dict(sorted(by_words.items(), key=lambda item: item[1])))


def _grams(inflected: Integers, spelt: Integers, length: int) -> Iterator[tuple[Integers, Integers]]:
    """Yield, block by block, where a sequence of this many words has no punctuation in it, and those words."""
    for start, block in in_blocks(inflected, BLOCK, length - 1):
        count, words = len(block) - length + 1, spelt[np.abs(block)]
        whole = block[:count] != 0
        for step in range(1, length):
            whole &= block[step : count + step] > 0
        places = np.flatnonzero(whole)
        yield places + start, np.stack([words[places + step] for step in range(length)])


def _collocations(
    inflected: Integers, spelt: Integers, counts: Floats, usable: Mask, content: Mask, fewest: int
) -> list[tuple[int, ...]]:
    known = np.flatnonzero(usable)
    dense, total = np.cumsum(usable) - 1, counts.sum()
    scored: list[tuple[float, tuple[int, ...]]] = []
    for length in (2, 3) if len(known) else ():
        shape, keys = (len(known),) * length, np.empty(0, dtype=np.int64)
        uses: Any = np.empty(0)
        for _, words in _grams(inflected, spelt, length):
            words = words[:, content[words[0]] & content[words[-1]] & usable[words[1]]]
            keys, groups = np.unique(np.r_[keys, np.ravel_multi_index(tuple(dense[words]), shape)], return_inverse=True)
            uses = np.bincount(groups, np.r_[uses, np.ones(words.shape[1])])
        words, uses = known[np.array(np.unravel_index(keys[uses >= fewest], shape))], uses[uses >= fewest]
        npmi = np.log(uses * total / (counts[words[0]] * counts[words[-1]])) / -np.log(uses / total)
        scored += zip(-uses[npmi >= LEAST_NPMI], map(tuple, words.T[npmi >= LEAST_NPMI].tolist()), strict=True)
    return [words for _, words in sorted(scored)[:MOST_PHRASES]]


def _located(inflected: Integers, spelt: Integers, phrases: dict[tuple[int, ...], str]) -> FoundPhrases:
    uses, listed = [np.empty((3, 0), dtype=int)], list(phrases)
    for length in sorted(set(map(len, listed))):
        rows = np.array([row for row, words in enumerate(listed) if len(words) == length])
        wanted = np.array([listed[row] for row in rows]).T
        order, opens = np.argsort(_hashed(wanted)), np.isin(np.arange(spelt.max() + 1), wanted[0])
        for places, words in _grams(inflected, spelt, length):
            places, words = places[opens[words[0]]], words[:, opens[words[0]]]
            nearest = order[np.searchsorted(_hashed(wanted)[order], _hashed(words)) % len(order)]
            same = (wanted[:, nearest] == words).all(axis=0)
            uses.append(np.stack([rows[nearest[same]], places[same], np.full(same.sum(), length)]))
    return FoundPhrases(list(phrases.values()), *np.concatenate(uses, axis=1))


def _hashed(words: Integers) -> Integers:
    keys = np.zeros(words.shape[1], dtype=np.uint64)
    for row in words:
        keys = (keys + row.astype(np.uint64)) * _MIX
    return keys
