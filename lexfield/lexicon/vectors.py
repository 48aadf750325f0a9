"""Words and their vectors as a source gives them, before a space is chosen from them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lexfield.arrays import Floats, Integers, Mask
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
        account = f"read {self.read:,} {self.unit}, kept {self.read - skipped:,}, skipped {skipped:,}"
        return f"{account} ({reasons})" if reasons else account


@dataclass(frozen=True, eq=False)
class Vectors:
    """Distinct words with their unit vectors."""

    tokens: list[Token]
    matrix: Floats
    tally: Tally = field(default_factory=Tally)
    shares: Floats | None = None
    """Each word's share of the running text, where the source knows it."""
    counts: Integers | None = None
    names: Mask | None = None
    """Words that the source uses mostly as names. They stay out of a default vocabulary, and can still be asked for."""
    phrases: Mask | None = None
    """Phrases that were found in a corpus, not asked for. They too are kept only as guests."""
    cased: dict[str, Floats] = field(default_factory=dict)
    """Vectors of spellings with capitals, as the source writes them, such as `Bill`. They are kept for guests."""
    documents: list[dict[str, Any]] = field(default_factory=list)
    """The properties of a Document node for each document of a corpus: `id`, `words` and its metadata."""
    facts: dict[str, Any] = field(default_factory=dict)
    """What reading found out, as JSON values. The space's record keeps them."""
    copies: list[Any] = field(default_factory=list)
    """The documents of a corpus that were left out, since they repeat another."""
    text: Any = None
    """A corpus's tokenised text, which is stored with its space."""
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.tokens)

    def take(self, rows: Integers | list[int]) -> "Vectors":
        places = np.asarray(rows, dtype=np.intp)
        columns: dict[str, Any] = {
            "shares": self.shares,
            "counts": self.counts,
            "names": self.names,
            "phrases": self.phrases,
        }
        taken = {name: column[places] for name, column in columns.items() if column is not None}
        return replace(self, tokens=[self.tokens[row] for row in places], matrix=self.matrix[places], **taken)
