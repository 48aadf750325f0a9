// Personalized PageRank. Any tolerance above zero misplaces words in the tail, and without source nodes GDS would
// silently give global PageRank.
MATCH (seed:<label>) WHERE seed.id IN $seeds AND ($key IS NULL OR seed.lexfield_key = $key)
WITH collect(seed) AS seeds
WHERE size(seeds) > 0
CALL gds.pageRank.stream($graph, {
  sourceNodes: seeds, relationshipWeightProperty: 'weight', dampingFactor: $damping,
  tolerance: 0.0, maxIterations: $iterations, concurrency: $concurrency
}) YIELD nodeId, score
WITH gds.util.asNode(nodeId) AS node, score / size(seeds) AS score
WHERE node:<label>
RETURN collect(node.id) AS ids, collect(score) AS scores
