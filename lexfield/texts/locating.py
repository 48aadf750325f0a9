"""Which use each row of a review file is. A row is a use if it has its wording, which is what the coder read."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

import numpy as np

from lexfield.arrays import Integers
from lexfield.loaders.lists.coded_lines import WrittenLine, letters
from lexfield.texts.concordance import MARGIN
from lexfield.texts.population import Population, id_checksum

CODING_MARGIN = 20
"""Words that a coder is shown on each side."""
_NEIGHBOURS = (-2, -1, 1, 2)


class Finder:
    """The checksum, the document and the position only choose among the uses that have a row's wording.

    A renamed file changes every id, a deleted row changes the later ones, and an edit moves every later word.
    """

    def __init__(self, population: Population, encoding: str | None) -> None:
        self._population, self._encoding = population, encoding or "utf-8"
        self._known: dict[int, list[tuple[str, ...]]] = {}

    def uses_of(self, lines: list[WrittenLine]) -> list[int | None]:
        found = list(map(self._where_it_says, lines))
        taken = set(found)
        for place, line in enumerate(lines):
            if found[place] is None:
                alike = self._anywhere(line)
                alike = alike if len(alike) == 1 else [use for use in alike if use not in taken]
                found[place] = alike[0] if len(alike) == 1 else None
        return found

    def _where_it_says(self, line: WrittenLine) -> int | None:
        population = self._population
        if line.checksum is not None and not line.by_document:
            drawn = np.flatnonzero(population.wordings == np.uint64(line.checksum)).tolist()
            if drawn and self._has_wording(drawn[0], line):
                return int(drawn[0])
        own = self._uses_in.get(line.checksum, []) if line.checksum and line.by_document else []
        by_id = [self._uses_in.get(id_checksum(period, line.document), []) for period in population.periods]
        documents = [own] if own else by_id
        in_place = [use for uses in documents for use in self._at(uses, line.position) if self._has_wording(use, line)]
        alike = in_place or [use for uses in documents for use in uses if self._has_wording(use, line)]
        return alike[0] if len(alike) == 1 else None

    def _anywhere(self, line: WrittenLine) -> list[int]:
        """Quoting every use would be slow, so only those are quoted whose nearest words are all in the row."""
        whole, possible = letters("".join(line.wording)), np.ones(len(self._population.uses), dtype=bool)
        for numbers, forms in self._neighbours:
            possible &= np.array([form in whole for form in forms])[numbers]
        return [use for use in np.flatnonzero(possible).tolist() if self._has_wording(use, line)]

    @cached_property
    def _neighbours(self) -> list[tuple[Integers, list[str]]]:
        return [
            (numbers, list(map(self._letters, forms))) for numbers, forms in map(self._population.forms_at, _NEIGHBOURS)
        ]

    @cached_property
    def _uses_in(self) -> dict[int, list[int]]:
        """The uses in each document, by the checksum of its id."""
        ids, found = [document.id for document in self._population.texts.documents], defaultdict(list)
        for use, checksum in enumerate(self._population.document_checksums(ids).tolist()):
            found[checksum].append(use)
        return found

    def _at(self, uses: list[int], position: int | None) -> list[int]:
        def position_of(use: int) -> int:
            return self._population.line(use, 0).position

        place = bisect_left(uses, position or 0, key=position_of)
        return [use for use in uses[place : place + 1] if position_of(use) == position]

    def _has_wording(self, use: int, line: WrittenLine) -> bool:
        """A use is quoted as a review file does, and as `lines` does, from which a user may have copied it."""
        if use not in self._known:
            quoted = (self._population.line(use, margin) for margin in (CODING_MARGIN, MARGIN))
            self._known[use] = [tuple(map(self._letters, (each.left, each.word, each.right))) for each in quoted]
        return tuple(map(letters, line.wording)) in self._known[use]

    def _letters(self, text: str) -> str:
        return letters(text.encode(self._encoding, errors="replace").decode(self._encoding))
