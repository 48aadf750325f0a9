"""One field in two spaces."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield.analysis.change import leaning
from lexfield.analysis.ranks import lists
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.loaders.source import origin_of
from lexfield.options.compare import CompareOptions
from lexfield.reports.tables import Table, records
from lexfield.results import base

if TYPE_CHECKING:
    from lexfield.reports.canvas import Plot

LEAST_LEAN = 3


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(base.Result):
    """`words` has the words that both spaces rank, with `rank` in the first and `against_rank` in the second."""

    options: CompareOptions
    space: SpaceRecord
    against: SpaceRecord
    seeds: list[Seed]
    top: int
    overlap: float
    spearman: float
    words: pd.DataFrame

    @property
    def title(self) -> str:
        return f"Field of {base.seed_names(self.seeds, 4)} in {self.space.name} and {self.against.name}"

    @property
    def lists(self) -> dict[str, list[str]]:
        words = self.words.sort_values("word")
        ranks = words["against_rank"].to_numpy(), words["rank"].to_numpy()
        high, *_ = lists(*ranks, self.options.show).values()
        found = {"high_in_both": words["word"].iloc[high].tolist()}
        for name, own, other in (("lean_to_space", "", "against_"), ("lean_to_against", "against_", "")):
            by_walk = leaning(words[f"{own}rank"], words[f"{other}rank"], self.top)
            by_cosine = leaning(words[f"{own}cosine_rank"], words[f"{other}cosine_rank"], self.top)
            leans = np.minimum(by_walk, by_cosine)
            chosen = (
                (leans >= LEAST_LEAN) & (words[f"{own}rank"] <= self.top) & ~words["word"].isin(found["high_in_both"])
            )
            order = np.argsort(-leans[chosen], kind="stable")[: self.options.show]
            found[name] = words.loc[chosen, "word"].iloc[order].tolist()
        return found

    def summary(self) -> list[str]:
        return [
            base.seed_line(self.seeds),
            f"Among the {len(self.words):,} words that both spaces have, their top {self.top:,} share "
            f"{round(self.overlap * self.top):,} (overlap {self.overlap:.2f}). The whole rankings correlate at "
            f"{self.spearman:.2f} (Spearman).",
            f"A word leans to a space only if it ranks {LEAST_LEAN} times as high there, both in the walk and by its "
            "cosine to the seeds.",
            self._caution(),
        ]

    def _caution(self) -> str:
        caution = "Two spaces trained apart always differ, even on halves of one text, so these lists are not a test."
        if not all(origin_of(record).trained_on() for record in (self.space, self.against)):
            return caution
        if self.space.series and self.space.series == self.against.series:
            return f"{caution} `timeline` tests change in this series, and `groups` tests groups in one space."
        return f"{caution} For a test, load all of the texts as one space with their metadata, and run `groups`."

    def screen(self) -> list[Table]:
        by_word = self.words.set_index("word")
        columns: dict[str, list[str]] = {}
        for title, words in zip(self._titles, self.lists.values(), strict=True):
            padding = " " * len(columns)
            columns[title + padding] = words
            columns["ranks" + padding] = [f"{by_word.at[w, 'rank']}/{by_word.at[w, 'against_rank']}" for w in words]
        caption = f"Ranks are in {self.space.name}, then in {self.against.name}; 1 is nearest."
        return [Table("lists", "", base.side_by_side(columns), caption, verbatim=True)]

    def tables(self) -> list[Table]:
        caption = f"Rank and score are in {self.space.name}; against is {self.against.name}."
        return [
            Table("words", "Every shared word", self.words, caption),
            Table("lists", "The three lists", base.side_by_side(self.lists), caption),
        ]

    def data(self) -> dict[str, Any]:
        return {
            "space": self.space.name,
            "against": self.against.name,
            "engine": "sparse",
            "top": self.top,
            "vocabulary": len(self.words),
            "seeds": base.seed_records(self.seeds),
            "metrics": self.headline(),
            **self.lists,
            "words": records(self.words),
        }

    def headline(self) -> dict[str, Any]:
        return {"overlap": self.overlap, "spearman": self.spearman}

    def plots(self) -> "list[Plot]":
        from lexfield.reports import scatter

        ranks = self.words.set_index("word")[["rank", "against_rank"]]
        ranks.columns = [
            f"Rank in {self.space.name}",
            f"Rank in {self.against.name} "[: None if self.space == self.against else -1],
        ]
        caption = f"Each point is a word. Those above the diagonal are closer to the seeds in {self.space.name}."
        return [
            scatter.rank_plot(
                self.title, ranks, dict(zip(self._titles, self.lists.values(), strict=True)), self.top, caption
            )
        ]

    def methods(self) -> str:
        return (
            f"{base.walk_methods(self.seeds, 'two neighbour graphs')} {base.space_methods(self.space)} "
            f"{base.space_methods(self.against)} We ranked the {len(self.words):,} words that both have, and report "
            f"the share of the top {self.top:,} that they have in common. The difference was not tested."
        )

    @property
    def _titles(self) -> tuple[str, str, str]:
        return "High in both", f"Lean to {self.space.name}", f"Lean to {self.against.name}"
