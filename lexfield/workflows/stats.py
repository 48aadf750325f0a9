"""Whole graphs: their statistics, and a space's communities."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield import defaults
from lexfield.analysis import communities as analysis
from lexfield.analysis.baselines import shuffled
from lexfield.analysis.structure import undirected
from lexfield.errors import InputError
from lexfield.lexicon.links.taxonomy import main_lexnames
from lexfield.lexicon.space import Space
from lexfield.library import Library
from lexfield.options.analyses import CommunitiesOptions, StatsOptions
from lexfield.results.graphs import Communities, Stats
from lexfield.store import gds, spaces
from lexfield.store.measures import measures

HUBS = 10


def stats(library: Library, options: StatsOptions) -> Stats:
    notes: list[str] = []
    records = ([] if options.space else library.spaces()) or [library.space_record(options.space or defaults.SPACE)]
    rows = [_space_stats(library, library.space(record), options.random_seed, notes) for record in records]
    own = {record.wordnet for record in records}
    measured = library.wordnet(options.wordnet or (defaults.WORDNET if defaults.WORDNET in own else min(own))).record
    with library.progress.task(f"Measuring {measured.title}"):
        wordnet = {"name": measured.short_title} | _size(gds.wordnet(library.database, measured))
    return Stats(wordnet, rows, notes=notes)


def _size(projection: gds.Projection) -> dict[str, Any]:
    counts = projection.components()
    return {
        "nodes": counts["nodes"],
        "edges": counts["edges"],
        "mean_degree": counts["edges"] / counts["nodes"],
        "largest_component": counts["largest"],
        "largest_component_share": counts["largest"] / counts["nodes"],
    }


def _space_stats(library: Library, space: Space, random_seed: int, notes: list[str]) -> dict[str, Any]:
    database = library.database
    clustering = float(measures(database, space, notes.append)["clustering"].mean())
    with library.progress.task(f"Measuring a shuffled {space.name}"):
        low, high = sparse.triu(undirected(shuffled(space.graph(), random_seed))).coords
        null = 0.0
        if len(low):
            with gds.of_pairs(database, low, high) as projection:
                null = float(projection.clustering(len(space)).mean())
    hubs = np.argsort(-space.in_degrees, kind="stable")[:HUBS]
    return {
        "name": space.name,
        **_size(gds.directed(database, space.record)),
        "clustering": clustering,
        "null_clustering": null,
        "hubs": [{"word": space.ids[row], "in_degree": int(space.in_degrees[row])} for row in hubs],
    }


def communities(library: Library, options: CommunitiesOptions) -> Communities:
    pairing = library.pairing(options.space, options.wordnet)
    if not options.yes and spaces.users_properties(library.database, pairing.space.record, ["community"]):
        raise InputError(
            f"This would overwrite your own property 'community' on the words of {options.space!r}. "
            "Add --yes to go ahead."
        )
    with library.progress.task("Running Leiden in GDS"):
        projection = gds.undirected(library.database, pairing.space.record)
        found = analysis.by_size(projection.leiden(len(pairing.space), options.resolution, options.random_seed))
        marks = {"communities": int(found.max()), "resolution": options.resolution}
        spaces.annotate_words(library.database, pairing.space.record, {"community": found}, marks)
    words = pd.DataFrame(
        {
            "word": pairing.space.ids,
            "community": found,
            "centrality": analysis.centrality(pairing.space.graph(), found),
            "lexname": main_lexnames(pairing.spelling, pairing.wordnet),
        }
    )
    return Communities(
        options,
        pairing.space.record,
        analysis.describe(words),
        words,
        analysis.agreement(words),
        pairing.wordnet.record,
    )
