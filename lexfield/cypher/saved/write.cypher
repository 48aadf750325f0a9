// Its edges to one space's words. For each word, by its index, there is a list of them.
MATCH (saved:<label> {name: $name})
MATCH (word:LexfieldWord {lexfield_key: $key})
UNWIND $rows[word.index] AS row
CREATE (saved)-[edge:<type>]->(word)
SET edge = row
