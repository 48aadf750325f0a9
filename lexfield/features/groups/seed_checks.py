"""What a difference near some seeds is set beside: any word's, and the use of the seeds themselves."""

from dataclasses import dataclass

import pandas as pd

from lexfield.corpus.any_word import Baseline, like_words, sizes_near
from lexfield.corpus.controls import Controls
from lexfield.corpus.findings import GroupCounts
from lexfield.corpus.group_tests import GroupDifference
from lexfield.corpus.seed_use import Frequency, SeedTests, counts_by_seed
from lexfield.corpus.word_vectors import WordVectors
from lexfield.options.text_options import PermutesUnits


@dataclass(frozen=True, eq=False)
class SeedChecks:
    baseline: Baseline | None
    """None if there is no size, or the texts have too few other words."""
    frequency: Frequency | None
    shares: pd.DataFrame

    @classmethod
    def of(
        cls,
        test: GroupDifference,
        counted: GroupCounts,
        seeds: list[str],
        vectors: WordVectors,
        controls: Controls | None,
        options: PermutesUnits,
    ) -> "SeedChecks":
        """`counted` has the groups for which counts are shown: all of a series' periods, or a trend's halves."""
        near, design, seed = counted.collocates, test.design, options.random_seed
        counts, baseline = counts_by_seed(near, seeds), None
        if test.estimate:
            sides = counted if design.values is not None else GroupCounts(near, design)
            draws = like_words(near, sides.total(counts).T, sides.design, seed)
            baseline = Baseline.of(test.estimate[0], sizes_near(near.texts, draws, vectors, design, controls, seed))
        tests = SeedTests(design, controls, options.permutations, seed)
        return cls(baseline, tests.frequency(counted), tests.shares(counted, seeds, counts))
