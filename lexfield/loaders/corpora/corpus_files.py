"""Which files of a folder or a zip make up a corpus."""

import re
import zipfile
from collections.abc import Collection, Iterable
from pathlib import Path

from lexfield.errors import InputError
from lexfield.loaders.archives import zip_members
from lexfield.loaders.binary_tables import WORKBOOKS
from lexfield.loaders.corpora.layout_choice import HTML, VERTICAL, XML
from lexfield.loaders.frames import FRAMES
from lexfield.loaders.layouts.layout import Layout
from lexfield.loaders.text import format_suffix

TEXTS = (".txt", ".text", ".docx", ".conllu", ".conll", ".conllup", ".srt", ".vtt", ".sbv", *VERTICAL, *XML, *HTML)
CONTAINERS = {".docx": "Word", ".odt": "OpenDocument", ".epub": "EPUB", ".pdf": "PDF"}
JSON = (".jsonl", ".ndjson", ".json", ".ipynb")
TABLES = (".csv", ".tsv", *JSON[:3], *WORKBOOKS)
_NOTES = ("", ".md", ".markdown", ".rmd", ".qmd", ".ipynb")
"""WikiExtractor's files have no ending."""
UNREADABLE = {
    ".rtf": "RTF. Save it as .docx or as text",
    ".doc": "an old Word file. Save it as .docx or as text",
    **dict.fromkeys((".tar", ".tgz"), "a tar archive. Unpack it, and give the folder"),
}
ABOUT = re.compile(r"[\d_]*(read_?me|licen[cs]e|copying|codebook)([._-].*)?|.*_doclist\..*|~\$.*", re.IGNORECASE)
"""The names of files that tell of a corpus, and of an office program's locks."""
Kinds = list[Collection[str]]
"""Groups of endings. Each counts only where none before it is there: a PDF beside texts may be their manual."""
TABLE_KINDS: Kinds = [TABLES, (".zip",), FRAMES, _NOTES]


def text_kinds(plain: Collection[str], layouts: Iterable[Layout], others: Collection[str]) -> Kinds:
    described = {ending for layout in layouts for ending in layout.suffixes} - {*_NOTES}
    return [plain, (".zip",), described, _NOTES[:2], others if len(others) == 1 else (), CONTAINERS, _NOTES]


def unknown_endings(files: list[Path]) -> set[str]:
    return {format_suffix(file) for file in files} - {*TABLES, *FRAMES, *CONTAINERS, *UNREADABLE}


def first_kind(place: Path, files: list[Path], kinds: Kinds) -> list[Path]:
    for endings in kinds:
        if found := [file for file in files if format_suffix(file) in endings]:
            return found
    for file in files:
        if cause := UNREADABLE.get(format_suffix(file)):
            raise InputError(f"{place} has nothing that can be read. {file.name} is {cause}.")
    hint = " For files with another ending, give it with --endings." if unknown_endings(files) else ""
    if len(kinds) == 1:
        raise InputError(f"{place} has no file that ends in {' or '.join(kinds[0])}.")
    if kinds is TABLE_KINDS:
        raise InputError(f"{place} has no CSV or JSON Lines files, and no workbook or data frame.{hint}")
    hint += " For its tables, add --text-column." if any(map(is_table, files)) else ""
    raise InputError(f"{place} has no .txt, XML, HTML, Word, PDF, subtitle or CoNLL-U files.{hint}")


def is_table(path: Path) -> bool:
    return format_suffix(path) in (*TABLES, *JSON, *FRAMES)


def files_in_zip(archive: zipfile.ZipFile) -> dict[Path, zipfile.ZipInfo]:
    """Return a zip's visible files by name, without the one folder that they may all be in."""
    names = {Path(member.filename): member for member in zip_members(archive)}
    visible = sorted(names)
    wrapped = len({name.parts[0] for name in visible}) == 1 and len(visible[0].parts) > 1
    return {Path(*name.parts[wrapped:]): names[name] for name in visible}
