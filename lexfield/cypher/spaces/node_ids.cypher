// The internal ids of a space's words or documents, in their order.
MATCH (node:<label> {lexfield_key: $key})
WITH node ORDER BY node.<order>
RETURN collect(id(node)) AS nodes
