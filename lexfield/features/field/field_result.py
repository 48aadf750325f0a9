"""A field: the words that go with some seeds, and what the dictionary says of each."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from lexfield import published
from lexfield.analysis.baselines import SHUFFLES
from lexfield.analysis.ranks import LISTS
from lexfield.columns import Column, keys, only
from lexfield.errors import some
from lexfield.features.field import field_tables
from lexfield.features.field.field_tables import INFLUENCE_COLUMNS, SEED, SENSE_COLUMNS, WORD_COLUMNS, WordMap, word_map
from lexfield.features.field.metrics import METRICS, Metrics
from lexfield.lexicon.fields.agreement import Agreement
from lexfield.lexicon.fields.coverage import coverage_sentence
from lexfield.lexicon.fields.fields import Walks
from lexfield.lexicon.links.rules import RULES
from lexfield.lexicon.links.verdicts import Verdicts
from lexfield.lexicon.seeds import Seed
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.options.field_options import FieldOptions
from lexfield.output.parts import ENGINE, SEED_COLUMNS, SPACE, THRESHOLDS, WORDNET, Rows, Value, one_row
from lexfield.output.phrasing import (
    BORDERLINE_METHOD,
    p_text,
    seed_line,
    seed_names,
    side_by_side,
    space_methods,
    walk_methods,
)
from lexfield.output.result import Result
from lexfield.output.tables import Table, records

if TYPE_CHECKING:
    from lexfield.corpus.repeats import Repetition
    from lexfield.output.canvas import Plot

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
_WORDS = (*WORD_COLUMNS, Column("kept", "With `--repeat`, the share of replicates that keep it in the top"))
_LINKS = only(
    _WORDS, "word", "embedding_rank", "verdict", "link", "spelt_alike", "link_evidence", "borderline_evidence", "kept"
)
_LISTS = (
    Column("high_in_both", "The words that both graphs rank high"),
    Column("lean_to_embedding", "Those that the space favours most"),
    Column("lean_to_wordnet", "Those that the wordnet favours most"),
)
_PUBLISHED = (
    Column("published_overlap", "Chang's, if these are her seeds"),
    Column("published_mrr_plus", "Likewise"),
)
_REPEATS = (
    Column("replicates", "How many halves of the texts were trained"),
    Column("overlap", "The share of the top that they keep"),
    Column("steady", "The top's words that most of them keep"),
    Column("unit", "What was halved"),
    Column("units", "How many there are"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Field(Result):
    """`words` has every ranked word in embedding order, and `influence` a row for each seed.

    Both, and the costlier `metrics`, are computed when they are first read.
    """

    PARTS = (
        SPACE,
        WORDNET,
        ENGINE,
        Value("vocabulary", "How many words are ranked. The seeds are not"),
        Value("top", "How many of the nearest have a verdict, with those in `unlisted`"),
        THRESHOLDS,
        Value("adjusted", "Whether `--adjust` was given", "options.adjust"),
        Value("seeds", "The seeds, each also with the columns of the table `seeds`", "_seed_rows", SEED_COLUMNS),
        Value("metrics", "The field's figures", lambda field: field.metrics.as_dict(), METRICS),
        *(Value(column.key, column.meaning) for column in _LISTS),
        Value("repeats", "With `--repeat`, how well the field repeats", columns=_REPEATS),
        Rows(
            "nearest",
            "Every word, with those that the wordnet lacks",
            _WORDS,
            _COLUMN_NOTES,
            lambda field: field_tables.with_unlisted(field.words, field.verdicts),
            json=False,
            reported=False,
        ),
        Rows("words", "Every word", _WORDS, _COLUMN_NOTES),
        Rows("links", "The nearest words, and their links", _LINKS, _EVIDENCE, "_links", json=False),
        Rows("unlisted", "Not in {0.wordnet.short_title}", only(_WORDS, "word", "embedding_score")),
        Rows(
            "senses",
            "The seeds' senses",
            SENSE_COLUMNS,
            "To choose another, pin it.",
            lambda field: field_tables.sense_table(field.seeds),
            json=False,
        ),
        Rows(
            "lists",
            "The published lists",
            _LISTS,
            "The words that both graphs rank high, and those that one favours most.",
            lambda field: side_by_side((name, getattr(field, name)) for name in LISTS),
            json=False,
        ),
        Rows(
            "metrics",
            "Metrics",
            (*METRICS, *_PUBLISHED),
            "Null is a shuffled wordnet; random is random seeds.",
            one_row,
            json=False,
        ),
        Rows("seeds", "Each seed's influence", (SEED, *INFLUENCE_COLUMNS), _INFLUENCE, "influence", json=False),
    )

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
    def by_link(self) -> list[field_tables.LinkGroup]:
        """The top words under their headings, nearest first."""
        return field_tables.link_groups(self.verdicts)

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
        return f"Field of {seed_names(self.seeds)} in {self.space.name}"

    def summary(self) -> list[str]:
        return agreement_lines(self) if self.options.lists else findings(self)

    def closing(self) -> list[str]:
        repeats = [self.repeats.describe()] if self.repeats else []
        return repeats + ([] if self.options.lists else published_line(self))

    @property
    def lead(self) -> str | None:
        return "lists" if self.options.lists and self.agreement else None

    def screen(self) -> list[Table]:
        return [list_table(self)] if self.lead else verdict_tables(self)

    @property
    def _links(self) -> pd.DataFrame:
        return self.words[self.words["verdict"].notna()].filter(keys(_LINKS))

    @property
    def _seed_rows(self) -> list[dict[str, Any]]:
        influences = records(self.influence.drop(columns="seed"))
        return [seed.record() | influence for seed, influence in zip(self.seeds, influences, strict=True)]

    def headline(self) -> dict[str, Any]:
        known = self.published
        return self.metrics.as_dict() | (
            {"published_overlap": known.overlap, "published_mrr_plus": known.mrr_plus} if known else {}
        )

    def plots(self) -> "list[Plot]":
        plots = [_link_plot(self), _map_plot(self)]
        if self.agreement:
            plots.insert(0 if self.options.lists else 1, _rank_plot(self))
        return plots

    def methods(self) -> str:
        return methods(self)

    def _listed(self, name: str) -> list[str]:
        return [self.walks.words[place] for place in self.agreement.ranking.lists[name]] if self.agreement else []


def findings(field: "Field") -> list[str]:
    metrics, title = field.metrics, field.wordnet.short_title
    if metrics.coherence_p is None:
        together = ""
    elif metrics.coherence_p <= RULES.level:
        together = f"These seeds belong together ({p_text(metrics.coherence_p)}). "
    else:
        together = (
            f"These seeds are no closer together than random words ({p_text(metrics.coherence_p)}), so they may "
            "be no field. "
        )
    if metrics.explained is None:
        return [
            together + seed_line(field.seeds),
            f"{title} has none of the seeds, so it can neither explain nor rule out any word.",
        ]
    return [together + seed_line(field.seeds, "Senses"), _headline(field), *_coverage(field)]


def _headline(field: "Field") -> str:
    metrics, title, top = field.metrics, field.wordnet.short_title, field.top

    def count(share: float | None) -> str:
        words = (share or 0) * top
        return f"{words:,.{1 if 0 < words < 0.95 else 0}f}"

    line = f"{title} explains {count(metrics.explained)} of the {top:,} nearest words"
    line += f", and lacks {count(metrics.unlisted)} of them." if metrics.unlisted else "."
    line += f" Borderline: {count(metrics.borderline)} more."
    if metrics.explained_by_chance is None:
        return f"{line} The space has no unrelated words left to say what chance would give; lower --top."
    return (
        f"{line} It would explain {count(metrics.explained_by_chance)} of {top:,} unrelated ones, with "
        f"{count(metrics.borderline_by_chance)} borderline."
    )


def published_line(field: "Field") -> list[str]:
    metrics = field.metrics
    if metrics.overlap is None:
        return []
    line = (
        f"Published measures{', adjusted' if field.options.adjust else ''}: overlap {metrics.overlap:.2f}, MRR+ "
        f"{metrics.mrr_plus:.2f}"
    )
    line += "." if metrics.random_overlap is None else f"; random seeds reach {metrics.random_overlap:.2f}."
    return [" ".join([line, *_chang(field)])]


def agreement_lines(field: "Field") -> list[str]:
    """Return the published view's summary."""
    metrics = field.metrics
    if field.agreement is None or metrics.overlap is None:
        return findings(field)
    top = field.agreement.top
    line = (
        f"Of the embedding's {top:,} nearest words, {round(metrics.overlap * top):,} are also in "
        f"{field.wordnet.short_title}'s {'adjusted top' if field.options.adjust else 'top'} {top:,} "
        f"(overlap {metrics.overlap:.2f}, MRR+ {metrics.mrr_plus:.2f})."
    )
    if metrics.p_value is not None:
        line += (
            f" Random seeds reach {metrics.random_overlap:.2f} (for agreeing as well, {p_text(metrics.p_value)}), "
            f"and a shuffled wordnet {metrics.null_overlap:.2f}."
        )
    return [seed_line(field.walks.seeds), line, *_chang(field)]


def verdict_tables(field: "Field") -> list[Table]:
    rest = ("associative", "spelt_alike", "unlisted")
    sections = [
        ("dictionary", "The dictionary", ("definitional", "glossed")),
        ("borderline", "Close in the dictionary, with no named link", ("borderline",)),
        ("not-dictionary", "Not the dictionary" if field.walks.in_wordnet else "The embedding", rest),
    ]
    tables, groups = [], field.by_link
    for name, title, verdicts in sections:
        rows = [(group.heading, some(group.words, field.options.show)) for group in groups if group.verdict in verdicts]
        tables.append(Table(name, title, pd.DataFrame(rows, columns=["link", "words"]), headed=False))
    return tables


def list_table(field: "Field") -> Table:
    """Return the three published lists, with each word's ranks."""
    assert field.agreement is not None
    ranking, walks, title = field.agreement.ranking, field.walks, field.wordnet.short_title
    columns = []
    for name, heading in zip(LISTS, ("High in both", "Lean to embedding", f"Lean to {title}"), strict=True):
        places = ranking.lists[name].tolist()
        linked = [name == "lean_to_embedding" and field.verdicts.links.names[walks.rows[place]] for place in places]
        words = [walks.words[place] + ("*" if mark else "") for place, mark in zip(places, linked, strict=True)]
        ranks = [f"{ranking.embedding[place]}/{ranking.wordnet[place]}" for place in places]
        columns += [(heading, words), ("ranks", ranks)]
    caption = (
        f"Ranks are embedding/{title} among {field.vocabulary:,} words, 1 the nearest (engine: {field.engine}). A word "
        "can lean to the embedding and still have a link in the dictionary, which * marks."
    )
    return Table("lists", "", side_by_side(columns), caption)


def methods(field: "Field") -> str:
    options, top = field.options, field.top
    senses = ", ".join(sense.name for seed in field.seeds for sense in seed.chosen)
    text = f"{walk_methods(field.seeds, field.wordnet)} {space_methods(field.space)}"
    if field.metrics.coherence_p is not None:
        text += (
            " We tested whether the seeds belong together by comparing their mean cosine with that of 999 lists of "
            "random words of like frequency."
        )
    if not field.walks.in_wordnet:
        return text
    text += (
        f" The seeds' senses ({senses}) were chosen by their closeness to the other seeds, unless we pinned them. "
        f"Each of the embedding's top {top:,} words counts as explained if a relation, a definition or a short path "
        "links it to one of those senses. The chance rate is the share that is linked among the furthest three "
        f"quarters of the vocabulary, matched to the top on frequency and number of senses. {BORDERLINE_METHOD}"
    )
    if field.agreement is None:
        return f"{text} The random seed was {options.random_seed}."
    text += (
        f" Following {published.CHANG}, we also ranked the {field.vocabulary:,} words that both graphs have, other "
        f"than the seeds. Overlap is the share of the embedding's top {field.agreement.top:,} in the wordnet's, and "
        "MRR+ the mean over those words of embedding rank over wordnet rank, capped at 1."
    )
    if options.adjust:
        text += " Wordnet scores were first divided by each word's median score under random seed lists."
    if options.nulls:
        text += (
            f" The overlap's p-value compares it with that of {options.nulls:,} random seed lists of the same length "
            f"and parts of speech, ties going by MRR+, and the null is the mean of {SHUFFLES} degree-preserving "
            "shuffles of the wordnet."
        )
    return f"{text} The random seed was {options.random_seed}."


def _coverage(field: "Field") -> list[str]:
    """Say how much of the space another wordnet has, since a thin one makes everything look associative."""
    space, wordnet = field.space, field.wordnet
    if wordnet.name != space.wordnet:
        return [f"{wordnet.short_title} has {len(field.walks.pairing.ranked):,} of the space's {space.size:,} words."]
    return (
        [coverage_sentence(wordnet.name, **space.facts["coverage"])]
        if wordnet.key and "coverage" in space.facts
        else []
    )


def _chang(field: "Field") -> list[str]:
    known = field.published
    return [f"Chang, on COHA: overlap {known.overlap:.2f}, MRR+ {known.mrr_plus:.2f}."] if known else []


def _link_plot(field: "Field") -> "Plot":
    from lexfield.output import charts

    bars = [charts.Bar(*group) for group in field.by_link]
    caption = (
        f"The {field.top:,} nearest words by their link in {field.wordnet.short_title}, the nearest first. A black "
        "mark shows how many unrelated words would stand there."
    )
    return charts.word_bars("links", field.title, bars, caption)


def _rank_plot(field: "Field") -> "Plot":
    from lexfield.output import scatter

    title, column = field.wordnet.short_title, "adjusted_wordnet_rank" if field.options.adjust else "wordnet_rank"
    table = field.words.set_index("word")[["embedding_rank", column]]
    table.columns = [f"Rank in {field.space.name}", f"{'Adjusted rank' if field.options.adjust else 'Rank'} in {title}"]
    caption = (
        f"Each point is a word. Those above the diagonal are closer to the seeds in the embedding than in {title}. "
        "Point at one to see its name."
    )
    return scatter.rank_plot(field.title, table, {name: getattr(field, name) for name in LISTS}, field.top, caption)


def _map_plot(field: "Field") -> "Plot":
    from lexfield.output import scatter

    return scatter.linked_words(
        f"The seeds and their nearest words in {field.space.name}",
        field.map.points,
        field.map.pairs,
        "Lines join each word to its three nearest neighbours among those drawn. Shapes give the verdict.",
    )
