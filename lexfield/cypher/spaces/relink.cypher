// Delete some NEXT edges and make others, all by internal ids.
CALL () {
  UNWIND $wrong AS number
  MATCH ()-[edge:NEXT]->() WHERE id(edge) = number
  DELETE edge
}
UNWIND $lacking AS pair
MATCH (word:LexfieldWord) WHERE id(word) = pair[0]
MATCH (other:LexfieldWord) WHERE id(other) = pair[1]
CREATE (word)-[:NEXT {lexfield: true}]->(other)
