"""An embedding space: its vectors as a source gives them, its neighbour graph, and its record in Neo4j."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from lexfield.lexicon import Floats, Integers
from lexfield.words import Token


@dataclass
class Tally:
    """How many rows a source had, and why some were left out."""

    read: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    unit: str = "rows"

    def describe(self) -> str:
        """Return the account in words.

        >>> Tally(5, Counter({"inflection": 2})).describe()
        'read 5 rows, kept 3, skipped 2 (inflection: 2)'
        """
        skipped = self.skipped.total()
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in (+self.skipped).most_common())
        return (
            f"read {self.read:,} {self.unit}, kept {self.read - skipped:,}, skipped {skipped:,}"
            + f" ({reasons})" * bool(reasons)
        )


@dataclass(frozen=True, eq=False)
class Vectors:
    """Distinct words with their unit vectors."""

    tokens: list[Token]
    matrix: Floats
    tally: Tally = field(default_factory=Tally)
    shares: Floats | None = None
    """Each word's share of the running text, where the source knows it."""
    counts: Integers | None = None

    def __len__(self) -> int:
        return len(self.tokens)

    def take(self, rows: Integers | list[int]) -> "Vectors":
        places = np.asarray(rows, dtype=np.intp)
        shares = None if self.shares is None else self.shares[places]
        counts = None if self.counts is None else self.counts[places]
        return Vectors([self.tokens[row] for row in places], self.matrix[places], self.tally, shares, counts)


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """Words in id order, each with its nearest neighbours."""

    texts: list[str]
    tags: list[str]
    frequency: Floats
    """On the Zipf scale: log10 of uses per billion words."""
    counts: Integers
    """Uses in the corpus, or zero where the space was not trained here."""
    neighbours: Integers
    cosines: Floats

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def tokens(self) -> list[Token]:
        return list(map(Token, self.texts, self.tags))

    @cached_property
    def ids(self) -> list[str]:
        return [token.id for token in self.tokens]

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.ids)}

    @cached_property
    def in_degrees(self) -> Integers:
        return np.bincount(self.neighbours.ravel(), minlength=len(self))

    def graph(self) -> sparse.csr_array:
        """Return the weighted graph, a row for each word's out-edges."""
        return neighbour_graph(self.neighbours, self.cosines, len(self))

    def fingerprint(self, vectors: Floats) -> str:
        """Return a hash of everything that results depend on."""
        digest = hashlib.sha256("\n".join(self.texts + self.tags).encode())
        for array in (self.frequency, self.counts, self.neighbours, self.cosines, vectors):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()[:32]


def neighbour_graph(neighbours: Integers, cosines: Floats, size: int) -> sparse.csr_array:
    """Return a row of out-edges for each row of neighbours, weighted by arccos(-cosine), which is never negative."""
    starts = np.arange(0, neighbours.size + 1, neighbours.shape[1], dtype=np.int32)
    weights = np.arccos(-cosines.astype(np.float64)).ravel()
    return sparse.csr_array((weights, neighbours.flatten(), starts), shape=(len(neighbours), size))


@dataclass(frozen=True)
class SpaceRecord:
    """The properties of a Space node."""

    name: str
    key: str
    """Random for each load. It makes the label of the space's words, so that no user's text ever does."""
    source: str
    recipe: dict[str, Any]
    """The kind of source, its checksum and the options: equal recipes give equal spaces."""
    fingerprint: str
    dimensions: int
    size: int
    neighbours: int
    series: str | None = None
    period: str | None = None
    series_complete: bool | None = None
    measured: bool = False
    """Whether its words carry their degrees, clustering and PageRank."""
