"""Whether groups differ in how often they use the seeds, and in which of the seeds they use."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexfield.analysis.permutation_tests import Difference, group_contrast
from lexfield.arrays import Integers
from lexfield.columns import Column, keys, p_column
from lexfield.corpus.collocates import Collocates
from lexfield.corpus.concordance import uses_in
from lexfield.corpus.controls import Controls
from lexfield.corpus.findings import GroupCounts
from lexfield.corpus.samples import Sample
from lexfield.corpus.units import Design
from lexfield.errors import InputError
from lexfield.jobs import one_thread

PER_TEXT = 10_000
"""The seeds' rates are uses in this many words of text."""
MOST_UNITS = 500
"""These tests have few scores, and their time goes into shuffling, so units are pooled sooner."""
SHARE_COLUMNS = (
    Column("seed", "As `lines` searches for it"),
    Column(
        "uses",
        "By group",
        each="uses in {}",
        lines=lambda result, row, group: result.lines_options(row["seed"], group, near=False),
    ),
    Column("shares", "Its share of the seeds' uses, by group", each="share in {}", format="percent"),
    p_column("p_adjusted", "That its share differs, adjusted over the seeds. Null for one seed", heading="p"),
)
FREQUENCY_COLUMNS = (
    Column("rates", "The seeds' uses in 10,000 words, by group"),
    p_column("p_value", "That those differ, over units"),
    Column("group", "The one that stands furthest from the rest. Null for a trend"),
    Column("more", "Whether it uses them more, or for a trend whether their use rises"),
)


@dataclass(frozen=True)
class Frequency:
    rates: dict[str, float]
    p_value: float
    group: str | None
    more: bool


@dataclass(frozen=True, eq=False)
class SeedTests:
    """The same test as the collocates get, on other counts."""

    design: Design
    controls: Controls | None
    permutations: int
    random_seed: int

    def frequency(self, counted: GroupCounts) -> Frequency | None:
        near = counted.collocates
        if not (tested := self._test(near.seed_counts[:, None], near.texts.lengths)):
            return None
        found, sample = tested
        rates = PER_TEXT * counted.total(near.seed_counts) / np.maximum(counted.total(near.texts.lengths), 1)
        group = None if self.design.values is not None else self.design.groups[sample.groups[found.group[0]]]
        return Frequency(counted.named(rates), float(found.p_adjusted[0]), group, bool(found.effect[0] > 0))

    def shares(self, counted: GroupCounts, seeds: list[str], counts: Integers) -> pd.DataFrame:
        """`counts` has a row for each document, and a column for each seed."""
        tested = self._test(counts, counts.sum(axis=1)) if len(seeds) > 1 else None
        uses = counted.total(counts).T
        shares = uses / np.where(uses.any(axis=0), uses.sum(axis=0), np.nan)
        p = tested[0].p_adjusted if tested else np.full(len(seeds), np.nan)
        rows = zip(seeds, map(counted.named, uses), map(counted.named, shares), p, strict=True)
        return pd.DataFrame(rows, columns=keys(SHARE_COLUMNS))

    @one_thread()
    def _test(self, counts: Integers, sizes: Integers) -> tuple[Difference, Sample] | None:
        with suppress(InputError):
            sample = Sample.of(self.design, sizes, self.controls, MOST_UNITS)
            counts, sizes = sample.gather @ counts, sample.gather @ sizes
            share = counts.sum(axis=0) / sizes.sum()
            rates, chance = counts / sizes[:, None], share * (1 - share)
            return group_contrast(rates, sample.cells, self.permutations, self.random_seed, chance=chance), sample
        return None


def counts_by_seed(near: Collocates, seeds: list[str]) -> Integers:
    """Return each document's uses of each seed, as `lines` counts them."""
    assert near.wordnet is not None
    found = (uses_in(near.texts, near.wordnet, [seed]).without(near.excepted) for seed in seeds)
    size = len(near.texts.lengths)
    return np.column_stack([np.bincount(near.texts.document_at(uses.first), minlength=size) for uses in found])
