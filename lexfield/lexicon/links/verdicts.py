"""What a field comes to: whether its seeds belong together, and which of its nearest words the dictionary explains."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.fields.seed_test import coherence_p, strangeness
from lexfield.lexicon.links.links import BORDERLINE, LINKS, Links
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.spelling import only_spelt_alike, sees_spelling
from lexfield.lexicon.links.trails import NONE
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed

VERDICTS = ("definitional", "glossed", "borderline", "associative", "spelt_alike", "unreachable", "unlisted")
LINK_VERDICTS = {link: "glossed" if link in ("defines", "defined_by") else "definitional" for link in LINKS}
_GLOSSED = [place for place, link in enumerate(LINKS) if LINK_VERDICTS[link] == "glossed"]


@dataclass(frozen=True, eq=False)
class Verdicts:
    """Rows are the space's. Each part is computed when it is first read."""

    walks: Walks
    links: Links
    top: int
    random_seed: int

    @cached_property
    def nearest(self) -> Integers:
        """The embedding's top words, nearest first, whether or not the wordnet has them."""
        return self.walks.nearest(self.top)

    def codes(self, rows: Integers) -> Integers:
        """Return each word's verdict as its place in VERDICTS. This is the one place where a verdict is given."""
        kinds = self.links.kinds[rows]
        first_that_holds = {
            "unlisted": self.walks.pairing.senses[rows] == 0,
            "glossed": np.isin(kinds, _GLOSSED),
            "definitional": kinds != NONE,
            "borderline": self.links.borderline[rows],
            "spelt_alike": self.spelt_alike[rows],
            # A glossary has no relations, and so reaches nothing.
            "unreachable": (self.walks.wordnet[rows] == 0) & (len(self.walks.pairing.wordnet.relations) > 0),
        }
        codes = [VERDICTS.index(verdict) for verdict in first_that_holds]
        return np.select(list(first_that_holds.values()), codes, VERDICTS.index("associative")).astype(np.int8)

    def of(self, rows: Integers | list[int]) -> list[str]:
        """Return each word's verdict."""
        return [VERDICTS[code] for code in self.codes(np.asarray(rows, dtype=np.intp)).tolist()]

    @cached_property
    def unlisted(self) -> Integers:
        """The top's words that the wordnet lacks, nearest first."""
        return np.asarray(self.nearest[self.walks.pairing.senses[self.nearest] == 0])

    @property
    def explained(self) -> float | None:
        """The share of the top that has a link."""
        return float(np.mean(self.links.kinds[self.nearest] != NONE)) if self.walks.in_wordnet else None

    @property
    def borderline(self) -> float | None:
        return float(np.mean(self.links.borderline[self.nearest])) if self.walks.in_wordnet else None

    @property
    def explained_by_chance(self) -> float | None:
        return None if self.by_chance is None else float(self.by_chance[:BORDERLINE].sum())

    @property
    def borderline_by_chance(self) -> float | None:
        return None if self.by_chance is None else float(self.by_chance[BORDERLINE])

    @cached_property
    def by_chance(self) -> Floats | None:
        """The share of far words that have each link, and last the share that are borderline.

        Far words are weighted so that they are as frequent, and have as many senses, as the top's.
        """
        rows, bands = self.walks.candidates, _bands(self.walks.pairing)
        near = max(round(RULES.far * len(rows)), self.top)
        if near >= len(rows) or not self.walks.in_wordnet:
            return None
        far = rows[np.argpartition(-self.walks.embedding[rows], near)[near:]]
        size = int(bands.max()) + 1
        wanted, there = np.bincount(bands[self.nearest], minlength=size), np.bincount(bands[far], minlength=size)
        # Top words of a band that has no far word are matched by all far words.
        weights = wanted[bands[far]] / there[bands[far]] + wanted[there == 0].sum() / len(far)
        return np.bincount(self.links.ties[far], weights, BORDERLINE + 1)[: BORDERLINE + 1] / len(self.nearest)

    @cached_property
    def coherence_p(self) -> float | None:
        return coherence_p(self.walks.pairing, self._words, self.random_seed)

    @cached_property
    def spelt_alike(self) -> Mask:
        """Marks the top's words that the dictionary does not tie to the seeds, and that are near for their spelling."""
        pairing, marks = self.walks.pairing, np.zeros(len(self.walks.pairing.space), dtype=bool)
        if sees_spelling(pairing.space):
            suspects = self.nearest[(self.links.ties[self.nearest] == NONE) & (pairing.senses[self.nearest] > 0)]
            marks[only_spelt_alike(self.walks, suspects, np.flatnonzero(self.links.kinds != NONE))] = True
        return marks

    @cached_property
    def astray(self) -> list[Seed]:
        """The seeds that neither the embedding nor the dictionary ties to the others, where those are a field."""
        pairing, words = self.walks.pairing, self._words
        if len(words) < 3:
            return []
        shares = strangeness(pairing, words, self.random_seed)
        # In a tight list, a seed that is only a little closer than a random word stands out too.
        least = min(RULES.stranger, max(RULES.level, RULES.stands_out * sorted(shares.values())[-2]))
        strangers = [seed for seed in self.links.seeds if seed.word and shares[seed.word] > least]
        others = [seed for seed in self.links.seeds if seed.word and shares[seed.word] <= least]
        # Where half of the seeds are strangers, there is no rest for them to pull away from.
        if not 0 < len(strangers) < len(others):
            return []
        if (coherence_p(pairing, [str(s.word) for s in others], self.random_seed) or 1) > RULES.clear_field:
            return []
        links = Links(pairing, others)
        return [seed for seed in strangers if not (seed.lemma and links.has_tie(pairing.wordnet.token(seed.lemma)))]

    @property
    def _words(self) -> list[str]:
        return sorted({seed.word for seed in self.walks.seeds if seed.word})


@derived()
def _bands(pairing: Pairing) -> Integers:
    """Return a number for each word, the same for words of like frequency and number of senses."""
    frequency = pairing.space.frequency
    edges = np.quantile(frequency, np.linspace(0, 1, RULES.frequency_bands + 1)[1:-1])
    by_senses = np.digitize(pairing.senses, RULES.sense_bands)
    return np.asarray(np.digitize(frequency, edges) * (len(RULES.sense_bands) + 1) + by_senses)
