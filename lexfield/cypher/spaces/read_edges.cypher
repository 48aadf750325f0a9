// Lexfield's own edges of one type from a space's words to visible ones, by internal ids. Users have added to those
// that have other properties than these.
MATCH (word:LexfieldWord {lexfield_key: $key})-[edge:<type> {lexfield: true}]->(other:LexfieldWord:Word)
RETURN collect([id(word), id(other), id(edge), any(name IN keys(edge) WHERE NOT name IN $properties)]) AS edges
