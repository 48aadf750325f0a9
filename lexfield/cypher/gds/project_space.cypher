// A space's directed, weighted graph.
CALL gds.graph.project($graph, '<label>', {NEAR: {properties: 'weight'}}) YIELD graphName
RETURN graphName
