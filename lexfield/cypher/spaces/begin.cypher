// A space in the making. Neither it nor its words carry a public label until it is published.
MERGE (space:LexfieldSpace {key: $properties.key})
SET space = $properties, space.complete = false
