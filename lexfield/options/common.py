"""Options that several commands share."""

from dataclasses import dataclass

from lexfield import defaults
from lexfield.errors import InputError
from lexfield.options.base import Control, Options, Words, WordSource, option, shared

SOURCE = Control("Space", place=1)
SKIP_MISSING = Control("Skip what is missing", in_form=False)
REVIEW = Control("Review file")


@shared
class WithWordnet(Options):
    wordnet: str | None = option(
        None,
        "name",
        "The wordnet, if not the one that the space was loaded for.",
        refers_to="wordnet",
        page=Control("Wordnet", place=4),
    )


@shared
class InSpace(WithWordnet):
    space: str = option(defaults.SPACE, "name", "The embedding space.", refers_to="space", page=SOURCE)


@shared
class Random(Options):
    random_seed: int = option(defaults.RANDOM_SEED, "whole", "Fixes every random draw.", low=0, high=2**32 - 1)


@shared
class Encoded(Options):
    encoding: str | None = option(None, "text", "The encoding of text files, if not UTF-8.")


@shared
class Listed(Encoded):
    column: str | None = option(None, "text", "The column of a word list to read, by heading or number.")


@shared
class Distributed(Options):
    cluster: str | None = option(None, "text", "The address of a Dask scheduler to send independent work to.")


@shared
class Shown(Options):
    show: int = option(20, "whole", "The length of each list.", low=1, high=defaults.MAX_WORDS)


@shared
class ComparesTop(Shown):
    top: int = option(100, "whole", "How many top words the metrics compare.", low=1)


@shared
class Nulls(Random):
    nulls: int = option(200, "whole", "Random seed lists to compare with; 0 skips all baselines.", low=0, high=10_000)


@shared
class Engine(Options):
    engine: str = option(
        "auto",
        "text",
        "Where the walks run; the ranks are the same. auto is gds for --save, and otherwise sparse.",
        choices=("auto", "gds", "sparse"),
    )


@shared
class Saves(Options):
    save: str | None = option(None, "name", "Write the result into the graph under this name.")
    replace: bool = option(False, "flag", "Let --save replace a different one of that name.")
    yes: bool = option(False, "flag", "With --replace: also delete anything that you attached to the old one.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.replace:
            self.require("save", "with --replace")


@shared
class SavesFinding(Saves):
    """What is saved is the words of the tables that the result marks."""


@shared
class Cased(Options):
    case: str = option(
        "auto",
        "text",
        "Whether capitals mark names (exact) or mean nothing (lower). auto lets each list decide.",
        choices=("auto", "exact", "lower"),
    )


@dataclass(frozen=True)
class SeedsFirst(Options):
    seeds: Words = option(
        (),
        "words",
        "Words, lemmas (judge-n) or senses (gal.n.03, a sense key or an offset).",
        positional=True,
        page=Control("Seeds", "A few words, then Enter", place=0),
    )


@shared
class Seeded(Listed, SeedsFirst):
    seeds_file: WordSource | None = option(None, "source", "More seeds: one a line, or a column of a table.")
    skip_missing: bool = option(
        False, "flag", "Go on when a graph lacks a seed; it walks in whichever has it.", page=SKIP_MISSING
    )

    def check(self) -> None:
        if not self.seeds and self.seeds_file is None:
            raise InputError("No seeds were given. Name at least one, as in: woman girl lady")
        check_seed_count(len(set(self.seeds)))


def check_seed_count(count: int) -> None:
    if count > defaults.MAX_SEEDS:
        raise InputError(f"There are {count:,} seeds, over the limit of {defaults.MAX_SEEDS:,}.")
