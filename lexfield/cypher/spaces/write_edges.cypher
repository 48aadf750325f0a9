// One batch of edges to words, grouped by their source.
UNWIND $sources AS own
MATCH (source:<label>) WHERE id(source) = own[0]
UNWIND own[1] AS row
MATCH (word:LexfieldWord) WHERE id(word) = row[0]
CREATE (source)-[:<type> <properties>]->(word)
RETURN count(*) AS edges
