// Global PageRank of a space's words.
CALL gds.pageRank.stream($graph, {
  relationshipWeightProperty: 'weight', dampingFactor: $damping, tolerance: 0.0, maxIterations: $iterations,
  concurrency: 1
}) YIELD nodeId, score
RETURN collect(gds.util.asNode(nodeId).index) AS nodes, collect(score) AS values
