"""A field, period by period."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield import published
from lexfield.analysis.correlation import Correlation
from lexfield.analysis.groups import ALPHA
from lexfield.errors import some
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.options.texts import TimelineOptions
from lexfield.reports.tables import Table, records
from lexfield.results import base
from lexfield.results.groups import evidence_table, permutation_methods, unit_count

if TYPE_CHECKING:
    from lexfield.reports.canvas import Plot
    from lexfield.texts.concordance import Line
    from lexfield.texts.usage import Difference

TOLD = 8
_MOVES = {"rose": "Rose", "fell": "Fell", "arrived": "Arrived", "left": "Left"}
_MOVERS = "From the first period that has the word to the last. Effect and p are those of the test, where there is one."
_CHANGE = (
    "Overlap is the share of the top words that adjacent periods have in common, and the noise floor is the same for "
    "two halves of one period. p tests the change on the texts themselves, and is adjusted over the rows."
)


@dataclass(frozen=True, eq=False, repr=False)
class Timeline(base.Result):
    """`scores` and `ranks` have a row for each word and a column for each period, with NaN where it is missing."""

    options: TimelineOptions
    spaces: list[SpaceRecord]
    seeds: list[Seed]
    dropped_seeds: list[str]
    scores: pd.DataFrame
    ranks: pd.DataFrame
    persistence: pd.DataFrame
    correlation: Correlation
    correlation_without_last: Correlation
    movers: dict[str, pd.DataFrame]
    """Every word that rose, fell, arrived and left. The tables of those names have the first `show`."""
    change: pd.DataFrame
    lines: list[str]
    span: tuple[str, str]
    """The periods between which words are said to move: the first and the last that are not small."""
    small_periods: list[str]
    test: "Difference | None"
    unit: str | None
    untested: str | None
    """Why there is no test, if there is none."""
    evidence: dict[str, "list[Line]"]

    @property
    def p_value(self) -> float | None:
        return self.test.p_value if self.test else None

    @property
    def moves(self) -> dict[str, pd.DataFrame]:
        return {name: table.head(self.options.show) for name, table in self.movers.items()}

    @property
    def rose(self) -> pd.DataFrame:
        return self.moves["rose"]

    @property
    def fell(self) -> pd.DataFrame:
        return self.moves["fell"]

    @property
    def arrived(self) -> pd.DataFrame:
        return self.moves["arrived"]

    @property
    def left(self) -> pd.DataFrame:
        return self.moves["left"]

    @property
    def title(self) -> str:
        return f"Timeline of {base.seed_names(self.seeds)} in {self.options.series}"

    @property
    def periods(self) -> list[str]:
        return list(self.scores.columns)

    @property
    def words(self) -> pd.DataFrame:
        """The long table: word, period, score and rank."""
        return pd.DataFrame(
            {
                "word": np.repeat(self.scores.index.to_numpy(), len(self.periods)),
                "period": np.tile(self.periods, len(self.scores)),
                "score": self.scores.to_numpy().ravel(),
                "rank": pd.array(self.ranks.to_numpy().ravel(), dtype="Int64"),
            }
        )

    def summary(self) -> list[str]:
        def told(correlation: Correlation) -> str:
            if correlation.r is None or correlation.p is None:
                return f"cannot be computed, as {correlation.reason}"
            return f"is {correlation.r:.2f} ({base.p_text(correlation.p)})"

        return [
            *self._what_changed(),
            *self._sizes(),
            base.seed_line(self.seeds),
            "Do the words that the wordnet explains last longer? The correlation of persistence with being close in "
            f"both graphs {told(self.correlation)}; without the last period, which chose the groups, it "
            f"{told(self.correlation_without_last)}.",
        ]

    def _what_changed(self) -> list[str]:
        first, last = self.span
        listed = {name: table["word"].tolist() for name, table in self.movers.items()}
        # A word that arrived in a middle period may have risen since, and is named once.
        for name, told_under in (("rose", "arrived"), ("fell", "left")):
            listed[name] = [word for word in listed[name] if word not in listed[told_under]]
        moved = {name: some(words, min(TOLD, self.options.show)) for name, words in listed.items() if words}
        if self.test is None:
            told = {"rose": "rank higher", "fell": "rank lower", "arrived": "are new", "left": "are gone"}
            return [
                f"These changes are untested, since {self.untested} Two spaces trained apart differ even when their "
                "texts do not, so any of these may be chance.",
                *(f"In {last} against {first}, these {told[name]}: {words}." for name, words in moved.items()),
            ]
        found = self.test.p_value <= ALPHA
        verdict = "The seeds' company changed" if found else "No change was found in the seeds' company"
        figures = f"{base.p_text(self.test.p_value)}, over {unit_count(self.test, self.unit)}"
        return [
            f"{verdict} from {first} to {last} ({figures}).",
            *(
                [f"{_MOVES[name]}: {words}." for name, words in moved.items()]
                or ["No word rose or fell beyond chance."]
            ),
        ]

    def _sizes(self) -> list[str]:
        if not self.small_periods:
            return []
        left_out = not set(self.small_periods) & set(self.span)
        outcome = "Their ranks are shown, but decide nothing above" if left_out else "Their ranks are the less certain"
        return [f"Periods that are far smaller than the rest: {some(self.small_periods)}. {outcome}."]

    def _moved_words(self, most: int) -> list[str]:
        return list(dict.fromkeys(word for table in self.moves.values() for word in table["word"][:most]))

    def screen(self) -> list[Table]:
        words = self.lines if self.options.words else self._moved_words(5) or self.lines
        shown = self.ranks.loc[words].map(lambda rank: "missing" if pd.isna(rank) else f"{rank:,.0f}")
        ranks = Table(
            "ranks",
            "Rank by period (1 is nearest)",
            shown.reset_index(names="word", allow_duplicates=True),
            verbatim=True,
        )
        return [ranks, Table("change", "Change between periods", self.change, _CHANGE)]

    def tables(self) -> list[Table]:
        tests = {"all periods": self.correlation, "without the last": self.correlation_without_last}
        correlations = pd.DataFrame([{"periods": name} | asdict(found) for name, found in tests.items()])
        suffix = "" if self.test else " (untested)"
        return [
            Table(
                "trajectories",
                "Every word in every period",
                self.words,
                "An empty cell means that the period lacks the word.",
            ),
            *(Table(name, _MOVES[name] + suffix, table, self._caption(name)) for name, table in self.moves.items()),
            evidence_table(self.evidence),
            Table("change", "Change between periods", self.change, _CHANGE),
            Table(
                "persistence",
                "Persistence",
                self.persistence,
                "The area under each word's scores, for the last period's two groups.",
            ),
            Table("correlation", "Persistence and being high in both", correlations),
        ]

    def _caption(self, name: str) -> str:
        shown, count = self.options.show, len(self.movers[name])
        return _MOVERS + (f" These are the first {shown:,} of {count:,}; --show gives more." if count > shown else "")

    def data(self) -> dict[str, Any]:
        return {
            "series": self.options.series,
            "engine": "sparse",
            "periods": self.periods,
            "small_periods": self.small_periods,
            "tested": self.test is not None,
            "p_value": self.p_value,
            "unit": (self.unit or "document") if self.test else None,
            "seeds": base.seed_records(self.seeds),
            "dropped_seeds": self.dropped_seeds,
            **{name: asdict(getattr(self, name)) for name in ("correlation", "correlation_without_last")},
            **{name: records(getattr(self, name)) for name in ("persistence", *_MOVES, "change", "words")},
        }

    def headline(self) -> dict[str, Any]:
        without = self.correlation_without_last
        return {
            "p_change": self.p_value,
            "r": self.correlation.r,
            "p": self.correlation.p,
            "r_without_last": without.r,
            "p_without_last": without.p,
        }

    def plots(self) -> "list[Plot]":
        from lexfield.reports import charts

        moved = list(dict.fromkeys([*self._moved_words(12), *self.lines]))
        change = self.change.set_index(self.change["from_period"] + " to " + self.change["to_period"])
        change = change[["overlap", "noise_floor"]].set_axis(
            ["adjacent periods", "halves of one period (noise floor)"], axis=1
        )
        top = self.options.top
        return [
            charts.trajectories(
                self.title,
                self.ranks.loc[self.lines],
                top,
                f"A gap means that the period lacks the word. The dashed line is rank {top:,}.",
            ),
            charts.heat_map(
                "The words that moved" + ("" if self.test else " (untested)")
                if self._moved_words(1)
                else "The nearest words",
                self.ranks.loc[moved],
                "Hatching means that the period lacks the word.",
            ),
            charts.dots(
                "change", "Change against noise", change, (f"Share of the top {top:,} in common", "Periods"), _CHANGE
            ),
        ]

    def methods(self) -> str:
        return (
            f"{base.walk_methods(self.seeds, f'the neighbour graph of each of {len(self.periods)} periods')} "
            f"{base.space_methods(self.spaces[-1])} The other periods were built alike. Following {published.CHANG}, "
            "a word's persistence is the trapezoid area under its scores, which we correlated with being high in "
            "both the embedding and the wordnet, rather than leaning to the embedding, in the last period. Words "
            "that a period lacks were treated as missing. Change between periods is the overlap of their top "
            f"{self.options.top:,} among shared words, and ranks count only the words that all periods have. "
            + (
                "We tested change in one space trained on all the periods. "
                + permutation_methods(self.test, self.unit, self.options.permutations)
                if self.test
                else "Changes in rank were not tested."
            )
        )
