"""Any statistic of some words' vectors, with its error over texts where the space has replicates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexfield.analysis.half_samples import Estimate
from lexfield.arrays import Floats
from lexfield.lexicon.narrowness import for_audit
from lexfield.lexicon.pairing import Pairing
from lexfield.library import Library
from lexfield.options.replicates import WithIntervals
from lexfield.texts.replicates import Halved, Replicates, replicates_of


@dataclass(frozen=True, eq=False)
class Gauge:
    """A space that is ready for an audit. `prepare` centres its vectors if they need it."""

    pairing: Pairing
    prepare: Callable[[Floats], Floats]
    replicates: Replicates | None

    @classmethod
    def of(cls, library: Library, pairing: Pairing, options: WithIntervals, note: Callable[[str], None]) -> "Gauge":
        replicates = None if options.no_intervals else replicates_of(library, pairing, options, note)
        return cls(pairing, for_audit(pairing.space, note), replicates)

    @property
    def halved(self) -> Halved | None:
        return self.replicates.halved if self.replicates else None

    def vectors(self, ids: Sequence[str]) -> Floats:
        space = self.pairing.space
        # One request fetches all of the guests.
        space.having(list(ids))
        return self.prepare(np.array([space.vector(word) for word in ids]))

    def estimate(self, statistic: Callable[..., Floats | float], *lists: Sequence[str]) -> Estimate:
        """Apply a statistic to the vectors of these lists of words."""
        value = np.asarray(statistic(*map(self.vectors, lists)))
        return Estimate.of(value, self.replicates.measure(statistic, *lists) if self.replicates else None)

    def counts(self, ids: Sequence[str]) -> pd.Series:
        """Return each word's uses in the corpus, where they are known."""
        space, replicates = self.pairing.space, self.replicates
        index, counts = (replicates.index, replicates.counts) if replicates else (space.index, space.counts)
        return pd.Series([counts[index[word]] or None if word in index else None for word in ids], dtype="Int64")
