"""How well a field repeats in the replicates of its space."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lexfield.analysis.change import shared_top
from lexfield.analysis.half_samples import SPLITS
from lexfield.analysis.neighbours import nearest, neighbour_graph
from lexfield.analysis.walk import Walker
from lexfield.arrays import Floats
from lexfield.corpus.replicates import Replicates, ReplicateUnits, replicates_of
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Guests, Space
from lexfield.library import Library
from lexfield.notes import note
from lexfield.options.text_options import Repeats, TimelineOptions

TOLERANCE = 1e-3
"""Walks stop at this relative change in every word's score, which is far less than two halves differ by."""


@dataclass(frozen=True, eq=False)
class Repetition:
    """A field, in each half of each split of the texts."""

    halved: ReplicateUnits
    replicates: int
    top: int
    overlap: float
    """The share of the top that the two halves of a split have in common, on average."""
    kept: pd.Series
    """For each word of the space, the share of the replicates that have it in their top."""
    steady: list[str]
    """The words of the field's own top that most replicates have in theirs."""

    def describe(self) -> str:
        return (
            f"Two halves of the texts have {self.overlap:.0%} of their nearest {self.top:,} words in common. Of this "
            f"field's nearest {self.top:,}, {len(self.steady):,} are among the nearest in most of {self.replicates} "
            f"halves; the others may not be found in other texts. The halves are of {self.halved.describe()}."
        )

    def record(self) -> dict[str, object]:
        return {"replicates": self.replicates, "overlap": self.overlap, "steady": self.steady} | vars(self.halved)


def repetition(library: Library, walks: Walks, top: int, options: Repeats) -> Repetition | None:
    """Walk a field in its space's replicates, if it has any."""
    space = walks.pairing.space
    if not (replicates := replicates_of(library, walks.pairing, options)):
        return None
    tops = np.zeros((2 * SPLITS, len(space)), dtype=bool)
    with library.progress.task("Walking in each half", len(tops)) as advance:
        for half, in_top in enumerate(tops):
            if (scores := _scores(walks, replicates, half)) is not None:
                in_top[replace(walks, walked=(scores, np.nan_to_num(scores))).nearest(top)] = True
                # A word that the walk never reaches may fill up a top, but is not kept by it.
                in_top &= scores > 0
            advance(1)
    kept, overlap = tops.mean(axis=0), float((tops[::2] & tops[1::2]).sum() / SPLITS / top)
    steady = [space.ids[row] for row in walks.nearest(top) if kept[row] > 0.5]
    return Repetition(replicates.halved, len(tops), top, overlap, pd.Series(kept, space.ids), steady)


def noise_floor(library: Library, walks: Walks, options: TimelineOptions) -> float | None:
    """Return the share of a field's top that two halves of its period have in common. One split is enough for that."""
    space = walks.pairing.space
    if (replicates := replicates_of(library, walks.pairing, options, splits=1)) is None:
        return None
    first, second = (_scores(walks, replicates, half) for half in (0, 1))
    if first is None or second is None:
        note(f"No noise floor for {space.name}: half of its texts lack the seeds.")
        return None
    return shared_top(pd.Series(first[walks.rows]), pd.Series(second[walks.rows]), options.top)


def _scores(walks: Walks, replicates: Replicates, half: int) -> Floats | None:
    """Return the field's scores in one half, with NaN for the words that it lacks, or None if it has no seed."""
    space, trained = walks.pairing.space, replicates.vectors[divmod(half, 2)]

    def vectors_of(ids: list[str]) -> Floats:
        rows = replicates.rows(ids)
        return np.asarray(trained[rows].astype(np.float32) * (rows >= 0)[:, None])

    def guests(ids: list[str] | None) -> dict[str, Floats]:
        return dict(zip(ids or [], vectors_of(ids or []), strict=True))

    vectors = vectors_of(space.ids)
    walker = _walker(space, vectors, space.record.neighbours)
    seeds = [seed for seed in walks.seeds if seed.word and vectors_of([seed.word]).any()]
    if not seeds:
        return None
    # A guest starts from its neighbours in this half.
    own = replace(space, vectors=vectors, guests=Guests(guests))
    start = Walks(Pairing(walks.pairing.wordnet, own), seeds).embedding_start
    return np.where(vectors.any(axis=1), walker.walk(start, tolerance=TOLERANCE)[0], np.nan)


@derived()
def _walker(space: Space, vectors: Floats, neighbours: int) -> Walker:
    """The space only keeps it."""
    return Walker.of(neighbour_graph(*nearest(vectors, neighbours), len(vectors)))
