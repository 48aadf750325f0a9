// Internal ids, by which edges are written twice as fast as by index seeks.
MATCH (node:<label>)
RETURN collect(node.id) AS ids, collect(id(node)) AS nodes
