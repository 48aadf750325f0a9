// How does it hang together?
// A picture of the labels and relationships that this graph has now, without those that Lexfield keeps for itself.
CALL db.schema.visualization() YIELD nodes, relationships
WITH [node IN nodes WHERE NOT labels(node)[0] STARTS WITH 'Lexfield'] AS nodes, relationships
RETURN nodes, [edge IN relationships WHERE startNode(edge) IN nodes AND endNode(edge) IN nodes] AS relationships
