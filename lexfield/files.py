"""Lexfield's own folders, and writes that leave either the old file or the new one."""

import atexit
import filecmp
import hashlib
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs

from lexfield.errors import InputError

PathLike = str | Path


def real(path: str | os.PathLike[str]) -> Path:
    """Return where a path leads, whether or not anything is there."""
    # Unlike Path.resolve, this does not raise on a loop of links.
    return Path(os.path.realpath(Path(path).expanduser()))


def home_folder() -> Path:
    """Return the folder of the local server and its data."""
    return Path(os.environ.get("LEXFIELD_HOME") or platformdirs.user_data_dir("lexfield")).expanduser().resolve()


def cache_folder() -> Path:
    """Return the folder of downloads and derived arrays, which can be deleted at any time."""
    return Path(os.environ.get("LEXFIELD_CACHE") or platformdirs.user_cache_dir("lexfield")).expanduser().resolve()


def download_folder(part: str, size: int) -> Path:
    """Return where to download about `size` bytes: this part of the cache, unless it is read-only or too full.

    Otherwise it is a temporary folder that lasts as long as this process. Look in the cache before downloading.
    """
    folder = cache_folder() / part
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > size:
            return folder
    folder = _spare_cache() / part
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@cache
def _spare_cache() -> Path:
    folder = tempfile.mkdtemp(prefix="lexfield-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def checksum(path: Path) -> str:
    """Return the SHA-256 of a file, or of a folder's visible files and their names."""
    if path.is_dir():
        listing = "".join(f"{checksum(file)} {file.relative_to(path).as_posix()}\n" for file in visible_files(path))
        return hashlib.sha256(os.fsencode(listing)).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stamp(path: Path) -> str:
    """Return what any write to a file changes. It includes the time of change, which no program can set back."""
    state = path.stat()
    return f"{state.st_ino} {state.st_size} {state.st_mtime_ns} {state.st_ctime_ns}"


def is_hidden(name: str) -> bool:
    """Return whether a name is one of those that editors and operating systems leave in a folder."""
    return name.startswith((".", "__MACOSX"))


def visible_files(folder: Path) -> list[Path]:
    """List the files below a folder, without hidden ones. Links are followed, but to no folder twice."""
    entered: dict[Path, Path] = {}

    def below(inner: Path) -> Iterator[Path]:
        if (first := entered.setdefault(inner.resolve(), inner)) != inner:
            raise InputError(f"{inner} and {first} are one folder, so its files would be read twice. Remove the link.")
        for entry in sorted(inner.iterdir()):
            if not is_hidden(entry.name):
                yield from below(entry) if entry.is_dir() else [entry]

    return list(below(folder))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place and the permissions of `path` once the block ends well."""
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.touch(mode=target.stat().st_mode if target.exists() else 0o666)
        yield draft
        draft.replace(target)
    except OSError as error:
        # The user has never heard of the draft, and a failed write names no file at all.
        if error.errno and (error.filename is None or str(draft) in (str(error.filename), str(error.filename2))):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def exporting(path: Path, *, replace: bool) -> Iterator[Path]:
    """Do as `replacing` does for a user's file, but leave one that has other contents unless told to `replace` it."""
    with replacing(path) as draft:
        yield draft
        if not replace and path.exists() and path.stat().st_size and not filecmp.cmp(path, draft, shallow=False):
            raise InputError(f"{path} exists and has other contents. Choose another file, or add --replace.")


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that no reader, and no crash, sees half of it."""
    with replacing(path) as draft:
        draft.write_bytes(content)
