"""Options of the commands that read the texts behind a space."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexfield.defaults import MAX_WORDS
from lexfield.errors import InputError
from lexfield.files import PathLike
from lexfield.options.base import CommandOptions, Control, OptionError, Options, Words, command, option, shared
from lexfield.options.common import (
    REVIEW,
    SOURCE,
    ComparesTop,
    Distributed,
    Encoded,
    InSpace,
    Listed,
    Random,
    SavesFinding,
    Seeded,
    Shown,
    WithWordnet,
)
from lexfield.options.source_options import FiltersDocuments
from lexfield.words import split_words


@shared
class FindsCorpus(Options):
    corpus: PathLike | None = option(None, "input", "Where the corpus's files are now, if this home lacks its text.")


@shared
class LeavesPhrasesOut(Options):
    except_: str | Sequence[str] = option(
        (),
        "texts",
        'Leave out the uses within this phrase, as in "security council". Repeatable.',
        page=Control("Except", "A phrase", needs="texts"),
    )

    @property
    def excepted(self) -> list[str]:
        return split_words(list(self.except_))


@shared
class InSpaceOrSeries(InSpace):
    series: str | None = option(
        None, "name", "A series, to read all of its periods in place of one space.", refers_to="series", page=SOURCE
    )

    def check(self) -> None:
        super().check()
        if self.series:
            self.forbid(["space"], "cannot go with --series")


@shared
class ComparesTwo(Options):
    between: Words = option(
        (),
        "words",
        'The two periods or groups to compare, as in "1970 2010".',
        values=True,
        page=Control("Between", "Two periods or groups", place=2),
    )

    def check(self) -> None:
        super().check()
        if self.between and (len(self.between) != 2 or self.between[0] == self.between[1]):
            raise OptionError("between", 'takes two different names, as in "1970 2010" or "Feb 2020, May 2020".')


@shared
class Divided(FiltersDocuments):
    by: str | None = option(
        None,
        "text",
        "The column that gives each document's group, number or date.",
        page=Control("By", "No column", "columns", "one corpus", place=2),
    )
    split: Words = option(
        (),
        "words",
        "Numbers or dates at which to cut that column into groups, such as 1880.",
        values=True,
        page=Control("Split at", needs="one corpus", place=2),
    )


@shared
class HasUnits(FindsCorpus):
    unit: str | None = option(
        None,
        "text",
        "What is independent: a column such as author, `document` or `stretch`.",
        page=Control("Unit", "The usual", "units", "texts", place=2),
    )


@shared
class PermutesUnits(Random, HasUnits):
    control: str | Sequence[str] = option(
        (),
        "texts",
        "A column to hold still, such as the year. Repeatable.",
        page=Control("Hold still", "Nothing", "columns", "texts", place=2),
    )
    permutations: int = option(2_000, "whole", "How often the labels are shuffled.", low=99, high=100_000)


@shared
class ComparesGroups(PermutesUnits, Divided):
    """A test of the groups that a column gives."""


@command("groups")
@dataclass(frozen=True, kw_only=True)
class GroupsOptions(SavesFinding, Seeded, Shown, LeavesPhrasesOut, ComparesGroups, InSpace, CommandOptions):
    """Test whether groups of documents use these words differently or, with no seeds, find their keywords.

    The space must have been trained on all of the documents, with their metadata.
    """

    trend: bool = option(False, "flag", "Test for a trend, though the column has few numbers or dates.")
    per_unit: bool = option(False, "flag", "Make the CSV a row for each unit, to fit a model of your own.")

    @property
    def has_seeds(self) -> bool:
        return bool(self.seeds) or self.seeds_file is not None

    def check(self) -> None:
        if self.has_seeds:
            super().check()
        self.require("by", "to name the column that gives the groups")
        if self.split:
            self.forbid(["trend"], "cannot go with --split")


@dataclass(frozen=True)
class WordsFirst(Options):
    words: Words = option(
        (),
        "words",
        "Words or phrases. Each stands for all of its inflections.",
        positional=True,
        page=Control("Words", 'A word, or "a phrase"', place=0),
    )


@command("lines")
@dataclass(frozen=True, kw_only=True)
class LinesOptions(
    Random, FindsCorpus, LeavesPhrasesOut, FiltersDocuments, InSpaceOrSeries, WordsFirst, CommandOptions
):
    """Quote a corpus: lines with their documents, drawn from across the whole of it."""

    near: Words = option(
        (), "words", 'Only uses within six words of one of these, as in "woman girl".', page=Control("Near", place=0)
    )
    lower_case: bool = option(
        False,
        "flag",
        "Leave out names and pieces of compounds, as `changes` does.",
        page=Control("Capitals", menu=(("", "Any"), ("yes", "Lower case, and in no compound"))),
    )
    show: int = option(
        20,
        "whole",
        "How many lines to give.",
        low=1,
        high=MAX_WORDS,
        page=Control("Show", menu=tuple((str(size), f"{size:,}") for size in (50, 200, 1_000, 5_000))),
    )
    exact: bool = option(False, "flag", "Find the words as they are spelt, and not their inflections.")

    def check(self) -> None:
        super().check()
        if not self.words:
            raise InputError("No words were given. Name at least one, as in: lines temple")


@command("collocates")
@dataclass(frozen=True, kw_only=True)
class CollocatesOptions(
    Shown, HasUnits, LeavesPhrasesOut, FiltersDocuments, InSpaceOrSeries, WordsFirst, CommandOptions
):
    """Rank the words that stand within six words of these in a corpus, by logDice."""

    def check(self) -> None:
        super().check()
        if not self.words:
            raise InputError("No words were given. Name at least one, as in: collocates temple")


@command("timeline")
@dataclass(frozen=True, kw_only=True)
class TimelineOptions(
    SavesFinding,
    Seeded,
    Distributed,
    ComparesTop,
    PermutesUnits,
    LeavesPhrasesOut,
    ComparesTwo,
    WithWordnet,
    CommandOptions,
):
    """Follow the words near some seeds through the periods of a series."""

    series: str | None = option(None, "name", "The series.", refers_to="series", page=Control("Series", place=1))
    words: Words = option(
        (), "words", 'The lines to draw, as in "terrorism atomic".', page=Control("Words to follow", place=0)
    )
    no_noise_floor: bool = option(
        False,
        "flag",
        "Skip training on half-periods, which the first timeline does.",
        page=Control("No noise floor", in_form=False),
    )

    def check(self) -> None:
        super().check()
        ComparesTwo.check(self)
        self.require("series", "to say which series to follow")


@command("changes")
@dataclass(frozen=True, kw_only=True)
class ChangesOptions(SavesFinding, Shown, Listed, ComparesTwo, ComparesGroups, InSpaceOrSeries, CommandOptions):
    """Rank every word by how much its contexts changed between two periods, or differ between two groups."""

    words: Words | PathLike = option(
        (),
        "list",
        "Only these words: a file of them, or the words themselves.",
        page=Control("Words", "Every word, or only these", place=0),
    )
    using: str | None = option(
        None, "name", "Borrow this space's vectors, for a corpus too small to train its own.", refers_to="space"
    )

    def check(self) -> None:
        super().check()
        if self.series:
            self.forbid(["by", "split"], "cannot go with --series, whose periods are the groups")
        else:
            self.require("by", "to name the column that gives the groups, unless you give --series")


@shared
class Replicated(Distributed, HasUnits):
    """Training again on halves of a corpus."""


@shared
class WithIntervals(Replicated):
    no_intervals: bool = option(
        False, "flag", "Skip the intervals over texts, for which a corpus is trained again once."
    )


@shared
class Repeats(Replicated):
    repeat: bool = option(False, "flag", "In a corpus space, see how well the field repeats in halves of the texts.")


FIRST_SAMPLE = 60
MOST_CODED = 5_000
NO_MODEL = "none"


@dataclass(frozen=True)
class WordFirst(Options):
    word: str = option(
        "",
        "text",
        "A word, a phrase or a pattern. It stands for all its inflections.",
        positional=True,
        page=Control("Word", "One word or phrase", place=0),
    )


@command("uses")
@dataclass(frozen=True, kw_only=True)
class UsesOptions(Encoded, ComparesGroups, LeavesPhrasesOut, InSpaceOrSeries, WordFirst, CommandOptions):
    """Sort a word's uses into kinds and, once you have coded a sample, estimate each sense's share."""

    review: PathLike | None = option(
        None, "output", "A CSV of lines to fill `sense` in. Each run learns from them.", page=REVIEW
    )
    sample: int | None = option(
        None,
        "whole",
        f"Add random lines to the review file, until this many wait to be coded. A new file gets {FIRST_SAMPLE}.",
        low=1,
        high=MOST_CODED,
        page=Control("Sample", in_form=False),
    )
    second_coder: str | None = option(None, "text", "The column of a second coder's labels, if it is not `sense2`.")
    kinds: int = option(5, "whole", "How many kinds the first look sorts the uses into, at most.", low=2, high=20)
    model: PathLike | None = option(
        None,
        "text",
        f"The model that reads each line: a Hugging Face id, a folder or `{NO_MODEL}`. English has a default.",
    )
    export: PathLike | None = option(None, "output", "Write every use, with its label, to this CSV.")
    replace: bool = option(False, "flag", "Let --export overwrite a file with other contents.")

    def check(self) -> None:
        super().check()
        if not self.word.strip():
            raise InputError("No word was given. Name one, as in: uses station")
        if self.series:
            self.forbid(["by", "split"], "cannot go with --series, whose periods are the groups")
        if not self.by:
            self.forbid(["split"], "needs --by")
        if not self.by and not self.series:
            self.forbid(["unit", "control"], "needs --by or --series")
        if self.review is None:
            self.forbid(["sample", "second_coder", "export"], "needs --review")
        elif self.export == self.review:
            raise OptionError("export", "would overwrite the review file. Choose another file.")
