"""What tells high-in-both words from those that lean to the embedding: in one field, and across many."""

from functools import partial

import numpy as np
import pandas as pd

from lexfield.analysis import transfer as analysis
from lexfield.analysis.ranks import Ranking
from lexfield.analysis.structure import FEATURES, feature_table, geometry, random_groups
from lexfield.arrays import Floats
from lexfield.errors import InputError
from lexfield.jobs import workers
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.links.taxonomy import sibling_fields, sibling_groups
from lexfield.lexicon.matching import resolve
from lexfield.lexicon.pairing import Pairing
from lexfield.library import Library
from lexfield.loaders.seeds import given_seeds
from lexfield.options.analyses import StructureOptions, TransferOptions
from lexfield.results.structure import Structure, Transfer
from lexfield.store.measures import measures

FIELDS_PER_JOB = 16


def structure(library: Library, options: StructureOptions) -> Structure:
    notes: list[str] = []
    given = given_seeds(options, notes.append)
    pairing = library.pairing(options.space, options.wordnet)
    walks = Walks(pairing, resolve(pairing, given, options.skip_missing, notes.append, case=options.case))
    if not walks.in_wordnet:
        raise InputError(
            f"None of the seeds is in {pairing.wordnet.record.short_title}, so there are no groups to compare."
        )
    measured = measures(library.database, pairing.space, notes.append)
    walks, engine = library.on_engine(walks, options.engine)
    by_chance = []
    if options.nulls:
        random = walks.random_seeds(options.nulls, options.random_seed).lists()
        by_chance = [(pairing.ranked[columns], lean) for columns, lean in random_groups(random, options.show)]
    places, lean = Ranking.of(*walks.scores(), options.show).groups()
    rows = walks.rows[places]
    shape = geometry(pairing.space.vectors[rows], lean, options.random_seed)
    words = pd.DataFrame(
        {"word": [pairing.space.ids[row] for row in rows], "group": np.where(lean, "lean_to_embedding", "high_in_both")}
    ).join(measured.loc[rows, list(FEATURES)].reset_index(drop=True))
    words["cluster"] = shape.clusters
    words["x"], words["y"] = (None, None) if shape.points is None else shape.points.T.astype(float)
    features = feature_table(
        measured[list(FEATURES)].to_numpy(dtype=float), _controls(pairing), (rows, lean), by_chance
    )
    return Structure(
        options,
        pairing.space.record,
        engine,
        walks.seeds,
        shape.ari,
        shape.accuracy,
        shape.reason,
        features,
        words,
        pairing.wordnet.record,
        notes=notes,
    )


def transfer(library: Library, options: TransferOptions) -> Transfer:
    notes: list[str] = []
    pairing = library.pairing(options.space, options.wordnet)
    siblings = sibling_fields(pairing.wordnet, pairing.spelling, options.fields, options.random_seed)
    batches = [siblings[start : start + FIELDS_PER_JOB] for start in range(0, len(siblings), FIELDS_PER_JOB)]
    groups = []
    with workers(options.cluster) as run, library.progress.task("Walking fields", len(siblings)) as advance:
        for done in run([partial(sibling_groups, pairing, batch, options.show) for batch in batches]):
            groups += done
            advance(len(done))
    usable = [
        pair
        for pair in zip(siblings, analysis.without_seeds(siblings, groups), strict=True)
        if analysis.usable(pair[1])
    ]
    if len(usable) < analysis.FOLDS:
        raise InputError(
            f"{pairing.space.name!r} gives only {len(usable)} fields of six sibling words with both groups large "
            f"enough, and {analysis.FOLDS} are needed. Use a larger space, or a larger --show."
        )
    if len(usable) < options.fields:
        notes.append(f"The space allows {len(usable):,} fields, not the {options.fields:,} asked for.")
    features, plain = (
        measures(library.database, pairing.space, notes.append)[list(FEATURES)].to_numpy(dtype=float),
        _controls(pairing),
    )
    feature_sets = {"structure": features, "baseline": plain, "both": np.column_stack([features, plain])}
    table = analysis.cross_validate([group for _, group in usable], feature_sets, options.random_seed)
    table.insert(0, "field", [field.name for field, _ in usable])
    table.insert(1, "seeds", [[pairing.wordnet.lemmas[lemma] for lemma in field.lemmas] for field, _ in usable])
    return Transfer(options, pairing.space.record, table, pairing.wordnet.record, notes=notes)


def _controls(pairing: Pairing) -> Floats:
    """Return what any word has without the graph: its frequency and its number of senses, both on log scales."""
    return np.column_stack([pairing.space.frequency, np.log(np.maximum(pairing.senses, 1))])
