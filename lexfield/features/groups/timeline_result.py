"""The words near some seeds, period by period."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield import published
from lexfield.analysis.correlation import Correlation
from lexfield.analysis.permutation_tests import ALPHA
from lexfield.columns import WORD, Column, only, p_column
from lexfield.corpus.findings import WORD_COLUMNS
from lexfield.errors import some
from lexfield.features.groups import wording
from lexfield.features.groups.shared_parts import (
    BY_UNIT,
    ELSEWHERE,
    LEAD_ROWS,
    PHRASES,
    RESEMBLING,
    SEED_SHARES,
    TEST,
    TestedWords,
)
from lexfield.lexicon.space import SpaceRecord
from lexfield.options.text_options import TimelineOptions
from lexfield.output.collocate_text import TOLD, restrictions
from lexfield.output.parts import CITED, ENGINE, EVIDENCE, SERIES, Rows, Value, with_lines
from lexfield.output.phrasing import p_text, seed_line, seed_names, space_methods, walk_methods
from lexfield.output.tables import Table, filled

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

MOVES = ("rose", "fell", "arrived", "left")
_COUNTED = (
    "Uses are within six words of a seed, and a rate is in 1,000 such words. p is adjusted for all that were tried."
)
_RANKED = "From vectors alone: each word's rank in the first period that has it, and in the last."
_CHANGE = (
    "Size and p are of the change in the texts, and p is adjusted over the rows. Overlap is the share of the top words "
    "that the periods' spaces have in common, and the noise floor is the same for two halves of one period."
)
MOVE_COLUMNS = (
    WORD,
    Column("first_period", "The first whose space has the word. Without texts, only these four are filled"),
    Column("first_rank", "Its rank there"),
    Column("last_period", "The last that has it"),
    Column("last_rank", "Its rank there"),
    *only(WORD_COLUMNS, "effect", "p_adjusted"),
    Column("uses", "Its uses near the seeds, by period", each="uses in {}"),
    Column("rates", "Those in 1,000 words near the seeds", each="rate in {}"),
    *only(WORD_COLUMNS, "units", "log_ratio", "phrase", "top_unit", "link", "link_evidence", "elsewhere", "particular"),
)
STEP_COLUMNS = (
    Column("from_period", "The earlier of two adjacent periods"),
    Column("to_period", "The later"),
    Column("overlap", "The share of the top words that their spaces have in common"),
    Column("noise_floor", "The same for two halves of one period"),
    p_column("p_value", "Of the change in the texts"),
    p_column("p_adjusted", "Holm's, over the rows"),
    Column("size", "Of that change"),
)
_TRAJECTORIES = (
    WORD,
    Column("period", "Of the series"),
    Column("score", "Personalized PageRank in its space"),
    Column("rank", "By that score, among the words that all periods have"),
)
_PERSISTENCE = (
    WORD,
    Column("group", "In the last period: `high_in_both` or `lean_to_embedding`"),
    Column("persistence", "The area under its scores"),
    Column("persistence_without_last", "The same without the last period"),
)
_CORRELATION = (
    Column("r", "Of persistence with being high in both graphs"),
    p_column("p", "That correlation's"),
    Column("reason", "Why there is none, if there is none"),
)


def _move(name: str, meaning: str) -> tuple[Value, Rows]:
    """Declare the words that moved in one way. JSON has every column, and a table those that are filled."""
    return (
        Value(name, meaning, lambda result: with_lines(result, result.moves[name]), (*MOVE_COLUMNS, CITED)),
        Rows(
            name,
            name.title() + "{0._if_untested}",
            MOVE_COLUMNS,
            f"{{0._captions[{name}]}}",
            lambda result: filled(result.moves[name]),
            json=False,
            names=True,
        ),
    )


@dataclass(frozen=True, eq=False, repr=False)
class Timeline(TestedWords):
    """`scores` and `ranks` have a row for each word and a column for each period, with NaN where it is missing."""

    PARTS = (
        SERIES,
        ENGINE,
        Value("periods", "All of them, in order"),
        Value("small_periods", "Those that are far smaller than the rest"),
        Value("tested", "Whether the texts could bear a test", lambda result: result.test is not None),
        Value("between", "The two periods that are compared", "span"),
        Value("unit", "What counted as independent", lambda result: result.test and (result.unit or "document")),
        *TEST,
        Value("dropped_seeds", "The seeds that the ranks leave out. The counts include them"),
        Value("uses", "The seeds' uses by period"),
        Value("followed", "The uses by period of each word that is drawn", "_followed"),
        Value("correlation", "Whether the words that the wordnet explains last longer", columns=_CORRELATION),
        Value("correlation_without_last", "The same without the period that chose the groups", columns=_CORRELATION),
        Rows(
            "counts",
            "Uses within six words of a seed",
            only(WORD_COLUMNS, "word", "log_ratio", "elsewhere", "link"),
            "The log ratio is of the rate in {0.span[1]} over that in {0.span[0]}, and 1 is twice as often. "
            + ELSEWHERE,
            of="_count_table",
            json=False,
            others="A column of uses for each period",
        ),
        Rows(
            "trajectories",
            "Every word's rank in every period",
            _TRAJECTORIES,
            "From vectors alone. An empty cell means no vector.",
            json="words",
        ),
        *_move("rose", "The first `--show` words that pass and rose. Without texts, those whose rank did"),
        *_move("fell", "Likewise, those that fell"),
        *_move("arrived", "Those that never stand near the seeds in the first period"),
        *_move("left", "Those that never do in the last"),
        PHRASES,
        SEED_SHARES,
        EVIDENCE,
        Rows("change", "Change between periods", STEP_COLUMNS, _CHANGE),
        Rows(
            "persistence",
            "Persistence",
            _PERSISTENCE,
            "The area under each word's scores, for the last period's two groups. A word with a gap has none.",
        ),
        Rows(
            "correlation",
            "Persistence and being high in both",
            (Column("periods", "Which were counted"), *_CORRELATION),
            "{0._persistence_line}",
            "_correlations",
            json=False,
        ),
        Rows("collocates", "Every word that was tried", WORD_COLUMNS, _COUNTED),
        LEAD_ROWS,
        RESEMBLING,
        BY_UNIT,
    )

    options: TimelineOptions
    spaces: list[SpaceRecord]
    dropped_seeds: list[str]
    """The seeds that the ranks leave out. The counts have them all."""
    scores: pd.DataFrame
    ranks: pd.DataFrame
    persistence: pd.DataFrame
    correlation: Correlation
    correlation_without_last: Correlation
    movers: dict[str, pd.DataFrame]
    """Every word that rose, fell, arrived and left. The tables of those names have the first `show`."""
    change: pd.DataFrame
    lines: list[str]
    """The words that are drawn."""
    span: tuple[str, str]
    """The periods between which words are said to move."""
    small_periods: list[str]
    untested: str | None
    """Why there is no test, if there is none."""
    uses: dict[str, int] | None
    """The seeds' uses in each period. This, `counts` and `rates` are None where the texts are not at hand."""
    counts: pd.DataFrame | None
    rates: pd.DataFrame | None
    """The drawn words' uses near the seeds, and those in 1,000 words, with a column for each period."""
    rate_bounds: tuple[pd.DataFrame, pd.DataFrame] | None
    """The ends of those rates' 95% intervals."""

    def sides(self, words: pd.DataFrame) -> list[str]:
        return ["Rose" if group == self.span[1] else "Fell" for group in words["group"]]

    def compared(self, group: str) -> tuple[list[str], str]:
        return list(self.span), " to "

    def through_time(self, finding: str) -> pd.DataFrame:
        """Return the words of one kind with ratios that are negative for a fall, and rates at the two ends alone."""
        words = self.in_reading_order(finding)
        sign = np.where(words["group"] == self.span[1], 1, -1)
        rates = [{period: own[period] for period in self.span} for own in words["group_rates"]]
        return words.assign(log_ratio=sign * words["log_ratio"], elsewhere=sign * words["elsewhere"], group_rates=rates)

    @property
    def collocates(self) -> pd.DataFrame:
        """Every word that was tried, as `groups` gives them."""
        return self.tried

    def lines_options(self, word: str, period: str, near: bool = True) -> dict[str, Any]:
        """Return the options of `lines` that repeat a word's count in a period or, without `near`, a phrase's."""
        chosen = {"space": self.spaces[self.periods.index(period)].name, "except_": self.options.excepted}
        return {"words": [word], "near": self.searched if near else []} | chosen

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
        limits = restrictions((), self.options.excepted)
        return f"Timeline of {seed_names(self.seeds)} in {self.options.series}{limits}"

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
        if self.uses is None:
            seeds = [seed_line(self.seeds), *wording.sense_lines(self.seeds)]
            return [*self._ranked_lines(), *self._sizes(), *seeds, self._persistence_line]
        return [
            *self._counted_lines(),
            *wording.seed_lines(self, self.uses),
            *wording.link_lines(self.of_kind("differs"), self.seeds),
            *self._sizes(),
        ]

    def _counted_lines(self) -> list[str]:
        if self.test is None:
            return [f"Any change is untested, since {self.untested}"]
        found = self.test.p_value <= ALPHA
        claim = (
            f"{wording.judged(self.seeds)} changed" if found else f"No change was found near {seed_names(self.seeds)}"
        )
        return [
            wording.verdict(self, f"{claim} from {self.span[0]} to {self.span[1]}", self.options.control, "did"),
            *wording.word_lines(self, self.options.show),
        ]

    def _ranked_lines(self) -> list[str]:
        first, last = self.span
        listed = {name: table["word"].tolist() for name, table in self.movers.items()}
        # A word that arrived in a middle period may have risen since, and is named once.
        for name, told_under in (("rose", "arrived"), ("fell", "left")):
            listed[name] = [word for word in listed[name] if word not in listed[told_under]]
        moved = {name: some(words, min(TOLD, self.options.show)) for name, words in listed.items() if words}
        told = {"rose": "rank higher", "fell": "rank lower", "arrived": "are new", "left": "are gone"}
        return [
            f"These changes are untested, and rest on vectors alone, since {self.untested} Two spaces trained apart "
            "differ even when their texts do not, so any of these may be chance.",
            *(f"In {last} against {first}, these {told[name]}: {words}." for name, words in moved.items()),
        ]

    @property
    def _persistence_line(self) -> str:
        def told(correlation: Correlation) -> str:
            if correlation.r is None or correlation.p is None:
                return f"cannot be computed, as {correlation.reason}"
            return f"is {correlation.r:.2f} ({p_text(correlation.p)})"

        return (
            "Do the words that the wordnet explains last longer? The correlation of persistence with being close in "
            f"both graphs {told(self.correlation)}; without the last period, which chose the groups, it "
            f"{told(self.correlation_without_last)}."
        )

    def _sizes(self) -> list[str]:
        if not self.small_periods:
            return []
        left_out = not set(self.small_periods) & set(self.span)
        outcome = "They are shown, but decide nothing above" if left_out else "What rests on them is the less certain"
        return [f"Periods that are far smaller than the rest: {some(self.small_periods)}. {outcome}."]

    def _moved_words(self, most: int) -> list[str]:
        return list(dict.fromkeys(word for table in self.moves.values() for word in table["word"][:most]))

    def screen(self) -> list[Table]:
        if self.counts is None:
            words = self.lines if self.options.words else self._moved_words(5) or self.lines
            return [self._rank_table(words), self.brief("change")]
        more = 0 if self.options.words else self.options.show - len(self._passed_shown)
        leads = self.through_time("lead").head(more)
        leads.insert(1, "change", self.directions(leads))
        return [
            self.brief("counts"),
            self.brief("leads", leads, ["group", "group_uses", "uses", "units", "p_adjusted"]),
            Table("phrases", "Uses of fixed phrases", self._by_period(self.phrases, "uses", [])),
            *([self._rank_table(self.lines)] if self.options.words else []),
            self.brief("change"),
        ]

    @property
    def _passed_shown(self) -> pd.DataFrame:
        """The first words that rose, and then the first that fell. None is shown if the user chose the words."""
        passed = self.through_time("differs")
        if not self.findings or self.options.words:
            return passed[:0]
        passed = passed.groupby("group").head(-(-self.options.show // 2))
        return passed.sort_values("group", key=lambda side: side == self.span[0], kind="stable")

    @property
    def _count_table(self) -> pd.DataFrame | None:
        """The uses in each period of the words that moved or, if none is shown, of those that are drawn."""
        if len(passed := self._passed_shown):
            return self._by_period(passed, "group_uses", ["log_ratio", "elsewhere", "link"])
        return None if self.counts is None else self.counts.reset_index(names="word", allow_duplicates=True)

    def _by_period(self, rows: pd.DataFrame, counts: str, others: list[str]) -> pd.DataFrame:
        """Return the first column, a column of counts for each period, and some others."""
        by_period = pd.DataFrame(rows[counts].tolist(), rows.index, self.periods)
        return pd.concat([rows.iloc[:, :1], by_period, rows[others]], axis=1)

    def _rank_table(self, words: list[str]) -> Table:
        shown = self.ranks.reindex(words).map(lambda rank: "missing" if pd.isna(rank) else f"{rank:,.0f}")
        shown = shown.reset_index(names="word", allow_duplicates=True)
        return Table("ranks", "Rank by period, from vectors alone (1 is nearest)", shown)

    @property
    def _followed(self) -> dict[Any, Any] | None:
        return None if self.counts is None else self.counts.to_dict("index")

    @property
    def _correlations(self) -> pd.DataFrame:
        tests = {"all periods": self.correlation, "without the last": self.correlation_without_last}
        return pd.DataFrame([{"periods": name} | asdict(found) for name, found in tests.items()])

    @property
    def _if_untested(self) -> str:
        return "" if self.test else " (untested)"

    @property
    def _captions(self) -> dict[str, str]:
        shown, meaning = self.options.show, _RANKED if self.uses is None else _COUNTED
        return {
            name: f"{meaning} These are the first {shown:,} of {len(words):,}; --show gives more."
            if len(words) > shown
            else meaning
            for name, words in self.movers.items()
        }

    def headline(self) -> dict[str, Any]:
        without = self.correlation_without_last
        return {
            "p_change": self.p_value,
            "r": self.correlation.r,
            "p": self.correlation.p,
            "r_without_last": without.r,
            "p_without_last": without.p,
            "size": self.size,
            "share_larger": self.baseline and self.baseline.share_larger,
        }

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts

        if self.rates is None or self.rates.empty:
            return self._rank_plots()
        seeds = seed_names(self.seeds, 4)
        kind = "The chosen words" if self.options.words else "The words that moved most"
        kind = kind if self.options.words or self._moved_words(1) else "The commonest words, of which none moved"
        limits = restrictions((), self.options.excepted)
        title = f"Words near {seeds} in {self.options.series}{limits}"
        caption = f"{kind}{limits}. A dashed line ends lower than it starts, and bands are 95% intervals over units."
        measure = "Uses in 1,000 words near the seeds (log scale)"
        rates = charts.lines("rates", title, self.rates, measure, caption, bounds=self.rate_bounds)
        return [rates, *self._rank_plots()]

    def _rank_plots(self) -> "list[Plot]":
        from lexfield.output import charts

        ranks = self.ranks.reindex(self.lines).dropna(how="all")
        if ranks.empty:
            return []
        moved = self.ranks.reindex([*dict.fromkeys([*self._moved_words(12), *self.lines])]).dropna(how="all")
        change = self.change.set_index(self.change["from_period"] + " to " + self.change["to_period"])
        change = change[["overlap", "noise_floor"]].set_axis(
            ["adjacent periods", "halves of one period (noise floor)"], axis=1
        )
        top = self.options.top
        return [
            charts.lines(
                "trajectories",
                f"Ranks near {seed_names(self.seeds, 4)}, from vectors alone",
                ranks,
                "Rank in the field (1 is nearest)",
                f"A gap means that the period lacks the word. The grey line is rank {top:,}.",
                top=top,
            ),
            charts.heat_map(
                "The ranks of the words that moved" if self._moved_words(1) else "The ranks of the nearest words",
                moved,
                "Hatching means that the period lacks the word.",
            ),
            charts.dots(
                "change", "Change against noise", change, (f"Share of the top {top:,} in common", "Periods"), _CHANGE
            ),
        ]

    def methods(self) -> str:
        tested = "Changes in rank were not tested. "
        if self.test:
            tested = (
                f"We compared the words near {seed_names(self.seeds, 50)} in {' and '.join(self.span)}"
                f"{restrictions((), self.options.excepted)}. "
                f"{wording.collocate_methods(self.test, self.options.control, self.options.permutations)} Those "
                f"vectors were trained on all the periods together.{wording.baseline_methods(self.baseline)} "
            )
        walked = [seed for seed in self.seeds if seed.given not in self.dropped_seeds]
        return tested + (
            f"{walk_methods(walked, f'the neighbour graph of each of {len(self.periods)} periods')} "
            f"{space_methods(self.spaces[-1])} The other periods were built alike. Following {published.CHANG}, "
            "a word's persistence is the trapezoid area under its scores, which we correlated with being high in "
            "both the embedding and the wordnet, rather than leaning to the embedding, in the last period. Words "
            "that a period lacks were treated as missing. Change between periods is the overlap of their top "
            f"{self.options.top:,} among shared words, and ranks count only the words that all periods have."
        )
