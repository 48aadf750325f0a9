"""Users' own queries, with their results as plain Python values."""

from typing import Any

from neo4j import graph, spatial

from lexfield.errors import InputError, ServerError
from lexfield.store.database import Database
from lexfield.store.plans import plan_of


def run_query(
    database: Database, text: str, parameters: dict[str, Any], *, write: bool
) -> tuple[list[str], list[list[Any]], dict[str, int]]:
    """Return the columns, the rows and the counts of what changed."""
    try:
        if not write and (calls := plan_of(database, text, parameters).lasting_calls()):
            raise InputError(f"This query calls {', '.join(calls)}, which may write. Add --write to allow that.")
        with database.session(write=write) as session:
            result = session.run(text, parameters)
            columns, rows = list(result.keys()), [_plain(list(record)) for record in result]
            counters = vars(result.consume().counters)
    except ServerError as error:
        code = str(getattr(error.__cause__, "code", ""))
        if not write and code.endswith(("AccessMode", "Forbidden")):
            raise InputError("This query would change the database. Add --write to allow that.") from error
        raise
    return columns, rows, {name: count for name, count in counters.items() if count and not name.startswith("_")}


def _plain(value: Any) -> Any:
    match value:
        case graph.Node():
            return _plain(dict(value))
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
