"""The words near some seeds through the periods of a series, counted in their texts and tested as groups are."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from lexfield.corpus.collocates import Collocates
from lexfield.corpus.findings import Findings, GroupCounts, findings
from lexfield.corpus.group_tests import CollocateScores, GroupDifference
from lexfield.corpus.grouping import by_period, named_pair
from lexfield.corpus.samples import TooFewUnits
from lexfield.corpus.units import FEWEST_UNITS
from lexfield.corpus.word_vectors import pooled_vectors
from lexfield.errors import some
from lexfield.features.groups.seed_checks import SeedChecks
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.space import Space
from lexfield.notes import note
from lexfield.options.text_options import TimelineOptions
from lexfield.words import Token

COMMONEST = 5


@dataclass(frozen=True, eq=False)
class PeriodTests:
    """The counts in every period, the test of two of them or what stood in its way, and those of adjacent ones."""

    tally: GroupCounts
    span: tuple[str, str]
    overall: GroupDifference | None
    findings: Findings | None
    checks: SeedChecks | None
    obstacle: str | None
    adjacent: dict[int, GroupDifference]
    """By the place of the earlier period."""

    @property
    def uses(self) -> dict[str, int]:
        return self.tally.named(self.tally.total(self.tally.collocates.seed_counts))

    def drawn(self, ids: list[str]) -> list[Token]:
        """Return these collocates or, if there are none, the commonest."""
        near = self.tally.collocates
        uses = near.counts.sum(axis=0) * (near.kinds.content & ~near.own)
        present = {near.texts.words[n].id: near.texts.words[n] for n in np.argsort(-uses)[: np.count_nonzero(uses)]}
        return [present[word] for word in ids or list(present)[:COMMONEST]]

    def counts(self, words: list[Token]) -> list[pd.DataFrame]:
        """Return these words' uses near the seeds, their rates, and the ends of those rates' intervals, by period."""
        numbers = np.array([self.tally.collocates.texts.words.index(word) for word in words], dtype=int)
        found = (self.tally.uses(numbers), *self.tally.rates(numbers))
        return [pd.DataFrame(each, [word.id for word in words], self.tally.design.groups) for each in found]

    def moves(self) -> dict[str, pd.DataFrame]:
        """Return the words that passed, by how they moved.

        A word arrived if it never stood near the seeds in the first period. It also rose, unless no text before the
        last has it at all. Words that left and fell mirror those.
        """
        if self.findings is None:
            return {}
        texts, periods = self.tally.collocates.texts, self.tally.design.groups
        words = self.findings.words[self.findings.words["finding"] == "differs"]
        numbers = {texts.words[number].id: number for number in self.overall.words["number"]} if self.overall else {}
        anywhere = self.tally.total(texts.bags[:, [numbers[word] for word in words["word"]]]).toarray()
        first, last = sorted(map(periods.index, self.span))
        moves = {}
        for moved, is_new, more, less in (("rose", "arrived", last, first), ("fell", "left", first, last)):
            is_higher = (words["group"] == periods[more]).to_numpy()
            moves[moved] = words[is_higher & (anywhere[first : last + 1].sum(axis=0) > anywhere[more])]
            moves[is_new] = words[is_higher & np.array([not own[periods[less]] for own in words["group_uses"]], bool)]
        return moves


def period_tests(
    near: Collocates, seeds: list[str], spaces: list[Space], full: list[str], links: Links, options: TimelineOptions
) -> PeriodTests:
    """Test the periods that the options name, or else the first and the last of the `full` ones that use the seeds."""
    grouping, periods = by_period(near.texts, options, []), list(near.texts.periods)
    tally, design = GroupCounts(near, grouping.design), grouping.design
    testable = (near.seed_counts > 0) & (design.unit >= 0)
    using = pd.Series(design.unit[testable]).groupby(design.group[testable]).nunique()
    usable = [period for period in full if using.get(periods.index(period), 0) >= FEWEST_UNITS]
    usable = usable if len(usable) > 1 else full
    first, last = sorted(named_pair(periods, list(options.between) or [usable[0], usable[-1]]))
    vectors = pooled_vectors(spaces, near.texts)
    usage = CollocateScores.of(near, vectors)

    def test(span: tuple[int, int]) -> GroupDifference | TooFewUnits:
        pair, with_words = grouping.between(*span), span == (first, last)
        try:
            return usage.test(pair, options.permutations, options.random_seed, grouping.controls, with_words)
        except TooFewUnits as error:
            return error

    steps = list(pairwise(range(len(periods))))
    spans = list(dict.fromkeys([(first, last), *steps]))
    with ThreadPoolExecutor(2) as pool:
        tested = dict(zip(spans, pool.map(test, spans), strict=True))
    done = {span: found for span, found in tested.items() if isinstance(found, GroupDifference)}
    overall, adjacent = done.get((first, last)), {step[0]: done[step] for step in steps if step in done}
    obstacle = None if overall else f"the texts cannot bear a test. {tested[first, last]}"
    note(*(overall.sample.notes if overall else []))
    too_few = [f"{periods[one]} to {periods[other]}" for one, other in steps if (one, other) not in done]
    if too_few and overall:
        note(f"Too few units use the seeds for a test of {some(too_few)}.")
    found = findings(overall, tally, links, options.show) if overall else None
    checks = SeedChecks.of(overall, tally, seeds, vectors, grouping.controls, options) if overall else None
    return PeriodTests(tally, (periods[first], periods[last]), overall, found, checks, obstacle, adjacent)
