"""A command that loaded a corpus under the earlier defaults still describes the space that it made."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lexfield.lexicon.space import SpaceRecord
from lexfield.options.loading import LoadOptions

EARLIER_DEFAULTS: dict[str, Any] = {"dimensions": 300, "gamma": 0.0}
LAST_VERSION_WITH_THEM = 2


def with_stored_settings(options: LoadOptions, records: list[SpaceRecord], note: Callable[[str], None]) -> LoadOptions:
    """Fill in the settings that the command leaves out as they were when its space was stored, unless it is replaced.

    A period that is added to a stored series is thus trained as the others were.
    """
    own = [r for r in records if (r.series == options.series if options.series else r.name == options.name)]
    versions = [r.recipe.get("versions", {}).get("source", 1) for r in own if r.recipe["kind"] == "corpus"]
    left_out = {name: value for name, value in EARLIER_DEFAULTS.items() if getattr(options, name) is None}
    if not (options.corpus is not None and left_out and versions and min(versions) <= LAST_VERSION_WITH_THEM):
        return options
    if not options.replace:
        return replace(options, **left_out)
    flags = " ".join(f"--{name} {value:g}" for name, value in left_out.items())
    note(f"The defaults for training have changed since {options.series or options.name!r} was stored with {flags}.")
    return options
