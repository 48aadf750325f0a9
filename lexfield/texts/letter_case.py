"""Which uses of a word are written in lower case: the moon, and not Ban Ki-moon."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexfield.arrays import Integers, Mask
from lexfield.lexicon.language.language import Language
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.texts.concordance import Uses
from lexfield.texts.joined import Texts

SAMPLE = 100_000


@dataclass(frozen=True, eq=False)
class LetterCase:
    """A use counts as lower-case if no capital stands between the spaces on either side of it.

    Where capitals say nothing of names, as in German or in headlines, every use does.
    """

    texts: Texts
    language: Language

    @cached_property
    def runs(self) -> list[Mask]:
        """For each part, whether each of its distinct runs of characters counts as lower-case."""
        return [self._of_runs(part) for part in self.texts.parts]

    def is_lower(self, places: Integers) -> Mask:
        def read(number: int, own: Integers) -> Mask:
            part = self.texts.parts[number]
            return self.runs[number][part.runs[part.places[own]]]

        return self.texts.gather(places, read) > 0

    def kept(self, uses: Uses) -> Uses:
        return uses.take(self.is_lower(uses.first) & self.is_lower(uses.last))

    def _of_runs(self, text: Tokenised) -> Mask:
        has_capital = np.array([word != word.lower() for word in text.written])
        lower: Mask = np.diff(np.r_[0, np.cumsum(has_capital[text.in_runs])][text.run_starts]) == 0
        mostly_lower = lower[text.runs[:: len(text.runs) // SAMPLE + 1]].mean() > 0.5
        return lower if mostly_lower and self.language.capitals_mark_names else np.ones_like(lower)
