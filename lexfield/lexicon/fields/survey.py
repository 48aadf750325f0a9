"""The field of each of many words, cut down to what an atlas needs of it."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from lexfield.analysis.ranks import highest
from lexfield.analysis.walk import ROUGH_BATCH, Readout, Walker
from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.links.links import LINKS, Links
from lexfield.lexicon.links.senses import choose_for_lists
from lexfield.lexicon.links.thesaurus import Thesaurus
from lexfield.lexicon.links.trails import NONE
from lexfield.lexicon.links.verdicts import Verdicts
from lexfield.lexicon.matching import match
from lexfield.lexicon.pairing import Pairing

EDGES = 10
"""How many of each word's edges get a verdict."""


@dataclass(frozen=True, eq=False, repr=False)
class Survey:
    """A row for each word that was the one seed of a field. Words are rows of the space, and links places in LINKS."""

    rows: Integers
    lemmas: Integers
    """The lemma that each word was read as."""
    nearest: Integers
    """The embedding's top words, nearest first."""
    kinds: Integers
    """The link of each of those, or NONE."""
    spelt_alike: Mask
    wordnet_ranks: Integers
    """Where the published walk in the wordnet ranks each of the nearest."""
    wordnet_top: Integers
    by_chance: Floats
    """A column for each link, with the share of far words that have it. NaN where no word is far."""
    linked: Integers
    """How many words of the whole space have a link."""
    edge_kinds: Integers
    """The link of each of the word's first neighbours."""
    edge_reachable: Mask
    edge_spelt_alike: Mask

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    @property
    def top(self) -> int:
        return int(self.nearest.shape[1])

    @cached_property
    def by_link(self) -> Floats:
        """A column for each link, with the share of the top that has it."""
        return np.column_stack([(self.kinds == kind).mean(axis=1) for kind in range(len(LINKS))])

    @property
    def explained(self) -> Floats:
        return np.asarray((self.kinds != NONE).mean(axis=1))

    @property
    def explained_by_chance(self) -> Floats:
        return np.asarray(self.by_chance.sum(axis=1))

    @cached_property
    def overlap(self) -> Floats:
        pairs = zip(self.nearest, self.wordnet_top, strict=True)
        return np.array([len({*near.tolist()}.intersection(top.tolist())) / self.top for near, top in pairs])

    @cached_property
    def overlap_by_chance(self) -> Floats:
        """The mean overlap of each word's top in the embedding with every other word's top in the wordnet."""
        times = np.bincount(self.wordnet_top.ravel(), minlength=self.nearest.max() + 1).astype(np.int32)
        return np.asarray((times[self.nearest].mean(axis=1) - self.overlap) / max(len(self.rows) - 1, 1))


def survey(pairing: Pairing, rows: Integers, top: int) -> Survey:
    """Survey those of these words that `field` takes as they are, and that the wordnet has. There may be none."""
    typed = [pairing.space.ids[row] for row in rows.tolist()]
    lists = [seeds for word in typed if (seeds := match(pairing, [word]))[0].lemma and seeds[0].word == word]
    found, thesaurus = [], Thesaurus(pairing)
    for first in range(0, len(lists), ROUGH_BATCH):
        batch = choose_for_lists(pairing, lists[first : first + ROUGH_BATCH])
        walks = [Walks(pairing, seeds) for seeds in batch]
        scores = (
            _walked(pairing.wordnet.walker, [own.wordnet_start for own in walks], pairing.readout),
            _walked(pairing.space.walker, [own.embedding_start for own in walks], None),
            _walked(thesaurus.walker, [Links(pairing, seeds).start for seeds in batch], thesaurus.readout),
        )
        for seeds, in_wordnet, in_space, by_sense in zip(batch, *scores, strict=True):
            walked = Walks(pairing, seeds, (in_wordnet, in_space))
            found.append(_row(Verdicts(walked, Links(pairing, seeds, by_sense), top, 0)))
    return Survey(*(np.array([row[field.name] for row in found]) for field in fields(Survey)))


def _walked(walker: Walker, starts: list[sparse.csr_array], readout: Readout | None) -> Floats:
    (scores,) = walker.rough(sparse.vstack(starts), readout, lambda rows, scores: scores)
    return scores


def _row(verdicts: Verdicts) -> dict[str, Any]:
    walks, kinds, nearest = verdicts.walks, verdicts.links.kinds, verdicts.nearest
    pairing, in_wordnet, weights = walks.pairing, walks.wordnet[walks.rows], verdicts.far_weights
    (row,), (seed,) = walks.seed_rows, walks.seeds
    edges, linked = pairing.space.neighbours[row, :EDGES], np.flatnonzero(kinds != NONE)
    lower = np.searchsorted(np.sort(in_wordnet), walks.wordnet[nearest])
    return {
        "rows": row,
        "lemmas": pairing.wordnet.lemma_index[str(seed.lemma)],
        "nearest": nearest.astype(np.int32),
        "kinds": kinds[nearest],
        "spelt_alike": verdicts.spelt_alike[nearest],
        "wordnet_ranks": (len(in_wordnet) - lower).astype(np.int32),
        "wordnet_top": walks.rows[highest(in_wordnet[None], verdicts.top)[0]].astype(np.int32),
        "by_chance": (
            np.full(len(LINKS), np.nan) if weights is None else np.bincount(kinds[linked], weights[linked], len(LINKS))
        ),
        "linked": np.count_nonzero(linked != row),
        "edge_kinds": kinds[edges],
        "edge_reachable": walks.wordnet[edges] > 0,
        "edge_spelt_alike": verdicts.spelt_alike[edges],
    }
