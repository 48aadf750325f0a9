"""One set of vectors for the words of all the texts that are compared."""

from dataclasses import dataclass, replace

import numpy as np

from lexfield.arrays import Floats, Integers
from lexfield.lexicon.space import Space
from lexfield.library import Library
from lexfield.loaders.corpora.source import TrainedOn
from lexfield.loaders.source import digest
from lexfield.texts.joined import Texts
from lexfield.words import Token

POOLED_DIMENSIONS = 100
"""More find planted change no better, and take longer to train."""


@dataclass(frozen=True, eq=False)
class WordVectors:
    """Every word that has a vector, in a form that can be cached."""

    texts: list[str]
    tags: list[str]
    matrix: Floats

    @classmethod
    def of(cls, words: list[Token], matrix: Floats) -> "WordVectors":
        return cls([word.text for word in words], [word.pos for word in words], matrix.astype(np.float32))

    def rows(self, texts: Texts) -> Integers:
        """Return the row of each of the texts' words, or -1. Names get none: they say which book this is."""
        index = {word: row for row, word in enumerate(zip(self.texts, self.tags, strict=True))}
        rows = np.array([index.get(word, index.get((word.text, ""), -1)) for word in texts.words])
        return np.where(texts.names, -1, rows)


def vectors_of(library: Library, space: Space) -> WordVectors:
    """Return a space's vectors, with those that it keeps for words outside its vocabulary."""

    def read() -> WordVectors:
        guests = library.reserve(space.record)
        tokens = [*space.tokens, *(Token.of(word) if space.tagged else Token(word) for word in guests)]
        return WordVectors.of(tokens, np.vstack([space.vectors, *guests.values()]))

    return space.memo.get("with-guests", WordVectors, read)


def pooled_vectors(spaces: list[Space], texts: Texts) -> WordVectors:
    """Train on these periods together. A period's own vectors are fitted to its text, and find it unlike any other."""

    def train() -> WordVectors:
        training = TrainedOn(spaces[-1].record).training
        trained = replace(training, dimensions=min(training.dimensions, POOLED_DIMENSIONS)).train(texts.parts, 1)
        return WordVectors.of(trained.tokens, trained.matrix)

    name = f"joint-{digest([space.record.key for space in spaces])[:16]}"
    return spaces[-1].memo.get(name, WordVectors, train, "Training one space on the periods together, once")
