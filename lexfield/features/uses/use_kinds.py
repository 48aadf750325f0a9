"""A first look at a word's uses, with no labels: a few kinds, each with what tells it from the others."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from lexfield.analysis.sense_models import kinds_of
from lexfield.arrays import Floats, Integers
from lexfield.corpus.collocates import WordKinds
from lexfield.corpus.concordance import Line, around
from lexfield.corpus.fixed_phrases import fixed_phrases
from lexfield.corpus.texts import Texts
from lexfield.features.uses.population import Population
from lexfield.features.uses.use_points import Points, Views
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.memo import derived

COLLOCATES, PHRASES, LINES = 8, 3, 3
FEWEST_DOCUMENTS = 3
"""A collocate must be in this many, or else it tells of one text rather than of a kind."""
LEAST_RATIO = 2
"""A collocate tells of a kind if it is this many times as common there as near the other uses."""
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
    telling = words.content.copy()
    telling[texts.words_at(np.concatenate([uses.first, uses.last]))] = False
    of_kinds = [uses.take(kind == each) for each in range(kind.max() + 1)]
    nearby = [around(texts, own) for own in of_kinds]
    counts = np.array([np.bincount(texts.words_at(places), minlength=len(telling)) * telling for places in nearby])
    return _Sorted(
        kind,
        [_collocates(texts, places, own, counts.sum(axis=0) - own) for places, own in zip(nearby, counts, strict=True)],
        [[each.text for each in fixed_phrases(texts, own, words.lexical, PHRASE_SHARE)[:PHRASES]] for own in of_kinds],
    )


def _collocates(texts: Texts, places: Integers, own: Integers, others: Integers) -> list[str]:
    """Return the words that are commoner near one kind than near the others, by their log-likelihood."""
    pairs = np.unique(np.column_stack([texts.words_at(places), texts.document_at(places)]), axis=0)
    documents = np.bincount(pairs[:, 0], minlength=len(own))
    # In a corpus of two or three documents, a word cannot be asked to be in three.
    fewest = min(FEWEST_DOCUMENTS, (len(set(pairs[:, 1].tolist())) + 1) // 2)
    commoner = own * others.sum() >= LEAST_RATIO * others * own.sum()
    words = np.flatnonzero(commoner & (own >= FEWEST_DOCUMENTS) & (documents >= fewest))
    expected = (own + others)[words] * own.sum() / max(own.sum() + others.sum(), 1)
    ranked = words[np.lexsort((-own[words], -special.kl_div(own[words], expected)))]
    return list(dict.fromkeys(texts.words[word].text for word in ranked))[:COLLOCATES]


def _typical(population: Population, uses: Integers, rows: Floats) -> list[Line]:
    """Return the lines nearest the middle of a kind, each from another document."""
    ranked = uses[np.argsort(-(rows @ rows.mean(axis=0)), kind="stable")]
    first_in_document = np.sort(np.unique(population.documents[ranked], return_index=True)[1])
    return [population.line(use) for use in ranked[first_in_document[:LINES]]]
