"""Choose each seed's senses by the company that it keeps."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from lexfield.analysis.geometry import unit
from lexfield.analysis.walk import one_each
from lexfield.arrays import Floats, Integers
from lexfield.lexicon.links.glosses import Mentions, meaning
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.synsets import SynsetGraph, shares
from lexfield.lexicon.memo import derived
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed, Sense, sense_name, sense_rows
from lexfield.words import Token

NEIGHBOURS = RULES.lone_company


def choose_senses(pairing: Pairing, seeds: list[Seed]) -> list[Seed]:
    """Return the seeds with their chosen senses."""
    return choose_for_lists(pairing, [seeds])[0]


def choose_for_lists(pairing: Pairing, seed_lists: list[list[Seed]]) -> list[list[Seed]]:
    """Choose senses for many lists at once, which is much quicker than one by one.

    A sense weighs the square root of how common it is, and more the nearer its words are to the seed's company.
    """
    wordnet, space = pairing.wordnet, pairing.space
    seeds = [seed for listed in seed_lists for seed in listed]
    options = [_options(pairing, seed) for seed in seeds]
    owners = np.repeat(np.arange(len(seeds)), [len(rows) for rows, _ in options])
    rows = np.array([row for own, _ in options for row in own], dtype=np.intp)
    reached = _words_near(pairing, wordnet.senses["synset"][rows]).tocoo()
    # A seed is near all of its own senses, so it says nothing about which one is meant.
    own_rows = np.array([space.index.get(seed.word or "", -1) for seed in seeds], dtype=np.intp)
    reached.data[reached.col == own_rows[owners[reached.row]]] = 0
    near = sparse.csr_array(reached, dtype=np.float32)
    vectors = unit(near @ space.vectors - near.sum(axis=1)[:, None] * space.mean)
    company = unit(np.concatenate([_company(pairing, listed) for listed in seed_lists]))
    fits = np.einsum("ij,ij->i", vectors, company[owners]).astype(np.float64)
    chosen, first = [], 0
    for seed, (own, priors) in zip(seeds, options, strict=True):
        sources = wordnet.source_codes[wordnet.senses["synset"][own]]
        weights = priors if seed.senses else _weights(priors, fits[first : first + len(own)], sources)
        chosen.append(replace(seed, chosen=_senses(pairing, own, weights)))
        first += len(own)
    each = iter(chosen)
    return [[next(each) for _ in listed] for listed in seed_lists]


def _weights(priors: Floats, fits: Floats, sources: Integers) -> Floats:
    """Return a weight for each of a seed's senses, which is 0 if it is not chosen. Each source has its own choice."""
    weights = np.sqrt(priors) * np.exp(RULES.sharpness * np.minimum(fits, RULES.full_fit))
    best = np.zeros(sources.max(initial=0) + 1)
    np.maximum.at(best, sources, weights)
    fits_fully = (fits >= RULES.full_fit) & (priors >= RULES.least_prior)
    weights *= (weights >= RULES.kept_within * best[sources]) | fits_fully
    return np.asarray(weights / np.bincount(sources, weights)[sources])


def _options(pairing: Pairing, seed: Seed) -> tuple[list[int], Floats]:
    """Return the rows of the senses that a seed may mean, and how likely each is before its company is heard."""
    wordnet = pairing.wordnet
    rows = sense_rows(seed, wordnet)
    # Adjectives have no hierarchy, so a bare one may also mean the noun that is spelt the same, as red does.
    if seed.lemma and seed.pos == "a" and not seed.senses and not seed.tagged:
        rows += [
            row for noun in wordnet.spelled(Token(Token.of(seed.lemma).text, "n")) for row in wordnet.senses_of(noun)
        ]
    return rows, wordnet.sense_weights[0][rows]


def _words_near(pairing: Pairing, synsets: Integers) -> sparse.csr_array:
    """Return, for each synset, weights on the words that a short walk from it reaches and that its definition holds."""
    graph, mentions = SynsetGraph(pairing), Mentions.of(pairing.wordnet)
    visits = standing = one_each(synsets, len(pairing.wordnet.synsets))
    for _ in range(RULES.sense_steps):
        standing = standing @ graph.steps
        visits = visits + standing
    held = sparse.csr_array(mentions.lemmas[synsets], dtype=np.float64)
    held.data = mentions.rarity(held.indices)
    spellers = _spellers(pairing)
    return sparse.csr_array(shares(visits @ graph.synset_to_word) + RULES.definition_share * shares(held @ spellers))


@derived()
def _spellers(pairing: Pairing) -> sparse.csr_array:
    """Return a row for each lemma, with ones at the words that spell it."""
    return sparse.csr_array(pairing.spelling.T)[: len(pairing.wordnet.lemmas)]


def _company(pairing: Pairing, seeds: list[Seed]) -> Floats:
    """Return, for each seed, the centred sum of the other seeds' vectors. A lone seed gets its neighbours'."""
    space = pairing.space
    vectors = np.array([space.vector(seed.word) if seed.word else space.mean for seed in seeds]) - space.mean
    if len({seed.word for seed in seeds if seed.word}) != 1:
        return np.asarray(vectors.sum(axis=0) - vectors)
    word = next(seed.word for seed in seeds if seed.word)
    neighbours = space.neighbours[space.index[word]] if word in space.index else space.start(word).indices
    company = (space.vectors[neighbours[: RULES.lone_company]] - space.mean).sum(axis=0)
    return np.tile(company, (len(seeds), 1))


def _senses(pairing: Pairing, rows: list[int], weights: Floats) -> tuple[Sense, ...]:
    wordnet = pairing.wordnet
    kept = np.flatnonzero(weights)
    senses = []
    for place in kept.tolist():
        lemma, synset, number, _ = wordnet.senses[rows[place]].tolist()
        name = sense_name(wordnet.lemma(lemma), number)
        share = float(weights[place] / weights[kept].sum())
        senses.append(Sense(name, synset, wordnet.names[synset], meaning(wordnet, synset), share))
    return tuple(senses)
