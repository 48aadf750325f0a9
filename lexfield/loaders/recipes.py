"""Make and compare recipes, so that loading the same thing again does nothing."""

from typing import Any

from lexfield.lexicon.recipe import Recipe, Versions
from lexfield.loaders import vocabulary
from lexfield.loaders.source import Shape, Source, digest, kind_of_source
from lexfield.words import normalise

_FIRST = Versions(source=1, vocabulary=1)
"""The versions of a recipe that names none."""


def recipe_of(source: Source, shape: Shape) -> Recipe:
    recipe = source.recipe.copy()
    recipe["size"], recipe["neighbours"] = shape.size, shape.neighbours
    recipe["vocabulary"] = None if shape.vocabulary is None else digest(sorted(set(map(normalise, shape.vocabulary))))
    recipe["versions"] = _versions(recipe)
    return recipe


def is_same(stored: Recipe, asked: Recipe) -> bool:
    """Return whether two recipes have the same data and options, whichever Lexfield followed them."""
    same_names = "names" not in stored or stored["names"] == asked.get("names")
    return is_same_but_for_labels(stored, asked) and same_names and stored.get("metadata") == asked.get("metadata")


def is_same_but_for_labels(stored: Recipe, asked: Recipe) -> bool:
    """Return whether two recipes differ at most in the names of a corpus's files and in its metadata table."""
    return _essentials(stored) == _essentials(asked)


def is_outdated(recipe: Recipe) -> bool:
    """Return whether the same data and options would now give another space."""
    return recipe.get("versions", _FIRST) != _versions(recipe)


def _essentials(recipe: Recipe) -> dict[str, Any]:
    essentials = {key: value for key, value in recipe.items() if key not in ("versions", "names", "metadata")}
    # A way of reading that was not asked for is null, or absent if a release did not have it yet.
    reading = {key: value for key, value in recipe.get("reading", {}).items() if value is not None}
    return essentials | {"reading": reading}


def _versions(recipe: Recipe) -> Versions:
    """Return the versions of the algorithms that a recipe uses. A given vocabulary is not chosen by any."""
    chosen_by = _FIRST["vocabulary"] if recipe["vocabulary"] else vocabulary.VERSION
    return Versions(source=kind_of_source(recipe["kind"]).VERSION, vocabulary=chosen_by)
