"""Under schema 2, texts that came from Python were kept as a file in the home, which was their space's source."""

import re
import shutil
from pathlib import Path, PureWindowsPath

from lexfield.files import home_folder


def in_this_home(source: str) -> Path | None:
    """Return where such a source is in this home, which may have moved. Any other source gives None."""
    # This class reads both kinds of slash.
    tail = PureWindowsPath(source).parts[-3:]
    is_kept = re.fullmatch(r"texts/[0-9a-f]{32}/texts\.jsonl\.gz", "/".join(tail))
    return home_folder().joinpath(*tail) if is_kept else None


def release(source: str, still_used: list[str]) -> None:
    """Delete the kept file of a space that was dropped or replaced, unless another space has it too."""
    if (file := in_this_home(source)) and file not in map(in_this_home, still_used):
        shutil.rmtree(file.parent, ignore_errors=True)
