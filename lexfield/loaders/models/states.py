"""What a model makes of each token of a text."""

from typing import NamedTuple

import numpy as np

from lexfield.arrays import Floats


class TokenStates(NamedTuple):
    """The last layer's states for one of several texts."""

    row: int
    states: Floats
    offsets: list[tuple[int, int]]
    """Where each token starts and ends in the text, in characters."""

    def means(self, span: tuple[int, int]) -> Floats:
        """Return the mean of the tokens that overlap a span, or zeros if none does, and the mean of them all."""
        inside = [place for place, (start, end) in enumerate(self.offsets) if start < span[1] and end > span[0]]
        return np.stack([self.states[inside].sum(axis=0) / max(len(inside), 1), self.states.mean(axis=0)])
