// The local clustering coefficient of each node of an undirected projection.
CALL gds.localClusteringCoefficient.stream($graph) YIELD nodeId, localClusteringCoefficient
RETURN collect(nodeId) AS nodes, collect(localClusteringCoefficient) AS values
