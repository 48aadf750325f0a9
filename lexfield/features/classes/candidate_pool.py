"""The words that a list can grow by, and the evidence for each."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from scipy import sparse

from lexfield.analysis.class_blend import Cloud, filled_in, floored_log, standard
from lexfield.analysis.geometry import unit
from lexfield.analysis.neighbours import nearest_to
from lexfield.arrays import Floats, Integers
from lexfield.corpus.reading import text_of
from lexfield.corpus.texts import Texts
from lexfield.features.classes.class_vectors import ClassVectors, class_vectors
from lexfield.lexicon.language.language import ENGLISH, Language
from lexfield.lexicon.links.glosses import Mentions
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.senses import NEIGHBOURS
from lexfield.lexicon.links.synsets import SynsetGraph, shares, with_ancestors
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import Space
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.corpora.corpus_source import NoText
from lexfield.notes import note
from lexfield.options.list_options import ExpandOptions
from lexfield.words import Token

SUPPORT = 0.5
"""What each other kind of evidence weighs, where the vectors weigh 1."""


@dataclass(frozen=True, eq=False)
class CandidatePool:
    """The words from which candidates are drawn, each once."""

    name: str
    index: dict[str, int]
    vectors: Floats
    pairing: Pairing | None = None
    frequency: Floats | None = None
    """On a logarithmic scale. It is NaN where it is not known."""

    @cached_property
    def words(self) -> list[str]:
        return list(self.index)

    @cached_property
    def rows(self) -> Integers:
        """Each word's row in the pairing's space if the wordnet has it, and else -1. A noun wins over other tags."""
        rows = np.full(len(self.index), -1)
        if self.pairing:
            tokens = self.pairing.space.tokens
            for row in sorted(self.pairing.ranked.tolist(), key=lambda row: tokens[row].pos == "n"):
                rows[self.index[tokens[row].text]] = row
        return rows

    def blend(self, members: Floats, non_members: Floats, links: Links | None, rejected: Integers) -> Floats:
        """Score every word, in standard deviations above the average one.

        `links` starts from the members, and `rejected` has the places of those non-members that are in the pool.
        """
        scores = self._cloud.regress(members, non_members)
        listed = self.rows >= 0
        if links and links.start.nnz and listed.any():
            rows, rejected_rows = self.rows[listed], self.rows[rejected]
            kinds = (
                floored_log(links.walk[rows]),
                _shared_ancestors(links)[rows],
                self._alike_definitions(links, rejected_rows[rejected_rows >= 0])[rows],
            )
            # The wordnet speaks only for the members that it has.
            share = np.mean([bool(seed.chosen) for seed in links.seeds])
            scores = scores + SUPPORT * share * filled_in(np.sum([*map(standard, kinds)], axis=0), listed, scores)
        if self.frequency is not None:
            scores = scores + SUPPORT * standard(np.nan_to_num(self.frequency, nan=float(np.nanmedian(self.frequency))))
        return standard(scores)

    @cached_property
    def _cloud(self) -> Cloud:
        return _cloud(self.pairing, self.vectors) if self.pairing else Cloud.of(self.vectors)

    def _alike_definitions(self, links: Links, rejected: Integers) -> Floats:
        """Score the space's words by how their definitions resemble those of the members' senses."""
        chosen = [(place, sense) for place, seed in enumerate(links.seeds) for sense in seed.chosen]
        places = [place for place, _ in chosen], [sense.synset for _, sense in chosen]
        shape = len(links.seeds), links.start.shape[1]
        own = _definition_vectors(links.pairing, sparse.csr_array(([s.weight for _, s in chosen], places), shape))
        definitions = _definition_cloud(links.pairing)
        return definitions.regress(own[own.any(axis=1)], definitions.vectors[rejected])


@derived()
def _cloud(pairing: Pairing, vectors: Floats) -> Cloud:
    """The pairing only keeps it. The vectors may be more than its own, as with phrases."""
    return Cloud.of(vectors)


@derived()
def _definition_cloud(pairing: Pairing) -> Cloud:
    return Cloud.of(_definition_vectors(pairing, SynsetGraph(pairing).word_to_synset))


def _definition_vectors(pairing: Pairing, senses: sparse.csr_array) -> Floats:
    """For each row of weights on synsets, return the mean vector of the defining words. Rare ones weigh more."""
    mentions, space = Mentions.of(pairing.wordnet), pairing.space
    used, lemmas = np.unique(senses.indices), mentions.lemmas.shape[1]
    held = sparse.csr_array(mentions.lemmas[used], dtype=np.float32)
    held.data = mentions.rarity(held.indices).astype(np.float32)
    words = senses[:, used] @ shares(held @ shares(pairing.spelling[:, :lemmas]).T)
    return unit(sparse.csr_array(words, dtype=np.float32) @ unit(space.vectors - space.mean))


def _shared_ancestors(links: Links) -> Floats:
    """Score the space's words by the classes that they share with the members.

    A class counts by the share of the members that it holds, and by how much that exceeds its share of all words.
    """
    graph = SynsetGraph(links.pairing)
    ancestors = _ancestors(links.pairing.wordnet)
    of_members = (links.start @ ancestors).toarray()[0]
    of_all = (graph.word_to_synset.sum(axis=0) @ ancestors + 1) / len(links.pairing.ranked)
    return np.asarray(graph.word_to_synset @ (ancestors @ (of_members * np.log1p(of_members / of_all))))


@derived()
def _ancestors(wordnet: Wordnet) -> sparse.csr_array:
    """Return a row for each synset, with ones at itself and at everything above it."""
    itself = sparse.eye_array(len(wordnet.synsets), dtype=bool, format="csr")
    return sparse.csr_array(with_ancestors(wordnet, itself), dtype=np.float32)


COMMON = 100_000
"""How many of a language's commonest words are known by their frequency."""
LEAST_ENGLISH = 0.6


@dataclass(frozen=True, eq=False)
class CandidateSource:
    pool: CandidatePool
    vectors: ClassVectors
    text: Texts | None = None
    """The corpus that the space was trained on, if it is at hand."""


def open_source(library: Library, options: ExpandOptions, members: list[str]) -> CandidateSource:
    vectors = class_vectors(library, options)
    if vectors.pairing:
        return _of_space(library, vectors, vectors.pairing)
    if options.wordnet is None and not _is_english(vectors.opening, members):
        note(
            f"The words do not look English, so the vectors of {vectors.name} alone rank them. If you have loaded a "
            "wordnet of their language, name it with --wordnet."
        )
        return CandidateSource(CandidatePool(vectors.name, vectors.index, vectors.matrix), vectors)
    wordnet = library.wordnet(options.wordnet)
    pairing, frequency = _paired(vectors, wordnet, members), _frequency(list(vectors.index), wordnet.language)
    return CandidateSource(CandidatePool(vectors.name, vectors.index, vectors.matrix, pairing, frequency), vectors)


def _of_space(library: Library, vectors: ClassVectors, pairing: Pairing) -> CandidateSource:
    space, index, matrix = pairing.space, vectors.index, vectors.matrix
    text = _text(library, pairing) if space.record.is_corpus else None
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


def _text(library: Library, pairing: Pairing) -> Texts | None:
    try:
        return text_of(library, pairing.space.record)
    except NoText as error:
        note(f"Candidates come without lines. {error}")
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
