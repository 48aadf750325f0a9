"""A vector file as a space in memory, for an analysis that needs no graph."""

from pathlib import Path

import numpy as np

from lexfield import defaults
from lexfield.analysis.geometry import mean_cosine
from lexfield.analysis.neighbours import nearest
from lexfield.errors import InputError
from lexfield.lexicon.links.senses import NEIGHBOURS
from lexfield.lexicon.space import Guests, Space, SpaceRecord
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.vectors.vector_source import read_file
from lexfield.loaders.vocabulary import select, wanted_rows
from lexfield.notes import note
from lexfield.options.source_options import FromVectorFile
from lexfield.progress import Progress


def unloaded_space(options: FromVectorFile, wordnet: Wordnet, needed: list[str], progress: Progress) -> Space:
    """Return the words that a load would keep. The others, and any that are `needed`, are guests."""
    name = options.vectors.name if isinstance(options.vectors, Path) else "an array"
    vectors = read_file(options, wordnet, wanted_rows(wordnet, needed), progress)
    if len(vectors) < 2:
        raise InputError(f"{name} has too few usable vectors: {vectors.tally.describe()}.")
    selection = select(vectors, wordnet, defaults.SIZE, None)
    if len(selection.words) <= defaults.NEIGHBOURS:
        selection = select(vectors, wordnet, defaults.SIZE, [token.id for token in vectors.tokens])
    words, reserve = selection.words, selection.reserve
    guests = {token.id: vector for token, vector in zip(reserve.tokens, reserve.matrix, strict=True)} | vectors.cased
    note(*vectors.notes)
    facts = vectors.facts | {"mean_cosine": mean_cosine(words.matrix)}
    size, dimensions = words.matrix.shape
    neighbours = min(NEIGHBOURS, size - 1)
    return Space(
        [token.text for token in words.tokens],
        [token.pos for token in words.tokens],
        selection.frequency,
        np.zeros(size, dtype=np.int64),
        *nearest(words.matrix, neighbours),
        words.matrix,
        record=SpaceRecord(name, "", name, {"kind": "vectors"}, "", dimensions, size, neighbours, facts=facts),
        guests=Guests(lambda asked: {word: guests[word] for word in asked or guests if word in guests}),
    )
