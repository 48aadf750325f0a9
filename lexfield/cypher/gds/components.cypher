// A projection's size, and that of its largest weakly connected component.
CALL gds.graph.list($graph) YIELD nodeCount, relationshipCount
CALL gds.wcc.stream($graph) YIELD componentId
WITH nodeCount, relationshipCount, componentId, count(*) AS size
RETURN nodeCount AS nodes, relationshipCount AS edges, max(size) AS largest
