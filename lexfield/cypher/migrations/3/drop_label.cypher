// Take a space's own label off its words or its documents.
MATCH (node:<old>)
REMOVE node:<old>
