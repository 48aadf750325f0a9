// The documents that repeat another's text, in batches of JSON, in place of any that the space had.
MATCH (space:LexfieldSpace {key: $key})
CALL (space) {
  MATCH (space)-[:RESERVES]->(old:LexfieldCopies)
  DETACH DELETE old
}
UNWIND $batches AS batch
CREATE (space)-[:RESERVES]->(:LexfieldCopies {documents: batch})
