"""Write a space's vectors as word2vec text."""

from pathlib import Path

from lexfield.files import exporting
from lexfield.library import Library
from lexfield.options.export import ExportOptions
from lexfield.results.export import Exported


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
