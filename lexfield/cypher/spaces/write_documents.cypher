// One batch of a corpus's documents.
MATCH (space:LexfieldSpace {key: $key})
UNWIND $rows AS row
CREATE (document:LexfieldDocument {lexfield_key: $key})-[:IN_SPACE]->(space)
SET document += row
