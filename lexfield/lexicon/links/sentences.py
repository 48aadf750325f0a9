"""The evidence for a link, as a sentence."""

import re
from collections.abc import Iterable

from lexfield.lexicon.fields.paths import relation_label
from lexfield.lexicon.links.definitions import Quote
from lexfield.lexicon.links.glosses import marked, meaning
from lexfield.lexicon.links.trails import Trail
from lexfield.lexicon.wordnet import Wordnet

_PHRASES = {
    "HYPERNYM": "is a kind of",
    "HYPONYM": "includes",
    "INSTANCE_OF": "is an instance of",
    "HAS_INSTANCE": "includes",
    "PART_OF": "is part of",
    "HAS_PART": "has the part",
    "MEMBER_OF": "is a member of",
    "HAS_MEMBER": "has the member",
    "SUBSTANCE_OF": "goes into",
    "HAS_SUBSTANCE": "is made of",
    "ENTAILS": "entails",
    "ENTAILED_BY": "is entailed by",
    "CAUSES": "causes",
    "CAUSED_BY": "is caused by",
    "PERTAINS_TO": "pertains to",
    "HAS_PERTAINYM": "has the adjective",
    "PARTICIPLE_OF": "is a participle of",
    "HAS_PARTICIPLE": "has the participle",
    "ANTONYM": "is the opposite of",
    "SIMILAR_TO": "is similar to",
    "ATTRIBUTE": "is paired, as value and attribute, with",
    "DERIVED": "is related by derivation to",
    "HAS_SENSE": "can mean",
    "HAS_LEMMA": "is also called",
}
_SENSE_NUMBER = re.compile(r"\.[a-z]\.\d+$")


def chain(start: str, steps: Iterable[tuple[str, str]]) -> str:
    """Tell a path, given each step's relation and target.

    >>> chain("cello", [("HYPERNYM", "instrument"), ("HYPONYM", "violin")])
    'cello is a kind of instrument, which includes violin'
    """
    return f"{start} " + ", which ".join(f"{_PHRASES[relation]} {target}" for relation, target in steps)


def describe_path(wordnet: Wordnet, word: str, path: Trail, seed: str) -> str:
    """Tell how a word's sense leads to a seed's. A sense that goes by another name is given with that name."""
    if not path.relations:
        return f'{_plain(word)} and {_plain(seed)} both mean "{meaning(wordnet, path.synsets[0])}".'
    names = [_plain(_SENSE_NUMBER.sub("", wordnet.names[synset])) for synset in path.synsets]
    for end, own in ((0, _plain(word)), (-1, _plain(seed))):
        names[end] = own if names[end] == own else f"{own} (in the sense of {names[end]})"
    return chain(names[0], zip(map(relation_label, path.relations), names[1:], strict=True)) + "."


def describe_definition(wordnet: Wordnet, quote: Quote) -> str:
    return f'{_plain(quote.defined)} is defined as "{marked(wordnet, quote.synset, set(quote.lemmas.tolist()))}".'


def describe_form(form: str, base: str) -> str:
    return f"{_plain(form)} is a form of {_plain(base)}."


def describe_synonym(word: str, synonym: str, evidence: str) -> str:
    return f"{_plain(word)} can mean the same as {_plain(synonym)}, and {evidence}"


def describe_closeness(word: str, shared: list[str]) -> str:
    """Tell why a word is borderline.

    >>> describe_closeness("trial", ["court", "law", "judicial"])
    'the dictionary describes trial and the seeds with the same words, above all "court", "law" and "judicial".'
    """
    *others, last = (f'"{_plain(term)}"' for term in shared)
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"the dictionary describes {_plain(word)} and the seeds with the same words, above all {listed}."


def _plain(text: str) -> str:
    return text.replace("_", " ")
