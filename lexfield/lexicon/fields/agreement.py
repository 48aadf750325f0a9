"""How far a field's two rankings agree, as published, and how far they would by chance."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from lexfield.analysis.baselines import SHUFFLES, Chance
from lexfield.analysis.influence import Influence, leave_one_out
from lexfield.analysis.ranks import Ranking, mrr_plus, overlap, rank
from lexfield.arrays import Floats, Integers
from lexfield.lexicon.fields.fields import RandomSeeds, Walks


@dataclass(frozen=True, eq=False)
class Agreement:
    """Each part is computed when it is first read. The baselines are None when `nulls` is 0."""

    walks: Walks
    top: int
    length: int
    """Of each of the three lists."""
    adjust: bool
    nulls: int
    random_seed: int

    @cached_property
    def ranking(self) -> Ranking:
        in_wordnet, in_embedding = self.walks.scores()
        return Ranking.of(in_wordnet / self._divisor, in_embedding, self.length)

    @property
    def overlap(self) -> float:
        return overlap(self.ranking.wordnet, self.ranking.embedding, self.top)

    def mrr_plus(self, cap: float = 1.0) -> float:
        return mrr_plus(self.ranking.wordnet, self.ranking.embedding, self.top, cap)

    @cached_property
    def typical(self) -> Floats | None:
        """Each ranked word's median score in the wordnet under random seeds."""
        places = np.searchsorted(self.walks.pairing.ranked, self.walks.rows)
        return self._random_seeds.medians()[places] if self.nulls else None

    @cached_property
    def chance(self) -> Chance | None:
        """How well random lists like this one agree. That is the same for all seeds of one shape."""
        return self._random_seeds.chance(self.top, self.adjust) if self.nulls else None

    @cached_property
    def shuffled(self) -> list[Integers]:
        """The words' ranks on each of some shuffled wordnets."""
        with ThreadPoolExecutor(2) as pool:
            draws = pool.map(
                partial(self.walks.shuffled_wordnet, self.random_seed), range(SHUFFLES if self.nulls else 0)
            )
            return [rank(draw) for draw in draws]

    @cached_property
    def influence(self) -> Influence:
        in_wordnet, in_space = (replace(own, scores=own.scores[:, self.walks.rows]) for own in self.walks.by_seed())
        return leave_one_out(in_wordnet, in_space, self.ranking, self._divisor, self.top, self.length)

    @property
    def _divisor(self) -> Floats | float:
        return self.typical if self.adjust and self.typical is not None else 1.0

    @cached_property
    def _random_seeds(self) -> RandomSeeds:
        return self.walks.random_seeds(self.nulls, self.random_seed)
