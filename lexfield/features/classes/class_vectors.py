"""The vectors that the word-class commands work on: a whole file, or a loaded space."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexfield.arrays import Floats, Integers
from lexfield.lexicon import terms
from lexfield.lexicon.pairing import Pairing
from lexfield.library import Library
from lexfield.notes import note
from lexfield.options.list_options import OnVectors

OPENING = 5_000


@dataclass(frozen=True, eq=False)
class ClassVectors:
    """One vector for each word, by its text in alphabetical order."""

    name: str
    index: dict[str, int]
    matrix: Floats
    pairing: Pairing | None
    opening: list[str]
    """The first words in the source's own order, which are usually its commonest."""

    def rows(self, words: Collection[str]) -> Integers:
        """Return the rows of those of the words that have one, in order."""
        return np.array(sorted({self.index[word] for word in words if word in self.index}), dtype=np.intp)

    def lookup(self, words: list[str]) -> dict[str, Floats]:
        """Return the vectors of any words, a space's guests included."""
        found = {word: np.asarray(self.matrix[self.index[word]]) for word in words if word in self.index}
        if self.pairing and (rest := [word for word in words if word not in found]):
            guests = terms.find(self.pairing, rest)
            found |= {term.typed: self.pairing.space.vector(term.word) for term in guests if term.word}
        return found


def class_vectors(library: Library, options: OnVectors, wanted: Collection[str] | None = None) -> ClassVectors:
    """Return the space's words, or the file's: all of them, or those that are wanted. A noun wins over other tags."""
    pairing = None
    if options.vectors is None:
        pairing = library.pairing(options.space, options.wordnet)
        name, tokens, matrix = pairing.space.name, pairing.space.tokens, pairing.space.vectors
    else:
        from lexfield.loaders.vectors.vector_files import read_vectors

        read = read_vectors(
            options.vectors,
            None if wanted is None else lambda text, row: text in wanted,
            words=options.words,
            member=options.member,
            encoding=options.encoding,
            progress=library.progress,
        )
        name = options.vectors.name if isinstance(options.vectors, Path) else "an array"
        tokens, matrix = read.tokens, read.matrix
        note(f"{name}: {read.tally.describe()}.")
    rows: dict[str, int] = {}
    for row in sorted(range(len(tokens)), key=lambda row: (tokens[row].text, tokens[row].pos != "n", tokens[row].pos)):
        rows.setdefault(tokens[row].text, row)
    index = dict(zip(rows, range(len(rows)), strict=True))
    return ClassVectors(name, index, matrix[list(rows.values())], pairing, [token.text for token in tokens[:OPENING]])
