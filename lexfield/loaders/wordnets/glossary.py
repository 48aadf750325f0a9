"""Read a glossary: a term and a definition on each row, and perhaps columns of synonyms and broader terms."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from lexfield.errors import some
from lexfield.lexicon.language.language import ENGLISH, Language
from lexfield.loaders.lists.sheets import HEADER_WITHIN, Row, Sheet
from lexfield.loaders.wordnets.draft import Concept, Draft, plain_spelling
from lexfield.loaders.wordnets.relations import relation_key, relation_name
from lexfield.loaders.wordnets.table import POS_HEADINGS, part_of_speech, require_english
from lexfield.words import Token, lower, split_tag

_TERM_HEADINGS = (
    *("term", "word", "headword", "lemma", "entry", "preferred_term", "descriptor", "concept", "label", "name"),
    *("terms", "words"),
)
_DEFINITION_HEADING = re.compile(r"(definition|def|gloss|meaning|description|explanation|scope_note)s?_?\d*")
_SENSE_HEADING = re.compile(r"sense_?\d+")
_BETWEEN_TERMS = re.compile(r"[;|,\n]")


@dataclass(frozen=True)
class GlossaryColumns:
    """Which column of a glossary holds what."""

    header: Row | None
    term: int
    definitions: list[int]
    pos: int | None = None
    relations: dict[int, str] = field(default_factory=dict)
    """For a column that is headed by a relation, such as `broader`, that relation's name."""

    @property
    def used(self) -> set[int | None]:
        return {self.term, self.pos, *self.definitions, *self.relations}


def glossary_columns(sheet: Sheet) -> GlossaryColumns | None:
    """Recognise a glossary by its header or, where it has none, by a last column of phrases after a term."""
    for row in sheet.rows[:HEADER_WITHIN]:
        keys = {place: relation_key(row.cells[place]) for place in row.filled}
        definitions = [place for place, key in keys.items() if _DEFINITION_HEADING.fullmatch(key)]
        definitions = definitions or [place for place, key in keys.items() if _SENSE_HEADING.fullmatch(key)]
        relations = {place: name for place, key in keys.items() if (name := relation_name(key))}
        relations = {place: name for place, name in relations.items() if place not in definitions}
        term = row.find(_TERM_HEADINGS)
        if term is not None and (definitions or relations):
            return GlossaryColumns(row, term, definitions, row.find(POS_HEADINGS), relations)
    width = max(row.filled[-1] for row in sheet.rows) + 1
    has_pos = width == 3 and all(part_of_speech(row.cell(1)) for row in sheet.rows)
    phrases = sum(len(row.cell(width - 1).split()) > 2 for row in sheet.rows)
    if (width == 2 or has_pos) and phrases > len(sheet.rows) / 2:
        return GlossaryColumns(None, 0, [width - 1], 1 if has_pos else None)
    return None


def read_glossary(sheet: Sheet, columns: GlossaryColumns, wanted: Language | None) -> Draft:
    """Make each definition a sense of its term, in the file's order."""
    draft = Draft(wanted or ENGLISH, sheet.path.name, form="glossary", is_glossary=True, notes=list(sheet.notes))
    senses: dict[Token, dict[str, str]] = defaultdict(dict)
    related: list[tuple[str, str, Token]] = []

    def sense(term: Token, definition: str) -> str:
        """Return the id of a term's sense, which is new unless the same row has come before."""
        known = senses[Token(lower(term.text), term.pos)]
        if definition not in known:
            concept = known[definition] = f"{len(draft.concepts) + 1:08d}-{term.pos}"
            draft.concepts[concept] = Concept(term.pos, definition)
            draft.add_sense(term.text, concept)
        return known[definition]

    for row, term in _entries(sheet, columns, draft):
        definitions = [" ".join(cell.split()) for place in columns.definitions if (cell := row.cell(place))]
        for concept in [sense(term, definition) for definition in definitions or [""]]:
            for place, name in columns.relations.items():
                others = filter(None, map(plain_spelling, _BETWEEN_TERMS.split(row.cell(place))))
                related += [(concept, name, Token(other, term.pos)) for other in others]
    for concept, name, other in related:
        if name == "synonym":
            draft.add_sense(other.text, concept)
        else:
            # A cell names a term and not one of its senses, so the relation holds for each.
            for target in list(senses[Token(lower(other.text), other.pos)].values()) or [sense(other, "")]:
                draft.add_relation(concept, name, target)
    if columns.header and (unused := [place for place in columns.header.filled if place not in columns.used]):
        draft.notes.append(f"These columns are not read: {some(columns.header.cells[place] for place in unused)}.")
    if not wanted:
        require_english(sheet.path, draft)
    return draft


def _entries(sheet: Sheet, columns: GlossaryColumns, draft: Draft) -> list[tuple[Row, Token]]:
    """Return each row with its term. A row with no term continues the one above, as under a merged cell."""
    header = columns.header
    entries = []
    written = pos = ""
    for row in sheet.below(header) if header else sheet.rows:
        if header and any(row.cells[len(header.cells) :]):
            raise sheet.error(row, "this row has too many cells. Put a definition with commas in quotation marks.")
        if any("\n" in cell and "\t" in cell for cell in row.cells):
            raise sheet.error(row, "a cell takes in the rows below it. Check its quotation marks.")
        given_pos = "" if columns.pos is None else row.cell(columns.pos)
        written, pos = (row.cell(columns.term), given_pos) if row.cell(columns.term) else (written, given_pos or pos)
        if not written:
            raise sheet.error(row, "the term is missing. Fill it in or delete the row.")
        text, tag = split_tag(written)
        if known := part_of_speech(tag or pos):
            entries.append((row, Token(plain_spelling(text), known)))
        else:
            draft.skipped[f"rows whose part of speech is {tag or pos!r}"] += 1
    return entries
