// One batch of one relation between synsets.
UNWIND $rows AS row
MATCH (source:LexfieldSynset) WHERE id(source) = row[0]
MATCH (target:LexfieldSynset) WHERE id(target) = row[1]
CREATE (source)-[:<relation>]->(target)
