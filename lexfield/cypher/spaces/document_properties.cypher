// Those of these properties that any of a space's documents has.
MATCH (document:<documents>)
UNWIND [name IN $names WHERE document[name] IS NOT NULL] AS name
RETURN DISTINCT name
