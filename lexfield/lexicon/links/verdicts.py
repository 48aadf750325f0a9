"""What a field comes to: whether its seeds belong together, and which of its nearest words the dictionary explains."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from os.path import commonprefix

import numpy as np

from lexfield.analysis.ranks import highest, rank
from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.fields.coherence import coherence_p, strangeness
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.trails import NONE
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed

FAR = 0.25
"""Words beyond this share of the embedding's ranking are unrelated to the seeds: rank 3,000 of 12,000."""
FREQUENCY_BANDS = 5
SENSE_BANDS = (2, 3, 5, 9)
LEVEL = 0.05
STRANGER = 0.2
"""A seed is a stranger if over this share of random words are as close to the other seeds."""
STANDS_OUT = 5
CLOSE = 0.03
"""A word has a reason to be near if it is among this share of all words that are closest to the field's others."""
VERY_CLOSE = 0.004
"""The same for a word that is about one letter from a seed, and so borrows more of its closeness."""
REFERENCE_WORDS = 20


@dataclass(frozen=True, eq=False)
class Verdicts:
    """Rows are the space's. Each part is computed when it is first read."""

    walks: Walks
    links: Links
    top: int
    random_seed: int

    @cached_property
    def nearest(self) -> Integers:
        """The embedding's top words among those that are ranked, nearest first."""
        rows = self.walks.rows
        return rows[np.argsort(rank(self.walks.embedding[rows]))[: self.top]]

    @cached_property
    def unlisted(self) -> Integers:
        """The words that the wordnet lacks and that score as high as the top's, nearest first."""
        scores, lacking = self.walks.embedding, self.walks.pairing.senses == 0
        lacking[self.walks.seed_rows] = False
        rows = np.flatnonzero(lacking & (scores >= scores[self.nearest[-1]]) & (scores > 0))
        return rows[np.argsort(-scores[rows], kind="stable")]

    @property
    def explained(self) -> float | None:
        """The share of the top that has a link."""
        return float(np.mean(self.links.kinds[self.nearest] != NONE)) if self.walks.in_wordnet else None

    @cached_property
    def explained_by_chance(self) -> float | None:
        """The share of far words with a link, where they are as frequent and have as many senses as the top's."""
        weights = self.far_weights
        return None if weights is None else float(weights @ (self.links.kinds != NONE))

    @cached_property
    def far_weights(self) -> Floats | None:
        """A weight for each word, summing to 1, under which the far ones are like the top in frequency and senses."""
        rows, bands = self.walks.rows, _bands(self.walks.pairing)
        near = max(round(FAR * len(rows)), self.top)
        if near >= len(rows) or not self.walks.in_wordnet:
            return None
        far = rows[np.argpartition(-self.walks.embedding[rows], near)[near:]]
        size = int(bands.max()) + 1
        wanted, there = np.bincount(bands[self.nearest], minlength=size), np.bincount(bands[far], minlength=size)
        weights = np.zeros(len(bands))
        # Top words of a band that has no far word are matched by all far words.
        weights[far] = wanted[bands[far]] / there[bands[far]] + wanted[there == 0].sum() / len(far)
        return weights / len(self.nearest)

    @cached_property
    def coherence_p(self) -> float | None:
        return coherence_p(self.walks.pairing, self._words, self.random_seed)

    @cached_property
    def spelt_alike(self) -> Mask:
        """Marks the top's words that have no link, look like a seed, and are not close to the rest of the field."""
        space, marks = self.walks.pairing.space, np.zeros(len(self.walks.pairing.space), dtype=bool)
        unlinked = self.nearest[self.links.kinds[self.nearest] == NONE].tolist()
        for seed in (seed for seed in self.walks.seeds if seed.word):
            if alike := [row for row in unlinked if look_alike(space.texts[row], seed.text)]:
                closeness = self._closeness_apart_from(seed)
                if closeness is not None:
                    shares = [VERY_CLOSE if _likeness(space.texts[row], seed.text) > 0.85 else CLOSE for row in alike]
                    marks[alike] |= closeness[alike] < np.quantile(closeness, 1 - np.array(shares))
        return marks

    @cached_property
    def astray(self) -> list[Seed]:
        """The seeds that neither the embedding nor the dictionary ties to the others, where those are a field."""
        pairing, words = self.walks.pairing, self._words
        if len(words) < 3:
            return []
        shares, strays = strangeness(pairing, words, self.random_seed), []
        # In a tight list, a seed that is only a little closer than a random word stands out too.
        least = min(STRANGER, max(LEVEL, STANDS_OUT * sorted(shares.values())[-2]))
        for seed in (seed for seed in self.links.seeds if seed.word and shares[seed.word] > least):
            others = [other for other in self.links.seeds if other.word != seed.word]
            are_a_field = (coherence_p(pairing, [s.word for s in others if s.word], self.random_seed) or 1) <= LEVEL
            if are_a_field and not (seed.lemma and Links(pairing, others).of(pairing.token(seed.lemma))):
                strays.append(seed)
        return strays

    @property
    def _words(self) -> list[str]:
        return sorted({seed.word for seed in self.walks.seeds if seed.word})

    def _closeness_apart_from(self, seed: Seed) -> Floats | None:
        """Return each word's closeness to what is known to belong to the field and is not spelt like this seed."""
        space, linked = self.walks.pairing.space, np.flatnonzero(self.links.kinds != NONE)
        best = linked[highest(self.walks.embedding[linked][None], 2 * REFERENCE_WORDS)[0]] if len(linked) else linked
        words = [*(word for word in self._words if word != seed.word), *(space.ids[row] for row in best.tolist())]
        known = [word for word in dict.fromkeys(words) if not look_alike(word, seed.text)][:REFERENCE_WORDS]
        if not known:
            return None
        return np.asarray(space.vectors @ (np.mean([space.vector(word) for word in known], axis=0) - space.mean))


def look_alike(one: str, other: str) -> bool:
    """Return whether a subword model may see two words as much the same.

    >>> look_alike("pearl", "pear"), look_alike("soma", "soar"), look_alike("court", "company")
    (True, True, False)
    """
    opening, shorter = len(commonprefix([one, other])), min(len(one), len(other))  # noqa: RUF071
    if opening >= 3 or (opening == 2 and shorter <= 5 and max(len(one), len(other)) <= 6):
        return True
    return shorter > 3 and one[-2:] == other[-2:] and _likeness(one, other) >= 0.75


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()


def _bands(pairing: Pairing) -> Integers:
    """Return a number for each word, the same for words of like frequency and number of senses."""

    def build() -> Integers:
        frequency = pairing.space.frequency
        edges = np.quantile(frequency[pairing.ranked], np.linspace(0, 1, FREQUENCY_BANDS + 1)[1:-1])
        return np.digitize(frequency, edges) * (len(SENSE_BANDS) + 1) + np.digitize(pairing.senses, SENSE_BANDS)

    return pairing.memo.get("bands", np.ndarray, build)
