"""What a `load` asks for, and how that stands to what is stored: what is there already, and what would be lost."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from lexfield import defaults
from lexfield.errors import InputError, some
from lexfield.features.data.drop import check_losses
from lexfield.features.data.load_wordnet import Princeton
from lexfield.lexicon.recipe import Recipe
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.corpora.corpus_source import CorpusSource
from lexfield.loaders.corpora.labels import Relabelled
from lexfield.loaders.lists.word_lists import read_words
from lexfield.loaders.recipes import is_outdated, is_same, is_same_but_for_labels, recipe_of
from lexfield.loaders.source import Shape, Source, kind_of_source
from lexfield.notes import note
from lexfield.options.data_options import LoadOptions
from lexfield.store import staging


@dataclass(frozen=True)
class LoadPlan:
    library: Library
    options: LoadOptions

    @cached_property
    def shape(self) -> Shape:
        options = self.options
        if options.vocabulary is None:
            return Shape(options.size or defaults.SIZE, options.neighbours, None)
        words = list(dict.fromkeys(read_words(options.vocabulary, options.column, options.encoding)))
        if len(words) > defaults.MAX_WORDS and not options.size:
            raise InputError(f"The vocabulary names {len(words):,} words, over the limit of {defaults.MAX_WORDS:,}.")
        return Shape(options.size, options.neighbours, words)

    @cached_property
    def sources(self) -> list[Source]:
        name = self.options.name or self.options.series or defaults.SPACE
        options = self.options if self.options.corpus is None else self._with_stored_defaults()
        sources = kind_of_source(options.kind).sources(name, options, self.library.progress)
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
            note(f"The defaults for training have changed since {name!r} was stored with {flags}.")
        return options if options.replace else replace(options, **left_out)

    def series_acronyms(self, pending: list[Source], found: set[str]) -> list[str]:
        """Return the words that the new periods set apart: those that any period of the series would."""
        staying = {source.name for source in self.sources} - {source.name for source in pending}
        stored = [record.facts.get("acronyms") for name, record in self.loaded().items() if name in staying]
        decided = {word for own in stored for word in own or []}
        if stored and (added := sorted(found - decided)):
            note(
                f"The stored periods count {some(added)} with the same words in lower case. To set them apart in every "
                "period, add --replace."
            )
        # Periods of an earlier release may be full of them, and a new one that is read otherwise would seem changed.
        return [] if None in stored else sorted(decided | found)

    def relabelled(self, old: SpaceRecord, source: Source) -> Relabelled | None:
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

    def is_wanted(self, source: Source) -> bool:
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

    def check_leftovers(self) -> list[SpaceRecord]:
        """Return the periods that are to go, if the user has given them up."""
        leftovers = self.leftovers()
        if leftovers and not self.options.replace:
            raise InputError(
                f"There is already a series {self.options.series!r}, with periods that this source lacks "
                f"({some(str(record.period) for record in leftovers)}). Choose another name, or add --replace."
            )
        check_losses(self.library, leftovers, "Replacing the series drops", self.options.yes)
        return leftovers
