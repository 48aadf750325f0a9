"""The lists and the ratings that a contrast is given."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from lexfield.loaders.lists.ratings import read_word_ratings
from lexfield.loaders.lists.word_lists import given_seeds, read_list
from lexfield.options.list_options import ContrastOptions


@dataclass(frozen=True, eq=False)
class ContrastLists:
    """Words as they were typed. Without a list of targets, the rated words are the targets."""

    sides: tuple[list[str], list[str]]
    other_sides: tuple[list[str], list[str]] | None
    targets: list[str] | None
    ratings: pd.DataFrame | None


def read_contrast_lists(options: ContrastOptions) -> ContrastLists:
    ratings = None
    if options.ratings is not None:
        ratings = read_word_ratings(Path(options.ratings), options.column, options.encoding)
        # --column has then chosen among the ratings, and says nothing of the other files.
        options = replace(options, column=None)
    versus, other, other_versus, targets = (
        read_list(given, None, options)[1]
        for given in (options.versus, options.other, options.other_versus, options.targets or ())
    )
    if options.targets is None and ratings is not None:
        targets = list(ratings.index)
    return ContrastLists(
        (given_seeds(options), versus), (other, other_versus) if other else None, targets or None, ratings
    )
