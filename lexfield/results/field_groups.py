"""A field's nearest words under their headings, each heading with what chance would put under it."""

from collections import defaultdict
from typing import NamedTuple

from lexfield.lexicon.links.links import LINKS
from lexfield.lexicon.links.verdicts import LINK_VERDICTS, Verdicts

HEADINGS = {
    "synonym": "Synonyms",
    "broader": "Broader",
    "narrower": "Kinds",
    "opposite": "Opposites",
    "part": "Parts, wholes",
    "similar": "Similar",
    "derived": "Derived",
    "sibling": "Siblings",
    "defines": "By definition",
    "defined_by": "By definition",
    "near": "Close by",
}


class LinkGroup(NamedTuple):
    heading: str
    words: list[str]
    verdict: str
    """One of VERDICTS. Unreachable words stand with the associative ones."""
    by_chance: float | None = None
    """How many of as many unrelated words would stand under this heading."""


def link_groups(verdicts: Verdicts) -> list[LinkGroup]:
    """Return the headings that have any word, each with its words nearest first."""
    pairing, associated = verdicts.walks.pairing, "Associated" if verdicts.walks.in_wordnet else "Nearest"
    headings = HEADINGS | {
        "borderline": "Borderline",
        "associative": associated,
        "unreachable": associated,
        "spelt_alike": "Spelt alike",
        "unlisted": f"Not in {pairing.wordnet.record.short_title}",
    }
    words, by_chance = defaultdict[str, list[str]](list), defaultdict[str, float](float)
    for row, verdict in zip(verdicts.nearest.tolist(), verdicts.of(verdicts.nearest), strict=True):
        words[headings[verdicts.links.names[row] or verdict]].append(pairing.space.ids[row])
    if verdicts.by_chance is not None:
        for key, share in zip([*LINKS, "borderline"], verdicts.by_chance.tolist(), strict=True):
            by_chance[headings[key]] += verdicts.top * share
    return [
        LinkGroup(heading, words.pop(heading), LINK_VERDICTS.get(key, key), by_chance.get(heading))
        for key, heading in headings.items()
        if heading in words
    ]
