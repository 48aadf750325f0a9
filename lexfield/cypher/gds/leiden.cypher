// Leiden communities. They repeat under a random seed only on one thread.
CALL gds.leiden.stream($graph, {
  relationshipWeightProperty: 'weight', gamma: $resolution, randomSeed: $seed, concurrency: 1
}) YIELD nodeId, communityId
RETURN collect(nodeId) AS nodes, collect(communityId) AS values
