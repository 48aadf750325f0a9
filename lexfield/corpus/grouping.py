"""Which documents a command compares, and how `lines` finds each group again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lexfield.arrays import Mask
from lexfield.corpus.controls import Controls, confounders, controls_of, note_confounders
from lexfield.corpus.texts import Texts
from lexfield.corpus.units import Design, design, metadata_table, refuse_fragments, units
from lexfield.errors import InputError, did_you_mean, some
from lexfield.loaders.corpora.metadata import matching
from lexfield.notes import quietly
from lexfield.options.text_options import ComparesGroups, PermutesUnits


@dataclass(frozen=True, eq=False)
class Grouping:
    design: Design
    counted: Design
    """The groups for which counts are given. They are the design's own, or for a trend its two halves."""
    conditions: dict[str, list[str]]
    """For each of those, the values of `--where` that choose it."""
    controls: Controls | None
    confounders: dict[str, float]

    def between(self, first: int, last: int) -> Design:
        """Return the design of just two of the counted groups."""
        whole = self.counted
        group = pd.Index([first, last]).get_indexer(whole.group)
        return replace(whole, groups=[whole.groups[first], whole.groups[last]], group=group)


def by_column(texts: Texts, options: ComparesGroups, trend: bool) -> Grouping:
    table, chosen, by = _table(texts), matching(texts.documents, options.where), str(options.by)
    plan = counted = design(table[chosen], by, options.unit, trend=trend or None, split=options.split)
    _check_unit(texts, plan)
    if plan.values is not None:
        middle = plan.values[np.sort(plan.group[plan.group >= 0])[(plan.group >= 0).sum() // 2]]
        cut = max(np.searchsorted(plan.values, middle), np.searchsorted(plan.values, plan.values[0], "right"))
        with quietly():
            halves = design(table[chosen], by, "document", split=[plan.groups[min(cut, len(plan.groups) - 1)]])
        counted = replace(halves, unit=plan.unit, unit_name=plan.unit_name)
    conditions = {name: [*options.where, *counted.conditions(by, place)] for place, name in enumerate(counted.groups)}
    uncut = plan
    if options.split:
        with quietly():
            uncut = replace(design(table[chosen], by, "document", trend=True), unit=plan.unit)
    # With a control, the user has said what to hold still, and the columns that go with that would only be named again.
    close = {} if options.control else confounders(table[chosen], uncut, [by, plan.unit_name or by])
    plan, counted = _over_all(plan, chosen), _over_all(counted, chosen)
    note_confounders(close, by)
    return Grouping(plan, counted, conditions, controls_of(table, options.control, plan.group >= 0), close)


def by_period(texts: Texts, options: PermutesUnits, where: list[str]) -> Grouping:
    table, chosen = _table(texts), matching(texts.documents, where)
    period = texts.part_of[chosen]
    plan = _over_all(Design(list(texts.periods), period, *units(table[chosen], period, options.unit)), chosen)
    _check_unit(texts, plan)
    controls = controls_of(table, options.control, chosen)
    return Grouping(plan, plan, dict.fromkeys(texts.periods, where), controls, {})


def as_one(texts: Texts, unit: str | None, where: Sequence[str]) -> Design:
    """Return the chosen documents as a single group, each with its unit."""
    chosen = matching(texts.documents, where)
    # A column that only tells the periods apart, as the file may, is no unit.
    period = texts.part_of[chosen]
    return _over_all(Design(["all"], np.zeros_like(period), *units(_table(texts)[chosen], period, unit)), chosen)


def named_pair(names: list[str], wanted: list[str]) -> tuple[int, int]:
    """Return the places of the two periods or groups that `--between` names."""
    # A name in its own spelling goes first, since two periods may differ in case alone.
    folded = {name.casefold(): name for name in names}
    found = [name if name in names else folded.get(name.casefold(), name) for name in wanted]
    for name in found:
        if name not in names:
            raise InputError(f"--between names {name!r}.{did_you_mean(name, names)} Choose from: {some(names, 20)}.")
    first, last = map(names.index, found)
    if first == last:
        raise InputError(f"--between names {names[first]} twice. Choose two from: {some(names, 20)}.")
    return first, last


def _check_unit(texts: Texts, plan: Design) -> None:
    if plan.unit_name is None:
        refuse_fragments(texts)


def _table(texts: Texts) -> pd.DataFrame:
    ids, files, metadata, _ = zip(*texts.documents, strict=True)
    return metadata_table(ids, metadata, files)


def _over_all(plan: Design, chosen: Mask) -> Design:
    """Extend a design of the chosen documents to all, with the others left out."""
    group, unit = np.full(len(chosen), -1), np.zeros(len(chosen), dtype=int)
    group[chosen], unit[chosen] = plan.group, plan.unit
    return replace(plan, group=group, unit=unit)
