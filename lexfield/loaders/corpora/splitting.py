"""Documents as numbered runs and words, block by block. A run is what stands between two spaces."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexfield.arrays import Integers
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.language.tokeniser import PUNCTUATION, Tokeniser
from lexfield.lexicon.links.synsets import spans
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.tags import Tagged, split_tagged

_GLUE = 1
"""The control character that joins a word to its lemma and tag. All others count as spaces."""
COMPARED = 32
"""Bytes. A longer run is taken to be unlike any other, which costs only a little time."""
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], dtype=np.uint64)


@dataclass(frozen=True, eq=False)
class Runs:
    """The runs of some text, by where each starts and ends in its bytes.

    >>> runs = Runs.of([b"to be or", b"not to be"])
    >>> runs.kinds.tolist(), runs.distinct()[:2]
    ([0, 1, 2, 3, 0, 1], [b'to', b'be'])
    """

    text: bytes
    starts: Integers
    ends: Integers
    kinds: Integers
    """For each run, a number that equal runs share."""

    @classmethod
    def of(cls, pieces: list[bytes]) -> "Runs":
        text = b" ".join([b"", *pieces, b" " * 8])
        characters = np.frombuffer(text, dtype=np.uint8)
        is_space = (characters <= ord(" ")) & (characters != _GLUE)
        edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
        starts, ends = edges[::2], edges[1::2]
        return cls(text, starts, ends, _kinds(text, starts, ends - starts))

    def distinct(self) -> list[bytes]:
        """Return the run of each kind."""
        example = np.empty(self.kinds.max(initial=-1) + 1, dtype=np.intp)
        example[self.kinds] = np.arange(len(self.kinds))
        spans = zip(self.starts[example].tolist(), self.ends[example].tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]


def _kinds(text: bytes, starts: Integers, lengths: Integers) -> Integers:
    """Number the runs by their first eight bytes, and then divide the longer ones by each further eight."""
    eights = np.ndarray(len(text) - 7, "<u8", text, strides=1)
    kinds, known = _numbered(eights[starts] & _FIRST_BYTES[np.minimum(lengths, 8)])
    count, longer = len(known), np.flatnonzero(lengths > 8)
    for offset in range(8, COMPARED, 8):
        left = lengths[longer] - offset
        further = _numbered(eights[starts[longer] + offset] & _FIRST_BYTES[np.minimum(left, 8)])[0]
        divided, known = _numbered(kinds[longer] * len(longer) + further)
        kinds[longer] = count + divided
        count, longer = count + len(known), longer[left > 8]
    kinds[longer] = count + np.arange(len(longer))
    return np.asarray(np.cumsum(np.bincount(kinds) > 0)[kinds] - 1)


def _numbered(keys: Integers) -> tuple[Integers, Integers]:
    # Most keys are repeats, and a table with room for all of them would not fit in the processor's cache.
    numbers, distinct = pd.factorize(keys, size_hint=len(keys) // 16 + 1)
    return numbers, distinct


END, PAUSE = 0, 1
"""The numbers of two marks among the words: the end of a passage, and punctuation. END is also a run's number."""
PIECE = 1 << 20
"""Characters that are split into words at once."""
_PASSAGE_END = b"\xff"
"""The run that follows each passage. No text has this byte in UTF-8."""


class Splitter(dict[bytes, int]):
    """Numbers each distinct run, and works out its words only once."""

    def __init__(self, language: Language, tagged: bool) -> None:
        super().__init__({_PASSAGE_END: END})
        self.language, self.tagged = language, tagged
        self.spellings = [b""]
        self.written = ["", ""]
        self.given: list[tuple[str, str]] = [("", ""), ("", "")]
        """For each written word, the lemma and the part of speech that a tagged text gives it."""
        self.in_runs, self.run_starts = array("i", [END]), array("q", [0, 1])
        """The words of every run, end to end, and where each run's words start."""
        self._tokeniser = Tokeniser(language)
        self._numbers: dict[str | Tagged, int] = {PUNCTUATION: PAUSE}

    def __missing__(self, run: bytes) -> int:
        if self.tagged:
            word, lemma, pos = split_tagged(run.decode())
            word, lemma = self._tokeniser.whole(word), self._tokeniser.whole(lemma)
            self.in_runs.append(self.number(word and Tagged(word, lemma, pos)))
        else:
            self.in_runs.extend(map(self.number, self._tokeniser.words(run.decode())))
        self.run_starts.append(len(self.in_runs))
        self.spellings.append(run)
        self[run] = len(self)
        return len(self) - 1

    def number_runs(self, pieces: list[bytes]) -> Integers:
        runs = Runs.of(pieces)
        return np.fromiter(map(self.__getitem__, runs.distinct()), dtype=np.int32)[runs.kinds]

    def words_in(self, runs: Integers) -> tuple[Integers, Integers]:
        """Return, for each word and mark in these runs, the place of its run and its number in `written`."""
        places, entries = spans(np.frombuffer(self.run_starts, dtype=np.int64), runs)
        return places, np.frombuffer(self.in_runs, dtype=np.int32)[entries]

    def number(self, word: str | Tagged) -> int:
        """Return a word's number in `written`."""
        if word not in self._numbers:
            self._numbers[word] = len(self.written)
            self.written.append(word if isinstance(word, str) else word.word)
            self.given.append(("", "") if isinstance(word, str) else (word.lemma, word.pos))
        return self._numbers[word]


def pieces(documents: Iterable[Document], language: Language) -> Iterator[list[bytes]]:
    """Yield the text in blocks. Each ends with a passage, or within a very long one with a sentence."""
    held: list[bytes] = []
    size = 0
    for document in documents:
        for passage in document.passages:
            for piece in _cut(passage if document.tagged else language.segment(passage)):
                if size >= PIECE:
                    yield held
                    held, size = [], 0
                held.append(piece.encode(errors="replace"))
                size += len(piece) + 1
            held.append(_PASSAGE_END)
    if held:
        yield held


def _cut(passage: str) -> Iterator[str]:
    """Divide a very long passage, where a sentence ends if there is one."""
    start = 0
    while len(passage) - start > PIECE:
        end = max(passage.rfind(". ", start, start + PIECE) + 1, start)
        end = end if end > start else max(passage.rfind(space, start + 1, start + PIECE) for space in " \n")
        end = end if end > start else start + PIECE
        yield passage[start:end]
        start = end
    yield passage[start:]
