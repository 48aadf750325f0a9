"""Documents as numbered runs and words, block by block."""

from array import array
from collections.abc import Iterable, Iterator

import numpy as np

from lexfield.arrays import Integers
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.language.tokeniser import PUNCTUATION, Tokeniser
from lexfield.lexicon.links.synsets import spans
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.runs import Runs
from lexfield.loaders.corpora.tags import Tagged, split_tagged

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
