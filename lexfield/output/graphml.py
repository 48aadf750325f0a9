"""A part of the graph as GraphML, which Gephi, igraph and networkx read."""

import json
import re
from typing import Any
from xml.etree import ElementTree

from lexfield.store.adhoc import Subgraph

_TYPES = {
    frozenset({bool}): "boolean",
    frozenset({int}): "long",
    frozenset({float}): "double",
    frozenset({int, float}): "double",
}
"""By the types that a property has. Any other mix is written as text."""
_VECTORS = ("vector", "vectors")
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def to_graphml(subgraph: Subgraph) -> str:
    """Nodes get a `label` to show and their `labels`, and edges their `type`. A property of such a name goes first."""
    numbers = {node: f"n{number}" for number, node in enumerate(subgraph.nodes)}
    nodes = [({"id": numbers[node]}, _node_data(*own)) for node, own in subgraph.nodes.items()]
    edges = [
        ({"id": f"e{number}", "source": numbers[source], "target": numbers[target]}, {"type": kind} | properties)
        for number, (source, target, kind, properties) in enumerate(subgraph.edges)
    ]
    root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    graph = ElementTree.Element("graph", edgedefault="directed")
    for tag, items in (("node", nodes), ("edge", edges)):
        keys = _declare(root, tag, [data for _, data in items])
        for attributes, data in items:
            element = ElementTree.SubElement(graph, tag, attributes)
            for name, value in data.items():
                ElementTree.SubElement(element, "data", key=keys[name]).text = _text(value)
    root.append(graph)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _node_data(labels: list[str], properties: dict[str, Any]) -> dict[str, Any]:
    public = [label for label in labels if not label.startswith("Lexfield")]
    caption = next((properties[name] for name in ("text", "name", "id") if name in properties), ":".join(public))
    kept = {name: value for name, value in properties.items() if not (name in _VECTORS and public != labels)}
    return {"label": str(caption), "labels": ":".join(public)} | kept


def _declare(root: ElementTree.Element, tag: str, items: list[dict[str, Any]]) -> dict[str, str]:
    """Declare the properties of the nodes or of the edges, and return each one's key."""
    types: dict[str, set[type]] = {}
    for data in items:
        for name, value in data.items():
            types.setdefault(name, set()).add(type(value))
    keys = {name: f"{tag}{number}" for number, name in enumerate(types)}
    for name, key in keys.items():
        kind = _TYPES.get(frozenset(types[name]), "string")
        ElementTree.SubElement(root, "key", {"id": key, "for": tag, "attr.name": _text(name), "attr.type": kind})
    return keys


def _text(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return _NOT_XML.sub(lambda found: ascii(found[0])[1:-1], text)
