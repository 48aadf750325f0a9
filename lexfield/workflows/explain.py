"""Why one word is in a field."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield import defaults
from lexfield.analysis.influence import SeedWalks
from lexfield.analysis.ranks import rank
from lexfield.arrays import Floats
from lexfield.errors import InputError, offer
from lexfield.lexicon import terms
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.fields.paths import Step, likeliest_path, node_name, relation_name
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.verdicts import Verdicts
from lexfield.lexicon.matching import resolve
from lexfield.library import Library
from lexfield.loaders.seeds import given_seeds
from lexfield.loaders.source import origin_of
from lexfield.options.analyses import ExplainOptions, FieldOptions
from lexfield.results.explanation import Explanation

if TYPE_CHECKING:
    from lexfield.texts.reading import Evidence


def explain(library: Library, options: ExplainOptions) -> Explanation:
    notes: list[str] = []
    given = given_seeds(options, notes.append)
    pairing = library.pairing(options.space, options.wordnet)
    walks = Walks(pairing, resolve(pairing, given, options.skip_missing, notes.append, case=options.case))
    links = Links(pairing, walks.seeds)
    with ThreadPoolExecutor(1) as pool:
        linking = pool.submit(lambda: links.kinds)
        by_seed = walks.by_seed()
        linking.result()
    in_wordnet, in_space = by_seed[0].total(), by_seed[1].total()
    row = _row(walks, str(options.word), in_space)
    # A word that the wordnet lacks is given the rank that it would have.
    among = np.union1d(walks.rows, [row])
    place, is_listed = int(np.searchsorted(among, row)), bool(pairing.senses[row])
    shares = {"wordnet_share": _shares(by_seed[0], row), "embedding_share": _shares(by_seed[1], row)}
    trained = origin_of(pairing.space.record).trained_on() is not None
    verdicts = Verdicts(replace(walks, walked=(in_wordnet, in_space)), links, FieldOptions.top, defaults.RANDOM_SEED)
    return Explanation(
        space=pairing.space.record,
        wordnet=pairing.wordnet.record,
        seeds=links.seeds,
        word=pairing.space.ids[row],
        link=links.names[row],
        link_evidence=links.evidence(row),
        link_source=links.source(row),
        borderline_evidence=links.borderline_evidence(row),
        verdict=verdicts.of([row])[0],
        vocabulary=len(walks.rows),
        wordnet_rank=int(rank(in_wordnet[among])[place]) if walks.in_wordnet and is_listed else None,
        embedding_rank=int(rank(in_space[among])[place]),
        wordnet_score=float(in_wordnet[row]),
        embedding_score=float(in_space[row]),
        shares=pd.DataFrame({"seed": [seed.given for seed in walks.seeds]} | shares),
        wordnet_path=_wordnet_path(walks, row),
        embedding_path=_embedding_path(walks, row),
        gloss=links.glosses([row]).get(row),
        count=int(pairing.space.counts[row]) if trained else None,
        corpus=_in_corpus(library, walks, row, options, notes) if trained else None,
        notes=notes,
    )


def _row(walks: Walks, word: str, scores: Floats) -> int:
    """Return the row of a typed word. Of a word's tags, the nearest is meant."""
    rows = terms.rows(walks.pairing, word)
    if others := [row for row in rows if row not in walks.seed_rows]:
        return max(others, key=lambda row: scores[row])
    text = walks.pairing.wordnet.token(word).text
    if rows or any(seed.text == text for seed in walks.seeds):
        raise InputError(f"{word!r} is one of the seeds. Choose a word that the field ranks.")
    raise InputError(
        f"{word!r} is not among the words that {walks.pairing.space.name!r} ranks."
        f"{offer(terms.meant(walks.pairing, walks.pairing.wordnet.token(word)))} "
        "A space with a larger --size, or a --vocabulary, can include it."
    )


def _shares(walks: SeedWalks, row: int) -> list[float | None]:
    parts = walks.weights * walks.scores[:, row]
    return [float(part / parts.sum()) if parts.sum() else None for part in parts]


def _wordnet_path(walks: Walks, row: int) -> pd.DataFrame:
    wordnet = walks.pairing.wordnet
    sources = [wordnet.lemma_index[seed.lemma] for seed in walks.seeds if seed.lemma]
    targets = wordnet.spelled(walks.pairing.space.tokens[row])
    chances = walks.edits.applied(wordnet.steps) if walks.edits else wordnet.steps
    steps = likeliest_path(chances, sources, targets) if sources and targets else []
    return _path_table(steps, lambda node: node_name(wordnet, node), lambda step: relation_name(wordnet, step))


def _embedding_path(walks: Walks, row: int) -> pd.DataFrame:
    space = walks.pairing.space
    guests = list(dict.fromkeys(seed.word for seed in walks.seeds if seed.guest and seed.word))
    names = space.ids + guests
    chances = sparse.vstack([space.steps, *map(space.start, guests)], format="csr")
    chances.resize((len(names), len(names)))
    steps = likeliest_path(chances, [names.index(seed.word) for seed in walks.seeds if seed.word], [row])
    return _path_table(steps, names.__getitem__, lambda step: "NEAR")


def _path_table(steps: list[Step], name: Callable[[int], str], relation: Callable[[Step], str]) -> pd.DataFrame:
    rows = [(name(step.source), relation(step), name(step.target), step.probability) for step in steps]
    return pd.DataFrame(rows, columns=["source", "relation", "target", "probability"])


def _in_corpus(
    library: Library, walks: Walks, row: int, options: ExplainOptions, notes: list[str]
) -> "Evidence | None":
    from lexfield.loaders.corpora.source import NoText
    from lexfield.texts.reading import evidence

    seeds = [seed.word or seed.text for seed in walks.seeds]
    try:
        found = evidence(library, walks.pairing, walks.pairing.space.ids[row], seeds, options.corpus)
    except NoText as gone:
        notes.append(str(gone))
        return None
    if not found.lines:
        notes.append("The word never occurs near a seed: they share contexts instead.")
    return found
