// One batch of hidden nodes.
UNWIND $nodes AS number
MATCH (node:<label>) WHERE id(node) = number
DETACH DELETE node
