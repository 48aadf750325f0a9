"""Do groups of documents use some words differently?"""

import numpy as np
import pandas as pd

from lexfield.lexicon.links.links import Links
from lexfield.library import Library
from lexfield.loaders.seeds import given_seeds
from lexfield.options.texts import GroupsOptions
from lexfield.results.groups import Groups
from lexfield.texts.collocates import Collocates
from lexfield.texts.findings import Tally, findings
from lexfield.texts.grouping import by_column
from lexfield.texts.opening import seeds_in
from lexfield.texts.reading import texts_of
from lexfield.texts.usage import Difference, Usage
from lexfield.texts.word_vectors import vectors_of


def groups(library: Library, options: GroupsOptions) -> Groups:
    notes: list[str] = []
    given = given_seeds(options, notes.append) if options.has_seeds else []
    pairing = library.pairing(options.space, options.wordnet)
    texts = texts_of(library, [pairing], options.corpus, as_series=False)
    searched, seeds = seeds_in(texts, pairing, given, options.skip_missing, notes) if given else ([], [])
    grouping = by_column(texts, options, options.trend, notes)
    near = Collocates.of(texts, pairing.wordnet, searched, options.excepted)
    usage = Usage.of(near, vectors_of(pairing.space) if seeds else None)
    test = usage.test(grouping.design, options.permutations, options.random_seed, grouping.controls)
    counted = Tally(near, grouping.counted)
    return Groups(
        options=options,
        space=pairing.space.record,
        seeds=seeds,
        searched=searched,
        test=test,
        findings=findings(test, counted, Links(pairing, seeds) if seeds else None, options.show),
        groups=_sizes(test, near),
        uses=counted.named(counted.total(near.seed_counts) if seeds else counted.sizes),
        phrases=counted.phrases(),
        conditions=grouping.conditions,
        goes_with=grouping.confounders,
        notes=[*notes, *test.sample.notes],
    )


def _sizes(test: Difference, near: Collocates) -> pd.DataFrame:
    """Return, for each group, the units and documents that were tested, and the uses and words of all of them."""
    design, tested, present = test.design, test.sample.tested, test.sample.groups
    tally, units = Tally(near, design), pd.Series(design.unit[tested]).groupby(design.group[tested])
    return pd.DataFrame(
        {
            "name": np.array(design.groups, dtype=object)[present],
            "units": units.nunique().to_numpy(),
            "documents": units.size().to_numpy(),
            "uses": tally.total(near.seed_counts)[present],
            "words": tally.sizes[present],
        }
    )
