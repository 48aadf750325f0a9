// A field and its ranks. Rows are listed by word index, and are null for words that the field does not rank.
MATCH (space:LexfieldSpace {key: $key, complete: true})
CREATE (field:Field:LexfieldField)
SET field = $properties, field.space = space.name, field.fingerprint = space.fingerprint, field.space_key = space.key
WITH field
MATCH (word:<label>) WHERE $rows[word.index] IS NOT NULL
CREATE (field)-[ranks:RANKS]->(word)
SET ranks = $rows[word.index]
RETURN count(ranks) AS words
