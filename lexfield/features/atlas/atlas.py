"""A field for every word of a space: how much of it the wordnet explains, and what the rest is about."""

import numpy as np

from lexfield.arrays import Integers
from lexfield.corpus.periods import spaces_named
from lexfield.errors import InputError, some
from lexfield.features.atlas import scheduler
from lexfield.features.atlas.associations import Unexplained
from lexfield.features.atlas.atlas_result import Atlas
from lexfield.features.atlas.atlas_series import AtlasSeries
from lexfield.features.atlas.atlas_tables import SurveyTables
from lexfield.lexicon.fields.survey import EDGES
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.pairing import Pairing
from lexfield.library import Library
from lexfield.notes import note
from lexfield.options.field_options import AtlasOptions
from lexfield.store import atlas_edges, schema, spaces

WORDS_PER_RESOLUTION = 700
"""Leiden's resolution grows with the space, so that a theme has a few dozen words in a space of any size."""
BYTES_PER_EDGE = 400
FEWEST_SHARED = 20


def atlas(library: Library, options: AtlasOptions) -> Atlas | AtlasSeries:
    pairings = spaces_named(library, options.space, options.series, options.wordnet)
    for pairing in pairings if options.save else []:
        _check_saving(library, pairing, options)
    atlases = [_of_space(library, pairing, options) for pairing in pairings]
    return AtlasSeries(options, atlases) if options.series else atlases[0]


def _of_space(library: Library, pairing: Pairing, options: AtlasOptions) -> Atlas:
    shared = _on_shared_words(library, pairing, options)
    whole, *compared = (_chart(library, own, options) for own in (pairing, *shared))
    if (top := min(own.survey.top for own in (whole, *compared))) < options.top:
        note(f"The space has only {top + 1:,} words, so the top is all of them. Lower --top for a chance rate.")
    if impossible := Links(pairing, []).impossible():
        note(
            f"{pairing.wordnet.record.title} cannot give these links, so their words may count as associated: "
            f"{', '.join(impossible)}."
        )
    communities = _communities(library, whole, options.random_seed)
    if options.save:
        note(_save(library, whole, options))
    return Atlas(options, whole, communities, compared)


def _chart(library: Library, pairing: Pairing, options: AtlasOptions) -> SurveyTables:
    top = min(options.top, len(pairing.space) - 1)
    if len(pairing.ranked) < 2:
        raise InputError(f"{pairing.wordnet.record.title} has fewer than two of the words of {pairing.space.name!r}.")
    if options.cached and not scheduler.is_surveyed(pairing, top):
        raise InputError(f"The cache has no atlas of {pairing.space.name!r}. Run `lexfield atlas` without --cached.")
    survey = scheduler.surveyed(pairing, top, options.cluster, library.progress)
    regions = atlas_edges.regions(library.database, pairing.space, options.random_seed)
    return SurveyTables(pairing, survey, Unexplained(pairing, survey), regions)


def _communities(library: Library, whole: SurveyTables, random_seed: int) -> Integers:
    """Return each surveyed word's community in the graph of associations."""
    pairs, rows = whole.unexplained.pairs, whole.survey.rows
    if not len(pairs.one):
        return np.zeros(len(rows), dtype=np.intp)
    edges, resolution = (rows[pairs.one], rows[pairs.other], pairs.strengths), max(len(rows) / WORDS_PER_RESOLUTION, 1)
    return atlas_edges.leiden(whole.pairing.space, library.database, edges, resolution, random_seed)[rows]


def _on_shared_words(library: Library, pairing: Pairing, options: AtlasOptions) -> list[Pairing]:
    """Cut every space down to the words that all have, since a field depends on what there is to choose from."""
    if not options.against:
        return []
    pairings = [pairing, *(library.pairing(name, pairing.wordnet.record.name) for name in options.against)]
    words = sorted(set(pairing.space.ids).intersection(*(other.space.ids for other in pairings)))
    if len(words) < FEWEST_SHARED:
        is_mixed = len({own.space.tagged for own in pairings}) > 1
        raise InputError(
            f"The spaces {some(own.space.name for own in pairings)} share {len(words)} words, and a comparison needs "
            f"{FEWEST_SHARED}." + (" Tagged words, such as dog-n, match only tagged words." if is_mixed else "")
        )
    neighbours = min(len(words) - 1, *(own.space.neighbours.shape[1] for own in pairings))
    return [scheduler.narrowed(own, words, neighbours, library.progress) for own in pairings]


def _check_saving(library: Library, pairing: Pairing, options: AtlasOptions) -> None:
    record = pairing.space.record
    if not options.yes and (theirs := atlas_edges.users_edge_properties(library.database, record)):
        raise InputError(
            f"--save would overwrite your own {some(map(repr, theirs))} on the NEAR edges of {record.name!r}. "
            "Add --yes to go ahead."
        )
    library.require_room(BYTES_PER_EDGE * EDGES * record.size, f"Saving the atlas of {record.name!r}")


def _save(library: Library, whole: SurveyTables, options: AtlasOptions) -> str:
    space = whole.pairing.space
    with schema.writing(library.database, library.progress):
        # The walks took long enough for the graph to have changed.
        if library.space_record(space.name).key != space.record.key:
            raise spaces.changed(space.record)
        _check_saving(library, whole.pairing, options)
        with library.progress.task("Saving verdicts on edges", len(space)) as advance:
            atlas_edges.annotate_edges(library.database, whole.pairing, whole.survey, advance)
    return (
        f"Each word's first {whole.survey.edge_kinds.shape[1]} NEAR edges now have a `verdict` and a `link` from "
        f"{whole.pairing.wordnet.record.title}. Browser's guide has queries for them."
    )
