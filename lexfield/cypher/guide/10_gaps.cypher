// Where may the dictionary have a gap?
// Pairs that are among each other's three nearest in two spaces, while no sense of one is within two relations of a sense of the other, and neither stands in the other's definitions.
WITH 'novels' AS first, 'minilm' AS second
MATCH (:Space {name: first})<-[:IN_SPACE]-(one:Word)-[near:NEAR]->(other:Word) WHERE near.rank <= 3 AND one.id < other.id
MATCH (same:Word {space: second, id: one.id}), (next:Word {space: second, id: other.id})
WITH one, other, [[other, one], [same, next], [next, same]] AS ways
WHERE all(way IN ways WHERE EXISTS { WITH way[0] AS a, way[1] AS b MATCH (a)-[near:NEAR]->(b) WHERE near.rank <= 3 })
WITH one, other,
  COLLECT { MATCH (one)-[:SPELLS]->()-[:HAS_SENSE]->(sense) RETURN sense } AS own,
  COLLECT { MATCH (other)-[:SPELLS]->()-[:HAS_SENSE]->(sense) RETURN sense } AS theirs
WHERE own <> [] AND theirs <> [] AND none(sense IN theirs WHERE sense.gloss CONTAINS one.text)
  AND none(sense IN own WHERE sense.gloss CONTAINS other.text
    OR EXISTS { MATCH (sense)(()--(:Synset)){0,2}(linked) WHERE linked IN theirs })
RETURN one.id AS word, other.id AS other, [sense IN own | sense.id] AS synsets, [sense IN theirs | sense.id] AS other_synsets
ORDER BY word, other
