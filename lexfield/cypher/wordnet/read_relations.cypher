// Every relation between synsets.
MATCH (source:LexfieldSynset)-[relation]->(target:LexfieldSynset)
WHERE type(relation) IN $relations
RETURN collect([source.id, target.id, type(relation)]) AS rows
