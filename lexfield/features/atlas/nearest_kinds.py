"""What each word's nearest by cosine hold in several spaces: synonyms, opposites and mere look-alikes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from lexfield.analysis.regional import regional_mean
from lexfield.arrays import Integers, Mask
from lexfield.columns import HIGH, LOW, Column
from lexfield.lexicon.antonyms import opposed_words
from lexfield.lexicon.fields.survey import Survey
from lexfield.lexicon.links.spelling import look_alike
from lexfield.lexicon.links.verdicts import VERDICTS
from lexfield.lexicon.links.word_senses import WordSenses
from lexfield.lexicon.pairing import Pairing

KINDS = {"synonym": "A synonym", "opposite": "An opposite", "spelling": "A mere look-alike"}
EXAMPLES = 3
MEASURES = (
    Column("words", "How many words could have one: for a synonym or an opposite, those that have one in the space"),
    Column("space", "The share of them that have one among their ten nearest by cosine", format="percent"),
    Column("against", "The same in the other space", format="percent"),
    Column("difference", "The first share less the second", format="percent"),
    *(Column(end.key, end.meaning, format="percent") for end in (LOW, HIGH)),
    Column("examples", "Common words with such a neighbour in the first space and none in the other", "files"),
    Column("against_examples", "The reverse", "files"),
)
COLUMNS = (
    Column("against_name", "The other space", heading="other space"),
    Column("kind", "`synonym`, `opposite`, or `spelling` for a look-alike that is neither linked nor borderline"),
    *MEASURES,
)
_UNTIED = [VERDICTS.index(verdict) for verdict in ("associative", "spelt_alike", "unreachable")]


class NearestKinds:
    """One space, on the words at these places of its survey."""

    def __init__(self, pairing: Pairing, survey: Survey, places: Integers) -> None:
        space, self.rows = pairing.space, survey.rows[places]
        self.pairing, self.nearest = pairing, space.neighbours[self.rows, : survey.edge_verdicts.shape[1]]
        main = WordSenses.of_space(pairing).main
        alike = [[look_alike(space.texts[row], space.texts[other]) for other in own] for row, own in self._lists()]
        untied = np.isin(survey.edge_verdicts[places], _UNTIED)
        self.found = {
            "synonym": self._among(sparse.csr_array(main @ main.T)),
            "opposite": self._among(opposed_words(pairing)),
            "spelling": (np.ones(len(places), dtype=bool), np.array(alike, dtype=bool) & untied),
        }
        """For each kind, the words that could have such a neighbour, and which of their nearest are."""

    def examples(self, kind: str, among: Mask, other: "NearestKinds") -> list[str]:
        """Of the commoner half of these words, return the pairs that the other space puts farthest apart."""
        space, there, places = self.pairing.space, other.pairing.space, np.flatnonzero(among)
        places = places[np.argsort(-space.frequency[self.rows[places]], kind="stable")][: len(places) // 2 + EXAMPLES]
        partners = self.nearest[places, self.found[kind][1][places].argmax(axis=1)]
        pairs = {
            tuple(sorted((space.ids[one], space.ids[two])))
            for one, two in zip(self.rows[places], partners, strict=True)
        }
        cosines = {pair: np.dot(*(there.vectors[there.index[word]] for word in pair)) for pair in sorted(pairs)}
        return ["/".join(pair) for pair in sorted(cosines, key=cosines.__getitem__)[:EXAMPLES]]

    def _lists(self) -> Iterator[tuple[int, list[int]]]:
        return zip(self.rows.tolist(), self.nearest.tolist(), strict=True)

    def _among(self, related: sparse.csr_array) -> tuple[Mask, Mask]:
        own = [
            set(related.indices[related.indptr[row] : related.indptr[row + 1]].tolist()) - {row} for row in self.rows
        ]
        marks = [[other in kin for other in nearest] for kin, (_, nearest) in zip(own, self._lists(), strict=True)]
        return np.array(list(map(bool, own))), np.array(marks, dtype=bool)


def compared(first: NearestKinds, others: list[NearestKinds], regions: Integers) -> pd.DataFrame:
    """Return a row for each other space and each kind that any word could have. Intervals pair the words."""
    rows = []
    for other in others:
        for kind in KINDS:
            could, marks = first.found[kind]
            here, there = marks.any(axis=1), other.found[kind][1].any(axis=1)
            if could.any():
                difference = regional_mean(here[could].astype(float) - there[could], regions[could])
                examples = first.examples(kind, here & ~there, other), other.examples(kind, there & ~here, first)
                shares = int(could.sum()), here[could].mean(), there[could].mean()
                rows.append((other.pairing.space.name, kind, *shares, *difference, *examples))
    return pd.DataFrame(rows, columns=[column.key for column in COLUMNS])


def sentences(table: pd.DataFrame, name: str) -> Iterator[str]:
    for row in table.itertuples():
        told = (
            f"{KINDS[row.kind]} is among the nearest for {row.space:.0%} of {row.words:,} words in {name}, and "
            f"{row.against:.0%} in {row.against_name}"
        )
        if row.low > 0 or row.high < 0:
            more, examples = (name, row.examples) if row.low > 0 else (row.against_name, row.against_examples)
            low, high = sorted((100 * abs(row.low), 100 * abs(row.high)))
            yield (
                f"{told}: {100 * abs(row.difference):.1f} points more in {more} (95% interval {low:.1f} to "
                f"{high:.1f}), as with {', '.join(examples)}."
            )
        else:
            yield f"{told}: no clear difference."
