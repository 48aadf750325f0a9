// The node of a field or a finding, if all of its spaces are still there.
MATCH (space:LexfieldSpace {complete: true}) WHERE space.key IN $keys
WITH count(space) AS spaces WHERE spaces = size($keys)
CREATE (saved:<public>:<label>)
SET saved = $properties
RETURN saved.name AS name
