"""A list of words, and candidates to add to it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield import published
from lexfield.errors import some
from lexfield.options.classes import ExpandOptions
from lexfield.reports.tables import Table, records
from lexfield.results import base

if TYPE_CHECKING:
    from lexfield.reports.canvas import Plot


@dataclass(frozen=True, eq=False, repr=False)
class Expansion(base.Result):
    """`candidates` has the likeliest new members, best first."""

    options: ExpandOptions
    vectors: str
    members: list[str]
    non_members: list[str]
    model: str
    cross_validation: dict[str, float]
    candidates: pd.DataFrame
    points: pd.DataFrame

    @property
    def title(self) -> str:
        return f"Words like {some(self.members, 4)} in {self.vectors}"

    @property
    def dictionary(self) -> list[str]:
        """The words that an export holds. Where there is a review file, no candidate is among them without a yes."""
        return self.members + ([] if self.options.review else self.candidates["word"].tolist())

    def summary(self) -> list[str]:
        chosen = ", which did best in cross-validation on your list" if self.cross_validation else ""
        return [
            f"Members: {some(self.members, 24)}.",
            *([f"Not members: {some(self.non_members, 24)}."] if self.non_members else []),
            f"Learnt against random words, with the model {self.model}{chosen}.",
        ]

    def screen(self) -> list[Table]:
        glosses = self.candidates["gloss"].map(
            lambda gloss: gloss if len(gloss) < 32 else gloss[:28] + "...", na_action="ignore"
        )
        return [Table("candidates", "", self.candidates.assign(gloss=glosses).dropna(axis=1, how="all"), self._caption)]

    def tables(self) -> list[Table]:
        return [
            Table("candidates", "Candidates", self.candidates, self._caption),
            Table("members", "Members", pd.DataFrame({"word": self.members})),
        ]

    def data(self) -> dict[str, Any]:
        names = ("vectors", "model", "cross_validation", "members", "non_members")
        return {name: getattr(self, name) for name in names} | {"candidates": records(self.candidates)}

    def headline(self) -> dict[str, Any]:
        return {
            "model": self.model,
            "members": len(self.members),
            "first_candidates": self.candidates["word"][:5].tolist(),
        }

    def plots(self) -> "list[Plot]":
        from lexfield.reports import scatter

        labels = ("From the average word towards the members' centroid", "The members' widest spread across that")
        caption = "Members, candidates and non-members, projected on the plane that best shows the class."
        return [scatter.word_map("class", self.title, self.points, labels, caption)]

    def methods(self) -> str:
        chosen = ", chosen by three-fold cross-validation," if self.cross_validation else ""
        return (
            f"Using {base.software()}, we trained the word-class model {self.model}{chosen} on unit vectors from "
            f"{self.vectors} (after {published.SASANO}), with {len(self.members):,} members, "
            f"{len(self.non_members):,} named non-members and random words as further non-members. Two models were "
            "trained on separate random samples, and no word was scored by a model that had it as a non-member "
            f"(random seed {self.options.random_seed})."
        )

    @property
    def _caption(self) -> str:
        score = "The score is in standard deviations above the average word."
        if self.candidates["gloss"].isna().all():
            return score
        return (
            f"{score} WordNet rank is from a walk that starts at the members, and the gloss is of the sense nearest "
            "to them."
        )
