"""Find the XML of a WN-LMF wordnet in a file, an archive or a folder."""

import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from lexfield.errors import InputError
from lexfield.files import visible_files
from lexfield.loaders.archives import is_visible, open_member, open_zip, zip_members
from lexfield.loaders.text import unpacked
from lexfield.loaders.wordnets.draft import MAX_BYTES

_TAR_MARK = slice(257, 262)


def xml_files(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """Yield each XML file, open, with what to call it in a message. Nothing is extracted under its own name."""
    if path.is_dir():
        for file in visible_files(path):
            if ".xml" in file.suffixes:
                yield from xml_files(file)
        return
    with path.open("rb") as raw:
        is_zip = raw.peek(2).startswith(b"PK")
        if not is_zip:
            with unpacked(raw) as stream:
                is_tar = stream.read(_TAR_MARK.stop)[_TAR_MARK] == b"ustar"
                stream.seek(0)
                yield from _tar_members(path, stream) if is_tar else [(str(path), stream)]
            return
        with open_zip(raw) as archive:
            for member in (member for member in zip_members(archive) if _is_xml(member.filename)):
                with open_member(path, archive, member) as stream:
                    yield f"{path} ({member.filename})", stream


def too_large(name: str | Path, limit: int = MAX_BYTES) -> InputError:
    return InputError(f"{name} unpacks to more than {limit // 10**6:,} MB, the limit for a wordnet in its format.")


def _tar_members(path: Path, stream: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(fileobj=stream, mode="r:") as archive:
        for entry in archive:
            if entry.offset_data + entry.size > MAX_BYTES:
                raise too_large(path)
            if entry.isfile() and _is_xml(entry.name) and (member := archive.extractfile(entry)):
                yield f"{path} ({entry.name})", member


def _is_xml(name: str) -> bool:
    return name.lower().endswith(".xml") and is_visible(name)
