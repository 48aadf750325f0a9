// Its neighbours
// The nearest words in one embedding space.
MATCH (:Word {space: 'minilm', id: 'dog'})-[near:NEAR]->(other:Word)
RETURN near.rank AS rank, other.id AS word, round(near.cosine, 3) AS cosine
ORDER BY rank LIMIT 20
