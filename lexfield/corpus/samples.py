"""From a design to the cells that a test compares. A cell is what one unit has in one group."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield.analysis.permutation_tests import Cells
from lexfield.arrays import Integers, Mask
from lexfield.corpus.controls import Controls
from lexfield.corpus.units import FEWEST_UNITS, Design, refuse_far_values
from lexfield.errors import InputError, some

FEWEST_CONTEXT = 30
"""A unit with fewer words near the seeds is left out, unless most units are that short."""
MOST_UNITS = 2_000
"""Past this, neighbouring units are pooled, which costs next to no power and bounds the time."""
LEAST_UNEXPLAINED = 0.02
"""Controls must leave this share of the label's variance."""


class TooFewUnits(InputError):
    """A design cannot be tested."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(f"{cause} {advice}".rstrip())
        self.cause = cause


@dataclass(frozen=True, eq=False)
class Sample:
    """The documents that a test can use, gathered into cells."""

    cells: Cells
    gather: sparse.csr_array
    """The matrix that adds up each cell's documents."""
    groups: Integers
    """Which of the design's groups are left."""
    tested: Mask
    """The documents that take part."""
    units: int
    notes: list[str]

    @classmethod
    def of(cls, design: Design, sizes: Integers, controls: Controls | None, most_units: int | None = None) -> "Sample":
        """Gather the documents, given how many of its words each contributes. Raises TooFewUnits."""
        notes: list[str] = []
        unit = design.unit
        named = replace(design, group=np.where(unit >= 0, design.group, -1))
        kept = _with_enough_context(named, sizes if controls is None else sizes * controls.known, notes)
        kept = _with_enough_units(named, kept if controls is None else kept & controls.known, notes)
        present, group = np.unique(design.group[kept], return_inverse=True)
        keys, cell = np.unique(group * (unit.max() + 1) + unit[kept], return_inverse=True)
        gather = gathering(cell, kept)
        weights = gather @ sizes
        held = None if controls is None else gather @ (controls.values * sizes[:, None]) / weights[:, None]
        groups, units = np.divmod(keys, unit.max() + 1)
        cells = Cells(units, groups, np.sqrt(weights), None if design.values is None else design.values[present], held)
        refuse_far_values(design, present[groups], cells.weights)
        if controls is not None and cells.unexplained < LEAST_UNEXPLAINED:
            raise InputError(
                f"The groups follow from {' and '.join(controls.names)}, so with that held still nothing is left to "
                "compare. Choose another --control."
            )
        if len(keys) > (most_units := most_units or MOST_UNITS) and len(set(units)) == len(keys):
            pooling, cells = _pooled(cells, most_units // 2)
            gather = pooling @ gather
        return cls(cells, gather, present, kept, len(set(unit[kept])), notes)


def gathering(targets: Integers, chosen: Mask) -> sparse.csr_array:
    """Return the matrix that adds up the chosen rows that have the same target. Targets are numbered from 0."""
    ones = np.ones(len(targets), dtype=np.int64)
    return sparse.csr_array((ones, (targets, np.flatnonzero(chosen))), (targets.max(initial=-1) + 1, len(chosen)))


def _with_enough_context(design: Design, sizes: Integers, notes: list[str]) -> Mask:
    """Return the documents whose unit has enough words near the seeds in their group."""
    chosen, unit = design.group >= 0, design.unit
    cell = np.unique(unit * (len(design.groups) + 1) + design.group + 1, return_inverse=True)[1]
    totals = np.bincount(cell, sizes * chosen)
    if not totals.any():
        raise TooFewUnits("The seeds do not occur in these documents, or have no words around them.")
    fewest = max(1, min(FEWEST_CONTEXT, int(np.median(totals[totals > 0]) / 2)))
    kept: Mask = totals[cell] >= fewest
    everyone, left = len(set(unit[chosen])), len(set(unit[kept]))
    if left < everyone:
        reason = f"under {fewest} words" if fewest > 1 else "no words"
        notes.append(f"Left out, with {reason} near the seeds: {everyone - left:,} of {everyone:,} units.")
    return kept


def _with_enough_units(design: Design, kept: Mask, notes: list[str]) -> Mask:
    """Leave out the groups that have too few units, or refuse if that leaves nothing to compare."""
    unit = design.unit
    units = pd.Series(unit[kept]).groupby(design.group[kept]).nunique().reindex(range(len(design.groups)), fill_value=0)
    counts = [f"{name} has {count:,}" for name, count in zip(design.groups, units, strict=True)]
    unit_name = design.unit_name or "the document"
    advice = f"The unit is {unit_name}, and only those that use the seeds count. Add texts or seeds."
    if design.values is not None:
        if (count := len(set(unit[kept]))) < 2 * FEWEST_UNITS or len(set(design.values[design.group[kept]])) < 2:
            raise TooFewUnits(f"Too few units: a trend needs {2 * FEWEST_UNITS} that differ, and has {count}.", advice)
        return kept
    enough = units.to_numpy() >= FEWEST_UNITS
    if enough.sum() < 2:
        raise TooFewUnits(f"Too few units: two groups need {FEWEST_UNITS} each, but {some(counts, 12)}.", advice)
    if not enough.all():
        notes.append(f"Groups left out, with under {FEWEST_UNITS} units: {some(np.array(counts)[~enough], 12)}.")
    kept = kept & enough[design.group]
    if enough.sum() == 2 and len(set(unit[kept])) == FEWEST_UNITS:
        # Their labels can fall in only 16 ways, so no p would be under .06.
        raise TooFewUnits(
            f"Too few units: the same {FEWEST_UNITS} are in both groups, and that takes one more.", advice
        )
    return kept


def _pooled(cells: Cells, count: int) -> tuple[sparse.csr_array, Cells]:
    """Pool cells into about this many, each of one group or of one part of the scale, and with like controls."""
    size, sizes = len(cells.unit), cells.weight**2
    step, values = -(-size // count), cells.values
    if values is None:
        order = np.lexsort([*([] if cells.controls is None else cells.controls.T[::-1]), cells.group])
        lengths = np.clip(np.bincount(cells.group) // (10 * FEWEST_UNITS), 1, step)[cells.group]
        within = np.argsort(order) - np.searchsorted(cells.group, cells.group)
        _, first, pool = np.unique(cells.group * size + within // lengths, return_index=True, return_inverse=True)
        groups = cells.group[first]
    else:
        pool = np.arange(size) // step
        values = np.bincount(pool, values[cells.group]) / np.bincount(pool)
        groups = np.arange(len(values))
    pooling = gathering(pool, np.ones(size, dtype=bool))
    totals = pooling @ sizes
    held = None if cells.controls is None else pooling @ (cells.controls * sizes[:, None]) / totals[:, None]
    return pooling, Cells(np.arange(len(groups)), groups, np.sqrt(totals), values, held)
