"""The words near some seeds, period by period."""

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield import published
from lexfield.analysis.correlation import Correlation
from lexfield.analysis.permutation_tests import ALPHA
from lexfield.errors import some
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.options.text_options import TimelineOptions
from lexfield.output import collocate_text
from lexfield.output.collocate_text import TOLD, evidence_table, filled, flat, restrictions
from lexfield.output.phrasing import p_text, seed_line, seed_names, seed_records, space_methods, walk_methods
from lexfield.output.result import Result
from lexfield.output.tables import Table, heading, records

if TYPE_CHECKING:
    from lexfield.corpus.concordance import Line
    from lexfield.corpus.findings import Findings
    from lexfield.corpus.group_tests import GroupDifference
    from lexfield.output.canvas import Plot

MOVES = {"rose": "Rose", "fell": "Fell", "arrived": "Arrived", "left": "Left"}
_COUNTED = (
    "Uses are within six words of a seed, and a rate is in 1,000 such words. p is adjusted for all that were tried."
)
_RANKED = "From vectors alone: each word's rank in the first period that has it, and in the last."
_CHANGE = (
    "Size and p are of the change in the texts, and p is adjusted over the rows. Overlap is the share of the top words "
    "that the periods' spaces have in common, and the noise floor is the same for two halves of one period."
)


@dataclass(frozen=True, eq=False, repr=False)
class Timeline(Result):
    """`scores` and `ranks` have a row for each word and a column for each period, with NaN where it is missing."""

    options: TimelineOptions
    spaces: list[SpaceRecord]
    seeds: list[Seed]
    searched: list[str]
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
    test: "GroupDifference | None"
    findings: "Findings | None"
    untested: str | None
    """Why there is no test, if there is none."""
    uses: dict[str, int] | None
    """The seeds' uses in each period. This, `counts` and `rates` are None where the texts are not at hand."""
    phrases: pd.DataFrame
    counts: pd.DataFrame | None
    rates: pd.DataFrame | None
    """The drawn words' uses near the seeds, and those in 1,000 words, with a column for each period."""

    @property
    def unit(self) -> str | None:
        return self.test.design.unit_name if self.test else None

    @property
    def evidence(self) -> dict[str, "list[Line]"]:
        return self.findings.evidence if self.findings else {}

    @property
    def collocates(self) -> pd.DataFrame:
        """Every word that was tried, as `groups` gives them."""
        return self.findings.words if self.findings else pd.DataFrame(columns=["word", "finding"])

    @property
    def by_unit(self) -> pd.DataFrame:
        return flat(self.findings.by_unit) if self.findings else pd.DataFrame()

    def _of_kind(self, finding: str) -> pd.DataFrame:
        return self.collocates[self.collocates["finding"] == finding]

    def lines_options(self, word: str, period: str, near: bool = True) -> dict[str, Any]:
        """Return the options of `lines` that repeat a word's count in a period or, without `near`, a phrase's."""
        chosen = {"space": self.spaces[self.periods.index(period)].name, "except_": self.options.excepted}
        return {"words": [word], "near": self.searched if near else []} | chosen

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
            seeds = [seed_line(self.seeds), *collocate_text.sense_lines(self.seeds)]
            return [*self._ranked_lines(), *self._sizes(), *seeds, self._persistence_line()]
        return [
            *self._counted_lines(),
            *collocate_text.seed_lines(self.seeds, self.uses, self.phrases),
            *collocate_text.link_lines(self._of_kind("differs"), self.seeds),
            *self._sizes(),
        ]

    def _counted_lines(self) -> list[str]:
        if self.test is None:
            return [f"Any change is untested, since {self.untested}"]
        (first, last), passed, seeds = self.span, self._of_kind("differs"), seed_names(self.seeds)
        claim = f"The words near {seeds} changed" if self.test.p_value <= ALPHA else f"No change was found near {seeds}"
        moved = [
            f"{name}: {collocate_text.told_words(words, self.span, ' to ', self.options.show)}."
            for name, side in (("Rose", last), ("Fell", first))
            if len(words := passed[passed["group"] == side])
        ]
        return [
            collocate_text.verdict(f"{claim} from {first} to {last}", self.test, self.options.control),
            *(moved or ["No word rose or fell beyond chance."]),
            *collocate_text.lead_lines(passed, self._of_kind("lead")),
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
        change = Table("change", "Change between periods", filled(self.change), _CHANGE)
        if self.counts is None:
            return [self._rank_table(self.lines if self.options.words else self._moved_words(5) or self.lines), change]
        counts, leads = self._count_table(self.counts), pd.DataFrame()
        if self.findings and not self.options.words:
            more = self.options.show - len(self._passed_shown)
            leads = self._by_period(self._of_kind("lead").head(more), "group_uses", [])
        return [
            replace(counts, frame=filled(counts.frame).rename(columns={"log_ratio": heading("log_ratio")})),
            Table("leads", "Leads", leads, collocate_text.LEADS, verbatim=True),
            Table("phrases", "Uses of fixed phrases", self._by_period(self.phrases, "uses", []), verbatim=True),
            *([self._rank_table(self.lines)] if self.options.words else []),
            change,
        ]

    @property
    def _passed_shown(self) -> pd.DataFrame:
        """The first words that rose, and then the first that fell. None is shown if the user chose the words."""
        passed = self._of_kind("differs")
        if not self.findings or self.options.words:
            return passed[:0]
        passed = passed.groupby("group").head(-(-self.options.show // 2))
        return passed.sort_values("group", key=lambda side: side == self.span[0], kind="stable")

    def _count_table(self, drawn: pd.DataFrame) -> Table:
        """Return the uses in each period of the words that moved or, if none is shown, of those that are drawn."""
        counts = drawn.reset_index(names="word", allow_duplicates=True)
        if len(passed := self._passed_shown):
            counts = self._by_period(passed, "group_uses", ["log_ratio", "link"])
        return Table("counts", "Uses within six words of a seed", counts, verbatim=True)

    def _by_period(self, rows: pd.DataFrame, counts: str, others: list[str]) -> pd.DataFrame:
        """Return the first column, a column of counts for each period, and some others."""
        by_period = pd.DataFrame(rows[counts].tolist(), rows.index, self.periods)
        if "log_ratio" in others:
            rows = rows.assign(log_ratio=rows["log_ratio"].where(rows["group"] == self.span[1], -rows["log_ratio"]))
        return pd.concat([rows.iloc[:, :1], by_period, rows[others]], axis=1)

    def _rank_table(self, words: list[str]) -> Table:
        shown = self.ranks.reindex(words).map(lambda rank: "missing" if pd.isna(rank) else f"{rank:,.0f}")
        shown = shown.reset_index(names="word", allow_duplicates=True)
        return Table("ranks", "Rank by period, from vectors alone (1 is nearest)", shown, verbatim=True)

    def tables(self) -> list[Table]:
        tests = {"all periods": self.correlation, "without the last": self.correlation_without_last}
        correlations = pd.DataFrame([{"periods": name} | asdict(found) for name, found in tests.items()])
        suffix, ranks = "" if self.test else " (untested)", "From vectors alone. An empty cell means no vector."
        tested = [
            Table("collocates", "Every word that was tried", flat(self.collocates), _COUNTED),
            collocate_text.resembling_table(self._of_kind("resembles")),
            collocate_text.unit_table(self.findings.by_unit),
        ] if self.findings else []  # fmt: skip
        return [
            *([] if self.counts is None else [self._count_table(self.counts)]),
            Table("trajectories", "Every word's rank in every period", self.words, ranks),
            *(
                Table(name, MOVES[name] + suffix, filled(flat(table)), self._caption(name))
                for name, table in self.moves.items()
            ),
            collocate_text.phrase_table(self.phrases),
            evidence_table(self.evidence),
            Table("change", "Change between periods", self.change, _CHANGE),
            Table(
                "persistence",
                "Persistence",
                self.persistence,
                "The area under each word's scores, for the last period's two groups. A word with a gap has none.",
            ),
            Table("correlation", "Persistence and being high in both", correlations, self._persistence_line()),
            *tested,
        ]

    def _caption(self, name: str) -> str:
        shown, count = self.options.show, len(self.movers[name])
        more = f" These are the first {shown:,} of {count:,}; --show gives more." if count > shown else ""
        return (_RANKED if self.uses is None else _COUNTED) + more

    def data(self) -> dict[str, Any]:
        def with_lines(words: pd.DataFrame) -> list[dict[str, Any]]:
            lines = ([line.record() for line in self.evidence.get(word, [])] for word in words["word"])
            return [row | {"lines": own} for row, own in zip(records(words), lines, strict=True)]

        return {
            "series": self.options.series,
            "engine": "sparse",
            "periods": self.periods,
            "small_periods": self.small_periods,
            "tested": self.test is not None,
            "between": list(self.span),
            "p_value": self.p_value,
            **collocate_text.size_keys(self.test),
            "controls": list(self.options.control),
            "except": self.options.excepted,
            "unit": (self.unit or "document") if self.test else None,
            "seeds": seed_records(self.seeds),
            "dropped_seeds": self.dropped_seeds,
            **{name: asdict(getattr(self, name)) for name in ("correlation", "correlation_without_last")},
            "uses": self.uses,
            **{name: with_lines(table) for name, table in self.moves.items()},
            "leads": list(self._of_kind("lead")["word"]),
            "resembling": list(self._of_kind("resembles")["word"]),
            "followed": None if self.counts is None else self.counts.to_dict("index"),
            **{name: records(getattr(self, name)) for name in ("phrases", "collocates", "persistence", "change")},
            "by_unit": records(self.findings.by_unit) if self.findings else [],
            "words": records(self.words),
        }

    def headline(self) -> dict[str, Any]:
        without = self.correlation_without_last
        return {
            "p_change": self.p_value,
            "r": self.correlation.r,
            "p": self.correlation.p,
            "r_without_last": without.r,
            "p_without_last": without.p,
            "size": collocate_text.size_keys(self.test)["size"],
        }

    def plots(self) -> "list[Plot]":
        from lexfield.output.charts import courses

        if self.rates is None or self.rates.empty:
            return self._rank_plots()
        seeds = seed_names(self.seeds, 4)
        kind = "The chosen words" if self.options.words else "The words that moved most"
        kind = kind if self.options.words or self._moved_words(1) else "The commonest words, of which none moved"
        title = f"Words near {seeds} in {self.options.series}"
        caption = f"{kind}. A dashed line ends lower than it starts."
        return [courses(title, self.rates, "Uses in 1,000 words near the seeds", caption), *self._rank_plots()]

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
            charts.trajectories(
                f"Ranks near {seed_names(self.seeds, 4)}, from vectors alone",
                ranks,
                top,
                f"A gap means that the period lacks the word. The dashed line is rank {top:,}.",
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
                f"{collocate_text.collocate_methods(self.test, self.options.control, self.options.permutations)} Those "
                "vectors were trained on all the periods together. "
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
