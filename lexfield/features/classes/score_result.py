"""How often a dictionary's categories occur in each document, and in groups of documents."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield.columns import HIGH, LOW, WORD, Column
from lexfield.errors import some
from lexfield.options.list_options import ScoreOptions
from lexfield.output.parts import BY, UNIT, Rows, Value
from lexfield.output.phrasing import software
from lexfield.output.result import Result
from lexfield.output.tables import Table

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

TOLD = 8
"""The categories that the summary describes, the commonest first."""
MOST_GROUPS = 20
_RATES = ("rate", "low", "high", "score_rate", "score_low", "score_high")
_CATEGORY = Column("category", "Of the dictionary")
_HITS = Column("hits", "How often its entries occur")
_WORDS = Column("words", "How many the text has", "files")
DOCUMENT_COLUMNS = (
    Column("document", "The document's name"),
    _CATEGORY,
    _HITS,
    _WORDS,
    Column("rate", "Hits divided by words"),
    Column("score", "For a weighted list, the sum of the hits' weights"),
    Column("score_rate", "That divided by words"),
)
_MEANS = (
    Column("group", "A value of `--by`, or `all`"),
    _CATEGORY,
    Column("documents", "How many have any word"),
    Column("units", "How many units those are"),
    _HITS,
    _WORDS,
    Column("rate", "The mean over units of hits divided by words"),
    LOW,
    HIGH,
    Column("score_rate", "For a weighted list, the same of the hits' weights"),
    Column("score_low", "The low end of its 95% interval"),
    Column("score_high", "Its high end"),
)
_TOP_WORDS = (
    _CATEGORY,
    WORD,
    _HITS,
    Column("share", "Of the category's hits"),
    Column("document", "Where the line is from", "files"),
    Column("line", "One of the word's uses, drawn at random"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Scores(Result):
    """`documents` has a row for each document and category, and `means` for each group and category.

    A rate is hits divided by words. `top_words` has the words that supply most of each category's hits.
    """

    PARTS = (
        Value("corpus", "Its name"),
        BY,
        UNIT,
        Value("inflected", "Whether the entries' inflections counted"),
        Rows("means", "Mean rates", _MEANS, "Rates are hits divided by words. {0._means_caption}"),
        Rows(
            "top_words",
            "Which words supply the hits?",
            _TOP_WORDS,
            "The share is of the category's hits. Each line is one of the word's uses, drawn at random.",
        ),
        Rows(
            "documents",
            "Documents",
            DOCUMENT_COLUMNS,
            "The rate is hits divided by words.",
            others="The document's metadata. One with a name from above gets `metadata_` before it",
        ),
    )

    options: ScoreOptions
    corpus: str
    documents: pd.DataFrame
    means: pd.DataFrame
    top_words: pd.DataFrame
    unit: str
    inflected: bool
    weighted: bool
    one_entry: bool
    """Whether each word counted only for its most exact entry, as in LIWC."""
    in_order: bool
    """Whether the groups are points on a scale, such as years."""

    @property
    def title(self) -> str:
        return f"How often {self.corpus} uses {self._dictionary}"

    @property
    def hits(self) -> dict[str, int]:
        """Each category's hits in the whole corpus."""
        return dict(self.documents.groupby("category", sort=False)["hits"].sum().items())

    def summary(self) -> list[str]:
        hits = self.hits
        once = self.documents[:: len(hits)]
        words = int(once["words"].sum())
        lines = [f"Counted {self._matching} in {len(once):,} documents, which have {words:,} words."]
        found = sorted(filter(hits.get, hits), key=hits.__getitem__, reverse=True)
        for name in found[:TOLD]:
            top = self.top_words[self.top_words["category"] == name][:3]
            told = ", ".join(f"{word} {share:.0%}" for word, share in zip(top["word"], top["share"], strict=True))
            lines.append(f"{name}: {hits[name]:,} hits, {10_000 * hits[name] / words:,.1f} per 10,000 words ({told}).")
            lines += self._most(name)
        if absent := [name for name in hits if not hits[name]]:
            lines.append(f"No hits: {some(absent)}.")
        return lines

    def _most(self, category: str) -> list[str]:
        """Name the groups with the highest rates, where there are too many to see that at a glance."""
        if not self._is_ranking:
            return []
        first = self._shown_means[self._shown_means["category"] == category][:5]
        each = (f"{row.group} ({row.rate:,.1f}, from {row.hits:,} hits)" for row in first.itertuples())
        return [f"Highest by {self.options.by}: {'; '.join(each)}."]

    @property
    def _is_ranking(self) -> bool:
        return not self.in_order and self.means["group"].nunique() > MOST_GROUPS

    @property
    def _shown_means(self) -> pd.DataFrame:
        """The means per 10,000 words. Of many groups that have no order of their own, each category's highest."""
        if not self._is_ranking:
            return self._scaled
        ranked = self._scaled.sort_values("rate", ascending=False, kind="stable").groupby("category", sort=False)
        return pd.concat([ranked.get_group(name).head(MOST_GROUPS) for name in self.hits])

    def screen(self) -> list[Table]:
        is_idle = {"group": not self.options.by, "units": self.unit == "document", "category": len(self.hits) == 1}
        means = self.brief("means", self._shown_means, [key for key in is_idle if is_idle[key]])
        top = self.top_words.groupby("category", sort=False).head(max(3, 30 // len(self.hits)))
        top = top.assign(line=[_middle(line, word) for line, word in zip(top["line"], top["word"], strict=True)])
        return [
            replace(means, title="Means per 10,000 words", caption=self._shown_caption),
            replace(self.brief("top_words", top), caption="--table documents gives every document's counts."),
        ]

    def headline(self) -> dict[str, Any]:
        return {"categories": len(self.hits), "hits": sum(self.hits.values())}

    def plots(self) -> "list[Plot]":
        from lexfield.output.charts import rates

        hits, means = self.hits, self._shown_means
        # Where not every category can be drawn, the commonest are.
        order = sorted(hits, key=hits.__getitem__, reverse=True)
        measures = {"rates": ("Hits", _RATES[:3])} | ({"scores": ("Score", _RATES[3:])} if self.weighted else {})
        return [
            rates(
                name,
                "How often the listed words occur" + f", by {self.options.by}" * bool(self.options.by),
                means[["category", "group", *columns]].set_axis(["category", "group", "mean", "low", "high"], axis=1),
                order,
                (self.options.by, f"{label} per 10,000 words"),
                f"{self.title}. {self._shown_caption}",
                self.in_order,
            )
            for name, (label, columns) in measures.items()
        ]

    def methods(self) -> str:
        weights = " A document's score is the sum of its hits' weights." if self.weighted else ""
        one_entry = " A word counted only for its own entry, or else its longest pattern." if self.one_entry else ""
        return (
            f"Using {software()}, we counted {self._dictionary} ({self._matching}, in any letter case) in each "
            f"document of {self.corpus}. Within a category a word counted once, and a phrase once for all of its "
            f"words.{one_entry} Rates are hits divided by words.{weights} Means are over the rates of each "
            f"{self.unit}, with 95% intervals from Student's t."
        )

    @property
    def _dictionary(self) -> str:
        source = self.options.dictionary
        return source.name if isinstance(source, Path) else "a list of words"

    @property
    def _matching(self) -> str:
        return "the words and their inflections" if self.inflected else "the words as they are written"

    @property
    def _means_caption(self) -> str:
        return f"Each {self.unit} counts once, and low to high is the 95% interval."

    @property
    def _shown_caption(self) -> str:
        highest = f" These are the highest {MOST_GROUPS} of {self.means['group'].nunique():,}; CSV has them all."
        return self._means_caption + highest * self._is_ranking

    @property
    def _scaled(self) -> pd.DataFrame:
        return self.means.assign(**{name: 10_000 * self.means[name] for name in _RATES if name in self.means})


def _middle(line: str, word: str, margin: int = 22) -> str:
    """Cut a line down to what a terminal has room for, round its word."""
    places = [found.start() for found in re.finditer(re.escape(word.split()[0]), line, re.IGNORECASE)]
    start = min(places, key=lambda place: abs(place - len(line) // 2), default=len(line) // 2)
    return line[max(start - margin + len(word) // 2, 0) :][: 2 * margin]
