"""Where a space's vectors come from: a file, an array, a model, a corpus or a HistWords decade."""

import hashlib
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from lexfield import defaults
from lexfield.errors import InputError, some
from lexfield.files import checksum
from lexfield.lexicon import Floats, Lexicon
from lexfield.loaders import histwords
from lexfield.loaders.corpus import Corpus
from lexfield.loaders.frequency import zipf
from lexfield.loaders.models import Model, is_local
from lexfield.loaders.text import reading
from lexfield.loaders.vector_files import read_vectors
from lexfield.loaders.vector_rows import from_array
from lexfield.loaders.vocabulary import model_words, wanted_rows
from lexfield.loaders.word_lists import read_words
from lexfield.options.loading import READING, TRAINING, LoadOptions
from lexfield.progress import Progress
from lexfield.space import SpaceRecord, Vectors
from lexfield.words import FUNCTION_WORDS, normalise
from lexfield.workflows.session import Session
from lexfield.workflows.training import Training

Reader = Callable[[Lexicon, "Shape", Progress], Vectors]


@dataclass(frozen=True)
class Shape:
    """Which words and how many edges a space is to have."""

    size: int | None
    neighbours: int
    vocabulary: list[str] | None


@dataclass(frozen=True)
class Source:
    """A space that could be built. It holds no connection, so a cluster's worker can build it."""

    name: str
    origin: str
    recipe: dict[str, Any]
    read: Reader
    period: str | None = None
    preview: Reader | None = None
    """A cheaper way to learn its words, where there is one."""


def sources_of(session: Session, options: LoadOptions) -> list[Source]:
    """Return the space that these options ask for, or each period of their series."""
    name = options.name or options.series or defaults.SPACE
    if options.vectors is not None:
        return [_vector_source(name, options)]
    if options.histwords:
        return [
            Source(
                f"{name}/{year}",
                _origin(decade.folder),
                _recipe("histwords", decade.files()),
                partial(_decade, decade),
                year,
            )
            for year, decade in histwords.decades(Path(options.histwords)).items()
        ]
    if options.corpus:
        return _corpus_sources(session, name, options)
    model_name = str(options.model or defaults.MODEL)
    model = Model.find(model_name, session.progress)
    origin = _origin(model.folder) if is_local(model_name) else model_name
    return [Source(name, origin, {"kind": "model", "checksum": model.revision}, partial(_embed, model))]


def digest(words: list[str]) -> str:
    return hashlib.sha256("\n".join(words).encode(errors="replace")).hexdigest()


def embed_guests(record: SpaceRecord, words: list[str], lexicon: Lexicon, progress: Progress) -> dict[str, Floats]:
    """Ask a space's model for more words. It would embed any string, so misspellings are not asked."""
    real = [word for word in words if lexicon.parts_of_speech(word) or zipf(word) > 0]
    if not real:
        return {}
    model = Model.find(record.source, progress, record.recipe["checksum"])
    if model.revision != record.recipe["checksum"]:
        raise InputError(
            f"The model in {record.source} has changed since {record.name!r} was loaded, so it cannot give a vector "
            f"for {some(real)}. Load the space again with --replace."
        )
    vectors = from_array(model.embed(real), real)
    return {token.id: vector for token, vector in zip(vectors.tokens, vectors.matrix, strict=True)}


def corpus_of(record: SpaceRecord) -> tuple[Corpus, Training] | None:
    """Return what a space was trained on, and how, if it was trained here and the text is still there unchanged."""
    if record.recipe["kind"] != "corpus":
        return None
    corpus = Corpus(Path(record.source), **record.recipe["reading"])
    try:
        unchanged = _recipe("corpus", corpus.files())["checksum"] == record.recipe["checksum"]
    except InputError:
        return None
    return (corpus, Training(**record.recipe["training"])) if unchanged else None


def _vector_source(name: str, options: LoadOptions) -> Source:
    if isinstance(options.vectors, Path):
        if options.vectors.is_dir():
            raise InputError(
                f"{options.vectors} is a folder. --vectors takes a file; see also --model and --histwords."
            )
        origin, recipe = _origin(options.vectors), _recipe("vectors", [options.vectors])
        recipe |= {"member": options.member, "encoding": options.encoding}
        if options.words is not None:
            listed = options.words
            recipe["words"] = checksum(listed) if isinstance(listed, Path) else digest(list(map(str, listed)))
    else:
        given = read_vectors(options.vectors, words=options.words, encoding=options.encoding)
        words = digest([token.id for token in given.tokens])
        origin, recipe = (
            "an array",
            {"kind": "vectors", "checksum": hashlib.sha256(given.matrix.data).hexdigest(), "words": words},
        )
    return Source(name, origin, recipe, partial(_read_file, options))


def _corpus_sources(session: Session, name: str, options: LoadOptions) -> list[Source]:
    settings = {key: getattr(options, key) for key in (*READING, "encoding")}
    whole = Corpus(Path(str(options.corpus)).resolve(), **settings)
    phrases = [] if options.phrases is None else read_words(options.phrases, None, options.encoding, session.note)
    training = Training(
        **{key: getattr(options, key) for key in TRAINING}, phrases=sorted(set(map(normalise, phrases)))
    )
    parts: dict[str, Corpus] = whole.periods() if options.series else {"": whole}
    if ignored := whole.ignored():
        session.note(f"Not read, since they are another kind of file: {some(file.name for file in ignored)}.")
    recipes = {path: _recipe("corpus", replace(whole, path=path).files()) for path in {c.path for c in parts.values()}}
    return [
        Source(
            f"{name}/{period}" if period else name,
            _origin(corpus.path),
            recipes[corpus.path] | {"reading": settings | {"period": corpus.period}, "training": asdict(training)},
            partial(_train, training, corpus),
            period or None,
            partial(_count, training, corpus),
        )
        for period, corpus in parts.items()
    ]


def _recipe(kind: str, files: list[Path]) -> dict[str, Any]:
    sums = []
    for file in files:
        with reading(file):
            if not file.is_file():
                raise InputError(f"{file} is not a regular file. Save the data to one first.")
            sums.append(checksum(file))
    return {"kind": kind, "checksum": sums[0] if len(sums) == 1 else digest(sums)}


def _origin(path: Path) -> str:
    return str(path.resolve()).encode(errors="replace").decode()


def _read_file(options: LoadOptions, lexicon: Lexicon, shape: Shape, progress: Progress) -> Vectors:
    wanted = wanted_rows(lexicon, shape.vocabulary)
    return read_vectors(
        options.vectors,
        wanted,
        words=options.words,
        member=options.member,
        encoding=options.encoding,
        progress=progress,
    )


def _decade(decade: histwords.Decade, lexicon: Lexicon, shape: Shape, progress: Progress) -> Vectors:
    return decade.read(wanted_rows(lexicon, shape.vocabulary))


def _count(training: Training, corpus: Corpus, lexicon: Lexicon, shape: Shape, progress: Progress) -> Vectors:
    return training.count(corpus, lexicon, shape.neighbours)


def _train(training: Training, corpus: Corpus, lexicon: Lexicon, shape: Shape, progress: Progress) -> Vectors:
    with progress.task(f"Training on {corpus.describe()}"):
        return training.train(corpus, lexicon, shape.neighbours)


def _embed(model: Model, lexicon: Lexicon, shape: Shape, progress: Progress) -> Vectors:
    words = model_words(lexicon, shape.size, shape.vocabulary)
    # Pronouns and the like go to the reserve, so that an audit's usual guests need no model.
    words += sorted(FUNCTION_WORDS - set(words))
    with progress.task("Embedding words", len(words)) as advance:
        return from_array(np.asarray(model.embed(words, advance)), words, source=f"The model in {model.folder}")
