"""Do groups of documents use some words differently?"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from lexfield.analysis.permutation_tests import ALPHA
from lexfield.analysis.two_samples import holm
from lexfield.columns import Column
from lexfield.corpus.collocates import Collocates
from lexfield.corpus.findings import WORD_COLUMNS, Findings, GroupCounts, findings
from lexfield.corpus.group_tests import CollocateScores, GroupDifference
from lexfield.corpus.grouping import by_column
from lexfield.corpus.periods import seeds_in
from lexfield.corpus.reading import texts_of
from lexfield.corpus.word_vectors import vectors_of
from lexfield.features.groups import wording
from lexfield.features.groups.seed_checks import SeedChecks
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
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.space import SpaceRecord
from lexfield.library import Library
from lexfield.loaders.lists.word_lists import given_seeds
from lexfield.loaders.source import origin_of
from lexfield.notes import note
from lexfield.options.text_options import GroupsOptions
from lexfield.output.collocate_text import restrictions
from lexfield.output.parts import BY, CITED, EVIDENCE, PERMUTATIONS, SPACE, UNIT, Rows, Value, with_lines
from lexfield.output.phrasing import seed_names, software
from lexfield.output.tables import Table

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

MOST_COLUMNS = 4
"""With more groups than this, the terminal and the figure give totals and effects, and not each group's counts."""
_GROUPS = (
    Column("name", "The group's"),
    Column("units", "How many were tested"),
    Column("documents", "Likewise"),
    Column("uses", "Of the seeds"),
    Column("words", "How many stand near them"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Groups(TestedWords):
    """`words` has every word that was tried, and `differing` names those that pass, the largest difference first."""

    PARTS = (
        SPACE,
        BY,
        UNIT,
        Value("trend", "Whether the test was for a trend"),
        Value("keywords", "Whether there were no seeds", lambda result: not result.seeds),
        Value("goes_with", "The columns that go closely with `--by`, each with its correlation"),
        PERMUTATIONS,
        *TEST,
        Value("differing", "The words that pass, the largest change first"),
        Rows(
            "words",
            "Every word that was tried",
            (*WORD_COLUMNS, CITED),
            "Only those that differ are findings.",
            lambda result: with_lines(result, result.words),
        ),
        Rows("differing", "Words that differ", WORD_COLUMNS, "{0._caption}", "_passed", json=False, names=True),
        LEAD_ROWS,
        PHRASES,
        SEED_SHARES,
        EVIDENCE,
        Rows("groups", "Groups", _GROUPS, "Uses are those of the seeds, and words are those near them."),
        RESEMBLING,
        BY_UNIT,
    )

    options: GroupsOptions
    space: SpaceRecord
    test: GroupDifference
    findings: Findings
    counted: GroupCounts
    groups: pd.DataFrame
    uses: dict[str, int]
    """The seeds' uses, or else all words, in each group or in each half of a trend."""
    conditions: dict[str, list[str]]
    goes_with: dict[str, float]

    @property
    def title(self) -> str:
        subject = f"Words near {seed_names(self.seeds)}" if self.seeds else "Keywords"
        return f"{subject} in {self.space.name}, by {self.options.by}{self._limits}"

    @property
    def _limits(self) -> str:
        return restrictions(self.options.where, self.options.excepted)

    @property
    def p_value(self) -> float:
        return self.test.p_value

    @property
    def trend(self) -> bool:
        return self.test.design.values is not None

    @property
    def words(self) -> pd.DataFrame:
        return self.findings.words

    @property
    def differing(self) -> list[str]:
        return list(self._passed["word"])

    @property
    def lead(self) -> str | None:
        return "by_unit" if self.options.per_unit else None

    def lines_options(self, word: str, group: str, near: bool = True) -> dict[str, Any]:
        """Return the options of `lines` that repeat a word's count in a group or, without `near`, a phrase's."""
        chosen = {"space": self.space.name, "where": self.conditions[group], "except_": self.options.excepted}
        return {"words": [word], "near": self.searched if near else []} | chosen

    @property
    def _passed(self) -> pd.DataFrame:
        return self.of_kind("differs")

    def summary(self) -> list[str]:
        by, verb_ending = self.options.by, "s" if len(self.seeds) == 1 else ""
        if self.p_value > ALPHA:
            claim = "No trend was found" if self.trend else "No difference between the groups was found"
        elif self.seeds:
            claim = wording.judged(self.seeds)
            claim += f" change{verb_ending} with {by}" if self.trend else f" differ{verb_ending} by {by}"
        else:
            claim = f"The words change with {by}" if self.trend else "The groups use different words"
        sizes = [f"Words: {', '.join(f'{count:,} in {group}' for group, count in self.uses.items())}."]
        return [
            wording.verdict(self, claim, self.options.control),
            *wording.word_lines(self, self.options.show),
            *(wording.seed_lines(self, self.uses, str(by)) if self.seeds else sizes),
            *wording.link_lines(self._passed, self.seeds),
        ]

    def directions(self, words: pd.DataFrame) -> list[str]:
        if self.trend:
            return ["rising" if effect > 0 else "falling" for effect in words["effect"]]
        return super().directions(words)

    def compared(self, group: str) -> tuple[list[str], str]:
        names = list(self.uses)
        if self.trend:
            return names, " to "
        return sorted(names, key=lambda name: name != group) if len(names) == 2 else [group], " against "

    def sides(self, words: pd.DataFrame) -> list[str]:
        if self.trend:
            return [f"{'Rising' if effect > 0 else 'Falling'} with {self.options.by}" for effect in words["effect"]]
        pairs = zip(words["group"], words["effect"], strict=True)
        return [f"{'More' if effect > 0 else 'Less'} in {group}" for group, effect in pairs]

    @property
    def _caption(self) -> str:
        return (
            f"A rate is in 1,000 words{' near the seeds' if self.seeds else ''}. The log ratio compares the group's "
            "rate with the rest's, and 1 is twice as often. p is adjusted for every word that was tried."
        ) + f" {ELSEWHERE}" * bool(self.seeds)

    def screen(self) -> list[Table]:
        """With many groups there is room for a word's total, and with a few for its uses. Two have their rates too."""
        few, two, show = len(self.uses) <= MOST_COLUMNS, len(self.uses) == 2, self.options.show
        counts = ["uses"] if two else ["uses", "group_rates"] if few else ["group_uses", "group_rates"]
        differing = self.in_reading_order("differs").head(show)
        leads = self.in_reading_order("lead").head(show - len(differing))
        lines = self.table_named("lines").frame.drop_duplicates("word")
        return [
            *([] if self.trend else [self.brief("groups", hide=[] if self.seeds else ["uses"])]),
            self.brief("differing", differing, [*counts, "q"]),
            self.brief("leads", leads, [*counts, "p_adjusted", "link", "units"]),
            self.brief("phrases", hide=[] if two else ["uses"] if few else ["uses", "shares"]),
            self.brief("lines", lines[lines["word"].isin(differing["word"])]),
        ]

    def headline(self) -> dict[str, Any]:
        units = self.test.sample.units
        return {
            "p_value": self.p_value,
            "units": units,
            "differing": len(self.differing),
            "size": self.size,
            "share_larger": self.baseline and self.baseline.share_larger,
        }

    @classmethod
    def overview(cls, steps: list[tuple[str, Self]]) -> pd.DataFrame:
        table = super().overview(steps)
        table.insert(2, "p_adjusted", holm(table["p_value"].tolist()))
        return table

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts

        # With nothing that passes, a chart of the nearest misses would be quoted as a finding.
        if self._passed.empty:
            return []
        shown = self._passed.head(self.options.show)
        labels = [f"{word} ({way})" for word, way in zip(shown["word"], self.directions(shown), strict=True)]
        across = "from end to end" if self.trend else "against the others"
        effects = charts.dots(
            "effects",
            f"{self.title}: how clearly each differs",
            shown[["effect"]].set_axis(labels),
            (f"Difference {across}, in standard deviations among units", "Word"),
            f"The words that differ{self._limits}. Each line is a 95% interval for one word. "
            "Effects that were picked for their size run high.",
            intervals=list(zip(shown["low"], shown["high"], strict=True)),
        )
        if len(self.uses) > MOST_COLUMNS:
            return [effects]
        near = self.counted.collocates
        numbers = {near.texts.words[number].id: number for number in self.test.words["number"]}
        found = self.counted.rates(np.array([numbers[word] for word in shown["word"]]))
        rates, low, high = (pd.DataFrame(each, shown["word"], list(self.uses)) for each in found)
        measure = f"Uses in 1,000 words{' near the seeds' if self.seeds else ''} (log scale)"
        caption = f"The words that differ{self._limits}. Lines are 95% intervals over units."
        return [
            charts.dots("rates", self.title, rates, (measure, "Word"), caption, bounds=(low, high), log=True),
            effects,
        ]

    def methods(self) -> str:
        question = "for a linear trend with" if self.trend else "for differences by"
        opening = f"Using {software()}, we tested {question} {self.options.by} in"
        details = (self.test, self.options.control, self.options.permutations)
        if not self.seeds:
            return f"{opening} each word's share of a unit's text. {wording.permutation_methods(*details)}"
        return (
            f"{opening} the words near {seed_names(self.seeds, 50)}{restrictions((), self.options.excepted)}. "
            f"{wording.collocate_methods(*details)} The vectors had {self.space.dimensions:,} dimensions "
            f"({origin_of(self.space).describe()}).{wording.baseline_methods(self.baseline)}"
        )


def groups(library: Library, options: GroupsOptions) -> Groups:
    given = given_seeds(options) if options.has_seeds else []
    pairing = library.pairing(options.space, options.wordnet)
    texts = texts_of(library, [pairing], options.corpus, as_series=False)
    searched, seeds = seeds_in(texts, pairing, given, options.skip_missing) if given else ([], [])
    grouping = by_column(texts, options, options.trend)
    near = Collocates.of(texts, pairing.wordnet, searched, options.excepted)
    vectors = vectors_of(pairing.space) if seeds else None
    test = CollocateScores.of(near, vectors).test(
        grouping.design, options.permutations, options.random_seed, grouping.controls
    )
    note(*test.sample.notes)
    counted = GroupCounts(near, grouping.counted)
    return Groups(
        options=options,
        space=pairing.space.record,
        seeds=seeds,
        searched=searched,
        test=test,
        findings=findings(test, counted, Links(pairing, seeds) if seeds else None, options.show),
        checks=SeedChecks.of(test, counted, searched, vectors, grouping.controls, options) if vectors else None,
        counted=counted,
        groups=_sizes(test, near),
        uses=counted.named(counted.total(near.seed_counts) if seeds else counted.sizes),
        phrases=counted.phrases(),
        conditions=grouping.conditions,
        goes_with=grouping.confounders,
    )


def _sizes(test: GroupDifference, near: Collocates) -> pd.DataFrame:
    """Return, for each group, the units and documents that were tested, and the uses and words of all of them."""
    design, tested, present = test.design, test.sample.tested, test.sample.groups
    tally, units = GroupCounts(near, design), pd.Series(design.unit[tested]).groupby(design.group[tested])
    return pd.DataFrame(
        {
            "name": np.array(design.groups, dtype=object)[present],
            "units": units.nunique().to_numpy(),
            "documents": units.size().to_numpy(),
            "uses": tally.total(near.seed_counts)[present],
            "words": tally.sizes[present],
        }
    )
