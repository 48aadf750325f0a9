"""The texts that a command's options name: one space's, or all the periods of a series."""

from dataclasses import replace

import numpy as np

from lexfield.corpus.concordance import MOST_HINTS, absence, absent_from
from lexfield.corpus.texts import Texts
from lexfield.errors import InputError, MissingWords, did_you_mean
from lexfield.lexicon import terms
from lexfield.lexicon.matching import match
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed, parse_seed
from lexfield.library import Library
from lexfield.loaders.corpora.dates import in_time_order
from lexfield.notes import note
from lexfield.options.common import check_seed_count
from lexfield.words import is_in_capitals

LEAST_TEXT, LEAST_VOCABULARY = 0.2, 0.4
"""A period with under this share of the others' median text, or failing that of their vocabulary, is small."""


def periods_of(library: Library, series: str, wordnet: str | None) -> list[Pairing]:
    """Return the spaces of a series, in order of time."""
    records = library.spaces()
    by_period = {str(record.period): record for record in records if record.series == series}
    if not by_period:
        hint = did_you_mean(series, {record.series for record in records if record.series})
        raise InputError(f"There is no series {series!r}.{hint} Load one with `lexfield load --series`.")
    if not all(record.series_complete for record in by_period.values()):
        raise InputError(
            f"The load of the series {series!r} has not finished. Run that load again, and it will resume."
        )
    return [library.pairing(by_period[period], wordnet) for period in in_time_order(by_period)]


def full_periods(pairings: list[Pairing]) -> tuple[list[str], list[str]]:
    """Return the periods that may serve as the first and the last, and those that are far smaller than the rest."""
    records = [each.space.record for each in pairings]
    periods, counted = [str(record.period) for record in records], all("words" in record.facts for record in records)
    sizes = [record.facts["words"] if counted else record.size for record in records]
    least = LEAST_TEXT if counted else LEAST_VOCABULARY
    small = [name for place, name in enumerate(periods) if sizes[place] < least * np.median(np.delete(sizes, place))]
    full = [period for period in periods if period not in small]
    return full if len(full) > 1 else periods, small


def spaces_named(library: Library, space: str, series: str | None, wordnet: str | None) -> list[Pairing]:
    return periods_of(library, series, wordnet) if series else [library.pairing(space, wordnet)]


def seeds_in(
    texts: Texts, pairing: Pairing, given: list[str], skip_missing: bool | None
) -> tuple[list[str], list[Seed]]:
    """Return the seeds that the texts have: as `lines` searches for them, and as the graphs have them.

    They need neither a lemma nor a vector, so names and phrases will do. A text has no senses, so one that is pinned is
    searched for as its word. `skip_missing` is None for a command that has no such option.
    """
    parsed = {typed: parse_seed(typed, pairing.wordnet) for typed in given}
    searched = {typed: token.text if senses else typed for typed, (token, senses) in parsed.items()}
    absent = absent_from(texts, pairing.wordnet, searched.values())
    kept, told = [typed for typed in searched if searched[typed] not in absent], [absence(*a) for a in absent.items()]
    if absent and not (skip_missing and kept):
        hint = " Use --skip-missing to go on without." if kept and skip_missing is not None else ""
        raise MissingWords(" ".join(told[:MOST_HINTS]) + hint, absent)
    note(*told)
    words = terms.expand(kept, (word.text for word in texts.words))
    check_seed_count(len(words))
    seeds = [replace(seed, in_capitals=is_in_capitals(seed.given)) for seed in match(pairing, words or kept)]
    return list(dict.fromkeys(map(searched.__getitem__, kept))), seeds
