// Delete Lexfield's own edges of one type to a space's words.
MATCH (:LexfieldWord {lexfield_key: $key})<-[edge:<type> {lexfield: true}]-(:LexfieldWord|LexfieldDocument)
CALL (edge) {
  DELETE edge
} IN TRANSACTIONS OF 10000 ROWS
