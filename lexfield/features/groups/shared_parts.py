"""What the results of `groups` and `timeline` share: a test, and the words that it tried."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from lexfield.columns import keys, only
from lexfield.corpus.findings import PHRASE_COLUMNS, UNIT_COLUMNS, WORD_COLUMNS, Findings
from lexfield.lexicon.seeds import Seed
from lexfield.output.collocate_text import LEADS
from lexfield.output.parts import CONTROLS, EXCEPT, SEEDS, Rows, Value
from lexfield.output.result import Result

if TYPE_CHECKING:
    from lexfield.corpus.concordance import Line
    from lexfield.corpus.group_tests import GroupDifference

_FIRST = ("word", "group", "group_uses", "group_rates", "uses", "log_ratio", "units", "effect", "p_adjusted", "q")
TEST = (
    SEEDS,
    CONTROLS,
    EXCEPT,
    Value("p_value", "Of the test that the groups differ at all"),
    Value("size", "From 0, for no difference, to about 1, for nothing in common. Null for keywords"),
    Value("size_low", "The low end of its 95% interval", lambda result: result.size_range[0]),
    Value("size_high", "Its high end", lambda result: result.size_range[1]),
    Value("leads", "A weaker tier of words, the largest change first"),
    Value("resembling", "The words that pass on vectors alone"),
)
LEAD_ROWS = Rows("leads", "Leads", WORD_COLUMNS, LEADS, lambda result: result.of_kind("lead"), json=False)
PHRASES = Rows(
    "phrases", "Fixed phrases", PHRASE_COLUMNS, "A share is of the seeds' uses. One use may lie in several phrases."
)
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
