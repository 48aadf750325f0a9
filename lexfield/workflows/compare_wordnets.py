"""One field under two wordnets."""

import numpy as np
import pandas as pd

from lexfield import defaults
from lexfield.analysis.ranks import rank
from lexfield.arrays import Integers
from lexfield.errors import InputError
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.verdicts import Verdicts
from lexfield.lexicon.matching import resolve
from lexfield.lexicon.pairing import Pairing
from lexfield.library import Library
from lexfield.loaders.seeds import given_seeds
from lexfield.options.compare import CompareOptions
from lexfield.results.wordnet_comparison import WordnetComparison


def compare_wordnets(library: Library, options: CompareOptions) -> WordnetComparison:
    notes: list[str] = []
    given = given_seeds(options, notes.append)
    pair = [library.pairing(options.space, name) for name in (options.wordnet, options.against_wordnet)]
    if pair[0].wordnet.record == pair[1].wordnet.record:
        raise InputError(f"Both sides are {options.against_wordnet!r}. Name the first wordnet with --wordnet.")
    walks = [_walks(pairing, given, options.skip_missing, notes) for pairing in pair]
    links = [Links(each.pairing, each.seeds) for each in walks]
    if any(seed.senses for seed in walks[0].seeds):
        notes.append("Each wordnet numbers its own senses, so a pinned seed may not mean the same in both.")

    nearest = walks[0].nearest(options.top)
    words = pd.DataFrame(
        {"word": [pair[0].space.ids[row] for row in nearest], "embedding_rank": 1 + np.arange(len(nearest))}
    )
    words = words.join(_judged(walks[0], links[0], nearest)).join(
        _judged(walks[1], links[1], nearest).add_prefix("against_")
    )
    return WordnetComparison(
        options=options,
        space=pair[0].space.record,
        wordnets=(pair[0].wordnet.record, pair[1].wordnet.record),
        seeds=(links[0].seeds, links[1].seeds),
        covered=(len(pair[0].ranked), len(pair[1].ranked)),
        impossible=(links[0].impossible(), links[1].impossible()),
        scores=_shared_scores(*walks),
        words=words,
        notes=list(dict.fromkeys(notes)),
    )


def _walks(pairing: Pairing, given: list[str], skip_missing: bool, notes: list[str]) -> Walks:
    walks = Walks(pairing, resolve(pairing, given, skip_missing, notes.append))
    if not walks.in_wordnet:
        raise InputError(
            f"None of the seeds is in {pairing.wordnet.record.short_title}, so it has no field to compare."
        )
    return walks


def _judged(walks: Walks, links: Links, rows: Integers) -> pd.DataFrame:
    """Return what one wordnet says of some of the space's words."""
    ranks = dict(zip(walks.rows.tolist(), rank(walks.wordnet[walks.rows]).tolist(), strict=True))
    listed = rows.tolist()
    return pd.DataFrame(
        {
            "wordnet_rank": pd.array([ranks.get(row) for row in listed], dtype="Int64"),
            "verdict": Verdicts(walks, links, len(rows), defaults.RANDOM_SEED).of(rows),
            "link": [links.names[row] for row in listed],
            "link_evidence": list(map(links.evidence, listed)),
        }
    )


def _shared_scores(first: Walks, second: Walks) -> pd.DataFrame:
    """Return each wordnet's score for the words that both have."""
    rows = np.intersect1d(first.rows, second.rows)
    if len(rows) < 2:
        raise InputError(f"The two wordnets share {len(rows)} of the space's words, too few to compare.")
    ids = first.pairing.space.ids
    return pd.DataFrame({"first": first.wordnet[rows], "second": second.wordnet[rows]}, [ids[row] for row in rows])
