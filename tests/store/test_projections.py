"""Read-only Cypher cannot write through GDS, nor change what Lexfield computes with it."""

import pytest

from lexfield import cypher
from lexfield.store import gds
from lexfield.store.plans import plan_of
from tests.support import refused

REPLACE = """
CALL gds.graph.drop($name) YIELD graphName
MATCH (word:Word {space: 'toy'})-[:NEAR]->(other)
RETURN gds.graph.project($name, other, word, {relationshipProperties: {weight: 1.0}}).graphName
"""
ADD_EDGES = """
CALL gds.nodeSimilarity.mutate($name, {mutateRelationshipType: 'MORE', mutateProperty: 'weight'})
YIELD relationshipsWritten RETURN relationshipsWritten
"""


def projection(graph):
    (record,) = (space for space in graph._library.spaces() if space.name == "toy")
    return gds.directed(graph._library.database, record).name


@pytest.mark.parametrize("tampering", [REPLACE, ADD_EDGES])
def test_a_projection_is_reused_until_someone_changes_it(graph, toy, tampering):
    def ranks():
        return graph.field("dog cat", space=toy, top=10, nulls=0, engine="gds").to_csv()

    before, name = ranks(), projection(graph)
    assert projection(graph) == name
    graph.cypher(tampering, parameters={"name": name})
    assert ranks() == before
    assert projection(graph) != name


@pytest.mark.parametrize(
    "text",
    [
        "CALL gds.graph.export($name, {dbName: 'copy'})",
        "CALL gds.graph.export.csv($name, {exportName: 'copy'})",
        "RETURN [x IN [1] | COUNT { CALL gds.graph.export($name, {dbName: 'copy'}) YIELD dbName RETURN dbName }]",
    ],
)
def test_an_export_needs_write(graph, toy, text):
    assert "Add --write" in refused("cypher", text, "--parameters", f'{{"name": "{projection(graph)}"}}')


def test_the_guide_needs_no_write_and_only_projects_and_drops(graph):
    plans = [plan_of(graph._library.database, query.text, {}) for query in cypher.guide()]
    assert [call for plan in plans for call in plan.lasting_calls()] == []
    assert {name for plan in plans for name in plan.beyond_reading()} == {"gds.graph.drop", "gds.graph.project"}
