// The internal ids of a space's words.
MATCH (word:<label>)
RETURN collect(id(word)) AS nodes
