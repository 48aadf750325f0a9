"""Load a space or a series: build what the plan needs, write it unseen, and show it."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, partial

from lexfield import defaults
from lexfield.errors import InputError, some
from lexfield.features.data.drop import check_losses, sweep
from lexfield.features.data.load_edges import CorpusEdges, link_series
from lexfield.features.data.load_plan import LoadPlan
from lexfield.features.data.load_result import Loaded, LoadedSpace
from lexfield.features.data.load_wordnet import Princeton, WordnetLoad
from lexfield.jobs import workers
from lexfield.lexicon.fields.coverage import coverage
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.building import Built, build, check
from lexfield.loaders.corpora.labels import Relabelled, property_names
from lexfield.loaders.recipes import is_outdated
from lexfield.loaders.source import Source
from lexfield.notes import note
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
    wordnet = WordnetLoad(library, options).run()
    if options.has_source:
        return replace(job.run(), wordnet=wordnet)
    sweep(library)
    return Loaded([], wordnet)


def load_defaults(library: Library, *, space: bool) -> None:
    """Load WordNet 3.0, and the default space if it is wanted."""
    if space:
        load(library, LoadOptions())
    else:
        princeton = Princeton(library)
        princeton.start_up()
        note(*princeton.store())


def would_replace(library: Library, options: LoadOptions) -> list[str]:
    """Return the names of the spaces and the wordnet that this load would replace with different data, or drop."""
    if not options.replace:
        return []
    job = LoadPlan(library, options)
    wordnet = [str(options.wordnet)] if options.lexicon and WordnetLoad(library, options).differs() else []
    if options.lexicon and not options.has_source:
        return wordnet
    loaded = job.loaded()
    differing = [s.name for s in job.sources if s.name in loaded and not job.is_as_asked(loaded[s.name], s, anew=True)]
    return wordnet + differing + [record.name for record in job.leftovers()]


class _Load(LoadPlan):
    """Carries a plan out."""

    @cached_property
    def _edges(self) -> CorpusEdges:
        return CorpusEdges(self.library, self.options)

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
        relabelled = {s.name: new for s in sources if s.name in before and (new := self.relabelled(before[s.name], s))}
        pending = [source for source in sources if source.name not in relabelled and self.is_wanted(source)]
        self.check_leftovers()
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
                    note(*writing.result())
            text = built.selection.words.text
            with_uses = text is not None and self._edges.wants_uses(text.document_frequency(built.space.tokens), [])
            stored = {built.source.name: self._store(built, wordnet, with_uses=with_uses)}
        stored |= {name: self._relabel(before[name], new) for name, new in relabelled.items()}
        if options.series:
            self._finish_series()
        sweep(self.library)
        if options.corpus is not None:
            self._edges.complete([source.name for source in sources])
        records = self.loaded()
        return self._result([stored.get(source.name) or LoadedSpace(records[source.name]) for source in sources])

    def _result(self, spaces: list[LoadedSpace]) -> Loaded:
        if outdated := [space.record.name for space in spaces if is_outdated(space.record.recipe)]:
            note(
                f"An earlier Lexfield built {some(outdated)}, and this one would build it differently. It stays as it "
                "is; to build it again, add --replace."
            )
        return Loaded(spaces)

    def _load_periods(self, periods: list[Source], wordnet: Wordnet) -> dict[str, LoadedSpace]:
        stored, progress, acronyms = {}, self.library.progress, set[str]()
        staying = {source.name for source in self.sources} - {source.name for source in periods}
        needed = 0
        with workers(self.options.cluster) as run:
            # A fault in the last period must come to light before the first is written.
            with progress.task("Checking periods", len(periods)) as advance:
                for own in run([partial(check, source, wordnet, self.shape) for source in periods]):
                    acronyms.update(own.acronyms)
                    needed += own.document_frequency
                    advance(1)
            shape = replace(self.shape, acronyms=self.series_acronyms(periods, acronyms))
            with_uses = self._edges.wants_uses(needed, [own for own in self.library.spaces() if own.name in staying])
            with progress.task("Loading periods", len(periods)) as advance:
                for built in run([partial(build, source, wordnet, shape, Progress()) for source in periods]):
                    stored[built.source.name] = self._store(built, wordnet, with_uses=with_uses)
                    advance(1)
        return stored

    def _relabel(self, old: SpaceRecord, new: Relabelled) -> LoadedSpace:
        database = self.library.database
        with schema.writing(database, self.library.progress):
            if self.loaded().get(old.name) != old:
                raise InputError(f"Another command changed {old.name!r} during this load. Run it again.")
            staging.relabel(database, old, new.record, new.nodes, new.copies)
        note(*(new.notes if new.changed else []))
        return LoadedSpace(new.record, relabelled=new.changed)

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

    def _store(
        self, built: Built, wordnet: Wordnet, record: SpaceRecord | None = None, *, with_uses: bool = False
    ) -> LoadedSpace:
        library, source, selection = self.library, built.source, built.selection
        database, read = library.database, selection.words
        space = replace(built.space, record=record or self._record(built, wordnet))
        guests = dict(zip((token.id for token in selection.reserve.tokens), selection.reserve.matrix, strict=True))
        guests |= read.cased
        if not self.other_wordnet:
            note(*self.princeton.store())
        with schema.writing(database, library.progress) as still_held:
            staging.sweep(database, library.progress, but=space.record.key)
            # Another command may have loaded this name while the space was being built.
            if not self.is_wanted(source):
                return LoadedSpace(self.loaded()[source.name])
            if all(record.key != wordnet.record.key for record in library.wordnets()):
                raise InputError(f"Another command dropped or replaced {wordnet.record.name!r}. Run this one again.")
            size = staging.stored_bytes(space, len(guests)) + (0 if read.text is None else read.text.stored_bytes)
            library.require_room(size, f"Writing the space {source.name!r}")
            try:
                staging.stage(database, space, guests, read, wordnet, library.progress)
                if read.text is not None:
                    space = replace(space, record=self._edges.write(space, with_uses))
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
        note(*read.notes)
        if absent := selection.absent:
            note(f"{source.name}: no vector for {len(absent):,} of the vocabulary: {some(absent)}.")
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

    def _finish_series(self) -> None:
        database = self.library.database
        with schema.writing(database, self.library.progress):
            staging.swap(database, self.check_leftovers(), None)
            records = self.loaded()
            if gone := [source.name for source in self.sources if source.name not in records]:
                raise InputError(f"Another command dropped {some(gone)} during this load. Run it again.")
            link_series(self.library, self.options.series, self.options.yes)
            staging.finish_series(database, [records[source.name] for source in self.sources])
