"""A first look at a word's uses, with no labels: a few kinds, each with what tells it from the others."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lexfield.analysis.sense_models import kinds_of
from lexfield.arrays import Floats, Integers
from lexfield.corpus.collocates import Collocates, WordKinds, keyness
from lexfield.corpus.concordance import Line
from lexfield.corpus.fixed_phrases import fixed_phrases
from lexfield.features.uses.population import Population
from lexfield.features.uses.use_points import Points, Views
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.memo import derived

COLLOCATES, PHRASES, LINES = 8, 3, 3
PHRASE_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Kind:
    share: float
    by_group: Floats
    """Its share of each group's uses."""
    collocates: list[str]
    phrases: list[str]
    lines: list[Line]


@dataclass(frozen=True, eq=False)
class _Sorted:
    """Each use's kind, and each kind's words. These are cached, since they take longer than learning from labels."""

    kind: Integers
    collocates: list[list[str]]
    phrases: list[list[str]]


def first_look(views: Views, points: Points, language: Language, most: int) -> list[Kind]:
    """Return the kinds, the largest first."""
    population, found = views.population, _sort(views, points, language, most)
    group = population.group[points.uses]
    read = np.bincount(group, minlength=population.group_count)
    sizes = np.bincount(population.group + 1, minlength=population.group_count + 1)[1:]
    kinds = []
    for each, (collocates, phrases) in enumerate(zip(found.collocates, found.phrases, strict=True)):
        own = found.kind == each
        by_group = np.bincount(group[own], minlength=len(read)) / np.where(read > 0, read, np.nan)
        lines = _typical(population, points.uses[own], points.rows[own])
        kinds.append(Kind(float(np.nansum(by_group * sizes) / sizes.sum()), by_group, collocates, phrases, lines))
    return sorted(kinds, key=lambda each: -each.share)


@derived()
def _sort(views: Views, points: Points, language: Language, most: int) -> _Sorted:
    population = views.population
    texts, uses, kind = population.texts, population.uses.take(points.uses), kinds_of(points.rows, most)
    words = WordKinds.of(texts, language)
    of_kinds = [uses.take(kind == each) for each in range(kind.max() + 1)]
    near = [Collocates(texts, words, own) for own in of_kinds]
    counts, documents = [own.counts.sum(axis=0) for own in near], np.arange(len(texts.lengths))
    collocates = []
    for own, count in zip(near, counts, strict=True):
        ranked = own.ranked(partial(keyness, others=sum(counts) - count), documents, documents >= 0)
        collocates.append(list(dict.fromkeys(texts.words[word].text for word in ranked["number"]))[:COLLOCATES])
    phrases = [fixed_phrases(texts, own, words.lexical, PHRASE_SHARE)[:PHRASES] for own in of_kinds]
    return _Sorted(kind, collocates, [[phrase.text for phrase in own] for own in phrases])


def _typical(population: Population, uses: Integers, rows: Floats) -> list[Line]:
    """Return the lines nearest the middle of a kind, each from another document."""
    ranked = uses[np.argsort(-(rows @ rows.mean(axis=0)), kind="stable")]
    first_in_document = np.sort(np.unique(population.documents[ranked], return_index=True)[1])
    return [population.line(use) for use in ranked[first_in_document[:LINES]]]
