"""Columns of metadata that a test holds still, and those that perhaps it should."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import linalg, special

from lexfield.arrays import Floats, Mask
from lexfield.corpus.units import Design, design, refuse_far_values
from lexfield.errors import InputError, some
from lexfield.loaders.corpora.metadata import column_named
from lexfield.notes import note, quietly

CLOSE = 0.35
BY_CHANCE = 0.01
"""A column goes closely with the groups if their correlation is CLOSE or more, with a p under this."""
SAME = 0.95
"""From here on it only says the same again, as a decade does of a year."""
MOST_DOCUMENTS = 2_000
MOST_NAMED = 3


@dataclass(frozen=True, eq=False)
class Controls:
    names: list[str]
    values: Floats
    """Columns for a regression, with a row for each document."""
    known: Mask
    """The documents that have a value for every control."""


def controls_of(table: pd.DataFrame, names: Sequence[str], chosen: Mask) -> Controls | None:
    """Read these columns for the chosen documents. A number or a date is held still along a curve, not just a line."""
    if not names:
        return None
    columns, known = [], chosen.copy()
    for name in dict.fromkeys(names):
        try:
            read = design(table[chosen], name, "document")
            refuse_far_values(read, read.group[read.group >= 0])
        except InputError as error:
            raise InputError(f"--control {name} cannot be used. {error}") from None
        known[chosen] &= read.group >= 0
        columns.append(_regressors(read, degree=2))
    values = np.zeros((len(table), sum(each.shape[1] for each in columns)))
    values[chosen] = np.hstack(columns)
    return Controls(list(dict.fromkeys(names)), values, known)


def confounders(table: pd.DataFrame, plan: Design, taken: Sequence[str]) -> dict[str, float]:
    """Return the other columns that go closely with the groups of `taken[0]`, each with its correlation.

    One that only says the same again cannot be held still, and is named in a note.
    """
    chosen = np.flatnonzero(plan.group >= 0)
    rows = chosen[np.unique(plan.unit[chosen] * len(plan.groups) + plan.group[chosen], return_index=True)[1]]
    rows = rows[:: len(rows) // MOST_DOCUMENTS + 1]
    label, found = _regressors(plan, degree=1)[rows], {}
    same = []
    for name in table.columns.drop("document", errors="ignore"):
        if any(column_named(other, [name]) for other in taken):
            continue
        # A column that cannot be read as a control, such as one of titles, is none to warn of.
        with suppress(InputError), quietly():
            other = design(table.iloc[rows][["document", name]], name, "document")
            known = other.group >= 0
            r, p = _correlation(label[known], _regressors(other, degree=1)[known])
            own = replace(plan, group=plan.group[rows][known])
            if r < CLOSE or not p < BY_CHANCE:
                continue
            if _says_the_same(own, replace(other, group=other.group[known]), r):
                same.append(str(name))
            else:
                found[str(name)] = r
    if same:
        note(f"{taken[0]} divides these texts just as {some(same)} does, so no test can tell the two apart.")
    return dict(sorted(found.items(), key=lambda item: -item[1]))


def _says_the_same(one: Design, other: Design, r: float) -> bool:
    """Return whether two columns are one thing in two units: a year and a date, or a year and its period."""
    if (one.values is None) == (other.values is None):
        return r >= SAME
    labels, scale = (one, other) if one.values is None else (other, one)
    assert scale.values is not None
    values = scale.values[scale.group]
    # If each label is a stretch of the scale, then sorting by the scale also sorts the labels by their medians.
    medians = pd.Series(values).groupby(labels.group).transform("median").to_numpy()
    return bool(np.mean(medians[np.lexsort((medians, values))] == np.sort(medians)) >= SAME)


def note_confounders(found: dict[str, float], by: str) -> None:
    if told := [f"{name} (r = {r:.2f})" for name, r in found.items()][:MOST_NAMED]:
        note(
            f"{by} goes closely with {' and with '.join(told)}, so a difference may be due to that. To hold it still, "
            f"add --control {next(iter(found))}."
        )


def _regressors(read: Design, degree: int) -> Floats:
    """Return a column for each label but the first, or the powers of a number."""
    if read.values is None:
        return np.eye(len(read.groups))[read.group, 1:]
    standard = ((read.values - read.values.mean()) / (read.values.std() or 1))[read.group]
    return np.asarray(standard[:, None] ** np.arange(1, degree + 1))


def _correlation(first: Floats, second: Floats) -> tuple[float, float]:
    """Return the correlation of two sets of columns (Pearson's r, or Cramér's V), less what chance gives, and its p."""
    one, other = (linalg.orth(columns - columns.mean(axis=0), 1e-9) for columns in (first, second))
    shared, freedom, most = ((one.T @ other) ** 2).sum(), one.shape[1] * other.shape[1], min(*one.shape, *other.shape)
    chance = freedom / max(len(one) - 1, 1)
    if most <= chance + 1e-9:
        return 0.0, 1.0
    return float(np.sqrt(max(shared - chance, 0) / (most - chance))), float(special.chdtrc(freedom, len(one) * shared))
