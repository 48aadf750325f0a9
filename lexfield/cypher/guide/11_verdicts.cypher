// Why are they neighbours?
// A word's nearest, with the dictionary's link to each. First: lexfield atlas --save
MATCH (:Word {space: 'minilm', id: 'judge'})-[near:NEAR]->(other:Word) WHERE near.verdict IS NOT NULL
RETURN near.rank AS rank, other.id AS word, near.verdict AS verdict, near.link AS link
ORDER BY rank
