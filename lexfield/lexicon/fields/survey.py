"""The field of each of many words, cut down to what an atlas needs of it."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from lexfield.analysis.ranks import highest
from lexfield.analysis.walk import ROUGH_BATCH
from lexfield.arrays import Floats, Integers, Mask
from lexfield.lexicon.fields.fields import fields, roughly
from lexfield.lexicon.links.closeness import Judged
from lexfield.lexicon.links.links import BORDERLINE, LINKS, Links
from lexfield.lexicon.links.senses import choose_for_lists
from lexfield.lexicon.links.synsets import SynsetGraph
from lexfield.lexicon.links.trails import NONE
from lexfield.lexicon.links.verdicts import VERDICTS, Verdicts
from lexfield.lexicon.matching import match
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed

EDGES = 10
"""How many of each word's edges get a verdict."""


@dataclass(frozen=True, eq=False, repr=False)
class Survey:
    """A row for each word that was the one seed of a field. Words are rows of the space, and links places in LINKS.

    Verdicts are places in VERDICTS.
    """

    rows: Integers
    lemmas: Integers
    """The lemma that each word was read as."""
    nearest: Integers
    """The embedding's top words, nearest first."""
    kinds: Integers
    """The link of each of those, or NONE."""
    verdicts: Integers
    by_other_sense: Mask
    """Those that have no link, and are related to a sense of the word that was not chosen."""
    wordnet_ranks: Integers
    """Where the published walk in the wordnet ranks each of the nearest."""
    embedding_top: Integers
    """The embedding's top among the words that the wordnet has, on which the published overlap is measured."""
    wordnet_top: Integers
    by_chance: Floats
    """The share of far words that have each link, and last that are borderline. NaN where no word is far."""
    linked: Integers
    """How many words of the whole space have a link."""
    edge_kinds: Integers
    """The link of each of the word's first neighbours."""
    edge_verdicts: Integers

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(
            *(np.concatenate([getattr(part, field.name) for part in parts]) for field in dataclasses.fields(cls))
        )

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
        return np.asarray(self.by_chance[:, :BORDERLINE].sum(axis=1))

    @cached_property
    def borderline(self) -> Floats:
        return np.asarray(self.having("borderline").mean(axis=1))

    @property
    def borderline_by_chance(self) -> Floats:
        return self.by_chance[:, BORDERLINE]

    @cached_property
    def unlisted(self) -> Floats:
        return np.asarray(self.having("unlisted").mean(axis=1))

    def having(self, *verdicts: str) -> Mask:
        """Mark the nearest words that have one of these verdicts."""
        return np.isin(self.verdicts, [VERDICTS.index(verdict) for verdict in verdicts])

    @cached_property
    def overlap(self) -> Floats:
        pairs = zip(self.embedding_top, self.wordnet_top, strict=True)
        return np.array([len({*near.tolist()}.intersection(top.tolist())) / len(top) for near, top in pairs])

    @cached_property
    def overlap_by_chance(self) -> Floats:
        """The mean overlap of each word's top in the embedding with every other word's top in the wordnet."""
        times = np.bincount(self.wordnet_top.ravel(), minlength=self.embedding_top.max() + 1).astype(np.int32)
        return np.asarray((times[self.embedding_top].mean(axis=1) - self.overlap) / max(len(self.rows) - 1, 1))


def survey(pairing: Pairing, rows: Integers, top: int) -> Survey:
    """Survey those of these words that `field` takes as they are, and that the wordnet has. There may be none."""
    typed = [pairing.space.ids[row] for row in rows.tolist()]
    lists = [seeds for word in typed if (seeds := match(pairing, [word]))[0].lemma and seeds[0].word == word]
    found = [_row(verdicts) for verdicts in rough_verdicts(pairing, lists, top)]
    return Survey(*(np.array([row[field.name] for row in found]) for field in dataclasses.fields(Survey)))


def rough_verdicts(pairing: Pairing, seed_lists: list[list[Seed]], top: int) -> Iterator[Verdicts]:
    """Yield the verdicts of many lists, from walks that stop once their top has settled. Each list needs a lemma."""
    graph = SynsetGraph(pairing, down_people=False)
    for first in range(0, len(seed_lists), ROUGH_BATCH):
        batch = choose_for_lists(pairing, seed_lists[first : first + ROUGH_BATCH])
        starts = sparse.vstack([Links(pairing, seeds).start for seeds in batch])
        by_sense = roughly(graph.walker, starts, Judged.of(graph).readout)
        for walks, walked in zip(fields(pairing, batch, rough=True), by_sense, strict=True):
            yield Verdicts(walks, Links(pairing, walks.seeds, walked), top, 0)


def _row(verdicts: Verdicts) -> dict[str, Any]:
    walks, kinds, nearest = verdicts.walks, verdicts.links.kinds, verdicts.nearest
    pairing, scores = walks.pairing, np.stack([walks.embedding[walks.rows], walks.wordnet[walks.rows]])
    (row,), (seed,) = walks.seed_rows, walks.seeds
    edges = pairing.space.neighbours[row, :EDGES]
    embedding_top, wordnet_top = walks.rows[highest(scores, verdicts.top)].astype(np.int32)
    lower = np.searchsorted(np.sort(scores[1]), walks.wordnet[nearest])
    codes, edge_codes = np.split(verdicts.codes(np.r_[nearest, edges]), [len(nearest)])
    return {
        "rows": row,
        "lemmas": pairing.wordnet.lemma_index[str(seed.lemma)],
        "nearest": nearest.astype(np.int32),
        "kinds": kinds[nearest],
        "verdicts": codes,
        "by_other_sense": [row in verdicts.links.other_senses for row in nearest.tolist()],
        "wordnet_ranks": (len(walks.rows) - lower).astype(np.int32),
        "embedding_top": embedding_top,
        "wordnet_top": wordnet_top,
        "by_chance": np.full(BORDERLINE + 1, np.nan) if verdicts.by_chance is None else verdicts.by_chance,
        "linked": np.count_nonzero(kinds[walks.rows] != NONE),
        "edge_kinds": kinds[edges],
        "edge_verdicts": edge_codes,
    }
