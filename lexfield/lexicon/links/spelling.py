"""Words that are near a seed only for their spelling. That happens in a model which builds words from their pieces."""

from difflib import SequenceMatcher
from itertools import chain, islice
from os.path import commonprefix

import numpy as np

from lexfield.analysis.ranks import highest
from lexfield.arrays import Integers
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.space import Space


def sees_spelling(space: Space) -> bool:
    """Return whether a subword model made the vectors. Training on a corpus never looks inside a word."""
    return space.record.recipe["kind"] in ("model", "endpoint")


def only_spelt_alike(walks: Walks, suspects: Integers, linked: Integers) -> list[int]:
    """Return the suspects that look like a seed, and are not close to what else is known to belong to the field."""
    space, seeds = walks.pairing.space, {seed.word: seed.text for seed in walks.seeds if seed.word}
    best = linked[highest(walks.embedding[linked][None], 2 * RULES.reference_words)[0]] if len(linked) else linked
    known = dict.fromkeys(chain(sorted(seeds), (space.ids[row] for row in best.tolist())))
    by_seed: dict[str, list[int]] = {}
    for row in suspects.tolist():
        if alike := [word for word, text in seeds.items() if look_alike(space.texts[row], text)]:
            by_seed.setdefault(max(alike, key=lambda word: _likeness(space.texts[row], seeds[word])), []).append(row)
    found = []
    for seed, rows in by_seed.items():
        unlike = (word for word in known if word != seed and not look_alike(word, seeds[seed]))
        if reference := list(islice(unlike, RULES.reference_words)):
            closeness = space.vectors @ (np.mean([space.vector(word) for word in reference], axis=0) - space.mean)
            for row in rows:
                # A word that is about one letter from the seed borrows more of its closeness.
                share = RULES.very_close if _likeness(space.texts[row], seeds[seed]) > RULES.one_letter else RULES.close
                found += [row] if np.mean(closeness > closeness[row]) > share else []
    return found


def look_alike(one: str, other: str) -> bool:
    """Return whether two words begin with the same few letters, or rhyme closely.

    >>> look_alike("pearl", "pear"), look_alike("soma", "soar"), look_alike("woman", "worker")
    (True, True, False)
    """
    opening, shorter = len(commonprefix([one, other])), min(len(one), len(other))  # noqa: RUF071
    if opening >= min(RULES.opening, max(len(one), len(other)) / 2):
        return True
    return shorter > RULES.opening and one[-2:] == other[-2:] and _likeness(one, other) >= RULES.rhyme


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()
