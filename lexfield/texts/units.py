"""From metadata to a design: which group each document is in, and which documents are not independent."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexfield.arrays import Floats, Integers
from lexfield.errors import InputError, some
from lexfield.loaders.corpora import dates
from lexfield.loaders.corpora.metadata import cells_of, column_named, no_column
from lexfield.loaders.lists.sheets import number
from lexfield.words import natural_order

MAX_GROUPS = 50
MOST_CODES = 12
"""A column with more distinct numbers or dates than this is a scale, and not a set of numbered groups."""
FEWEST_UNITS = 5
MANY = 10
"""A column with this many labels may name individuals, such as authors, and not kinds, such as genres."""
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
    """For each document, its group and its unit. A document that is left out has the group -1."""

    groups: list[str]
    group: Integers
    unit: Integers
    unit_name: str | None
    """None where no column was named or found, and each document is taken as a unit."""
    values: Floats | None = None
    """For a trend, the number or the year that each group stands for."""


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
    notes: list[str],
    *,
    trend: bool | None = None,
    split: Sequence[str] = (),
) -> Design:
    """Divide documents by a column. `split` cuts a scale into groups, and `trend` forces or forbids a trend."""
    name = _column(table, by)
    cells = table[name]
    known = [cell for cell in cells.dropna().unique() if not dates.is_unknown(cell)]
    scale = _scale(known, strict=bool(trend or split or len(known) > MOST_CODES))
    if scale is None and (trend or split):
        example = next((cell for cell in known if number(cell) is None and not dates.moment(cell)), None)
        raise InputError(f"A trend or --split needs numbers or dates, and {name} has {example or some(known)!r}.")
    values = None
    if scale is not None:
        cells = cells.where(cells.isin(known))
    if scale is not None and split:
        groups, places = _cut(split, known)
        cells = cells.map({cell: groups[place] for cell, place in zip(known, places, strict=True)})
    elif scale is not None and (len(known) > MOST_CODES if trend is None else trend):
        order = np.argsort(scale, kind="stable")
        groups, values = [known[place] for place in order], scale[order]
    else:
        cells = _one_spelling(cells)
        groups = sorted(cells.dropna().unique(), key=natural_order)
        groups = dates.in_time_order(groups) if scale is not None else groups
        if len(groups) > MAX_GROUPS:
            raise InputError(f"{name} has {len(groups):,} values, over the limit of {MAX_GROUPS} groups. Use --where.")
    group = pd.Index(groups).get_indexer(cells)
    if len(set(group) - {-1}) < 2:
        raise InputError(f"Every document has the same {name} ({some(cells.dropna().unique())}), so none can differ.")
    if blank := int((group < 0).sum()):
        notes.append(f"Left out for a blank {name}: {blank:,} of {len(group):,} documents.")
    if unit is not None and column_named(unit, [name]):
        raise InputError(f"--unit and --by are both {name}, which leaves one unit in each group.")
    # Where authors are compared, another column of their names is no unit.
    producers = filter(_names_producer, table.columns) if unit is None and _names_producer(name) else ()
    others = table.drop(columns=[name, *(each for each in producers if not _divides_groups(table[each], group))])
    return Design(groups, group, *units(others, group, unit, notes, values is not None), values)


def units(
    table: pd.DataFrame, group: Integers, unit: str | None, notes: list[str], trend: bool = False
) -> tuple[Integers, str | None]:
    """Return each document's unit, and the column that gives it. Unless named, that is the producer's, if any."""
    name = _column(table, unit) if unit is not None else _producer(table[group >= 0], group[group >= 0], trend)
    if name is None or name == "document":
        return np.arange(len(table)), name
    codes = pd.factorize(_one_spelling(table[name]))[0]
    if unit is None:
        notes.append(
            f"Documents with the same {name} may not be independent, so each {name} counts once. --unit names another "
            "column, or `document`."
        )
    if blank := int(((codes < 0) & (group >= 0)).sum()):
        notes.append(f"Documents with a blank {name} count as a unit each: {blank:,}.")
    return np.where(codes < 0, codes.max() + 1 + np.arange(len(codes)), codes), name


def _column(table: pd.DataFrame, name: str) -> str:
    if (column := column_named(name, list(table.columns))) is None:
        raise no_column(name, list(table.columns))
    return column


def _one_spelling(cells: pd.Series) -> pd.Series:
    """Write each value as it is most often written, so that f and F are one group."""
    counts = Counter(cells.dropna())
    usual = {cell.casefold(): cell for cell, _ in counts.most_common()[::-1]}
    return cells.map({cell: usual[cell.casefold()] for cell in counts})


def _producer(table: pd.DataFrame, group: Integers, trend: bool) -> str | None:
    """Return the column that names who produced the documents, or None if each document is a unit of its own."""
    sizes = {name: cells.nunique() + int(cells.isna().sum()) for name, cells in table.items() if cells.nunique() > 1}
    if producers := sorted(filter(_names_producer, sizes), key=sizes.__getitem__):
        # Speakers lie within countries, so the coarsest is the safest. But three countries may be mere kinds.
        if sizes[producers[0]] < MANY <= sizes[producers[-1]]:
            raise UnitUnclear(f"Which is independent: {' or '.join(producers)}? Name one with --unit.")
        return str(producers[0]) if sizes[producers[0]] < len(table) else None
    shared = [name for name, size in sizes.items() if 2 * size <= len(table) and not _is_measure(name, table[name])]
    shared = [name for name in shared if trend or _divides_groups(table[name], group)]
    # Documents that share a source make a difference between groups look surer than it is.
    sources = [name for name in shared if sizes[name] >= MANY or _lies_within_groups(table[name], group)]
    if sources and len(set(group)) > 1:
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
    return bool(pd.Series(group).groupby(cells.to_numpy()).nunique().max() == 1)


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def _is_measure(name: str, cells: pd.Series) -> bool:
    """Return whether a column holds amounts or times, which documents share by chance."""
    sample = cells.dropna().unique()[:200]
    return "id" not in _words(name) and all(
        number(cell) is not None or dates.moment(cell, True) or dates.moment(cell, False) or dates.is_unknown(cell)
        for cell in sample
    )


def _scale(cells: list[str], strict: bool) -> Floats | None:
    """Return these as years if all are dates, or as numbers if all are that."""
    readings = dates.moments(cells)
    if len(readings) > 1 and strict:
        raise dates.swappable(cells)
    if readings:
        return np.array([time.years() for time in readings[0]])
    numbers = [number(cell) for cell in cells]
    return None if None in numbers else np.array(numbers, dtype=float)


def _cut(split: Sequence[str], cells: list[str]) -> tuple[list[str], Integers]:
    both = _scale([*cells, *split], strict=True)
    if both is None:
        raise InputError(f"--split takes numbers or dates like the column's, such as {cells[0]}, not {some(split)}.")
    cuts, labels = zip(*sorted(dict(zip(both[len(cells) :], split, strict=True)).items()), strict=True)
    between = [f"{low} to under {high}" for low, high in zip(labels, labels[1:], strict=False)]  # noqa: RUF007
    return [f"under {labels[0]}", *between, f"{labels[-1]} and over"], np.searchsorted(
        cuts, both[: len(cells)], "right"
    )
