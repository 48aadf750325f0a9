// One batch of words, with their vectors and the lemmas that they spell.
MATCH (space:LexfieldSpace {key: $key})
UNWIND $rows AS row
CREATE (word:LexfieldWord {lexfield_key: $key})-[:IN_SPACE]->(space)
SET word += row.properties
WITH word, row
CALL db.create.setNodeVectorProperty(word, 'vector', row.vector)
CALL (word, row) {
  MATCH (lemma:<lemma>) WHERE lemma.id IN row.lemmas
  CREATE (word)-[:SPELLS]->(lemma)
}
RETURN count(word) AS words
