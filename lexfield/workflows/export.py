"""Write a space's vectors as word2vec text."""

import filecmp
from pathlib import Path

from lexfield.errors import InputError
from lexfield.files import replacing
from lexfield.library import Library
from lexfield.options.export import ExportOptions
from lexfield.results.export import Exported


def export(library: Library, options: ExportOptions) -> Exported:
    space, path = library.space(options.space), Path(str(options.file))
    # Nine digits give back the very same single-precision number.
    numbers = " %.9g" * space.vectors.shape[1]
    with library.progress.task(f"Writing {path}"), replacing(path) as draft:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(f"{len(space)} {space.vectors.shape[1]}\n")
            for word, vector in zip(space.ids, space.vectors, strict=True):
                file.write(f"{word}{numbers % tuple(vector.tolist())}\n")
        if (
            not options.replace
            and path.exists()
            and path.stat().st_size
            and not filecmp.cmp(path, draft, shallow=False)
        ):
            raise InputError(f"{path} exists and has other contents. Choose another file, or add --replace.")
    return Exported(space.record, path)
