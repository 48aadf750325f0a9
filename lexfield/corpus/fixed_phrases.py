"""The fixed phrases that hold much of a word's use, such as security council for security."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import regex

from lexfield.arrays import Integers, Mask
from lexfield.corpus.spans import Uses
from lexfield.corpus.texts import Texts
from lexfield.loaders.corpora.tokenised import END

FEWEST_NAMED = 5
MOST_ADDED = 3
"""How many words a phrase may have besides the one that it was grown from."""
SAME_PHRASE = 0.8
"""A phrase gives way to a longer one that has this share of its uses: territorial integrity, and not territorial."""
QUOTED = 9
_MIX = np.uint64(0x9E3779B97F4A7C15)
_UNBROKEN = regex.compile(r"\W*(\w[\w '\u2019-]*?)(?:['\u2019]s)?\W*")


@dataclass(frozen=True, eq=False)
class Phrase:
    text: str
    """As it is most often written, in lower case."""
    uses: Uses
    holds: Mask
    """Which of the uses that it was grown from lie within it."""


def fixed_phrases(
    texts: Texts, uses: Uses, telling: Mask, least_share: float, group: Integers | None = None
) -> list[Phrase]:
    """Return the phrases that hold this share of the uses, or of those in any one group, the commonest first.

    A phrase may begin and end only with a word of the uses themselves, or with one of the `telling` words.
    """
    group = np.zeros(len(uses), dtype=int) if group is None else group
    found = _frequent(texts, uses, telling, SAME_PHRASE * least_share, group) if len(uses) else {}
    phrases: dict[tuple[int, ...], Phrase] = {}
    for words, (first, holds) in found.items():
        own = Uses(first, first + len(words) - 1)
        if text := wording(texts, own):
            phrases[words] = Phrase(text, own, holds)
    whole = [
        phrase
        for words, phrase in phrases.items()
        if not any(
            _is_part(words, longer) and len(other.uses) >= SAME_PHRASE * len(phrase.uses)
            for longer, other in phrases.items()
        )
    ]
    sizes = np.maximum(np.bincount(group), 1)
    held = [(phrase, np.bincount(group, phrase.holds)) for phrase in whole]
    whole = [phrase for phrase, own in held if ((own >= least_share * sizes) & (own >= FEWEST_NAMED)).any()]
    return sorted(whole, key=lambda phrase: -len(phrase.uses))


def wording(texts: Texts, uses: Uses) -> str | None:
    """Return how a sequence of lemmas is mostly written, or None if that is within a longer compound.

    Aligned countries is no phrase, since it is mostly a piece of non-aligned countries.
    """
    written: Counter[str | None] = Counter()
    some = uses.take(np.arange(0, len(uses), -(-len(uses) // QUOTED)))
    for first, last in zip(some.first.tolist(), some.last.tolist(), strict=True):
        part, offset = texts.part_at(first)
        text, first, last = texts.parts[part], first - offset, last - offset
        match = _UNBROKEN.fullmatch(text.quote(int(text.places[first]), int(text.places[last]), 0)[1].lower())
        is_whole = text.places[first - 1] != text.places[first] and text.places[last] != text.places[last + 1]
        written[match[1] if match and is_whole else None] += 1
    return written.most_common(1)[0][0]


def _frequent(
    texts: Texts, uses: Uses, telling: Mask, least_share: float, group: Integers
) -> dict[tuple[int, ...], tuple[Integers, Mask]]:
    """Return sequences of lemmas, each with the places at which it starts and the uses that it holds."""
    steps = np.arange(MOST_ADDED + 1)[:, None]
    # Every text ends with the end of a passage, so wrapping around joins nothing.
    places = np.array([uses.first - steps, uses.last + steps]) % texts.offsets[-1]
    (left, right), (left_follows, right_follows) = texts.words_at(places), texts.follows_on(places)
    needed = np.maximum(least_share * np.bincount(group), FEWEST_NAMED)
    found: dict[tuple[int, ...], tuple[Integers, Mask]] = {}
    for before in range(MOST_ADDED + 1):
        for after in range(0 if before else 1, MOST_ADDED + 1 - before):
            rows = np.vstack([left[: before + 1], right[: after + 1]])
            fits = left_follows[:before].all(axis=0) & right_follows[1 : after + 1].all(axis=0)
            fits &= (rows != END).all(axis=0)
            fits &= (telling[left[before]] | (before == 0)) & (telling[right[after]] | (after == 0))
            keys = (uses.last - uses.first).astype(np.uint64)
            for row in rows:
                keys = (keys + row.astype(np.uint64)) * _MIX
            kinds = np.unique(keys, return_inverse=True)[1]
            cells, counts = np.unique((kinds * len(needed) + group)[fits], return_counts=True)
            for kind in np.unique(cells[counts >= needed[cells % len(needed)]] // len(needed)):
                holds = (kinds == kind) & fits
                first, last = uses.first[holds] - before, uses.last[holds] + after
                words = tuple(texts.words_at(np.arange(first[0], last[0] + 1)).tolist())
                # Peace and security grows from either of two seeds.
                known_first, known_holds = found.get(words, (first, holds))
                found[words] = np.union1d(known_first, first), known_holds | holds
    return found


def _is_part(words: tuple[int, ...], longer: tuple[int, ...]) -> bool:
    return words != longer and any(longer[start : start + len(words)] == words for start in range(len(longer)))
