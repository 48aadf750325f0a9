// The edges of one batch of words.
UNWIND $rows AS row
MATCH (word:<label>) WHERE id(word) = row[0]
UNWIND range(0, size(row[1]) - 1) AS place
MATCH (other:<label>) WHERE id(other) = row[1][place]
CREATE (word)-[:NEAR {cosine: row[2][place], weight: acos(-row[2][place]), rank: place + 1}]->(other)
RETURN count(*) AS edges
