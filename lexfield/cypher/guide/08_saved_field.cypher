// A saved field
// Save one first: lexfield field woman girl lady --save woman
MATCH (field:Field)-[ranks:RANKS]->(word:Word)
WHERE ranks.embedding_rank <= 25
RETURN field.name AS field, word.id AS word, ranks.embedding_rank AS embedding,
       ranks.wordnet_rank AS wordnet, ranks.verdict AS verdict
ORDER BY field, embedding
