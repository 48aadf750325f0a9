"""Which uses of a word are plain ones, in lower case: the moon, and not Ban Ki-moon or moon-faced."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexfield.arrays import Integers, Mask
from lexfield.lexicon.language.language import Language
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.corpora.wording import PAUSE
from lexfield.texts.concordance import Uses
from lexfield.texts.joined import Texts

SAMPLE = 100_000


@dataclass(frozen=True, eq=False)
class LetterCase:
    """A use counts as lower-case if no capital stands between the spaces on either side of it.

    Where capitals say nothing of names, as in German or in headlines, they are ignored. A piece of a hyphenated
    compound never counts: non-aligned is no use of align, and would give it the context "non".
    """

    texts: Texts
    language: Language

    @cached_property
    def runs(self) -> list[Mask]:
        """For each part, whether each of its distinct runs of characters counts as lower-case."""
        return [self._of_runs(part) & ~_compounds(part) for part in self.texts.parts]

    def is_lower(self, places: Integers) -> Mask:
        def read(number: int, own: Integers) -> Mask:
            part = self.texts.parts[number]
            return self.runs[number][part.runs[part.places[own]]]

        return self.texts.gather(places, read) > 0

    def kept(self, uses: Uses) -> Uses:
        return uses.take(self.is_lower(uses.first) & self.is_lower(uses.last))

    def _of_runs(self, text: Tokenised) -> Mask:
        has_capital = np.array([word != word.lower() for word in text.written])
        lower: Mask = _sums(has_capital[text.in_runs], text.run_starts) == 0
        mostly_lower = lower[text.runs[:: len(text.runs) // SAMPLE + 1]].mean() > 0.5
        return lower if mostly_lower and self.language.capitals_mark_names else np.ones_like(lower)


def _compounds(text: Tokenised) -> Mask:
    """Mark the distinct runs that have several words and a single hyphen. Two hyphens together are a dash."""
    is_hyphen = np.r_[False, text.spellings == ord("-"), False]
    is_single = is_hyphen[1:-1] & ~is_hyphen[:-2] & ~is_hyphen[2:]
    return (_sums(is_single, text.spelling_starts) > 0) & (_sums(text.in_runs > PAUSE, text.run_starts) > 1)


def _sums(marks: Mask, starts: Integers) -> Integers:
    """Count the marks in each stretch."""
    return np.asarray(np.diff(np.r_[0, np.cumsum(marks)][starts]))
