"""Which of an audit's targets lean to an attribute by definition, as actress does to woman."""

from lexfield.lexicon.links.definitions import Definitions
from lexfield.lexicon.links.links import Links
from lexfield.lexicon.links.thesaurus import Thesaurus, uses_of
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
    definitions = Definitions(Thesaurus(pairing), links.seeds)
    found = {}
    for word in targets:
        token = wordnet.forms(wordnet.token(word))[-1]
        link = links.of(token)
        if link and link[0] in _LOOSE:
            # A word gets only its first link, and a loose one may hide a definition: a princess is "a female member".
            uses = uses_of(wordnet.spelling([token]), wordnet)
            synsets = uses.indices[(-uses.data).argsort(kind="stable")]
            is_defined = definitions.defined(uses)[0]
            link = ("defined_by", definitions.defined_evidence(token.text, synsets)) if is_defined else None
        if link:
            found[word] = link
    return found
