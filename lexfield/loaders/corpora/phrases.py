"""Phrases: those that a user lists, which become single words, and those that a corpus turns out to have."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from lexfield.arrays import Floats, Integers, Mask, in_blocks, release
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.language.tokeniser import Tokeniser, without_possessive
from lexfield.loaders.corpora.forms import Forms
from lexfield.loaders.corpora.splitting import END, PAUSE
from lexfield.loaders.corpora.tags import Tagged
from lexfield.loaders.corpora.tokenised import BLOCK, Tokenised
from lexfield.words import normalise

FEWEST_PHRASE_USES = 10
MOST_PHRASES = 20_000
LEAST_NPMI = 0.35
"""Normalised pointwise mutual information (Bouma 2009) is 0 for words that meet by chance, and at most 1."""
_MIX = np.uint64(0x9E3779B97F4A7C15)


def _spellings(phrase: str, language: Language) -> list[tuple[str, ...]]:
    """Return the sequences of forms that a phrase may be in a text, or none if it is a plain word.

    An empty form stands for punctuation within it, as in St. Paul. Cease fire may also be the one word ceasefire.
    """
    tokeniser = Tokeniser(language)
    readings = [words for words in tokeniser.readings(phrase) if not any("_" in word or "-" in word for word in words)]
    if all(len(words) == 1 for words in readings) and "-" not in phrase:
        return []
    punctuated = " ".join(tokeniser.divide(phrase)).strip().split(" ")
    return list(dict.fromkeys(tuple(map(without_possessive, words)) for words in (*readings, punctuated) if any(words)))


class ListedPhrases:
    """Merges each listed phrase, in any inflection, into one word that is spelt as it was listed."""

    def __init__(self, phrases: Collection[str], forms: Forms, pos: str) -> None:
        self._forms, base = forms, forms.lemmatiser.base
        self._stems: list[str] = []
        self._by_first: dict[str, list[tuple[list[str], tuple[str, ...], int]]] = defaultdict(list)
        for phrase in sorted(set(map(normalise, phrases))):
            for words in _spellings(phrase, forms.lemmatiser.language):
                number = forms.splitter.number(Tagged(phrase, phrase, pos))
                self._by_first[base(words[0])].append((list(map(base, words)), words, number))

    def merged(self, numbers: Integers) -> Integers:
        if not self._by_first:
            return numbers
        texts, stems = self._forms.texts, self._stems
        stems += map(self._forms.lemmatiser.base, texts[len(stems) :])
        opens = np.array([stem in self._by_first for stem in stems])
        numbers, listed, free = numbers.copy(), numbers.tolist(), 0
        for start in np.flatnonzero(opens[numbers]).tolist():
            fitting = []
            for bases, words, phrase in self._by_first[stems[listed[start]]] if start >= free else []:
                own = listed[start : start + len(bases)]
                if [stems[number] for number in own] == bases and END not in own:
                    fitting.append((len(bases), tuple(texts[number] for number in own) == words, phrase))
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

    def parts(self, text: Tokenised) -> Iterator["FoundPhrases"]:
        """Yield the uses a part at a time, so that neither they nor their text need be in memory all at once."""
        for start in range(0, len(self.phrase), BLOCK // 4):
            part = slice(start, start + BLOCK // 4)
            yield FoundPhrases(self.texts, self.phrase[part], self.start[part], self.length[part])
            release(text.sequence)


def find_phrases(corpus: Tokenised, language: Language, min_count: int, named: Collection[str]) -> FoundPhrases:
    """Find the named phrases, and those of two or three words that recur far more often than chance would have it."""
    sequence = corpus.sequence
    texts, spelt = np.unique(np.array(corpus.forms, dtype=object), return_inverse=True)
    numbers = {text: number for number, text in enumerate(texts)}
    counts = np.zeros(len(texts))
    for _, block in in_blocks(sequence, BLOCK):
        counts += np.bincount(spelt[np.abs(block)], minlength=len(texts))
    fewest, function_words = max(min_count, FEWEST_PHRASE_USES), language.function_words
    usable = (counts >= fewest) & np.array([text.replace("'", "").isalpha() or not text.isascii() for text in texts])
    content = usable & np.array([text not in function_words and "'" not in text for text in texts])
    content &= np.array([len(text) >= min(language.shortest_word, 2) for text in texts])
    found = _collocations(sequence, spelt, counts, usable, content, fewest)
    wanted = {"_".join(texts[list(words)]): words for words in found}
    for phrase in named:
        if (spellings := _spellings(phrase, language)) and all(word in numbers for word in spellings[0]):
            wanted[phrase] = tuple(numbers[word] for word in spellings[0])
    # A phrase that is already a word, or that is named under another spelling, is not needed twice.
    taken = set(corpus.texts)
    by_words = {words: text for text, words in wanted.items() if text not in taken}
    return _located(sequence, spelt, dict(sorted(by_words.items(), key=lambda item: item[1])))


def _grams(sequence: Integers, spelt: Integers, length: int, opens: Mask) -> Iterator[tuple[Integers, Integers]]:
    """Yield, block by block, where so many words in a row have no punctuation among them, and those words.

    `opens` says which words may come first.
    """
    for start, block in in_blocks(sequence, BLOCK, length - 1):
        count, words = len(block) - length + 1, spelt[np.abs(block)]
        whole = opens[words[:count]]
        for step in range(1, length):
            whole &= block[step : count + step] > 0
        places = np.flatnonzero(whole)
        yield places + start, np.stack([words[places + step] for step in range(length)])


def _collocations(
    sequence: Integers, spelt: Integers, counts: Floats, usable: Mask, content: Mask, fewest: int
) -> list[tuple[int, ...]]:
    known = np.flatnonzero(usable)
    dense, total = np.cumsum(usable) - 1, counts.sum()

    def keys_of(shape: tuple[int, ...]) -> Iterator[Integers]:
        for _, words in _grams(sequence, spelt, len(shape), content):
            words = words[:, content[words[-1]] & usable[words[1]]]
            yield np.ravel_multi_index(tuple(dense[words]), shape)

    scored: list[tuple[float, tuple[int, ...]]] = []
    for length in (2, 3) if len(known) else ():
        shape = (len(known),) * length
        keys, uses = _recurring(partial(keys_of, shape), len(sequence), fewest)
        words = known[np.array(np.unravel_index(keys, shape))]
        npmi = np.log(uses * total / (counts[words[0]] * counts[words[-1]])) / -np.log(uses / total)
        scored += zip(-uses[npmi >= LEAST_NPMI], map(tuple, words.T[npmi >= LEAST_NPMI].tolist()), strict=True)
    return [words for _, words in sorted(scored)[:MOST_PHRASES]]


def _recurring(blocks: Callable[[], Iterator[Integers]], most: int, fewest: int) -> tuple[Integers, Integers]:
    """Return the keys that occur at least `fewest` times, with their counts. There are at most `most` in all.

    Most keys are rare, and to hold them would take more memory than the text. A first pass therefore counts into
    buckets, and the second holds only the keys whose bucket is full enough.
    """
    buckets = np.zeros(most // 8 + 1, dtype=np.uint32)

    def bucket_of(keys: Integers) -> Integers:
        return (_hashed(keys[None]) >> np.uint64(32)).astype(np.int64) % len(buckets)

    for block in blocks():
        np.add.at(buckets, bucket_of(block), np.uint32(1))
    keys, uses = np.empty(0, dtype=np.int64), np.empty(0, dtype=np.int64)
    for block in blocks():
        new, counts = np.unique(block[buckets[bucket_of(block)] >= fewest], return_counts=True)
        keys, groups = np.unique(np.r_[keys, new], return_inverse=True)
        uses = np.bincount(groups, np.r_[uses, counts]).astype(np.int64)
    return keys[uses >= fewest], uses[uses >= fewest]


def _located(sequence: Integers, spelt: Integers, phrases: dict[tuple[int, ...], str]) -> FoundPhrases:
    found, starts, listed = [np.empty(0, dtype=np.int32)], [np.empty(0, dtype=np.int64)], list(phrases)
    lengths = np.array(list(map(len, listed)), dtype=np.int16)
    for length in np.unique(lengths).tolist():
        rows = np.flatnonzero(lengths == length).astype(np.int32)
        wanted = np.array([listed[row] for row in rows]).T
        order, opens = np.argsort(_hashed(wanted)), np.isin(np.arange(spelt.max() + 1), wanted[0])
        for places, words in _grams(sequence, spelt, length, opens):
            nearest = order[np.searchsorted(_hashed(wanted)[order], _hashed(words)) % len(order)]
            same = (wanted[:, nearest] == words).all(axis=0)
            found.append(rows[nearest[same]])
            starts.append(places[same])
    phrase = np.concatenate(found)
    return FoundPhrases(list(phrases.values()), phrase, np.concatenate(starts), lengths[phrase])


def _hashed(words: Integers) -> Integers:
    keys = np.zeros(words.shape[1], dtype=np.uint64)
    for row in words:
        keys = (keys + row.astype(np.uint64)) * _MIX
    return keys
