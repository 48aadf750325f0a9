// Make a finished space and its words visible.
MATCH (space:LexfieldSpace {key: $key})
SET space:Space, space.complete = true
WITH space
CALL () {
  MATCH (document:LexfieldDocument {lexfield_key: $key})
  SET document:Document
}
MATCH (word:LexfieldWord {lexfield_key: $key})
SET word:Word
RETURN count(word) AS words
