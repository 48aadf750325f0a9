"""Every use of a word in some texts, and the random order in which they are drawn for coding."""

import hashlib
import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lexfield.analysis import drawing
from lexfield.arrays import Integers
from lexfield.corpus.concordance import MARGIN, Line, line_at
from lexfield.corpus.spans import Uses
from lexfield.corpus.texts import Texts

_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class Draw:
    """The order in which uses join the random sample: that of all groups together, and that of each."""

    random_seed: int
    whole: Integers
    by_group: list[Integers]
    checksums: Integers
    """What each use's random number was made from, which a review file notes beside its line."""
    by_document: bool
    """Whether that is its document's id, as in a review file that was begun under schema 2, and not its wording."""


@dataclass(frozen=True, eq=False)
class Population:
    """A use is known by its number among them."""

    texts: Texts
    uses: Uses
    group: Integers
    """Each use's group, or -1 if the options leave it out. With no groups, all that count are in the group 0."""
    group_count: int
    periods: list[str]
    """The period of each part of the texts, or an empty name. Two periods may have documents with the same id."""

    @cached_property
    def documents(self) -> Integers:
        return self.texts.document_at(self.uses.first)

    @cached_property
    def wordings(self) -> Integers:
        """A checksum of the words around each use. Uses that have the same words are told apart by their order.

        It stays as it is whatever happens to the files' names, to other documents, or to the rest of its own.
        """
        checksums = np.zeros(len(self.uses), dtype=np.uint64)
        for step in range(-MARGIN, MARGIN + 1):
            numbers, forms = self.forms_at(step)
            own = np.array([zlib.crc32(form.encode()) for form in forms], dtype=np.uint64)
            checksums = (checksums + own[numbers]) * _MIX
        return np.asarray(checksums + pd.Series(checksums).groupby(checksums).cumcount().to_numpy(np.uint64))

    def forms_at(self, step: int) -> tuple[Integers, list[str]]:
        """Return the form so many tokens from each use, as its number in a list. Beyond its passage, that is empty."""
        texts, places = self.texts, (self.uses.first if step <= 0 else self.uses.last) + step
        start, end = self._passages
        width = max(len(part.written) for part in texts.parts)
        inside = np.where((places >= start) & (places < end), places, end)
        numbers, distinct = pd.factorize(
            texts.gather(inside, lambda n, own: texts.parts[n].written_at(own) + n * width)
        )
        return numbers, [texts.parts[word // width].forms[word % width] for word in distinct.tolist()]

    def line(self, use: int, margin: int = MARGIN) -> Line:
        return line_at(self.texts, self.uses, use, margin)

    def draw(self, random_seed: int) -> Draw:
        numbers = drawing.random_numbers(np.arange(len(self.uses)), self.wordings, random_seed)
        return Draw(random_seed, *drawing.queues(numbers, self.group, self.group_count), self.wordings, False)

    def draw_by_document(self, random_seed: int, ids: list[str]) -> Draw:
        """Draw from each document in proportion, given the ids that the documents had when the draw began."""
        checksums = self.document_checksums(ids)
        numbers = drawing.random_numbers(self.documents, checksums, random_seed)
        return Draw(random_seed, *drawing.queues(numbers, self.group, self.group_count), checksums, True)

    def document_checksums(self, ids: list[str]) -> Integers:
        """Return the checksum of each use's document, given every document's id."""
        used, own = np.unique(self.documents, return_inverse=True)
        named = zip(self.texts.part_of[used].tolist(), used.tolist(), strict=True)
        return np.array([id_checksum(self.periods[part], ids[number]) for part, number in named], np.uint64)[own]

    @cached_property
    def _passages(self) -> tuple[Integers, Integers]:
        return self.texts.passage_at(self.uses.first)


def id_checksum(period: str, document: str) -> int:
    name = f"{period}\n{document}".encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(name, digest_size=8).digest())
