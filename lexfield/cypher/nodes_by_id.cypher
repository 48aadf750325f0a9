// Some nodes, by their element ids.
MATCH (node) WHERE elementId(node) IN $ids
RETURN node
