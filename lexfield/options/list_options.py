"""Options of the commands on word lists: dimensions, audits and word classes."""

from dataclasses import dataclass
from typing import Any

from lexfield import defaults
from lexfield.errors import InputError
from lexfield.files import PathLike
from lexfield.options.base import (
    CommandOptions,
    Control,
    OptionError,
    Options,
    Words,
    WordSource,
    command,
    option,
    shared,
)
from lexfield.options.common import (
    REVIEW,
    SKIP_MISSING,
    SOURCE,
    Cased,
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
from lexfield.options.source_options import HOW_TO_READ, LAYOUT_NAME, FromVectorFile, LaidOut, ReadsCorpus
from lexfield.options.text_options import WithIntervals

MOST_SPACES = 100


@command("contrast")
@dataclass(frozen=True, kw_only=True)
class ContrastOptions(SavesFinding, WithIntervals, Cased, Seeded, Random, Shown, InSpace, CommandOptions):
    """Place words on the dimension between two sets of seeds. Pronouns are welcome as seeds."""

    versus: WordSource = option(
        (),
        "list",
        'The other seeds: a file, or words as in "man boy gentleman".',
        page=Control("Versus", "The other side", place=0),
    )
    targets: WordSource | None = option(
        None, "list", "Words to rank between the two: a file, or the words.", page=Control("Targets", place=0)
    )
    series: str | None = option(
        None, "name", "Follow the targets through this series, in place of one space.", refers_to="series", page=SOURCE
    )
    ratings: PathLike | None = option(None, "input", "A table of words and numbers to correlate the positions with.")
    other: WordSource = option((), "list", "One side of a second dimension, for the angle between the two.")
    other_versus: WordSource = option((), "list", "The other side of that second dimension.")

    def check(self) -> None:
        super().check()
        self.require("versus", "to give the other side's seeds")
        if self.given("other", "other_versus"):
            self.require("other", "with --other-versus")
            self.require("other_versus", "with --other")
        if self.series:
            self.forbid(["space"], "cannot go with --series")
            if not self.given("ratings", "other"):
                self.require("targets", "with --series, to say which words to follow")


@command("weat")
@dataclass(frozen=True, kw_only=True)
class WeatOptions(WithIntervals, Random, Cased, Listed, FromVectorFile, WithWordnet, CommandOptions):
    """Test whether the targets X lean more to the attributes A, against B, than Y do (WEAT).

    A LIST is a word-list file, the words themselves, or the name of a list in --lists.
    """

    x: WordSource = option((), "list", "The first targets, such as male names.")
    y: WordSource = option((), "list", "The other targets, such as female names.")
    a: WordSource = option((), "list", "The attributes that X may be nearer, such as career words.")
    b: WordSource = option((), "list", "The other attributes, such as family words.")
    lists: PathLike | None = option(None, "input", "Named lists, as JSON or a table.")
    space: Words = option(
        (), "texts", f"A space to test; repeat it for several. [default: {defaults.SPACE}]", refers_to="space"
    )
    against: str | None = option(None, "name", "Test whether this space's effect size differs.", refers_to="space")
    permutations: int = option(
        10_000, "whole", "Random splits of X and Y, where there are too many to try all.", low=99, high=1_000_000
    )

    def check(self) -> None:
        super().check()
        for name in "xyab":
            self.require(name, "to give one of the four lists")
        if self.vectors is None:
            self.forbid(["raw"], "goes only with --vectors")
            object.__setattr__(self, "space", tuple(dict.fromkeys(self.space)) or (defaults.SPACE,))
        else:
            self.forbid(["space", "against"], "cannot go with --vectors. Load the file as a space to test both")
        if self.against and (len(self.space) > 1 or self.against in self.space):
            raise OptionError("against", "needs one --space, and must name another.")
        if len(self.space) > MOST_SPACES:
            raise OptionError("space", f"is given {len(self.space):,} times, over the limit of {MOST_SPACES}.")


_MODELS = (*defaults.CLASS_MODELS, "auto")


@shared
class OnVectors(Encoded, Random, InSpace):
    vectors: Any = option(None, "source", "A vector file to use whole, in any language, instead of a space.")
    words: WordSource | None = option(None, "source", "The word of each row of a .npy array.")
    member: str | None = option(None, "text", "The file to read in a .zip that holds several.")

    def check(self) -> None:
        if self.vectors is None:
            self.forbid(["words", "member"], "goes only with --vectors")
        else:
            self.forbid(["space"], "cannot go with --vectors")


@shared
class OfModels(OnVectors):
    models: Words = option(defaults.CLASS_MODELS, "words", "The models to compare.", choices=_MODELS)
    non_members: int = option(2000, "whole", "Non-members to train on.", low=8, high=10_000)

    def check(self) -> None:
        super().check()
        if not self.models:
            raise OptionError("models", "needs at least one model.")


@command("classes benchmark")
@dataclass(frozen=True, kw_only=True)
class BenchmarkOptions(Distributed, LaidOut, OfModels, CommandOptions):
    """Compare the word-class models: how high does each rank held-out members among 999 non-members?"""

    classes: PathLike = option("wordnet", "input", "wordnet, or a table of class and member.", keyword="wordnet")
    omw: PathLike | None = option(None, "input", "Another language's WordNet, in Open Multilingual Wordnet's format.")
    train: int = option(200, "whole", "Members to train on.", low=8, high=5000)
    held_out: int = option(50, "whole", "Members that a class needs beyond those, to be tested on.", low=1)
    limit: int | None = option(None, "whole", "Use only this many classes, drawn at random.", low=1)

    def check(self) -> None:
        super().check()
        if self.omw:
            self.forbid(["classes"], "cannot go with --omw, which brings its own")


@command("classes typicality")
@dataclass(frozen=True, kw_only=True)
class TypicalityOptions(OfModels, CommandOptions):
    """Correlate each model's scores with people's ratings of how typical a member is."""

    ratings: PathLike | None = option(None, "input", "A table of item, category and rating, 1 the most typical.")
    higher_is_typical: bool = option(False, "flag", "The ratings run the other way.")

    def check(self) -> None:
        super().check()
        self.require("ratings", "to give the ratings")


@dataclass(frozen=True)
class MembersFirst(Options):
    members: Words = option(
        (), "words", "Words that belong.", positional=True, page=Control("Members", "A few words that belong", place=0)
    )


@command("classes expand")
@dataclass(frozen=True, kw_only=True)
class ExpandOptions(Listed, LaidOut, OnVectors, MembersFirst, CommandOptions):
    """Grow a list of words into a dictionary."""

    members_file: WordSource | None = option(None, "source", "More members: a list, a table of categories or a .dic.")
    not_: Words = option((), "words", "Words that do not belong. Repeat it for more.")
    model: str = option(
        "blend",
        "text",
        "blend uses the vectors and the wordnet; the others, vectors alone.",
        choices=("blend", *_MODELS),
    )
    show: int = option(30, "whole", "How many candidates to offer.", low=1)
    skip_missing: bool = option(False, "flag", "Go on without words that have no vector.", page=SKIP_MISSING)
    review: PathLike | None = option(
        None, "output", "A CSV to answer yes or no in. Each run learns from the answers.", page=REVIEW
    )
    export: PathLike | None = option(None, "output", "Write the dictionary: .csv, .txt, or .dic for LIWC.")
    name: str | None = option(None, "name", "The category's name. Of a file's several, the one to grow.")
    replace: bool = option(False, "flag", "Let --export overwrite a file with other contents.")

    def check(self) -> None:
        super().check()
        if not self.members and self.members_file is None and self.review is None:
            raise InputError("No members were given. Name a few, as in: anger joy fear")
        if self.export and not str(self.export).lower().endswith((".csv", ".txt", ".dic")):
            raise OptionError("export", "must end in .csv, .txt or .dic, which chooses the format.")
        if self.review and not str(self.review).lower().endswith((".csv", ".tsv")):
            raise OptionError("review", "must end in .csv or .tsv. Save a spreadsheet in one of those formats.")


@command("classes score")
@dataclass(frozen=True, kw_only=True)
class ScoreOptions(Random, Listed, WithWordnet, ReadsCorpus, CommandOptions):
    """Count a word list's categories in each document of a corpus."""

    dictionary: WordSource | None = option(None, "source", "A word list, a table of categories or weights, or a .dic.")
    dictionary_layout: PathLike | None = option(
        None, "input", "How to read the dictionary, where --layout is the corpus's.", keyword=LAYOUT_NAME
    )
    space: str | None = option(
        None, "name", "Count in this space's corpus. --corpus then says where it has moved.", refers_to="space"
    )
    by: str | None = option(None, "text", "Give means for each value of this metadata column, or of `file`.")
    unit: str | None = option(None, "text", "The column that says what is independent, such as author.")
    split: Words = option((), "words", "Cut --by's numbers or dates into groups at these values.", values=True)
    period_size: int | None = option(None, "whole", "Join --by's dates into periods of this many years.", low=1)
    match: str = option(
        "auto",
        "text",
        "Whether dog also counts dogs. auto is exact for a weighted list, a .dic and the like, and else inflected.",
        choices=("auto", "exact", "inflected"),
    )
    language: str | None = option(None, "text", "The texts' language, if not English and no wordnet or space says it.")
    show: int = option(10, "whole", "How many of each category's commonest words to give.", low=1)

    def check(self) -> None:
        super().check()
        self.require("dictionary", "to give the words to count")
        if self.space is None:
            self.require("corpus", "to give the texts, unless --space does")
        else:
            self.forbid(HOW_TO_READ, "cannot go with --space, which has its own")
        if self.space or self.wordnet:
            self.forbid(["language"], "cannot go with --space or --wordnet, which have their own")
        if self.by is None:
            self.forbid(["split", "period_size"], "needs --by")
        if self.split:
            self.forbid(["period_size"], "cannot go with --split")
