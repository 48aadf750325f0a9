"""What `export` returns."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from lexfield.lexicon.space import SpaceRecord
from lexfield.reports.tables import Table
from lexfield.results.base import Result


@dataclass(frozen=True, eq=False, repr=False)
class Exported(Result):
    space: SpaceRecord
    file: Path

    @property
    def title(self) -> str:
        return f"Export of {self.space.name}"

    def summary(self) -> list[str]:
        size = f"{self.space.size:,} words in {self.space.dimensions:,} dimensions"
        return [f"Wrote {size} to {self.file}. Each vector has length 1."]

    def data(self) -> dict[str, Any]:
        space = self.space
        return {"space": space.name, "file": str(self.file), "words": space.size, "dimensions": space.dimensions}

    def tables(self) -> list[Table]:
        return [Table("export", "Export", pd.DataFrame([self.data()]))]

    def screen(self) -> list[Table]:
        return []
