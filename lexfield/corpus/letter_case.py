"""Which uses of a word are plain ones, in lower case: the moon, and not Ban Ki-moon or moon-faced."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexfield.arrays import Integers, Mask
from lexfield.corpus.spans import Uses
from lexfield.corpus.texts import Texts
from lexfield.lexicon.language.language import Language
from lexfield.loaders.corpora.splitting import PAUSE
from lexfield.loaders.corpora.tokenised import Tokenised

SAMPLE = 100_000


@dataclass(frozen=True, eq=False)
class LetterCase:
    """A use counts as lower-case if no capital stands between the spaces on either side of it.

    Where capitals say nothing of names, as in German or in headlines, they are ignored. A piece of a hyphenated
    compound never counts: non-aligned is no use of align, and would give it the context "non". Nor is "non- aligned",
    which is what remains where a line once ended.
    """

    texts: Texts
    language: Language

    def is_lower(self, places: Integers) -> Mask:
        return self.texts.gather(places, self.in_part) > 0

    def in_part(self, number: int, places: Integers | slice) -> Mask:
        """Return whether each of these tokens of one part counts."""
        part, (counts, is_left_open) = self.texts.parts[number], self._runs[number]
        at = part.places[places].astype(np.int64)
        return np.asarray(counts[part.runs[at]] & ~is_left_open[part.runs[at - 1]])

    def kept(self, uses: Uses) -> Uses:
        return uses.take(self.is_lower(uses.first) & self.is_lower(uses.last))

    @cached_property
    def _runs(self) -> list[tuple[Mask, Mask]]:
        """For each part, which of its distinct runs of characters count, and which are words that end in a hyphen."""
        found = []
        for part in self.texts.parts:
            words = _sums(part.in_runs > PAUSE, part.run_starts)
            # Two hyphens together are a dash.
            is_hyphen = np.r_[False, part.spellings == ord("-"), False]
            is_single = is_hyphen[1:-1] & ~is_hyphen[:-2] & ~is_hyphen[2:]
            is_compound = (words > 1) & (_sums(is_single, part.spelling_starts) > 0)
            is_left_open = (words > 0) & np.r_[False, is_single][part.spelling_starts[1:]]
            found.append((self._without_capital(part) & ~is_compound & ~is_left_open, is_left_open))
        return found

    def _without_capital(self, text: Tokenised) -> Mask:
        has_capital = np.array([word != word.lower() for word in text.written])
        lower: Mask = _sums(has_capital[text.in_runs], text.run_starts) == 0
        mostly_lower = lower[text.runs[:: len(text.runs) // SAMPLE + 1]].mean() > 0.5
        return lower if mostly_lower and self.language.capitals_mark_names else np.ones_like(lower)


def _sums(marks: Mask, starts: Integers) -> Integers:
    """Count the marks in each stretch."""
    return np.asarray(np.diff(np.r_[0, np.cumsum(marks)][starts]))
