"""From coded lines to each sense's share, in all and in each group, and to a test of the groups."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lexfield.analysis import drawing
from lexfield.analysis.permutation_tests import group_contrast
from lexfield.analysis.sense_models import Classifier
from lexfield.analysis.sense_shares import Stratum, differ_in_corpus, shares
from lexfield.arrays import Floats, Integers
from lexfield.corpus.grouping import Grouping
from lexfield.corpus.samples import FEWEST_CONTEXT, Sample
from lexfield.features.uses.coding import Coding
from lexfield.features.uses.population import Population
from lexfield.features.uses.use_points import Points
from lexfield.notes import note


@dataclass(frozen=True, eq=False)
class RandomLines:
    """The lines that count as a random sample, coded or passed over: of the whole, and of each group."""

    labels: Integers
    """The sense of every use, or -1."""
    whole: Integers
    by_group: list[Integers]

    @classmethod
    def of(cls, population: Population, coding: Coding) -> "RandomLines":
        labels = np.full(len(population.uses), -1)
        labels[coding.coded] = coding.labels
        whole, *by_group = (
            drawing.random_part(each, labels >= 0) for each in (coding.draw.whole, *coding.draw.by_group)
        )
        return cls(labels, whole, by_group)

    @property
    def is_by_group(self) -> bool:
        """Whether the lines were drawn group by group, so that the whole is best estimated from its groups."""
        return len(self.coded_among(np.concatenate(self.by_group))) > len(self.coded_among(self.whole))

    @property
    def used(self) -> Integers:
        return np.concatenate(self.by_group) if self.is_by_group else self.whole

    @property
    def needed(self) -> Integers:
        """The uses that must be read for the estimates."""
        return np.concatenate([np.flatnonzero(self.labels >= 0), self.whole, *self.by_group])

    def coded_among(self, uses: Integers) -> Integers:
        return uses[self.labels[uses] >= 0]


@dataclass(frozen=True)
class GroupTest:
    p_adjusted: list[float]
    """For each sense, and adjusted for their number."""
    sample: Sample


@dataclass(frozen=True, eq=False)
class Estimator:
    population: Population
    coding: Coding
    random: RandomLines
    read: Integers
    """The uses that were read as a sample of all. `points` has the coded ones too."""
    points: Points

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier.of(self.points.of(self.coding.coded), self.coding.labels, len(self.coding.senses))

    def accuracy(self) -> tuple[float, float]:
        """Return how often the classifier is right on random lines, and how often their commonest sense would be."""
        lines = self.random.coded_among(self.random.used)
        labels = self.random.labels[lines]
        guessed = self.classifier.held_out_scores[np.searchsorted(self.coding.coded, lines)].argmax(axis=1)
        return float((guessed == labels).mean()), float(np.bincount(labels).max() / len(lines))

    @cached_property
    def groups(self) -> dict[int, Stratum]:
        """The groups that have any uses."""
        return {
            group: Stratum(
                len(self.coding.draw.by_group[group]),
                len(read),
                self._predicted(read).mean(axis=0),
                self._predicted(self.random.by_group[group]),
                self.random.labels[self.random.by_group[group]],
            )
            for group, read in enumerate(self._read_by_group)
            if len(read)
        }

    @cached_property
    def whole(self) -> list[Stratum]:
        groups = list(self.groups.values())
        if self.random.is_by_group:
            return groups
        sizes, read = np.array([(each.size, each.read) for each in groups]).T
        weights, lines = sizes / sizes.sum(), self.random.whole
        predicted = weights @ np.array([each.predicted for each in groups])
        # Groups were read at different rates, which is worth a plain random sample of this size.
        as_if_read = float(1 / (weights**2 @ (1 / read)))
        return [Stratum(int(sizes.sum()), as_if_read, predicted, self._predicted(lines), self.random.labels[lines])]

    def test(self, grouping: Grouping, permutations: int, random_seed: int) -> GroupTest:
        """Test whether the groups differ both in this corpus and over its units. Raises TooFewUnits.

        The first can be in doubt since few lines were coded, and the second since few people wrote them.
        """
        totals, sizes = self._by_document()
        design = replace(grouping.counted, group=np.where(sizes > 0, grouping.counted.group, -1))
        # Sample leaves out a unit with few words of context, whereas here one use is enough.
        sample = Sample.of(design, FEWEST_CONTEXT * sizes, grouping.controls)
        note(*sample.notes)
        weights = sample.gather @ sizes
        cells = replace(sample.cells, weight=weights.astype(float))
        over_units = group_contrast(
            sample.gather @ totals / weights[:, None], cells, permutations, random_seed
        ).p_adjusted
        senses = len(self.coding.senses)
        # Of two senses, one's share gives the other's, so they are one question.
        in_corpus = differ_in_corpus([shares([self.groups[group]]) for group in sample.groups])
        in_corpus = np.minimum(in_corpus * (senses if senses > 2 else 1), 1)
        return GroupTest(np.maximum(over_units, in_corpus).tolist(), sample)

    def _by_document(self) -> tuple[Floats, Integers]:
        """Return each document's estimated uses of each sense, and the uses that were read in it.

        A coded line's error stands for those of all the lines that it was drawn from.
        """
        documents, count = self.population.documents, len(self.population.texts.lengths)
        totals, sizes = np.zeros((count, len(self.coding.senses))), np.zeros(count, dtype=int)
        for group, stratum in self.groups.items():
            if stratum.coded:
                read, coded = self._read_by_group[group], self.random.coded_among(self.random.by_group[group])
                np.add.at(sizes, documents[read], 1)
                np.add.at(totals, documents[read], self._predicted(read))
                np.add.at(totals, documents[coded], stratum.errors * len(read) / len(coded))
        return totals, sizes

    @cached_property
    def _read_by_group(self) -> list[Integers]:
        group = self.population.group[self.read]
        return [np.union1d(self.read[group == each], lines) for each, lines in enumerate(self.random.by_group)]

    def _predicted(self, uses: Integers) -> Floats:
        """Return each sense's probability. Those of a coded line were made without its label."""
        predicted, coded = self.classifier.probabilities(self.points.of(uses)), self.random.labels[uses] >= 0
        predicted[coded] = self.classifier.held_out_probabilities[np.searchsorted(self.coding.coded, uses[coded])]
        return predicted
