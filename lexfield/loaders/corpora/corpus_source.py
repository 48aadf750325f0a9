"""Spaces trained on a corpus."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from lexfield.errors import InputError
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.recipe import Recipe
from lexfield.lexicon.space import TEXT_HASH, SpaceRecord
from lexfield.lexicon.vectors import Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora import checksums
from lexfield.loaders.corpora.corpus import Corpus, ReadingLog
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.corpora.forms import Lemmatiser
from lexfield.loaders.corpora.labels import Labels, node_properties, without_copies
from lexfield.loaders.corpora.phrases import find_phrases
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.corpora.tokens import Reading, tokenise
from lexfield.loaders.corpora.training import TooLittleText, Training
from lexfield.loaders.lists.word_lists import read_words
from lexfield.loaders.source import Origin, Shape, Source
from lexfield.options.data_options import LoadOptions
from lexfield.progress import Progress
from lexfield.words import normalise, parse_token

Checksum = Callable[[list[Path]], str]


class NoText(InputError):
    """A space's text cannot be answered from."""


class CorpusChanged(NoText):
    """The files that a space was loaded from are still there, and are not as they were."""


@dataclass(frozen=True)
class TrainedOn:
    """The corpus that a space was loaded from."""

    record: SpaceRecord

    @property
    def training(self) -> Training:
        return Training(**self.record.recipe["training"])

    def unchanged(self, moved_to: Path | None, checksum: Checksum, kind: type[Corpus] = Corpus) -> Corpus | None:
        """Return the corpus at its path or at this one, or None if it is gone. One that has changed is refused."""
        record, old = self.record, Path(self.record.source)
        # A period that is a file or a subfolder moves with its folder. Texts from Python have no place.
        places = filter(Path.is_absolute, [old] if moved_to is None else [moved_to, moved_to / old.name])
        table, differs = record.facts.get("metadata_file"), False
        for path in places:
            corpus = kind.from_recipe(path, record.recipe["reading"], path / table if table else None)
            try:
                files = checksums.checked_files(corpus)
                differs = checksum(files) != record.recipe["checksum"]
            except InputError:
                continue
            if not differs:
                self._check_names(corpus, checksums.names(corpus, files, checksum))
                self._check_table(corpus.metadata, checksum)
                return replace(corpus, where=tuple(record.recipe.get("where", ())))
        if moved_to is not None:
            raise CorpusChanged(f"{moved_to} is not the corpus that {record.name!r} was trained on: its files differ.")
        if differs:
            raise CorpusChanged(
                f"The corpus is no longer at {record.source} as it was loaded. To take up its changes, load it again "
                "with --replace. To go on with the text that was loaded, move the changed files away."
            )
        self._check_table(old / table if table else None, checksum)
        return None

    def tokenise(self, documents: Iterable[Document], lemmatiser: Lemmatiser) -> Reading:
        """Read the corpus's documents again, as they were read for training."""
        facts = self.record.facts
        return tokenise(documents, lemmatiser, self.training.phrases, facts.get("kept", []), facts.get("acronyms", []))

    def _check_names(self, corpus: Corpus, names: str) -> None:
        if self.record.recipe.get("names", names) != names:
            tables = ", or their tables changed," if corpus.companions() else ""
            raise self._outdated(f"Files of {corpus.path} have been renamed or moved{tables}")

    def _check_table(self, table: Path | None, checksum: Checksum) -> None:
        # The graph has the metadata, so a table that is gone is not missed.
        if table and table.is_absolute() and table.is_file() and checksum([table]) != self.record.recipe["metadata"]:
            raise self._outdated(f"{table} has changed")

    def _outdated(self, change: str) -> CorpusChanged:
        name = self.record.series or self.record.name
        return CorpusChanged(f"{change} since {name!r} was loaded. Run its `load` again, which takes that up.")


@dataclass(frozen=True, kw_only=True)
class CorpusSource(Source):
    labels: Labels
    """What is known of its documents. That can change with no new training."""


class Text(Origin):
    VERSION = 4

    @classmethod
    def sources(cls, name: str, options: LoadOptions, progress: Progress) -> list[Source]:
        whole = Corpus.of(options)
        phrases = [] if options.phrases is None else read_words(options.phrases, None, options.encoding)
        training = Training.of(options, sorted(set(map(normalise, phrases))))
        recipe = Recipe(kind="corpus", training=asdict(training))
        if whole.metadata:
            recipe["metadata"] = checksums.contents([whole.metadata])
        if whole.where:
            recipe["where"] = sorted(whole.where)
        with progress.task(f"Looking through {whole.describe()}"):
            parts: dict[str, Corpus] = whole.periods() if options.series else {"": whole}
            sums = {path: _checksums(replace(whole, path=path)) for path in {part.path for part in parts.values()}}
        return [
            CorpusSource(
                f"{name}/{period}" if period else name,
                corpus.origin,
                {**recipe, "checksum": contents, "names": names, "reading": corpus.recipe()},
                partial(_train, training, corpus),
                period or None,
                partial(_count, training, corpus),
                labels=Labels(corpus),
            )
            for period, corpus in parts.items()
            for contents, names in [sums[corpus.path]]
        ]

    def describe(self) -> str:
        training, where = self.record.recipe["training"], self.record.recipe.get("where")
        return (
            f"PPMI-SVD on {super().describe()}{' where ' + ' and '.join(where) if where else ''}; "
            f"window {training['window']}, minimum count {training['min_count']}, "
            f"shift {training['shift']:g}, singular values to the power {training['gamma']:g}"
        )


def _checksums(corpus: Corpus) -> tuple[str, str]:
    """Return the checksums of the contents and of the names of a corpus's files."""
    files = checksums.checked_files(corpus)
    return checksums.contents(files), checksums.names(corpus, files)


@contextmanager
def _naming(corpus: Corpus) -> Iterator[None]:
    try:
        yield
    except TooLittleText as error:
        raise TooLittleText(f"{corpus.describe()} {error}") from None


def _named(shape: Shape) -> list[str]:
    return sorted({parse_token(word).text for word in shape.vocabulary or []})


def _count(training: Training, corpus: Corpus, wordnet: Wordnet, shape: Shape, progress: Progress) -> Vectors:
    reading = tokenise(corpus.documents(), Lemmatiser.of(wordnet), training.phrases, _named(shape))
    with _naming(corpus):
        words = training.count(reading.text, shape.neighbours)
    return replace(words, facts={"acronyms": reading.acronyms}, text=reading.text)


def _train(training: Training, corpus: Corpus, wordnet: Wordnet, shape: Shape, progress: Progress) -> Vectors:
    account, named = ReadingLog(), _named(shape)
    with progress.task(f"Reading {corpus.describe()}"):
        documents = without_copies(corpus, account)
        reading = tokenise(documents, Lemmatiser.of(wordnet), training.phrases, named, shape.acronyms)
    text = reading.text
    with progress.task(f"Training on {corpus.describe()}"), _naming(corpus):
        # Too little text is refused before phrases are looked for.
        training.count(text, shape.neighbours)
        found = find_phrases(text, wordnet.language, training.min_count, named)
        vectors = training.train([text], shape.neighbours, found=found)
    account.documents = len(reading.documents)
    read = (
        f"{corpus.describe()}: read {account.describe()} and {text.counts.sum():,} words. "
        f"Commonest: {', '.join(_commonest(text, wordnet.language))}."
    )
    read += account.omissions.told(int(text.counts.sum()))
    facts = Labels(corpus).facts(reading.documents, account.copies) | {
        "documents": len(reading.documents),
        "words": int(text.counts.sum()),
        "phrases": 0 if vectors.phrases is None else int(vectors.phrases.sum()),
        "kept": reading.protected,
        "acronyms": reading.acronyms,
        TEXT_HASH: text.cache_key,
    }
    nodes = node_properties(reading.documents, text.lengths.tolist())
    return replace(
        vectors, documents=nodes, copies=account.copies, text=text, facts=facts, notes=[*account.remarks, read]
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
