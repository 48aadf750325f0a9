"""One set of vectors for the words of all the texts that are compared."""

from dataclasses import dataclass, replace

import numpy as np

from lexfield.arrays import Floats, Integers
from lexfield.corpus.texts import Texts
from lexfield.lexicon.memo import derived
from lexfield.lexicon.space import Guests, Space
from lexfield.loaders.corpora.corpus_source import TrainedOn
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.loaders.corpora.training import Training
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


def vectors_of(space: Space) -> WordVectors:
    """Return a space's vectors, with those that it keeps for words outside its vocabulary."""
    return _with_guests(space, space.guests)


def pooled_vectors(spaces: list[Space], texts: Texts) -> WordVectors:
    """Train on these periods together. A period's own vectors are fitted to its text, and find it unlike any other."""
    training = TrainedOn(spaces[-1].record).training
    training = replace(training, dimensions=min(training.dimensions, POOLED_DIMENSIONS))
    return _pooled(texts.parts[-1], list(texts.parts[:-1]), training)


@derived()
def _with_guests(space: Space, guests: Guests) -> WordVectors:
    stored = guests.stored()
    tokens = [*space.tokens, *(Token.of(word) if space.tagged else Token(word) for word in stored)]
    return WordVectors.of(tokens, np.vstack([space.vectors, *stored.values()]))


@derived("Training one space on the periods together, once")
def _pooled(last: Tokenised, earlier: list[Tokenised], training: Training) -> WordVectors:
    trained = training.train([*earlier, last], 1)
    return WordVectors.of(trained.tokens, trained.matrix)
