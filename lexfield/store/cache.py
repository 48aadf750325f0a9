"""Arrays derived from the graph, kept on disk by fingerprint. Losing them, or the room for them, costs only time."""

import os
import re
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TypeVar

from lexfield.errors import InputError
from lexfield.files import cache_folder, replacing
from lexfield.lexicon.memo import Memo
from lexfield.progress import Progress
from lexfield.store import packing

Record = TypeVar("Record")
VERSION = 8
"""Raise this when what is cached, or how it is computed, changes."""
LIMIT = "10g"
_UNITS = {"k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12}
_OWN_FOLDER = re.compile(r"\d+(-[^\W_]+)+")
_OWN_FILE = re.compile(r".+\.(arrays|checked)|\.[0-9a-f]{16}\.part")
"""A cached record, its receipt, or the draft of one that a kill left behind."""


class DiskMemo(Memo):
    """Keeps values between runs too: an array, a sparse matrix, or a dataclass of those, of strings and of numbers."""

    def __init__(self, fingerprint: str, progress: Progress) -> None:
        """`fingerprint` covers all that the values depend on. Several are joined by hyphens."""
        super().__init__()
        self._fingerprint, self._progress = fingerprint, progress

    def _make(self, name: str, kind: type[Record], build: Callable[[], Record], doing: str) -> Record:
        if (known := recall(self._fingerprint, name, kind)) is not None:
            return known
        with self._progress.task(doing) if doing else nullcontext():
            built = remember(self._fingerprint, name, super()._make(name, kind, build, doing))
        # The mapped copy takes no memory of its own, and is what a later run will compute from.
        mapped = recall(self._fingerprint, name, kind)
        return built if mapped is None else mapped


def recall(fingerprint: str, name: str, kind: type[Record]) -> Record | None:
    """Return what was cached, or None if it is absent or damaged."""
    path = _folder(fingerprint) / f"{name}.arrays"
    try:
        record: Record = packing.read(path, kind)
    except (OSError, ValueError, TypeError):
        return None
    with suppress(OSError):
        # Touching a large file would have it checked again, so its receipt tells when it was last used.
        os.utime(packing.receipt(path) if packing.receipt(path).exists() else path)
    return record


def remember(fingerprint: str, name: str, record: Record) -> Record:
    """Cache a record if the disk allows, and return it."""
    limit, path = _limit(), _folder(fingerprint) / f"{name}.arrays"
    with suppress(OSError):
        # Only their owner may read these: they hold the words and vectors of private corpora.
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with replacing(path) as draft:
            with draft.open("wb") as file:
                packing.write(file, record)
            packing.seal(draft)
        _trim(limit, newest=path)
    return record


def forget(fingerprint: str) -> None:
    """Delete all that was derived from one space or wordnet, alone or paired with another."""
    for file in _own_files(f"*-{fingerprint}*"):
        with suppress(OSError):
            file.unlink()
            file.parent.rmdir()  # This fails until the folder is empty.


def _own_files(folders: str = "*") -> list[Path]:
    """List what Lexfield wrote. LEXFIELD_CACHE may name a folder in which the user has a `derived` of their own."""
    return [
        file
        for file in (cache_folder() / "derived").glob(f"{folders}/*")
        if _OWN_FOLDER.fullmatch(file.parent.name) and _OWN_FILE.fullmatch(file.name) and not file.parent.is_symlink()
    ]


def _folder(fingerprint: str) -> Path:
    if not fingerprint.replace("-", "").isalnum():
        raise ValueError(f"{fingerprint!r} is not a fingerprint")
    return cache_folder() / "derived" / f"{VERSION}-{fingerprint}"


def _limit() -> float:
    given = os.environ.get("LEXFIELD_CACHE_LIMIT") or LIMIT
    if not (size := re.fullmatch(r"(\d+(?:\.\d+)?) ?([kmgt])b?", given.strip().lower())):
        raise InputError(f"LEXFIELD_CACHE_LIMIT should be a size such as 500m or 10g, not {given!r}.")
    return float(size[1]) * _UNITS[size[2]]


def _trim(limit: float, newest: Path) -> None:
    """Delete the files that have gone unused the longest, until the rest are within the limit.

    The newest stays even if it is over the limit alone, or every command would have to compute it again.
    """
    found = []
    for file in _own_files():
        with suppress(OSError):
            used = packing.receipt(file) if packing.receipt(file).exists() else file
            found.append((used.stat().st_mtime, file.stat().st_size, file))
    excess = sum(size for _, size, _ in found) - limit
    for _, size, file in sorted(found):
        if excess > 0 and file.stem != newest.stem:
            with suppress(OSError):
                file.unlink()
                excess -= size
