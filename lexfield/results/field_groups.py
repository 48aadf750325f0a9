"""A field's nearest words under their headings, each heading with what chance would put under it."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lexfield.lexicon.links.links import LINKS, verdict_of
from lexfield.lexicon.links.verdicts import Verdicts
from lexfield.results.field_text import ASSOCIATED, HEADINGS, headings


class LinkGroup(NamedTuple):
    heading: str
    words: list[str]
    verdict: str
    """definitional, glossed, associative, or `set apart` for words on which there is no verdict."""
    by_chance: float | None = None
    """How many of as many unrelated words would get this link."""


def link_groups(verdicts: Verdicts) -> list[LinkGroup]:
    explained, rest = headings(verdicts)
    by_chance = defaultdict[str, float](float)
    if (weights := verdicts.far_weights) is not None:
        shares = np.bincount(verdicts.links.kinds, weights, len(LINKS))
        for place, link in enumerate(LINKS):
            by_chance[HEADINGS[link]] += float(verdicts.top * shares[place])
    verdict = {heading: verdict_of(link) for link, heading in HEADINGS.items()}
    return [
        *(LinkGroup(name, words, verdict[name], by_chance.get(name)) for name, words in explained.items()),
        *(LinkGroup(name, words, "associative" if name == ASSOCIATED else "set apart") for name, words in rest.items()),
    ]
