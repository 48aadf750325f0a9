"""One field under two wordnets."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield import defaults
from lexfield.analysis.ranks import rank
from lexfield.arrays import Integers
from lexfield.columns import LINK, LINK_EVIDENCE, WORD, Column, only
from lexfield.errors import InputError
from lexfield.features.field.field_tables import SENSE_COLUMNS, VERDICT
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.verdicts import Verdicts
from lexfield.lexicon.matching import resolve
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.library import Library
from lexfield.loaders.lists.word_lists import given_seeds
from lexfield.notes import note
from lexfield.options.field_options import CompareOptions
from lexfield.output.parts import SEED_COLUMNS, SPACE, Rows, Value
from lexfield.output.phrasing import seed_names, space_methods, walk_methods
from lexfield.output.result import Result
from lexfield.output.tables import Table
from lexfield.output.wordnet_text import wordnet_methods

if TYPE_CHECKING:
    from lexfield.output.canvas import Plot

_VERDICTS = (
    "Definitional and glossed words have a link. Borderline ones have none but are close in the dictionary, and "
    "unlisted ones are not in it."
)
_AGAINST = "Columns that begin with against are for {0._names[1]}."


def against(columns: tuple[Column, ...]) -> list[Column]:
    """Return the columns that hold the same for the other side of a comparison."""
    return [Column(f"against_{column.key}", f"`{column.key}` on the other side") for column in columns]


_JUDGED = (Column("wordnet_rank", "From 1, the nearest"), VERDICT, LINK, LINK_EVIDENCE)
_WORDS = (WORD, Column("embedding_rank", "Its rank in the space"), *_JUDGED, *against(_JUDGED))


@dataclass(frozen=True, eq=False, repr=False)
class WordnetComparison(Result):
    """`words` has the embedding's nearest words with each wordnet's verdict, and `changed` those that differ."""

    PARTS = (
        SPACE,
        Value("wordnet", "The first wordnet's name", lambda result: result.wordnets[0].name),
        Value("against_wordnet", "The other's", lambda result: result.wordnets[1].name),
        Value("seeds", "The seeds in the first", lambda result: result.seeds[0], SEED_COLUMNS),
        Value("against_seeds", "And in the other", lambda result: result.seeds[1], SEED_COLUMNS),
        Value("top", "How many of each wordnet's nearest words are compared"),
        Value("shared_top", "How many of those are in both"),
        Value("spearman", "The correlation of their whole rankings"),
        Value("changed", "The words whose verdict changes", lambda result: result.changed["word"].tolist()),
        Rows("changed", "Verdicts that change", _WORDS, _AGAINST, json=False),
        Rows("words", "The nearest words", _WORDS, f"{_AGAINST} {_VERDICTS}"),
        Rows(
            "senses",
            "The seeds' senses",
            (Column("wordnet", "Whose sense it is"), *only(SENSE_COLUMNS, "seed", "sense", "gloss")),
            json=False,
        ),
    )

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
        return f"Field of {seed_names(self.seeds[0])} in {self.space.name}, under {' and '.join(self._names)}"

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
        return [Table("changed", "Verdicts that change", frame, caption)]

    @property
    def senses(self) -> pd.DataFrame:
        rows = [
            (name, seed.given, sense.name, sense.gloss)
            for name, seeds in zip(self._names, self.seeds, strict=True)
            for seed in seeds
            for sense in seed.chosen
        ]
        return pd.DataFrame(rows, columns=["wordnet", "seed", "sense", "gloss"])

    def headline(self) -> dict[str, Any]:
        return {"changed": len(self.changed), "shared_top": self.shared_top, "spearman": self.spearman}

    def plots(self) -> "list[Plot]":
        from lexfield.output import scatter

        ranks = self._ranks.set_axis([f"Rank in {name}" for name in self._names], axis=1)
        marked = {"verdict changes": [word for word in self.changed["word"] if word in ranks.index]}
        caption = "Each point is a word that both wordnets have. On the dashed line they rank it alike."
        return [scatter.rank_plot(self.title, ranks, marked, self.top, caption)]

    def methods(self) -> str:
        first, second = self.wordnets
        parts = [
            walk_methods(self.seeds[0], f"the neighbour graph, on {first.title} and on {second.title}"),
            *map(wordnet_methods, self.wordnets),
            space_methods(self.space),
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


def compare_wordnets(library: Library, options: CompareOptions) -> WordnetComparison:
    given = given_seeds(options)
    pair = [library.pairing(options.space, name) for name in (options.wordnet, options.against_wordnet)]
    if pair[0].wordnet.record == pair[1].wordnet.record:
        raise InputError(f"Both sides are {options.against_wordnet!r}. Name the first wordnet with --wordnet.")
    walks = [_walks(pairing, given, options.skip_missing) for pairing in pair]
    links = [Links(each.pairing, each.seeds) for each in walks]
    if any(seed.senses for seed in walks[0].seeds):
        note("Each wordnet numbers its own senses, so a pinned seed may not mean the same in both.")

    nearest = walks[0].nearest(options.top)
    words = pd.DataFrame(
        {"word": [pair[0].space.ids[row] for row in nearest], "embedding_rank": 1 + np.arange(len(nearest))}
    )
    words = words.join(_judged(walks[0], links[0], nearest)).join(
        _judged(walks[1], links[1], nearest).add_prefix("against_")
    )
    return WordnetComparison(
        options=options,
        space=pair[0].space.record,
        wordnets=(pair[0].wordnet.record, pair[1].wordnet.record),
        seeds=(links[0].seeds, links[1].seeds),
        covered=(len(pair[0].ranked), len(pair[1].ranked)),
        impossible=(links[0].impossible(), links[1].impossible()),
        scores=_shared_scores(*walks),
        words=words,
    )


def _walks(pairing: Pairing, given: list[str], skip_missing: bool) -> Walks:
    walks = Walks(pairing, resolve(pairing, given, skip_missing))
    if not walks.in_wordnet:
        raise InputError(
            f"None of the seeds is in {pairing.wordnet.record.short_title}, so it has no field to compare."
        )
    return walks


def _judged(walks: Walks, links: Links, rows: Integers) -> pd.DataFrame:
    """Return what one wordnet says of some of the space's words."""
    ranks = dict(zip(walks.rows.tolist(), rank(walks.wordnet[walks.rows]).tolist(), strict=True))
    listed = rows.tolist()
    return pd.DataFrame(
        {
            "wordnet_rank": pd.array([ranks.get(row) for row in listed], dtype="Int64"),
            "verdict": Verdicts(walks, links, len(rows), defaults.RANDOM_SEED).of(rows),
            "link": [links.names[row] for row in listed],
            "link_evidence": list(map(links.evidence, listed)),
        }
    )


def _shared_scores(first: Walks, second: Walks) -> pd.DataFrame:
    """Return each wordnet's score for the words that both have."""
    rows = np.intersect1d(first.rows, second.rows)
    if len(rows) < 2:
        raise InputError(f"The two wordnets share {len(rows)} of the space's words, too few to compare.")
    ids = first.pairing.space.ids
    return pd.DataFrame({"first": first.wordnet[rows], "second": second.wordnet[rows]}, [ids[row] for row in rows])
