"""Seeds as a user gives them: typed, or in a file."""

from collections.abc import Callable

from lexfield.errors import InputError
from lexfield.options.common import Seeded, check_seed_count
from lexfield.words import normalise


def given_seeds(options: Seeded, note: Callable[[str], None]) -> list[str]:
    """Return the seeds as they were typed, with those of the seeds file."""
    given = list(options.seeds)
    if options.seeds_file is not None:
        from lexfield.loaders.lists.words import read_words

        given += read_words(options.seeds_file, options.column, options.encoding, note)
    if not given:
        raise InputError("No seeds were given. Name at least one, as in: woman girl lady")
    check_seed_count(len(set(map(normalise, given))))
    return given
