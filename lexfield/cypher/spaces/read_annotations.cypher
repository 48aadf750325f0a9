// Measures on a space's words.
MATCH (word:<label>)
RETURN [name IN $names | word[name]] AS values
ORDER BY word.index
