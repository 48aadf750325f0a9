// The graphs that GDS holds in memory.
CALL gds.graph.list() YIELD graphName, relationshipCount, creationTime, modificationTime
RETURN graphName AS name, relationshipCount AS edges,
       toString(creationTime) AS created, toString(modificationTime) AS modified
