// Packed vectors of words outside the vocabulary, which can join a field as guests.
MATCH (space:LexfieldSpace {key: $key})
UNWIND $rows AS row
CREATE (space)-[:RESERVES]->(:LexfieldReserve {bucket: row[0], words: row[1], vectors: row[2]})
