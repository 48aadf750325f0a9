"""What is known of a corpus's documents, as the graph stores it: their ids, files and metadata."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lexfield.lexicon.recipe import Recipe
from lexfield.lexicon.space import SpaceRecord
from lexfield.loaders.corpora import checksums
from lexfield.loaders.corpora.corpus import Corpus, ReadingLog, once_each
from lexfield.loaders.corpora.document import Copy, Description, Document
from lexfield.loaders.source import path_text

Node = dict[str, Any]
FILE_COLUMN = "file_column"
"""The fact that tells whether a node's `file` came from its metadata. If not, it is the name of the document's file."""
_RESERVED = re.compile(r"(source_)*(space|id|words|lexfield_index|lexfield_key)")
"""Metadata whose name is one of a Document node's own properties is stored with `source_` before it."""


@dataclass(frozen=True)
class Relabelled:
    """A space's record and documents, with the names and the metadata that its corpus has now."""

    record: SpaceRecord
    nodes: list[Node]
    copies: list[Copy]
    changed: int
    """How many documents differ from what was stored."""
    notes: list[str]


@dataclass(frozen=True)
class Labels:
    """The names and the metadata that a corpus gives its documents."""

    corpus: Corpus

    @property
    def table(self) -> str | None:
        """Where the metadata table is. One within the corpus is named from there, so that it moves with it."""
        table, path = self.corpus.metadata, self.corpus.path
        if table is None:
            return None
        return table.relative_to(path).as_posix() if table.is_relative_to(path) else path_text(table)

    def facts(self, documents: Sequence[Description], copies: list[Copy]) -> dict[str, Any]:
        """Return what a space's record keeps of one reading."""
        return {"copies": len(copies), "metadata_file": self.table, FILE_COLUMN: has_file_column(documents)}

    def may_differ(self, record: SpaceRecord, recipe: Recipe) -> bool:
        """Return whether the documents could be labelled otherwise than when the space was stored."""
        stored = record.recipe.get("names"), record.recipe.get("metadata"), record.facts.get("metadata_file")
        is_one_file = self.corpus.path.is_file() and not self.corpus.in_memory
        renamed = is_one_file and self.corpus.path.name != Path(record.source).name
        return renamed or stored != (recipe["names"], recipe.get("metadata"), self.table)

    def is_another_table(self, record: SpaceRecord, recipe: Recipe) -> bool:
        """Return whether the space's table would give way to another or to none, and not to a mended self."""
        if record.recipe.get("metadata") in (None, recipe.get("metadata")):
            return False
        return self.table is None or record.facts.get("metadata_file", self.table) != self.table

    def read(self, record: SpaceRecord, recipe: Recipe, stored: list[Node]) -> Relabelled | None:
        """Label a space's documents anew, or return None if the corpus now gives other documents."""
        corpus, account = self.corpus, ReadingLog()
        documents = [each.description for each in without_copies(corpus, account)]
        # The files' contents are the same and in the same order, so only a choice among documents can differ.
        is_chosen = bool(corpus.where or corpus.period)
        same_ids = [each.id for each in documents] == [node["id"] for node in stored]
        if len(documents) != len(stored) or (is_chosen and not same_ids):
            return None
        nodes = node_properties(documents, [node["words"] for node in stored])
        changed = sum(new != old for new, old in zip(nodes, stored, strict=True))
        own = record.recipe.copy()
        own["names"] = checksums.names(corpus, checksums.checked_files(corpus))
        own.pop("metadata", None)
        if "metadata" in recipe:
            own["metadata"] = recipe["metadata"]
        facts = record.facts | self.facts(documents, account.copies)
        source = record.source if corpus.in_memory else corpus.origin
        record = replace(record, source=source, recipe=own, facts=facts, document_properties=property_names(nodes))
        return Relabelled(record, nodes, account.copies, changed, account.remarks)


def without_copies(corpus: Corpus, account: ReadingLog) -> Iterator[Document]:
    """Yield each text once. The account counts and lists the copies too."""
    return once_each(corpus.documents(account, copies=True), account)


def node_properties(documents: Sequence[Description], lengths: list[int]) -> list[Node]:
    """Return each document's node. A column of whole numbers is stored as numbers, so that Cypher can compare them."""
    wordy = {
        name
        for document in documents
        for name, cell in document.metadata.items()
        if not re.fullmatch(r"0|-?[1-9][0-9]{0,17}", cell)
    }
    nodes = []
    for (name, file, cells, _), length in zip(documents, lengths, strict=True):
        node: Node = {"id": name, "words": length, "file": file}
        for column, cell in cells.items():
            key = f"source_{column}" if _RESERVED.fullmatch(column) else column.replace("\0", " ")[:200] or "_"
            node[key] = cell if column in wordy else int(cell)
        nodes.append(node)
    return nodes


def property_names(nodes: list[Node]) -> list[str]:
    return list(dict.fromkeys(name for node in nodes for name in node))


def node_metadata(node: Node) -> dict[str, str]:
    """Return the metadata of a Document node under the names that it had."""
    own = {key: str(value) for key, value in node.items() if key not in ("space", "id", "words")}
    return {key.removeprefix("source_") if _RESERVED.fullmatch(key) else key: value for key, value in own.items()}


def has_file_column(documents: Sequence[Description]) -> bool:
    return any("file" in document.metadata for document in documents)


def described(record: SpaceRecord, node: Node, cut: bool) -> Description:
    """Return the document that a node stands for."""
    metadata = node_metadata(node)
    file = metadata.get("file", "") if record.facts[FILE_COLUMN] else metadata.pop("file", "")
    return Description(str(node.get("id", "")), file, metadata, cut)
