"""What the text says of the words that a test tried: their counts, their lines, and what lies behind them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, special

from lexfield.analysis.permutation_tests import ALPHA, FALSE_DISCOVERIES
from lexfield.arrays import Floats, Integers, Mask
from lexfield.columns import LINK, LINK_EVIDENCE, WORD, Column, keys, p_column
from lexfield.corpus.collocates import MOSTLY, Collocates
from lexfield.corpus.concordance import Line, sample, uses_in
from lexfield.corpus.fixed_phrases import FEWEST_NAMED, fixed_phrases
from lexfield.corpus.group_tests import PER, GroupDifference
from lexfield.corpus.samples import gathering
from lexfield.corpus.spans import Uses
from lexfield.corpus.units import STRETCH, Design
from lexfield.lexicon.links.links import Links
from lexfield.loaders.corpora.metadata import cells_of

LINES = 3
PHRASE_SHARE = 0.1
"""A phrase is shown if it holds this share of the seeds' uses in some group."""
MOST_SCORES = 200_000
"""The table of scores by unit has fewer words where it would be larger than this."""
FINDINGS = ("differs", "lead", "resembles")
WORD_COLUMNS = (
    WORD,
    Column(
        "group",
        "The one with more or, of several, the furthest from the rest. For a trend, `higher` or `lower`. Null for a "
        "word that rests on vectors, if its counts say otherwise",
    ),
    Column("effect", "In standard deviations among units; for a trend, from end to end", "page", drawn=True),
    Column("low", "The low end of the 95% interval, which is for this word alone", "files"),
    Column("high", "Its high end", "files"),
    p_column("p_adjusted", "Adjusted for every word that was tried", heading="p"),
    Column("t", "The effect over its standard error", "files"),
    Column("measure", "`rate` if the word was counted, and `company` if it rests on vectors", "files"),
    Column("uses", "Its uses near the seeds in the compared groups", "screen"),
    Column("units", "How many units have one", "screen"),
    LINK,
    LINK_EVIDENCE,
    Column("finding", "`differs`, `lead`, `resembles`, or null", "files"),
    Column("q", "The false discovery rate"),
    Column("rate_change", "The effect as a rate", "files"),
    Column("log_ratio", "Log2 of the group's rate over the rest's, or a trend's upper half's", format="signed"),
    Column("phrase", "For the first `--show` of each side, a phrase behind over half of its uses there", "files"),
    Column("top_unit", "Likewise a unit", "files"),
    Column(
        "group_uses",
        "Its uses by group, by period, or for the two halves of a trend",
        each="uses in {}",
        lines=lambda result, row, group: result.lines_options(row["word"], group),
    ),
    Column("group_rates", "Those in 1,000 words near the seeds or, for keywords, of text", each="rate in {}"),
    Column("elsewhere", "The same log ratio in the rest of the text. Null for keywords", format="signed"),
    Column(
        "particular",
        "Whether that is under half of `log_ratio`, so that it differs near the seeds in particular",
        "files",
    ),
)
PHRASE_COLUMNS = (
    Column("phrase", "A phrase that holds much of the seeds' use"),
    Column(
        "uses",
        "By group",
        each="uses in {}",
        lines=lambda result, row, group: result.lines_options(row["phrase"], group, near=False),
    ),
    Column("shares", "Its share of the seeds' uses, by group", "screen", each="share in {}"),
)
UNIT_COLUMNS = (
    Column("unit", "Its name"),
    Column("group", "The group that it is in. A unit that is in several has a row for each"),
    Column("documents", "How many it has there"),
    Column("uses", "Of the seeds"),
    Column("words", "How many stand near them"),
    Column("metadata", "What its documents share", each="source {}"),
    Column("counts", "Of the first `--show` words of each side, and fewer past 200,000 scores", each="count of {}"),
    Column("scores", "Those in 1,000 of its words", each="score of {}"),
)


@dataclass(frozen=True, eq=False)
class Findings:
    """Counts are of every document in a group, tested or not, so that `lines` gives the same."""

    words: pd.DataFrame
    """Every word that was tried. Those that differ come first, and then the leads. Of each, those that are particular
    to the seeds are first, by the change in their rate."""
    evidence: dict[str, list[Line]]
    """Lines for the first words on each side, from the documents that have more of each."""
    by_unit: pd.DataFrame


@dataclass(frozen=True, eq=False)
class GroupCounts:
    """Collocates, counted in each of some groups."""

    collocates: Collocates
    design: Design

    def total(self, by_document: Any) -> Any:
        """Add up rows by group."""
        chosen = np.flatnonzero(self.design.group >= 0)
        shape = (len(self.design.groups), len(self.design.group))
        ones = np.ones(len(chosen), dtype=np.int64)
        return sparse.csr_array((ones, (self.design.group[chosen], chosen)), shape) @ by_document

    @property
    def sizes(self) -> Integers:
        return np.asarray(self.total(self.collocates.counts.sum(axis=1)))

    def uses(self, words: Integers) -> Integers:
        """Return a row for each word, and a column for each group."""
        return np.asarray(self.total(self.collocates.counts[:, words]).toarray().T)

    def rates(self, words: Integers) -> tuple[Floats, Floats, Floats]:
        """Return these words' rates by group, and the ends of 95% intervals that take the units as a sample.

        The variance is a ratio estimator's, and never below that of counting alone. The interval is on a log scale.
        """
        chosen, counts = self.design.group >= 0, self.collocates.counts
        keys, cell = np.unique(
            np.column_stack([self.design.group, self.design.unit])[chosen], axis=0, return_inverse=True
        )
        gather = gathering(cell, chosen)
        own, sizes = (gather @ counts[:, words]).toarray().T, gather @ counts.sum(axis=1)
        is_in = (keys[:, :1] == np.arange(len(self.design.groups))) & (sizes[:, None] > 0)
        uses, units = own @ is_in, np.maximum(is_in.sum(axis=0), 2)
        rates = uses / np.where(self.sizes > 0, self.sizes, np.nan)
        squares = np.nan_to_num(own - rates[:, keys[:, 0]] * sizes) ** 2 @ is_in * units / (units - 1)
        error = np.sqrt(np.maximum(squares, uses)) / np.where(uses > 0, uses, np.nan)
        factor = np.exp(special.stdtrit(units - 1, 1 - ALPHA / 2) * error)
        return PER * rates, PER * rates / factor, PER * rates * factor

    def named(self, row: Any) -> dict[str, Any]:
        return dict(zip(self.design.groups, row.tolist(), strict=True))

    def unit_behind(self, uses: Uses) -> str | None:
        """Return the name of the unit that has most of these uses, if one has."""
        documents = self.collocates.texts.document_at(uses.first)
        _, first, counts = np.unique(self.design.unit[documents], return_index=True, return_counts=True)
        return _unit_name(self, documents[first[counts.argmax()]]) if counts.max() > MOSTLY * len(uses) else None

    def phrases(self) -> pd.DataFrame:
        """Return the fixed phrases that hold much of the seeds' use, with their uses and shares by group."""
        near, rows = self.collocates, []
        if near.seeds is not None and near.wordnet is not None:
            group = self.design.group[near.texts.document_at(near.seeds.first)]
            seeds, group, count = near.seeds.take(group >= 0), group[group >= 0], len(self.design.groups)
            for phrase in fixed_phrases(near.texts, seeds, near.kinds.lexical, PHRASE_SHARE, group):
                found = uses_in(near.texts, near.wordnet, [phrase.text])
                documents = near.texts.document_at(found.without(near.excepted).first)
                shares = np.bincount(group, phrase.holds, count) / np.maximum(np.bincount(group, minlength=count), 1)
                uses = self.total(np.bincount(documents, minlength=len(self.design.group)))
                rows.append((phrase.text, self.named(uses), self.named(shares)))
        return pd.DataFrame(rows, columns=keys(PHRASE_COLUMNS))


def findings(test: GroupDifference, counted: GroupCounts, links: Links | None, show: int) -> Findings:
    """Describe the words, with their counts in the groups of `counted`. For a trend, those are its two halves."""
    near, is_trend = counted.collocates, test.design.values is not None
    compared, words = (
        (counted, test.words.assign(group=1)) if is_trend else (GroupCounts(near, test.design), test.words)
    )
    numbers, uses, sizes = words["number"].to_numpy(), compared.uses(words["number"].to_numpy()), compared.sizes
    own = words["group"].to_numpy()[:, None] == np.arange(len(sizes))
    has_more = own == (words["effect"].to_numpy() > 0)[:, None]
    has_unit = (compared.design.group >= 0) & (compared.design.unit >= 0)
    by_unit = gathering(compared.design.unit[has_unit], has_unit) @ near.counts
    all_uses = counted.uses(numbers)
    tokens = [near.texts.words[number] for number in numbers]
    tied = [(links and links.of(token)) or (None, None) for token in tokens]
    words = words.join(pd.DataFrame(tied, columns=["link", "link_evidence"], dtype=object)).assign(
        word=pd.Series([token.id for token in tokens], dtype=object),
        finding=_finding(words, test.p_value, (uses * has_more).sum(axis=1)),
        uses=uses.sum(axis=1),
        units=(by_unit[:, numbers] > 0).sum(axis=0),
        log_ratio=_log_rate(uses, sizes, own) - _log_rate(uses, sizes, ~own),
        group_uses=list(map(counted.named, all_uses)),
        group_rates=list(map(counted.named, PER * all_uses / np.where(counted.sizes > 0, counted.sizes, np.nan))),
    )
    words = _beside_the_rest(words, compared, own)
    words = _in_order(words, "log_ratio" if near.seeds is None else "rate_change")
    found = words[words["finding"].isin(FINDINGS[:2])]
    shown = found.groupby([found["finding"], found["group"], found["effect"] > 0, found["particular"].eq(True)]).head(
        show
    )
    evidence, phrase, top_unit = {}, {}, {}
    for row, word, number in zip(shown.index, shown["word"], shown["number"], strict=True):
        places = near.uses(number, np.isin(compared.design.group, np.flatnonzero(has_more[row])))
        evidence[word] = sample(near.texts, places, LINES, earliest=False)
        phrase[row], top_unit[row] = near.phrase_behind(places), compared.unit_behind(places)
    names = np.array(compared.design.groups, dtype=object)[words["group"]]
    sides = pd.Series(
        np.where(words["effect"] > 0, "higher", "lower") if is_trend else names, words.index, dtype=object
    )
    is_contradicted = (words["measure"] != "rate") & (words["uses"] > 0) & (words["effect"] * words["log_ratio"] <= 0)
    words = words.assign(
        group=sides.where(~is_contradicted, None),
        phrase=pd.Series(phrase, dtype=object),
        top_unit=pd.Series(top_unit, dtype=object),
    )
    scores = _by_unit(GroupCounts(near, test.design), test.sample.tested, shown if len(shown) else words.head(show))
    return Findings(words[keys(WORD_COLUMNS)].reset_index(drop=True), evidence, scores)


def _finding(words: pd.DataFrame, p_value: float, uses_where_more: Integers) -> pd.Series:
    passes, is_counted = words["p_adjusted"] <= ALPHA, words["measure"] == "rate"
    in_text = is_counted & (uses_where_more >= FEWEST_NAMED)
    is_lead = (words["q"] <= FALSE_DISCOVERIES) & (p_value <= ALPHA)
    kinds = np.select([in_text & passes, in_text & is_lead, ~is_counted & passes], list(range(len(FINDINGS))), -1)
    return pd.Series(np.array([*FINDINGS, None], dtype=object)[kinds], words.index, dtype=object)


def _beside_the_rest(words: pd.DataFrame, compared: GroupCounts, own: Mask) -> pd.DataFrame:
    """Add how each word differs away from the seeds. One that rises everywhere says little about them."""
    near, numbers = compared.collocates, words["number"].to_numpy()
    if near.seeds is None:
        return words.assign(elsewhere=np.nan, particular=None)
    uses = compared.total(near.texts.bags[:, numbers]).toarray().T - compared.uses(numbers)
    sizes = compared.total(near.texts.lengths) - compared.sizes
    elsewhere = _log_rate(uses, sizes, own) - _log_rate(uses, sizes, ~own)
    # With no uses elsewhere, that ratio would only be of the groups' sizes.
    elsewhere = np.where(uses.any(axis=1), elsewhere, 0)
    ratio = words["log_ratio"].to_numpy()
    return words.assign(elsewhere=elsewhere, particular=elsewhere * np.sign(ratio) < np.abs(ratio) / 2)


def _log_rate(uses: Integers, sizes: Integers, groups: Mask) -> Any:
    """Half a use is added, so that a word that one side lacks has a ratio."""
    return np.log2(((uses * groups).sum(axis=1) + 0.5) / np.maximum(groups @ sizes, 1))


def _in_order(words: pd.DataFrame, size: str) -> pd.DataFrame:
    kind = pd.Index(FINDINGS).get_indexer(words["finding"]) % (len(FINDINGS) + 1)
    largest = np.where(kind < 2, -words[size].abs(), 0)
    is_general = (kind < 2) & words["particular"].eq(False)
    last_first = (-words["t"].abs(), words["p_adjusted"], largest, is_general, kind, words["measure"] != "rate")
    return words.iloc[np.lexsort(last_first)]


def _unit_name(tally: GroupCounts, document: int) -> str:
    name, file, metadata, _ = tally.collocates.texts.documents[document]
    column = tally.design.unit_name or "document"
    return cells_of(name, file, metadata).get(column, name if column == STRETCH else f"texts with no {column}")


def _by_unit(tally: GroupCounts, tested: Mask, words: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each unit in each group, with its counts of these words, and its rates, which are its scores.

    Its metadata is what all of its documents there agree on.
    """
    near, design = tally.collocates, tally.design
    keys = (design.group * (design.unit.max() + 1) + design.unit)[tested]
    _, first, cell = np.unique(keys, return_index=True, return_inverse=True)
    gather, first = gathering(cell, tested), np.flatnonzero(tested)[first]
    words = words.head(max(MOST_SCORES // len(first), 1))
    sizes, counts = gather @ near.counts.sum(axis=1), (gather @ near.counts[:, words["number"].to_numpy()]).toarray()
    names = words["word"].tolist()
    shared = [near.texts.documents[document].metadata for document in first]
    for document, own in zip(np.flatnonzero(tested).tolist(), cell.tolist(), strict=True):
        metadata = near.texts.documents[document].metadata
        shared[own] = {column: value for column, value in shared[own].items() if metadata.get(column) == value}
    return pd.DataFrame(
        {
            "unit": [_unit_name(tally, document) for document in first],
            "group": np.array(design.groups, dtype=object)[design.group[first]],
            "documents": np.bincount(cell),
            "uses": gather @ near.seed_counts,
            "words": sizes,
            "metadata": shared,
            "counts": [dict(zip(names, row, strict=True)) for row in counts.tolist()],
            "scores": [dict(zip(names, row, strict=True)) for row in (PER * counts / sizes[:, None]).tolist()],
        }
    )
