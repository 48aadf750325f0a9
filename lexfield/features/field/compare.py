"""One field in two spaces."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield.analysis.change import leaning, shared_ranks, shared_top
from lexfield.analysis.ranks import lists, rank
from lexfield.columns import WORD, Column
from lexfield.errors import InputError
from lexfield.features.field.compare_wordnets import WordnetComparison, against, compare_wordnets
from lexfield.lexicon.fields.across_spaces import embedding_scores, expanded_in_all, meet_by_text, walks_in_common
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.matching import resolve
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.library import Library
from lexfield.loaders.lists.word_lists import given_seeds
from lexfield.notes import collecting, note
from lexfield.options.field_options import CompareOptions
from lexfield.output.parts import ENGINE, SEEDS, SPACE, Rows, Value
from lexfield.output.phrasing import seed_line, seed_names, side_by_side, space_methods, walk_methods
from lexfield.output.result import Result
from lexfield.output.tables import Table

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

LEAST_LEAN = 3
_CAPTION = "Rank and score are in {0.space.name}; against is {0.against.name}."
_METRICS = (
    Column("overlap", "The share of the top that the spaces have in common"),
    Column("spearman", "The correlation of their whole rankings"),
)
_LISTS = (
    Column("high_in_both", "The words that both spaces rank high"),
    Column("lean_to_space", "Those that the first favours"),
    Column("lean_to_against", "Those that the other favours"),
)
_MEASURES = (
    Column("rank", "By the walk, among the shared words. 1 is nearest"),
    Column("score", "Personalized PageRank"),
    Column("cosine", "Its mean cosine to the seeds"),
    Column("cosine_rank", "Its rank by that"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    """`words` has the words that both spaces rank, with `rank` in the first and `against_rank` in the second."""

    PARTS = (
        SPACE,
        Value("against", "The other space's name", "against.name"),
        ENGINE,
        Value("top", "How many of the nearest words are compared"),
        Value("vocabulary", "How many words both spaces rank", lambda result: len(result.words)),
        SEEDS,
        Value("metrics", "How far the spaces agree", lambda result: result.headline(), _METRICS),
        *(Value(column.key, column.meaning) for column in _LISTS),
        Rows("lists", "The three lists", _LISTS, _CAPTION, lambda own: side_by_side(own.lists.items()), json=False),
        Rows("words", "Every shared word", (WORD, *_MEASURES, *against(_MEASURES)), _CAPTION),
    )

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
        return f"Field of {seed_names(self.seeds, 4)} in {self.space.name} and {self.against.name}"

    @property
    def high_in_both(self) -> list[str]:
        return self.lists["high_in_both"]

    @property
    def lean_to_space(self) -> list[str]:
        return self.lists["lean_to_space"]

    @property
    def lean_to_against(self) -> list[str]:
        return self.lists["lean_to_against"]

    @cached_property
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
            seed_line(self.seeds),
            f"Among the {len(self.words):,} words that both spaces have, their top {self.top:,} share "
            f"{round(self.overlap * self.top):,} (overlap {self.overlap:.2f}). The whole rankings correlate at "
            f"{self.spearman:.2f} (Spearman).",
            f"A word leans to a space only if it ranks {LEAST_LEAN} times as high there, both in the walk and by its "
            "cosine to the seeds.",
            self._caution(),
        ]

    def _caution(self) -> str:
        caution = "Two spaces trained apart always differ, even on halves of one text, so these lists are not a test."
        if not all(record.is_corpus for record in (self.space, self.against)):
            return caution
        if self.space.series and self.space.series == self.against.series:
            return f"{caution} `timeline` tests change in this series, and `groups` tests groups in one space."
        return f"{caution} For a test, load all of the texts as one space with their metadata, and run `groups`."

    def screen(self) -> list[Table]:
        by_word = self.words.set_index("word")
        columns = []
        for title, words in zip(self._titles, self.lists.values(), strict=True):
            walk, cosine = (
                [f"{by_word.at[word, key]}/{by_word.at[word, f'against_{key}']}" for word in words]
                for key in ("rank", "cosine_rank")
            )
            columns += [(title, words), ("walk", walk), ("cosine", cosine)]
        caption = f"Ranks by the walk and by cosine, in {self.space.name} and then {self.against.name}. 1 is nearest."
        return [Table("lists", "", side_by_side(columns), caption)]

    def headline(self) -> dict[str, Any]:
        return {"overlap": self.overlap, "spearman": self.spearman}

    def plots(self) -> "list[Plot]":
        from lexfield.output import scatter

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
            f"{walk_methods(self.seeds, 'two neighbour graphs')} {space_methods(self.space)} "
            f"{space_methods(self.against)} We ranked the {len(self.words):,} words that both have, and report "
            f"the share of the top {self.top:,} that they have in common. The difference was not tested."
        )

    @property
    def _titles(self) -> tuple[str, str, str]:
        return "High in both", f"Lean to {self.space.name}", f"Lean to {self.against.name}"


def compare(library: Library, options: CompareOptions) -> Comparison | WordnetComparison:
    if options.against_wordnet:
        return compare_wordnets(library, options)
    given = given_seeds(options)
    pair = [library.pairing(name, options.wordnet) for name in (options.space, str(options.against))]
    given = expanded_in_all(pair, given)
    for pairing in pair:
        # Only the walks below say how the seeds were read, since only those are measured.
        with collecting() as trial:
            resolve(pairing, given, options.skip_missing, function_words=True, case=options.case)
        note(*trial.notes)
    walks = walks_in_common(pair, given, options.case)
    by_text = meet_by_text(pair)
    first, second = (embedding_scores(each, by_text) for each in walks)
    ranks = shared_ranks(first, second)
    if len(ranks) < 2:
        raise InputError(f"{options.space!r} and {options.against!r} share {len(ranks)} words, too few to compare.")
    words = pd.DataFrame({"rank": ranks[0], "against_rank": ranks[1], "score": first, "against_score": second}).dropna()
    for prefix, each in zip(("", "against_"), walks, strict=True):
        words[f"{prefix}cosine"] = _cosines(each, by_text)
        words[f"{prefix}cosine_rank"] = rank(words[f"{prefix}cosine"].to_numpy())
    return Comparison(
        options=options,
        space=pair[0].space.record,
        against=pair[1].space.record,
        seeds=walks[0].seeds,
        top=min(options.top, len(ranks)),
        overlap=shared_top(first, second, options.top) or 0.0,
        spearman=float(np.corrcoef(ranks[0], ranks[1])[0, 1]),
        words=words.astype({"rank": int, "against_rank": int}).rename_axis("word").sort_values("rank").reset_index(),
    )


def _cosines(walks: Walks, by_text: bool) -> pd.Series:
    """Return each word's mean cosine to the seeds. Unlike a walk, it does not hang on who just makes a list of 50."""
    space = walks.pairing.space
    centre = np.mean([space.vector(seed.word) for seed in walks.seeds if seed.word], axis=0, dtype=float)
    # Unlike a matrix product, this has the same last digits on any number of cores.
    cosines = pd.Series(np.einsum("ij,j->i", space.vectors[walks.rows], centre), walks.words)
    return cosines.groupby([space.texts[row] for row in walks.rows]).max() if by_text else cosines
