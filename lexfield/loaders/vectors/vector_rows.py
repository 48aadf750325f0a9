"""Gather rows from any source into distinct words with unit vectors, in memory that follows the words kept."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lexfield.arrays import Floats
from lexfield.defaults import MAX_DIMENSIONS
from lexfield.errors import InputError
from lexfield.lexicon.vectors import Tally, Vectors
from lexfield.words import Token, normalise, spelling, split_tag

Wanted = Callable[[str, int], bool]
"""Given a word in normal form and its row, whether to keep it."""
TAGGED_SHARE = 0.1
"""Below this share of tagged rows, `type-a` and `Malcolm_X` are words and not tags."""
UNWANTED = "not among the words wanted"
_FOREIGN = "in another language"
_CONCEPT = re.compile(r"/c/([a-z-]+)/([^/]+).*", re.DOTALL)
"""ConceptNet's keys, such as /c/en/ice_cream."""
_JOINED = re.compile(r"(?<=\w)::(?=\w)")
"""NLPL's models write a phrase as supreme::court_NOUN."""


class EnoughRows(Exception):
    """Stops a reader once a sample has its rows."""


class FirstRows(NamedTuple):
    """What the first rows of a file show."""

    form: str
    dimensions: int
    promised: int | None
    """The number of rows that the file says it has."""
    tokens: list[tuple[str, Token]]
    """Each as it is written, and as it is read."""
    tally: Tally
    is_whole: bool


class Gatherer:
    """Offer it each token, and then give it the vectors of those that it took, in order."""

    def __init__(self, wanted: Wanted | None = None, language: str = "en", most_rows: int | None = None) -> None:
        self.tally = Tally()
        self.form, self.dimensions = "", 0
        self._promised: int | None = None
        self._most_rows = most_rows
        self._wanted = wanted
        self._language = language.partition("-")[0]
        self._taken: list[str] = []
        self._seen: set[str] = set()
        self._tagged = 0
        self._blocks: list[Floats] = []

    def begin(self, form: str, dimensions: int, promised: int | None) -> None:
        """Take what a file's opening says: its format, and its numbers of dimensions and of rows."""
        self.form, self.dimensions, self._promised = form, dimensions, promised

    def offer(self, token: str) -> bool:
        """Count a row, and return whether its numbers are needed."""
        if self.tally.read == self._most_rows:
            raise EnoughRows
        if token.startswith("/c/") and (concept := _CONCEPT.fullmatch(token)):
            if concept[1] != self._language:
                return self.skip(_FOREIGN)
            token = concept[2]
        if "::" in token:
            token = _JOINED.sub("_", token)
        stem, tag = split_tag(token)
        self._tagged += bool(tag)
        row, text = self.tally.read - self.tally.skipped[_FOREIGN], normalise(stem)
        if not text:
            return self.skip("no word")
        if token in self._seen:
            return self.skip("repeated token")
        if self._wanted and not (self._wanted(text, row) or (tag and self._wanted(normalise(token), row))):
            return self.skip(UNWANTED)
        self.tally.read += 1
        self._seen.add(token)
        self._taken.append(token)
        return True

    def skip(self, reason: str) -> bool:
        self.tally.read += 1
        self.tally.skipped[reason] += 1
        return False

    def give(self, block: Any) -> None:
        """Take vectors. One with no direction is kept as zeros until the end."""
        with np.errstate(all="ignore"):
            # Through single precision first, so that text, binary and arrays of the same vectors agree to the bit.
            exact = np.array(block, dtype=np.float32, order="C").astype(np.float64)
            exact /= np.sqrt(np.einsum("ij,ij->i", exact, exact))[:, None]
        exact[~np.isfinite(exact).all(axis=1)] = 0
        self._blocks.append(exact.astype(np.float32))

    def finish(self, dimensions: int) -> Vectors:
        """Return one vector for each word, and one for each spelling with capitals.

        A word takes the vector of its lower-case spelling, or else of the first.
        """
        tagged = self._is_tagged()
        usable = [flag for block in self._blocks for flag in np.count_nonzero(block, axis=1).tolist()]
        best: dict[str, tuple[bool, int, Token]] = {}
        cased: dict[str, int] = {}
        for row, (written, has_direction) in enumerate(zip(self._taken, usable, strict=True)):
            stem, tag = split_tag(written) if tagged else (written, "")
            token = Token(normalise(stem), tag)
            if not has_direction:
                self.tally.skipped["zero or NaN vector"] += 1
                continue
            if stem != token.text and (exact := spelling(stem)) != token.text:
                cased.setdefault(exact, row)
            choice = (stem != token.text or written.endswith(("PROPN", "NNP", "NNS")), row, token)
            if token.id in best:
                self.tally.skipped["another spelling of a word"] += 1
            best[token.id] = min(best.get(token.id, choice), choice)
        tokens = {row: token for _, row, token in sorted(best.values(), key=lambda choice: choice[1])}
        rows = [*tokens, *(row for row in cased.values() if row not in tokens)]
        matrix = self._join(rows, dimensions)
        places = {row: place for place, row in enumerate(rows)}
        return Vectors(
            list(tokens.values()),
            matrix[: len(tokens)],
            self.tally,
            cased={written: matrix[places[row]] for written, row in cased.items()},
            facts={"cased": bool(cased)},
        )

    def sample(self, *, is_whole: bool) -> FirstRows:
        tagged = self._is_tagged()
        parts = (split_tag(written) if tagged else (written, "") for written in self._taken)
        tokens = [Token(normalise(stem), tag) for stem, tag in parts]
        pairs = list(zip(self._taken, tokens, strict=True))
        return FirstRows(self.form, self.dimensions, self._promised, pairs, self.tally, is_whole)

    def _is_tagged(self) -> bool:
        return self._tagged >= TAGGED_SHARE * (self.tally.read - self.tally.skipped[_FOREIGN])

    def _join(self, rows: list[int], dimensions: int) -> Floats:
        """Return these rows as one matrix, letting go of each block once it is copied."""
        places = np.full(len(self._taken), -1)
        places[rows] = np.arange(len(rows))
        matrix = np.empty((len(rows), dimensions), dtype=np.float32)
        while self._blocks:
            block = self._blocks.pop(0)
            own, places = places[: len(block)], places[len(block) :]
            matrix[own[own >= 0]] = block[own >= 0]
        return matrix


def check_dimensions(dimensions: int, source: object) -> None:
    if not 0 < dimensions <= MAX_DIMENSIONS:
        raise InputError(
            f"{source} has vectors of {dimensions:,} dimensions, and the limit is 1 to {MAX_DIMENSIONS:,}. "
            "Reduce them first, with PCA for example."
        )


def check_word_count(rows: int, words: int, source: object) -> None:
    if rows != words:
        raise InputError(f"{source} has {rows:,} rows, but there are {words:,} words. Give one word for each row.")


def check_array(shape: tuple[int, ...], dtype: np.dtype[Any], words: int, source: object) -> None:
    if len(shape) != 2 or dtype.kind not in "fiu":
        raise InputError(f"{source} must be a table of numbers, a row for each word, not {dtype} of shape {shape}.")
    check_word_count(shape[0], words, source)
    check_dimensions(shape[1], source)


def from_array(
    array: Any, words: list[str], wanted: Wanted | None = None, source: object = "The array", language: str = "en"
) -> Vectors:
    """Return the vectors of an array that has a row for each word."""
    try:
        array = np.asarray(array)
    except ValueError as error:
        raise InputError(f"{source} must have rows of one length.") from error
    check_array(array.shape, array.dtype, len(words), source)
    gatherer = Gatherer(wanted, language)
    rows = [row for row, word in enumerate(words) if gatherer.offer(word)]
    for start in range(0, len(rows), 4096):
        gatherer.give(array[rows[start : start + 4096]])
    return gatherer.finish(array.shape[1])
