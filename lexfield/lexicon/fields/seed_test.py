"""Whether a list of words is a field in a space."""

import numpy as np

from lexfield.analysis import coherence
from lexfield.arrays import Floats, Integers
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Space
from lexfield.words import Token


def coherence_p(pairing: Pairing, words: list[str], random_seed: int) -> float | None:
    """Return how often as many random words of like frequency are as close together. One word has no such test."""
    distinct = sorted(set(words))
    if len(distinct) < 2:
        return None
    return coherence.coherence(
        _vectors(pairing, distinct), pairing.space.vectors, _stand_ins(pairing, distinct, random_seed)
    )


def strangeness(pairing: Pairing, words: list[str], random_seed: int) -> dict[str, float]:
    """Return, for each word, how often a random one of like frequency is as close to the others."""
    space, distinct = pairing.space, sorted(set(words))
    lists = _stand_ins(pairing, distinct, random_seed)
    shares = coherence.strangeness(_vectors(pairing, distinct), space.vectors, space.mean, lists)
    return dict(zip(distinct, shares.tolist(), strict=True))


def _vectors(pairing: Pairing, words: list[str]) -> Floats:
    return np.array([pairing.space.vector(word) for word in words])


@derived()
def _by_frequency(space: Space) -> Integers:
    return np.argsort(space.frequency, kind="stable")


def _stand_ins(pairing: Pairing, words: list[str], random_seed: int) -> Integers:
    space = pairing.space
    order = _by_frequency(space)

    def frequency(word: str) -> float:
        if word in space.index:
            return float(space.frequency[space.index[word]])
        return pairing.wordnet.language.frequency((Token.of(word).text if space.tagged else word).lower())

    ordered, own = space.frequency[order], [frequency(word) for word in words]
    places = (np.searchsorted(ordered, own, side="left") + np.searchsorted(ordered, own, side="right")) // 2
    return coherence.stand_ins(order, places, random_seed)
