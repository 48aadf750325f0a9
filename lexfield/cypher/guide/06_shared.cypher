// Which associations do all my spaces share?
// Pairs that are among the ten nearest in each of them, where the dictionary explains none. First: lexfield atlas --save --space NAME
WITH ['un/2010', 'novels', 'minilm'] AS spaces
MATCH (:Space {name: spaces[0]})<-[:IN_SPACE]-(first:Word)
WITH spaces, COLLECT { UNWIND spaces AS space MATCH (same:Word {space: space, id: first.id}) RETURN same } AS copies
WHERE size(copies) = size(spaces)
UNWIND copies AS one
MATCH (one)-[near:NEAR]->(other) WHERE near.verdict IN ['associative', 'unreachable']
WITH spaces, one.id AS word, other.id AS other, count(*) AS times WHERE times = size(spaces)
RETURN word, collect(other) AS associations
ORDER BY size(associations) DESC, word
