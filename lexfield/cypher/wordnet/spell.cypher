// Join a space's words to the lemmas that they spell. Rows are listed by word index.
MATCH (word:LexfieldWord {lexfield_key: $key})
UNWIND $rows[word.index] AS id
MATCH (lemma:<lemma> {id: id})
CREATE (word)-[:SPELLS]->(lemma)
