"""The words near some seeds through the periods of a series: counted in the texts, and ranked in the spaces."""

from itertools import pairwise

import numpy as np
import pandas as pd

from lexfield.analysis import change
from lexfield.analysis.two_samples import holm
from lexfield.columns import keys
from lexfield.corpus.collocates import Collocates
from lexfield.corpus.concordance import absence, absent_from, uses_in
from lexfield.corpus.findings import PHRASE_COLUMNS
from lexfield.corpus.grouping import named_pair
from lexfield.corpus.periods import full_periods, periods_of, seeds_in
from lexfield.corpus.reading import texts_at_hand
from lexfield.corpus.repeats import noise_floor
from lexfield.corpus.texts import Texts
from lexfield.errors import InputError, MissingWords, some
from lexfield.features.groups.period_ranks import PeriodRanks, ranked_words, refuse_unknown
from lexfield.features.groups.period_tests import PeriodTests, period_tests
from lexfield.features.groups.timeline_result import MOVE_COLUMNS, MOVES, Timeline
from lexfield.lexicon.fields.across_spaces import expanded_in_all
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.matching import match, report
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.lists.word_lists import given_seeds
from lexfield.notes import note
from lexfield.options.text_options import TimelineOptions
from lexfield.words import Token

DRAWN = {"rose": 4, "fell": 3}
"""How many words of each kind are drawn, unless the user picks them."""


def timeline(library: Library, options: TimelineOptions) -> Timeline:
    given = given_seeds(options)
    pairings = periods_of(library, str(options.series), options.wordnet)
    if len(pairings) < 2:
        raise InputError(f"The series {options.series!r} has one period, and a timeline needs two or more.")
    spaces, periods = [each.space for each in pairings], [str(each.space.record.period) for each in pairings]
    full, small = full_periods(pairings)
    ends = sorted(named_pair(periods, list(options.between) or [full[0], full[-1]]))
    at_hand, wordnet = texts_at_hand(library, pairings, options.corpus), pairings[-1].wordnet
    tests, searched = None, given
    if obstacle := _obstacle(pairings, len(at_hand)):
        given = expanded_in_all(pairings, given)
        refuse_unknown(pairings, given, options.skip_missing)
        report(seeds := match(pairings[-1], given))
        options.forbid(["except_", "control"], f"needs the texts, and {obstacle.removesuffix('.')}")
    else:
        texts = Texts.joined([at_hand[space.name] for space in spaces], periods)
        searched, seeds = seeds_in(texts, pairings[-1], given, options.skip_missing)
        given = [seed.given for seed in seeds]
        near = Collocates.of(texts, wordnet, searched, options.excepted)
        with library.progress.task("Testing change"):
            tests = period_tests(near, searched, spaces, full, Links(pairings[-1], seeds), options)

    found = PeriodRanks.of(pairings, full, given, options.show)
    ranked, ranks, groups = found.ranked, found.ranks, found.persistence
    if tests is None and len(ranked) < 2:
        raise InputError(f"No seed has a vector in two of {some(full)}, and {obstacle}")
    if tests is None and (gaps := groups.loc[groups["persistence"].isna(), "word"].tolist()):
        note(f"Missing in some period, and so left out of the correlation: {some(gaps)}.")
    floored = {} if options.no_noise_floor else found.walks
    floors = {period: noise_floor(library, each, options) for period, each in floored.items()}

    if tests is None:
        compared = [period for period in ranked if ends[0] <= periods.index(period) <= ends[1]] or ranked
        span, seeds = (compared[0], compared[-1]), found.walks[ranked[-1]].seeds
        by_rank = change.movers(ranks[compared], options.top)
        moved = {name: table.reindex(columns=keys(MOVE_COLUMNS)) for name, table in by_rank.items()}
        drawn = (
            ranked_words(pairings, options, ranks) or _first_moved(moved) or ranks[span[1]].nsmallest(8).index.tolist()
        )
        uses = rates = bounds = None
    else:
        span, moved = tests.span, _moved(tests, ranks[ranked])
        tokens = _counted_words(tests.tally.collocates, wordnet, options) or tests.drawn(_first_moved(moved))
        uses, rates, low, high = tests.counts(tokens)
        drawn, bounds = list(uses.index), (low, high)
    return Timeline(
        options=options,
        spaces=[space.record for space in spaces],
        seeds=seeds,
        searched=searched,
        dropped_seeds=[word for word in dict.fromkeys(given) if word not in found.seeds],
        scores=found.scores,
        ranks=ranks,
        persistence=groups,
        correlation=found.correlation(with_last=True),
        correlation_without_last=found.correlation(with_last=False),
        movers=moved,
        change=_steps(found.scores, floors, tests, options.top),
        lines=drawn,
        span=span,
        small_periods=small,
        test=tests.overall if tests else None,
        findings=tests.findings if tests else None,
        untested=tests.obstacle if tests else obstacle,
        uses=tests.uses if tests else None,
        phrases=tests.tally.phrases() if tests else pd.DataFrame(columns=keys(PHRASE_COLUMNS)),
        counts=uses,
        rates=rates,
        rate_bounds=bounds,
        checks=tests.checks if tests else None,
    )


def _obstacle(pairings: list[Pairing], at_hand: int) -> str | None:
    """Return why the periods' texts cannot be compared, if they cannot."""
    if at_hand < len(pairings):
        return "the texts are not at hand."
    return "some periods are tagged and others are not." if len({each.space.tagged for each in pairings}) > 1 else None


def _steps(scores: pd.DataFrame, floors: dict[str, float | None], tests: PeriodTests | None, top: int) -> pd.DataFrame:
    """Return a row for each pair of adjacent periods."""
    steps = []
    for place, (before, after) in enumerate(pairwise(scores.columns)):
        one, other, test = floors.get(before), floors.get(after), tests.adjacent.get(place) if tests else None
        floor = None if one is None or other is None else (one + other) / 2
        overlap = change.shared_top(scores[before], scores[after], top)
        steps.append((before, after, overlap, floor, test and test.p_value, test and test.size and test.size[0]))
    table = pd.DataFrame(steps, columns=["from_period", "to_period", "overlap", "noise_floor", "p_value", "size"])
    table = table.astype(dict.fromkeys(table.columns[2:], float))
    tested = table["p_value"].dropna()
    table.insert(5, "p_adjusted", pd.Series(holm(tested.tolist()), tested.index, dtype=float))
    return table


def _moved(tests: PeriodTests, ranks: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Return the collocates that passed the test, with their ranks where the periods' spaces have them."""
    columns, moves = keys(MOVE_COLUMNS), tests.moves()
    ends = change.first_and_last(ranks).astype({"word": object, "first_rank": "Int64", "last_rank": "Int64"})
    moved = {name: pd.DataFrame(columns=columns) for name in MOVES}
    for name, words in moves.items():
        own = words.assign(uses=words["group_uses"], rates=words["group_rates"]).astype({"word": object})
        moved[name] = own.merge(ends, "left", on="word")[columns]
    return moved


def _first_moved(moved: dict[str, pd.DataFrame]) -> list[str]:
    kinds = {"rose": "arrived", "fell": "left"}
    first = (
        [*dict.fromkeys([*moved[name]["word"], *moved[kinds[name]]["word"]])][:most] for name, most in DRAWN.items()
    )
    return [word for words in first for word in words]


def _counted_words(near: Collocates, wordnet: Wordnet, options: TimelineOptions) -> list[Token]:
    """Return the words that the user asked to follow, as the texts have them."""
    if absent := absent_from(near.texts, wordnet, options.words):
        raise MissingWords(" ".join(absence(*each) for each in absent.items()), absent)
    words: list[Token] = []
    for typed in options.words:
        uses = uses_in(near.texts, wordnet, [typed])
        numbers = np.unique(near.texts.words_at(uses.first[uses.first == uses.last]))
        if near.own[numbers].all():
            raise InputError(f"--words follows single words, other than the seeds. `lines --series` counts {typed!r}.")
        words += [near.texts.words[number] for number in numbers[~near.own[numbers]]]
    return list(dict.fromkeys(words))
