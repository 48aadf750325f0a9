"""What users have added to Lexfield's nodes, and would lose with them: relationships, properties and labels."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields

from lexfield import cypher
from lexfield.errors import InputError, some
from lexfield.lexicon.space import SpaceRecord
from lexfield.lexicon.wordnet import WordnetRecord
from lexfield.store import saved, stored_wordnet
from lexfield.store.atlas_edges import EDGE_PROPERTIES
from lexfield.store.database import Database, Row
from lexfield.store.edges import PROPERTIES
from lexfield.store.spaces import DOCUMENT, DOCUMENT_ORDER, KEY, WORD, WORD_COLUMNS, records

_SPACE_PROPERTIES = (*(field.name for field in fields(SpaceRecord)), "complete", "communities", "resolution")
_WORD_PROPERTIES = (*WORD_COLUMNS, "id", "space", "index", "vector", KEY)
_SYNSET_PROPERTIES = ("id", "name", "pos", "lexname", "gloss", "examples", "wordnet")
_LEMMA_PROPERTIES = ("id", "text", "pos", "count", "proper", "forms", "wordnet")
_WORDNET_PROPERTIES = (*(field.name for field in fields(WordnetRecord)), "complete", "batches")
_SENSE_PROPERTIES = {"HAS_SENSE": ("number", "count", "weight"), "HAS_LEMMA": ("weight",)}


@dataclass(frozen=True)
class Nodes:
    """Some of Lexfield's nodes, and what Lexfield itself gives them."""

    told: str
    """What a message calls them."""
    label: str
    having: Row
    public_label: str
    properties: Collection[str]
    is_one: bool = False


def on_space(database: Database, record: SpaceRecord) -> list[str]:
    """Name all that users added to a space, its words and its documents."""
    annotations = [name for name in record.annotations if name not in EDGE_PROPERTIES]
    words = Nodes("its words", WORD, {KEY: record.key}, "Word", [*_WORD_PROPERTIES, *annotations])
    own = [*record.document_properties, "space", DOCUMENT_ORDER, KEY]
    documents = Nodes("its documents", DOCUMENT, {KEY: record.key}, "Document", own)
    space = Nodes("the space", "LexfieldSpace", {"key": record.key}, "Space", _SPACE_PROPERTIES, is_one=True)
    on_edges = [name for name in record.annotations if name in EDGE_PROPERTIES]
    known = {"NEAR": ("cosine", "weight", "rank", *on_edges), **PROPERTIES, **_of_saved(saved.listed(database))}
    written = {kind: count for kind, count in record.edges.items() if count is not None and kind != "NEXT"}
    groups = [words, documents, space]
    edges = [edge for nodes in groups for edge in _relationships(database, nodes, record.key)]
    return _added(database, groups, edges, known, written | {"NEAR": record.size * record.neighbours})


def on_saved(database: Database, old: saved.Saved) -> list[str]:
    """Name all that users added to a saved field or finding."""
    kind = old.kind
    node = Nodes(f"the {kind.name}", kind.label, {"name": old.name}, kind.public_label, kind.properties, is_one=True)
    return _added(database, [node], _relationships(database, node, None), _of_saved([old]), {})


def refuse(doing: str, losses: list[str]) -> None:
    if losses:
        raise InputError(f"{doing} would also delete {some(losses, 50)}. Add --yes to go ahead.")


def check_replacing(database: Database, old: saved.Saved, *, replace: bool, agreed: bool) -> None:
    """Refuse to save something else under a name, unless the user has given up all that goes with the old one."""
    kind, properties = old.kind.name, old.properties
    if not replace:
        seeds = f"seeds {some(properties['seeds'])}, " if properties.get("seeds") else ""
        raise InputError(
            f"A different {kind} is already saved as {old.name!r} ({seeds}in "
            f"{properties.get('space') or properties['series']}). Choose another name, or add --replace."
        )
    if not agreed:
        refuse(f"Replacing the {kind} {old.name!r}", on_saved(database, old))


def on_wordnet(database: Database, record: WordnetRecord) -> list[str]:
    """Name all that users added to a wordnet, its synsets and its lemmas."""
    own = stored_wordnet.labels(record)
    groups = [
        Nodes("its synsets", own["synset"], {}, "Synset", _SYNSET_PROPERTIES),
        Nodes("its lemmas", own["lemma"], {}, "Lemma", _LEMMA_PROPERTIES),
        Nodes("the wordnet", "LexfieldWordnet", {"key": record.key}, "Wordnet", _WORDNET_PROPERTIES, is_one=True),
    ]
    spelling = [space.key for space in records(database) if space.wordnet == record.name]
    edges = []
    for nodes in groups:
        query = cypher.query("wordnet/relationships", label=nodes.label, **own)
        edges += database.run(query, key=nodes.having.get("key"), spelling=spelling)
    kinds = {edge["type"] for edge in edges}
    known = {kind: ("lexfield", *_SENSE_PROPERTIES.get(kind, ())) for kind in kinds}
    written = dict.fromkeys(kinds - {"SPELLS"}, 0) | record.facts["links"]
    return _added(database, groups, edges, known, written | dict.fromkeys(_SENSE_PROPERTIES, record.facts["senses"]))


def _on_nodes(database: Database, nodes: Nodes) -> list[str]:
    """Name the properties and labels that users gave to these nodes."""
    properties, labels = Counter[str](), Counter[str]()
    for row in database.run(cypher.query("attachments/nodes", label=nodes.label), having=nodes.having):
        properties.update({name: row["count"] for name in row["properties"] if name not in nodes.properties})
        labels.update({name: row["count"] for name in row["labels"] if name not in (nodes.label, nodes.public_label)})
    return [
        f"your {kind} {name!r} on {f'{count:,} of ' if not nodes.is_one else ''}{nodes.told}"
        for kind, found in (("property", properties), ("label", labels))
        for name, count in sorted(found.items())
    ]


def _relationships(database: Database, nodes: Nodes, within: str | None) -> list[Row]:
    query = cypher.query("attachments/relationships", label=nodes.label)
    return database.run(query, having=nodes.having, within=within)


def _of_saved(listed: list[saved.Saved]) -> dict[str, Collection[str]]:
    """Return the properties that Lexfield gave the edges of these fields and findings."""
    findings = (each for each in listed if each.kind == saved.FINDING)
    return {"RANKS": saved.RANK_PROPERTIES, "NAMES": {name for each in findings for name in each.properties["columns"]}}


def _added(
    database: Database,
    groups: list[Nodes],
    edges: list[Row],
    known: Mapping[str, Collection[str]],
    written: Mapping[str, int],
) -> list[str]:
    """Name what is the user's, given the properties that Lexfield gives each type of edge, and how many it wrote."""
    theirs, ours, properties = Counter[str](), Counter[str](), Counter[tuple[str, str]]()
    for row in edges:
        (ours if row["ours"] else theirs)[row["type"]] += row["count"]
        added = [name for name in row["properties"] if row["ours"] and name not in known.get(row["type"], ())]
        properties.update({(name, row["type"]): row["count"] for name in added})
    # Copies of Lexfield's own edges look just like them, and show only in the count.
    theirs.update({kind: max(ours[kind] - count, 0) for kind, count in written.items()})
    return [
        *(f"{count:,} of your own {kind} relationships" for kind, count in sorted((+theirs).items())),
        *(
            f"your property {name!r} on {count:,} {kind} relationships"
            for (name, kind), count in sorted(properties.items())
        ),
        *(loss for nodes in groups for loss in _on_nodes(database, nodes)),
    ]
