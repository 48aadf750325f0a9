"""From what `--lexicon` names to a wordnet that is ready to be written."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from lexfield.errors import DownloadError, InputError
from lexfield.files import PathLike, checksum
from lexfield.lexicon.language.language import ENGLISH, Language
from lexfield.lexicon.wordnet import RELATIONS, Wordnet
from lexfield.loaders.lists.sheets import Sheet, read_sheet
from lexfield.loaders.text import PACKINGS, format_suffix, reading
from lexfield.loaders.wordnets import princeton
from lexfield.loaders.wordnets.assembly import assemble
from lexfield.loaders.wordnets.draft import MAX_TABLE_BYTES, Draft
from lexfield.loaders.wordnets.english import with_english_forms
from lexfield.loaders.wordnets.glossary import glossary_columns, read_glossary
from lexfield.loaders.wordnets.index import download
from lexfield.loaders.wordnets.layers import laid_over
from lexfield.loaders.wordnets.lmf import read_lmf
from lexfield.loaders.wordnets.lmf_file import DamagedFileError
from lexfield.loaders.wordnets.memory import compacted
from lexfield.loaders.wordnets.obo import read_obo
from lexfield.loaders.wordnets.omw import SYNSET_ID, omw_rows, read_omw
from lexfield.loaders.wordnets.packing import too_large
from lexfield.loaders.wordnets.skos import read_skos
from lexfield.loaders.wordnets.table import has_relations, read_table
from lexfield.loaders.wordnets.translation import with_borrowed_counts, with_borrowed_relations
from lexfield.progress import Progress

_LMF_SUFFIXES = (".xml", ".lmf")
_ARCHIVES = (".tar", ".tgz", ".txz", ".zip")
_RDF_SUFFIXES = (".rdf", ".ttl", ".nt", ".nq", ".n3", ".trig", ".jsonld")
_RDF_NAMESPACE = b"http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_OBO_STANZA = re.compile(rb"^(\[Term\]|format-version: 1\.\d)\s*$", re.MULTILINE)
_OMW_ROW = re.compile(rb"^\d{8}-[nvars]\t", re.MULTILINE)
_OPENING_BYTES = 1 << 14


@dataclass(frozen=True, eq=False)
class Edition:
    """A wordnet with each synset's example sentences, and what reading it found out."""

    wordnet: Wordnet
    examples: list[list[str]]
    facts: dict[str, Any]
    notes: list[str]

    def over(self, base: Wordnet, name: str) -> "Edition":
        """Return this source laid over another dictionary, as the wordnet `name`."""
        below = base.record
        if base.language != self.wordnet.language:
            raise InputError(
                f"{self.facts['title']} is in {self.wordnet.language.name}, and {below.name} in {base.language.name}. "
                "Give --over a wordnet of the same language."
            )
        if name in below.sources:
            raise InputError(f"{below.name} already holds a source called {name}. Choose another name for --wordnet.")
        wordnet = laid_over(base, self.wordnet, name)
        examples = {f"{name}:{synset}": own for synset, own in zip(self.wordnet.synsets, self.examples, strict=True)}
        added = {"added": _sizes(self.wordnet), "title": f"{self.facts['title']} over {below.title}"}
        facts = self.facts | _sizes(wordnet) | added | {"sources": [*below.sources, name]}
        return Edition(wordnet, [examples.get(synset, []) for synset in wordnet.synsets], facts, self.notes)


@dataclass(frozen=True)
class LexiconFile:
    """A wordnet's file or folder, and how to read it."""

    path: Path
    identifier: str | None = None
    """Its id in wn's index, if it was downloaded."""
    language: Language | None = None
    encoding: str | None = None

    @classmethod
    def find(
        cls, source: PathLike, language: Language | None, encoding: str | None, progress: Progress
    ) -> "LexiconFile":
        """Return the file at a path, or download the one that a string is the id of."""
        if isinstance(source, Path):
            return cls(source, None, language, encoding)
        return cls(download(source, progress), source, language)

    @property
    def origin(self) -> str:
        return self.identifier or str(self.path.resolve())

    @cached_property
    def recipe(self) -> dict[str, Any]:
        """Equal recipes give equal wordnets."""
        with reading(self.path):
            data = self.identifier or checksum(self.path)
        return {"data": data, "language": self.language and self.language.code, "encoding": self.encoding}

    def read(self, progress: Progress, wordnet_30: Callable[[], Wordnet]) -> Edition:
        """Read the wordnet. `wordnet_30` is called only if its relations or its word forms are borrowed."""
        return compacted(lambda: self._read(progress, wordnet_30))

    def _read(self, progress: Progress, wordnet_30: Callable[[], Wordnet]) -> Edition:
        semcor = cache(lambda: princeton.sense_counts(progress))
        with progress.task(f"Reading {self.identifier or self.path.name}"):
            draft = self.draft(semcor)
        linked = sum(bool(concept.princeton) for concept in draft.concepts.values()) / len(draft.concepts)
        if draft.translates:
            draft = with_borrowed_relations(draft, wordnet_30())
        counts = "own" if any(sense.uses for sense in draft.senses) else "none"
        # With few links, the few senses that got counts would outweigh all others.
        if counts == "none" and linked >= 0.5:
            draft, counts = with_borrowed_counts(draft, semcor()), "borrowed"
        borrows_forms = draft.is_glossary and draft.language == ENGLISH
        if borrows_forms:
            draft = with_english_forms(draft, wordnet_30())
        facts = {
            "title": draft.title,
            "licence": draft.licence,
            "citation": draft.citation,
            "counts": counts,
            "relations": "borrowed" if draft.translates else "own",
            "forms": "borrowed" if borrows_forms else "own",
            "skipped": draft.left_out(),
        }
        wordnet, examples = assemble(draft)
        return Edition(wordnet, examples, facts | _sizes(wordnet), draft.notes)

    def draft(self, synsets: Callable[[], Collection[str]]) -> Draft:
        """Read the file as it stands, with nothing borrowed. `synsets` gives WordNet 3.0's ids."""
        draft = self._by_format(synsets)
        if not draft.senses:
            raise InputError(f"{self.identifier or self.path} has no words.")
        return draft

    def _by_format(self, synsets: Callable[[], Collection[str]]) -> Draft:
        path, suffix = self.path, format_suffix(self.path)
        if self.identifier:
            try:
                return read_lmf(path, self.language, synsets)
            except DamagedFileError as error:
                # wn writes a download in place, and would take a cut one for whole ever after.
                path.unlink()
                raise DownloadError(
                    f"{self.identifier} did not arrive whole. Run the command again. {error}"
                ) from error
        if path.is_dir() or suffix in _ARCHIVES:
            return read_lmf(path, self.language, synsets)
        opening = self._opening()
        if b"<LexicalResource" in opening or (suffix in _LMF_SUFFIXES and _RDF_NAMESPACE not in opening):
            return read_lmf(path, self.language, synsets)
        self._require_within_limit()
        if suffix == ".obo" or _OBO_STANZA.search(opening):
            return read_obo(path, self.language, self.encoding)
        if notation := _rdf_notation(suffix, opening):
            return read_skos(path, notation, self.language, self.encoding)
        if suffix == ".tab" or _OMW_ROW.search(opening):
            rows = omw_rows(path, self.encoding)
            if any(SYNSET_ID.match(row.cells[0]) for row in rows):
                return read_omw(path, rows, self.language, synsets())
        return self._from_table(read_sheet(path, self.encoding), synsets)

    def _from_table(self, sheet: Sheet, synsets: Callable[[], Collection[str]]) -> Draft:
        if not sheet.rows:
            raise InputError(f"{self.path} has no words.")
        if any(SYNSET_ID.match(row.cells[0]) for row in sheet.rows):
            with_heading = read_sheet(self.path, self.encoding, comments=True)
            return read_omw(self.path, with_heading.rows, self.language, synsets())
        if has_relations(sheet):
            return read_table(sheet, self.language)
        if columns := glossary_columns(sheet):
            return read_glossary(sheet, columns, self.language)
        raise sheet.unrecognised(
            "a glossary or a wordnet",
            "Head a glossary's columns `term` and `definition`, or a table of relations `word`, `relation` and "
            "`target`. WN-LMF, OBO and SKOS are read too.",
        )

    def _opening(self) -> bytes:
        opener = PACKINGS.get(self.path.suffix.lower(), open)
        # What is wrong with a damaged file is told by its reader, which knows the line.
        with suppress(InputError), reading(self.path), opener(self.path, "rb") as file:
            return bytes(file.read(_OPENING_BYTES))
        return b""

    def _require_within_limit(self) -> None:
        opener = PACKINGS.get(self.path.suffix.lower(), open)
        size = lines = 0
        with reading(self.path), opener(self.path, "rb") as file:
            try:
                while block := file.read1(1 << 20):
                    size, lines = size + len(block), lines + block.count(b"\n")
                    if size > MAX_TABLE_BYTES:
                        raise too_large(self.path, MAX_TABLE_BYTES)
            except EOFError as error:
                raise InputError(
                    f"{self.path}, line {lines + 1}: the archive is cut short. Download it again."
                ) from error


def _rdf_notation(suffix: str, opening: bytes) -> str | None:
    """Return the usual suffix of the notation that an RDF file is in, by its name or else by how it opens."""
    if suffix in _RDF_SUFFIXES:
        return suffix[1:]
    if re.search(rb"xmlns(:\w+)?\s*=", opening) and _RDF_NAMESPACE in opening:
        return "rdf"
    if re.search(rb"^(@prefix|PREFIX) \S*: *<", opening, re.MULTILINE):
        return "ttl"
    return "jsonld" if suffix == ".json" and re.search(rb'"@(context|id)"', opening) else None


def _sizes(wordnet: Wordnet) -> dict[str, Any]:
    return {
        "synsets": len(wordnet.synsets),
        "lemmas": len(wordnet.lemmas),
        "senses": len(wordnet.senses),
        "definitions": sum(map(bool, wordnet.glosses)),
        "links": dict(Counter(RELATIONS[kind] for kind in wordnet.relations["kind"].tolist())),
    }
