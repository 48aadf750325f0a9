"""The words that stand near some others, with no groups: a corpus linguist's first question."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield.columns import LINK, LINK_EVIDENCE, WORD, Column
from lexfield.corpus.collocates import FEWEST_SOURCES, Collocates
from lexfield.corpus.concordance import Line, Spread, sample, spread
from lexfield.corpus.findings import LINES, GroupCounts
from lexfield.corpus.fixed_phrases import FEWEST_NAMED
from lexfield.corpus.grouping import as_one
from lexfield.corpus.periods import seeds_in, spaces_named
from lexfield.corpus.reading import texts_of
from lexfield.errors import some
from lexfield.features.groups import wording
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.seeds import Seed
from lexfield.library import Library
from lexfield.options.text_options import CollocatesOptions
from lexfield.output.collocate_text import TOLD, restrictions
from lexfield.output.parts import CITED, EVIDENCE, EXCEPT, ONE_SPACE, SEEDS, SERIES, UNIT, Rows, Value, with_lines
from lexfield.output.phrasing import seed_names, software
from lexfield.output.result import Result
from lexfield.output.tables import Table

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

_COLUMNS = (
    WORD,
    Column(
        "count",
        "Its uses within six words of a seed",
        heading="count",
        lines=lambda result, row, _: result.lines_options(row["word"]),
    ),
    Column("log_dice", "14 + log2(2 count / (the seeds' uses + its own))", heading="logDice"),
    Column("units", "How many have it there"),
    Column("total", "All of its own uses"),
    LINK,
    LINK_EVIDENCE,
    Column("phrase", "For the first `--show`, a phrase behind over half of the count", "screen", "mostly with"),
    Column("top_unit", "Likewise a unit", "screen", "mostly in"),
)
_CAPTION = (
    "The count is of uses within six words. LogDice is about 14 for words that are never apart, and 1 less is half as "
    "often together. Units says how many {0._units} have the pair."
)


@dataclass(frozen=True, eq=False, repr=False)
class CollocateList(Result):
    """`words` has every collocate that is used often and widely enough, the strongest first."""

    PARTS = (
        ONE_SPACE,
        SERIES,
        SEEDS,
        Value("where", "The conditions on documents", "options.where"),
        EXCEPT,
        UNIT,
        Value("uses", "Of the seeds"),
        Rows("words", "Collocates", (*_COLUMNS, CITED), _CAPTION, lambda result: with_lines(result, result.words)),
        EVIDENCE,
    )

    options: CollocatesOptions
    seeds: list[Seed]
    searched: list[str]
    unit: str | None
    spread: Spread
    words: pd.DataFrame
    evidence: dict[str, list[Line]]

    @property
    def title(self) -> str:
        return f"Collocates of {seed_names(self.seeds)} in {self.options.series or self.options.space}{self._limits}"

    @property
    def uses(self) -> int:
        return self.spread.uses

    def lines_options(self, word: str | None = None) -> dict[str, Any]:
        """Return the options of `lines` that repeat a word's count or, with no word, the seeds' uses."""
        options = self.options
        source = {"series": options.series} if options.series else {"space": options.space}
        words = {"words": [word], "near": self.searched} if word else {"words": self.searched}
        return words | source | {"where": list(options.where), "except_": options.excepted}

    def summary(self) -> list[str]:
        uses = f"{seed_names(self.seeds)} {'has' if len(self.seeds) == 1 else 'have'} {self.spread.describe()}."
        if self.words.empty:
            return [f"No content word stands near often enough: that takes {self._needs}.", uses]
        first = self.words.head(min(TOLD, self.options.show))
        return [
            f"The strongest of {len(self.words):,}: {some(first['word'], TOLD)}.",
            f"In all, {uses}",
            *wording.sense_lines(self.seeds),
            *wording.link_lines(self.words.head(self.options.show), self.seeds),
        ]

    def screen(self) -> list[Table]:
        return [self.brief("words", self.words.head(self.options.show))]

    def headline(self) -> dict[str, Any]:
        return {"uses": self.uses, "collocates": len(self.words), "strongest": self.words["word"][:5].tolist()}

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts

        if (shown := self.words.head(self.options.show)).empty:
            return []
        labels = [f"{word} ({count:,})" for word, count in zip(shown["word"], shown["count"], strict=True)]
        values = pd.DataFrame({"logDice": shown["log_dice"].to_numpy()}, labels)
        axes = ("LogDice (1 more is twice as often together)", "Word, with its count")
        caption = f"The strongest collocates{self._limits}."
        return [charts.dots("collocates", self.title, values, axes, caption, line=None)]

    def methods(self) -> str:
        return (
            f"Using {software()}, we counted the content words, as lemmas, within six words of the {self.uses:,} uses "
            f"of {seed_names(self.seeds, 50)}{self._limits}, and in the same passage. A word needed {self._needs}. We "
            "ranked them by logDice (Rychlý 2008)."
        )

    @property
    def _limits(self) -> str:
        return restrictions(self.options.where, self.options.excepted)

    @property
    def _units(self) -> str:
        return "documents" if self.unit in (None, "document") else f"values of {self.unit}"

    @property
    def _needs(self) -> str:
        return f"{FEWEST_NAMED} uses there, in {FEWEST_SOURCES} {self._units}, or in half if there are under five"


def collocates(library: Library, options: CollocatesOptions) -> CollocateList:
    pairings = spaces_named(library, options.space, options.series, options.wordnet)
    pairing, texts = pairings[-1], texts_of(library, pairings, options.corpus, bool(options.series))
    searched, seeds = seeds_in(texts, pairing, list(options.words), skip_missing=None)
    design = as_one(texts, options.unit, options.where)
    near, chosen = Collocates.of(texts, pairing.wordnet, searched, options.excepted), design.group >= 0
    ranked, links = near.strongest(design.unit, chosen), Links(pairing, seeds)
    tokens = [texts.words[number] for number in ranked["number"]]
    words = pd.DataFrame(
        {
            "word": pd.Series([token.id for token in tokens], dtype=object),
            "count": ranked["count"],
            "log_dice": ranked["score"],
            "units": ranked["units"],
            "total": near.totals(chosen)[ranked["number"].to_numpy()],
        }
    )
    tied = [links.of(token) or (None, None) for token in tokens]
    words = words.join(pd.DataFrame(tied, columns=["link", "link_evidence"], dtype=object))
    shown = [near.uses(number, chosen) for number in ranked["number"][: options.show]]
    words["phrase"] = pd.Series([near.phrase_behind(uses) for uses in shown], dtype=object)
    words["top_unit"] = pd.Series([GroupCounts(near, design).unit_behind(uses) for uses in shown], dtype=object)
    evidence = {
        word: sample(texts, uses, LINES, earliest=False) for word, uses in zip(words["word"], shown, strict=False)
    }
    assert near.seeds is not None
    own = near.seeds.take(np.asarray(chosen[texts.document_at(near.seeds.first)]))
    return CollocateList(options, seeds, searched, design.unit_name, spread(texts, own, chosen), words, evidence)
