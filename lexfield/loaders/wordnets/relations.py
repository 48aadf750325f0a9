"""The Global WordNet Association's names for relations, and which of Lexfield's relations each one is."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from lexfield.errors import did_you_mean
from lexfield.words import normalise

_FORWARD = {
    "HYPERNYM": "hypernym",
    "INSTANCE_OF": "instance_hypernym",
    "PART_OF": "holo_part holonym holo_location holo_portion",
    "MEMBER_OF": "holo_member",
    "SUBSTANCE_OF": "holo_substance",
    "ENTAILS": "entails is_subevent_of",
    "CAUSES": "causes",
    "PERTAINS_TO": "pertainym",
    "PARTICIPLE_OF": "participle",
    "ANTONYM": "antonym anto_gradable anto_simple anto_converse",
    "SIMILAR_TO": "similar eq_synonym ir_synonym",
    "ATTRIBUTE": "attribute",
    "DERIVED": "derivation feminine has_feminine masculine has_masculine diminutive has_diminutive "
    "augmentative has_augmentative",
}
_BACKWARD = {
    "HYPERNYM": "hyponym",
    "INSTANCE_OF": "instance_hyponym",
    "PART_OF": "mero_part meronym mero_location mero_portion",
    "MEMBER_OF": "mero_member",
    "SUBSTANCE_OF": "mero_substance",
    "ENTAILS": "is_entailed_by subevent",
    "CAUSES": "is_caused_by",
}
KINDS = {
    name: (kind, table is _BACKWARD)
    for table in (_FORWARD, _BACKWARD)
    for kind, names in table.items()
    for name in names.split()
}
"""For each name, Lexfield's relation, and whether it is stored the other way round."""
# Everyday names and a thesaurus's abbreviations. Each says what the second word is to the first.
_OTHER_NAMES = {
    "synonym": "syn same_as use uf use_for used_for",
    "hypernym": "is_a isa kind_of type_of hyponym_of broader broader_term bt",
    "hyponym": "hypernym_of narrower narrower_term nt",
    "instance_hypernym": "instance_of",
    "instance_hyponym": "has_instance",
    "holo_part": "part_of part_holonym meronym_of",
    "mero_part": "has_part part_meronym holonym_of",
    "holo_member": "member_of member_holonym",
    "mero_member": "has_member member_meronym",
    "holo_substance": "substance_of substance_holonym",
    "mero_substance": "made_of substance_meronym",
    "antonym": "opposite opposite_of is_opposite_of antonym_of",
    "similar": "similar_to",
    "derivation": "derived derived_from",
    "pertainym": "pertains_to",
    "also": "also_see see_also related related_to related_term rt",
    "definition": "def gloss defined_as",
}
_NAMES = {name: name for name in KINDS} | {
    other: name for name, others in _OTHER_NAMES.items() for other in [name, *others.split()]
}


class Relation(NamedTuple):
    """`kind` is one of RELATIONS, and the target is the source's hypernym, whole, and so on."""

    source: str
    kind: str
    target: str


def relation_key(written: str) -> str:
    """Return one spelling for `part of`, `Part-of` and `PartOf`."""
    return normalise(re.sub(r"-|(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", written))).rstrip(".:")


@lru_cache(maxsize=1024)
def relation_name(written: str) -> str:
    """Return the Association's name for a relation as someone has written it, or nothing if it is not known.

    >>> relation_name("Broader terms"), relation_name("orbits")
    ('hypernym', '')
    """
    key = relation_key(written)
    return _NAMES.get(key) or _NAMES.get(key.removesuffix("s"), "")


def offer_relation(written: str) -> str:
    return did_you_mean(relation_key(written), _NAMES)


def relation(source: str, name: str, target: str) -> Relation | None:
    """Return a relation as Lexfield stores it, or None if walks leave it out, as they do domains and see-also.

    >>> relation("animal", "hyponym", "dog")
    Relation(source='dog', kind='HYPERNYM', target='animal')
    """
    if name not in KINDS:
        return None
    kind, turned = KINDS[name]
    return Relation(target, kind, source) if turned else Relation(source, kind, target)
