"""Options for training on a corpus."""

from dataclasses import dataclass
from typing import Any

from lexfield import defaults
from lexfield.options.base import WordSource, option
from lexfield.options.common import Random
from lexfield.options.sources.corpus import LAYOUT_KEYS, READING, ReadsCorpus

TRAINING = ("window", "min_count", "shift", "gamma", "dimensions", "random_seed")
DEFAULTS: dict[str, Any] = {"dimensions": 100, "gamma": 0.75}
"""The options themselves default to None, since a stored space keeps its own values unless others are asked for."""


@dataclass(frozen=True, kw_only=True)
class FromCorpus(Random, ReadsCorpus):
    window: int = option(4, "whole", "Corpus: context words on each side.", low=1, high=50)
    min_count: int = option(20, "whole", "Corpus: drop words seen fewer times.", low=1)
    shift: float = option(0.0, "number", "Corpus: subtract this from PMI.", low=0)
    gamma: float | None = option(
        None, "number", f"Corpus: the power of the singular values. [default: {DEFAULTS['gamma']}]", low=0, high=2
    )
    dimensions: int | None = option(
        None, "whole", f"Corpus: vector width. [default: {DEFAULTS['dimensions']}]", low=2, high=defaults.MAX_DIMENSIONS
    )
    phrases: WordSource | None = option(None, "source", "Corpus: phrases to merge into single words, one a line.")
    period_column: str | None = option(
        None, "text", "Corpus: the column, key or metadata that holds the date or period."
    )
    period_size: int | None = option(None, "whole", "Corpus: years in a period, such as 10.", low=1)

    def check(self) -> None:
        super().check()
        if self.corpus is None:
            self.forbid(
                [*TRAINING, *READING, *LAYOUT_KEYS, "layout", "phrases", "metadata", "where"], "goes only with --corpus"
            )
        if not getattr(self, "series", None):
            self.forbid(["period_column", "period_size"], "needs --series NAME")
        if self.period_size:
            self.require("period_column", "with --period-size")
