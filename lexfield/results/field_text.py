"""A field in words: its verdicts, and the published view of it."""

from typing import TYPE_CHECKING

import pandas as pd

from lexfield import published
from lexfield.analysis.baselines import SHUFFLES
from lexfield.analysis.ranks import LISTS
from lexfield.errors import some
from lexfield.lexicon.fields.coverage import coverage_sentence
from lexfield.lexicon.links.rules import RULES
from lexfield.reports.tables import Table
from lexfield.results import base

if TYPE_CHECKING:
    from lexfield.results.field import Field

BORDERLINE_METHOD = (
    f"A word with no link is borderline if it is among the {RULES.borderline_share:.0%} of words that are closest to "
    "those senses in the dictionary, by a walk over synsets and the cosine of tf-idf vectors of extended glosses, a "
    "weighted form of Banerjee and Pedersen's (2003) gloss overlap. "
    f"It counts as neither explained nor associated. The rules' hash is {RULES.digest}."
)


def findings(field: "Field") -> list[str]:
    metrics, title = field.metrics, field.wordnet.short_title
    if metrics.coherence_p is None:
        together = ""
    elif metrics.coherence_p <= RULES.level:
        together = f"These seeds belong together ({base.p_text(metrics.coherence_p)}). "
    else:
        together = (
            f"These seeds are no closer together than random words ({base.p_text(metrics.coherence_p)}), so they may "
            "be no field. "
        )
    if metrics.explained is None:
        return [
            together + base.seed_line(field.seeds),
            f"{title} has none of the seeds, so it can neither explain nor rule out any word.",
        ]
    return [together + base.seed_line(field.seeds, "Senses"), _headline(field), *_coverage(field)]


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
            f" Random seeds reach {metrics.random_overlap:.2f} (for agreeing as well, {base.p_text(metrics.p_value)}), "
            f"and a shuffled wordnet {metrics.null_overlap:.2f}."
        )
    return [base.seed_line(field.walks.seeds), line, *_chang(field)]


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
    columns = {}
    for name, heading in zip(LISTS, ("High in both", "Lean to embedding", f"Lean to {title}"), strict=True):
        places = ranking.lists[name].tolist()
        linked = [name == "lean_to_embedding" and field.verdicts.links.names[walks.rows[place]] for place in places]
        columns[heading] = [
            f"{walks.words[place]}*" if mark else walks.words[place] for place, mark in zip(places, linked, strict=True)
        ]
        columns["ranks" + " " * len(columns)] = [
            f"{ranking.embedding[place]}/{ranking.wordnet[place]}" for place in places
        ]
    caption = (
        f"Ranks are embedding/{title} among {field.vocabulary:,} words, 1 the nearest (engine: {field.engine}). A word "
        "can lean to the embedding and still have a link in the dictionary, which * marks."
    )
    return Table("lists", "", base.side_by_side(columns), caption, verbatim=True)


def methods(field: "Field") -> str:
    options, top = field.options, field.top
    senses = ", ".join(sense.name for seed in field.seeds for sense in seed.chosen)
    text = f"{base.walk_methods(field.seeds, field.wordnet)} {base.space_methods(field.space)}"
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
