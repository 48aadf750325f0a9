// Those of these properties that any of a space's documents has.
MATCH (document:LexfieldDocument {lexfield_key: $key})
UNWIND [name IN $names WHERE document[name] IS NOT NULL] AS name
RETURN DISTINCT name
