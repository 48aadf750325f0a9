"""Parse WN-LMF with the wn library, and say at which line a file is at fault."""

import lzma
import re
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO, Any
from xml.parsers import expat

from lexfield.errors import InputError
from lexfield.loaders.text import reading
from lexfield.loaders.wordnets.draft import MAX_BYTES
from lexfield.loaders.wordnets.lmf_archives import too_large, xml_files

_BLOCK = 1 << 16
_HEADER = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-{version}.dtd">\n'
)
_REQUIRED = {
    "Lexicon": "id version label language email license",
    "LexicalEntry": "id",
    "Lemma": "writtenForm partOfSpeech",
    "Form": "writtenForm",
    "Sense": "id synset",
    "Synset": "id ili",
    "SenseRelation": "target relType",
    "SynsetRelation": "target relType",
}
_ENDS_EARLY = ("no element found", "unclosed token", "partial character")


class DamagedFileError(InputError):
    """A wordnet's file is cut or malformed."""


@dataclass(frozen=True)
class LmfFile:
    """An unpacked copy of a file, under the exact header that wn insists on."""

    name: str
    copy: Path
    lines_lost: int
    """How many more lines the original's header has."""

    def lexicons(self) -> list[Any]:
        from wn import lmf

        try:
            return list(lmf.load(self.copy, progress_handler=None)["lexicons"])
        except lmf.LMFError as error:
            if isinstance(error.__cause__, expat.ExpatError):
                cause = expat.ErrorString(error.__cause__.code)
                advice = "The file is cut short: download it again" if cause in _ENDS_EARLY else "Mend it there"
                raise self.error(error.__cause__.lineno, f"this is not well-formed XML ({cause}). {advice}.") from error
            line, element = re.findall(r"line (\d+): (.*)", str(error))[0]
            raise self.error(int(line), f"WN-LMF allows no <{element}> here.") from error
        except (AssertionError, KeyError, ValueError) as error:
            # wn checks what it has read with bare assertions, which name no place.
            raise self._first_fault() from error

    def error(self, line: int, cause: str) -> InputError:
        return DamagedFileError(f"{self.name}, line {line + self.lines_lost}: {cause}")

    def error_at(self, identifier: str, cause: str) -> InputError:
        """Return an error that names the line of the last element with this id."""
        lines = [element.sourceline for element in self._elements() if element.get("id") == identifier]
        return self.error(lines[-1], cause)

    def _elements(self) -> Iterator[Any]:
        from lxml import etree

        yield from etree.parse(self.copy, etree.XMLParser(resolve_entities=False, recover=True)).iter(etree.Element)

    def _first_fault(self) -> InputError:
        for element in self._elements():
            missing = [name for name in _REQUIRED.get(element.tag, "").split() if element.get(name) is None]
            if missing:
                return self.error(element.sourceline, f"this <{element.tag}> lacks its {missing[0]} attribute.")
            if element.tag == "LexicalEntry" and element.find("Lemma") is None:
                return self.error(element.sourceline, "this <LexicalEntry> has no <Lemma>.")
            if element.tag == "Count" and not (element.text or "").strip().isdecimal():
                return self.error(element.sourceline, "this <Count> is not a whole number.")
        return DamagedFileError(f"{self.name} is not valid WN-LMF. Check it against the format's DTD.")


@contextmanager
def lmf_files(path: Path) -> Iterator[list[LmfFile]]:
    """Unpack the WN-LMF files at a path into a temporary folder."""
    with tempfile.TemporaryDirectory() as folder:
        copies = (Path(folder) / f"{number}.xml" for number in count())
        files: list[LmfFile] = []
        try:
            with reading(path):
                for name, stream in xml_files(path):
                    room = MAX_BYTES - sum(file.copy.stat().st_size for file in files)
                    files += filter(None, [_unpack(name, stream, next(copies), room)])
        except tarfile.TarError as error:
            raise DamagedFileError(f"{path} is a cut or damaged archive ({error}). Download it again.") from error
        if not files:
            raise DamagedFileError(f"{path} holds no WN-LMF: no XML in UTF-8 that opens with <LexicalResource>.")
        yield files


def _unpack(name: str, stream: IO[bytes], copy: Path, room: int) -> LmfFile | None:
    from wn.lmf import SUPPORTED_VERSIONS

    line = 1
    try:
        header, root, rest = stream.read(_BLOCK).partition(b"<LexicalResource")
        if not root:
            return None
        if b"<!ENTITY" in header:
            raise InputError(f"{name} declares XML entities, which WN-LMF does not allow. Write them out.")
        version = next((known for known in SUPPORTED_VERSIONS if f"WN-LMF-{known}".encode() in header), "1.4")
        line += header.count(b"\n")
        with copy.open("wb") as file:
            file.write(_HEADER.format(version=version).encode())
            block = root + rest
            while block:
                file.write(block)
                line += block.count(b"\n")
                if file.tell() > room:
                    raise too_large(name)
                block = stream.read(_BLOCK)
    except (EOFError, zlib.error, lzma.LZMAError, tarfile.TarError) as error:
        cause = f"the archive is cut or damaged ({error}). Download or pack it again."
        raise DamagedFileError(f"{name}, after line {line}: {cause}") from error
    return LmfFile(name, copy, header.count(b"\n") - _HEADER.count("\n"))
