"""Rank candidates for a word list by both graphs: their vectors, and what the wordnet says of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexfield.analysis.class_blend import Cloud, filled_in, floored_log, standard
from lexfield.analysis.geometry import unit
from lexfield.arrays import Floats, Integers
from lexfield.lexicon.links.glosses import Mentions
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.synsets import SynsetGraph, shares, with_ancestors
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.wordnet import Wordnet

SUPPORT = 0.5
"""What each other kind of evidence weighs, where the vectors weigh 1."""


@dataclass(frozen=True, eq=False)
class CandidatePool:
    """The words from which candidates are drawn, each once."""

    name: str
    index: dict[str, int]
    vectors: Floats
    pairing: Pairing | None = None
    frequency: Floats | None = None
    """On a logarithmic scale. It is NaN where it is not known."""

    @cached_property
    def words(self) -> list[str]:
        return list(self.index)

    @cached_property
    def rows(self) -> Integers:
        """Each word's row in the pairing's space if the wordnet has it, and else -1. A noun wins over other tags."""
        rows = np.full(len(self.index), -1)
        if self.pairing:
            tokens = self.pairing.space.tokens
            for row in sorted(self.pairing.ranked.tolist(), key=lambda row: tokens[row].pos == "n"):
                rows[self.index[tokens[row].text]] = row
        return rows

    def blend(self, members: Floats, non_members: Floats, links: Links | None, rejected: Integers) -> Floats:
        """Score every word, in standard deviations above the average one.

        `links` starts from the members, and `rejected` has the places of those non-members that are in the pool.
        """
        scores = self._cloud.regress(members, non_members)
        listed = self.rows >= 0
        if links and links.start.nnz and listed.any():
            rows, rejected_rows = self.rows[listed], self.rows[rejected]
            kinds = (
                floored_log(links.walk[rows]),
                _shared_ancestors(links)[rows],
                self._alike_definitions(links, rejected_rows[rejected_rows >= 0])[rows],
            )
            # The wordnet speaks only for the members that it has.
            share = np.mean([bool(seed.chosen) for seed in links.seeds])
            scores = scores + SUPPORT * share * filled_in(np.sum([*map(standard, kinds)], axis=0), listed, scores)
        if self.frequency is not None:
            scores = scores + SUPPORT * standard(np.nan_to_num(self.frequency, nan=float(np.nanmedian(self.frequency))))
        return standard(scores)

    @cached_property
    def _cloud(self) -> Cloud:
        return _cloud(self.pairing, self.vectors) if self.pairing else Cloud.of(self.vectors)

    def _alike_definitions(self, links: Links, rejected: Integers) -> Floats:
        """Score the space's words by how their definitions resemble those of the members' senses."""
        chosen = [(place, sense) for place, seed in enumerate(links.seeds) for sense in seed.chosen]
        places = [place for place, _ in chosen], [sense.synset for _, sense in chosen]
        shape = len(links.seeds), links.start.shape[1]
        own = _definition_vectors(links.pairing, sparse.csr_array(([s.weight for _, s in chosen], places), shape))
        definitions = _definition_cloud(links.pairing)
        return definitions.regress(own[own.any(axis=1)], definitions.vectors[rejected])


@derived()
def _cloud(pairing: Pairing, vectors: Floats) -> Cloud:
    """The pairing only keeps it. The vectors may be more than its own, as with phrases."""
    return Cloud.of(vectors)


@derived()
def _definition_cloud(pairing: Pairing) -> Cloud:
    return Cloud.of(_definition_vectors(pairing, SynsetGraph(pairing).word_to_synset))


def _definition_vectors(pairing: Pairing, senses: sparse.csr_array) -> Floats:
    """For each row of weights on synsets, return the mean vector of the defining words. Rare ones weigh more."""
    mentions, space = Mentions.of(pairing.wordnet), pairing.space
    used, lemmas = np.unique(senses.indices), mentions.lemmas.shape[1]
    held = sparse.csr_array(mentions.lemmas[used], dtype=np.float32)
    held.data = mentions.rarity(held.indices).astype(np.float32)
    words = senses[:, used] @ shares(held @ shares(pairing.spelling[:, :lemmas]).T)
    return unit(sparse.csr_array(words, dtype=np.float32) @ unit(space.vectors - space.mean))


def _shared_ancestors(links: Links) -> Floats:
    """Score the space's words by the classes that they share with the members.

    A class counts by the share of the members that it holds, and by how much that exceeds its share of all words.
    """
    graph = SynsetGraph(links.pairing)
    ancestors = _ancestors(links.pairing.wordnet)
    of_members = (links.start @ ancestors).toarray()[0]
    of_all = (graph.word_to_synset.sum(axis=0) @ ancestors + 1) / len(links.pairing.ranked)
    return np.asarray(graph.word_to_synset @ (ancestors @ (of_members * np.log1p(of_members / of_all))))


@derived()
def _ancestors(wordnet: Wordnet) -> sparse.csr_array:
    """Return a row for each synset, with ones at itself and at everything above it."""
    itself = sparse.eye_array(len(wordnet.synsets), dtype=bool, format="csr")
    return sparse.csr_array(with_ancestors(wordnet, itself), dtype=np.float32)
