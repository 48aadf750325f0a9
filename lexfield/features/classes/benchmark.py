"""Test models of a word class: on held-out members, and against people's ratings of typicality."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lexfield.analysis import class_evaluation
from lexfield.analysis.class_evaluation import DISTRACTORS, LEAST_WORDS, Split, agreement, rho_interval
from lexfield.arrays import Floats
from lexfield.columns import keys
from lexfield.errors import InputError, some
from lexfield.features.classes.benchmark_result import COVERAGE_COLUMNS, Benchmark, Typicality
from lexfield.features.classes.class_vectors import ClassVectors, class_vectors
from lexfield.jobs import workers
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.lists.dictionaries import read_classes
from lexfield.loaders.lists.ratings import read_ratings
from lexfield.loaders.lists.synset_words import read_synset_words
from lexfield.notes import note, quietly
from lexfield.options.list_options import BenchmarkOptions, TypicalityOptions
from lexfield.published import TYPICALITY_SYNSETS
from lexfield.store import stored_wordnet
from lexfield.words import Token

Run = Callable[[Sequence[Callable[[], Any]]], Iterator[Any]]


def benchmark(library: Library, options: BenchmarkOptions) -> Benchmark:
    vectors, splits = draw_splits(library, options)
    models = list(dict.fromkeys(options.models))
    with workers(options.cluster) as run:
        tuning = [
            splits[name].for_tuning() for name in class_evaluation.tuning_classes(list(splits), options.random_seed)
        ]
        grid = [(model, settings) for model in models for settings in class_evaluation.settings_grid(model)]
        tunable = [pair for pair in grid if pair[1]]
        tried = _evaluate(library, run, "Tuning", vectors.matrix, tuning, tunable).mean(axis=0) if tunable else []
        best: dict[str, dict[str, Any]] = {model: {} for model in models}
        best |= {tunable[place][0]: tunable[place][1] for place in np.argsort(tried, kind="stable")}
        scores = _evaluate(library, run, "Testing", vectors.matrix, list(splits.values()), list(best.items()))
    classes = pd.DataFrame(
        {"class": list(splits), "members": [len(s.members) + len(s.held_out) for s in splits.values()]}
    )
    classes[models] = scores
    intervals = {model: class_evaluation.interval(classes[model].to_numpy(), options.random_seed) for model in models}
    kind = "Japanese" if _is_japanese(vectors) else "English"
    published = f"{kind} {'objects' if isinstance(options.classes, Path) else 'WordNet'}"
    return Benchmark(options, vectors.name, classes, intervals, best, published)


def draw_splits(library: Library, options: BenchmarkOptions) -> tuple[ClassVectors, dict[str, Split]]:
    """Return the vectors, and a split of each class that has enough members and enough non-members."""
    least = options.train + options.held_out
    if isinstance(options.classes, Path):
        given = read_classes(options.classes, options.encoding, options.layout)
        vectors = class_vectors(library, options, set().union(*given.values()))
    else:
        translated = read_synset_words(Path(options.omw), options.encoding) if options.omw else None
        source = library.wordnet(options.wordnet)
        by_synset = _noun_synsets(source) if translated is None else translated
        vectors = class_vectors(library, options, set().union(*by_synset.values()))
        known = {synset: [w for w in words if w in vectors.index] for synset, words in by_synset.items()}
        with library.progress.task("Reading classes from the graph"):
            given = stored_wordnet.noun_classes(
                library.database, source.record, {s: words for s, words in known.items() if words}, least
            )
    members = {name: vectors.rows(words) for name, words in given.items()}
    everyone = np.unique(np.concatenate([*members.values(), np.empty(0, dtype=np.intp)]))
    large = {name: rows for name, rows in members.items() if len(rows) >= least}
    if not large:
        largest = f" The largest has {max(map(len, members.values())):,}." if members else ""
        raise InputError(
            f"No class has {least:,} members with a vector in {vectors.name}.{largest} Use vectors with more words, "
            "or lower --train and --held-out."
        )
    needed = options.non_members + DISTRACTORS
    # A synset with one large hyponym and no words of its own is that class again.
    distinct = {rows.tobytes(): name for name, rows in reversed(large.items()) if len(everyone) - len(rows) >= needed}
    if not distinct:
        raise InputError(
            f"A class needs {needed:,} non-members from the other classes, and all the classes together have only "
            f"{len(everyone):,} words with a vector. Lower --non-members, or add classes."
        )
    if crowded := [name for name, rows in large.items() if len(everyone) - len(rows) < needed]:
        note(f"Left out, since fewer than {needed:,} words are outside them: {some(crowded)}.")
    names = np.random.default_rng(options.random_seed).permutation(sorted(distinct.values()))[: options.limit]
    sizes = options.train, options.non_members
    return vectors, {
        name: Split.draw(name, large[name], everyone, sizes, options.random_seed) for name in sorted(names.tolist())
    }


def _evaluate(
    library: Library,
    run: Run,
    doing: str,
    vectors: Floats,
    splits: list[Split],
    models: list[tuple[str, dict[str, Any]]],
) -> Floats:
    rows = []
    with library.progress.task(f"{doing} on {len(splits)} classes", len(splits)) as advance:
        for row in run([partial(class_evaluation.evaluate, vectors, split, models) for split in splits]):
            rows.append(row)
            advance(1)
    return np.array(rows)


def _noun_synsets(source: Wordnet) -> dict[str, set[str]]:
    words = defaultdict(set)
    for lemma, synset, *_ in source.senses.tolist():
        if source.lemmas[lemma].endswith("-n"):
            words[source.synsets[synset]].add(source.lemma(lemma).text)
    return words


def _is_japanese(vectors: ClassVectors) -> bool:
    """Return whether many words are written in kana, which picks the published row to show."""
    return (
        sum(any("\u3040" <= character <= "\u30ff" for character in word) for word in vectors.index)
        > len(vectors.index) / 20
    )


FIGURES = ("rho", "tau", "rho_held_out", "tau_held_out", "rho_low", "rho_high")


def typicality(library: Library, options: TypicalityOptions) -> Typicality:
    ratings = read_ratings(Path(str(options.ratings)), options.encoding)
    source = library.wordnet(options.wordnet)
    nouns = {lemma.text for lemma in map(Token.of, source.lemmas) if lemma.pos == "n"}
    vectors = class_vectors(library, options, nouns.union(*ratings.values()))
    synsets = dict(zip(source.names, source.synsets, strict=True))
    named = {category: TYPICALITY_SYNSETS.get(category, category) for category in ratings}
    left_out = []
    if unknown := [category for category, name in named.items() if name not in synsets]:
        left_out.append(
            f"Left out, since no WordNet class is set for them: {some(unknown)}. Name a category by its synset, such "
            "as tool.n.01."
        )
    coverage, scores = [], []
    for category in (category for category in ratings if category not in unknown):
        with quietly():
            rated = vectors.lookup(list(ratings[category]))
        inside = set(stored_wordnet.class_members(library.database, source.record, synsets[named[category]]))
        members, unrated = vectors.rows(inside), vectors.rows(inside - set(ratings[category]))
        outside = vectors.rows(nouns - inside - set(ratings[category]))
        coverage.append(
            (category, named[category], len(ratings[category]), len(rated), len(inside & set(rated)), len(members))
        )
        if min(len(rated), len(members), len(outside)) < LEAST_WORDS:
            left_out.append(
                f"{category} is left out: it needs {LEAST_WORDS} rated words, members and non-members with a vector."
            )
            continue
        others = np.random.default_rng(options.random_seed).permutation(outside)[: options.non_members]
        typical = np.array([ratings[category][word] for word in rated]) * (1 if options.higher_is_typical else -1)
        tested = vectors.matrix[others], np.array(list(rated.values())), typical
        with library.progress.task(f"Scoring {category}"):
            for model in dict.fromkeys(options.models):
                figures = [
                    value for rows in (members, unrated) for value in agreement(model, vectors.matrix[rows], *tested)
                ]
                scores.append((category, model, *figures, *rho_interval(figures[0], len(rated))))
    if not scores:
        raise InputError(f"No category can be scored. {' '.join(left_out)}")
    note(*left_out)
    return Typicality(
        options,
        vectors.name,
        pd.DataFrame(scores, columns=["category", "model", *FIGURES]).astype(dict.fromkeys(FIGURES, float)),
        pd.DataFrame(coverage, columns=keys(COVERAGE_COLUMNS)),
        source.record,
    )
