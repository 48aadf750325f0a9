"""How much a field owes to each seed, by leaving each one out."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexfield.analysis.ranks import Ranking, rank
from lexfield.arrays import Floats, Mask

OWN_WORDS = 20
NEARBY_SHARE = 0.05
PULL = 0.5


def seed_weights(nodes: list[str | None]) -> Floats:
    """Spread a walk's start evenly over the distinct nodes that seeds have in one graph.

    >>> seed_weights(["judge", None, "judge", "law"]).tolist()
    [0.25, 0.0, 0.25, 0.5]
    """
    repeats = Counter(node for node in nodes if node)
    return np.array([1 / (len(repeats) * repeats[node]) if node else 0.0 for node in nodes])


@dataclass(frozen=True, eq=False)
class SeedWalks:
    """One graph's walk from each seed, over the ranked words. A seed that the graph lacks has no node and zeros."""

    nodes: list[str | None]
    scores: Floats
    at_seeds: Floats | None = None
    """The same walks' scores at the seeds' own nodes."""

    @property
    def weights(self) -> Floats:
        return seed_weights(self.nodes)

    def total(self) -> Floats:
        """Return the field's scores."""
        # Row by row rather than through BLAS, whose order of adding depends on its threads.
        return np.asarray(np.einsum("i,ij->j", self.weights, self.scores))

    @cached_property
    def others(self) -> Floats:
        """For each seed, the field's scores without it."""
        return self._without_each(self.scores)

    def bypassing(self, seed: int) -> Floats:
        """Return the other seeds' scores, less what they gain by walking through this one.

        From girl, the walk reaches gallon only by way of gal. Once there it goes on exactly as gal's own walk does.
        """
        if self.at_seeds is None:
            return np.asarray(self.others[seed])
        arrives = self._arrivals[seed] / self.at_seeds[seed, seed]
        return np.asarray(np.maximum(self.others[seed] - arrives * self.scores[seed], 0))

    @cached_property
    def _arrivals(self) -> Floats:
        """Each seed's score in the other seeds' walk."""
        assert self.at_seeds is not None
        return self._without_each(self.at_seeds).diagonal()

    def _without_each(self, values: Floats) -> Floats:
        """Given a row for each seed, return for each the weighted mean of the other seeds' rows.

        It is the sum of the rows before and the rows after. Taking a row from the total would lose the small scores.
        """
        repeats = Counter(node for node in self.nodes if node)
        is_sole = np.array([node is not None and repeats[node] == 1 for node in self.nodes])
        weighted, others = self.weights[:, None] * values, np.zeros(values.shape)
        np.cumsum(weighted[:-1], axis=0, out=others[1:])
        others[:-1] += np.cumsum(weighted[:0:-1], axis=0)[::-1]
        others[is_sole] *= len(repeats) / max(len(repeats) - 1, 1)
        # A node that two seeds share stays when one of them goes.
        others[~is_sole] += weighted[~is_sole]
        return others


@dataclass(frozen=True, eq=False)
class Influence:
    """NaN stands where there is nothing to measure."""

    stability: Floats
    """For each word, the share of runs that keep it in its list, or else in the embedding's top."""
    wordnet: Floats
    """For each seed, the share of WordNet's top words that leave with it."""
    embedding: Floats
    support: Floats
    """For each seed, the share, by score, of its own nearest words in WordNet that the other seeds also come near."""

    @property
    def unsupported(self) -> Mask:
        """Mark seeds with under half the support that the list's median seed has."""
        known = self.support[~np.isnan(self.support)]
        return self.support < (PULL * np.median(known) if len(known) > 2 else 0)


def leave_one_out(
    wordnet: SeedWalks, embedding: SeedWalks, field: Ranking, divisor: Floats | float, top: int, length: int
) -> Influence:
    """Rank the field again without each seed. WordNet's scores are divided by `divisor`, as the field's were."""
    seeds, words = wordnet.scores.shape
    kept, runs = np.zeros(words), 0
    lost_wordnet, lost_embedding, support = np.full((3, seeds), np.nan)
    for seed, others in enumerate(zip(wordnet.others, embedding.others, strict=True)):
        if not (others[0].any() and others[1].any()):
            continue
        run, runs = Ranking.of(others[0] / divisor, others[1], length), runs + 1
        stays = run.embedding <= top
        for name, rows in field.lists.items():
            stays[rows] = np.isin(rows, run.lists[name])
        kept += stays
        lost_wordnet[seed] = np.mean(run.wordnet[field.wordnet <= top] > top)
        lost_embedding[seed] = np.mean(run.embedding[field.embedding <= top] > top)
        if wordnet.scores[seed].any():
            own = rank(wordnet.scores[seed]) <= OWN_WORDS
            nearby = np.minimum(rank(wordnet.bypassing(seed)), run.embedding) <= max(NEARBY_SHARE * words, OWN_WORDS)
            support[seed] = np.average(nearby[own], weights=wordnet.scores[seed, own])
    judged = field.embedding <= top
    judged[np.concatenate(list(field.lists.values()))] = True
    stability = np.where(judged, kept / runs, np.nan) if runs else np.full(words, np.nan)
    return Influence(stability, lost_wordnet, lost_embedding, support)
