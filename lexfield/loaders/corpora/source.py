"""Spaces trained on a corpus."""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from lexfield.errors import InputError
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.vectors import Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.corpus import Account, Corpus
from lexfield.loaders.corpora.formats import is_about_corpus
from lexfield.loaders.corpora.phrases import find_phrases
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.corpora.tokens import Reading, tokenise
from lexfield.loaders.corpora.training import TooLittleText, Training
from lexfield.loaders.lists.words import read_words
from lexfield.loaders.source import Origin, Shape, Source, files_recipe, path_text
from lexfield.loaders.text import format_suffix
from lexfield.options.loading import LoadOptions
from lexfield.options.sources.corpus import READING
from lexfield.options.sources.training import TRAINING
from lexfield.progress import Progress
from lexfield.words import normalise, parse_token

_RESERVED = re.compile(r"(source_)*(space|id|words|lexfield_index)")
"""Metadata whose name is one of a Document node's own properties is stored with `source_` before it."""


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
        """Spaces with the same vectors share a cache, but may differ in their documents."""
        return str(self.record.facts.get("text", f"text-{self.record.key}"))

    def locate(self, moved_to: Path | None, checksum: Callable[[Corpus], str]) -> Corpus | None:
        """Return the corpus, if it is unchanged at its path or at this one."""
        record, old = self.record, Path(self.record.source)
        # A period that is a file or a subfolder moves with its folder.
        for path in [old] if moved_to is None else [moved_to, moved_to / old.name]:
            table = record.facts.get("metadata_file")
            corpus = Corpus(path, **record.recipe["reading"], metadata=path / table if table else None)
            try:
                if checksum(replace(corpus, period=None)) == record.recipe["checksum"]:
                    return corpus
            except InputError:
                continue
        return None

    def tokenise(self, corpus: Corpus, wordnet: Wordnet) -> Tokenised:
        text = tokenise(corpus.documents(), wordnet, self.training.phrases, self.record.facts.get("kept", [])).text
        if len(text.entries) != self.record.facts.get("documents", len(text.entries)):
            raise InputError(
                f"The documents of {self.record.name!r} no longer match the files of {corpus.path}, which may have "
                "been renamed. Load the corpus again with --replace."
            )
        return text


class Text(Origin):
    VERSION = 2

    @classmethod
    def sources(cls, name: str, options: LoadOptions, progress: Progress) -> list[Source]:
        settings = {key: getattr(options, key) for key in (*READING, "encoding")}
        whole = replace(Corpus.of(options), **settings)
        notes: list[str] = []
        phrases = [] if options.phrases is None else read_words(options.phrases, None, options.encoding, notes.append)
        training = Training(
            **{key: getattr(options, key) for key in TRAINING}, phrases=sorted(set(map(normalise, phrases)))
        )
        recipe: dict[str, Any] = {"kind": "corpus", "training": asdict(training)}
        if whole.metadata:
            recipe["metadata"] = files_recipe("metadata", [whole.metadata])["checksum"]
        if whole.where:
            recipe["where"] = sorted(whole.where)
        with progress.task(f"Looking through {whole.describe()}"):
            parts: dict[str, Corpus] = whole.periods(notes) if options.series else {"": whole}
            sums = {path: checksum_of(replace(whole, path=path)) for path in {part.path for part in parts.values()}}
        return [
            Source(
                f"{name}/{period}" if period else name,
                path_text(corpus.path),
                recipe | {"checksum": sums[corpus.path], "reading": settings | {"period": corpus.period}},
                partial(_train, training, corpus),
                period or None,
                partial(_count, training, corpus),
                notes,
            )
            for period, corpus in parts.items()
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


def node_properties(text: Tokenised) -> list[dict[str, Any]]:
    """Return each document's node. A column of whole numbers is stored as numbers, so that Cypher can compare them."""
    wordy = {
        name
        for _, _, cells, _ in text.documents
        for name, cell in cells.items()
        if not re.fullmatch(r"0|-?[1-9][0-9]{0,17}", cell)
    }
    nodes = []
    for (name, file, cells, _), length in zip(text.documents, text.lengths.tolist(), strict=True):
        node: dict[str, Any] = {"id": name, "words": length, "file": file}
        for column, cell in cells.items():
            key = f"source_{column}" if _RESERVED.fullmatch(column) else column.replace("\0", " ")[:200] or "_"
            node[key] = cell if column in wordy else int(cell)
        nodes.append(node)
    return nodes


def node_metadata(node: dict[str, Any]) -> dict[str, str]:
    """Return the metadata of a Document node under the names that it had."""
    own = {key: str(value) for key, value in node.items() if key not in ("space", "id", "words")}
    return {key.removeprefix("source_") if _RESERVED.fullmatch(key) else key: value for key, value in own.items()}


def checksum_of(corpus: Corpus) -> str:
    # A README.txt is not read, but it is part of the checksum that spaces hold.
    about = [file for file in corpus.ignored() if is_about_corpus(file) and format_suffix(file) == ".txt"]
    return str(files_recipe("corpus", sorted([*corpus.files(), *([] if corpus.text_column else about)]))["checksum"])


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


def _train(training: Training, corpus: Corpus, wordnet: Wordnet, shape: Shape, progress: Progress) -> Vectors:
    account = Account()
    with progress.task(f"Reading {corpus.describe()}"):
        reading = tokenise(corpus.documents(account), wordnet, training.phrases, _named(shape))
    with progress.task(f"Training on {corpus.describe()}"), _naming(corpus):
        # Too little text is refused before phrases are looked for.
        training.count(reading.text, shape.neighbours)
        found = find_phrases(reading.inflected, reading.forms, training.min_count, _named(shape))
        vectors = training.train([reading.text], shape.neighbours, found=found)
    text = reading.text
    read = (
        f"{corpus.describe()}: read {account.describe()} and {text.counts.sum():,} words. "
        f"Commonest: {', '.join(_commonest(text, wordnet.language))}."
    )
    facts = _facts(corpus, reading, vectors)
    return replace(
        vectors,
        documents=node_properties(text),
        facts=facts,
        notes=[*account.remarks, read],
        derived={facts["text"]: text},
    )


def _facts(corpus: Corpus, reading: Reading, vectors: Vectors) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "text": f"text-{secrets.token_hex(8)}",
        "documents": len(reading.text.entries),
        "words": int(reading.text.counts.sum()),
        "phrases": 0 if vectors.phrases is None else int(vectors.phrases.sum()),
        "kept": sorted(reading.forms.protected),
    }
    if corpus.metadata and corpus.metadata.is_relative_to(corpus.path):
        facts["metadata_file"] = corpus.metadata.relative_to(corpus.path).as_posix()
    return facts


def _commonest(text: Tokenised, language: Language, count: int = 10) -> list[str]:
    """Return the commonest content words, among which a misread's markup would show."""
    found: dict[str, None] = {}
    for number in np.argsort(-text.counts, kind="stable"):
        if len(found) == count or not text.counts[number]:
            break
        if text.texts[number] not in language.function_words:
            found[text.texts[number]] = None
    return list(found)
