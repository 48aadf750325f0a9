"""Lexfield's own folders, and writes that leave either the old file or the new one."""

import atexit
import filecmp
import hashlib
import os
import secrets
import shutil
import sys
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
def taking_turns(path: Path) -> Iterator[None]:
    """Make threads and processes take turns at a user's file.

    The lock is a hidden file beside it, since that is the one place that all who write to it agree on. It is there only
    while it is held.
    """
    target = real(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    # The file's own name may be as long as a name can be.
    lock = target.with_name(f".{target.name[-50:]}.lock")
    try:
        with _holding(lock):
            yield
    except OSError as error:
        if str(error.filename) == str(lock):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise


@contextmanager
def _holding(lock: Path) -> Iterator[None]:
    if sys.platform == "win32":
        from filelock import FileLock

        # Windows deletes no file that is open, so there filelock can safely remove its own.
        with FileLock(lock):
            yield
        return
    import fcntl

    while True:
        try:
            descriptor = os.open(lock, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        except PermissionError:
            if not os.access(lock.parent, os.W_OK):
                raise
            # It is another user's, in a folder that they share.
            descriptor = os.open(lock, os.O_RDONLY | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            # Whoever held it before has removed it, and a lock on a removed file keeps nobody out.
            if _is_at(descriptor, lock):
                try:
                    yield
                finally:
                    with suppress(OSError):
                        lock.unlink()
                return
        finally:
            os.close(descriptor)


def _is_at(descriptor: int, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(descriptor), path.stat())
    except FileNotFoundError:
        return False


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
