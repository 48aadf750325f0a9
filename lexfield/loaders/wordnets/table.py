"""Read a user's own table: a word, a relation and another word on each row, and perhaps a definition."""

from collections import defaultdict
from pathlib import Path

from lexfield.errors import InputError
from lexfield.lexicon.language.language import ENGLISH, Language
from lexfield.loaders.lists.sheets import Row, Sheet
from lexfield.loaders.wordnets.draft import Concept, Draft, plain_spelling
from lexfield.loaders.wordnets.relations import KINDS, offer_relation, relation_key, relation_name
from lexfield.words import Token, lower, split_tag

POS_HEADINGS = ("pos", "part_of_speech", "part-of-speech", "partofspeech", "word_class")
_RELATION_HEADINGS = ("relation", "relationship", "relation_type", "rel", "predicate", "link", "type")
_DEFINITION_HEADINGS = ("definition", "gloss", "meaning", "description")
_FIRST_HEADINGS = ("word", "word1", "word_1", "source", "subject", "term", "from", "lemma")
_SECOND_HEADINGS = ("word2", "word_2", "target", "object", "related", "related_word", "other", "other_word", "to")
_POS_NAMES = {"n": "n noun propn", "v": "v vb verb", "a": "a s adj adjective", "r": "r adv adverb"}
_POS = {name: pos for pos, names in _POS_NAMES.items() for name in names.split()}


def part_of_speech(written: str) -> str | None:
    """Return the part of speech that a dictionary's label names, which is the noun where there is no label.

    >>> [part_of_speech(label) for label in ("Adj.", "v. t.", "", "prep.")]
    ['a', 'v', 'n', None]
    """
    return _POS.get(written.lower().replace(".", " ").partition(" ")[0] or "n")


def has_relations(sheet: Sheet) -> bool:
    """Return whether a table has a column that says, row by row, how two words are related."""
    if found := sheet.header(_RELATION_HEADINGS):
        header, (column,) = found
        # A glossary may have a column `type` or `link` too.
        if relation_key(header.cells[column]) not in ("type", "link") and len(header.filled) > 2:
            return True
        if any(relation_name(row.cell(column)) for row in sheet.below(header)):
            return True
    first, *rest = sheet.rows
    is_glossary_header = first.find(_FIRST_HEADINGS) == 0
    return any(relation_name(row.cell(1)) for row in (rest if is_glossary_header else sheet.rows)[:1000])


def read_table(sheet: Sheet, wanted: Language | None) -> Draft:
    """Give each word one synset, which its synonyms also belong to."""
    draft = Draft(wanted or ENGLISH, sheet.path.name, form="table of relations", notes=list(sheet.notes))
    rows, columns = _layout(sheet)
    synonyms: dict[Token, set[Token]] = defaultdict(set)
    glosses: dict[Token, list[str]] = defaultdict(list)
    links: list[tuple[Token, str, Token]] = []
    for row in rows:
        first, given, second, definition, pos = ("" if column is None else row.cell(column) for column in columns)
        name = relation_name(given) or given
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
    for name in draft.unfollowed:
        if not relation_name(name):
            draft.notes.append(f"{name!r} is not a relation that Lexfield knows.{offer_relation(name)}")
    if not wanted:
        require_english(sheet.path, draft)
    return draft


def _layout(sheet: Sheet) -> tuple[list[Row], list[int | None]]:
    """Return the rows of data, and the columns of the word, relation, other word, definition and part of speech."""
    found = sheet.header(_RELATION_HEADINGS)
    if not found or len(found[0].filled) < 3 or any(relation_key(cell) in KINDS for cell in found[0].cells):
        rows, columns, width = sheet.rows, [0, 1, 2, 3, None], 4
    else:
        header, (middle,) = found
        definition, pos = header.find(_DEFINITION_HEADINGS), header.find(POS_HEADINGS)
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


def _word(sheet: Sheet, row: Row, cell: str, pos: str) -> Token:
    """Return a word with its part of speech: its own tag's, or else the one given."""
    text, tag = split_tag(cell)
    known = part_of_speech(tag or pos)
    if not known:
        raise sheet.error(row, f"{cell!r} must be a noun, a verb, an adjective or an adverb.")
    return Token(plain_spelling(text), known)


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
        draft.add_relation(synsets[word], "see also" if name == "also" else name, synsets[other])
    # People write this relation in both directions, so the reading is shown.
    for word, name, other in [link for link in links if link[1] in ("hypernym", "hyponym")][:1]:
        narrow, broad = (word, other) if name == "hypernym" else (other, word)
        draft.notes.append(f"The table is read so that {narrow.text} is a kind of {broad.text}.")


def require_english(path: Path, draft: Draft) -> None:
    """Refuse a source that names no language, unless its words or its definitions are plainly English."""
    glosses = [concept.gloss for concept in draft.concepts.values() if concept.gloss]
    defining = [word for gloss in glosses[:: len(glosses) // 200 + 1] for word in gloss.split() if len(word) > 3]
    # A dictionary's terms are mostly rare in any language, while its definitions use common words.
    if len(defining) >= 5:
        common = [ENGLISH.frequency(lower(word.strip(".,;:()"))) >= 3 for word in defining]
    else:
        terms = sorted({lower(sense.spelling) for sense in draft.senses})
        common = [ENGLISH.frequency(term.rpartition("_")[2]) >= 2 for term in terms[:: len(terms) // 500 + 1]]
    if sum(common) < len(common) / 2:
        raise InputError(f"Few words of {path} are common in English. Name its language with --language.")
    draft.notes.append(f"{path.name} is taken to be in English. --language names another.")
