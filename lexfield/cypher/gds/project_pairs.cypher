// An undirected graph that is not stored, from distinct pairs of node numbers.
UNWIND range(0, size($low) - 1) AS pair
RETURN gds.graph.project($graph, $low[pair], $high[pair], {}, {undirectedRelationshipTypes: ['*']}).graphName AS graph
