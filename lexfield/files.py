"""Lexfield's own folders, and writes that leave either the old file or the new one."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

PathLike = str | Path


def home_folder() -> Path:
    """Return the folder of the local server and its data."""
    return Path(os.environ.get("LEXFIELD_HOME") or platformdirs.user_data_dir("lexfield")).expanduser().resolve()


def cache_folder() -> Path:
    """Return the folder of downloads and derived arrays, which can be deleted at any time."""
    return Path(os.environ.get("LEXFIELD_CACHE") or platformdirs.user_cache_dir("lexfield")).expanduser().resolve()


def checksum(path: Path) -> str:
    """Return the SHA-256 of a file, or of a folder's visible files and their names."""
    if path.is_dir():
        listing = "".join(f"{checksum(file)} {file.relative_to(path).as_posix()}\n" for file in visible_files(path))
        return hashlib.sha256(os.fsencode(listing)).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def visible_files(folder: Path) -> list[Path]:
    """List the files below a folder, without those that editors and operating systems leave there."""
    files: list[Path] = []
    for entry in sorted(folder.iterdir()):
        if not entry.name.startswith((".", "__MACOSX")):
            files += visible_files(entry) if entry.is_dir() else [entry]
    return files


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place and the permissions of `path` once the block ends well."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.touch(mode=path.stat().st_mode if path.exists() else 0o666)
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that no reader, and no crash, sees half of it."""
    with replacing(path) as draft:
        draft.write_bytes(content)
