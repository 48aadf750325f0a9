"""Load a space or a series: decide what is needed, build it, write it unseen, and show it."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from lexfield import defaults
from lexfield.errors import InputError, some
from lexfield.features.data.drop import check_losses, sweep
from lexfield.features.data.load_result import Loaded, LoadedSpace
from lexfield.features.data.load_wordnet import Princeton, WordnetLoad
from lexfield.jobs import workers
from lexfield.lexicon.fields.coverage import coverage
from lexfield.lexicon.recipe import Recipe
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.building import Built, build, check
from lexfield.loaders.corpora.corpus_source import CorpusSource
from lexfield.loaders.corpora.labels import Relabelled, property_names
from lexfield.loaders.lists.word_lists import read_words
from lexfield.loaders.recipes import is_outdated, is_same, is_same_but_for_labels, recipe_of
from lexfield.loaders.source import Shape, Source, kind_of_source
from lexfield.options.data_options import LoadOptions
from lexfield.progress import Progress
from lexfield.store import schema, staging, stored_texts, stored_wordnet
from lexfield.store.cache import remember
from lexfield.store.first_store import write_tables
from lexfield.store.server.process import LocalServer


def load(library: Library, options: LoadOptions) -> Loaded:
    job = _Load(library, options)
    if not options.lexicon:
        return job.run()
    wordnet = WordnetLoad(library, options).run(job.notes)
    if options.has_source:
        return replace(job.run(), wordnet=wordnet)
    sweep(library)
    return Loaded([], wordnet, notes=job.notes)


def load_defaults(library: Library, *, space: bool) -> list[str]:
    """Load WordNet 3.0, and the default space if it is wanted. Return the notes."""
    if space:
        return load(library, LoadOptions()).notes
    princeton = Princeton(library)
    princeton.start_up()
    return princeton.store()


def would_replace(library: Library, options: LoadOptions) -> list[str]:
    """Return the names of the spaces and the wordnet that this load would replace with different data, or drop."""
    if not options.replace:
        return []
    job = _Load(library, options)
    wordnet = [str(options.wordnet)] if options.lexicon and WordnetLoad(library, options).differs() else []
    if options.lexicon and not options.has_source:
        return wordnet
    loaded = job.loaded()
    differing = [s.name for s in job.sources if s.name in loaded and not job.is_as_asked(loaded[s.name], s, anew=True)]
    return wordnet + differing + [record.name for record in job.leftovers()]


@dataclass(frozen=True)
class _Load:
    """One call of `load`."""

    library: Library
    options: LoadOptions
    notes: list[str] = field(default_factory=list)

    @cached_property
    def shape(self) -> Shape:
        options = self.options
        if options.vocabulary is None:
            return Shape(options.size or defaults.SIZE, options.neighbours, None)
        words = list(dict.fromkeys(read_words(options.vocabulary, options.column, options.encoding, self.notes.append)))
        if len(words) > defaults.MAX_WORDS and not options.size:
            raise InputError(f"The vocabulary names {len(words):,} words, over the limit of {defaults.MAX_WORDS:,}.")
        return Shape(options.size, options.neighbours, words)

    @cached_property
    def sources(self) -> list[Source]:
        name = self.options.name or self.options.series or defaults.SPACE
        options = self.options if self.options.corpus is None else self._with_stored_defaults()
        sources = kind_of_source(options.kind).sources(name, options, self.library.progress)
        self.notes.extend(note for source in sources for note in source.notes)
        return sources

    @cached_property
    def princeton(self) -> Princeton:
        return Princeton(self.library)

    @property
    def other_wordnet(self) -> str | None:
        """The name of the wordnet that the space is for, unless that is WordNet 3.0, which is loaded on demand."""
        return None if self.options.wordnet == defaults.WORDNET else self.options.wordnet

    def wordnet(self) -> Wordnet:
        return self.library.wordnet(self.other_wordnet) if self.other_wordnet else self.princeton.get()

    def recipe(self, source: Source) -> Recipe:
        recipe = recipe_of(source, self.shape)
        return {**recipe, "wordnet": self.other_wordnet} if self.other_wordnet else recipe

    def run(self) -> Loaded:
        options, shape = self.options, self.shape
        if not options.given(*(name for name in vars(options) if name not in ("name", "yes", "cluster", "wordnet"))):
            if (local := self.library.local) and local.is_new():
                return self._first(local)
            if default := self.loaded().get(defaults.SPACE):
                sweep(self.library)
                return self._result([LoadedSpace(default)])
        sources = self.sources
        if not self.other_wordnet:
            self.princeton.start_up()
        before = self.loaded()
        relabelled = {s.name: new for s in sources if s.name in before and (new := self._relabelled(before[s.name], s))}
        pending = [source for source in sources if source.name not in relabelled and self._is_wanted(source)]
        self._check_leftovers()
        stored: dict[str, LoadedSpace] = {}
        if pending and options.series:
            stored = self._load_periods(pending, self.wordnet())
        elif pending:
            wordnet = self.wordnet()
            with ThreadPoolExecutor(1) as pool:
                # Nothing is written for a source that may yet be refused. The default one need not be waited for.
                writing = None if options.name else pool.submit(self.princeton.store)
                built = build(pending[0], wordnet, shape, self.library.progress)
                if writing:
                    self.library.prepare(wordnet, replace(built.space, record=self._record(built, wordnet)))
                    self.notes.extend(writing.result())
            stored = {built.source.name: self._store(built, wordnet)}
        stored |= {name: self._relabel(before[name], new) for name, new in relabelled.items()}
        if options.series:
            self._finish_series()
        sweep(self.library)
        records = self.loaded()
        if options.corpus is not None:
            from lexfield.corpus.reading import prepare

            prepare(self.library, (records[source.name] for source in sources))
        return self._result([stored.get(source.name) or LoadedSpace(records[source.name]) for source in sources])

    def loaded(self) -> dict[str, SpaceRecord]:
        return {record.name: record for record in self.library.spaces()}

    def is_as_asked(self, old: SpaceRecord, source: Source, *, anew: bool = False) -> bool:
        """Return whether a space was made from this source with these options, and with `anew` by today's method."""
        return is_same(old.recipe, self.recipe(source)) and not (anew and is_outdated(old.recipe))

    def leftovers(self) -> list[SpaceRecord]:
        """Return the periods that the series has and its new source lacks."""
        series, names = self.options.series, {source.name for source in self.sources}
        return [r for r in self.loaded().values() if series and r.series == series and r.name not in names]

    def _with_stored_defaults(self) -> LoadOptions:
        """Fill in what the command leaves out with the defaults that its space was stored under, unless it is replaced.

        The same command thus describes the same space, and a period that is added is trained as the others were.
        """
        options, name = self.options, self.options.series or self.options.name
        own = (r for r in self.library.spaces() if name == (r.series if options.series else r.name))
        stored = {key: value for record in own for key, value in record.facts.get("defaults", {}).items()}
        left_out = {key: value for key, value in stored.items() if getattr(options, key) is None}
        if left_out and options.replace:
            flags = " ".join(f"--{key} {value:g}" for key, value in left_out.items())
            self.notes.append(f"The defaults for training have changed since {name!r} was stored with {flags}.")
        return options if options.replace else replace(options, **left_out)

    def _result(self, spaces: list[LoadedSpace]) -> Loaded:
        if outdated := [space.record.name for space in spaces if is_outdated(space.record.recipe)]:
            self.notes.append(
                f"An earlier Lexfield built {some(outdated)}, and this one would build it differently. It stays as it "
                "is; to build it again, add --replace."
            )
        return Loaded(spaces, notes=self.notes)

    def _load_periods(self, periods: list[Source], wordnet: Wordnet) -> dict[str, LoadedSpace]:
        stored, progress, acronyms = {}, self.library.progress, set[str]()
        with workers(self.options.cluster) as run:
            # A fault in the last period must come to light before the first is written.
            with progress.task("Checking periods", len(periods)) as advance:
                for own in run([partial(check, source, wordnet, self.shape) for source in periods]):
                    acronyms.update(own)
                    advance(1)
            shape = replace(self.shape, acronyms=self._series_acronyms(periods, acronyms))
            with progress.task("Loading periods", len(periods)) as advance:
                for built in run([partial(build, source, wordnet, shape, Progress()) for source in periods]):
                    stored[built.source.name] = self._store(built, wordnet)
                    advance(1)
        return stored

    def _series_acronyms(self, pending: list[Source], found: set[str]) -> list[str]:
        """Return the words that the new periods set apart: those that any period of the series would."""
        staying = {source.name for source in self.sources} - {source.name for source in pending}
        stored = [record.facts.get("acronyms") for name, record in self.loaded().items() if name in staying]
        decided = {word for own in stored for word in own or []}
        if stored and (added := sorted(found - decided)):
            self.notes.append(
                f"The stored periods count {some(added)} with the same words in lower case. To set them apart in every "
                "period, add --replace."
            )
        # Periods of an earlier release may be full of them, and a new one that is read otherwise would seem changed.
        return [] if None in stored else sorted(decided | found)

    def _relabelled(self, old: SpaceRecord, source: Source) -> Relabelled | None:
        """Return a space with its corpus's new names and metadata, if its text is the same and so needs no training."""
        if not isinstance(source, CorpusSource) or not old.document_properties or old.series != self.options.series:
            return None
        labels, recipe, options = source.labels, self.recipe(source), self.options
        if not is_same_but_for_labels(old.recipe, recipe) or not labels.may_differ(old, recipe):
            return None
        if options.replace and is_outdated(old.recipe):
            return None
        if labels.is_another_table(old, recipe) and not options.replace:
            return None
        with self.library.progress.task(f"Reading the documents of {source.name}"):
            from lexfield.store.migrations.earlier_readers import corpus_kind

            labels = replace(labels, corpus=corpus_kind(old)(**vars(labels.corpus)))
            return labels.read(old, recipe, self.library.documents(old))

    def _relabel(self, old: SpaceRecord, new: Relabelled) -> LoadedSpace:
        database = self.library.database
        with schema.writing(database, self.library.progress):
            if self.loaded().get(old.name) != old:
                raise InputError(f"Another command changed {old.name!r} during this load. Run it again.")
            staging.relabel(database, old, new.record, new.nodes, new.copies)
        self.notes.extend(new.notes if new.changed else [])
        return LoadedSpace(new.record, relabelled=new.changed)

    def _is_wanted(self, source: Source) -> bool:
        """Return whether a source has to be loaded, and refuse it if that would lose what the user did not give up."""
        options, old = self.options, self.loaded().get(source.name)
        if old is None:
            return True
        if old.series != options.series:
            owner = f"a period of the series {old.series!r}" if old.series else "a space outside the series"
            raise InputError(f"{source.name!r} is {owner}. Choose another name, or drop that space first.")
        # An interrupted replacement of a series must not redo the periods that it finished.
        if self.is_as_asked(old, source, anew=options.replace) and (
            not options.replace or old.series_complete is False
        ):
            # Texts from Python have no place of their own to record.
            if old.source != source.origin and (self.options.corpus is None or Path(source.origin).is_absolute()):
                staging.move_source(self.library.database, old, source.origin)
            return False
        if not options.replace:
            raise InputError(
                f"There is already a space {source.name!r}, made from other data or with other options. "
                "Choose another name, or add --replace."
            )
        check_losses(self.library, [old], "Replacing", options.yes)
        return True

    def _first(self, local: LocalServer) -> Loaded:
        """Load the defaults into a home that has no store yet, which Neo4j's importer can then write whole."""
        library, progress = self.library, self.library.progress
        with ThreadPoolExecutor(1) as pool:
            setting_up = pool.submit(local.set_up, progress)
            wordnet, examples = self.princeton.read_files()
            built = build(self.sources[0], wordnet, self.shape, progress)
            space = replace(built.space, record=self._record(built, wordnet))
            setting_up.result()
            size = stored_wordnet.stored_bytes(wordnet) + staging.stored_bytes(space, 0)
            library.require_room(size, f"Writing {wordnet.record.title} and the space {space.name!r}")
            local.import_first(lambda folder: write_tables(folder, wordnet, examples, space), progress)
            # The importer keeps two cores busy, and a server that is starting does not.
            preparing = pool.submit(library.prepare, wordnet, space)
            stored = self._store(built, wordnet, space.record)
            preparing.result()
        return self._result([stored])

    def _store(self, built: Built, wordnet: Wordnet, record: SpaceRecord | None = None) -> LoadedSpace:
        library, source, selection = self.library, built.source, built.selection
        database, read = library.database, selection.words
        space = replace(built.space, record=record or self._record(built, wordnet))
        guests = dict(zip((token.id for token in selection.reserve.tokens), selection.reserve.matrix, strict=True))
        guests |= read.cased
        if not self.other_wordnet:
            self.notes.extend(self.princeton.store())
        with schema.writing(database, library.progress) as still_held:
            staging.sweep(database, library.progress, but=space.record.key)
            # Another command may have loaded this name while the space was being built.
            if not self._is_wanted(source):
                return LoadedSpace(self.loaded()[source.name])
            if all(record.key != wordnet.record.key for record in library.wordnets()):
                raise InputError(f"Another command dropped or replaced {wordnet.record.name!r}. Run this one again.")
            size = staging.stored_bytes(space, len(guests)) + (0 if read.text is None else read.text.stored_bytes)
            library.require_room(size, f"Writing the space {source.name!r}")
            try:
                staging.stage(database, space, guests, read, wordnet, library.progress)
                still_held()
                old = [record for record in self.loaded().values() if record.name == source.name]
                check_losses(library, old, "Replacing", self.options.yes)
            except BaseException:
                # The hidden space waits for the next sweep, but its text may be what fills the disk.
                stored_texts.forget(space.record.key)
                raise
            staging.swap(database, old, space.record)
            remember(space.record.fingerprint, "space", space)
            staging.sweep(database, library.progress)
        self.notes.extend(read.notes)
        if absent := selection.absent:
            self.notes.append(f"{source.name}: no vector for {len(absent):,} of the vocabulary: {some(absent)}.")
        return LoadedSpace(space.record, selection.tally, replaced=bool(old))

    def _record(self, built: Built, wordnet: Wordnet) -> SpaceRecord:
        source, read = built.source, built.selection.words
        facts = dict(read.facts)
        # A model is asked only for the wordnet's own words, so it cannot tell what the wordnet lacks.
        if self.other_wordnet and not self.options.model:
            facts["coverage"] = coverage(wordnet, read.tokens + built.selection.reserve.tokens)
        return SpaceRecord(
            name=source.name,
            key=secrets.token_hex(8),
            source=source.origin,
            recipe=self.recipe(source),
            fingerprint=built.space.fingerprint(),
            dimensions=read.matrix.shape[1],
            size=len(read),
            neighbours=self.shape.neighbours,
            series=self.options.series,
            period=source.period,
            series_complete=False if self.options.series else None,
            facts=facts,
            wordnet=wordnet.record.name,
            language=wordnet.language_code,
            document_properties=property_names(read.documents),
        )

    def _check_leftovers(self) -> list[SpaceRecord]:
        """Return the periods that are to go, if the user has given them up."""
        leftovers = self.leftovers()
        if leftovers and not self.options.replace:
            raise InputError(
                f"There is already a series {self.options.series!r}, with periods that this source lacks "
                f"({some(str(record.period) for record in leftovers)}). Choose another name, or add --replace."
            )
        check_losses(self.library, leftovers, "Replacing the series drops", self.options.yes)
        return leftovers

    def _finish_series(self) -> None:
        database = self.library.database
        with schema.writing(database, self.library.progress):
            staging.swap(database, self._check_leftovers(), None)
            records = self.loaded()
            if gone := [source.name for source in self.sources if source.name not in records]:
                raise InputError(f"Another command dropped {some(gone)} during this load. Run it again.")
            staging.finish_series(database, [records[source.name] for source in self.sources])
