// Every space whose load is complete.
MATCH (space:LexfieldSpace {complete: true})
RETURN properties(space) AS space
ORDER BY space.name
