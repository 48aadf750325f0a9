"""A word's uses and a review file: which lines to code next, and which use each coded line is."""

from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

import numpy as np
import pandas as pd

from lexfield.analysis import drawing
from lexfield.arrays import Integers
from lexfield.errors import InputError, some
from lexfield.loaders.lists.coded_lines import CodedLines, WrittenLine
from lexfield.options.uses import FIRST_SAMPLE, UsesOptions
from lexfield.texts.locating import CODING_MARGIN, Finder
from lexfield.texts.population import Draw, Population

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
