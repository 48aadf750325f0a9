"""Benchmark the word-class models on held-out members."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lexfield.analysis import class_benchmark as analysis
from lexfield.analysis.class_benchmark import DISTRACTORS, Split
from lexfield.arrays import Floats
from lexfield.classes.vectors import ClassVectors, class_vectors
from lexfield.errors import InputError, some
from lexfield.jobs import workers
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.lists.dictionaries import read_classes
from lexfield.loaders.lists.synset_words import read_synset_words
from lexfield.options.classes import BenchmarkOptions
from lexfield.results.classes import Benchmark
from lexfield.store import wordnet

Run = Callable[[Sequence[Callable[[], Any]]], Iterator[Any]]


def benchmark(library: Library, options: BenchmarkOptions) -> Benchmark:
    notes: list[str] = []
    vectors, splits = draw_splits(library, options, notes)
    models = list(dict.fromkeys(options.models))
    with workers(options.cluster) as run:
        tuning = [splits[name].for_tuning() for name in analysis.tuning_classes(list(splits), options.random_seed)]
        grid = [(model, settings) for model in models for settings in analysis.settings_grid(model)]
        tunable = [pair for pair in grid if pair[1]]
        tried = _evaluate(library, run, "Tuning", vectors.matrix, tuning, tunable).mean(axis=0) if tunable else []
        best: dict[str, dict[str, Any]] = {model: {} for model in models}
        best |= {tunable[place][0]: tunable[place][1] for place in np.argsort(tried, kind="stable")}
        scores = _evaluate(library, run, "Testing", vectors.matrix, list(splits.values()), list(best.items()))
    classes = pd.DataFrame(
        {"class": list(splits), "members": [len(s.members) + len(s.held_out) for s in splits.values()]}
    )
    classes[models] = scores
    intervals = {model: analysis.interval(classes[model].to_numpy(), options.random_seed) for model in models}
    kind = "Japanese" if _is_japanese(vectors) else "English"
    published = f"{kind} {'objects' if isinstance(options.classes, Path) else 'WordNet'}"
    return Benchmark(options, vectors.name, classes, intervals, best, published, notes=notes)


def draw_splits(library: Library, options: BenchmarkOptions, notes: list[str]) -> tuple[ClassVectors, dict[str, Split]]:
    """Return the vectors, and a split of each class that has enough members and enough non-members."""
    least = options.train + options.held_out
    if isinstance(options.classes, Path):
        given = read_classes(options.classes, options.encoding, notes.append, options.layout)
        vectors = class_vectors(library, options, notes, set().union(*given.values()))
    else:
        translated = read_synset_words(Path(options.omw), options.encoding) if options.omw else None
        source = library.wordnet(options.wordnet)
        by_synset = _noun_synsets(source) if translated is None else translated
        vectors = class_vectors(library, options, notes, set().union(*by_synset.values()))
        known = {synset: [w for w in words if w in vectors.index] for synset, words in by_synset.items()}
        with library.progress.task("Reading classes from the graph"):
            given = wordnet.noun_classes(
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
        notes.append(f"Left out, since fewer than {needed:,} words are outside them: {some(crowded)}.")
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
        for row in run([partial(analysis.evaluate, vectors, split, models) for split in splits]):
            rows.append(row)
            advance(1)
    return np.array(rows)


def _noun_synsets(source: Wordnet) -> dict[str, set[str]]:
    words = defaultdict(set)
    for lemma, synset, *_ in source.senses.tolist():
        if source.lemmas[lemma].endswith("-n"):
            words[source.synsets[synset]].add(source.lemmas[lemma][:-2])
    return words


def _is_japanese(vectors: ClassVectors) -> bool:
    """Return whether many words are written in kana, which picks the published row to show."""
    return (
        sum(any("\u3040" <= character <= "\u30ff" for character in word) for word in vectors.index)
        > len(vectors.index) / 20
    )
