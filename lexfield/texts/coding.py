"""A word's uses and a review file: which lines to code next, and which use each coded line is."""

import hashlib
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from lexfield.analysis import drawing
from lexfield.arrays import Integers
from lexfield.errors import InputError, some
from lexfield.loaders.lists.coded_lines import CodedLines, WrittenLine, letters
from lexfield.options.uses import FIRST_SAMPLE, UsesOptions
from lexfield.texts.concordance import MARGIN, Line, Uses, line_at
from lexfield.texts.joined import Texts

CODING_MARGIN = 20
"""Words that a coder is shown on each side."""
MOST_SENSES = 100


@dataclass(frozen=True, eq=False)
class Population:
    """Every use of a word in some texts. A use is known by its number among them."""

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
    def checksums(self) -> Integers:
        """Of each document that has a use. The others' are 0."""
        used, checksums = np.flatnonzero(np.bincount(self.documents)), np.zeros(len(self.texts.lengths), np.uint64)
        named = zip(self.texts.part_of[used].tolist(), used.tolist(), strict=True)
        checksums[used] = [_checksum(self.periods[part], self.texts.documents[number][0]) for part, number in named]
        return checksums

    def line(self, use: int, margin: int = MARGIN) -> Line:
        return line_at(self.texts, int(self.uses.first[use]), int(self.uses.last[use]), margin)

    def draw(self, random_seed: int) -> "Draw":
        numbers = drawing.random_numbers(self.documents, self.checksums[self.documents], random_seed)
        return Draw(random_seed, *drawing.queues(numbers, self.group, self.group_count))


@dataclass(frozen=True, eq=False)
class Draw:
    """The order in which uses join the random sample: that of all groups together, and that of each."""

    random_seed: int
    whole: Integers
    by_group: list[Integers]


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


def review(population: Population, options: UsesOptions, notes: list[str]) -> Coding:
    """Read the review file, and add lines to it if it is new or more are asked for."""
    path, added = Path(str(options.review)), 0
    table = CodedLines.read(path, options.encoding)
    if options.sample or not table.rows:
        with CodedLines.editing(path, options.encoding) as table:
            added = _add_lines(table, population, options)
    lines = table.lines(options.second_coder)
    found = _locate(lines, population, options)
    if lost := [str(line.row.line) for line, use in zip(lines, found, strict=True) if use is None]:
        notes.append(
            f"Left out, since the corpus has no use with that document and wording: line {some(lost)} of {path.name}. "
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
        draw=population.draw(_seed(lines, options.random_seed)),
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
    draw, listed = population.draw(_seed(lines, options.random_seed)), set(found)
    fresh = [use for use in drawing.in_turn(draw.by_group, options.sample or FIRST_SAMPLE, coded) if use not in listed]
    for use in fresh:
        line = population.line(use, CODING_MARGIN)
        cells = {name: getattr(line, name) for name in table.COLUMNS if name != "sense"}
        table.add_line(cells, int(population.checksums[population.documents[use]]), draw.random_seed, options.encoding)
    return len(fresh)


def _seed(lines: list[WrittenLine], asked: int) -> int:
    """A file goes on with the draw that it was begun with. Under another, none of its lines would count as random."""
    seeds = [line.random_seed for line in lines if line.random_seed is not None]
    return asked if asked in seeds or not seeds else min(seeds)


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
    finder = _Finder(population, lines, options.encoding)
    found = list(map(finder.use_of, lines))
    if 2 * found.count(None) > len(found):
        example = lines[found.index(None)]
        raise InputError(
            f"{options.review} was not drawn for {options.word!r} in {options.series or options.space}, or the corpus "
            f"has changed: {found.count(None):,} of its {len(found):,} lines are not among those uses, such as line "
            f"{example.row.line} ({example.wording[1]!r} in {example.document}). It was left as it is."
        )
    return found


class _Finder:
    """A row is a use if it has its document and its wording, which is what the coder read.

    The position only chooses among uses that have both, since an edit to the text moves every later word.
    """

    def __init__(self, population: Population, lines: list[WrittenLine], encoding: str | None) -> None:
        self._population, self._encoding = population, encoding or "utf-8"
        named = np.array([checksum for line in lines for checksum in self._checksums(line)], dtype=np.uint64)
        self._uses_in: dict[int, list[int]] = defaultdict(list)
        for document in np.flatnonzero(np.isin(population.checksums, named)):
            first, end = np.searchsorted(population.documents, [document, document + 1])
            self._uses_in[int(population.checksums[document])] += range(first, end)
        self._known: dict[int, list[tuple[str, ...]]] = {}

    def use_of(self, line: WrittenLine) -> int | None:
        own, *by_id = (self._uses_in.get(checksum, []) for checksum in self._checksums(line))
        documents, wording = [own] if own else by_id, tuple(map(letters, line.wording))
        in_place = [use for uses in documents for use in self._at(uses, line.position) if wording in self._quoted(use)]
        alike = in_place or [use for uses in documents for use in uses if wording in self._quoted(use)]
        return alike[0] if len(alike) == 1 else None

    def _checksums(self, line: WrittenLine) -> list[int]:
        """Return the checksum that Lexfield wrote, and then those that the id would have in each period."""
        return [line.document_checksum or 0, *(_checksum(period, line.document) for period in self._population.periods)]

    def _at(self, uses: list[int], position: int | None) -> list[int]:
        def position_of(use: int) -> int:
            return self._population.line(use, 0).position

        place = bisect_left(uses, position or 0, key=position_of)
        return [use for use in uses[place : place + 1] if position_of(use) == position]

    def _quoted(self, use: int) -> list[tuple[str, ...]]:
        """Return a use as a review file quotes it, and as `lines` does, from which a user may have copied it."""
        if use not in self._known:
            lines = (self._population.line(use, margin) for margin in (CODING_MARGIN, MARGIN))
            self._known[use] = [tuple(map(self._letters, (line.left, line.word, line.right))) for line in lines]
        return self._known[use]

    def _letters(self, text: str) -> str:
        return letters(text.encode(self._encoding, errors="replace").decode(self._encoding))


def _checksum(period: str, document: str) -> int:
    name = f"{period}\n{document}".encode(errors="replace")
    return int.from_bytes(hashlib.blake2b(name, digest_size=8).digest())
