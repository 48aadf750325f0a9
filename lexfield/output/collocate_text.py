"""What the results on texts say in the same words: of their units, their controls and what they leave out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexfield.errors import some

if TYPE_CHECKING:
    from lexfield.corpus.samples import Sample

TOLD = 10
"""How many words of each kind a summary names."""
_PEOPLE = ("author", "writer", "speaker", "user", "participant", "respondent", "informant")


def unit_count(sample: "Sample", unit: str | None) -> str:
    if unit == "stretch":
        return f"{sample.units:,} stretches of the text"
    name = (unit or "document").lower()
    return f"{sample.units:,} {name}s" if name in ("document", *_PEOPLE) else f"{sample.units:,} units of {unit}"


def held_still(controls: Sequence[str]) -> str:
    return f", with {' and '.join(controls)} held still" if controls else ""


def restrictions(where: Sequence[str], excepted: Sequence[str]) -> str:
    """Return the end of a title, which says what was left out."""
    documents = f", where {' and '.join(where)}" if where else ""
    return documents + (f", except in {some(excepted, 4)}" if excepted else "")
