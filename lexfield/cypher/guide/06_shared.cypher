// Which associations do all my spaces share?
// Pairs that are among the ten nearest in each of them, where the dictionary explains none. First: lexfield atlas --save --space NAME
WITH ['novels', 'minilm', 'un/2010'] AS spaces
MATCH (:Space {name: spaces[0]})<-[:IN_SPACE]-(one:Word)-[near:NEAR]->(other:Word)
WHERE near.verdict IN ['associative', 'unreachable']
WITH one, other, spaces WHERE all(space IN spaces[1..] WHERE EXISTS {
  MATCH (same:Word {space: space, id: one.id})-[also:NEAR]->(next:Word)
  WHERE also.verdict IN ['associative', 'unreachable'] AND next.id = other.id
})
RETURN one.id AS word, collect(other.id) AS associations
ORDER BY size(associations) DESC, word LIMIT 50
