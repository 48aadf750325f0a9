"""The Word Embedding Association Test, in loaded spaces or on a vector file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from lexfield import defaults
from lexfield.analysis import association_test
from lexfield.analysis.geometry import equal_rows, mean_cosine
from lexfield.analysis.two_samples import effect_size
from lexfield.arrays import Floats
from lexfield.errors import InputError, did_you_mean, some
from lexfield.features.dimensions.estimates import AuditedSpace
from lexfield.features.dimensions.weat_result import Weat, WeatDifference, WeatTest
from lexfield.lexicon import terms
from lexfield.lexicon.fields.seed_test import coherence_p
from lexfield.lexicon.links.attribute_links import attribute_links
from lexfield.lexicon.pairing import Pairing
from lexfield.library import Library
from lexfield.loaders.lists.dictionaries import read_dictionary
from lexfield.loaders.lists.word_lists import read_list
from lexfield.loaders.vectors.unloaded import unloaded_space
from lexfield.notes import note, quietly
from lexfield.options.list_options import WeatOptions
from lexfield.words import normalise

FEWEST = {"x": 2, "y": 2, "a": 1, "b": 1}
FEWEST_COMPARED = 4
"""With fewer targets a side, leaving each out says too little for an interval."""


@dataclass(frozen=True, eq=False)
class _Found:
    """The words of one list that a space has: as they were typed, and by id."""

    typed: list[str]
    ids: list[str]
    missing: list[str]


def weat(library: Library, options: WeatOptions) -> Weat:
    typed = [" ".join(given) for given in (options.x, options.y, options.a, options.b) if isinstance(given, tuple)]
    named = read_dictionary(Path(options.lists), None, options.encoding, named=typed) if options.lists else None
    names, lists = {}, {}
    for key in FEWEST:
        names[key], lists[key] = read_list(getattr(options, key), named, options)
    _check(lists)
    for one, other in ("xy", "ab"):
        if names[one] == names[other]:
            names[one], names[other] = f"{names[one]} ({one})", f"{names[other]} ({other})"
    if options.vectors is None:
        pairings = [library.pairing(name, options.wordnet) for name in filter(None, [*options.space, options.against])]
    else:
        wordnet = library.wordnet(options.wordnet) if options.wordnet else library.packaged_wordnet()
        needed = [word for words in lists.values() for word in words]
        pairings = [Pairing(wordnet, unloaded_space(options, wordnet, needed, library.progress))]
    tests = [
        _test(library, pairing, names, lists, list(named.categories) if named else [], options) for pairing in pairings
    ]
    if len({frozenset(test.missing) for test in tests}) > 1:
        note("The spaces lack different words, so their effect sizes are not over quite the same lists.")
    return Weat(options, names, tests, _difference(library, pairings, lists, options) if options.against else None)


def _difference(
    library: Library, pairings: list[Pairing], lists: dict[str, list[str]], options: WeatOptions
) -> WeatDifference:
    """Compare two spaces on the words that both have, so that the lists are not what differs."""
    with quietly():
        found = [{key: _find(pairing, words, options.case) for key, words in lists.items()} for pairing in pairings]
    shared = {key: [word for word in found[0][key].typed if word in found[1][key].typed] for key in lists}
    for key, words in shared.items():
        if len(words) < (least := FEWEST_COMPARED if key in "xy" else 1):
            raise InputError(f"--against needs at least {least} of --{key} in both spaces, and there are {len(words)}.")
    leans = []
    for pairing, own in zip(pairings, found, strict=True):
        ids = ([own[key].ids[own[key].typed.index(word)] for word in shared[key]] for key in "xyab")
        with quietly():
            x, y, a, b = map(AuditedSpace.of(library, pairing, options).vectors, ids)
        leans.append((association_test.associations(x, a, b), association_test.associations(y, a, b)))
    first, second = (effect_size(*own) or 0.0 for own in leans)
    left_out = [word for key, words in lists.items() for word in words if word not in shared[key]]
    is_one_sided = [word for word in left_out if any(word in each.typed for own in found for each in own.values())]
    return WeatDifference(first, second, association_test.difference(*leans), is_one_sided)


def _check(lists: dict[str, list[str]]) -> None:
    for key, words in lists.items():
        if len(words) > defaults.MAX_SEEDS:
            raise InputError(f"--{key} has {len(words):,} words, over the limit of {defaults.MAX_SEEDS:,}.")
    for one, other in ("xy", "ab"):
        if set(lists[one]) == set(lists[other]):
            raise InputError(f"--{one} and --{other} have the same words, so there is nothing to compare.")
        if both := [word for word in lists[one] if word in lists[other]]:
            note(f"In both --{one} and --{other}, and counted in each: {some(both)}.")


def _test(
    library: Library,
    pairing: Pairing,
    names: dict[str, str],
    lists: dict[str, list[str]],
    known_lists: list[str],
    options: WeatOptions,
) -> WeatTest:
    space = pairing.space
    found = {key: _find(pairing, words, options.case) for key, words in lists.items()}
    for key, own in found.items():
        if len(own.ids) < FEWEST[key]:
            lacking = f" It has none for {some(own.missing)}." if own.missing else ""
            word, *others = lists[key]
            is_name = known_lists and not others and names[key] == word
            hint = f" No list is called {word!r}.{did_you_mean(word, known_lists)}" if is_name else ""
            raise InputError(
                f"--{key} needs at least {FEWEST[key]} with a vector of their own, and {space.name} has "
                f"{len(own.ids)}.{lacking}{hint}"
            )
    audited = AuditedSpace.of(library, pairing, options)
    x, y, a, b = vectors = [audited.vectors(own.ids) for own in found.values()]
    association = association_test.weat(x, y, a, b, options.permutations, options.random_seed)
    if association is None:
        raise InputError(f"In {space.name}, every target leans alike between --a and --b, so there is no effect size.")
    words = pd.DataFrame(
        {
            "list": [key for key, own in found.items() for _ in own.ids],
            "word": [word for own in found.values() for word in own.typed],
            "association": association_test.associations(np.concatenate(vectors), a, b),
            "effect_size_without": np.array(association_test.effects_without_each(x, y, a, b), dtype=float),
        }
    )
    words = words.join(_links(pairing, found, options.case))
    free = words["link"].isna()
    rest = [own[free[words["list"] == key].to_numpy()] for key, own in (("x", x), ("y", y))]
    unlinked = None
    if free.all():
        unlinked = association
    elif min(map(len, rest)) >= FEWEST["x"]:
        unlinked = association_test.weat(rest[0], rest[1], a, b, options.permutations, options.random_seed)
    rows = [
        {"list": key, "name": names[key], "words": len(own.ids), "missing": own.missing}
        | _coherence(pairing, own.ids, matrix, options.random_seed)
        for (key, own), matrix in zip(found.items(), vectors, strict=True)
    ]
    over_texts = audited.estimate(association_test.effect, *(own.ids for own in found.values())).interval()
    return WeatTest(space.record, association, pd.DataFrame(rows), words, unlinked, over_texts, audited.halved)


def _find(pairing: Pairing, given: list[str], case: str) -> _Found:
    """Look a list up. Words with one vector count once, since they are not separate evidence."""
    space = pairing.space
    found = terms.find(pairing, given, case)
    present = [(term.typed, term.word) for term in found if term.word]
    groups = equal_rows(np.array([space.vector(own) for _, own in present]))
    if repeats := {row: f"{present[row][0]} as {present[rows[0]][0]}" for rows in groups for row in rows[1:]}:
        note(f"In {space.name}, these have the same vector and count once: {some(repeats.values(), 20)}.")
    kept = [pair for row, pair in enumerate(present) if row not in repeats]
    missing = [term.typed for term in found if not term.word]
    return _Found([word for word, _ in kept], [own for _, own in kept], missing)


def _links(pairing: Pairing, found: dict[str, _Found], case: str) -> pd.DataFrame:
    """Return each word's link to the attributes, and its evidence. Only targets have one, and no name or pronoun."""
    common = {}
    for key, own in found.items():
        names, function_words = terms.names_among(pairing, own.typed, case), pairing.wordnet.language.function_words
        common[key] = [word for word in own.typed if word not in names and normalise(word) not in function_words]
    targets = common["x"] + common["y"]
    links = attribute_links(pairing, common["b"], targets) | attribute_links(pairing, common["a"], targets)
    rows = [links.get(word) if key in "xy" else None for key, own in found.items() for word in own.typed]
    return pd.DataFrame([row or (None, None) for row in rows], columns=["link", "link_evidence"], dtype=object)


def _coherence(pairing: Pairing, ids: list[str], vectors: Floats, random_seed: int) -> dict[str, float]:
    p = coherence_p(pairing, ids, random_seed)
    return {"coherence": np.nan if p is None else mean_cosine(vectors), "coherence_p": np.nan if p is None else p}
