"""What is known of a corpus's documents, as the graph stores it: their ids, files and metadata."""

import re
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lexfield.lexicon.recipe import Recipe
from lexfield.lexicon.space import SpaceRecord
from lexfield.loaders.corpora import checksums
from lexfield.loaders.corpora.corpus import Account, Corpus, once_each
from lexfield.loaders.corpora.document import Document
from lexfield.loaders.source import path_text

Node = dict[str, Any]
_RESERVED = re.compile(r"(source_)*(space|id|words|lexfield_index)")
"""Metadata whose name is one of a Document node's own properties is stored with `source_` before it."""


@dataclass(frozen=True)
class Relabelled:
    """A space's record and documents, with the names and the metadata that its corpus has now."""

    record: SpaceRecord
    nodes: list[Node]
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

    def facts(self, copies: int) -> dict[str, Any]:
        """Return what a space's record keeps of one reading. `text` is the name of the cached, tokenised text."""
        return {"text": f"text-{secrets.token_hex(8)}", "copies": copies, "metadata_file": self.table}

    def may_differ(self, record: SpaceRecord, recipe: Recipe) -> bool:
        """Return whether the documents could be labelled otherwise than when the space was stored."""
        stored = record.recipe.get("names"), record.recipe.get("metadata"), record.facts.get("metadata_file")
        renamed = self.corpus.path.is_file() and self.corpus.path.name != Path(record.source).name
        return renamed or stored != (recipe["names"], recipe.get("metadata"), self.table)

    def is_another_table(self, record: SpaceRecord, recipe: Recipe) -> bool:
        """Return whether the space's table would give way to another or to none, and not to a mended self."""
        if record.recipe.get("metadata") in (None, recipe.get("metadata")):
            return False
        return self.table is None or record.facts.get("metadata_file", self.table) != self.table

    def read(self, record: SpaceRecord, recipe: Recipe, stored: list[Node]) -> Relabelled | None:
        """Label a space's documents anew, or return None if the corpus now gives other documents."""
        corpus, account = replace(self.corpus, before_layouts="layout" not in record.recipe["reading"]), Account()
        documents = [(each.id, each.file, each.metadata) for each in without_copies(corpus, account)]
        # The files' contents are the same and in the same order, so only a choice among documents can differ.
        is_chosen = bool(corpus.where or corpus.period)
        same_ids = [name for name, _, _ in documents] == [node["id"] for node in stored]
        if len(documents) != len(stored) or (is_chosen and not same_ids):
            return None
        nodes = node_properties(documents, [node["words"] for node in stored])
        changed = sum(new != old for new, old in zip(nodes, stored, strict=True))
        own = record.recipe.copy()
        own["names"] = checksums.names(corpus, checksums.checked_files(corpus))
        own.pop("metadata", None)
        if "metadata" in recipe:
            own["metadata"] = recipe["metadata"]
        facts = (
            record.facts
            | self.facts(account.documents - len(documents))
            | ({} if changed else {"text": record.facts["text"]})
        )
        record = replace(
            record, source=path_text(corpus.path), recipe=own, facts=facts, document_properties=property_names(nodes)
        )
        return Relabelled(record, nodes, changed, account.remarks)


def without_copies(corpus: Corpus, account: Account) -> Iterator[Document]:
    """Yield each text once. The account counts the copies too."""
    return once_each(corpus.documents(account, copies=True), account.remarks)


def node_properties(documents: Sequence[tuple[str, str, dict[str, str]]], lengths: list[int]) -> list[Node]:
    """Return each document's node. A column of whole numbers is stored as numbers, so that Cypher can compare them."""
    wordy = {
        name
        for _, _, cells in documents
        for name, cell in cells.items()
        if not re.fullmatch(r"0|-?[1-9][0-9]{0,17}", cell)
    }
    nodes = []
    for (name, file, cells), length in zip(documents, lengths, strict=True):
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
