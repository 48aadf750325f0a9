"""Gather a file's entries into a dictionary, and refuse what is plainly no list of words."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lexfield.errors import InputError, some
from lexfield.lexicon.dictionary import Dictionary
from lexfield.notes import note
from lexfield.words import normalise, split_tag

MAX_CATEGORIES = 20_000
_HEADING = re.compile(r"\[[\w ]{2,}\]|\w[\w ]{2,}:|(\*\*|==+) ?\w[\w ]{2,}(\*\*|==+)")
"""How people head the parts of a list."""
_NO_WORD = re.compile(
    r"""
      \w{3} \s* [=|{\[] \s* \S | \w{3} [:,;] \s* \w{2}  # keys with values, or several words in one cell
    | </?[a-z?]\w | [{}]$ | \w{3}["']: | \w{3}\t        # markup and code
    | ^([-*+\u2022]|\d+[.)]) \s \w{3}                   # a bullet
    | \w{3} \s+ [-+]?\d*[.,]?\d+ (\s+[-+\d.,]+)* $      # a number after a space
    | \w{2} \s* \(.*\) | \w{2} \#\w | \w{2}/[A-Z]+$     # a remark, a sense or a tag
    | \\[bwsd] | \w{2} \.[*+] | \w\?\w | ^\^\w{2}       # a regular expression
    | (\S+\s+){8}                                       # a sentence
    """,
    re.VERBOSE,
)


class Entry(NamedTuple):
    category: str
    word: str
    weight: float = 1.0


def gathered(entries: Sequence[Entry], where: str, names: Sequence[str] = ()) -> Dictionary:
    """Gather entries by category. Where every weight is 0 or 1, as in NRC's lexicon, they say no and yes.

    `names` are categories to keep, in this order, even if they have no entries.
    """
    weighted = any(entry.weight not in (0, 1) for entry in entries)
    spellings: dict[str, str] = {}
    written = dict.fromkeys([*names, *(entry.category for entry in entries)])
    own_name = {name: spellings.setdefault(normalise(name), name) for name in written}
    weights: dict[str, dict[str, list[float]]] = {own_name[name]: {} for name in names}
    for name, word, weight in entries:
        if weighted or weight:
            weights.setdefault(own_name[name], {}).setdefault(word, []).append(weight)
    if not any(weights.values()):
        raise InputError(f"{where} has no words.")
    if len(weights) > MAX_CATEGORIES:
        raise InputError(f"{where} has {len(weights):,} categories, over the limit of {MAX_CATEGORIES:,}.")
    if not weighted and (zeros := sum(not entry.weight for entry in entries)):
        note(f"Every weight is 0 or 1, so the {zeros:,} rows with 0 are taken not to belong.")
    if twice := [word for words in weights.values() for word, given in words.items() if len(set(given)) > 1]:
        note(f"Listed with several weights, so each gets their mean: {some(twice)}.")
    means = {name: {word: sum(given) / len(given) for word, given in words.items()} for name, words in weights.items()}
    return Dictionary(means, weighted)


def require_words(dictionary: Dictionary, path: Path) -> None:
    """Refuse entries that are the pieces of a format that was not recognised. They would match nothing, in silence."""
    entries = list(dict.fromkeys(word for words in dictionary.categories.values() for word in words))
    headings = [entry for entry in entries if _HEADING.fullmatch(entry)]
    odd = [entry for entry in entries if _NO_WORD.search(split_tag(entry)[0][:300])]
    names = [name for name in dictionary.categories if re.search(r"\w[:=]\s*\w|\w\|[A-Z]|<\w", name)]
    if names_are_odd := dictionary.has_names and len(names) == len(dictionary.categories):
        odd = names + odd
    if names_are_odd or len(headings) > 1 or len(odd) > len(entries) / 4:
        shown = "".join(f"  {entry[:100]!r}\n" for entry in (headings + odd)[:3])
        raise InputError(
            f"{path} is not a dictionary in a form that Lexfield knows. Its entries would be:\n{shown}"
            "Save it as a table with the columns `word` and `category` or `weight`, or describe it with --layout. "
            "If they are words, say --layout list."
        )


def require_categories_first(dictionary: Dictionary, path: Path, layout: str) -> None:
    """Refuse lists that are the other way round: each word with its few categories."""
    listed = {entry for entries in dictionary.categories.values() for entry in entries}
    if len(dictionary.categories) > len(listed):
        shown = "".join(f"  {name}: {some(entries, 3)}\n" for name, entries in list(dictionary.categories.items())[:3])
        raise InputError(
            f"{path} has more lists than words, so it seems to give each word its categories:\n{shown}"
            f"Save it as a table headed `word` and `category`. If they are categories, say --layout {layout}."
        )


def file_stem(path: Path) -> str:
    """Return what a list with no name of its own is called."""
    return path.name.partition(".")[0] or path.name
