"""Compute a space from its source, without touching the database: choose its words, and find their neighbours."""

from dataclasses import dataclass, replace

import numpy as np

from lexfield import defaults
from lexfield.analysis.geometry import mean_cosine
from lexfield.analysis.neighbours import nearest
from lexfield.errors import InputError
from lexfield.lexicon.space import Space
from lexfield.lexicon.vectors import Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.shared_rows import select_distinct
from lexfield.loaders.source import Shape, Source
from lexfield.loaders.vocabulary import Selection
from lexfield.progress import Progress


@dataclass(frozen=True, eq=False)
class Built:
    """A space that is ready to be written."""

    source: Source
    selection: Selection
    space: Space


def build(source: Source, wordnet: Wordnet, shape: Shape, progress: Progress) -> Built:
    """Compute a space from its source, without touching the database."""
    selection = _choose(source, source.read(wordnet, shape, progress), wordnet, shape)
    words = selection.words
    with progress.task("Finding neighbours", len(words)) as advance:
        neighbours, cosines = nearest(words.matrix, shape.neighbours, advance)
    measured = {"mean_cosine": mean_cosine(words.matrix), "neighbour_cosine": float(cosines.mean(dtype=np.float64))}
    facts = {"cased": False} | words.facts | {name: round(value, 4) for name, value in measured.items()}
    selection = replace(selection, words=replace(words, facts=facts))
    texts, tags = map(list, zip(*words.tokens, strict=True))
    counts = np.zeros(len(words), dtype=np.int64) if words.counts is None else words.counts
    return Built(source, selection, Space(texts, tags, selection.frequency, counts, neighbours, cosines, words.matrix))


@dataclass(frozen=True)
class Checked:
    """What a series must know of all of its periods before it builds the first."""

    acronyms: list[str]
    document_frequency: int
    """Of the words that the space will have, added up."""


def check(source: Source, wordnet: Wordnet, shape: Shape) -> Checked:
    """Raise what building would raise over the source's contents, at less cost."""
    vectors = (source.preview or source.read)(wordnet, shape, Progress())
    words = _choose(source, vectors, wordnet, shape).words.tokens
    frequency = 0 if vectors.text is None else vectors.text.document_frequency(words)
    return Checked(list(vectors.facts.get("acronyms", [])), frequency)


def _choose(source: Source, vectors: Vectors, wordnet: Wordnet, shape: Shape) -> Selection:
    selection = select_distinct(vectors, wordnet, shape)
    words = selection.words
    account = f"{source.origin}{f' ({source.period})' if source.period else ''}: {selection.tally.describe()}"
    if len(words) > defaults.MAX_WORDS:
        raise InputError(f"The vocabulary names {len(words):,} words, over the limit of {defaults.MAX_WORDS:,}.")
    if not any(map(wordnet.spelled, words.tokens)):
        sample = ", ".join(repr(token.id[:40]) for token in vectors.tokens[:3])
        raise InputError(
            f"{account}. No usable word is in the wordnet, which is {wordnet.language.name}."
            f"{f' The first tokens are {sample}.' if sample else ''} For other languages, load a wordnet of that "
            "language and name it with --wordnet."
        )
    if len(words) <= shape.neighbours:
        raise InputError(
            f"{account}. That leaves {len(words):,} usable words, and {shape.neighbours:,} neighbours need at least "
            f"{shape.neighbours + 1:,}. Lower --neighbours, or name the words with --vocabulary."
        )
    return selection
