"""How much a field differs between two halves of one period, which is change that means nothing."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from lexfield.analysis.change import shared_top
from lexfield.analysis.neighbours import guest_start, nearest, neighbour_graph
from lexfield.analysis.walk import Walker, one_each
from lexfield.arrays import Floats, Integers
from lexfield.errors import some
from lexfield.jobs import workers
from lexfield.lexicon.fields.fields import Walks
from lexfield.loaders.corpora.phrases import FoundPhrases
from lexfield.loaders.corpora.source import TrainedOn
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.corpora.training import TooLittleText, Training
from lexfield.progress import Progress
from lexfield.store.cache import recall, remember
from lexfield.texts.replicates import train_replicates


@dataclass(frozen=True, eq=False)
class Half:
    """A space trained on half a period, over the period's own words. It is empty if the half was too small."""

    words: list[str]
    neighbours: Integers
    cosines: Floats
    guests: list[str]
    guest_vectors: Floats
    vectors: Floats

    def scores(self, seeds: list[str]) -> pd.Series | None:
        """Return the field's scores by word, or None if this half lacks a seed."""
        if not set(seeds) <= {*self.words, *self.guests}:
            return None
        size, count = self.neighbours.shape
        starts = [
            guest_start(self.vectors, self.guest_vectors[self.guests.index(seed)], count)
            if seed in self.guests
            else one_each([self.words.index(seed)], size)
            for seed in seeds
        ]
        walker = Walker.of(neighbour_graph(self.neighbours, self.cosines, size))
        return pd.Series(walker.walk(sum(starts))[0], self.words)


def noise_floors(
    periods: list[Walks],
    texts: dict[str, Tokenised],
    top: int,
    cluster: str | None,
    progress: Progress,
    notes: list[str],
) -> list[float | None]:
    """Return, for each period, the share of the field's top that its two halves have in common."""
    halves = _halves(periods, texts, cluster, progress)
    floors: list[float | None] = []
    for walks in periods:
        seeds = sorted({seed.word or seed.text for seed in walks.seeds})
        scores = [half.scores(seeds) for half in halves.get(walks.pairing.space.name, [])]
        ranked = [each.reindex(walks.words) for each in scores if each is not None]
        floors.append(shared_top(ranked[0], ranked[1], top) if len(ranked) == 2 else None)
    lacking = [walks.pairing.space.name for walks, floor in zip(periods, floors, strict=True) if floor is None]
    if gone := [name for name in lacking if name not in halves]:
        notes.append(f"No noise floor for {some(gone)}: it needs the corpus, at its path and as it was loaded.")
    if small := [name for name in lacking if name in halves]:
        notes.append(f"No noise floor for {some(small)}: half of the text is too little to train on, or lacks a seed.")
    return floors


def _halves(
    periods: list[Walks], texts: dict[str, Tokenised], cluster: str | None, progress: Progress
) -> dict[str, list[Half]]:
    """Return the halves of every period that has them cached, or whose text is at hand."""
    halves: dict[str, list[Half]] = {}
    waiting, jobs = [], []
    for space in (walks.pairing.space for walks in periods):
        record = space.record
        known = [half for side in (0, 1) if (half := recall(record.fingerprint, f"half-{record.key}-{side}", Half))]
        if len(known) == 2:
            halves[record.name] = known
        elif record.name in texts:
            waiting.append(record)
            training = TrainedOn(record).training
            jobs.append(partial(_train, texts[record.name], training, set(space.ids), record.neighbours))
    if jobs:
        task = progress.task("Training half-periods for the noise floor, once", len(jobs))
        with workers(cluster) as run, task as advance:
            for record, pair in zip(waiting, run(jobs), strict=True):
                for side, half in enumerate(pair):
                    remember(record.fingerprint, f"half-{record.key}-{side}", half)
                halves[record.name] = pair
                advance(1)
    return halves


def _train(text: Tokenised, training: Training, vocabulary: set[str], count: int) -> list[Half]:
    halves = []
    for side in (0, 1):
        half = Half([], np.empty((0, count), np.int32), np.empty((0, count), np.float32), [], np.empty(0), np.empty(0))
        with suppress(TooLittleText):
            trained = train_replicates(text, training, FoundPhrases([], *np.empty((3, 0), dtype=int)), splits=1)
            ids, matrix = np.array(trained.words), trained.vectors[0, side].astype(np.float32)
            inside = np.array([word in vocabulary for word in ids.tolist()])
            if inside.sum() > count:
                own, guests = matrix[inside], matrix[~inside]
                half = Half(ids[inside].tolist(), *nearest(own, count), ids[~inside].tolist(), guests, own)
        halves.append(half)
    return halves
