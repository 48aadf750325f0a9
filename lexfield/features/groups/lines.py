"""A concordance that can be cited."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield.arrays import Mask
from lexfield.columns import Column
from lexfield.corpus.concordance import absence, absent_from, sample, spread, uses_in
from lexfield.corpus.letter_case import LetterCase
from lexfield.corpus.periods import spaces_named
from lexfield.corpus.reading import texts_of
from lexfield.corpus.spans import Uses
from lexfield.corpus.texts import Texts
from lexfield.errors import some
from lexfield.lexicon.space import SpaceRecord
from lexfield.library import Library
from lexfield.loaders.corpora.metadata import matching
from lexfield.notes import note
from lexfield.options.text_options import LinesOptions
from lexfield.output.collocate_text import restrictions
from lexfield.output.parts import EXCEPT, LINE_COLUMNS, ONE_SPACE, SERIES, SPREAD_COLUMNS, Rows, Value
from lexfield.output.phrasing import software
from lexfield.output.result import Result
from lexfield.output.tables import Table

if TYPE_CHECKING:
    from lexfield.corpus.concordance import Line, Spread

_COLUMNS = ["document", "position", "left", "word", "right", "text"]
_PERIODS = (
    Column("period", "Of the series"),
    Column("uses", "How many there are"),
    Column("documents", "How many documents have one"),
    Column("words", "How many the period has", "screen"),
    Column("per_million", "The uses in a million of those"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Lines(Result):
    """`lines` has a row for each line, with its document's metadata. `spread` covers every use, shown or not."""

    PARTS = (
        ONE_SPACE,
        SERIES,
        Value("words", "What was searched for", "options.words"),
        Value("near", "What it had to be near", "options.near"),
        Value("where", "The conditions on documents", "options.where"),
        EXCEPT,
        Value("spread", "How all of the uses are shared among documents", columns=SPREAD_COLUMNS),
        Value("lines", "The lines that are shown", "found", LINE_COLUMNS),
        Value("periods", "The table of that name. It is empty for one space"),
        Rows(
            "lines",
            "Lines",
            LINE_COLUMNS,
            "Position counts the words of the document.",
            json=False,
            others="The document's metadata. One with a name from above gets `source_` before it",
        ),
        Rows("periods", "Uses in each period", _PERIODS, of="_by_period", json=False, screen=True),
    )

    options: LinesOptions
    space: SpaceRecord
    spread: "Spread"
    periods: pd.DataFrame
    """The uses in each period of a series. It is empty for one space."""
    found: "list[Line]"

    @property
    def title(self) -> str:
        near = f" near {some(self.options.near, 4)}" if self.options.near else ""
        source = self.options.series or self.space.name
        case = ", in lower case" if self.options.lower_case else ""
        case += ", as spelt" if self.options.exact else ""
        limits = restrictions(self.options.where, self.options.excepted)
        return f"Lines of {some(self.options.words, 4)}{near} in {source}{limits}{case}"

    @property
    def lines(self) -> pd.DataFrame:
        columns = ["period", *_COLUMNS] if self.options.series else _COLUMNS
        own = pd.DataFrame([line.record() for line in self.found], columns=columns)
        metadata = pd.DataFrame([line.metadata for line in self.found], dtype=object)
        return own.join(metadata.rename(columns={name: f"source_{name}" for name in columns}))

    def summary(self) -> list[str]:
        if not self.found:
            return ["There are no such lines."]
        told = [f"There {'is' if self.spread.uses == 1 else 'are'} {self.spread.describe()}."]
        if len(self.found) < self.spread.uses:
            told.append(
                "Shown are the first, and others drawn at random from each document in turn. --show gives more."
            )
        return told

    def screen(self) -> list[Table]:
        rows = [(line.period, line.document, line.marked) for line in self.found]
        lines = pd.DataFrame(rows, columns=["period", "document", "line"])
        return [Table("lines", "", lines if self.options.series else lines.drop(columns="period")), *super().screen()]

    @property
    def _by_period(self) -> pd.DataFrame | None:
        return self.periods if self.options.series else None

    def headline(self) -> dict[str, Any]:
        return {"uses": self.spread.uses, "documents": self.spread.documents, "dispersion": self.spread.dispersion}

    def methods(self) -> str:
        return (
            f"Using {software()}, we took {len(self.found):,} of {self.spread.uses:,} lines: the first, and "
            f"others at random (seed {self.options.random_seed}), one from each document before a second from any."
        )


def lines(library: Library, options: LinesOptions) -> Lines:
    pairings = spaces_named(library, options.space, options.series, options.wordnet)
    texts, wordnet = texts_of(library, pairings, options.corpus, bool(options.series)), pairings[-1].wordnet
    chosen = matching(texts.documents, options.where) if options.where else np.ones(len(texts.lengths), dtype=bool)
    excepted, case = uses_in(texts, wordnet, options.excepted), LetterCase(texts, wordnet.language)

    def counted(words: list[str]) -> Uses:
        found = uses_in(texts, wordnet, words, exact=options.exact).without(excepted)
        return case.kept(found) if options.lower_case else found

    uses = counted(list(options.words))
    uses = uses.take(chosen[texts.document_at(uses.first)])
    if options.near:
        uses = uses.near(counted(list(options.near)), texts)
    absent = absent_from(texts, wordnet, [*options.words, *options.near], exact=options.exact)
    absent |= absent_from(texts, wordnet, options.excepted)
    note(*(absence(*each) for each in absent.items()))
    return Lines(
        options=options,
        space=pairings[-1].space.record,
        spread=spread(texts, uses, chosen),
        periods=_by_period(texts, uses, chosen),
        found=sample(texts, uses, options.show, options.random_seed),
    )


def _by_period(texts: Texts, uses: Uses, chosen: Mask) -> pd.DataFrame:
    counts = np.bincount(texts.document_at(uses.first), minlength=len(chosen))
    each = pd.DataFrame({"uses": counts, "documents": counts > 0, "words": texts.lengths * chosen})
    table = each.groupby(texts.part_of).sum().reindex(range(len(texts.periods)))
    table.insert(0, "period", list(texts.periods))
    return table.assign(per_million=1e6 * table["uses"] / table["words"])
