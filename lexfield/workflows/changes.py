"""Which words changed most between two periods, or differ most between two groups?"""

import numpy as np
import pandas as pd

from lexfield.analysis.context_change import FEWEST_FOLDS
from lexfield.arrays import Integers
from lexfield.errors import InputError, some
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.lists.words import read_words
from lexfield.options.texts import ChangesOptions
from lexfield.results.changes import Changes
from lexfield.texts.arrivals import arrivals
from lexfield.texts.changes import COMMON, WIDE_REACH, Folds, Measured, Vocabulary
from lexfield.texts.collocates import WordKinds
from lexfield.texts.concordance import absent_from, uses_in
from lexfield.texts.grouping import by_column, by_period, named_pair
from lexfield.texts.joined import Texts
from lexfield.texts.letter_case import LetterCase
from lexfield.texts.opening import full_periods, spaces_named
from lexfield.texts.phrases import FEWEST_USES
from lexfield.texts.reading import texts_of
from lexfield.texts.spans import REACH
from lexfield.texts.word_vectors import pooled_vectors, vectors_of

FEWEST_TO_PASS = 8
"""With fewer folds, the sides can be swapped in too few ways for any word to stand out among many."""


def changes(library: Library, options: ChangesOptions) -> Changes:
    notes: list[str] = []
    asked = read_words(options.words, options.column, options.encoding, notes.append) if options.words else None
    pairings = spaces_named(library, options.space, options.series, options.wordnet)
    pairings = _two_periods(pairings, options) if options.series else pairings
    spaces, wordnet = [each.space for each in pairings], pairings[-1].wordnet
    borrowed = library.pairing(options.using, wordnet.record.name).space if options.using else None
    texts = texts_of(library, pairings, options.corpus, bool(options.series))
    if options.series:
        grouping, pair = by_period(texts, options, list(options.where), notes), (0, 1)
    else:
        grouping = by_column(texts, options, False, notes)
        pair = _two_groups(grouping.counted.groups, options)
    reach, language = WIDE_REACH if borrowed else REACH, wordnet.language
    vocabulary = Vocabulary(LetterCase(texts, language), WordKinds.of(texts, language), reach)
    folds = Folds.of(texts, grouping.between(*pair), grouping.controls, options.random_seed)
    design, listed = folds.design, None if asked is None else _listed(texts, wordnet, asked, notes)
    is_pooled = options.series and not borrowed
    vectors = pooled_vectors(spaces, texts) if is_pooled else vectors_of(borrowed or spaces[0])
    measured = vocabulary.measure(folds, vectors, listed, options.permutations, options.random_seed)
    new = arrivals(vocabulary, wordnet, folds, listed)
    columns = {"word": new.texts, "uses": _by_side(folds, new.uses), "units": new.units, "p_adjusted": new.p_adjusted}
    left, arrived = (pd.DataFrame(columns)[new.side == side].reset_index(drop=True) for side in (0, 1))
    notes += folds.sample.notes + _limits(texts, folds, measured, listed)
    words = _table(vocabulary, folds, measured)
    shown = {
        word: vocabulary.behind(measured.words[row], design) for row, word in Changes.first(words, options).items()
    }
    for place, column in enumerate(("came", "went")):
        words[column] = [shown[word][place] if word in shown else [] for word in words["word"]]
    return Changes(
        options=options,
        spaces=[space.record for space in spaces],
        between=(design.groups[0], design.groups[1]),
        words=words,
        arrived=arrived,
        left=left,
        evidence={word: lines for word, (_, _, lines) in shown.items()},
        sample=folds.sample,
        unit=design.unit_name,
        folds=folds.count,
        conditions=grouping.conditions,
        notes=notes,
    )


def _two_periods(pairings: list[Pairing], options: ChangesOptions) -> list[Pairing]:
    if len(pairings) < 2:
        raise InputError(f"The series {options.series!r} has one period, and a change needs two.")
    periods, full = [str(each.space.record.period) for each in pairings], full_periods(pairings)[0]
    return [pairings[place] for place in sorted(named_pair(periods, list(options.between) or [full[0], full[-1]]))]


def _two_groups(names: list[str], options: ChangesOptions) -> tuple[int, int]:
    if len(names) > 2 and not options.between:
        raise InputError(f"{options.by} has {len(names)} groups: {some(names, 12)}. Name two with --between.")
    return named_pair(names, list(options.between) or names)


def _listed(texts: Texts, wordnet: Wordnet, asked: list[str], notes: list[str]) -> Integers:
    """Return the numbers of the words that a list names."""
    uses = uses_in(texts, wordnet, asked)
    if absent := absent_from(texts, wordnet, asked):
        notes.append(f"Not in the corpus: {some(absent, 20)}.")
    if (uses.first < uses.last).any():
        notes.append("Phrases in --words are left out. `timeline` and `groups` take a phrase as a seed.")
    return np.unique(texts.words_at(uses.first[uses.first == uses.last]))


def _limits(texts: Texts, folds: Folds, measured: Measured, listed: Integers | None) -> list[str]:
    """Return notes on what could not be compared, or refuse if that is everything."""
    needs = (
        f"{COMMON if listed is None else FEWEST_USES} uses in lower case on each side, in {FEWEST_FOLDS} units or more"
    )
    if not len(measured.words):
        raise InputError(f"No word can be compared: each needs {needs}. Add text, or name other words with --words.")
    notes = []
    if listed is not None and len(rare := np.setdiff1d(listed, measured.words)):
        notes.append(f"Too rare to compare, since each needs {needs}: {some((texts.words[n].id for n in rare), 20)}.")
    if folds.count < FEWEST_TO_PASS:
        notes.append(f"One side has only {folds.count} units, so even a large change can hardly pass the test.")
    return notes


def _table(vocabulary: Vocabulary, folds: Folds, measured: Measured) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "word": [vocabulary.case.texts.words[number].id for number in measured.words],
            **{name: getattr(measured, name) for name in ("change", "low", "high", "p_adjusted")},
            "uses": _by_side(folds, folds.by_side(vocabulary.case.texts.bags)[measured.words]),
            "compared": _by_side(folds, measured.compared),
        }
    )


def _by_side(folds: Folds, counts: Integers) -> list[dict[str, int]]:
    return [dict(zip(folds.design.groups, row, strict=True)) for row in counts.tolist()]
