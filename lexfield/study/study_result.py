"""What a study's run came to."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from lexfield.columns import Column, keys
from lexfield.output.parts import Rows, Value
from lexfield.output.result import Result
from lexfield.study import claims

_STEPS = (Column("step", "Its folder's name"), Column("status", "`done` or `failed`"), Column("error", "Why it failed"))
CLAIMS = Rows("claims", "What held", claims.COLUMNS, claims.RULE, "judged", screen=True)


@dataclass(frozen=True, eq=False)
class Outcome:
    """One step, with its result or the reason that it has none."""

    name: str
    kind: str
    label: str | None
    options: Any
    result: Result | None = None
    error: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Study(Result):
    """`steps` has every step's outcome, and `failed` those that did not finish."""

    PARTS = (
        Value("title", "The study's"),
        Value("out", "The folder that was written", "folder"),
        CLAIMS,
        Rows("steps", "Steps", _STEPS, of="_table"),
    )

    name: str
    folder: Path
    steps: list[Outcome]
    judged: pd.DataFrame | None
    """The papers' claims, if the study asks for them."""
    left_out: list[str]

    @property
    def title(self) -> str:
        return self.name

    @property
    def failed(self) -> list[Outcome]:
        return [step for step in self.steps if step.result is None]

    def summary(self) -> list[str]:
        done = len(self.steps) - len(self.failed)
        lines = [f"{done:,} of {len(self.steps):,} steps finished. The report is {self.folder / 'index.html'}"]
        lines += [*self.left_out, *([] if self.judged is None else claims.summary(self.judged))]
        return lines + [f"{step.name} failed: {step.error}" for step in self.failed]

    @property
    def _table(self) -> pd.DataFrame:
        rows = [(step.name, "failed" if step.result is None else "done", step.error) for step in self.steps]
        return pd.DataFrame(rows, columns=keys(_STEPS))
