"""One text, or the periods of a series end to end, with one numbering of places, documents and words."""

import hashlib
import json
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from lexfield.arrays import Integers, Mask
from lexfield.lexicon.memo import Memo
from lexfield.loaders.corpora.document import Description
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.corpora.tokens import Reading
from lexfield.words import Token


@dataclass(frozen=True, eq=False, repr=False)
class Texts:
    """Several tokenised texts that answer as one does. Nothing is copied, so joining them costs no memory."""

    parts: Sequence[Tokenised]
    documents: list[Description]
    periods: Sequence[str] = ()
    """The name of each part, if they are a series."""

    @classmethod
    def of(cls, reading: Reading) -> "Texts":
        """Return a corpus that has just been read, and is not stored."""
        # Nothing that is derived from it outlives it, so any name of its own spares hashing it.
        return cls([replace(reading.text, stored_as=secrets.token_hex(8))], reading.documents)

    @classmethod
    def joined(cls, texts: Sequence["Texts"], periods: Sequence[str] = ()) -> "Texts":
        parts = [part for each in texts for part in each.parts]
        return cls(parts, [document for each in texts for document in each.documents], periods)

    @cached_property
    def cache_key(self) -> str:
        described = json.dumps([[part.cache_key for part in self.parts], self.documents, self.periods])
        return hashlib.sha256(described.encode()).hexdigest()

    @property
    def memo(self) -> Memo:
        return self.parts[-1].memo

    @cached_property
    def offsets(self) -> Integers:
        """The place at which each part starts, and at which the last ends."""
        return np.cumsum([0, *(len(part.sequence) for part in self.parts)])

    @cached_property
    def part_of(self) -> Integers:
        """The part that each document is in."""
        return np.repeat(np.arange(len(self.parts)), [len(part.lengths) for part in self.parts])

    @cached_property
    def lengths(self) -> Integers:
        return np.concatenate([part.lengths for part in self.parts])

    @cached_property
    def starts(self) -> Integers:
        """Where each document starts, and where the last ends."""
        own = (part.starts[:-1] + offset for part, offset in zip(self.parts, self.offsets, strict=False))
        return np.concatenate([*own, self.offsets[-1:]])

    @cached_property
    def _vocabulary(self) -> tuple[list[Token], list[Integers]]:
        index: dict[Token, int] = {}
        numbers = [np.array([index.setdefault(word, len(index)) for word in part.words]) for part in self.parts]
        return list(index), numbers

    @property
    def words(self) -> list[Token]:
        """Every lemma of any part. The first stands for the end of a passage, as in each part."""
        return self._vocabulary[0]

    @property
    def numbering(self) -> list[Integers]:
        """For each part, where its lemmas are in `words`."""
        return self._vocabulary[1]

    @cached_property
    def bags(self) -> sparse.csr_array:
        """How often each document has each of `words`."""
        renumbered = [
            sparse.csr_array(
                (part.bags.data, numbers[part.bags.indices], part.bags.indptr), (len(part.lengths), len(self.words))
            )
            for part, numbers in zip(self.parts, self.numbering, strict=True)
        ]
        return sparse.csr_array(sparse.vstack(renumbered, format="csr"))

    @cached_property
    def names(self) -> Mask:
        """The words that any part uses mostly as names."""
        names = np.zeros(len(self.words), dtype=bool)
        for part, numbers in zip(self.parts, self.numbering, strict=True):
            names[numbers[part.names]] = True
        return names

    def document_at(self, places: Integers) -> Integers:
        return np.searchsorted(self.starts, places, side="right") - 1

    def words_at(self, places: Integers) -> Integers:
        return self.gather(places, lambda part, own: self.numbering[part][self.parts[part].tokens[own]])

    def follows_on(self, places: Integers) -> Mask:
        """Return whether each place has a word, with no punctuation before it."""
        return self.gather(places, lambda part, own: self.parts[part].sequence[own]) > 0

    def count(self, places: Integers) -> sparse.csr_array:
        """Count, for each document, the words at these places."""
        cells = (self.document_at(places), self.words_at(places))
        return sparse.csr_array((np.ones(len(places), dtype=np.int32), cells), (len(self.lengths), len(self.words)))

    def find(self, words: Sequence[int]) -> Integers:
        """Return each place at which these of `words` stand in a row."""
        found = [np.empty(0, dtype=np.int64)]
        for part, numbers, offset in zip(self.parts, self.numbering, self.offsets, strict=False):
            if all(pattern := [part.with_lemmas(np.flatnonzero(numbers == word).tolist()) for word in words]):
                found.append(part.find(pattern) + offset)
        return np.concatenate(found)

    def passage_at(self, places: Integers) -> tuple[Integers, Integers]:
        """Return where the passage around each place starts and ends."""
        start, end = np.empty((2, len(places)), dtype=np.int64)
        for part, inside, own in self._divided(places):
            start[inside], end[inside] = np.array(self.parts[part].passage_at(own)) + self.offsets[part]
        return start, end

    def gather(self, places: Integers, read: Callable[[int, Integers], Integers | Mask]) -> Integers:
        """Return a number for each place, which `read` gives from a part's number and the places within it."""
        found = np.empty(places.shape, dtype=np.int64)
        for part, inside, own in self._divided(places):
            found[inside] = read(part, own)
        return found

    def part_at(self, place: int) -> tuple[int, int]:
        """Return the part that holds a place, and the place at which that part starts."""
        part = int(np.searchsorted(self.offsets, place, side="right")) - 1
        return part, int(self.offsets[part])

    def _divided(self, places: Integers) -> list[tuple[int, Any, Integers]]:
        """Return each part's number, an index of those of the places that are in it, and their places within it."""
        if len(self.parts) == 1:
            return [(0, ..., places)]
        bounds = enumerate(pairwise(self.offsets.tolist()))
        insides = ((part, start, (places >= start) & (places < end)) for part, (start, end) in bounds)
        return [(part, inside, places[inside] - start) for part, start, inside in insides]
