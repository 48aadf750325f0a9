"""From what `--lexicon` names to a wordnet that is ready to be written."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from lexfield.errors import DownloadError, InputError
from lexfield.files import PathLike, checksum
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.wordnet import RELATIONS, Wordnet
from lexfield.loaders.lists.sheets import read_sheet
from lexfield.loaders.text import PACKINGS, format_suffix, reading
from lexfield.loaders.wordnets import princeton
from lexfield.loaders.wordnets.assembly import assemble
from lexfield.loaders.wordnets.draft import MAX_TABLE_BYTES, Draft
from lexfield.loaders.wordnets.index import download
from lexfield.loaders.wordnets.lmf import read_lmf
from lexfield.loaders.wordnets.lmf_file import DamagedFileError
from lexfield.loaders.wordnets.memory import compacted
from lexfield.loaders.wordnets.omw import SYNSET_ID, omw_rows, read_omw
from lexfield.loaders.wordnets.packing import too_large
from lexfield.loaders.wordnets.table import read_table
from lexfield.loaders.wordnets.translation import with_borrowed_counts, with_borrowed_relations
from lexfield.progress import Progress

_LMF_SUFFIXES = (".xml", ".lmf", ".tar", ".tgz", ".txz", ".zip")


@dataclass(frozen=True, eq=False)
class Edition:
    """A wordnet with each synset's example sentences, and what reading it found out."""

    wordnet: Wordnet
    examples: list[list[str]]
    facts: dict[str, Any]
    notes: list[str]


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
        """Read the wordnet. `wordnet_30` is called only if its relations are borrowed."""
        return compacted(lambda: self._read(progress, wordnet_30))

    def _read(self, progress: Progress, wordnet_30: Callable[[], Wordnet]) -> Edition:
        semcor = cache(lambda: princeton.sense_counts(progress))
        with progress.task(f"Reading {self.identifier or self.path.name}"):
            draft = self._draft(semcor)
        if not draft.senses:
            raise InputError(f"{self.identifier or self.path} has no words.")
        linked = sum(bool(concept.princeton) for concept in draft.concepts.values()) / len(draft.concepts)
        if draft.translates:
            draft = with_borrowed_relations(draft, wordnet_30())
        counts = "own" if any(sense.uses for sense in draft.senses) else "none"
        # With few links, the few senses that got counts would outweigh all others.
        if counts == "none" and linked >= 0.5:
            draft, counts = with_borrowed_counts(draft, semcor()), "borrowed"
        facts = {
            "title": draft.title,
            "licence": draft.licence,
            "citation": draft.citation,
            "counts": counts,
            "relations": "borrowed" if draft.translates else "own",
            "skipped": dict(+draft.skipped),
        }
        wordnet, examples = assemble(draft)
        return Edition(wordnet, examples, facts | _sizes(wordnet), draft.notes)

    def _draft(self, synsets: Callable[[], Collection[str]]) -> Draft:
        if self.identifier:
            try:
                return read_lmf(self.path, self.language, synsets)
            except DamagedFileError as error:
                # wn writes a download in place, and would take a cut one for whole ever after.
                self.path.unlink()
                raise DownloadError(
                    f"{self.identifier} did not arrive whole. Run the command again. {error}"
                ) from error
        if self.path.is_dir() or format_suffix(self.path) in _LMF_SUFFIXES:
            return read_lmf(self.path, self.language, synsets)
        self._require_within_limit()
        if format_suffix(self.path) == ".tab":
            rows = omw_rows(self.path, self.encoding)
            if any(SYNSET_ID.match(row.cells[0]) for row in rows):
                return read_omw(self.path, rows, self.language, synsets())
        sheet = read_sheet(self.path, self.encoding, comments=True)
        if any(SYNSET_ID.match(row.cells[0]) for row in sheet.rows):
            return read_omw(self.path, sheet.rows, self.language, synsets())
        return read_table(read_sheet(self.path, self.encoding), self.language)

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


def _sizes(wordnet: Wordnet) -> dict[str, Any]:
    return {
        "synsets": len(wordnet.synsets),
        "lemmas": len(wordnet.lemmas),
        "senses": len(wordnet.senses),
        "definitions": sum(map(bool, wordnet.glosses)),
        "links": dict(Counter(RELATIONS[kind] for kind in wordnet.relations["kind"].tolist())),
    }
