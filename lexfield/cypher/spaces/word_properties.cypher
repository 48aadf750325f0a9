// Those of these properties that any of a space's words has.
MATCH (word:LexfieldWord {lexfield_key: $key})
UNWIND [name IN $names WHERE word[name] IS NOT NULL] AS name
RETURN DISTINCT name
