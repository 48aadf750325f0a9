// Those of these properties that any of a space's own edges has.
MATCH (word:LexfieldWord {lexfield_key: $key})-[near:NEAR]->(other:LexfieldWord) WHERE <our_near>
UNWIND [name IN $names WHERE near[name] IS NOT NULL] AS name
RETURN DISTINCT name
