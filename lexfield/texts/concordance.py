"""Where a word occurs in a corpus: how widely it is spread, and lines that can be cited."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from lexfield.arrays import Integers, Mask
from lexfield.errors import offer
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.texts.joined import Texts
from lexfield.texts.searches import meant, searches

REACH = 6
"""How many words from a seed count as near it."""
MOST_HINTS = 5
MARGIN = 10
"""Words that are quoted on each side."""


@dataclass(frozen=True, eq=False)
class Uses:
    """The first and the last token of each use of some words or phrases, in order."""

    first: Integers
    last: Integers

    def __len__(self) -> int:
        return len(self.first)

    def take(self, chosen: Mask | Integers) -> "Uses":
        return Uses(self.first[chosen], self.last[chosen])

    def without(self, others: "Uses") -> "Uses":
        """Return the uses that share no word with any of `others`."""
        begun = np.searchsorted(others.first, self.last, "right")
        return self.take(begun == np.searchsorted(np.sort(others.last), self.first))

    def near(self, others: "Uses", text: Tokenised | Texts) -> "Uses":
        """Return the uses that have another of `others` within reach, in the same passage."""
        start, end = text.passage_at(self.first)
        ends = np.sort(others.last)
        before = np.searchsorted(ends, self.first) - np.searchsorted(ends, np.maximum(self.first - REACH, start))
        after = np.searchsorted(others.first, np.minimum(self.last + REACH, end), "right")
        return self.take((before > 0) | (after > np.searchsorted(others.first, self.last, "right")))


@dataclass(frozen=True)
class Line:
    document: str
    position: int
    """The number of the word within its document, from 1."""
    left: str
    word: str
    right: str
    metadata: dict[str, str]
    period: str | None = None

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.left, self.word, self.right)))

    @property
    def marked(self) -> str:
        return f"{self.left} [{self.word}] {self.right}".strip()

    def record(self) -> dict[str, Any]:
        return asdict(self) | {"text": self.text}


@dataclass(frozen=True)
class Spread:
    """How a word's uses are shared among documents."""

    uses: int
    documents: int
    of_documents: int
    top_document: str | None
    top_share: float
    """The share of the uses that are in the document with most."""
    dispersion: float | None
    """Gries's DP: 0 if each document has uses in proportion to its length, and near 1 if a small part has them all."""

    def describe(self) -> str:
        if not self.uses:
            return "no uses"
        most = f"; {self.top_share:.0%} of them are in {self.top_document}" if self.top_share >= 0.01 else ""
        most = most if self.documents > 1 else f": {self.top_document}"
        uses = f"{self.uses:,} use{'s' if self.uses > 1 else ''}"
        return f"{uses} in {self.documents:,} of {self.of_documents:,} documents{most}"


def absence(word: str, close: list[str]) -> str:
    return f"{word!r} does not occur in the corpus.{offer(close)}"


def uses_of(text: Tokenised, wordnet: Wordnet, words: Iterable[str]) -> Uses:
    wanted = [search for word in words for search in searches(text, wordnet, word)]
    # Where a word and a phrase start at one place, the word is the use.
    found = [(search.places(text), len(search.words)) for search in sorted(wanted, key=lambda each: len(each.words))]
    nowhere = np.empty(0, dtype=np.int64)
    first = np.concatenate([nowhere, *(places for places, _ in found)])
    last = np.concatenate([nowhere, *(places + length - 1 for places, length in found)])
    return Uses(first, last).take(np.unique(first, return_index=True)[1])


def uses_in(texts: Texts, wordnet: Wordnet, words: Iterable[str]) -> Uses:
    """Do as `uses_of` does, in each of several texts."""
    words = list(words)
    found = [(uses_of(part, wordnet, words), offset) for part, offset in zip(texts.parts, texts.offsets, strict=False)]
    return Uses(
        np.concatenate([uses.first + offset for uses, offset in found]),
        np.concatenate([uses.last + offset for uses, offset in found]),
    )


def absent_from(texts: Texts, wordnet: Wordnet, words: Iterable[str]) -> dict[str, list[str]]:
    """Return the words or phrases that none of several texts has, each with near spellings that the last has."""
    absent = [word for word in words if not any(len(uses_of(part, wordnet, [word])) for part in texts.parts)]
    return {word: meant(texts.parts[-1], word) if place < MOST_HINTS else [] for place, word in enumerate(absent)}


def around(text: Tokenised | Texts, uses: Uses) -> Integers:
    """Return the places within reach of these uses, but not the uses' own."""
    start, end = text.passage_at(uses.first)
    steps = np.arange(1, REACH + 1)[:, None]
    places = np.concatenate([uses.first - steps, uses.last + steps])
    places = np.unique(places[(places >= start) & (places < end)])
    return Uses(places, places).without(uses).first


def spread(text: Tokenised | Texts, uses: Uses, chosen: Mask | None = None) -> Spread:
    """Measure the spread over all documents, or over the chosen ones, which must hold all of these uses."""
    lengths = text.lengths if chosen is None else text.lengths * chosen
    counts = np.bincount(text.document_at(uses.first), minlength=len(lengths))
    of_documents = len(lengths) if chosen is None else int(chosen.sum())
    if not len(uses):
        return Spread(0, 0, of_documents, None, 0.0, None)
    dispersion = float(np.abs(counts / len(uses) - lengths / lengths.sum()).sum() / 2)
    top = text.documents[counts.argmax()][0]
    return Spread(
        len(uses), int(np.count_nonzero(counts)), of_documents, top, float(counts.max() / len(uses)), dispersion
    )


def sample(text: Tokenised | Texts, uses: Uses, count: int, random_seed: int = 0, earliest: bool = True) -> list[Line]:
    """Return lines at random, with the earliest, in order. No document has a second before each has a first."""
    random = np.random.default_rng(random_seed)
    documents = text.document_at(uses.first)
    within, between = random.random(len(uses)), random.random(len(text.starts) - 1)
    if earliest:
        within[:1] = between[documents[:1]] = -1
    order = np.lexsort((within, documents))
    turn = np.arange(len(uses)) - np.searchsorted(documents, documents)
    drawn = order[np.lexsort((between[documents], turn))[:count]]
    texts = text if isinstance(text, Texts) else Texts([text])
    return [line_at(texts, int(uses.first[use]), int(uses.last[use])) for use in np.sort(drawn)]


def line_at(texts: Texts, first: int, last: int, margin: int = MARGIN) -> Line:
    part, offset = texts.part_at(first)
    text, first, last = texts.parts[part], first - offset, last - offset
    document = int(text.document_at(np.array(first)))
    name, _, metadata, _ = text.documents[document]
    start = int(text.starts[document])
    passages = int(np.searchsorted(text.ends, first) - np.searchsorted(text.ends, start))
    period = texts.periods[part] if texts.periods else None
    return Line(name, first - start - passages + 1, *text.quote(first, last, margin), metadata, period)
