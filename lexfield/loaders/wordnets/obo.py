"""Read an ontology in the OBO format, with fastobo."""

import io
import re
from pathlib import Path
from typing import Any

from lexfield.errors import InputError
from lexfield.lexicon.language.language import ENGLISH, Language
from lexfield.loaders.lists.sheets import read_lines
from lexfield.loaders.text import missing_extra
from lexfield.loaders.wordnets.draft import Concept, Draft

_STANDARD_RELATIONS = {"BFO:0000050": "part_of", "BFO:0000051": "has_part", "RO:0002604": "opposite_of"}
"""Relations that ontologies use by their ids in the Relation Ontology, often without a [Typedef] to name them."""
_NEGATED = re.compile(r'^(relationship|intersection_of):.*[{ ,](max)?[Cc]ardinality="?0\b.*', re.MULTILINE)
"""A red cell has no nucleus. The parser would drop the number, and keep the part."""


def read_obo(path: Path, wanted: Language | None, encoding: str | None) -> Draft:
    """Make each term a synset of its name and its exact synonyms."""
    header, frames = _parse(path, encoding)
    about = {clause.raw_tag(): clause.raw_value() for clause in header}
    title = " ".join(filter(None, [about.get("ontology", path.name), about.get("data-version")]))
    draft = Draft(wanted or ENGLISH, title, form="OBO", is_glossary=True)
    relation_names = dict(_STANDARD_RELATIONS)
    related: list[tuple[str, str, str]] = []
    for frame in frames:
        clauses = [(clause.raw_tag(), clause) for clause in frame]
        if type(frame).__name__ == "TypedefFrame":
            relation_names |= {str(frame.id): clause.name for tag, clause in clauses if tag == "name"}
        elif any(tag == "is_obsolete" and clause.obsolete for tag, clause in clauses):
            draft.skipped["obsolete terms"] += 1
        else:
            related += _add_term(draft, f"{frame.id}-n", clauses)
    for source, name, target in related:
        draft.add_relation(source, relation_names.get(name, name), f"{target}-n")
    return draft


def _add_term(draft: Draft, identifier: str, clauses: list[tuple[str, Any]]) -> list[tuple[str, str, str]]:
    """Add a term's words and definition. Return its relations, whose targets may not have been read yet."""
    concept = draft.concepts.setdefault(identifier, Concept("n"))
    name = next((clause.name for tag, clause in clauses if tag == "name"), "")
    related: list[tuple[str, str, str]] = []
    for tag, clause in clauses:
        match tag:
            case "name":
                draft.add_sense(clause.name, identifier)
            case "synonym" if clause.synonym.scope == "EXACT":
                draft.add_synonym(clause.synonym.desc, name, identifier)
            case "synonym":
                draft.skipped["synonyms that are not marked EXACT"] += 1
            case "def":
                concept.gloss = " ".join(clause.definition.split())
            case "is_a" | "instance_of" | "relationship" | "intersection_of":
                *kind, target = clause.raw_value().split()
                related.append((identifier, kind[0] if kind else "is_a" if tag == "intersection_of" else tag, target))
    return related


def _parse(path: Path, encoding: str | None) -> tuple[Any, list[Any]]:
    try:
        import fastobo
    except ImportError as error:
        raise missing_extra(path, "OBO", "thesauri") from error

    text = _NEGATED.sub("", "".join(read_lines(path, encoding))) + "\n"
    try:
        document = fastobo.load(io.BytesIO(text.encode()), threads=1)
    except SyntaxError as error:
        shown = (error.text or "").strip()[:80]
        raise InputError(f"{path}, line {error.lineno}: this is not valid OBO: {shown!r}. Mend it there.") from error
    return document.header, list(document)
