"""How far a field's verdicts depend on the wordnet."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield.analysis.ranks import rank
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.options.compare import CompareOptions
from lexfield.reports.tables import Table, records
from lexfield.results import base
from lexfield.results.wordnets import wordnet_methods

if TYPE_CHECKING:
    from lexfield.reports.canvas import Plot

_VERDICTS = (
    "Definitional and glossed words have a link. Borderline ones have none but are close in the dictionary, and "
    "unlisted ones are not in it."
)


@dataclass(frozen=True, eq=False, repr=False)
class WordnetComparison(base.Result):
    """`words` has the embedding's nearest words with each wordnet's verdict, and `changed` those that differ."""

    options: CompareOptions
    space: SpaceRecord
    wordnets: tuple[WordnetRecord, WordnetRecord]
    seeds: tuple[list[Seed], list[Seed]]
    covered: tuple[int, int]
    """How many of the space's words each wordnet has."""
    impossible: tuple[list[str], list[str]]
    """The links that each cannot give."""
    scores: pd.DataFrame
    """Each wordnet's score for the words that both have."""
    words: pd.DataFrame

    @property
    def title(self) -> str:
        return f"Field of {base.seed_names(self.seeds[0])} in {self.space.name}, under {' and '.join(self._names)}"

    @property
    def top(self) -> int:
        return min(self.options.top, len(self.scores))

    @property
    def changed(self) -> pd.DataFrame:
        return self.words[self.words["verdict"] != self.words["against_verdict"]]

    @property
    def shared_top(self) -> int:
        """How many words are in both wordnets' top. A word that a walk never reaches is in no top."""
        return int(((self._ranks <= self.top) & (self.scores > 0)).all(axis=1).sum())

    @property
    def spearman(self) -> float | None:
        varies = (self.scores.nunique() > 1).all()
        return float(self.scores["first"].corr(self.scores["second"], method="spearman")) if varies else None

    def summary(self) -> list[str]:
        first, second = self._names
        explained = [int(self.words[column].notna().sum()) for column in ("link", "against_link")]
        lines = [
            f"The verdict changes for {len(self.changed):,} of the {len(self.words):,} nearest words. {first} explains "
            f"{explained[0]:,} of them, and {second} {explained[1]:,}.",
            f"Of the space's {self.space.size:,} words, {first} has {self.covered[0]:,} and {second} "
            f"{self.covered[1]:,}.",
        ]
        # A dictionary without relations cannot give `near`, and has no top of its own either.
        if not any("near" in links for links in self.impossible):
            lines[1] = f"The two wordnets' own top {self.top:,} share {self.shared_top:,} words. {lines[1]}"
        lacking = zip(self._names, self.impossible, strict=True)
        return lines + [f"{name} cannot give these links: {', '.join(links)}." for name, links in lacking if links]

    def screen(self) -> list[Table]:
        shown = self.changed.head(self.options.show)
        told = [
            shown[f"{prefix}verdict"] + shown[f"{prefix}link"].map(lambda link: f" ({link})", "ignore").fillna("")
            for prefix in ("", "against_")
        ]
        frame = pd.concat([shown["word"], shown["embedding_rank"], *told], axis=1)
        rest = len(self.changed) - len(shown)
        caption = f"{rest:,} more are in CSV and JSON." if rest else ""
        frame = frame.set_axis(["word", "rank", *(f"in {name}" for name in self._names)], axis=1)
        return [Table("changed", "Verdicts that change", frame, caption, verbatim=True)]

    def tables(self) -> list[Table]:
        against = f"Columns that begin with against are for {self._names[1]}."
        senses = [
            (name, seed.given, sense.name, sense.gloss)
            for name, seeds in zip(self._names, self.seeds, strict=True)
            for seed in seeds
            for sense in seed.chosen
        ]
        return [
            Table("words", "The nearest words", self.words, f"{against} {_VERDICTS}"),
            Table("changed", "Verdicts that change", self.changed, against),
            Table("senses", "The seeds' senses", pd.DataFrame(senses, columns=["wordnet", "seed", "sense", "gloss"])),
        ]

    def data(self) -> dict[str, Any]:
        return {
            "space": self.space.name,
            "wordnet": self.wordnets[0].name,
            "against_wordnet": self.wordnets[1].name,
            "seeds": base.seed_records(self.seeds[0]),
            "against_seeds": base.seed_records(self.seeds[1]),
            "top": self.top,
            "shared_top": self.shared_top,
            "spearman": self.spearman,
            "changed": self.changed["word"].tolist(),
            "words": records(self.words),
        }

    def headline(self) -> dict[str, Any]:
        return {"changed": len(self.changed), "shared_top": self.shared_top, "spearman": self.spearman}

    def plots(self) -> "list[Plot]":
        from lexfield.reports import scatter

        ranks = self._ranks.set_axis([f"Rank in {name}" for name in self._names], axis=1)
        marked = {"verdict changes": [word for word in self.changed["word"] if word in ranks.index]}
        caption = "Each point is a word that both wordnets have. On the dashed line they rank it alike."
        return [scatter.rank_plot(self.title, ranks, marked, self.top, caption)]

    def methods(self) -> str:
        first, second = self.wordnets
        parts = [
            base.walk_methods(self.seeds[0], f"the neighbour graph, on {first.title} and on {second.title}"),
            *map(wordnet_methods, self.wordnets),
            base.space_methods(self.space),
            f"We chose the seeds' senses in each wordnet apart, and compared the links that the two give to the "
            f"embedding's {len(self.words):,} nearest words.",
        ]
        return " ".join(filter(None, parts))

    @property
    def _names(self) -> list[str]:
        return [record.short_title for record in self.wordnets]

    @cached_property
    def _ranks(self) -> pd.DataFrame:
        return pd.DataFrame({name: rank(scores.to_numpy()) for name, scores in self.scores.items()}, self.scores.index)
