"""Two fields in one space."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from lexfield.analysis.contrast import cosine_difference, effect, log_ratio
from lexfield.arrays import Floats
from lexfield.errors import InputError, some
from lexfield.lexicon import terms
from lexfield.lexicon.fields.fields import fields
from lexfield.lexicon.matching import resolve
from lexfield.lexicon.narrowness import for_audit
from lexfield.lexicon.pairing import Pairing
from lexfield.library import Library
from lexfield.loaders.lists.named import read_list
from lexfield.loaders.seeds import given_seeds
from lexfield.options.audits import ContrastOptions
from lexfield.options.common import check_seed_count
from lexfield.results.contrast import Contrast, Targets


def contrast(library: Library, options: ContrastOptions) -> Contrast:
    notes: list[str] = []
    note = notes.append
    given = given_seeds(options, note), read_list(options.versus, None, options, note)[1]
    targets = None if options.targets is None else read_list(options.targets, None, options, note)[1]
    pairing = library.pairing(options.space, options.wordnet)
    space = pairing.space
    seeds = [
        resolve(pairing, words, options.skip_missing, note, case=options.case, function_words=True) for words in given
    ]
    check_seed_count(len(seeds[1]))
    if len({frozenset((seed.lemma, seed.word, seed.senses) for seed in side) for side in seeds}) == 1:
        raise InputError("Both sides have the same seeds, so there is nothing to contrast.")
    sides = list(fields(pairing, seeds))
    rows = np.intersect1d(sides[0].rows, sides[1].rows)
    if not len(rows):
        raise InputError(f"Every word of {space.name!r} is a seed, so none is left to rank.")
    prepare = for_audit(space, note)

    def vectors_of(ids: list[str]) -> Floats:
        return prepare(np.array([space.vector(word) for word in ids]))

    named = [list(dict.fromkeys(seed.word for seed in side if seed.word)) for side in seeds]
    poles = list(map(vectors_of, named))
    words = pd.DataFrame(
        {
            "word": [space.ids[row] for row in rows],
            "cosine_difference": cosine_difference(prepare(space.vectors), *poles)[rows],
            "embedding_log_ratio": log_ratio(*(side.embedding[rows] for side in sides)),
            "wordnet_log_ratio": log_ratio(*(side.wordnet[rows] for side in sides)),
        }
    )
    ranked = None
    if targets is not None:
        ids, missing = _find_targets(pairing, targets, {*named[0], *named[1]}, options.case, note)
        ranked = _rank_targets(ids, vectors_of(ids), missing, words, poles, options.random_seed)
    return Contrast(
        options, space.record, pairing.wordnet.record, seeds[0], seeds[1], _by_lean(words), ranked, notes=notes
    )


def _find_targets(
    pairing: Pairing, given: list[str], seeds: set[str], case: str, note: Callable[[str], None]
) -> tuple[list[str], list[str]]:
    """Return the ids of the targets that are not seeds, and the targets that have no vector."""
    found = terms.find(pairing, given, case, note)
    missing = [term.typed for term in found if not term.word]
    ids = {term.word for term in found if term.word}
    if missing:
        told = some(terms.with_suggestions(pairing, missing), 20)
        note(f"Targets that have no vector are left out: {told}.")
    if ids & seeds:
        note(f"Targets that are also seeds are left out: {some(sorted(ids & seeds))}.")
    if ids <= seeds:
        raise InputError(f"No target, other than seeds, has a vector in {pairing.space.name!r}: {some(given)}.")
    return sorted(ids - seeds), missing


def _rank_targets(
    ids: list[str], vectors: Floats, missing: list[str], words: pd.DataFrame, poles: list[Floats], random_seed: int
) -> Targets:
    table = pd.DataFrame({"word": ids, "cosine_difference": cosine_difference(vectors, *poles)})
    table = table.merge(words.drop(columns="cosine_difference"), how="left", on="word")
    others = words.loc[~words["word"].isin(ids), "cosine_difference"].to_numpy()
    mean_target = vectors.mean(axis=0, dtype=np.float64)
    return Targets(
        words=_by_lean(table),
        missing=missing,
        against_vocabulary=effect(table["cosine_difference"].to_numpy(), others, random_seed),
        between_seeds=effect(poles[0] @ mean_target, poles[1] @ mean_target, random_seed),
    )


def _by_lean(words: pd.DataFrame) -> pd.DataFrame:
    return words.sort_values("cosine_difference", ascending=False, kind="stable", ignore_index=True)
