"""Change between the periods of a series, tested on their texts as groups are."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from lexfield.errors import some
from lexfield.lexicon.fields.fields import Walks
from lexfield.library import Library
from lexfield.loaders.corpora.source import TrainedOn
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.source import digest
from lexfield.options.texts import TimelineOptions
from lexfield.texts.concordance import Line
from lexfield.texts.units import Design, metadata_table, units
from lexfield.texts.usage import Difference, TooFewUnits, Usage, WordVectors

LINES = 2


@dataclass(frozen=True, eq=False)
class PeriodTests:
    """The test of the first period against the last, or what stood in its way, and the tests of adjacent periods."""

    overall: Difference | None = None
    obstacle: str | None = None
    adjacent: dict[int, float] = field(default_factory=dict)
    """p by the place of the earlier period."""
    unit: str | None = None
    usage: Usage | None = None
    design: Design | None = None

    def evidence(self, words: Iterable[str]) -> dict[str, list[Line]]:
        """Return lines for words that passed, from the period that has more of each."""
        if not (self.overall and self.usage and self.design):
            return {}
        sides = self.overall.words.set_index("word")["group"].map(self.design.groups.index)
        return {word: self.usage.lines(word, self.design.group == sides[word], LINES) for word in words}


def period_tests(
    library: Library,
    periods: list[Walks],
    texts: dict[str, Tokenised],
    ends: tuple[int, int],
    options: TimelineOptions,
    notes: list[str],
) -> PeriodTests:
    spaces = [walks.pairing.space for walks in periods]
    if len(texts) < len(periods):
        return PeriodTests(obstacle="the texts are not at hand.")
    if len({space.tagged for space in spaces}) > 1:
        return PeriodTests(obstacle="some periods are tagged and others are not.")
    own, names = [texts[space.name] for space in spaces], [str(space.record.period) for space in spaces]
    period = np.repeat(np.arange(len(own)), [len(text.entries) for text in own])
    ids, files, metadata, _ = zip(*(entry for text in own for entry in text.documents), strict=True)
    unit, unit_name = units(metadata_table(ids, metadata, files), period, options.unit, notes)

    def pool() -> WordVectors:
        trained = TrainedOn(spaces[-1].record).training.train(own, 1)
        return WordVectors.of(trained.tokens, trained.matrix)

    # A period's own vectors have been fitted to its text, and would find it unlike any other.
    name = f"pooled-{digest([space.record.key for space in spaces])[:16]}"
    vectors = spaces[-1].memo.get(name, WordVectors, pool, "Training one space on all the periods, once")
    seeds = [seed.word or seed.text for seed in periods[ends[1]].seeds]
    ranked = {word for walks in periods for word in walks.words}
    usage = Usage.of(own, periods[-1].pairing.wordnet, seeds, vectors, ranked)

    def between(first: int, last: int) -> Design:
        return Design([names[first], names[last]], pd.Index([first, last]).get_indexer(period), unit, unit_name)

    overall, obstacle, adjacent, too_few = None, None, {}, []
    with library.progress.task("Testing change"):
        try:
            overall = usage.test(between(*ends), options.permutations, options.random_seed)
            notes += overall.notes
        except TooFewUnits as error:
            obstacle = f"the texts cannot bear a test. {error}"
        for place in range(len(periods) - 1):
            try:
                known = overall if (place, place + 1) == ends else None
                found = known or usage.test(between(place, place + 1), options.permutations, options.random_seed, False)
                adjacent[place] = found.p_value
            except TooFewUnits:
                too_few.append(f"{names[place]} to {names[place + 1]}")
    if too_few and overall:
        notes.append(f"Too few units use the seeds for a test of {some(too_few)}.")
    return PeriodTests(overall, obstacle, adjacent, unit_name, usage, between(*ends))
