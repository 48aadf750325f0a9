// Triangles through each node of an undirected projection.
CALL gds.triangleCount.stream($graph) YIELD nodeId, triangleCount
RETURN collect(nodeId) AS nodes, collect(triangleCount) AS values
