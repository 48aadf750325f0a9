// Where may the dictionary have a gap?
// Pairs that are among each other's three nearest in two spaces, while no sense of one is within two relations of a sense of the other, the two have no class within two steps above both, and neither stands in the other's definitions. Words that begin alike are left out.
WITH 'novels' AS first, 'minilm' AS second
MATCH (:Space {name: first})<-[:IN_SPACE]-(one:Word)-[near:NEAR]->(other:Word) WHERE near.rank <= 3 AND one.id < other.id
MATCH (other)-[back:NEAR]->(one) WHERE back.rank <= 3 AND left(one.id, 4) <> left(other.id, 4)
WITH second, one, other
MATCH (same:Word {space: second, id: one.id}), (next:Word {space: second, id: other.id})
WITH one, other, same, next WHERE COUNT { (same)-[near:NEAR WHERE near.rank <= 3]-(next) } = 2
WITH one, other,
  COLLECT { MATCH (one)-[:SPELLS]->()-[:HAS_SENSE]->(sense) RETURN sense } AS own,
  COLLECT { MATCH (other)-[:SPELLS]->()-[:HAS_SENSE]->(sense) RETURN sense } AS theirs
WITH *, COLLECT { MATCH (other)-[:SPELLS]->()-[:HAS_SENSE]->()-[:HYPERNYM*0..2]->(class) RETURN class } AS classes
WHERE own <> [] AND theirs <> [] AND none(sense IN theirs WHERE sense.gloss CONTAINS one.text)
  AND none(sense IN own WHERE sense.gloss CONTAINS other.text
    OR EXISTS { MATCH (sense)-[:HYPERNYM*0..2]->(class) WHERE class IN classes }
    OR EXISTS { MATCH (sense)(()--(:Synset)){0,2}(linked) WHERE linked IN theirs })
RETURN one.id AS word, other.id AS other, [sense IN own | sense.id] AS synsets, [sense IN theirs | sense.id] AS other_synsets
ORDER BY word, other
