"""The wordnet's pairs of opposites that run along a dimension, as further seeds for its two sides."""

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield.analysis.geometry import unit
from lexfield.arrays import Floats
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing

MAIN_SENSE = 0.3
"""A word's antonyms count only in a sense that has this share of its lemma's uses."""
STANDS_OUT = 3
"""A pair is offered if its cosine with the axis is this many times the typical one of two unrelated words."""
MOST_OFFERED = 6


def further_poles(pairing: Pairing, vectors: Floats, axis: Floats, poles: tuple[list[str], list[str]]) -> pd.DataFrame:
    """Return the pairs whose difference is most nearly parallel to the axis, with each word on its own side of it."""
    pairs, ids = np.column_stack(opposed_words(pairing).nonzero()), pairing.space.ids
    positions = vectors @ axis.astype(np.float32)
    pairs = pairs[(positions[pairs[:, 0]] > 0) & (positions[pairs[:, 1]] < 0)]
    cosines = unit(vectors[pairs[:, 0]] - vectors[pairs[:, 1]]) @ unit(axis)
    unrelated = unit(vectors - np.roll(vectors, len(vectors) // 2, axis=0)) @ unit(axis).astype(np.float32)
    least = STANDS_OUT * np.sqrt(np.mean(unrelated**2))
    offered: list[tuple[str, str, float]] = []
    seeds, used = {*poles[0], *poles[1]}, set[str]()
    for place in np.argsort(-cosines, kind="stable"):
        if cosines[place] < least or len(offered) == MOST_OFFERED:
            break
        first, second = (ids[row] for row in pairs[place])
        if not {first, second} <= seeds and used.isdisjoint((first, second)):
            offered.append((first, second, float(cosines[place])))
            used |= {first, second}
    return pd.DataFrame(offered, columns=["seed", "versus", "cosine"])


@derived()
def opposed_words(pairing: Pairing) -> sparse.csr_array:
    """Return a row for each word, with an entry for each of its antonyms."""
    wordnet = pairing.wordnet
    main_senses = sparse.csr_array(wordnet.members.T >= MAIN_SENSE, dtype=float)
    word_to_synset = pairing.spelling[:, : len(wordnet.lemmas)] @ main_senses
    opposed = word_to_synset @ wordnet.related("ANTONYM") @ word_to_synset.T
    return sparse.csr_array(opposed + opposed.T)
