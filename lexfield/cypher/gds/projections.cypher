// The graphs that GDS holds in memory.
CALL gds.graph.list() YIELD graphName, relationshipCount
RETURN graphName AS name, relationshipCount AS edges
