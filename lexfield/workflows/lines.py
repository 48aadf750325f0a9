"""A concordance that can be cited."""

import numpy as np
import pandas as pd

from lexfield.arrays import Mask
from lexfield.library import Library
from lexfield.loaders.corpora.metadata import matching
from lexfield.options.texts import LinesOptions
from lexfield.results.lines import Lines
from lexfield.texts.concordance import absence, absent_from, sample, spread, uses_in
from lexfield.texts.joined import Texts
from lexfield.texts.letter_case import LetterCase
from lexfield.texts.opening import spaces_named
from lexfield.texts.reading import texts_of
from lexfield.texts.spans import Uses


def lines(library: Library, options: LinesOptions) -> Lines:
    pairings = spaces_named(library, options.space, options.series, options.wordnet)
    texts, wordnet = texts_of(library, pairings, options.corpus, bool(options.series)), pairings[-1].wordnet
    chosen = matching(texts.documents, options.where) if options.where else np.ones(len(texts.lengths), dtype=bool)
    excepted, case = uses_in(texts, wordnet, options.excepted), LetterCase(texts, wordnet.language)

    def counted(words: list[str]) -> Uses:
        found = uses_in(texts, wordnet, words, exact=options.exact).without(excepted)
        return case.kept(found) if options.lower_case else found

    uses = counted(list(options.words))
    uses = uses.take(chosen[texts.document_at(uses.first)])
    if options.near:
        uses = uses.near(counted(list(options.near)), texts)
    absent = absent_from(texts, wordnet, [*options.words, *options.near], exact=options.exact)
    absent |= absent_from(texts, wordnet, options.excepted)
    return Lines(
        options=options,
        space=pairings[-1].space.record,
        spread=spread(texts, uses, chosen),
        periods=_by_period(texts, uses, chosen),
        found=sample(texts, uses, options.show, options.random_seed),
        notes=[absence(*each) for each in absent.items()],
    )


def _by_period(texts: Texts, uses: Uses, chosen: Mask) -> pd.DataFrame:
    counts = np.bincount(texts.document_at(uses.first), minlength=len(chosen))
    each = pd.DataFrame({"uses": counts, "documents": counts > 0, "words": texts.lengths * chosen})
    table = each.groupby(texts.part_of).sum().reindex(range(len(texts.periods)))
    table.insert(0, "period", list(texts.periods))
    return table.assign(per_million=1e6 * table["uses"] / table["words"])
