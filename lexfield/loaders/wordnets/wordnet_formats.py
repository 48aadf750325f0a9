"""Tell which format a wordnet's file is in, and hand it to that format's reader."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from lexfield.errors import InputError
from lexfield.lexicon.language.language import Language
from lexfield.loaders.lists.sheets import read_sheet
from lexfield.loaders.text import format_suffix, open_packed
from lexfield.loaders.wordnets.draft import MAX_TABLE_BYTES, Draft
from lexfield.loaders.wordnets.glossary import glossary_columns, read_glossary
from lexfield.loaders.wordnets.lmf import read_lmf
from lexfield.loaders.wordnets.lmf_archives import too_large
from lexfield.loaders.wordnets.obo import read_obo
from lexfield.loaders.wordnets.omw import SYNSET_ID, omw_rows, read_omw
from lexfield.loaders.wordnets.skos import read_skos
from lexfield.loaders.wordnets.table import has_relations, read_table

PrincetonIds = Callable[[], Collection[str]]
"""Gives the ids of WordNet 3.0's synsets, which only some formats need."""
_ARCHIVES = (".tar", ".tgz", ".txz", ".zip")
_RDF_SUFFIXES = (".rdf", ".ttl", ".nt", ".nq", ".n3", ".trig", ".jsonld")
_RDF_XML = re.compile(rb"""xmlns(:\w+)?\s*=\s*["'](http://www.w3.org/1999/02/22-rdf-syntax-ns#|&rdf;)""")
_TURTLE = re.compile(rb"^(@prefix|PREFIX) \S*:\s*<", re.MULTILINE)
_OBO_STANZA = re.compile(rb"^(\[Term\]|format-version: 1\.\d)\s*$", re.MULTILINE)
_OMW_ROW = re.compile(rb"^\d{8}-[nvars]\t", re.MULTILINE)
_OPENING_BYTES = 1 << 14


class LexiconFormat(Enum):
    LMF = auto()
    OBO = auto()
    SKOS = auto()
    TABLE = auto()


def format_of(path: Path) -> LexiconFormat:
    suffix = format_suffix(path)
    if path.is_dir() or suffix in _ARCHIVES or b"<LexicalResource" in (opening := _opening(path)):
        return LexiconFormat.LMF
    if suffix == ".obo" or _OBO_STANZA.search(opening):
        return LexiconFormat.OBO
    if _rdf_notation(path):
        return LexiconFormat.SKOS
    return LexiconFormat.LMF if suffix in (".xml", ".lmf") else LexiconFormat.TABLE


def read_draft(path: Path, language: Language | None, encoding: str | None, synsets: PrincetonIds) -> Draft:
    """Read a file as it stands, with nothing borrowed."""
    form = format_of(path)
    if form is LexiconFormat.LMF:
        return read_lmf(path, language, synsets)
    _require_within_limit(path)
    if form is LexiconFormat.OBO:
        return read_obo(path, language, encoding)
    if form is LexiconFormat.SKOS:
        return read_skos(path, _rdf_notation(path), language, encoding)
    return _read_table(path, language, encoding, synsets)


def _read_table(path: Path, language: Language | None, encoding: str | None, synsets: PrincetonIds) -> Draft:
    if format_suffix(path) == ".tab" or _OMW_ROW.search(_opening(path)):
        rows = omw_rows(path, encoding)
        if any(SYNSET_ID.match(row.cells[0]) for row in rows):
            return read_omw(path, rows, language, synsets())
    sheet = read_sheet(path, encoding)
    if not sheet.rows:
        raise InputError(f"{path} has no words.")
    if any(SYNSET_ID.match(row.cells[0]) for row in sheet.rows):
        # An OMW table names its language in a comment.
        return read_omw(path, read_sheet(path, encoding, comments=True).rows, language, synsets())
    if has_relations(sheet):
        return read_table(sheet, language)
    if columns := glossary_columns(sheet):
        return read_glossary(sheet, columns, language)
    raise sheet.unrecognised(
        "a glossary or a wordnet",
        "Head a glossary's columns `term` and `definition`, or a table of relations `word`, `relation` and `target`. "
        "WN-LMF, OBO and SKOS are read too.",
    )


def _rdf_notation(path: Path) -> str:
    """Return the usual suffix of the notation that a file's RDF is in, or nothing if it is no RDF."""
    suffix, opening = format_suffix(path), _opening(path)
    if _RDF_XML.search(opening):
        return "rdf"
    if _TURTLE.search(opening) and suffix not in (".n3", ".trig"):
        return "ttl"
    if suffix == ".json" and re.search(rb'"@(context|id)"', opening):
        return "jsonld"
    return suffix[1:] if suffix in _RDF_SUFFIXES else ""


def _opening(path: Path) -> bytes:
    # What is wrong with a damaged file is told by its reader, which knows the line.
    with suppress(InputError), open_packed(path) as file:
        return file.read(_OPENING_BYTES)
    return b""


def _require_within_limit(path: Path) -> None:
    size = lines = 0
    with open_packed(path) as file:
        try:
            while block := file.read1(1 << 20):  # type: ignore[attr-defined]
                size, lines = size + len(block), lines + block.count(b"\n")
                if size > MAX_TABLE_BYTES:
                    raise too_large(path, MAX_TABLE_BYTES)
        except EOFError as error:
            raise InputError(f"{path}, line {lines + 1}: the archive is cut short. Download it again.") from error
