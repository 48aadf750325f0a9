"""Where a word occurs in a corpus: how widely it is spread, and lines that can be cited."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from lexfield.arrays import Integers, Mask
from lexfield.corpus.matcher import Matcher, meant
from lexfield.corpus.spans import NEAR_WORDS, Uses
from lexfield.corpus.texts import Texts
from lexfield.errors import offer
from lexfield.lexicon.wordnet import Wordnet

MOST_HINTS = 5
MARGIN = 10
"""Words that are quoted on each side."""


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


def uses_in(texts: Texts, wordnet: Wordnet, words: Iterable[str], *, exact: bool = False) -> Uses:
    """Return the uses of these words, patterns, phrases or symbols, in any inflection unless they are `exact`."""
    words = list(words)
    found = (Matcher(part, wordnet.language, None if exact else wordnet).uses(words) for part in texts.parts)
    return Uses.end_to_end([uses.moved(offset) for uses, offset in zip(found, texts.offsets, strict=False)])


def absent_from(texts: Texts, wordnet: Wordnet, words: Iterable[str], *, exact: bool = False) -> dict[str, list[str]]:
    """Return the words or phrases that none of several texts has, each with near spellings that the last has."""
    matchers = [Matcher(part, wordnet.language, None if exact else wordnet) for part in texts.parts]
    absent = [word for word in words if not any(len(matcher.uses([word])) for matcher in matchers)]
    return {word: meant(texts.parts[-1], word) if place < MOST_HINTS else [] for place, word in enumerate(absent)}


def around(text: Texts, uses: Uses) -> Integers:
    """Return the places within reach of these uses, but not the uses' own, in order and once each."""
    uses = uses.in_order()
    start, end = text.passage_at(uses.first)
    after = np.maximum.accumulate(uses.last) + 1
    # What lies between two uses goes to the earlier as far as it reaches, and the rest to the later.
    right_end = np.minimum(np.minimum(after + NEAR_WORDS, end), np.r_[uses.first[1:], end[-1:]])
    left_start = np.maximum(
        np.maximum(uses.first - NEAR_WORDS, start), np.r_[start[:1], np.maximum(right_end, after)[:-1]]
    )
    firsts = np.column_stack([left_start, after]).ravel()
    lengths = np.maximum(np.column_stack([uses.first, right_end]).ravel() - firsts, 0)
    written_before = np.cumsum(lengths) - lengths
    return np.asarray(np.repeat(firsts - written_before, lengths) + np.arange(lengths.sum()))


def spread(text: Texts, uses: Uses, chosen: Mask | None = None) -> Spread:
    """Measure the spread over all documents, or over the chosen ones, which must hold all of these uses."""
    lengths = text.lengths if chosen is None else text.lengths * chosen
    counts = np.bincount(text.document_at(uses.first), minlength=len(lengths))
    of_documents = len(lengths) if chosen is None else int(chosen.sum())
    if not len(uses):
        return Spread(0, 0, of_documents, None, 0.0, None)
    dispersion = float(np.abs(counts / len(uses) - lengths / lengths.sum()).sum() / 2)
    top = text.documents[counts.argmax()].id
    return Spread(
        len(uses), int(np.count_nonzero(counts)), of_documents, top, float(counts.max() / len(uses)), dispersion
    )


def sample(text: Texts, uses: Uses, count: int, random_seed: int = 0, earliest: bool = True) -> list[Line]:
    """Return lines at random, with the earliest, in order. No document has a second before each has a first."""
    random = np.random.default_rng(random_seed)
    documents = text.document_at(uses.first)
    within, between = random.random(len(uses)), random.random(len(text.starts) - 1)
    if earliest:
        within[:1] = between[documents[:1]] = -1
    order = np.lexsort((within, documents))
    turn = np.arange(len(uses)) - np.searchsorted(documents, documents)
    drawn = order[np.lexsort((between[documents], turn))[:count]]
    return [line_at(text, uses, use) for use in np.sort(drawn).tolist()]


def line_at(texts: Texts, uses: Uses, use: int, margin: int = MARGIN) -> Line:
    """Return the line of one of some uses."""
    part, offset = texts.part_at(int(uses.first[use]))
    text, first, last = texts.parts[part], int(uses.first[use]) - offset, int(uses.last[use]) - offset
    runs = (uses.run[use],) * 2 if uses.run is not None and last < first else (text.places[first], text.places[last])
    document = texts.documents[int(texts.document_at(uses.first[use]))]
    start = int(text.starts[text.document_at(np.array(first))])
    passages = int(np.searchsorted(text.ends, first) - np.searchsorted(text.ends, start))
    period = texts.periods[part] if texts.periods else None
    quoted = text.quote(int(runs[0]), int(runs[1]), margin)
    return Line(document.id, first - start - passages + 1, *quoted, document.metadata, period)
