// A path through the embedding
// The fewest steps from neighbour to neighbour.
MATCH (source:Word {space: 'minilm', id: 'apple'}), (target:Word {space: 'minilm', id: 'court'})
MATCH path = shortestPath((source)-[:NEAR*..10]->(target))
RETURN [word IN nodes(path) | word.id] AS steps
