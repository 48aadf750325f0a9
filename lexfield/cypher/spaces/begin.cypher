// A space in the making. Neither it nor its words carry a public label until it is published.
CREATE (space:LexfieldSpace)
SET space = $properties, space.complete = false
