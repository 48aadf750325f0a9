"""Write a space's vectors as word2vec text."""

from dataclasses import dataclass
from pathlib import Path

from lexfield.files import exporting
from lexfield.lexicon.space import SpaceRecord
from lexfield.library import Library
from lexfield.options.data_options import ExportOptions
from lexfield.output.parts import SPACE, Value, facts
from lexfield.output.result import Result


@dataclass(frozen=True, eq=False, repr=False)
class Exported(Result):
    PARTS = facts(
        "export",
        SPACE,
        Value("file", "What was written"),
        Value("words", "How many", "space.size"),
        Value("dimensions", "Of their vectors", "space.dimensions"),
    )

    space: SpaceRecord
    file: Path

    @property
    def title(self) -> str:
        return f"Export of {self.space.name}"

    def summary(self) -> list[str]:
        size = f"{self.space.size:,} words in {self.space.dimensions:,} dimensions"
        return [f"Wrote {size} to {self.file}. Each vector has length 1."]


def export(library: Library, options: ExportOptions) -> Exported:
    space, path = library.space(options.space), Path(str(options.file))
    # Nine digits give back the very same single-precision number.
    numbers = " %.9g" * space.vectors.shape[1]
    with (
        library.progress.task(f"Writing {path}"),
        exporting(path, replace=options.replace) as draft,
        draft.open("w", encoding="utf-8", newline="\n") as file,
    ):
        file.write(f"{len(space)} {space.vectors.shape[1]}\n")
        for word, vector in zip(space.ids, space.vectors, strict=True):
            file.write(f"{word}{numbers % tuple(vector.tolist())}\n")
    return Exported(space.record, path)
