"""The review files in the page's folder: what each is called, what it holds, and answering in it."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexfield import defaults
from lexfield.api import Graph
from lexfield.errors import InputError
from lexfield.explorer.inputs import can_be_review
from lexfield.words import normalise, parse_token

LONGEST_NAME = 48
LARGEST_LISTED = 2_000_000
"""Bytes. The folder may hold corpora too, which must not be read to find out that they are no reviews."""
_ANSWERS = {"yes": True, "no": False, "none": None}


def review_name(words: list[str], kind: str) -> str:
    """Return a file name that is the same for the same words in any order, and another for any others.

    >>> review_name(["Money", "bank", "ice cream"], "answers"), review_name(["bank-n"], "answers")
    ('bank-ice_cream-money-answers.csv', 'bank-n-aa754a83-answers.csv')
    """
    own = sorted(set(map(normalise, words)))
    name = "-".join(own)
    if len(name) > LONGEST_NAME or not all(re.fullmatch(r"\w+", word) for word in own):
        legible = "-".join(re.findall(r"\w+", name))[:LONGEST_NAME] or "words"
        name = f"{legible}-{hashlib.sha256(repr(own).encode()).hexdigest()[:8]}"
    return f"{name}-{kind}.csv"


def answers_in(graph: Graph, review: Path) -> dict[str, str]:
    return {word: "yes" if keep else "no" for word, keep in graph.classes.reviewed(review)[1].items()}


def reviews(graph: Graph, folder: Path) -> list[dict[str, Any]]:
    """Return the word lists' reviews that have answers, the latest first."""
    found = {}
    for path in filter(can_be_review, folder.iterdir()):
        with suppress(InputError, OSError):
            if path.is_file() and path.stat().st_size <= LARGEST_LISTED:
                members, answers = graph.classes.reviewed(path)
                yes = sum(answers.values())
                if answers:
                    entry = {"name": path.name, "members": members, "yes": yes, "no": len(answers) - yes}
                    found[path.stat().st_mtime, path.name] = entry
    return [found[key] for key in sorted(found, reverse=True)]


def begin(
    graph: Graph,
    review: Path,
    members: list[str] | None = None,
    space: str = defaults.SPACE,
    wordnet: str | None = None,
    skip_missing: bool = False,
) -> None:
    """Ahead of a first answer, write the candidates as the command would, and the members that they are for."""
    if members and not review.exists():
        graph.classes.expand(members, review=review, space=space, wordnet=wordnet, skip_missing=skip_missing)


def copy_answers(graph: Graph, review: Path, other_review: Path) -> None:
    """Give a list another's answers, for the words that are neither its members nor answered already."""
    members, own = graph.classes.reviewed(review)
    settled = {*own, *(parse_token(word).text for word in members)}
    for word, keep in graph.classes.reviewed(other_review)[1].items():
        if word not in settled:
            graph.classes.answer(review, word, keep)


def answer(graph: Graph, review: Path, word: str, keep: str) -> dict[str, str]:
    """Save one answer, and return all that the file now holds."""
    if keep not in _ANSWERS:
        raise InputError(f"An answer is yes, no or none, and not {keep!r}.")
    graph.classes.answer(review, word, _ANSWERS[keep])
    return answers_in(graph, review)


def code(graph: Graph, review: Path, key: str, sense: str | None = None) -> dict[str, Any]:
    """Save one line's label, or take it back, and return all the labels that the file now holds."""
    graph.code_use(review, key, sense)
    return {str(line["key"]): line["sense"] for line in graph.coded_uses(review) if line["sense"]}
