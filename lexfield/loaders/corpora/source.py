"""Spaces trained on a corpus."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from lexfield.errors import InputError
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.recipe import Recipe
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.vectors import Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora import checksums
from lexfield.loaders.corpora.corpus import Account, Corpus
from lexfield.loaders.corpora.labels import Labels, node_properties, without_copies
from lexfield.loaders.corpora.phrases import find_phrases
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.corpora.tokens import tokenise
from lexfield.loaders.corpora.training import TooLittleText, Training
from lexfield.loaders.lists.words import read_words
from lexfield.loaders.source import Origin, Shape, Source, path_text
from lexfield.options.loading import LoadOptions
from lexfield.progress import Progress
from lexfield.words import normalise, parse_token

Checksum = Callable[[list[Path]], str]


class CorpusGone(InputError):
    """A space's corpus is not where it was, or has changed."""


@dataclass(frozen=True)
class TrainedOn:
    """The text behind a loaded space."""

    record: SpaceRecord

    @property
    def training(self) -> Training:
        return Training(**self.record.recipe["training"])

    @property
    def needs_nodes(self) -> bool:
        """Whether reading the corpus again takes the space's Document nodes, in place of its metadata table."""
        return "metadata" in self.record.recipe or "where" in self.record.recipe

    @property
    def cached_as(self) -> str:
        """A name for what is cached of the documents. It changes with their metadata, which the vectors do not."""
        return str(self.record.facts.get("text", f"text-{self.record.key}"))

    def locate(self, moved_to: Path | None, checksum: Checksum) -> tuple[Corpus, str]:
        """Return the corpus, if it is unchanged at its path or at this one, and the name of its cached text."""
        record, old = self.record, Path(self.record.source)
        # A period that is a file or a subfolder moves with its folder.
        for path in [old] if moved_to is None else [moved_to, moved_to / old.name]:
            table = record.facts.get("metadata_file")
            corpus = Corpus.from_recipe(path, record.recipe["reading"], path / table if table else None)
            try:
                files = checksums.checked_files(corpus)
                found = checksum(files)
            except InputError:
                continue
            if found == record.recipe["checksum"]:
                names = checksums.names(corpus, files, checksum)
                self._check_labels(corpus, names, checksum)
                return corpus, text_name(self.cached_as, names)
        if moved_to is not None:
            raise CorpusGone(f"{moved_to} is not the corpus that {record.name!r} was trained on: its files differ.")
        raise CorpusGone(
            f"The corpus is no longer at {record.source} as it was loaded. If it has moved, add --corpus PATH. If it "
            "has changed, load it again with --replace."
        )

    def tokenise(self, corpus: Corpus, wordnet: Wordnet) -> Tokenised:
        text = tokenise(corpus.documents(), wordnet, self.training.phrases, self.record.facts.get("kept", [])).text
        if corpus.known is not None and len(text.entries) != len(corpus.known):
            raise self._outdated(f"Files of {corpus.path} have been renamed or moved")
        return text

    def _check_labels(self, corpus: Corpus, names: str, checksum: Checksum) -> None:
        recipe, table = self.record.recipe, corpus.metadata
        if recipe.get("names", names) != names:
            tables = ", or their tables changed," if corpus.companions() else ""
            raise self._outdated(f"Files of {corpus.path} have been renamed or moved{tables}")
        # The graph has the metadata, so a table that is gone is not missed.
        if table and table.exists() and checksum([table]) != recipe["metadata"]:
            raise self._outdated(f"{table} has changed")

    def _outdated(self, change: str) -> CorpusGone:
        name = self.record.series or self.record.name
        return CorpusGone(f"{change} since {name!r} was loaded. Run its `load` again, which takes that up.")


class Text(Origin):
    VERSION = 3

    @classmethod
    def sources(cls, name: str, options: LoadOptions, progress: Progress) -> list[Source]:
        whole = Corpus.of(options).kept()
        notes: list[str] = []
        phrases = [] if options.phrases is None else read_words(options.phrases, None, options.encoding, notes.append)
        training = Training.of(options, sorted(set(map(normalise, phrases))))
        recipe = Recipe(kind="corpus", training=asdict(training))
        if whole.metadata:
            recipe["metadata"] = checksums.contents([whole.metadata])
        if whole.where:
            recipe["where"] = sorted(whole.where)
        with progress.task(f"Looking through {whole.describe()}"):
            parts: dict[str, Corpus] = whole.periods(notes) if options.series else {"": whole}
            sums = {path: _Sums.of(replace(whole, path=path)) for path in {part.path for part in parts.values()}}
        return [
            Source(
                f"{name}/{period}" if period else name,
                path_text(corpus.path),
                {**recipe, "checksum": own.contents, "names": own.names, "reading": corpus.recipe()},
                partial(_train, training, corpus, own),
                period or None,
                partial(_count, training, corpus),
                notes,
                Labels(corpus),
            )
            for period, corpus in parts.items()
            for own in [sums[corpus.path]]
        ]

    def describe(self) -> str:
        training, where = self.record.recipe["training"], self.record.recipe.get("where")
        return (
            f"PPMI-SVD on {super().describe()}{' where ' + ' and '.join(where) if where else ''}; "
            f"window {training['window']}, minimum count {training['min_count']}, "
            f"shift {training['shift']:g}, singular values to the power {training['gamma']:g}"
        )

    def trained_on(self) -> TrainedOn:
        return TrainedOn(self.record)


@dataclass(frozen=True)
class _Sums:
    """The checksums of a corpus's files, with the name under which the first can be cached."""

    stamp: str | None
    contents: str
    names: str

    @classmethod
    def of(cls, corpus: Corpus) -> "_Sums":
        files = checksums.checked_files(corpus)
        return cls(checksums.stamp(files), checksums.contents(files), checksums.names(corpus, files))


def text_name(cached_as: str, names: str) -> str:
    """Return the name of a cached text. It has the files' names in it, since an older recipe lacks them."""
    return f"{cached_as}-{names[:8]}"


@contextmanager
def _naming(corpus: Corpus) -> Iterator[None]:
    try:
        yield
    except TooLittleText as error:
        raise TooLittleText(f"{corpus.describe()} {error}") from None


def _named(shape: Shape) -> list[str]:
    return sorted({parse_token(word).text for word in shape.vocabulary or []})


def _count(training: Training, corpus: Corpus, wordnet: Wordnet, shape: Shape, progress: Progress) -> Vectors:
    reading = tokenise(corpus.documents(), wordnet, training.phrases, _named(shape))
    with _naming(corpus):
        return training.count(reading.text, shape.neighbours)


def _train(
    training: Training, corpus: Corpus, sums: _Sums, wordnet: Wordnet, shape: Shape, progress: Progress
) -> Vectors:
    account = Account()
    with progress.task(f"Reading {corpus.describe()}"):
        reading = tokenise(without_copies(corpus, account), wordnet, training.phrases, _named(shape))
    with progress.task(f"Training on {corpus.describe()}"), _naming(corpus):
        # Too little text is refused before phrases are looked for.
        training.count(reading.text, shape.neighbours)
        found = find_phrases(reading.text.inflected, reading.forms, training.min_count, _named(shape))
        vectors = training.train([reading.text], shape.neighbours, found=found)
    text = reading.text
    copies, account.documents = account.documents - len(text.entries), len(text.entries)
    read = (
        f"{corpus.describe()}: read {account.describe()} and {text.counts.sum():,} words. "
        f"Commonest: {', '.join(_commonest(text, wordnet.language))}."
    )
    facts = Labels(corpus).facts(copies) | {
        "documents": len(text.entries),
        "words": int(text.counts.sum()),
        "phrases": 0 if vectors.phrases is None else int(vectors.phrases.sum()),
        "kept": sorted(reading.forms.protected),
    }
    return replace(
        vectors,
        documents=node_properties([document[:3] for document in text.documents], text.lengths.tolist()),
        facts=facts,
        notes=[*account.remarks, read],
        derived=({sums.stamp: sums.contents} if sums.stamp else {}) | {text_name(str(facts["text"]), sums.names): text},
    )


def _commonest(text: Tokenised, language: Language, count: int = 10) -> list[str]:
    """Return the commonest content words, among which a misread's markup would show."""
    found: dict[str, None] = {}
    for number in np.argsort(-text.counts, kind="stable"):
        if len(found) == count or not text.counts[number]:
            break
        if text.texts[number] not in language.function_words:
            found[text.texts[number]] = None
    return list(found)
