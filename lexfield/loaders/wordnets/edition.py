"""From what `--lexicon` names to a wordnet that is ready to be written."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from lexfield.errors import DownloadError, InputError
from lexfield.files import PathLike, checksum
from lexfield.lexicon.language.language import ENGLISH, Language
from lexfield.lexicon.wordnet import RELATIONS, Wordnet
from lexfield.loaders.text import inspectable, reading
from lexfield.loaders.wordnets import princeton
from lexfield.loaders.wordnets.assembly import assemble
from lexfield.loaders.wordnets.draft import Draft
from lexfield.loaders.wordnets.english import with_english_forms
from lexfield.loaders.wordnets.index import download
from lexfield.loaders.wordnets.layers import laid_over
from lexfield.loaders.wordnets.lmf import read_lmf
from lexfield.loaders.wordnets.lmf_file import DamagedFileError
from lexfield.loaders.wordnets.memory import compacted
from lexfield.loaders.wordnets.translation import with_borrowed_counts, with_borrowed_relations
from lexfield.loaders.wordnets.wordnet_formats import PrincetonIds, read_draft
from lexfield.progress import Progress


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

    def _draft(self, synsets: PrincetonIds) -> Draft:
        if not self.identifier:
            with inspectable("lexicon", self.path):
                return read_draft(self.path, self.language, self.encoding, synsets)
        try:
            return read_lmf(self.path, self.language, synsets)
        except DamagedFileError as error:
            # wn writes a download in place, and would take a cut one for whole ever after.
            self.path.unlink()
            raise DownloadError(f"{self.identifier} did not arrive whole. Run the command again. {error}") from error


def _sizes(wordnet: Wordnet) -> dict[str, Any]:
    return {
        "synsets": len(wordnet.synsets),
        "lemmas": len(wordnet.lemmas),
        "senses": len(wordnet.senses),
        "definitions": sum(map(bool, wordnet.glosses)),
        "links": dict(Counter(RELATIONS[kind] for kind in wordnet.relations["kind"].tolist())),
    }
