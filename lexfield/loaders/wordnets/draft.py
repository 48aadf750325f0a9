"""A wordnet as its file gives it, which is what the reader of every format returns."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from lexfield.errors import some
from lexfield.lexicon.language.language import Language
from lexfield.lexicon.wordnet import SYMMETRIC_RELATIONS
from lexfield.loaders.wordnets.relations import Relation, relation, relation_name
from lexfield.words import spelling

MAX_BYTES = 500_000_000
"""The most that WN-LMF may hold once it is unpacked. Open English WordNet has a fifth of it."""
MAX_TABLE_BYTES = 100_000_000
LONGEST_WORD = 200
_PLACEHOLDERS = ("GAP!", "PSEUDOGAP!")
# Vowel marks of Hebrew and Arabic, which dictionaries write and running text does not, and Hebrew's flag `!`.
_VOWEL_MARKS = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670]|^!(?=[\u05d0-\u05ea])"
)
# Chinese and Japanese wordnets mark off a particle or a light verb, which a segmenter takes for a word of its own.
_PARTICLE = re.compile("\\+[\u3041-\u3096的地得]+$")
_JOINT = re.compile("\\+(?=[\u3041-\u9fff])")


@dataclass(slots=True)
class Concept:
    """A synset, before it has a name or a place."""

    pos: str
    gloss: str = ""
    lexname: str = ""
    examples: list[str] = field(default_factory=list)
    princeton: str | None = None
    """The id of the same synset in WordNet 3.0."""
    english_name: str = ""
    """What WordNet 3.0 calls it, which serves where it has no word of its own."""


class WrittenSense(NamedTuple):
    spelling: str
    concept: str
    uses: int = 0


@dataclass
class Draft:
    """Concepts by their ids, which end in their part of speech, and senses with a word's first sense first."""

    language: Language
    title: str
    licence: str = ""
    citation: str = ""
    form: str = ""
    """What its file's format is called."""
    concepts: dict[str, Concept] = field(default_factory=dict)
    senses: list[WrittenSense] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    forms: list[tuple[str, str]] = field(default_factory=list)
    """Pairs of an irregular form and the id of its lemma."""
    translates: bool = False
    """Whether it gives words to WordNet 3.0's synsets, and relies on the relations between them."""
    is_glossary: bool = False
    """Whether it lists terms without their inflections or counts, as glossaries, thesauri and ontologies do."""
    numbers_senses: bool = False
    """Whether the file itself numbers each word's senses, across its spellings."""
    unfollowed: Counter[str] = field(default_factory=Counter)
    """How often each relation occurs that Lexfield does not know, or that walks do not follow."""
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def add_sense(self, written: str, concept: str, uses: int = 0) -> None:
        word = plain_spelling(written)
        if not word or word in _PLACEHOLDERS:
            self.skipped["placeholders for a missing word"] += 1
        elif len(word) > LONGEST_WORD:
            self.skipped[f"words of over {LONGEST_WORD} characters"] += 1
        else:
            self.senses.append(WrittenSense(word, concept, uses))

    def add_synonym(self, written: str, term: str, concept: str) -> None:
        """Add another word for a term. Words are compared in lower case, where MEN would be a sense of men."""
        if written.isupper() and not term.isupper():
            self.skipped["abbreviations in capitals"] += 1
        else:
            self.add_sense(written, concept)

    def add_relation(self, source: str, written: str, target: str) -> None:
        """Add a relation by any of its names, or count it among those that are left out."""
        if source not in self.concepts or target not in self.concepts:
            self.skipped["relations whose target is missing"] += 1
        elif found := relation(source, relation_name(written), target):
            self.relations.append(found)
        else:
            self.unfollowed[written] += 1

    def distinct_relations(self) -> list[Relation]:
        """Return each relation once, though files give it from both ends, and none from a synset to itself."""
        ordered = (
            (target, kind, source) if kind in SYMMETRIC_RELATIONS and source > target else (source, kind, target)
            for source, kind, target in self.relations
            if source != target
        )
        return list(map(Relation._make, dict.fromkeys(ordered)))

    def left_out(self) -> dict[str, int]:
        """Return how many of each kind of thing the file has and the draft lacks."""
        kinds = some((name for name, _ in self.unfollowed.most_common()), 4)
        unfollowed = Counter({f"relations that walks do not follow ({kinds})": self.unfollowed.total()})
        return dict(self.skipped + unfollowed)


def plain_spelling(written: str) -> str:
    """Return a dictionary's word as texts spell it.

    >>> plain_spelling("呼吸+する"), plain_spelling("C++"), plain_spelling("ice cream")
    ('呼吸', 'C++', 'ice_cream')
    """
    if not written.isascii():
        written = _VOWEL_MARKS.sub("", _JOINT.sub("", _PARTICLE.sub("", written.strip())))
    return spelling(written)
