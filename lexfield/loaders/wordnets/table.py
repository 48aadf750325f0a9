"""Read a user's own table: a word, a relation and another word on each row, and perhaps a definition."""

import re
import unicodedata
from collections import defaultdict

from lexfield.errors import InputError, did_you_mean
from lexfield.lexicon.language.language import ENGLISH, Language
from lexfield.loaders.lists.sheets import Row, Sheet
from lexfield.loaders.wordnets.draft import Concept, Draft, plain_spelling
from lexfield.loaders.wordnets.relations import KINDS, relation
from lexfield.words import LEMMA_POS, Token, lower, normalise, split_tag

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
    "antonym": "opposite opposite_of antonym_of",
    "similar": "similar_to",
    "derivation": "derived derived_from",
    "pertainym": "pertains_to",
    "also": "also_see see_also related related_to related_term rt",
    "definition": "def gloss defined_as",
}
_NAMES = {name: name for name in KINDS} | {
    other: name for name, others in _OTHER_NAMES.items() for other in [name, *others.split()]
}
_RELATION_HEADINGS = ("relation", "relationship", "relation_type", "rel", "predicate", "link", "type")
_DEFINITION_HEADINGS = ("definition", "gloss", "meaning", "description")
_POS_HEADINGS = ("pos", "part_of_speech")
_FIRST_HEADINGS = ("word", "word1", "word_1", "source", "subject", "term", "from", "lemma")
_SECOND_HEADINGS = ("word2", "word_2", "target", "object", "related", "related_word", "other", "other_word", "to")
_POS = {"": "n", "noun": "n", "verb": "v", "adj": "a", "adjective": "a", "adv": "r", "adverb": "r"}


def read_table(sheet: Sheet, wanted: Language | None) -> Draft:
    """Give each word one synset, which its synonyms also belong to."""
    draft = Draft(wanted or ENGLISH, sheet.path.name, notes=list(sheet.notes))
    rows, columns = _layout(sheet)
    synonyms: dict[Token, set[Token]] = defaultdict(set)
    glosses: dict[Token, list[str]] = defaultdict(list)
    links: list[tuple[Token, str, Token]] = []
    for row in rows:
        first, given, second, definition, pos = ("" if column is None else row.cell(column) for column in columns)
        name = _relation_name(sheet, row, given)
        if not first or bool(name) != bool(second):
            raise sheet.error(row, "expected a word, a relation and another word, such as dog, hypernym, animal.")
        word = _word(sheet, row, first, pos)
        synonyms[word].add(word)
        glosses[word] += filter(None, [definition, second if name == "definition" else ""])
        if name not in ("", "definition"):
            other = _word(sheet, row, second, word.pos)
            synonyms[other].add(other)
            if name == "synonym":
                synonyms[word].add(other._replace(pos=word.pos))
                synonyms[other].add(word._replace(pos=other.pos))
            else:
                links.append((word, name, other))
    _add_relations(draft, links, _add_concepts(draft, synonyms, glosses))
    if not wanted:
        _require_english(sheet, draft)
    return draft


def _layout(sheet: Sheet) -> tuple[list[Row], list[int | None]]:
    """Return the rows of data, and the columns of the word, relation, other word, definition and part of speech."""
    found = sheet.header(_RELATION_HEADINGS)
    if not found or len(found[0].filled) < 3 or any(_key(cell) in KINDS for cell in found[0].cells):
        rows, columns, width = sheet.rows, [0, 1, 2, 3, None], 4
    else:
        header, (middle,) = found
        definition, pos = header.find(_DEFINITION_HEADINGS), header.find(_POS_HEADINGS)
        free = [column for column in header.filled if column not in (middle, definition, pos)]
        if len(free) > 2:
            free = [column for names in (_FIRST_HEADINGS, _SECOND_HEADINGS) if (column := header.find(names)) in free]
        if len(free) != 2:
            raise sheet.error(header, "cannot tell which two columns hold the words. Head them word and target.")
        if header.find(_SECOND_HEADINGS) == free[0] and header.find(_FIRST_HEADINGS) == free[1]:
            free.reverse()
        rows, columns, width = sheet.below(header), [free[0], middle, free[1], definition, pos], len(header.cells)
        if definition is None and width == 3:
            columns[3], width = 3, 4
    for row in rows:
        if row.filled[-1] >= width:
            raise sheet.error(row, "this row has too many cells. Put a definition with commas in quotation marks.")
    return rows, columns


def _key(cell: str) -> str:
    """Return one spelling for `part of`, `Part-of` and `PartOf`."""
    return normalise(re.sub(r"-|(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", cell))).rstrip(".:")


def _relation_name(sheet: Sheet, row: Row, given: str) -> str:
    key = _key(given)
    name = _NAMES.get(key) or _NAMES.get(key.removesuffix("s"), "")
    if given and not name:
        raise sheet.error(
            row,
            f"{given!r} is not a relation.{did_you_mean(key, _NAMES)} A row has a word, a relation and another word, "
            "and the usual relations are synonym, hypernym, hyponym, antonym, part_of, has_part and derived.",
        )
    return name


def _word(sheet: Sheet, row: Row, cell: str, pos: str) -> Token:
    """Return a word with its part of speech: its own tag's, or else the one given."""
    text, tag = split_tag(cell)
    tag = tag or _POS.get(pos.lower(), pos.lower())
    if tag not in LEMMA_POS:
        raise sheet.error(row, f"{cell!r} must be a noun, a verb, an adjective or an adverb.")
    return Token(plain_spelling(text), tag)


def _add_concepts(draft: Draft, synonyms: dict[Token, set[Token]], glosses: dict[Token, list[str]]) -> dict[Token, str]:
    """Return each word's own synset. Synonyms of synonyms stay apart, or one ambiguous word would chain them all."""

    def folded(word: Token) -> Token:
        return Token(lower(word.text), word.pos)

    members: dict[Token, set[Token]] = defaultdict(set)
    for word, others in synonyms.items():
        members[folded(word)] |= others
    ids: dict[frozenset[Token], str] = {}
    own = {
        word: ids.setdefault(frozenset(map(folded, members[word])), f"{len(ids) + 1:08d}-{word.pos}")
        for word in sorted(members)
    }
    texts: dict[str, set[str]] = defaultdict(set)
    for word, definitions in glosses.items():
        texts[own[folded(word)]].update(" ".join(definition.split()) for definition in definitions)
    draft.concepts = {synset: Concept(synset[-1], "; ".join(sorted(texts[synset]))) for synset in ids.values()}
    # A word's own synset is its first sense.
    pairs = [(folded(member) != word, member.text, own[word]) for word in own for member in members[word]]
    for _, text, synset in sorted(pairs):
        draft.add_sense(text, synset)
    return {word: own[folded(word)] for word in synonyms}


def _add_relations(draft: Draft, links: list[tuple[Token, str, Token]], synsets: dict[Token, str]) -> None:
    for word, name, other in links:
        if found := relation(synsets[word], name, synsets[other]):
            draft.relations.append(found)
        else:
            draft.skipped["see-also rows, which walks do not follow"] += 1
    # People write this relation in both directions, so the reading is shown.
    for word, name, other in [link for link in links if link[1] in ("hypernym", "hyponym")][:1]:
        narrow, broad = (word, other) if name == "hypernym" else (other, word)
        draft.notes.append(f"The table is read so that {narrow.text} is a kind of {broad.text}.")


def _require_english(sheet: Sheet, draft: Draft) -> None:
    words = sorted({lower(sense.spelling) for sense in draft.senses})
    sample = words[:: len(words) // 500 + 1]
    if sum(ENGLISH.frequency(word.rpartition("_")[2]) >= 2 for word in sample) < len(sample) / 2:
        raise InputError(f"Few words of {sheet.path} are common in English. Name its language with --language.")
    draft.notes.append("The table is taken to be in English. --language names another.")
