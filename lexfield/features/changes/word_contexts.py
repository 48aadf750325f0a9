"""How much each word's contexts differ between two sides of some texts, and which collocates make the difference."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy import sparse

from lexfield.analysis.company import rarity_weights
from lexfield.analysis.context_change import Change, context_change, deal
from lexfield.arrays import Floats, Integers, Mask
from lexfield.corpus.collocates import Collocates, WordKinds, keyness
from lexfield.corpus.concordance import Line, sample
from lexfield.corpus.controls import Controls
from lexfield.corpus.findings import GroupCounts
from lexfield.corpus.fixed_phrases import FEWEST_NAMED
from lexfield.corpus.letter_case import LetterCase
from lexfield.corpus.samples import Sample
from lexfield.corpus.spans import NEAR_WORDS, Uses
from lexfield.corpus.texts import Texts
from lexfield.corpus.units import Design
from lexfield.corpus.word_vectors import WordVectors
from lexfield.lexicon.memo import Memo, derived
from lexfield.loaders.corpora.tokenised import BLOCK

COMMON = 20
"""Unless a list names it, a word is compared only if each side has it this often."""
WIDE_REACH = 10
"""How far contexts reach in a corpus that is too small for vectors of its own, where each use has to say more."""
COLLOCATES, LINES = 5, 2


@dataclass(frozen=True, eq=False)
class Folds:
    """The documents of two sides, dealt into folds."""

    design: Design
    sample: Sample
    fold: Integers
    """Each document's fold, or -1 if it takes no part."""

    @classmethod
    def of(cls, texts: Texts, design: Design, controls: Controls | None, random_seed: int) -> "Folds":
        gathered = Sample.of(design, texts.lengths, controls)
        fold = gathered.gather.T @ (deal(gathered.cells, gathered.cells.group, random_seed) + 1) - 1
        return cls(design, gathered, fold)

    @property
    def count(self) -> int:
        return int(self.fold.max()) + 1

    @property
    def cell(self) -> Integers:
        """A number for each document's side and fold together, or -1."""
        return np.where(self.fold >= 0, self.design.group * self.count + self.fold, -1)

    def by_side(self, counts: sparse.csr_array) -> Integers:
        """Add up the documents' counts, and return a column for each side."""
        return np.array([(self.design.group == side).astype(np.int64) @ counts for side in (0, 1)]).T


@dataclass(frozen=True, eq=False)
class Measured:
    """The words that could be compared, by their numbers among the texts' words, in a form that can be cached."""

    words: Integers
    change: Floats
    low: Floats
    high: Floats
    p_adjusted: Floats
    compared: Integers
    """The uses in lower case, with a row for each word and a column for each side."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words of some texts, with what is needed to compare their contexts."""

    case: LetterCase
    kinds: WordKinds
    reach: int = NEAR_WORDS

    @property
    def memo(self) -> Memo:
        return self.case.texts.memo

    @cached_property
    def lower(self) -> list[Mask]:
        """For each part, whether each of its tokens is in lower case."""
        return [
            np.concatenate(
                [self.case.in_part(number, np.s_[at : at + BLOCK]) for at in range(0, len(part.sequence), BLOCK)]
            )
            for number, part in enumerate(self.case.texts.parts)
        ]

    @cached_property
    def lower_bags(self) -> sparse.csr_array:
        """How often each document has each word in lower case."""
        texts = self.case.texts
        capitals = [np.flatnonzero(~own) + offset for own, offset in zip(self.lower, texts.offsets, strict=False)]
        return texts.bags - texts.count(np.concatenate(capitals))

    def common(self, folds: Folds) -> Integers:
        """Return the content words that both sides often have in lower case."""
        is_common = folds.by_side(self.lower_bags).min(axis=1) >= COMMON
        return np.flatnonzero(self.kinds.content & ~self.case.texts.names & is_common)

    @derived("Comparing every word's contexts")
    def measure(
        self, folds: Folds, vectors: WordVectors, listed: Integers | None, permutations: int, random_seed: int
    ) -> Measured:
        """Compare the listed words, or else all common content words."""
        uses = folds.by_side(self.lower_bags)
        words = self.common(folds) if listed is None else listed[uses[listed].min(axis=1) >= FEWEST_NAMED]
        sums = self.sums(folds.cell, 2 * folds.count, words, vectors).reshape(2, folds.count, len(words) + 1, -1)
        found = compare(sums, permutations, random_seed)
        order = found.order
        change, low, high, p = (column[order] for column in (found.change, found.low, found.high, found.p_adjusted))
        return Measured(words[order], change, low, high, p, uses[words[order]])

    def sums(self, cell: Integers, cells: int, words: Integers, vectors: WordVectors) -> Floats:
        """Return, by cell and word, the weighted sum of the vectors around its uses, followed by the weight.

        After these words comes one more row, for all other content words together.
        """
        from lexfield.analysis.context_sums import add_contexts

        texts, rows = self.case.texts, vectors.rows(self.case.texts)
        known = np.flatnonzero(rows >= 0)
        weights = rarity_weights(texts.bags.sum(axis=0)[known])[:, None]
        weighted = np.hstack([vectors.matrix[rows[known]] * weights, weights]).astype(np.float32)
        context, target = np.full(len(rows), -1), np.where(self.kinds.content, len(words), -1)
        context[known], target[words] = np.arange(len(known)), np.arange(len(words))
        sums = np.zeros((cells, len(words) + 1, weighted.shape[1]), dtype=np.float32)
        for number, (part, lemmas) in enumerate(zip(texts.parts, texts.numbering, strict=True)):
            own = (self.lower[number], np.array(part.starts), cell[texts.part_of == number])
            add_contexts(part.tokens, *own, target[lemmas], context[lemmas], weighted, self.reach, sums)
        return sums

    def evidence_for(self, word: int, design: Design) -> tuple[list[dict[str, Any]], list[dict[str, Any]], list[Line]]:
        """Return the collocates that came and those that went, by their keyness, and some lines."""
        texts, places = self.case.texts, self.case.texts.find([word])
        uses = self.case.kept(Uses(places, places))
        near = Collocates(texts, self.kinds, uses)
        capitals = near.places[~self.case.is_lower(near.places)]
        near = replace(near, excepted=Uses(capitals, capitals))
        tally = GroupCounts(near, design)
        counts = tally.total(near.counts).toarray()
        moved: list[list[dict[str, Any]]] = []
        lines: list[Line] = []
        for side in (0, 1):
            own = design.group == side
            words = near.ranked(partial(keyness, others=counts[1 - side]), design.unit, own)["number"][:COLLOCATES]
            moved.append([{"word": texts.words[each].id, "uses": tally.named(counts[:, each])} for each in words])
            shown = uses.take(own[texts.document_at(uses.first)])
            shown = shown.near(near.uses(words.iloc[0], own), texts) if len(words) else shown
            lines += sample(texts, shown, LINES, earliest=False)
        return moved[1], moved[0], lines


def compare(sums: Floats, permutations: int, random_seed: int) -> Change:
    """Measure the words, from `Vocabulary.sums` by side and fold. What all words of a fold share is taken off."""
    totals, own = sums.sum(axis=2, keepdims=True), sums[:, :, :-1]
    means = own[..., :-1] / np.maximum(own[..., -1:], 1e-30)
    means -= totals[..., :-1] / np.maximum(totals[..., -1:], 1e-30)
    return context_change(means.swapaxes(1, 2), own[..., -1].swapaxes(1, 2), permutations, random_seed)
