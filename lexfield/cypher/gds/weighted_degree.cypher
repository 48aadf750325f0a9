// The summed weight of each word's out-edges (NATURAL) or in-edges (REVERSE).
CALL gds.degree.stream($graph, {relationshipWeightProperty: 'weight', orientation: $orientation, concurrency: 1})
YIELD nodeId, score
RETURN collect(gds.util.asNode(nodeId).index) AS nodes, collect(score) AS values
