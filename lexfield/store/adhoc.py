"""Users' own queries, with their results as plain Python values."""

from dataclasses import dataclass
from typing import Any

from neo4j import graph, spatial

from lexfield.errors import InputError, ServerError
from lexfield.store.database import Database, Row
from lexfield.store.plans import plan_of
from lexfield.store.spaces import KEY


@dataclass(frozen=True)
class Subgraph:
    """The nodes and relationships that a query returned, however deep in its rows."""

    nodes: dict[str, tuple[list[str], Row]]
    """By element id, each one's labels and properties."""
    edges: list[tuple[str, str, str, Row]]
    """The source, the target, the type and the properties."""


def run_query(
    database: Database, text: str, parameters: dict[str, Any], *, write: bool
) -> tuple[list[str], list[list[Any]], dict[str, int], Subgraph]:
    """Return the columns, the rows, the counts of what changed, and the part of the graph that the rows hold."""
    try:
        if not write and (calls := plan_of(database, text, parameters).lasting_calls()):
            raise InputError(f"This query calls {', '.join(calls)}, which may write. Add --write to allow that.")
        with database.session(write=write) as session:
            result = session.run(text, parameters)
            columns, rows = list(result.keys()), [_plain(list(record)) for record in result]
            returned = result.graph()
            counters = vars(result.consume().counters)
    except ServerError as error:
        code = str(getattr(error.__cause__, "code", ""))
        if not write and code.endswith(("AccessMode", "Forbidden")):
            raise InputError("This query would change the database. Add --write to allow that.") from error
        raise
    changes = {name: count for name, count in counters.items() if count and not name.startswith("_")}
    return columns, rows, changes, _subgraph(database, returned)


def _subgraph(database: Database, returned: graph.Graph) -> Subgraph:
    nodes = {node.element_id: node for node in returned.nodes}
    # Of a relationship that is returned without its ends, only their ids come along.
    if bare := [number for number, node in nodes.items() if not node.labels and not node.keys()]:
        nodes |= {row["node"].element_id: row["node"] for row in database.all("nodes_by_id", ids=bare)}
    edges = [
        (edge.start_node.element_id, edge.end_node.element_id, edge.type, _plain(dict(edge)))
        for edge in returned.relationships
        if edge.start_node is not None and edge.end_node is not None
    ]
    return Subgraph({number: (sorted(node.labels), _plain(node)) for number, node in nodes.items()}, edges)


def _plain(value: Any) -> Any:
    match value:
        case graph.Node():
            return _plain({name: item for name, item in value.items() if name != KEY})
        case graph.Relationship():
            return {"type": value.type} | _plain(dict(value))
        case graph.Path():
            steps = (part for pair in zip(value.relationships, value.nodes[1:], strict=True) for part in pair)
            return _plain([value.start_node, *steps])
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | spatial.Point():
            return [_plain(item) for item in value]
        case bytes() | bytearray():
            return value.hex()
        case None | bool() | int() | float() | str():
            return value
    return str(value)
