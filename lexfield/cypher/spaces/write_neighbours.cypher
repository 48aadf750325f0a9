// The edges of one batch of words.
UNWIND $words AS own
MATCH (word:<label>) WHERE id(word) = own[0]
UNWIND own[1] AS row
MATCH (other:<label>) WHERE id(other) = row[0]
CREATE (word)-[:NEAR <properties>]->(other)
RETURN count(*) AS edges
