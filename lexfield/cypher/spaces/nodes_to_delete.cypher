// The internal ids of a space's words or documents, or of a wordnet's nodes, and how many edges each has.
MATCH (node:<label>) WHERE $key IS NULL OR node.lexfield_key = $key
RETURN collect(id(node)) AS nodes, collect(COUNT { (node)--() }) AS edges
