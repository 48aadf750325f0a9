"""Which of an audit's targets lean to an attribute by definition, as actress does to woman."""

from lexfield.lexicon.links.links import Links
from lexfield.lexicon.matching import match
from lexfield.lexicon.pairing import Pairing

_LOOSE = ("sibling", "near")
"""These say only that two words are in one part of the dictionary, which is no reason for one to lean to the other."""


def attribute_links(pairing: Pairing, attributes: list[str], targets: list[str]) -> dict[str, tuple[str, str]]:
    """Return the link and its evidence for each target that has one."""
    wordnet = pairing.wordnet
    seeds = [seed for seed in match(pairing, attributes) if seed.lemma]
    if not seeds:
        return {}
    links = Links(pairing, seeds)
    # A word gets only its first link, and a loose one may hide a definition: a princess is "a female member".
    found = {word: links.of(wordnet.forms(wordnet.token(word))[-1], skipping=_LOOSE) for word in targets}
    return {word: link for word, link in found.items() if link}
