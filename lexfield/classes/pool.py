"""The words from which `classes expand` draws its candidates: a space's, or a whole vector file's."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from lexfield.analysis.neighbours import nearest_to
from lexfield.arrays import Floats
from lexfield.classes.growth import CandidatePool
from lexfield.classes.vectors import ClassVectors, class_vectors
from lexfield.lexicon.language.language import ENGLISH, Language
from lexfield.lexicon.links.senses import NEIGHBOURS
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Space
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.corpora.source import NoText
from lexfield.loaders.source import origin_of
from lexfield.options.classes import ExpandOptions
from lexfield.texts.joined import Texts
from lexfield.texts.reading import text_of
from lexfield.words import Token

COMMON = 100_000
"""How many of a language's commonest words are known by their frequency."""
LEAST_ENGLISH = 0.6


@dataclass(frozen=True, eq=False)
class CandidateSource:
    pool: CandidatePool
    vectors: ClassVectors
    text: Texts | None = None
    """The corpus that the space was trained on, if it is at hand."""


def open_source(library: Library, options: ExpandOptions, members: list[str], notes: list[str]) -> CandidateSource:
    vectors = class_vectors(library, options, notes)
    if vectors.pairing:
        return _of_space(library, vectors, vectors.pairing, notes)
    if options.wordnet is None and not _is_english(vectors.opening, members):
        notes.append(
            f"The words do not look English, so the vectors of {vectors.name} alone rank them. If you have loaded a "
            "wordnet of their language, name it with --wordnet."
        )
        return CandidateSource(CandidatePool(vectors.name, vectors.index, vectors.matrix), vectors)
    wordnet = library.wordnet(options.wordnet)
    pairing, frequency = _paired(vectors, wordnet, members), _frequency(list(vectors.index), wordnet.language)
    return CandidateSource(CandidatePool(vectors.name, vectors.index, vectors.matrix, pairing, frequency), vectors)


def _of_space(library: Library, vectors: ClassVectors, pairing: Pairing, notes: list[str]) -> CandidateSource:
    space, index, matrix = pairing.space, vectors.index, vectors.matrix
    text = _text(library, pairing, notes) if origin_of(space.record).trained_on() else None
    if space.record.facts.get("phrases"):
        guests = {
            Token.of(word).text if space.tagged else word: vector for word, vector in space.guests.stored().items()
        }
        names = {text.words[number].text for number in np.flatnonzero(text.names)} if text else set()
        phrases = sorted(
            word for word in guests.keys() - index.keys() if "_" in word and names.isdisjoint([word, *word.split("_")])
        )
        index = index | {word: place for place, word in enumerate(phrases, len(index))}
        matrix = np.concatenate([matrix, *(guests[word][None] for word in phrases)])
    frequency = np.full(len(index), np.nan)
    np.fmax.at(frequency, [index[word] for word in space.texts], space.frequency)
    return CandidateSource(CandidatePool(vectors.name, index, matrix, pairing, frequency), vectors, text)


def _text(library: Library, pairing: Pairing, notes: list[str]) -> Texts | None:
    try:
        return text_of(library, pairing.space.record)
    except NoText as error:
        notes.append(f"Candidates come without lines. {error}")
        return None


def _is_english(opening: list[str], members: list[str]) -> bool:
    """Return whether most of a file's first words are English. In a file of many languages, the members decide."""
    common = set(ENGLISH.frequent_words(COMMON))

    def share(words: list[str]) -> float:
        return float(np.mean([word.split("_")[0].rstrip("*") in common for word in words]))

    return share(opening) >= LEAST_ENGLISH and (not members or share(members) > 0)


def _frequency(words: list[str], language: Language) -> Floats | None:
    """Return minus the log of each word's rank, which by Zipf's law is its log frequency but for a constant."""
    ranks = {word: rank for rank, word in enumerate(language.frequent_words(COMMON), 1)}
    # The very commonest are function words, which no more belong in a list for being common.
    content = (COMMON if word in language.function_words else ranks.get(word, COMMON) for word in words)
    return -np.log10(np.fromiter(content, float)) if ranks else None


def _paired(vectors: ClassVectors, wordnet: Wordnet, members: list[str]) -> Pairing | None:
    """Pair the wordnet with a space of those of the file's words that it has. Such a space has no neighbour graph."""
    wanted = wordnet.texts().union(members)
    words = [word for word in vectors.index if word in wanted]
    if len(words) < 2:
        return None
    matrix = vectors.matrix[vectors.rows(words)]
    neighbours = np.zeros((len(words), min(NEIGHBOURS, len(words))), dtype=np.int32)
    # A lone member's senses are chosen by its neighbours.
    for row in islice((row for row, word in enumerate(words) if word in members), 100):
        neighbours[row] = nearest_to(matrix, matrix[row], neighbours.shape[1])[0]
    nothing = np.zeros(len(words), dtype=np.int64)
    space = Space(words, [""] * len(words), nothing * 0.0, nothing, neighbours, np.zeros(neighbours.shape), matrix)
    return Pairing(wordnet, space)
