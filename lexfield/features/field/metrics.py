"""A field's figures. Those that are costly wait until they are read."""

from dataclasses import dataclass

import numpy as np

from lexfield.analysis.ranks import mrr_plus, overlap
from lexfield.columns import Column, p_column
from lexfield.lexicon.fields.agreement import Agreement
from lexfield.lexicon.links.verdicts import Verdicts

METRICS = (
    p_column("coherence_p", "The test of whether the seeds belong together"),
    Column("explained", "The share of the `top` nearest words that have a link"),
    Column("explained_by_chance", "The same among unrelated words"),
    Column("borderline", "The share that have none, but are close in the dictionary"),
    Column("borderline_by_chance", "The same among unrelated words"),
    Column("unlisted", "The share that the wordnet lacks"),
    Column("overlap", "The published measures begin here. They are null under a dictionary with no relations"),
    Column("mrr_plus", "The mean of embedding rank over wordnet rank, each capped at 1"),
    Column("mrr_plus_uncapped", "The same with no cap"),
    Column("null_overlap", "The overlap with a shuffled wordnet. This and the rest are null with `--nulls 0`"),
    Column("null_mrr_plus", "MRR+ with a shuffled wordnet"),
    Column("random_overlap", "The overlap of random seeds"),
    p_column("p_value", "How often random seeds agree as well"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Metrics:
    """The published measures are None where there is no walk in the wordnet, and their baselines if `nulls` is 0."""

    _verdicts: Verdicts
    _agreement: Agreement | None

    @property
    def coherence_p(self) -> float | None:
        """The test of whether the seeds are a field."""
        return self._verdicts.coherence_p

    @property
    def explained(self) -> float | None:
        return self._verdicts.explained

    @property
    def explained_by_chance(self) -> float | None:
        return self._verdicts.explained_by_chance

    @property
    def borderline(self) -> float | None:
        """The share of the top that has no link, and is close in the dictionary all the same."""
        return self._verdicts.borderline

    @property
    def borderline_by_chance(self) -> float | None:
        return self._verdicts.borderline_by_chance

    @property
    def unlisted(self) -> float:
        """The share of the top that the wordnet lacks."""
        return len(self._verdicts.unlisted) / self._verdicts.top

    @property
    def overlap(self) -> float | None:
        return self._agreement.overlap if self._agreement else None

    @property
    def mrr_plus(self) -> float | None:
        return self._agreement.mrr_plus() if self._agreement else None

    @property
    def mrr_plus_uncapped(self) -> float | None:
        return self._agreement.mrr_plus(cap=np.inf) if self._agreement else None

    @property
    def null_overlap(self) -> float | None:
        found = self._agreement
        return _mean([overlap(draw, found.ranking.embedding, found.top) for draw in found.shuffled] if found else [])

    @property
    def null_mrr_plus(self) -> float | None:
        found = self._agreement
        return _mean([mrr_plus(draw, found.ranking.embedding, found.top) for draw in found.shuffled] if found else [])

    @property
    def random_overlap(self) -> float | None:
        found = self._agreement
        return float(found.chance.overlaps.mean()) if found and found.chance else None

    @property
    def p_value(self) -> float | None:
        """How often the two graphs agree as well on random seeds. It is no test of whether the seeds are a field."""
        found = self._agreement
        return found.chance.p_value(found.overlap, found.mrr_plus()) if found and found.chance else None

    def as_dict(self) -> dict[str, float | None]:
        return {column.key: getattr(self, column.key) for column in METRICS}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Metrics) and self.as_dict() == other.as_dict()

    def __repr__(self) -> str:
        return f"Metrics({', '.join(f'{name}={value}' for name, value in self.as_dict().items())})"


def _mean(values: list[float]) -> float | None:
    return float(np.mean(values)) if values else None
