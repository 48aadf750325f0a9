"""Which words changed most between two periods, or differ most between two groups?"""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from lexfield.analysis.context_change import FEWEST_FOLDS
from lexfield.analysis.permutation_tests import ALPHA
from lexfield.arrays import Integers
from lexfield.columns import HIGH, LOW, WORD, Column, p_column
from lexfield.corpus.collocates import WordKinds
from lexfield.corpus.concordance import absent_from, uses_in
from lexfield.corpus.fixed_phrases import FEWEST_NAMED
from lexfield.corpus.grouping import by_column, by_period, named_pair
from lexfield.corpus.letter_case import LetterCase
from lexfield.corpus.periods import full_periods, spaces_named
from lexfield.corpus.reading import texts_of
from lexfield.corpus.spans import NEAR_WORDS
from lexfield.corpus.texts import Texts
from lexfield.corpus.word_vectors import pooled_vectors, vectors_of
from lexfield.errors import InputError, some
from lexfield.features.changes.arrivals import arrivals
from lexfield.features.changes.word_contexts import COMMON, WIDE_REACH, Folds, Measured, Vocabulary
from lexfield.lexicon.pairing import Pairing
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import Wordnet
from lexfield.library import Library
from lexfield.loaders.lists.word_lists import read_words
from lexfield.notes import note
from lexfield.options.text_options import ChangesOptions
from lexfield.output.collocate_text import TOLD, held_still, restrictions, unit_count
from lexfield.output.parts import (
    BY,
    CITED,
    CONTROLS,
    EVIDENCE,
    ONE_SPACE,
    PERMUTATIONS,
    SERIES,
    UNIT,
    Rows,
    Value,
    with_lines,
)
from lexfield.output.phrasing import software
from lexfield.output.result import Result
from lexfield.output.tables import Table

if TYPE_CHECKING:
    from lexfield.corpus.concordance import Line
    from lexfield.corpus.samples import Sample
    from lexfield.output.canvas import Plot

_CHANGE = (
    "Change is 0 if a word's contexts are the same, and 1 if they have nothing in common. Words that pass are ranked "
    "by the low end of its 95% interval, and p is adjusted for all of them."
)
_COLLOCATES = " Came and went name the words within six of it that moved most. Those are counted, and not tested."
_COMPARED = " Uses are all of a word's. Those with a capital, or within a hyphenated compound, are not compared."
_ONE_SIDED = "The other side has these a twentieth as often, or less. Units are those that have the word."


def _words_of(collocates: list[dict[str, Any]]) -> list[str]:
    return [collocate["word"] for collocate in collocates]


_USES = Column(
    "uses", "By side", each="uses in {}", lines=lambda result, row, side: result.lines_options(row["word"], side)
)
_P = p_column("p_adjusted", "Adjusted for all of the words", heading="p")
_WORDS = (
    WORD,
    Column("change", "From 0, if its contexts are the same, to 1", drawn=True),
    replace(LOW, shown="screen"),
    replace(HIGH, shown="screen"),
    _P,
    replace(_USES, shown="page"),
    Column("compared", "Those in lower case, and in no compound", "files", each="compared in {}"),
    Column(
        "went",
        "For the first `--show`, the collocates that fell most, with their uses in JSON",
        "screen",
        cell=_words_of,
    ),
    Column("came", "Likewise, those that rose", "screen", cell=_words_of),
)
_MOVED = (WORD, Column("collocate", "A word within six of it"), Column("moved", "`came` or `went`"), _USES)
_NEW = (WORD, _USES, Column("units", "How many have it", "screen"), replace(_P, shown="screen"))


@dataclass(frozen=True, eq=False, repr=False)
class Changes(Result):
    """`words` has every word that was compared, the most changed first, and `changed` names those that pass."""

    PARTS = (
        SERIES,
        ONE_SPACE,
        BY,
        Value("between", "The two periods or groups"),
        UNIT,
        CONTROLS,
        Value("using", "The space whose vectors were borrowed, if any", "options.using"),
        PERMUTATIONS,
        Value("changed", "The words that pass, in order of `low`"),
        Rows(
            "words",
            "Every word that was compared",
            (*_WORDS, CITED),
            _CHANGE + _COMPARED,
            lambda result: with_lines(result, result.words),
        ),
        Rows("changed", "The most changed", _WORDS, _CHANGE + _COLLOCATES, "_shown", json=False, names=True),
        Rows("collocates", "Collocates that came and went", _MOVED, _COLLOCATES.strip(), "_moved", json=False),
        Rows("arrived", "{0._headings[0]}", _NEW, _ONE_SIDED, names=True),
        Rows("left", "{0._headings[1]}", _NEW, _ONE_SIDED, names=True),
        EVIDENCE,
    )

    options: ChangesOptions
    spaces: list[SpaceRecord]
    between: tuple[str, str]
    words: pd.DataFrame
    arrived: pd.DataFrame
    left: pd.DataFrame
    evidence: dict[str, "list[Line]"]
    """For the first words, lines from the first side and then from the second."""
    sample: "Sample"
    unit: str | None
    folds: int
    conditions: dict[str, list[str]]

    @staticmethod
    def first(words: pd.DataFrame, options: ChangesOptions) -> pd.Series:
        """Return the words that are shown. Nearest misses would be quoted as findings, unless the user listed them."""
        return (words if options.words else words[words["p_adjusted"] <= ALPHA])["word"].head(options.show)

    @property
    def title(self) -> str:
        source = self.options.series or f"{self.spaces[0].name}, by {self.options.by}"
        return f"Changes in {source}: {' against '.join(self.between[::-1])}{restrictions(self.options.where, ())}"

    @property
    def changed(self) -> list[str]:
        return list(self.words.loc[self.words["p_adjusted"] <= ALPHA, "word"])

    @property
    def _shown(self) -> pd.DataFrame:
        return self.words.loc[self.first(self.words, self.options).index]

    def lines_options(self, word: str, group: str, near: str | None = None) -> dict[str, Any]:
        """Return the options of `lines` that repeat a word's uses on one side, or a collocate's `near` a word."""
        space = self.spaces[self.between.index(group) if self.options.series else 0]
        chosen = {"words": [word], "space": space.name, "where": self.conditions[group]}
        return chosen | ({"near": [near], "lower_case": True} if near else {})

    def summary(self) -> list[str]:
        first, last = self.between
        one, other = (f'"{name}"' if " " in name else name for name in self.between)
        test = f"{held_still(self.options.control)} (over {unit_count(self.sample, self.unit)})"
        told = [f"No word's contexts differ beyond chance, of the {len(self.words):,} that were compared{test}."]
        if self.changed:
            count = f"{len(self.changed):,} of {len(self.words):,} words"
            told = [
                f"The contexts of {count} differ between {one} and {other}{test}.",
                f"The most changed: {some(self.changed, min(TOLD, self.options.show))}.",
            ]
        for heading, table in zip(self._headings, (self.arrived, self.left), strict=True):
            rows = zip(table["word"], table["uses"], strict=True)
            listed = [f"{word} ({uses[first]:,} to {uses[last]:,})" for word, uses in rows]
            told += [f"{heading}: {some(listed, min(TOLD, self.options.show))}."] if listed else []
        return told

    @property
    def _headings(self) -> tuple[str, str]:
        first, last = self.between
        if self.options.series:
            return f"New in {last}", f"Gone since {first}"
        return f"Almost only in {last}", f"Almost only in {first}"

    def screen(self) -> list[Table]:
        show = self.options.show
        changed = self._shown.assign(**{name: [own[:3] for own in self._shown[name]] for name in ("went", "came")})
        return [
            self.brief("changed", changed),
            self.brief("arrived", self.arrived[:show]),
            self.brief("left", self.left[:show]),
        ]

    @property
    def _moved(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"word": row["word"], "collocate": each["word"], "moved": name, "uses": each["uses"]}
            for row in self._shown.to_dict("records")
            for name in ("came", "went")
            for each in row[name]
        )

    def headline(self) -> dict[str, Any]:
        counts = {"words": self.words, "changed": self.changed, "arrived": self.arrived, "left": self.left}
        return {name: len(found) for name, found in counts.items()}

    def plots(self) -> "list[Plot]":
        from lexfield.output import charts

        if (shown := self._shown).empty:
            return []
        values, intervals = shown.set_index("word")[["change"]], list(zip(shown["low"], shown["high"], strict=True))
        labels = ("Change in the word's contexts (0 is none, and 1 is complete)", "Word")
        return [charts.dots("changes", self.title, values, labels, _CHANGE, intervals=intervals)]

    def methods(self) -> str:
        vectors = f"of the space {self.options.using}" if self.options.using else "trained on both sides together"
        reach = "ten" if self.options.using else "six"
        strata = f", by their propensity given {' and '.join(self.options.control)}" if self.options.control else ""
        return (
            f"Using {software()}, we compared the contexts of {len(self.words):,} words in "
            f"{' and '.join(self.between)}. A word's context was the mean vector of the words within {reach} of its "
            f"uses in lower case and outside compounds, less the mean for all words, with vectors {vectors}. We dealt "
            f"{unit_count(self.sample, self.unit)} into {self.folds} folds{strata}, and estimated the dot products aa, "
            "bb and ab of the two means from different folds only. The change is (aa + bb - 2ab) / (aa + bb), with a "
            f"score interval from a jackknife over the folds. We swapped the sides of folds at random "
            f"{self.options.permutations:,} times, and adjusted p by the largest statistic (Westfall and Young 1993)."
        )


FEWEST_TO_PASS = 8
"""With fewer folds, the sides can be swapped in too few ways for any word to stand out among many."""


def changes(library: Library, options: ChangesOptions) -> Changes:
    asked = read_words(options.words, options.column, options.encoding) if options.words else None
    pairings = spaces_named(library, options.space, options.series, options.wordnet)
    pairings = _two_periods(pairings, options) if options.series else pairings
    spaces, wordnet = [each.space for each in pairings], pairings[-1].wordnet
    borrowed = library.pairing(options.using, wordnet.record.name).space if options.using else None
    texts = texts_of(library, pairings, options.corpus, bool(options.series))
    if options.series:
        grouping, pair = by_period(texts, options, list(options.where)), (0, 1)
    else:
        grouping = by_column(texts, options, False)
        pair = _two_groups(grouping.counted.groups, options)
    reach, language = WIDE_REACH if borrowed else NEAR_WORDS, wordnet.language
    vocabulary = Vocabulary(LetterCase(texts, language), WordKinds.of(texts, language), reach)
    folds = Folds.of(texts, grouping.between(*pair), grouping.controls, options.random_seed)
    design, listed = folds.design, None if asked is None else _listed(texts, wordnet, asked)
    is_pooled = options.series and not borrowed
    vectors = pooled_vectors(spaces, texts) if is_pooled else vectors_of(borrowed or spaces[0])
    measured = vocabulary.measure(folds, vectors, listed, options.permutations, options.random_seed)
    new = arrivals(vocabulary, wordnet, folds, listed)
    columns = {"word": new.texts, "uses": _by_side(folds, new.uses), "units": new.units, "p_adjusted": new.p_adjusted}
    left, arrived = (pd.DataFrame(columns)[new.side == side].reset_index(drop=True) for side in (0, 1))
    note(*folds.sample.notes)
    _check_limits(texts, folds, measured, listed)
    words = _table(vocabulary, folds, measured)
    shown = {
        word: vocabulary.evidence_for(measured.words[row], design)
        for row, word in Changes.first(words, options).items()
    }
    for place, column in ((1, "went"), (0, "came")):
        words[column] = [shown[word][place] if word in shown else [] for word in words["word"]]
    return Changes(
        options=options,
        spaces=[space.record for space in spaces],
        between=(design.groups[0], design.groups[1]),
        words=words,
        arrived=arrived,
        left=left,
        evidence={word: lines for word, (_, _, lines) in shown.items()},
        sample=folds.sample,
        unit=design.unit_name,
        folds=folds.count,
        conditions=grouping.conditions,
    )


def _two_periods(pairings: list[Pairing], options: ChangesOptions) -> list[Pairing]:
    if len(pairings) < 2:
        raise InputError(f"The series {options.series!r} has one period, and a change needs two.")
    periods, full = [str(each.space.record.period) for each in pairings], full_periods(pairings)[0]
    return [pairings[place] for place in sorted(named_pair(periods, list(options.between) or [full[0], full[-1]]))]


def _two_groups(names: list[str], options: ChangesOptions) -> tuple[int, int]:
    if len(names) > 2 and not options.between:
        raise InputError(f"{options.by} has {len(names)} groups: {some(names, 12)}. Name two with --between.")
    return named_pair(names, list(options.between) or names)


def _listed(texts: Texts, wordnet: Wordnet, asked: list[str]) -> Integers:
    """Return the numbers of the words that a list names."""
    uses = uses_in(texts, wordnet, asked)
    if absent := absent_from(texts, wordnet, asked):
        note(f"Not in the corpus: {some(absent, 20)}.")
    if (uses.first < uses.last).any():
        note("Phrases in --words are left out. `timeline` and `groups` take a phrase as a seed.")
    return np.unique(texts.words_at(uses.first[uses.first == uses.last]))


def _check_limits(texts: Texts, folds: Folds, measured: Measured, listed: Integers | None) -> None:
    """Note what could not be compared, or refuse if that is everything."""
    needs = (
        f"{COMMON if listed is None else FEWEST_NAMED} uses in lower case on each side, in {FEWEST_FOLDS} units or more"
    )
    if not len(measured.words):
        raise InputError(f"No word can be compared: each needs {needs}. Add text, or name other words with --words.")
    if listed is not None and len(rare := np.setdiff1d(listed, measured.words)):
        note(f"Too rare to compare, since each needs {needs}: {some((texts.words[n].id for n in rare), 20)}.")
    if folds.count < FEWEST_TO_PASS:
        note(f"One side has only {folds.count} units, so even a large change can hardly pass the test.")


def _table(vocabulary: Vocabulary, folds: Folds, measured: Measured) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "word": [vocabulary.case.texts.words[number].id for number in measured.words],
            **{name: getattr(measured, name) for name in ("change", "low", "high", "p_adjusted")},
            "uses": _by_side(folds, folds.by_side(vocabulary.case.texts.bags)[measured.words]),
            "compared": _by_side(folds, measured.compared),
        }
    )


def _by_side(folds: Folds, counts: Integers) -> list[dict[str, int]]:
    return [dict(zip(folds.design.groups, row, strict=True)) for row in counts.tolist()]
