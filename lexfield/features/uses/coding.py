"""A word's uses and a review file: which lines to code next, and which use each coded line is."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from pathlib import Path

import numpy as np
import pandas as pd

from lexfield.analysis import drawing
from lexfield.arrays import Integers
from lexfield.corpus.concordance import MARGIN
from lexfield.errors import InputError, some
from lexfield.features.uses.population import Draw, Population, id_checksum
from lexfield.loaders.lists.coded_lines import CodedLines, WrittenLine, letters
from lexfield.notes import note
from lexfield.options.text_options import FIRST_SAMPLE, UsesOptions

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


MOST_SENSES = 100


@dataclass(frozen=True, eq=False)
class Coding:
    """What a review file says of the uses."""

    draw: Draw
    senses: list[str] = field(default_factory=list)
    """The labels, the commonest first."""
    coded: Integers = field(default_factory=lambda: np.empty(0, dtype=int))
    labels: Integers = field(default_factory=lambda: np.empty(0, dtype=int))
    """The coded uses in order, and the number of each one's sense."""
    twice: list[tuple[str, str]] = field(default_factory=list)
    """Both labels of each line that a second coder has coded too."""
    waiting: int = 0
    added: int = 0


def review(population: Population, options: UsesOptions) -> Coding:
    """Read the review file, and add lines to it if it is new or more are asked for."""
    path, added = Path(str(options.review)), 0
    table = CodedLines.read(path, options.encoding)
    if options.sample or not table.rows:
        with CodedLines.editing(path, options.encoding) as table:
            added = _add_lines(table, population, options)
    lines = table.lines(options.second_coder)
    found = _locate(lines, population, options)
    if lost := [str(line.row.line) for line, use in zip(lines, found, strict=True) if use is None]:
        note(
            f"Left out, since the corpus has no one use with that wording: line {some(lost)} of {path.name}. "
            "The row or the text may have been edited."
        )
    placed = [(use, line) for line, use in zip(lines, found, strict=True) if use is not None]
    first, second = (_labels(table, placed, coder) for coder in ("sense", "second_sense"))
    coded = np.array(sorted(first), dtype=int)
    labels = pd.Series([first[use] for use in coded], dtype=object)
    senses = labels.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    if len(senses) > MOST_SENSES:
        raise InputError(f"{path} has {len(senses):,} labels under `sense`, over the limit of {MOST_SENSES}.")
    return Coding(
        draw=_draw(population, lines, found, options.random_seed),
        senses=list(senses),
        coded=coded,
        labels=senses.get_indexer(labels),
        twice=[(first[use], second[use]) for use in sorted(first.keys() & second.keys())],
        waiting=len({use for use, _ in placed} - first.keys()),
        added=added,
    )


def _add_lines(table: CodedLines, population: Population, options: UsesOptions) -> int:
    """See that the next uncoded uses of the draw are in the file. One whose row was deleted is among them."""
    lines = table.lines(options.second_coder)
    found = _locate(lines, population, options)
    coded = np.zeros(len(population.uses), dtype=bool)
    coded[[use for line, use in zip(lines, found, strict=True) if use is not None and line.sense]] = True
    draw, listed = _draw(population, lines, found, options.random_seed), set(found)
    fresh = [use for use in drawing.in_turn(draw.by_group, options.sample or FIRST_SAMPLE, coded) if use not in listed]
    for use in fresh:
        line = population.line(use, CODING_MARGIN)
        cells = {name: getattr(line, name) for name in table.COLUMNS if name != "sense"}
        table.add_line(cells, int(draw.checksums[use]), draw.by_document, draw.random_seed, options.encoding)
    return len(fresh)


def _draw(population: Population, lines: list[WrittenLine], found: list[int | None], asked: int) -> Draw:
    """A file goes on with the draw that it was begun with. Under another, none of its lines would count as random."""
    seeds = [line.random_seed for line in lines if line.random_seed is not None]
    seed = asked if asked in seeds or not seeds else min(seeds)
    if not any(line.by_document for line in lines):
        return population.draw(seed)
    placed = [(line, use) for line, use in zip(lines, found, strict=True) if use is not None and line.by_document]
    return population.draw_by_document(seed, _ids_when_drawn(population, placed))


def _ids_when_drawn(population: Population, placed: list[tuple[WrittenLine, int]]) -> list[str]:
    """Return the ids that the documents had. Renaming or moving their files changes how every id starts."""
    ids = [document.id for document in population.texts.documents]
    for line, use in placed:
        if (then := line.document) != (now := ids[population.documents[use]]):
            same = len(list(takewhile(bool, map(str.__eq__, reversed(then), reversed(now)))))
            earlier = [then[: len(then) - same] + each.removeprefix(now[: len(now) - same]) for each in ids]
            checksums = population.document_checksums(earlier)
            return earlier if all(checksums[use] == line.checksum for line, use in placed) else ids
    return ids


def _labels(table: CodedLines, placed: list[tuple[int, WrittenLine]], coder: str) -> dict[int, str]:
    first_seen: dict[int, WrittenLine] = {}
    for use, line in placed:
        if (label := getattr(line, coder)) and (other := getattr(first_seen.setdefault(use, line), coder)) != label:
            raise table.sheet.error(
                line.row,
                f"this use is coded {label!r} here and {other!r} on line {first_seen[use].row.line}. Keep one, or put "
                "a second coder's labels in a column `sense2`.",
            )
    return {use: getattr(line, coder) for use, line in first_seen.items()}


def _locate(lines: list[WrittenLine], population: Population, options: UsesOptions) -> list[int | None]:
    """Return the use that each row quotes, or None. Refuse a file whose rows mostly quote none."""
    found = Finder(population, options.encoding).uses_of(lines)
    if 2 * found.count(None) > len(found):
        example = lines[found.index(None)]
        raise InputError(
            f"{options.review} was not drawn for {options.word!r} in {options.series or options.space}, or the corpus "
            f"has changed: {found.count(None):,} of its {len(found):,} lines are not among those uses, such as line "
            f"{example.row.line} ({example.wording[1]!r} in {example.document}). It was left as it is."
        )
    return found
