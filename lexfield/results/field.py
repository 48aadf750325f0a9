"""A field: the words that go with some seeds, and what the dictionary says of each."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield import published
from lexfield.analysis.ranks import LISTS
from lexfield.lexicon.fields.agreement import Agreement
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.verdicts import Verdicts
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.options.analyses import FieldOptions
from lexfield.reports.tables import Table, records
from lexfield.results import base, field_groups, field_tables, field_text
from lexfield.results.metrics import Metrics
from lexfield.results.word_map import WordMap, word_map

if TYPE_CHECKING:
    from lexfield.reports.canvas import Plot
    from lexfield.texts.repeats import Repetition

_COLUMN_NOTES = (
    "Rank 1 is nearest the seeds. The adjusted rank corrects for words that the wordnet ranks high for any seeds. "
    "Frequency is on the Zipf scale, hubness is the percentile of in-degree, and stability is the share of runs, each "
    "without one seed, that keep the word in its list."
)
_EVIDENCE = "The path to a seed's sense, or the definition with the matching word in brackets."
_INFLUENCE = (
    "Influence is the share of the top words that leave with the seed. Support is the share, by score, of its nearest "
    "words in the wordnet that the other seeds also come near."
)


@dataclass(frozen=True, eq=False, repr=False)
class Field(base.Result):
    """`words` has every ranked word in embedding order, and `influence` a row for each seed.

    Both, and the costlier `metrics`, are computed when they are first read.
    """

    options: FieldOptions
    engine: str
    verdicts: Verdicts
    agreement: Agreement | None
    """None if the wordnet has none of the seeds, or no relations to walk along."""
    pulling_away: list[Seed]
    repeats: "Repetition | None" = None

    @property
    def walks(self) -> Walks:
        return self.verdicts.walks

    @property
    def space(self) -> SpaceRecord:
        return self.walks.pairing.space.record

    @property
    def wordnet(self) -> WordnetRecord:
        return self.walks.pairing.wordnet.record

    @property
    def seeds(self) -> list[Seed]:
        return self.verdicts.links.seeds

    @property
    def top(self) -> int:
        return self.verdicts.top

    @property
    def rules(self) -> str:
        """The hash of the thresholds behind the verdicts."""
        return RULES.digest

    @property
    def vocabulary(self) -> int:
        return len(self.walks.rows)

    @property
    def metrics(self) -> Metrics:
        return Metrics(self.verdicts, self.agreement)

    @property
    def high_in_both(self) -> list[str]:
        return self._listed("high_in_both")

    @property
    def lean_to_embedding(self) -> list[str]:
        return self._listed("lean_to_embedding")

    @property
    def lean_to_wordnet(self) -> list[str]:
        return self._listed("lean_to_wordnet")

    @property
    def by_link(self) -> list[field_groups.LinkGroup]:
        """The top words under their headings, nearest first."""
        return field_groups.link_groups(self.verdicts)

    @property
    def edges(self) -> pd.DataFrame:
        """The edges among the seeds and the nearest words, each with its rank among its source's neighbours."""
        return field_tables.neighbourhood(self.verdicts)

    @cached_property
    def map(self) -> WordMap:
        """The seeds and the nearest words, laid out for the figure and the page alike."""
        groups = {seed.word: "seed" for seed in self.seeds if seed.word}
        return word_map(self.edges, groups | {word: group.verdict for group in self.by_link for word in group.words})

    @cached_property
    def words(self) -> pd.DataFrame:
        table = field_tables.word_table(self.verdicts, self.agreement)
        return table.assign(kept=table["word"].map(self.repeats.kept)) if self.repeats else table

    @cached_property
    def influence(self) -> pd.DataFrame:
        return field_tables.seed_table(self.seeds, self.agreement, self.pulling_away)

    @property
    def unlisted(self) -> pd.DataFrame:
        """The top's words that the wordnet lacks."""
        rows, ids = self.verdicts.unlisted, self.walks.pairing.space.ids
        return pd.DataFrame({"word": [ids[row] for row in rows], "embedding_score": self.walks.embedding[rows]})

    @property
    def published(self) -> published.PublishedField | None:
        """The published field with these seeds, if ours was computed the same way."""
        name = published.field_named(seed.lemma for seed in self.seeds)
        altered = self.options.adjust or self.top != 100 or self.wordnet.key or any(seed.senses for seed in self.seeds)
        return published.FIELDS[name] if name and not altered else None

    @property
    def title(self) -> str:
        return f"Field of {base.seed_names(self.seeds)} in {self.space.name}"

    def summary(self) -> list[str]:
        return field_text.agreement_lines(self) if self.options.lists else field_text.findings(self)

    def closing(self) -> list[str]:
        repeats = [self.repeats.describe()] if self.repeats else []
        return repeats + ([] if self.options.lists else field_text.published_line(self))

    def screen(self) -> list[Table]:
        return (
            [field_text.list_table(self)] if self.options.lists and self.agreement else field_text.verdict_tables(self)
        )

    def tables(self) -> list[Table]:
        columns = ["word", "embedding_rank", "verdict", "link", "spelt_alike", "link_evidence", "borderline_evidence"]
        top = self.words.loc[self.words["verdict"].notna(), [*columns, "kept"] if self.repeats else columns]
        lists = base.side_by_side({name: getattr(self, name) for name in LISTS})
        return [
            Table("words", "Every word", self.words, _COLUMN_NOTES),
            Table("links", "The nearest words, and their links", top, _EVIDENCE),
            Table("unlisted", f"Not in {self.wordnet.short_title}", self.unlisted),
            Table("senses", "The seeds' senses", field_tables.sense_table(self.seeds), "To choose another, pin it."),
            Table(
                "lists",
                "The published lists",
                lists,
                "The words that both graphs rank high, and those that one favours most.",
            ),
            Table(
                "metrics",
                "Metrics",
                pd.DataFrame([self.headline()]),
                "Null is a shuffled wordnet; random is random seeds.",
            ),
            Table("seeds", "Each seed's influence", self.influence, _INFLUENCE),
        ]

    def data(self) -> dict[str, Any]:
        seeds = zip(base.seed_records(self.seeds), records(self.influence.drop(columns="seed")), strict=True)
        return {
            "space": self.space.name,
            "wordnet": self.wordnet.name,
            "engine": self.engine,
            "vocabulary": self.vocabulary,
            "top": self.top,
            "rules": self.rules,
            "adjusted": self.options.adjust,
            "seeds": [seed | influence for seed, influence in seeds],
            "metrics": self.metrics.as_dict(),
            **{name: getattr(self, name) for name in LISTS},
            "repeats": self.repeats and self.repeats.record(),
            "unlisted": records(self.unlisted),
            "words": records(self.words),
        }

    def headline(self) -> dict[str, Any]:
        known = self.published
        return self.metrics.as_dict() | (
            {"published_overlap": known.overlap, "published_mrr_plus": known.mrr_plus} if known else {}
        )

    def plots(self) -> "list[Plot]":
        from lexfield.results import field_plots

        plots = [field_plots.by_link(self), field_plots.neighbourhood(self)]
        if self.agreement:
            plots.insert(0 if self.options.lists else 1, field_plots.ranks(self))
        return plots

    def methods(self) -> str:
        return field_text.methods(self)

    def _listed(self, name: str) -> list[str]:
        return [self.walks.words[place] for place in self.agreement.ranking.lists[name]] if self.agreement else []
