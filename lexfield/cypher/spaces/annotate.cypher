// Record something about spaces.
MATCH (space:LexfieldSpace) WHERE space.key IN $keys
SET space += $properties
