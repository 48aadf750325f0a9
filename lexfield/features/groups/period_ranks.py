"""The words near some seeds in each period's own space. All of this rests on vectors alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexfield.analysis import change
from lexfield.analysis.correlation import Correlation, with_group
from lexfield.analysis.ranks import Ranking
from lexfield.errors import MissingWords, offer, some, spelt_like
from lexfield.lexicon import terms
from lexfield.lexicon.fields.across_spaces import embedding_scores, meet_by_text
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.matching import match, resolve
from lexfield.lexicon.pairing import Pairing
from lexfield.notes import note
from lexfield.options.text_options import TimelineOptions


@dataclass(frozen=True, eq=False)
class PeriodRanks:
    """`scores` and `ranks` have a row for each word and a column for each period."""

    seeds: list[str]
    """Those of the typed seeds that words are ranked from."""
    walks: dict[str, Walks]
    """For each period that has a vector for all of them."""
    ranked: list[str]
    """Those of these periods that are not far smaller than the rest."""
    scores: pd.DataFrame
    ranks: pd.DataFrame
    persistence: pd.DataFrame

    @classmethod
    def of(cls, pairings: list[Pairing], full: list[str], given: list[str], show: int) -> "PeriodRanks":
        by_period = {str(each.space.record.period): each for each in pairings}
        seeds = _walked_seeds([by_period[period] for period in full], given)
        every = {period: Walks(pairing, match(pairing, seeds)) for period, pairing in by_period.items()}
        walks = {period: each for period, each in every.items() if seeds and all(seed.word for seed in each.seeds)}
        if unranked := [period for period in by_period if period not in walks]:
            note(f"No word is ranked in {some(unranked)}, since a seed has no vector there.")
        ranked, by_text = [period for period in full if period in walks], meet_by_text(pairings)
        scores = pd.DataFrame({period: embedding_scores(each, by_text) for period, each in walks.items()}, dtype=float)
        scores = scores.reindex(columns=list(by_period)).sort_index()
        persistence = _groups(walks[ranked[-1]] if ranked else None, scores[ranked], show, by_text)
        return cls(seeds, walks, ranked, scores, change.period_ranks(scores, ranked), persistence)

    def correlation(self, *, with_last: bool) -> Correlation:
        """Return how persistence goes with being high in both graphs, with or without the period that chose those."""
        if len(self.ranked) - (not with_last) < 2:
            return Correlation(reason="it needs at least two periods")
        column = "persistence" if with_last else "persistence_without_last"
        whole = self.persistence.dropna(subset=column)
        return with_group(whole[column].to_numpy(dtype=float), (whole["group"] == "high_in_both").to_numpy())


def _walked_seeds(pairings: list[Pairing], given: list[str]) -> list[str]:
    """Return the seeds that words are ranked from: those that every period has a vector for, or else most periods."""
    given = list(dict.fromkeys(given))
    having = np.array([[match(each, [word])[0].word is not None for word in given] for each in pairings])
    # A row for each period, and a column for each seed.
    widest = having.sum(axis=0).argmax()
    periods_with_it = having[having[:, widest]]
    kept = periods_with_it.all(axis=0) & having.any(axis=0)
    if kept.any() and not kept.all():
        note(f"Left out of the ranks, since a period has no vector for them: {some(np.array(given)[~kept], 20)}.")
    return [word for word, is_kept in zip(given, kept, strict=True) if is_kept]


def refuse_unknown(pairings: list[Pairing], given: list[str], skip_missing: bool) -> None:
    """A seed that some periods lack is history. One that every period lacks is likelier a slip."""
    unknown = {seed.text: seed.given for seed in match(pairings[-1], given) if not seed.word}
    for each in pairings[:-1] if unknown else []:
        for seed in match(each, list(unknown.values())):
            if seed.word:
                del unknown[seed.text]
    if unknown and not skip_missing:
        resolve(pairings[-1], list(unknown.values()), False)


def ranked_words(pairings: list[Pairing], options: TimelineOptions, ranks: pd.DataFrame) -> list[str]:
    """Return the words that the user asked to follow, as the periods' spaces have them."""
    by_text, words = meet_by_text(pairings), []
    for typed in terms.expand(options.words, ranks.index):
        named = (
            (each.space.texts if by_text else each.space.ids)[row]
            for each in pairings
            for row in terms.rows(each, typed)
        )
        if not (found := [word for word in named if word in ranks.index]):
            close = spelt_like(typed, list(ranks.index))
            told = f"No period ranks {typed!r}: it is a seed, or too rare, or filtered out.{offer(close)}"
            raise MissingWords(told, {typed: close})
        words += found
    return list(dict.fromkeys(words))


def _groups(last: Walks | None, scores: pd.DataFrame, length: int, by_text: bool) -> pd.DataFrame:
    """Return the last period's two groups of words, with each word's persistence."""
    words, lean = [], np.empty(0, dtype=bool)
    if last and any(seed.lemma for seed in last.seeds):
        places, lean = Ranking.of(*last.scores(), length).groups()
        names = last.pairing.space.texts if by_text else last.pairing.space.ids
        words = [names[row] for row in last.rows[places]]
    own = scores.loc[words]
    return pd.DataFrame(
        {
            "word": words,
            "group": np.where(lean, "lean_to_embedding", "high_in_both"),
            "persistence": change.persistence(own).to_numpy(),
            "persistence_without_last": change.persistence(own.iloc[:, :-1]).to_numpy(),
        }
    )
