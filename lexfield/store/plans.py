"""What a query would do, judged by Neo4j's plan for it. Comments, escapes and quoting cannot disguise a plan.

Each list names what is allowed, so that a procedure or an operator that nobody thought of is refused.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lexfield.store.database import Database

_READING_OPERATORS = re.compile(
    r"\w*(Scan|Seek|SeekByRange|CountStore|Apply|Join|Aggregation|Distinct|Sort|Top|Top1WithTies|Limit|Union)"
    r"|\w*(Expand|ShortestPath|Repeat|Triadic)\w*(\(.*\))?"
    r"|Anti|Argument|CacheProperties|CartesianProduct|Eager|EmptyResult|EmptyRow|Filter|NullifyMetadata|Optional"
    r"|PreserveOrder|ProcedureCall|ProduceResults|ProjectEndpoints|Projection|ShowConstraints|ShowIndexes|Skip|Unwind"
)
_READING_CALLS = re.compile(
    r"(date|datetime|duration|localdatetime|localtime|point|time|vector)\..+"
    r"|db\.(labels|propertyKeys|relationshipTypes|schema\..+|index\.(fulltext|vector)\.query\w+)"
    r"|gds\.(version|(util|similarity|alpha\.linkprediction)\.\w+|.+\.(stream|stats|estimate))",
    re.IGNORECASE,
)
"""These read the graph, and nothing else."""
_PASSING_CALLS = re.compile(
    r"db\.(awaitIndex|awaitIndexes|info|nameFromElementId|ping)"
    r"|dbms\.(components|info|list\w+|queryJmx|showCurrentUser)"
    r"|gds\.(debug\.sysInfo|isLicensed|listProgress|memory\.\w+|triangles|userLog|(.+\.)?(list|exists|drop|mutate))"
    r"|gds\.((alpha|beta)\.)?graph\.(project|filter|generate|sample\.\w+|relationships\.toUndirected)"
)
"""These describe the server, or change only what GDS holds in memory. `store.gds` notices a change to its own.

gds.graph.project.cypher is not among them: it runs queries that it is given as text, which no plan shows.
"""
# A subquery inside an expression gets no operators of its own. The plan prints it, in these fixed forms.
_INNER_PROCEDURE = re.compile(r"ResolvedCall\(([^(]+)\(")
_INNER_LOAD = "LOAD CSV"
_DOTTED_CALL = re.compile(r"(\w+(?:\.\w+)+)\(")


@dataclass(frozen=True)
class Plan:
    operators: frozenset[str]
    calls: frozenset[str]
    """Its procedures, and those of its functions that have a namespace, as every plugin's have."""

    def lasting_calls(self) -> list[str]:
        """Return the calls that may write. Neo4j's read-only mode lets some through, such as gds.graph.export."""
        return sorted(call for call in self._other_calls() if not _PASSING_CALLS.fullmatch(call))

    def beyond_reading(self) -> list[str]:
        """Return all that is not known to do nothing but read the graph."""
        return sorted({name for name in self.operators if not _READING_OPERATORS.fullmatch(name)} | self._other_calls())

    def _other_calls(self) -> set[str]:
        return {call for call in self.calls if not _READING_CALLS.fullmatch(call)}


def plan_of(database: Database, text: str, parameters: dict[str, Any]) -> Plan:
    """Have Neo4j plan a query without running it."""
    unprofiled = re.sub(r"^\s*PROFILE\b", "", text, flags=re.IGNORECASE)
    with database.session(write=False) as session:
        root = session.run(f"EXPLAIN {unprofiled}", parameters).consume().plan
    operators, calls = set(), set()
    for operator, details in _operators(root):
        operators.add(_INNER_LOAD if operator == "LoadCSV" else operator)
        calls.update(_DOTTED_CALL.findall(details))
        if operator == "ProcedureCall":
            calls.add(details.partition("(")[0])
        if _INNER_LOAD in details:
            operators.add(_INNER_LOAD)
        if inner := _INNER_PROCEDURE.findall(details):
            # The plan does not print such a procedure's arguments as Cypher, so they could hold anything.
            operators.add("CALL inside an expression")
            calls.update(inner)
    return Plan(frozenset(operators), frozenset(calls))


def _operators(node: Any) -> Iterator[tuple[str, str]]:
    yield node["operatorType"].partition("@")[0], node["args"].get("Details", "")
    for child in node.get("children", []):
        yield from _operators(child)
