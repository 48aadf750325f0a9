// Make a space and its words invisible, and delete what was saved on it.
MATCH (space:LexfieldSpace {key: $key})
REMOVE space:Space
SET space.complete = false
WITH space
CALL (space) {
  MATCH (saved:LexfieldField|LexfieldFinding) WHERE saved.space_key = space.key OR space.key IN saved.space_keys
  DETACH DELETE saved
}
CALL () {
  MATCH (document:LexfieldDocument {lexfield_key: $key})
  REMOVE document:Document
}
MATCH (word:LexfieldWord {lexfield_key: $key})
REMOVE word:Word
