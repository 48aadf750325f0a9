"""Whether groups of documents differ in the words near some seeds or, with no seeds, in their words at large."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield.analysis import permutation_tests
from lexfield.analysis.company import company
from lexfield.analysis.context_change import contrast_size
from lexfield.arrays import Floats, Integers, Mask
from lexfield.corpus.collocates import Collocates
from lexfield.corpus.controls import Controls
from lexfield.corpus.samples import Sample
from lexfield.corpus.units import FEWEST_UNITS, Design
from lexfield.corpus.word_vectors import WordVectors
from lexfield.jobs import one_thread

MOST_COLLOCATES = 300
MOST_KEYWORDS = 3_000
MOST_KEYWORD_UNITS = 500
"""Ten times as many words are tried as keywords, so their units are pooled sooner."""
FEWEST_EXPECTED = 5
"""A word is tried only if the smallest group would have it this often, were all groups alike."""
PER = 1_000
"""Rates are uses in this many words."""


@dataclass(frozen=True, eq=False)
class GroupDifference:
    """What a test found."""

    p_value: float
    estimate: tuple[float, float, float] | None
    """How far apart the groups' contexts are, as `changes` measures it, with its 95% interval."""
    words: pd.DataFrame
    """Every word that was tried, by its `number` among the texts' words, and its `group` by its place in the design."""
    design: Design
    sample: Sample

    @property
    def size(self) -> tuple[float, float, float] | None:
        """The estimate as it is reported. Noise can take it below 0, which no size is."""
        if self.estimate is None:
            return None
        size, low, high = (max(each, 0.0) for each in self.estimate)
        return size, low, high


@dataclass(frozen=True, eq=False)
class CollocateScores:
    """For each document, its counts of every word near the seeds, and of the words that have vectors."""

    counts: sparse.csr_array
    candidates: Mask
    collocates: Collocates
    embedded: "Embedded | None"

    @classmethod
    def of(cls, collocates: Collocates, vectors: WordVectors | None) -> "CollocateScores":
        """Without vectors, which must come from all the texts together, the test is one of keywords."""
        kinds, counts = collocates.kinds, collocates.counts
        if vectors is None:
            return cls(counts, kinds.spelt, collocates, None)
        rows = np.where(collocates.own, -1, vectors.rows(collocates.texts))
        words = np.flatnonzero(rows >= 0)
        embedded = Embedded(words, vectors.matrix[rows[words]], counts[:, words], collocates.texts.bags[:, words])
        return cls(counts, kinds.content & ~collocates.own, collocates, embedded)

    @one_thread()
    def test(
        self,
        design: Design,
        permutations: int,
        random_seed: int,
        controls: Controls | None = None,
        with_words: bool = True,
    ) -> GroupDifference:
        """Test whether the groups differ at all, and in which words. No word passes unless the groups do differ."""
        sizes, most_units = self.counts.sum(axis=1), None if self.embedded else MOST_KEYWORD_UNITS
        sample = Sample.of(design, sizes, controls, most_units)
        cells, counts, sizes = sample.cells, sample.gather @ self.counts, sample.gather @ sizes
        tried = self._tried(counts, sizes, cells) if with_words else np.empty(0, dtype=int)
        rates, chance = counts[:, tried].toarray() / sizes[:, None], counts.sum(axis=0)[tried] / sizes.sum()
        if self.embedded is None:
            counted = permutation_tests.group_contrast(rates, cells, permutations, random_seed, chance=chance)
            p_value = float(counted.p_adjusted.min(initial=1))
            return GroupDifference(p_value, None, _table(counted, tried, "rate", sample), design, sample)
        words, near, whole = self.embedded.words, self.embedded.near, self.embedded.whole
        untried = (self.candidates & with_words)[words] & ~np.isin(words, tried)
        found = company(sample.gather @ near, sample.gather @ whole, self.embedded.vectors, untried)
        counted = permutation_tests.group_contrast(rates, cells, permutations, random_seed, found.vectors, chance)
        tables = [_table(counted, tried, "rate", sample)]
        if len(found.close):
            alike = _table(
                permutation_tests.group_contrast(found.closeness, cells, permutations, random_seed),
                words[found.close],
                "company",
                sample,
            )
            p_adjusted = np.maximum(alike["p_adjusted"], counted.p_value)
            tables.append(alike.assign(p_adjusted=p_adjusted, q=np.nan, rate_change=np.nan))
        size = contrast_size(found.vectors, cells, random_seed)
        return GroupDifference(counted.p_value, size, pd.concat(tables, ignore_index=True), design, sample)

    def _tried(self, counts: sparse.csr_array, sizes: Integers, cells: permutation_tests.Cells) -> Integers:
        """Return the commonest words that several units have. The choice does not look at who has them."""
        uses, spread = counts.sum(axis=0), np.bincount(counts.indices[counts.data > 0], minlength=counts.shape[1])
        smallest = np.bincount(cells.group, sizes).min() / sizes.sum() if cells.values is None else 0.5
        words = np.flatnonzero(self.candidates & (spread >= FEWEST_UNITS) & (uses * smallest >= FEWEST_EXPECTED))
        return words[np.argsort(-uses[words], kind="stable")[: MOST_COLLOCATES if self.embedded else MOST_KEYWORDS]]


@dataclass(frozen=True, eq=False)
class Embedded:
    """The words that have vectors, and each document's counts of them: near the seeds, and in all."""

    words: Integers
    vectors: Floats
    near: sparse.csr_array
    whole: sparse.csr_array


def _table(tested: permutation_tests.Difference, words: Integers, measure: str, sample: Sample) -> pd.DataFrame:
    scale = np.where(tested.spread > 0, tested.spread, np.inf)
    return pd.DataFrame(
        {
            "number": words,
            "group": sample.groups[tested.group],
            "effect": tested.effect / scale,
            "low": tested.low / scale,
            "high": tested.high / scale,
            "p_adjusted": tested.p_adjusted,
            "q": tested.q,
            "t": tested.t,
            "measure": measure,
            "rate_change": PER * tested.effect,
        }
    )
