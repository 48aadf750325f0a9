// A space's documents, in the order of its corpus.
MATCH (document:LexfieldDocument {lexfield_key: $key})
RETURN properties(document) AS document
ORDER BY document.lexfield_index
