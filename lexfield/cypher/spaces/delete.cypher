// What is left of a hidden space once its words are gone.
MATCH (space:LexfieldSpace {key: $key, complete: false})
CALL (space) {
  MATCH (space)-[:RESERVES]->(reserve:LexfieldReserve|LexfieldCopies)
  DETACH DELETE reserve
}
DETACH DELETE space
