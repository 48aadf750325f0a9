"""Entries that are more than words, such as #metoo, 1,000, C++ and emoji. They are found in the written text."""

import re
from collections import defaultdict

import numpy as np
import regex

from lexfield.arrays import Integers
from lexfield.corpus.spans import Uses
from lexfield.lexicon.dictionary import is_pattern, matching
from lexfield.lexicon.language.language import Language
from lexfield.loaders.corpora.tags import untagged
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.words import spelling

_EMOJI = regex.compile(r"(?=\p{Extended_Pictographic}|\p{Regional_Indicator})\X")
_SHOWN_AS_EMOJI = "\ufe0f"
"""It chooses a look for the character before it, and keyboards differ on whether they add it."""
_SYMBOL = regex.compile(r"[^\w'*?-]")


class Symbols:
    """An emoji is found wherever it stands. Any other entry is a whole run, but for the punctuation round it."""

    def __init__(self, text: Tokenised, language: Language) -> None:
        self._text, self._language = text, language
        self._by_mark: dict[str, dict[str, list[int]]] = {}

    def uses(self, entry: str) -> tuple[Uses, Integers]:
        """Return the uses of an entry that has no space, with the place of each one's run."""
        entry, text = entry.replace(_SHOWN_AS_EMOJI, ""), self._text
        known = self._runs_with(next(iter(_SYMBOL.findall(entry)), entry[:1]))
        spellings = matching(entry, sorted(known)) if is_pattern(entry) else [entry]
        # A run is listed as often as it has the entry.
        runs, times = np.unique([run for each in spellings for run in known.get(each, [])], return_counts=True)
        places = text.run_index.places_of(runs.tolist()) if len(runs) else np.empty(0, dtype=np.int64)
        is_emoji = bool(_EMOJI.fullmatch(entry))
        if is_emoji:
            places = np.repeat(places, times[np.searchsorted(runs, text.runs[places])])
        first, after = (np.searchsorted(text.places, places.astype(np.uint32), side) for side in ("left", "right"))
        return Uses(after if is_emoji else first, after - 1, places), places

    def _runs_with(self, mark: str) -> dict[str, list[int]]:
        """Return the distinct runs that have a character, under each entry that they would be a use of."""
        if mark not in self._by_mark:
            text, found = self._text, defaultdict(list)
            starts = [match.start() for match in re.finditer(re.escape(mark.encode()), text.spellings.data)]
            runs = np.unique(np.searchsorted(text.spelling_starts, starts, "right") - 1).tolist() if mark else []
            for run, spelt in zip(runs, text.spelt(runs), strict=True):
                whole = self._language.lower(spelling(untagged(spelt) if text.tagged else spelt))
                whole = whole.replace(_SHOWN_AS_EMOJI, "")
                inner = whole.lstrip('("\u201c[').rstrip(',;:!?)"\u201d]')
                emoji = [] if whole.isascii() else _EMOJI.findall(whole)
                for entry in [*({whole, inner, inner.rstrip(".")} - set(emoji)), *emoji]:
                    found[entry].append(run)
            self._by_mark[mark] = found
        return self._by_mark[mark]
