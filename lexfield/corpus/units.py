"""From metadata to a design: which group each document is in, and which documents are not independent."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd

from lexfield.arrays import Floats, Integers
from lexfield.corpus.texts import Texts
from lexfield.errors import InputError, some
from lexfield.loaders.cells import as_label, is_number
from lexfield.loaders.corpora import dates
from lexfield.loaders.corpora.metadata import Column, cells_of, column_named, no_column
from lexfield.notes import note
from lexfield.words import natural_order

MAX_GROUPS = 50
MOST_CODES = 12
"""A column with more distinct numbers or dates than this is a scale, and not a set of numbered groups."""
FEWEST_UNITS = 5
FAR = 4
"""A value stands apart if it is this many times as far from the middle of a scale as the others reach."""
MANY = 10
"""A column with this many labels may name individuals, such as authors, and not kinds, such as genres."""
SHORT = 1_000
"""Lines and paragraphs of fewer words may be parts of one text."""
STRETCH, STRETCHES = "stretch", 40
"""The unit that is a run of consecutive documents, and how many of them the largest group has."""
_PRODUCERS = """
    author writer speaker who user username screenname handle poster creator sender account artist reviewer commenter
    participant respondent interviewee informant mp country autor autora auteur autore verfasser sprecher locuteur
"""
_NAMING = frozenset(("name", "id", "ids", "code", "screen", "full"))
"""What may stand beside a producer in a column's name: author-name names the author, and author-birth does not."""


class UnitUnclear(InputError):
    """Documents may share a source, and no column is sure to name it."""


@dataclass(frozen=True, eq=False)
class Design:
    """For each document, its group and its unit. A document that is left out has the group -1.

    Those whose source is blank all have the unit -1. They may share one with each other or with any unit, so a test
    leaves them out: taken as one unit, they would repeat the others' evidence.
    """

    groups: list[str]
    group: Integers
    unit: Integers
    unit_name: str | None
    """None where no column was named or found, and each document is taken as a unit."""
    values: Floats | None = None
    """For a trend, the number or the year that each group stands for."""
    column: str = ""
    """The column that gives the groups, if one does."""
    cuts: list[str] = field(default_factory=list)
    """Where a scale was cut into these groups, in order and as typed."""

    def conditions(self, column: str, group: int) -> list[str]:
        """Return the values of `--where` that choose a group."""
        if not self.cuts:
            return [f"{column}={self.groups[group]}"]
        above = [f"{column}>={self.cuts[group - 1]}"] if group > 0 else []
        return above + ([f"{column}<{self.cuts[group]}"] if group < len(self.cuts) else [])


def metadata_table(
    ids: Sequence[str], metadata: Iterable[Mapping[str, str]], files: Sequence[str] | None = None
) -> pd.DataFrame:
    """Return a row for each document, with NaN for what is blank."""
    rows = [cells_of(*parts) for parts in zip(ids, files or ids, metadata, strict=True)]
    return pd.DataFrame(rows, dtype=object)


def design(
    table: pd.DataFrame,
    by: str,
    unit: str | None,
    *,
    trend: bool | None = None,
    split: Sequence[str] = (),
    tested: bool = True,
) -> Design:
    """Divide documents by a column. `split` cuts a scale into groups, and `trend` forces or forbids a trend.

    Groups that are only described, and not `tested`, may be many, and may each be a single unit.
    """
    name = _column(table, by)
    cells = table[name]
    known = [cell for cell in cells.dropna().unique() if not dates.is_unknown(cell)]
    odd = min(([cell for cell in known if not fits(cell)] for fits in (is_number, _is_time)), key=len)
    if trend is None:
        has_sections = any(map(Column(name, lambda: known).is_section, known))
        trend = len(known) - len(odd) > max(MOST_CODES, len(odd)) and not has_sections
    is_scale = trend or bool(split)
    if is_scale and odd:
        raise _no_scale(name, known, odd)
    scale = _scale(known, name) if is_scale else None
    if is_scale and scale is None:
        raise InputError(f"Is the day or the month first in {name}? It has both. Write the dates as 1995-03-01.")
    values, cuts = None, list[str]()
    if not odd:
        cells = cells.where(cells.isin(known))
    if scale is not None and split:
        cuts, places = _cut(split, known, name)
        groups = [
            f"under {cuts[0]}",
            *(f"{low} to under {high}" for low, high in pairwise(cuts)),
            f"{cuts[-1]} and over",
        ]
        cells = cells.map({cell: groups[place] for cell, place in zip(known, places, strict=True)})
    elif scale is not None:
        order = np.argsort(scale, kind="stable")
        groups, values = [known[place] for place in order], scale[order]
    else:
        cells = _one_spelling(cells)
        groups = sorted(cells.dropna().unique(), key=natural_order)
        groups = dates.in_time_order(groups) if not odd else groups
        if tested and len(groups) > MAX_GROUPS:
            raise InputError(f"{name} has {len(groups):,} values, over the limit of {MAX_GROUPS} groups. Use --where.")
    group = pd.Index(groups).get_indexer(cells)
    if len(set(group) - {-1}) < 2:
        raise InputError(f"Every document has the same {name} ({some(cells.dropna().unique())}), so none can differ.")
    if blank := int((group < 0).sum()):
        note(f"Left out for a blank {name}: {blank:,} of {len(group):,} documents.")
    if unit is not None and column_named(unit, [name]):
        if not tested:
            return Design(groups, group, group, name, values, name, cuts)
        raise InputError(f"--unit and --by are both {name}, which leaves one unit in each group.")
    # Where authors are compared, another column of their names is no unit.
    producers = filter(_names_producer, table.columns) if unit is None and _names_producer(name) else ()
    others = table.drop(columns=[name, *(each for each in producers if not _divides_groups(table[each], group))])
    return Design(groups, group, *units(others, group, unit, values is not None), values, name, cuts)


def refuse_far_values(plan: Design, group: Integers, weights: Floats | None = None) -> None:
    """Refuse a scale whose line would be fitted to a few stray values, such as -99 among years.

    `group` has an entry for each observation. Its leverage is its weight times its squared distance from the mean.
    """
    if plan.values is None:
        return
    distinct = np.unique(plan.values)
    middle = np.median(distinct)
    distances = np.sort(np.abs(distinct - middle))
    # Only the outer quarter can be strays. More than that is a second part of the scale, such as a later era.
    outer = distances[-(len(distances) // 4) - 1 :]
    reach = next((near for near, far in pairwise(outer) if far > FAR * near), np.inf)
    is_far, observed = np.abs(plan.values - middle) > reach, plan.values[group]
    leverage = (observed - np.average(observed, weights=weights)) ** 2 * (1 if weights is None else weights)
    if leverage[is_far[group]].sum() <= leverage.sum() / 2:
        return
    labels = np.array(plan.groups)
    low, *_, high = labels[~is_far]
    bounds = [f"{plan.column}>={low}"] * int(is_far[0]) + [f"{plan.column}<={high}"] * int(is_far[-1])
    advice = " ".join(f'--where "{bound}"' for bound in bounds)
    raise InputError(
        f"{plan.column} has {some(labels[is_far])}, far from its other values ({low} to {high}). That would count for "
        f"more than all of them together. Mend it in the metadata, or leave it out with {advice}."
    )


def units(table: pd.DataFrame, group: Integers, unit: str | None, trend: bool = False) -> tuple[Integers, str | None]:
    """Return each document's unit, and the column that gives it. Unless named, that is the producer's, if any."""
    if unit == STRETCH and column_named(unit, list(table.columns)) is None:
        return _stretches(np.minimum(group, 0) if trend else group), unit
    name = _column(table, unit) if unit is not None else _producer(table[group >= 0], group[group >= 0], trend)
    if name is None or name == "document":
        return np.arange(len(table)), name
    codes = pd.factorize(_one_spelling(table[name]))[0]
    if unit is None:
        note(
            f"Documents with the same {name} may not be independent, so each {name} counts once. --unit names another "
            "column, or `document`."
        )
    if blank := int(((codes < 0) & (group >= 0)).sum()):
        note(f"Documents with a blank {name} may be by anyone, so no test rests on them: {blank:,}.")
    return codes, name


def refuse_fragments(texts: Texts) -> None:
    """Ask for the unit of a file that was cut into short lines or paragraphs, since nothing says whose each is."""
    fragmented = [part.cut.sum() > 1 and np.median(part.lengths) < SHORT for part in texts.parts]
    if files := [
        each.file for each, part in zip(texts.documents, texts.part_of, strict=True) if each.cut and fragmented[part]
    ]:
        raise UnitUnclear(
            f"The documents of {files[0]} are short lines or paragraphs, so many may have one author, whose habits "
            "would pass for a finding. Load a file or a row for each text, with its author. If each is by someone "
            f"else, add --unit document. To speak of this text alone, and not of other authors, add --unit {STRETCH}."
        )


def _stretches(group: Integers) -> Integers:
    """Number the runs of consecutive documents in each group. All runs are as long, unless a group would have few."""
    counts = np.bincount(group + 1)
    lengths = np.clip(counts // (2 * FEWEST_UNITS), 1, -(-counts[1:].max() // STRETCHES))
    place = pd.Series(group).groupby(group).cumcount().to_numpy()
    return np.asarray(place // lengths[group + 1] * len(counts) + group + 1)


def _column(table: pd.DataFrame, name: str) -> str:
    if (column := column_named(name, list(table.columns))) is None:
        raise no_column(name, list(table.columns))
    return column


def _one_spelling(cells: pd.Series) -> pd.Series:
    """Write each value as it is most often written, so that f and F are one group."""
    counts = Counter(cells.dropna())
    folded = {cell: as_label(cell).casefold() for cell in counts}
    usual = {folded[cell]: cell for cell, _ in counts.most_common()[::-1]}
    return cells.map({cell: usual[folded[cell]] for cell in counts})


def _producer(table: pd.DataFrame, group: Integers, trend: bool) -> str | None:
    """Return the column that names who produced the documents, or None if each document is a unit of its own."""
    sizes = {name: size for name, cells in table.items() if (size := cells.nunique(dropna=False)) > 1}
    if producers := sorted(filter(_names_producer, sizes), key=sizes.__getitem__):
        # Speakers lie within countries, so the coarsest is the safest. But three countries may be mere kinds.
        coarsest = str(producers[0])
        if sizes[coarsest] < MANY <= sizes[producers[-1]]:
            raise UnitUnclear(f"Which is independent: {' or '.join(producers)}? Name one with --unit.")
        if 2 * (blank := int(table[coarsest].isna().sum())) > len(table):
            raise UnitUnclear(
                f"The {coarsest} is blank in {blank:,} of {len(table):,} documents. Fill it in, or name another column "
                "with --unit. If each is by someone else, add --unit document."
            )
        return coarsest if sizes[coarsest] < len(table) else None
    shared = [name for name in sizes if 2 * table[name].nunique() <= table[name].count()]
    shared = [name for name in shared if not _is_measure(name, table[name])]
    shared = [name for name in shared if trend or _divides_groups(table[name], group)]
    # Documents that share a source make a difference between groups look surer than it is, and an interval narrower.
    fewest = MANY if len(set(group)) > 1 else FEWEST_UNITS
    sources = [name for name in shared if sizes[name] >= fewest or _lies_within_groups(table[name], group)]
    if sources:
        raise UnitUnclear(
            f"Many documents have the same {some(sources)}, so they may not be independent. Name the column that says "
            f"who produced them, as in --unit {sources[0]}, or add --unit document."
        )
    return None


def _names_producer(column: str) -> bool:
    words = _words(column) - _NAMING
    return bool(words) and words <= set(_PRODUCERS.split())


def _divides_groups(cells: pd.Series, group: Integers) -> bool:
    """Return whether a column says more than the group, as a file for each period does not."""
    return bool(cells.groupby(group).nunique().max() > 1)


def _lies_within_groups(cells: pd.Series, group: Integers) -> bool:
    return len(set(group)) > 1 and bool(pd.Series(group).groupby(cells.to_numpy()).nunique().max() == 1)


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _is_measure(name: str, cells: pd.Series) -> bool:
    """Return whether a column holds amounts or times, which documents share by chance."""
    sample = cells.dropna().unique()[:200]
    return "id" not in _words(name) and all(_is_amount(cell) or dates.is_unknown(cell) for cell in sample)


def _is_amount(cell: str) -> bool:
    return is_number(cell) or _is_time(cell)


def _is_time(cell: str) -> bool:
    return bool(dates.moment(cell, True) or dates.moment(cell, False))


def _no_scale(name: str, cells: list[str], odd: list[str]) -> InputError:
    shown = some(map(repr, odd))
    if 2 * len(odd) >= len(cells):
        return InputError(f"A trend or --split needs numbers or dates, and {name} has {shown}.")
    return InputError(
        f"{name} holds numbers or dates, except for {shown}. Mend that in the metadata, or leave it out, as in "
        f'--where "{name}!={odd[0]}".'
    )


def _scale(cells: list[str], name: str, typed: Sequence[str] = ()) -> Floats | None:
    """Return a column's cells, and then what was typed, as years if all are dates, or as numbers if all are that."""
    both = [*cells, *typed]
    readings = dates.moments(both)
    if len(readings) > 1:
        raise dates.swappable(both)
    if readings:
        return np.array([time.years() for time in readings[0]])
    return np.array(list(map(Column(name, lambda: cells).number, both))) if all(map(is_number, both)) else None


def _cut(split: Sequence[str], cells: list[str], name: str) -> tuple[list[str], Integers]:
    both = _scale(cells, name, split)
    if both is None:
        raise InputError(f"--split takes numbers or dates like the column's, such as {cells[0]}, not {some(split)}.")
    cuts, labels = zip(*sorted(dict(zip(both[len(cells) :], split, strict=True)).items()), strict=True)
    return list(labels), np.searchsorted(cuts, both[: len(cells)], "right")
