"""The files in an archive. Nothing is ever extracted under its own name."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from lexfield.errors import InputError


def is_visible(name: str) -> bool:
    """Return whether a member is the user's, and not one that their system added.

    >>> [is_visible(name) for name in ("a/b.txt", "./b.txt", "a/.DS_Store", "__MACOSX/a/b.txt")]
    [True, True, False, False]
    """
    return not any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(name).parts)


def open_zip(file: Path | IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except (NotImplementedError, UnicodeError) as error:
        raise zipfile.BadZipFile(error) from error


def zip_members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [member for member in archive.infolist() if not member.is_dir() and is_visible(member.filename)]


@contextmanager
def open_member(path: Path, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    try:
        stream = archive.open(member)
    except (RuntimeError, ValueError) as error:
        cause = f"{member.filename} has a password" if member.flag_bits & 1 else error
        raise InputError(f"Cannot unpack {path}: {cause}. Unzip it, and give what is inside.") from error
    with stream:
        yield stream
