// What lies beyond the dictionary?
// Two steps from a word along edges that the dictionary does not explain, as a graph. First: lexfield atlas --save
MATCH path = (:Word {space: 'minilm', id: 'jail'})(()-[near:NEAR WHERE near.verdict IN ['associative', 'unreachable']]-()){1,2}
RETURN path LIMIT 100
