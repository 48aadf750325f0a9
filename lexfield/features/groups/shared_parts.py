"""What the results of `groups` and `timeline` share: a test, and the words that it tried."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from lexfield.analysis.permutation_tests import FALSE_DISCOVERIES
from lexfield.columns import keys, only
from lexfield.corpus.any_word import BASELINE_COLUMNS, Baseline
from lexfield.corpus.findings import PHRASE_COLUMNS, UNIT_COLUMNS, WORD_COLUMNS, Findings
from lexfield.corpus.seed_use import FREQUENCY_COLUMNS, SHARE_COLUMNS, Frequency
from lexfield.features.groups.seed_checks import SeedChecks
from lexfield.lexicon.seeds import Seed
from lexfield.output.parts import CONTROLS, EXCEPT, SEEDS, Rows, Value
from lexfield.output.result import Result

if TYPE_CHECKING:
    from lexfield.corpus.concordance import Line
    from lexfield.corpus.group_tests import GroupDifference

_FIRST = (
    "word",
    "group",
    "group_uses",
    "group_rates",
    "uses",
    "log_ratio",
    "elsewhere",
    "units",
    "effect",
    "p_adjusted",
    "q",
)
LEADS = (
    f"A weaker tier: with these, {FALSE_DISCOVERIES:.0%} of all the words that are listed are expected to be chance. "
    "They are worth reading, and are not findings."
)
ELSEWHERE = "Elsewhere is the log ratio in the rest of the text."
TEST = (
    SEEDS,
    CONTROLS,
    EXCEPT,
    Value("p_value", "Of the test that the groups differ at all"),
    Value("size", "From 0, for no difference, to about 1, for nothing in common. Null for keywords"),
    Value("size_low", "The low end of its 95% interval", lambda result: result.size_range[0]),
    Value("size_high", "Its high end", lambda result: result.size_range[1]),
    Value(
        "baseline",
        "The size near other words. Null for keywords, or with under 20 such words",
        columns=BASELINE_COLUMNS,
    ),
    Value("frequency", "Whether the seeds themselves are used more or less often", columns=FREQUENCY_COLUMNS),
    Value("leads", "A weaker tier of words, the largest change first"),
    Value("resembling", "The words that pass on vectors alone"),
)
LEAD_ROWS = Rows("leads", "Leads", WORD_COLUMNS, LEADS, lambda result: result.of_kind("lead"), json=False, names=True)
PHRASES = Rows(
    "phrases", "Fixed phrases", PHRASE_COLUMNS, "A share is of the seeds' uses. One use may lie in several phrases."
)
SEED_SHARES = Rows("seed_shares", "Each seed's share of their uses", SHARE_COLUMNS)
_RESEMBLING = only(WORD_COLUMNS, "word", "group", "effect", "p_adjusted", "group_uses")
RESEMBLING = Rows(
    "resembling",
    "From vectors alone: words that resemble what differs",
    _RESEMBLING,
    "The words near the seeds are more like these on one side. These themselves may never stand there, so do not "
    "cite them as uses.",
    lambda result: result.findings and result.of_kind("resembles")[keys(_RESEMBLING)],
    json=False,
)
BY_UNIT = Rows(
    "by_unit",
    "Scores by unit",
    UNIT_COLUMNS,
    "Uses are of the seeds, and words are those near them. A score is a word's count in 1,000 of those.",
    lambda result: result.findings.by_unit if result.findings else pd.DataFrame(),
)


@dataclass(frozen=True, eq=False, repr=False)
class TestedWords(Result):
    seeds: list[Seed]
    """Without any, the words are keywords."""
    searched: list[str]
    test: "GroupDifference | None"
    findings: Findings | None
    phrases: pd.DataFrame
    checks: SeedChecks | None

    @abstractmethod
    def sides(self, words: pd.DataFrame) -> list[str]:
        """Return which way each word differs, as in "Rose" or "More in F"."""

    def directions(self, words: pd.DataFrame) -> list[str]:
        """Return the same in a word or three, for the middle of a sentence or a cell."""
        return [side[0].lower() + side[1:] for side in self.sides(words)]

    @abstractmethod
    def compared(self, group: str) -> tuple[list[str], str]:
        """Return the groups whose counts are told for a word of this group, and the word that joins those."""

    @property
    def baseline(self) -> Baseline | None:
        return self.checks.baseline if self.checks else None

    @property
    def frequency(self) -> Frequency | None:
        return self.checks.frequency if self.checks else None

    @property
    def seed_shares(self) -> pd.DataFrame | None:
        return self.checks.shares if self.checks else None

    @property
    def p_value(self) -> float | None:
        return self.test.p_value if self.test else None

    @property
    def size(self) -> float | None:
        return self.test.size[0] if self.test and self.test.size else None

    @property
    def size_range(self) -> tuple[float | None, float | None]:
        return self.test.size[1:] if self.test and self.test.size else (None, None)

    @property
    def unit(self) -> str | None:
        return self.test.design.unit_name if self.test else None

    @property
    def tried(self) -> pd.DataFrame:
        return self.findings.words if self.findings else pd.DataFrame(columns=keys(WORD_COLUMNS))

    def of_kind(self, finding: str) -> pd.DataFrame:
        return self.tried[self.tried["finding"] == finding]

    def in_reading_order(self, finding: str) -> pd.DataFrame:
        """Return the words of one kind for a screen or a page, which give counts before statistics."""
        return self.of_kind(finding)[list(dict.fromkeys([*_FIRST, *self.tried.columns]))]

    @property
    def leads(self) -> list[str]:
        return list(self.of_kind("lead")["word"])

    @property
    def resembling(self) -> list[str]:
        return list(self.of_kind("resembles")["word"])

    @property
    def by_unit(self) -> pd.DataFrame:
        return self.table_named("by_unit").frame

    @property
    def evidence(self) -> dict[str, "list[Line]"]:
        return self.findings.evidence if self.findings else {}
