// Welcome to Lexfield
// This graph holds WordNet and your embedding spaces. Start with what is loaded; the arrows lead to more queries.
MATCH (space:Space)
RETURN space.name AS name, space.size AS words, space.dimensions AS dimensions, space.source AS source
ORDER BY name
