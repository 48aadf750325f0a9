"""Why a word is in a field."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.sentences import chain
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.reports.tables import Table, records
from lexfield.results import base

if TYPE_CHECKING:
    from lexfield.reports.canvas import Plot
    from lexfield.texts.reading import Evidence

_TOLD = {
    "synonym": "shares a sense with a seed",
    "broader": "is broader than a seed",
    "narrower": "is a kind of a seed",
    "opposite": "is the opposite of a seed",
    "part": "is a part of a seed, or has one as a part",
    "similar": "is similar in meaning to a seed",
    "derived": "is derived from a seed, or a seed from it",
    "sibling": "belongs to the same small family as a seed",
    "defines": "is in a seed's definition",
    "defined_by": "is defined by a seed",
    "near": "is close to the seeds",
}


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(base.Result):
    """A word's link to the seeds, each seed's share of its scores, the likeliest paths to it, and lines."""

    space: SpaceRecord
    wordnet: WordnetRecord
    seeds: list[Seed]
    word: str
    link: str | None
    link_evidence: str | None
    link_source: str | None
    borderline_evidence: str | None
    verdict: str
    vocabulary: int
    wordnet_rank: int | None
    embedding_rank: int
    wordnet_score: float
    embedding_score: float
    shares: pd.DataFrame
    wordnet_path: pd.DataFrame
    embedding_path: pd.DataFrame
    gloss: str | None
    count: int | None
    corpus: "Evidence | None"
    """How widely the word is spread, and its lines near a seed, where the corpus is at hand."""

    @property
    def borderline(self) -> bool:
        return self.verdict == "borderline"

    @property
    def spelt_alike(self) -> bool:
        return self.verdict == "spelt_alike"

    @property
    def unlisted(self) -> bool:
        """Whether the wordnet lacks the word."""
        return self.verdict == "unlisted"

    @property
    def lines(self) -> list[str]:
        return [line.text for line in self.corpus.lines] if self.corpus else []

    @property
    def title(self) -> str:
        return f"{self.word} in the field of {base.seed_names(self.seeds)}"

    def summary(self) -> list[str]:
        title = self.wordnet.short_title
        lines = [
            f"{self.verdict_line} Evidence: {self.link_evidence}" if self.link else self.verdict_line,
            base.seed_line(self.seeds, "Senses"),
            self.rank_line,
            f"Likeliest path of the walk in {title}, through any sense: {_told(self.wordnet_path, relations=True)}",
            f"Likeliest path in {self.space.name}: {_told(self.embedding_path, relations=False)}",
        ]
        return lines + ([self.corpus_line] if self.corpus_line else [])

    @property
    def rank_line(self) -> str:
        in_wordnet = f" and {self.wordnet_rank:,} in {self.wordnet.short_title}" if self.wordnet_rank else ""
        ranks = f"{self.embedding_rank:,} in {self.space.name}{in_wordnet}"
        return f"Of {self.vocabulary:,} words, {self.word} ranks {ranks}."

    @property
    def corpus_line(self) -> str | None:
        if self.corpus:
            near = f" Near a seed: {self.corpus.spread_near.describe()}." if self.corpus.lines else ""
            return f"In the corpus: {self.corpus.spread.describe()}.{near}"
        return None if self.count is None else f"It occurs {self.count:,} times in the corpus."

    @property
    def verdict_line(self) -> str:
        title = self.wordnet.short_title
        if self.link:
            return f"{title} explains it: {self.word} {_TOLD[self.link]} ({self.link})."
        if self.unlisted or not any(seed.lemma for seed in self.seeds):
            return (
                f"{title} lacks {self.word if self.unlisted else 'the seeds'}, so it cannot say whether there is a "
                "link."
            )
        if self.borderline:
            return f"{title} has no named link to {self.word}, but it is borderline: {self.borderline_evidence}"
        alike = " It is spelt like a seed, and has no other reason to be near." if self.spelt_alike else ""
        return f"{title} has no link from the seeds to {self.word}.{alike}"

    def tables(self) -> list[Table]:
        paths = {"wordnet": self.wordnet_path, "embedding": self.embedding_path}
        steps = pd.concat(paths, names=["graph"]).reset_index(level=0)
        return [
            *self.screen(),
            Table("paths", "The likeliest paths", steps, "Probability is that of the walk taking the step."),
        ]

    def screen(self) -> list[Table]:
        shares = Table("shares", "Each seed's share of the word's score", self.shares)
        cited = [(line.document, line.marked) for line in self.corpus.lines] if self.corpus else []
        return [
            shares,
            *([Table("lines", "In the corpus", pd.DataFrame(cited, columns=["document", "line"]))] if cited else []),
        ]

    def data(self) -> dict[str, Any]:
        names = (
            *("word", "verdict", "link", "link_evidence", "link_source", "borderline", "borderline_evidence"),
            *("spelt_alike", "unlisted", "vocabulary", "wordnet_rank", "embedding_rank", "wordnet_score"),
            *("embedding_score", "gloss", "count", "lines"),
        )
        return {
            "space": self.space.name,
            "engine": "sparse",
            "rules": RULES.digest,
            "seeds": base.seed_records(self.seeds),
            **{name: getattr(self, name) for name in names},
            **{name: records(getattr(self, name)) for name in ("shares", "wordnet_path", "embedding_path")},
            "spread": self.corpus and asdict(self.corpus.spread),
            "spread_near_seeds": self.corpus and asdict(self.corpus.spread_near),
            "cited_lines": [line.record() for line in self.corpus.lines] if self.corpus else [],
        }

    def headline(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "link": self.link,
            "embedding_rank": self.embedding_rank,
            "wordnet_rank": self.wordnet_rank,
            "gloss": self.gloss,
        }

    def plots(self) -> "list[Plot]":
        from lexfield.reports import charts

        shares = self.shares.set_index("seed").set_axis(
            [f"in {self.wordnet.short_title}", f"in {self.space.name}"], axis=1
        )
        caption = "The walk is a sum over its seeds, so each has an exact share of the word's score in each graph."
        return [
            charts.dots("shares", f"Which seeds bring in {self.word}", shares, ("Share of its score", "Seed"), caption)
        ]

    def methods(self) -> str:
        return (
            f"{base.walk_methods(self.seeds, self.wordnet)} "
            f"{base.space_methods(self.space)} A seed's share is its own walk's part of the word's score, and the "
            "likeliest path is the one with the greatest product of step probabilities."
        )


def _told(path: pd.DataFrame, *, relations: bool) -> str:
    if path.empty:
        return "there is none."
    if not relations:
        return " -> ".join([path["source"].iloc[0], *path["target"]])
    # Two synsets may be joined by several relations, and one will do.
    steps = zip((name.partition("/")[0] for name in path["relation"]), path["target"], strict=True)
    return chain(path["source"].iloc[0], steps) + "."
