"""Read a thesaurus in SKOS, in any of RDF's common notations, with pyoxigraph."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexfield.errors import InputError, some
from lexfield.lexicon.language.language import ENGLISH, Language, language
from lexfield.loaders.lists.sheets import read_lines
from lexfield.loaders.text import missing_extra
from lexfield.loaders.wordnets.draft import Concept, Draft
from lexfield.loaders.wordnets.table import require_english

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_ISO = "http://purl.org/iso25964/skos-thes#"
_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_TERMS = "http://purl.org/dc/terms/"
_DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"
_PREFERRED = (f"{_SKOS}prefLabel", f"{_SKOS_XL}prefLabel")
_ALTERNATIVE = (f"{_SKOS}altLabel", f"{_SKOS_XL}altLabel")
_TEXT_OF_A_NODE = (f"{_SKOS_XL}literalForm", f"{_RDF}value")
_NO_CONCEPTS = {f"{_SKOS}{kind}" for kind in ("ConceptScheme", "Collection", "OrderedCollection")}
_RELATIONS = {
    f"{_SKOS}broader": "hypernym",
    f"{_SKOS}narrower": "hyponym",
    f"{_ISO}broaderGeneric": "hypernym",
    f"{_ISO}narrowerGeneric": "hyponym",
    f"{_ISO}broaderPartitive": "part_of",
    f"{_ISO}narrowerPartitive": "has_part",
    f"{_ISO}broaderInstantial": "instance_of",
    f"{_ISO}narrowerInstantial": "has_instance",
}
_QUALIFIER = re.compile(r"\s+\([^()]*\)$")
"""What tells two terms of one spelling apart, as in `Mercury (planet)`."""
_UNSAFE_ENTITY = re.compile(r"""<!ENTITY(?!\s+[\w.-]+\s+("[^"&%]{0,200}"|'[^'&%]{0,200}')\s*>)""")
"""Any but a short name for an address, which many RDF files declare."""
DEEPEST = 256
"""The parser goes down one call for each level, and ends the whole program when it runs out of room."""
_BRACKETS = re.compile(
    r"""(?sx) (?P<open><<|[\[({]) | (?P<close>>>|[\])}]) | <[^>]*+ >? | \#[^\r\n]*+ | \\.
    | (?P<quotes>"{3}|'{3}) (?:[^\\"']++|\\.|(?!(?P=quotes)).)*+ (?P=quotes)?
    | "(?:[^\\"]++|\\.)*+"? | '(?:[^\\']++|\\.)*+'?"""
)
"""What opens or closes a level of JSON, or of Turtle and its kin; and the addresses, comments and texts that don't."""
_ELEMENTS = re.compile(
    r"""(?sx) <!--.*?(?:-->|\Z) | <!\[CDATA\[.*?(?:\]\]>|\Z) | (?P<close></)
    | (?P<open><) (?![?!]) (?:[^<>"']++|"[^"]*+"|'[^']*+')*+ (?<!/)>"""
)

Statements = dict[str, dict[str, list[Any]]]
"""For each subject, the objects of each predicate."""


def read_skos(path: Path, notation: str, wanted: Language | None, encoding: str | None) -> Draft:
    """Make each concept a synset of its labels in one language. `notation` is a file suffix, such as `ttl`."""
    statements = _parse(path, notation, encoding)
    labelled = sorted(
        subject
        for subject, said in statements.items()
        if any(label in said for label in _PREFERRED) and not _NO_CONCEPTS & _values(said, f"{_RDF}type")
    )
    if not labelled:
        raise InputError(
            f"{path} is RDF, but no SKOS thesaurus: nothing in it has a skos:prefLabel. "
            "For an OWL ontology, give its OBO edition."
        )
    named = _language(path, statements, labelled, wanted)
    draft = Draft(named or ENGLISH, path.name, form="SKOS", is_glossary=True)

    def texts(subject: str, *predicates: str) -> list[str]:
        literals = _literals(statements, subject, predicates)
        kept = (text for text in literals if not text.language or _named(text.language) == draft.language)
        return sorted({" ".join(text.value.split()) for text in kept})

    ids = {subject: f"{number:08d}-n" for number, subject in enumerate(labelled, 1)}
    for subject, concept in ids.items():
        if _values(statements[subject], _DEPRECATED) & {"true", "1"}:
            draft.skipped["deprecated concepts"] += 1
            continue
        definitions = texts(subject, f"{_SKOS}definition") or texts(subject, f"{_SKOS}scopeNote")
        draft.concepts[concept] = Concept("n", "; ".join(definitions))
        for label in (preferred := texts(subject, *_PREFERRED)):
            draft.add_sense(_QUALIFIER.sub("", label), concept)
        for label in texts(subject, *_ALTERNATIVE):
            draft.add_synonym(_QUALIFIER.sub("", label), "".join(preferred), concept)
    said_of = [(one, how, other) for one in ids for how in statements[one] for other in _values(statements[one], how)]
    # Where a thesaurus says in what way a term is broader, it also says that it is broader.
    exact = {frozenset((one, other)) for one, how, other in said_of if how.startswith(_ISO) and how in _RELATIONS}
    for one, how, other in sorted(said_of):
        if (how in _RELATIONS or other in ids) and not (how.startswith(_SKOS) and frozenset((one, other)) in exact):
            draft.add_relation(ids[one], _RELATIONS.get(how) or re.split("[#/]", how)[-1], ids.get(other, ""))
    for said in statements.values():
        if f"{_SKOS}ConceptScheme" in _values(said, f"{_RDF}type"):
            draft.licence = draft.licence or min(_values(said, f"{_TERMS}license"), default="")
    if not named:
        require_english(path, draft)
    return draft


def _values(said: dict[str, list[Any]], predicate: str) -> set[str]:
    return {node.value for node in said.get(predicate, [])}


def _literals(statements: Statements, subject: str, predicates: tuple[str, ...]) -> Iterator[Any]:
    """Yield the texts that a subject has, whether they are given at once or, as in SKOS-XL, on nodes of their own."""
    for predicate in predicates:
        for node in statements[subject].get(predicate, []):
            said = statements.get(node.value, {})
            own = (text for holder in _TEXT_OF_A_NODE for text in said.get(holder, []))
            yield from (text for text in (node, *own) if hasattr(text, "language"))


def _language(path: Path, statements: Statements, concepts: list[str], wanted: Language | None) -> Language | None:
    """Return the language to read, or None if neither the labels nor the user names one."""
    tags = {label.language for concept in concepts for label in _literals(statements, concept, _PREFERRED)}
    held = {found for tag in tags if tag and (found := _named(tag))}
    names = some(sorted(each.name for each in held))
    if wanted and held and wanted not in held:
        raise InputError(f"{path} has no labels in {wanted.name}. It has {names}.")
    if not wanted and len(held) > 1:
        raise InputError(f"{path} has labels in {names}. Choose one with --language.")
    return wanted or next(iter(held), None)


def _named(tag: str) -> Language | None:
    try:
        return language(tag)
    except InputError:
        return None


def _refuse_deep(path: Path, text: str, notation: str) -> None:
    depth = 0
    for mark in (_ELEMENTS if notation == "rdf" else _BRACKETS).finditer(text):
        if mark["close"]:
            depth = max(depth - 1, 0)
        elif mark["open"] and (depth := depth + 1) > DEEPEST:
            line = text.count("\n", 0, mark.start()) + 1
            raise InputError(f"{path}, line {line}: it is nested over the limit of {DEEPEST} levels.")


def _parse(path: Path, notation: str, encoding: str | None) -> Statements:
    try:
        import pyoxigraph
    except ImportError as error:
        raise missing_extra(path, "SKOS", "thesauri") from error

    text = "".join(read_lines(path, encoding))
    if notation == "rdf":
        if _UNSAFE_ENTITY.search(text):
            raise InputError(f"{path} declares XML entities that are more than short names. Write them out.")
        if "RDF" in text[:10_000] and not re.search(r"</[\w:]*RDF\s*>", text):
            # The parser takes the end of a cut file for the end of the thesaurus.
            raise InputError(f"{path}, line {text.count(chr(10)) + 1}: the file is cut short. Download it again.")
        # The text is decoded already, whatever encoding it declares.
        text = re.sub(r"^\s*<\?xml[^>]*\?>", "", text)
    _refuse_deep(path, text, notation)
    statements: Statements = {}
    try:
        form = pyoxigraph.RdfFormat.from_extension(notation)
        for quad in pyoxigraph.parse(text, form, base_iri="file:///", lenient=True):
            if hasattr(quad.object, "value"):
                statements.setdefault(quad.subject.value, defaultdict(list))[quad.predicate.value].append(quad.object)
    except SyntaxError as error:
        if notation == "jsonld" and re.search(r'"@context"\s*:\s*(\[[^\]{]*)?"', text):
            raise InputError(
                f"{path} is JSON-LD with a separate context, and Lexfield fetches nothing that a file points to. Put "
                "the context into the file, or download the thesaurus as Turtle."
            ) from error
        place = f", line {error.lineno}" if error.lineno else ""
        raise InputError(
            f"{path}{place}: this is not valid RDF ({error.msg}). Mend it, or download it again."
        ) from error
    return statements
