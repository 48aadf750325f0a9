"""One WEAT, in one or more spaces."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from lexfield.analysis.association_test import Association, Difference
from lexfield.analysis.two_samples import LEVEL, holm
from lexfield.columns import HIGH, LINK, LINK_EVIDENCE, LOW, WORD, Column, keys, only, p_column
from lexfield.corpus.replicates import ReplicateUnits
from lexfield.errors import some
from lexfield.features.dimensions.dimension_text import interval_methods
from lexfield.lexicon.space import SpaceRecord
from lexfield.loaders.source import origin_of
from lexfield.options.list_options import WeatOptions
from lexfield.output.parts import Rows, Value
from lexfield.output.phrasing import p_text, software
from lexfield.output.result import Result
from lexfield.output.tables import Table, records

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

MOST_LOST = 0.2
"""A list that has lost a greater share of its words is hardly the list that was asked about."""
MOST_NAMED = 3
MOST_SPACES_TOLD = 3
"""With more spaces than this, the summary gives each one line, and the tables have the rest."""
_DIFFERENCE_METHOD = (
    " The two effect sizes were compared on the words that both spaces have, by a jackknife that leaves each target "
    "out of both, with Welch's degrees of freedom."
)
_SPACE = Column("space", "The space's name")
_LIST = Column("list", "`x`, `y`, `a` or `b`")
_TEST = (
    _SPACE,
    Column("effect_size", "Positive if, compared with Y, X leans more to A than to B", heading="effect"),
    Column("interval", "Its 95% interval over words"),
    Column("text_interval", "And over the texts of a corpus"),
    Column("unit", "What was halved for that"),
    Column("units", "How many there are"),
    Column("statistic", "The sum of X's associations less that of Y's"),
    p_column("p_value", "One-sided", heading="p"),
    p_column("p_two_sided", "Two-sided"),
    p_column("p_adjusted", "Holm's, over the spaces", heading="adjusted"),
    Column("exact", "Whether every split was tried"),
    Column("permutations", "How many were"),
    Column("missing", "The words without a vector. A table has their number"),
    Column("hangs_on", "Up to three words without which the effect shrinks most"),
    Column("linked", "The targets that the wordnet links to an attribute"),
    Column("effect_size_unlinked", "Without those. Null if fewer than two are left on a side", heading="unlinked"),
    p_column("p_value_unlinked", "Likewise"),
    Column("lists", "This space's rows of the table of that name"),
    Column("words", "Likewise"),
)
_TESTS = (
    *only(_TEST, "space", "effect_size"),
    LOW,
    HIGH,
    *only(_TEST, "p_value", "p_adjusted", "effect_size_unlinked", "missing"),
    Column("text_low", "The low end of the interval over texts"),
    Column("text_high", "Its high end"),
)
_DIFFERENCE = (
    Column("space", "The first space's effect size, on the words that both have"),
    Column("against", "The other's"),
    Column("difference", "The first less the second"),
    LOW,
    HIGH,
    p_column("p_value", "Two-sided", heading="p"),
    Column("left_out", "The words that only one of them has"),
)
_LISTS = (
    _SPACE,
    _LIST,
    Column("name", "What it is called"),
    Column("words", "How many have a vector"),
    Column("missing", "Those that have none", "files"),
    Column("coherence", "The mean cosine between its words"),
    p_column("coherence_p", "Against words of like frequency"),
)
_WORDS = (
    _SPACE,
    _LIST,
    WORD,
    Column("association", "Its mean cosine to A, less that to B"),
    Column("effect_size_without", "The effect size without it"),
    replace(LINK, meaning="How the dictionary ties a target to an attribute, or null"),
    LINK_EVIDENCE,
)


@dataclass(frozen=True, eq=False)
class WeatTest:
    """The test in one space."""

    space: SpaceRecord
    association: Association
    lists: pd.DataFrame
    """A row for each of x, y, a and b: its name, its number of words, those that are missing, and its coherence."""
    words: pd.DataFrame
    """A row for each word: its association, the effect size without it, and its link to an attribute."""
    unlinked: Association | None
    """The test without the targets that the dictionary links to an attribute, or None if too few are left."""
    text_interval: tuple[float, float] | None
    """In a corpus space, the effect size's 95% interval over texts, which takes the four lists as given."""
    halved: ReplicateUnits | None

    @property
    def effect_size(self) -> float:
        return self.association.effect_size

    @property
    def p_value(self) -> float:
        return self.association.permuted.one_sided

    @property
    def interval(self) -> tuple[float, float]:
        return self.association.interval

    @property
    def missing(self) -> list[str]:
        return list(dict.fromkeys(word for words in self.lists["missing"] for word in words))

    @property
    def linked(self) -> list[str]:
        return list(self.words.loc[self.words["link"].notna(), "word"])

    @property
    def hangs_on(self) -> pd.DataFrame:
        """The words without which the effect would shrink, the weightiest first."""
        loss = (self.effect_size - self.words["effect_size_without"]) * (1 if self.effect_size > 0 else -1)
        return self.words.loc[loss[loss > 0].sort_values(ascending=False, kind="stable").index]


@dataclass(frozen=True)
class WeatDifference:
    """The effect sizes of two spaces on the words that both have, and the test of their difference."""

    space: float
    against: float
    test: Difference
    left_out: list[str]
    """The words that only one of the spaces has."""

    def record(self) -> dict[str, Any]:
        values = self.space, self.against, self.test.size, *self.test.interval, self.test.p_value, self.left_out
        return dict(zip(keys(_DIFFERENCE), values, strict=True))


def _name_of(key: str, result: "Weat") -> str:
    return result.names[key]


@dataclass(frozen=True, eq=False, repr=False)
class Weat(Result):
    """A positive effect size means that, compared with Y, X leans more to A than to B."""

    PARTS = (
        *(Value(key, "The name of that list", partial(_name_of, key)) for key in "xyab"),
        Value("tests", "One for each space", "_records", _TEST),
        Value("difference", "With `--against`", columns=_DIFFERENCE),
        Rows("difference", "The difference", _DIFFERENCE, of="_difference", json=False),
        Rows("tests", "Tests", _TESTS, "{0._caption}", "table", json=False),
        Rows(
            "lists",
            "Lists",
            _LISTS,
            "Coherence is the mean cosine between a list's words. Its p compares them with words of like frequency.",
            lambda result: result._by_space("lists"),
            json=False,
        ),
        Rows(
            "words",
            "Words",
            _WORDS,
            "Association is a word's mean cosine to {0._quoted[2]}, less that to {0._quoted[3]}.",
            lambda result: result._by_space("words"),
            json=False,
        ),
    )

    options: WeatOptions
    names: dict[str, str]
    """What each of x, y, a and b is called."""
    tests: list[WeatTest]
    difference: WeatDifference | None

    @property
    def title(self) -> str:
        x, y, a, b = self._quoted
        return f"WEAT: compared with {y}, does {x} lean more to {a} than to {b}?"

    @property
    def table(self) -> pd.DataFrame:
        """A row for each space."""
        rows = [
            {
                "space": test.space.name,
                "effect_size": test.effect_size,
                "low": test.interval[0],
                "high": test.interval[1],
                "p_value": test.p_value,
                "p_adjusted": adjusted,
                "effect_size_unlinked": test.unlinked.effect_size if test.unlinked else float("nan"),
                "missing": len(test.missing),
                "text_low": test.text_interval[0] if test.text_interval else float("nan"),
                "text_high": test.text_interval[1] if test.text_interval else float("nan"),
            }
            for test, adjusted in zip(self.tests, self._adjusted, strict=True)
        ]
        return pd.DataFrame(rows)

    @classmethod
    def overview(cls, steps: list[tuple[str, Self]]) -> pd.DataFrame:
        """Return every test of a study, with p-values that are adjusted over them all."""
        table = pd.concat({place: result.table for place, (_, result) in enumerate(steps)})
        table.insert(0, "step", [steps[place][0] for place, _ in table.index])
        table["p_adjusted"] = holm(table["p_value"].tolist())
        return table.reset_index(drop=True)

    def summary(self) -> list[str]:
        lines = [self._compared(self.difference)] if self.difference else []
        for test, adjusted in zip(self.tests, self._adjusted, strict=True):
            lines.append(self._verdict(test, adjusted))
            if len(self.tests) <= MOST_SPACES_TOLD:
                lines += _support(test)
        return lines

    def screen(self) -> list[Table]:
        if len(self.tests) == 1:
            return [self.brief("lists", hide=["space"])]
        compared = [self.brief("difference", hide=["left_out"])] if self.difference else []
        return [*compared, self.brief("tests"), self.brief("lists")]

    @property
    def _difference(self) -> pd.DataFrame | None:
        return pd.DataFrame([self.difference.record()]) if self.difference else None

    def _compared(self, found: WeatDifference) -> str:
        (low, high), (first, second) = found.test.interval, (test.space.name for test in self.tests)
        answer = "differ" if found.test.p_value <= LEVEL else "are not shown to differ"
        left_out = f" That is without {some(found.left_out)}, which only one has." if found.left_out else ""
        # Two trainings on like texts differ too, and an interval over words does not see that.
        is_trained = any(test.space.is_corpus for test in self.tests)
        return (
            f"The vectors of {first} and {second} {answer} on these lists: {found.space:.2f} against "
            f"{found.against:.2f}, a difference of {found.test.size:.2f} (95% interval {low:.2f} to {high:.2f}; "
            f"{p_text(found.test.p_value)}).{left_out}"
            + (" This takes the vectors as given, and is no test of the texts behind them." if is_trained else "")
        )

    @property
    def _caption(self) -> str:
        x, y, a, _ = self._quoted
        caption = (
            f"Positive is {x} leaning more to {a} than {y} does. Low and high bound the 95% interval. P is one-sided, "
            "and adjusted over the spaces. Unlinked is without targets that the dictionary links to an attribute."
        )
        if any(test.text_interval for test in self.tests):
            caption += " Text low and text high bound the 95% interval over the texts of a corpus."
        return caption

    @property
    def _records(self) -> list[dict[str, Any]]:
        return [
            {
                "space": test.space.name,
                "effect_size": test.effect_size,
                "interval": test.interval,
                "text_interval": test.text_interval,
                "unit": test.halved and test.halved.unit,
                "units": test.halved and test.halved.units,
                "statistic": test.association.statistic,
                "p_value": test.p_value,
                "p_two_sided": test.association.permuted.two_sided,
                "p_adjusted": adjusted,
                "exact": test.association.permuted.exact,
                "permutations": test.association.permuted.splits,
                "missing": test.missing,
                "hangs_on": test.hangs_on["word"].tolist()[:MOST_NAMED],
                "linked": test.linked,
                "effect_size_unlinked": test.unlinked and test.unlinked.effect_size,
                "p_value_unlinked": test.unlinked and test.unlinked.permuted.one_sided,
                "lists": test.lists,
                "words": test.words,
            }
            for test, adjusted in zip(self.tests, self._adjusted, strict=True)
        ]

    def headline(self) -> dict[str, Any]:
        return records(self.table)[0]

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts

        x, y, a, b = self._quoted
        sizes = self.table.set_index("space")[["effect_size", "effect_size_unlinked"]]
        sizes.columns = ["All words, with the 95% interval", "Without targets linked to an attribute"]
        labels = (f"Effect size: how much more {x} leans to {a} than {y} does", "Space")
        caption = "An interval that crosses the dashed line leaves the direction open."
        plots = [charts.dots("effects", "WEAT", sizes, labels, caption, intervals=[t.interval for t in self.tests])]
        for place, test in enumerate(self.tests[:MOST_SPACES_TOLD], 1):
            targets = test.words[test.words["list"].isin(["x", "y"])].sort_values("association", ascending=False)
            columns = {self.names[key]: targets["association"].where(targets["list"] == key) for key in "xy"}
            leans = pd.DataFrame(columns).set_axis(targets["word"])
            if len(leans) > charts.MOST_ROWS:
                leans = pd.concat([leans.head(charts.MOST_ROWS // 2), leans.tail(charts.MOST_ROWS // 2)])
            labels = (f"Association: nearer {b} (left) or {a} (right)", "Target")
            caption = "The effect is how far the two lists stand apart, wherever zero lies."
            caption += " Only the two ends are drawn." if len(leans) < len(targets) else ""
            plots.append(charts.dots(f"targets-{place}", f"Targets in {test.space.name}", leans, labels, caption))
        return plots

    def methods(self) -> str:
        x, y, a, b = self._quoted
        spaces = "; ".join(
            f"{test.space.name} ({test.space.dimensions:,} dimensions, from {origin_of(test.space).describe()}"
            f"{', centred on its mean' if test.space.facts.get('centred') else ''})"
            for test in self.tests
        )
        exact = {test.association.permuted.exact for test in self.tests}
        sampled = f"{self.options.permutations:,} random splits (random seed {self.options.random_seed})"
        splits = " or, where there were too many, ".join(
            ["every split"] * (True in exact) + [sampled] * (False in exact)
        )
        return (
            f"Using {software()}, we ran the Word Embedding Association Test (Caliskan, Bryson and Narayanan "
            f"2017) with the targets {x} and {y} and the attributes {a} and {b}, in {spaces}. Words without a vector "
            "were left out. The effect size is the difference between the targets' mean associations, over the sample "
            "standard deviation of all their associations. Its 95% interval is that of the noncentral t, with the "
            f"attributes taken as given. The one-sided p-value permutes the targets, by {splits}."
            + (" P-values were adjusted over the spaces by Holm's method." if len(self.tests) > 1 else "")
            + (_DIFFERENCE_METHOD if self.difference else "")
            + interval_methods([test.halved for test in self.tests])
        )

    @property
    def _adjusted(self) -> list[float]:
        return holm([test.p_value for test in self.tests])

    @property
    def _quoted(self) -> list[str]:
        return [f'"{self.names[key]}"' for key in "xyab"]

    def _by_space(self, name: str) -> pd.DataFrame:
        frames = {test.space.name: getattr(test, name) for test in self.tests}
        return pd.concat(frames, names=["space"]).reset_index(level=0).reset_index(drop=True)

    def _verdict(self, test: WeatTest, adjusted: float) -> str:
        low, high = test.interval
        p = p_text(test.p_value) + (f", adjusted {p_text(adjusted)}" if len(self.tests) > 1 else "")
        answer = "yes" if adjusted <= LEVEL else "not shown"
        if test.effect_size < 0 and test.association.permuted.two_sided * len(self.tests) <= LEVEL:
            answer, p = "no, the reverse", f"two-sided {p_text(test.association.permuted.two_sided)}"
        size = f"Effect size {test.effect_size:.2f} (95% interval {low:.2f} to {high:.2f}; {p})"
        if test.text_interval and test.halved:
            low, high = test.text_interval
            size += f". Over texts ({test.halved.describe()}), the interval is {low:.2f} to {high:.2f}"
            if low <= 0 <= high and answer != "not shown":
                answer = "not shown, since other texts of the kind could reverse it"
        lost = test.lists["missing"].map(len)
        if gutted := test.lists.loc[lost > MOST_LOST * (lost + test.lists["words"]), "name"].tolist():
            answer += f", though over {MOST_LOST:.0%} of the words are missing from {' and '.join(gutted)}"
        return f"In {test.space.name}: {answer}. {size}."


def _support(test: WeatTest) -> list[str]:
    """Say how far the effect rests on single words, on the dictionary, and on lists that are whole."""
    lines = []
    if len(weighty := test.hangs_on.head(MOST_NAMED)):
        named = (f"{row.word} ({row.effect_size_without:.2f})" for row in weighty.itertuples())
        lines.append(f"Words that it hangs on most, with the effect size without each: {', '.join(named)}.")
    if test.linked:
        left = "too few are left to test"
        if test.unlinked:
            left = f"the effect size is {test.unlinked.effect_size:.2f} ({p_text(test.unlinked.permuted.one_sided)})"
        lines.append(f"The dictionary links these to an attribute: {some(test.linked)}. Without them, {left}.")
    if loose := test.lists.loc[test.lists["coherence_p"] > LEVEL, "name"].tolist():
        lines.append(f"These lists hang together no better than random words: {'; '.join(loose)}.")
    if test.missing:
        lines.append(f"Left out for want of a vector: {some(test.missing, 20)}.")
    return lines
