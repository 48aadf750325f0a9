"""Load a wordnet: WordNet 3.0 when it is first needed, and any other on request."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from lexfield import defaults
from lexfield.errors import InputError, some
from lexfield.features.data.drop import check_wordnet_losses, clear_verdicts
from lexfield.lexicon.language.language import language
from lexfield.lexicon.wordnet import Wordnet, WordnetRecord
from lexfield.library import Library
from lexfield.loaders.wordnets.edition import Edition, LexiconFile
from lexfield.notes import note
from lexfield.options.data_options import LoadOptions
from lexfield.output.wordnet_text import LoadedWordnet
from lexfield.store import schema, stored_wordnet, wordnet_staging
from lexfield.store.cache import remember
from lexfield.store.saved import Saved


@dataclass
class Princeton:
    """WordNet 3.0 for one load: from the graph where it is there, and else from Princeton's files."""

    library: Library
    _read: tuple[Wordnet, list[list[str]]] | None = None

    def start_up(self) -> None:
        """Read the files while a new local server starts, since it will need them."""
        local = self.library.local
        if local and local.is_new():
            with ThreadPoolExecutor(1) as pool:
                started = pool.submit(local.start, self.library.progress)
                self.read_files()
                started.result()

    def get(self) -> Wordnet:
        """Return it without writing it, so that a source can be refused while the database is still untouched."""
        return self.library.wordnet() if self.library.wordnet_fingerprint() else self.read_files()[0]

    def store(self) -> list[str]:
        """Write whatever the graph lacks of it, and return a note if that was anything."""
        library = self.library
        if library.wordnet_fingerprint():
            return []
        wordnet, examples = self.read_files()
        with schema.writing(library.database, library.progress):
            if library.wordnet_fingerprint():
                return []
            library.require_room(stored_wordnet.stored_bytes(wordnet), f"Writing {wordnet.record.title}")
            stored_wordnet.write(library.database, wordnet, examples, library.progress)
        remember(wordnet.record.fingerprint, "wordnet", wordnet)
        return [f"Loaded {wordnet.record.title}: {len(wordnet.synsets):,} synsets and {len(wordnet.lemmas):,} lemmas."]

    def read_files(self) -> tuple[Wordnet, list[list[str]]]:
        """Return the wordnet and its examples from Princeton's files, which are read only the first time."""
        from lexfield.loaders.wordnets.princeton import read_wordnet

        if not self._read:
            wordnet, examples = read_wordnet(self.library.progress)
            self._read = (
                replace(wordnet, record=WordnetRecord(fingerprint=stored_wordnet.fingerprint(wordnet))),
                examples,
            )
        return self._read


@dataclass(frozen=True)
class WordnetLoad:
    """One `load --wordnet NAME --lexicon SOURCE`."""

    library: Library
    options: LoadOptions

    @cached_property
    def source(self) -> LexiconFile:
        options = self.options
        wanted = language(options.language) if options.language else None
        # With a source of words too, --encoding is that source's.
        encoding = None if options.has_source else options.encoding
        return LexiconFile.find(options.lexicon or "", wanted, encoding, self.library.progress)

    @cached_property
    def princeton(self) -> Princeton:
        return Princeton(self.library)

    @cached_property
    def base(self) -> Wordnet | None:
        """The wordnet that the source is laid over."""
        if self.options.over == defaults.WORDNET:
            return self.princeton.get()
        return self.library.wordnet(self.options.over) if self.options.over else None

    @cached_property
    def recipe(self) -> dict[str, Any]:
        return self.source.recipe | ({"over": self.base.record.fingerprint} if self.base else {})

    def loaded(self) -> WordnetRecord | None:
        local = self.library.local
        records = [] if local and local.is_new() else self.library.wordnets()
        return next((record for record in records if record.name == self.options.wordnet), None)

    def differs(self) -> bool:
        """Return whether a wordnet of this name was made from other data."""
        old = self.loaded()
        return old is not None and old.facts["recipe"] != self.recipe

    def run(self) -> LoadedWordnet:
        library, source = self.library, self.source
        if unchanged := self._unchanged():
            return unchanged
        base, edition = self.base, source.read(library.progress, self.princeton.get)
        if base:
            edition = edition.over(base, str(self.options.wordnet))
        wordnet, database = self._recorded(edition), library.database
        with schema.writing(database, library.progress) as still_held:
            wordnet_staging.sweep(database, library.progress)
            # Another command may have loaded this name while the file was being read.
            if unchanged := self._unchanged():
                return unchanged
            self._check(wordnet)
            library.require_room(stored_wordnet.stored_bytes(wordnet), f"Writing {wordnet.record.title}")
            stored_wordnet.write(database, wordnet, edition.examples, library.progress)
            still_held()
            old, stale = self.loaded(), self._check(wordnet)
            if old:
                clear_verdicts(library, old, wordnet.record.fingerprint)
            spaces = [library.space(record) for record in library.spaces() if record.wordnet == wordnet.record.name]
            with library.progress.task(f"Indexing {wordnet.record.title}"):
                wordnet_staging.swap(database, old, wordnet, spaces, stale)
            remember(wordnet.record.fingerprint, "wordnet", wordnet)
            wordnet_staging.sweep(database, library.progress)
        note(*edition.notes)
        if spaces and not (old and old.fingerprint == wordnet.record.fingerprint):
            names = some(space.name for space in spaces)
            note(f"These spaces now use it, and keep the words that were chosen for them before: {names}.")
        return LoadedWordnet(wordnet.record, "replaced" if old else "loaded")

    def _unchanged(self) -> LoadedWordnet | None:
        """Return the loaded wordnet if it is to stay, and refuse to replace one unasked."""
        options, old = self.options, self.loaded()
        if old and self.differs() and not options.replace:
            raise InputError(
                f"There is already a wordnet {old.name!r}, made from other data or with other options. "
                "Choose another name, or add --replace."
            )
        if not old or self.differs() or (options.replace and not options.has_source):
            return None
        if old.source != self.source.origin:
            wordnet_staging.move_source(self.library.database, old, self.source.origin)
        return LoadedWordnet(replace(old, source=self.source.origin), "unchanged")

    def _recorded(self, edition: Edition) -> Wordnet:
        facts: dict[str, Any] = edition.facts | {"recipe": self.recipe}
        record = WordnetRecord(
            name=str(self.options.wordnet),
            key=secrets.token_hex(8),
            language=edition.wordnet.language_code,
            source=self.source.origin,
            title=facts.pop("title"),
            facts=facts,
        )
        wordnet = replace(edition.wordnet, record=record)
        return replace(wordnet, record=replace(record, fingerprint=stored_wordnet.fingerprint(wordnet)))

    def _check(self, wordnet: Wordnet) -> list[Saved]:
        """Refuse what would strand a space or lose the user's work, and return what was saved and is to go."""
        record, old = wordnet.record, self.loaded()
        stranded = [s.name for s in self.library.spaces() if s.wordnet == record.name and s.language != record.language]
        if stranded:
            raise InputError(
                f"This wordnet is in {wordnet.language.name}, and spaces in another language were loaded for "
                f"{record.name!r}: {some(stranded)}. Choose another name, or drop those first."
            )
        if not old:
            return []
        return check_wordnet_losses(self.library, old, "Replacing", self.options.yes, successor=record.fingerprint)
