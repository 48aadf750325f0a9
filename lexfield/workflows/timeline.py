"""One field through the periods of a series."""

from itertools import pairwise

import numpy as np
import pandas as pd

from lexfield.analysis import change
from lexfield.analysis.correlation import Correlation, with_group
from lexfield.analysis.groups import ALPHA
from lexfield.analysis.ranks import Ranking
from lexfield.analysis.two_samples import holm
from lexfield.errors import InputError, did_you_mean, some
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.matching import match, resolve
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import SpaceRecord
from lexfield.library import Library
from lexfield.loaders.corpora.dates import in_time_order
from lexfield.loaders.seeds import given_seeds
from lexfield.options.texts import TimelineOptions
from lexfield.results.timeline import Timeline
from lexfield.texts.noise import noise_floors
from lexfield.texts.period_tests import PeriodTests, period_tests
from lexfield.texts.reading import texts_at_hand
from lexfield.words import CONTENT_POS, parse_token
from lexfield.workflows.compare import embedding_scores, meet_by_text, walks_in_common

LINES = 2
"""How many words of each kind of movement are drawn, unless the user picks the lines."""
LEAST_TEXT, LEAST_VOCABULARY = 0.2, 0.4
"""A period with under this share of the others' median text, or failing that of their vocabulary, is small."""


def timeline(library: Library, options: TimelineOptions) -> Timeline:
    notes: list[str] = []
    given = given_seeds(options, notes.append)
    pairings = [library.pairing(record, options.wordnet) for record in _periods(library, str(options.series))]
    periods = [str(each.space.record.period) for each in pairings]
    _refuse_unknown(pairings, given, options.skip_missing)
    small = _small_periods([each.space.record for each in pairings])
    full = [period for period in periods if period not in small]
    full = full if len(full) > 1 else periods
    # A small period has no say in which seeds are used. If it lacks one, it ranks nothing.
    last = walks_in_common([pairings[periods.index(period)] for period in full], given, notes)[-1]
    shared = [word for word in given if match(last.pairing, [word])[0].text in {seed.text for seed in last.seeds}]
    walks = [Walks(pairing, match(pairing, shared)) for pairing in pairings]
    by_text = meet_by_text(pairings)
    ranking = {period: each for period, each in zip(periods, walks, strict=True) if all(s.word for s in each.seeds)}
    scores = pd.DataFrame({period: embedding_scores(each, by_text) for period, each in ranking.items()})
    scores = scores.reindex(columns=periods).sort_index()
    if unranked := [period for period in periods if period not in ranking]:
        notes.append(f"No word is ranked in {some(unranked)}, since a seed has no vector there.")
    ranks = change.period_ranks(scores, [period for period in periods if period not in small])
    lines = _lines(options, ranks)
    texts = texts_at_hand(library, pairings, options.corpus, notes)
    tests = period_tests(library, walks, texts, (periods.index(full[0]), periods.index(full[-1])), options, notes)
    moved = _moved(ranks[full], tests, options)
    groups = _groups(last, scores[full], options.show, by_text, notes)
    floors = (
        [None] * len(walks)
        if options.no_noise_floor
        else noise_floors(walks, texts, options.top, options.cluster, library.progress, notes)
    )
    steps = []
    for place, (before, after) in enumerate(pairwise(periods)):
        one, other = floors[place : place + 2]
        floor = None if one is None or other is None else (one + other) / 2
        overlap = change.shared_top(scores[before], scores[after], options.top)
        steps.append((before, after, overlap, floor, tests.adjacent.get(place)))
    table = pd.DataFrame(steps, columns=["from_period", "to_period", "overlap", "noise_floor", "p_value"])
    tested = table["p_value"].dropna()
    table["p_adjusted"] = pd.Series(holm(tested.tolist()), tested.index, dtype=float)
    drawn = [word for name in ("arrived", "rose", "left", "fell") for word in moved[name]["word"][:LINES]]
    kept = {seed.text for seed in last.seeds}
    return Timeline(
        options=options,
        spaces=[each.space.record for each in pairings],
        seeds=last.seeds,
        dropped_seeds=[seed.given for seed in match(pairings[-1], given) if seed.text not in kept],
        scores=scores,
        ranks=ranks,
        persistence=groups,
        correlation=_correlation(groups, "persistence", len(full)),
        correlation_without_last=_correlation(groups, "persistence_without_last", len(full) - 1),
        movers=moved,
        change=table.astype({"overlap": float, "noise_floor": float, "p_value": float}),
        lines=lines or list(dict.fromkeys(drawn)) or ranks[full[-1]].nsmallest(4 * LINES).index.tolist(),
        span=(full[0], full[-1]),
        small_periods=small,
        test=tests.overall,
        unit=tests.unit,
        untested=tests.obstacle,
        evidence=tests.evidence(word for table in moved.values() for word in table["word"][: options.show]),
        notes=notes,
    )


def _periods(library: Library, series: str) -> list[SpaceRecord]:
    records = library.spaces()
    by_period = {str(record.period): record for record in records if record.series == series}
    periods = [by_period[period] for period in in_time_order(by_period)]
    if not periods:
        hint = did_you_mean(series, {record.series for record in records if record.series})
        raise InputError(f"There is no series {series!r}.{hint} Load one with `lexfield load --series`.")
    if not all(record.series_complete for record in periods):
        raise InputError(
            f"The load of the series {series!r} has not finished. Run that load again, and it will resume."
        )
    if len(periods) < 2:
        raise InputError(f"The series {series!r} has one period, and a timeline needs two or more.")
    return periods


def _small_periods(records: list[SpaceRecord]) -> list[str]:
    counted = all("words" in record.facts for record in records)
    sizes = [record.facts["words"] if counted else record.size for record in records]
    least = LEAST_TEXT if counted else LEAST_VOCABULARY
    others = (np.median(np.delete(sizes, place)) for place in range(len(sizes)))
    return [str(r.period) for r, size, usual in zip(records, sizes, others, strict=True) if size < least * usual]


def _moved(ranks: pd.DataFrame, tests: PeriodTests, options: TimelineOptions) -> dict[str, pd.DataFrame]:
    """Return the words whose rank moved. Where there is a test, they must pass it, in the same direction."""
    moved = {}
    for name, table in change.movers(ranks, options.top).items():
        if tests.overall is None:
            table = table.assign(effect=np.nan, p_adjusted=np.nan)
        else:
            words, side = tests.overall.words, ranks.columns[-1 if name in ("rose", "arrived") else 0]
            passed = words[(words["p_adjusted"] <= ALPHA) & (words["group"] == side)]
            table = table.merge(passed[["word", "effect", "p_adjusted"]], on="word")
        moved[name] = table
    return moved


def _refuse_unknown(pairings: list[Pairing], given: list[str], skip_missing: bool) -> None:
    """A seed that some periods lack is history. One that every period lacks is likelier a slip."""
    unknown = {seed.text: seed.given for seed in match(pairings[-1], given) if not seed.word}
    for each in pairings[:-1] if unknown else []:
        for seed in match(each, list(unknown.values())):
            if seed.word:
                del unknown[seed.text]
    if unknown and not skip_missing:
        resolve(pairings[-1], list(unknown.values()), False, lambda note: None)


def _lines(options: TimelineOptions, ranks: pd.DataFrame) -> list[str]:
    lines = []
    for word in options.words:
        token = parse_token(word)
        tagged = [] if token.pos else [name for pos in CONTENT_POS if (name := f"{token.text}-{pos}") in ranks.index]
        found = [name for name in (token.id, token.text) if name in ranks.index][:1] or tagged
        if not found:
            raise InputError(
                f"No period ranks {word!r}: it is a seed, or too rare, or filtered "
                f"out.{did_you_mean(token.text, ranks.index)}"
            )
        lines += found
    return list(dict.fromkeys(lines))


def _groups(last: Walks, scores: pd.DataFrame, length: int, by_text: bool, notes: list[str]) -> pd.DataFrame:
    """Return the last period's two groups of words, with each word's persistence."""
    places, lean = np.empty(0, dtype=int), np.empty(0, dtype=bool)
    if any(seed.lemma for seed in last.seeds):
        places, lean = Ranking.of(*last.scores(), length).groups()
    names = last.pairing.space.texts if by_text else last.pairing.space.ids
    words = [names[row] for row in last.rows[places]]
    own = scores.loc[words]
    table = pd.DataFrame(
        {
            "word": words,
            "group": np.where(lean, "lean_to_embedding", "high_in_both"),
            "persistence": change.persistence(own).to_numpy(),
            "persistence_without_last": change.persistence(own.iloc[:, :-1]).to_numpy(),
        }
    )
    if gaps := table.loc[table["persistence"].isna(), "word"].tolist():
        notes.append(f"Missing in some period, and so left out of the correlation: {some(gaps)}.")
    return table


def _correlation(groups: pd.DataFrame, column: str, periods: int) -> Correlation:
    if periods < 2:
        return Correlation(reason="it needs at least two periods")
    whole = groups.dropna(subset=column)
    return with_group(whole[column].to_numpy(dtype=float), (whole["group"] == "high_in_both").to_numpy())
