"""How groups of documents use some seeds: from a tokenised corpus and a design to tested differences."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield.analysis.company import company
from lexfield.analysis.groups import Cells, contrast
from lexfield.arrays import Floats, Integers, Mask
from lexfield.errors import InputError, some
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.corpora.tokenised import Tokenised
from lexfield.texts.concordance import Line, Uses, around, count_at, patterns, sample, uses_of
from lexfield.texts.units import FEWEST_UNITS, Design
from lexfield.words import Token

FEWEST_CONTEXT = 30
"""A unit with fewer words near the seeds is left out, unless most units are that short."""
MOST_UNITS = 2_000
"""Past this, neighbouring units are pooled, which costs next to no power and bounds the time."""
STRETCHES = 40
SHORT = 1_000
"""Lines and paragraphs of fewer words may be parts of one text, so they are tested in stretches, this many a group."""


class TooFewUnits(InputError):
    """A design cannot be tested."""


@dataclass(frozen=True, eq=False)
class Difference:
    """What a test found. `words` has every word that was tried, the clearest first."""

    p_value: float
    groups: pd.DataFrame
    words: pd.DataFrame
    units: int
    stretches: bool
    """Whether stretches of consecutive documents were permuted, and not single ones."""
    tested: Mask
    """The documents that took part."""
    notes: list[str]


@dataclass(frozen=True, eq=False)
class WordVectors:
    """Every word of a corpus that has a vector, in a form that can be cached."""

    texts: list[str]
    tags: list[str]
    matrix: Floats

    @classmethod
    def of(cls, words: list[Token], matrix: Floats) -> "WordVectors":
        return cls([word.text for word in words], [word.pos for word in words], matrix.astype(np.float32))


@dataclass(frozen=True, eq=False)
class Usage:
    """For each document of some texts, its counts of the words that have vectors: near the seeds, and in all."""

    words: list[Token]
    vectors: Floats
    candidates: Mask
    near: sparse.csr_array
    whole: sparse.csr_array
    uses: Integers
    fragments: Mask
    """Documents that are short lines or paragraphs of plain text."""
    texts: Sequence[Tokenised]
    places: list[Integers]
    """For each text, the places that are near a seed."""

    @classmethod
    def of(
        cls,
        texts: Sequence[Tokenised],
        wordnet: Wordnet,
        seeds: list[str],
        vectors: WordVectors,
        candidates: Collection[str],
    ) -> "Usage":
        """Count in these texts. The vectors must come from all of them together, and `candidates` may be reported."""
        words = list(map(Token, vectors.texts, vectors.tags))
        index = {word: row for row, word in enumerate(words)}
        seed_uses = [uses_of(text, wordnet, seeds) for text in texts]
        places = [around(text, own) for text, own in zip(texts, seed_uses, strict=True)]
        near, whole, uses = [], [], []
        for text, own, nearby in zip(texts, seed_uses, places, strict=True):
            rows = np.array([index.get(word, -1) for word in text.words])
            # A name says which book this is, not how the seeds are used.
            rows[text.names] = -1
            rows[
                [n for seed in seeds for found in patterns(text, wordnet, seed) if len(found) == 1 for n in found[0]]
            ] = -1
            lemmas = np.flatnonzero(rows >= 0)
            onto = sparse.csr_array((np.ones(len(lemmas), np.int32), (lemmas, rows[lemmas])), (len(rows), len(words)))
            near.append(count_at(text, nearby) @ onto)
            whole.append(text.bags @ onto)
            uses.append(np.bincount(text.document_at(own.first), minlength=len(text.entries)))
        cut = [np.array([entry[3] for entry in text.documents]) & (np.median(text.lengths) < SHORT) for text in texts]
        return cls(
            words,
            vectors.matrix,
            np.array([word.id in candidates for word in words]),
            sparse.vstack(near, format="csr"),
            sparse.vstack(whole, format="csr"),
            np.concatenate(uses),
            np.concatenate(cut),
            texts,
            places,
        )

    def test(self, design: Design, permutations: int, random_seed: int, with_words: bool = True) -> Difference:
        """Test whether the groups' seeds keep different company, and which words make the difference."""
        notes: list[str] = []
        sizes = self.near.sum(axis=1)
        tested_units = _stretches(design) if design.unit_name is None and self._in_fragments(design) else None
        unit = design.unit if tested_units is None else tested_units
        kept = _with_enough_context(design, unit, sizes, notes)
        kept = _with_enough_units(design, unit, kept, notes)
        present, group = np.unique(design.group[kept], return_inverse=True)
        values = None if design.values is None else design.values[present]
        gather, cells = _cells(np.flatnonzero(kept), len(kept), unit[kept], group, values, sizes[kept])
        near = gather @ self.near
        candidates = self.candidates & with_words
        found = company(near, gather @ self.whole, self.vectors, candidates, cells.group if values is None else None)
        scores, chance = np.hstack([found.closeness, found.excess]), np.r_[np.zeros(len(found.close)), found.rates]
        tested = contrast(scores, cells, permutations, random_seed, found.vectors, chance)
        rows = np.r_[found.close, found.frequent]
        by_unit = _gathering(design.unit[kept], np.flatnonzero(kept), len(kept)) @ self.near[:, rows]
        names = np.array([design.groups[number] for number in present], dtype=object)
        scale = np.where(tested.spread > 0, tested.spread, np.inf)
        words = pd.DataFrame(
            {
                "word": [self.words[row].id for row in rows],
                "group": names[tested.group] if values is None else np.where(tested.effect > 0, "higher", "lower"),
                "effect": tested.effect / scale,
                "low": tested.low / scale,
                "high": tested.high / scale,
                "p_adjusted": tested.p_adjusted,
                "t": tested.t,
                "measure": ["company"] * len(found.close) + ["rate"] * len(found.frequent),
                "uses": by_unit.sum(axis=0),
                "units": (by_unit > 0).sum(axis=0),
            }
        )
        words = words.iloc[np.lexsort((-np.abs(tested.t), tested.p_adjusted))].drop_duplicates("word")
        groups = pd.DataFrame({"unit": design.unit[kept], "uses": self.uses[kept]}).groupby(group)
        table = pd.DataFrame(
            {"name": names, "units": groups["unit"].nunique(), "documents": groups.size(), "uses": groups["uses"].sum()}
        )
        count = len(set(design.unit[kept]))
        return Difference(
            tested.p_value, table, words.reset_index(drop=True), count, tested_units is not None, kept, notes
        )

    def lines(self, word: str, chosen: Mask, count: int) -> list[Line]:
        """Return lines of the chosen documents in which a word stands near a seed."""
        lines: list[Line] = []
        starts = np.cumsum([0, *(len(text.entries) for text in self.texts)])
        for text, places, start in zip(self.texts, self.places, starts, strict=False):
            own = places[np.isin(text.tokens[places], text.numbers.get(word, []))]
            own = own[chosen[start + text.document_at(own)]]
            lines += sample(text, Uses(own, own), count, len(own), earliest=False)
        return lines[:: max(1, len(lines) // count)][:count]

    def _in_fragments(self, design: Design) -> bool:
        chosen = design.group >= 0
        return bool(
            design.values is None
            and self.fragments[chosen].any()
            and np.bincount(design.group[chosen]).max() > STRETCHES
        )


def _stretches(design: Design) -> Integers:
    """Number the runs of consecutive documents in each group. All runs are as long, unless a group would have few."""
    counts = np.bincount(design.group + 1)
    lengths = np.clip(counts // (2 * FEWEST_UNITS), 1, -(-counts[1:].max() // STRETCHES))
    place = pd.Series(design.group).groupby(design.group).cumcount().to_numpy()
    return np.asarray(place // lengths[design.group + 1] * len(counts) + design.group + 1)


def _with_enough_context(design: Design, unit: Integers, sizes: Integers, notes: list[str]) -> Mask:
    """Return the documents whose unit has enough words near the seeds in their group."""
    chosen = design.group >= 0
    cell = np.unique(unit * (len(design.groups) + 1) + design.group + 1, return_inverse=True)[1]
    totals = np.bincount(cell, sizes * chosen)
    if not totals.any():
        raise TooFewUnits("The seeds do not occur in these documents, or have no words around them.")
    fewest = max(1, min(FEWEST_CONTEXT, int(np.median(totals[totals > 0]) / 2)))
    kept: Mask = totals[cell] >= fewest
    everyone, left = len(set(design.unit[chosen])), len(set(design.unit[kept]))
    if left < everyone:
        reason = f"under {fewest} words" if fewest > 1 else "no words"
        notes.append(f"Left out, with {reason} near the seeds: {everyone - left:,} of {everyone:,} units.")
    return kept


def _with_enough_units(design: Design, unit: Integers, kept: Mask, notes: list[str]) -> Mask:
    """Leave out the groups that have too few units, or refuse if that leaves nothing to compare."""
    units = pd.Series(unit[kept]).groupby(design.group[kept]).nunique().reindex(range(len(design.groups)), fill_value=0)
    counts = [f"{name} has {count:,}" for name, count in zip(design.groups, units, strict=True)]
    unit_name = design.unit_name or "the document"
    advice = f"The unit is {unit_name}, and only those that use the seeds count. Add texts or seeds."
    if design.values is not None:
        if (count := len(set(unit[kept]))) < 2 * FEWEST_UNITS or len(set(design.values[design.group[kept]])) < 2:
            raise TooFewUnits(f"Too few units: a trend needs {2 * FEWEST_UNITS} that differ, and has {count}. {advice}")
        return kept
    enough = units.to_numpy() >= FEWEST_UNITS
    if enough.sum() < 2:
        raise TooFewUnits(f"Too few units: two groups need {FEWEST_UNITS} each, but {some(counts, 12)}. {advice}")
    if not enough.all():
        notes.append(f"Groups left out, with under {FEWEST_UNITS} units: {some(np.array(counts)[~enough], 12)}.")
    kept = kept & enough[design.group]
    if enough.sum() == 2 and len(set(unit[kept])) == FEWEST_UNITS:
        # Their labels can fall in only 16 ways, so no p would be under .06.
        raise TooFewUnits(
            f"Too few units: the same {FEWEST_UNITS} are in both groups, and that takes one more. {advice}"
        )
    return kept


def _gathering(targets: Integers, documents: Integers, total: int) -> sparse.csr_array:
    """Return the matrix that adds up the rows of documents with the same target."""
    rows = np.unique(targets, return_inverse=True)[1]
    return sparse.csr_array((np.ones(len(rows), dtype=np.int64), (rows, documents)), (rows.max() + 1, total))


def _cells(
    documents: Integers, total: int, unit: Integers, group: Integers, values: Floats | None, sizes: Integers
) -> tuple[sparse.csr_array, Cells]:
    """Return the cells, and the matrix that adds up their documents."""
    keys, cell = np.unique(group * (unit.max() + 1) + unit, return_inverse=True)
    groups, units = np.divmod(keys, unit.max() + 1)
    if len(keys) > MOST_UNITS and len(set(units)) == len(keys):
        step = -(-len(keys) // (MOST_UNITS // 2))
        if values is None:
            lengths = np.clip(np.bincount(groups) // (10 * FEWEST_UNITS), 1, step)[groups]
            pools = groups * len(keys) + (np.arange(len(keys)) - np.searchsorted(groups, groups)) // lengths
            _, first, pool = np.unique(pools, return_index=True, return_inverse=True)
            groups = groups[first]
        else:
            pool = np.arange(len(keys)) // step
            values = np.bincount(pool, values[groups]) / np.bincount(pool)
            groups = np.arange(len(values))
        cell, units = pool[cell], np.arange(len(groups))
    return _gathering(cell, documents, total), Cells(units, groups, np.sqrt(np.bincount(cell, sizes)), values)
