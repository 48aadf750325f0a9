// One batch of one relation between synsets.
UNWIND $rows AS row
MATCH (source:<synset>) WHERE id(source) = row[0]
MATCH (target:<synset>) WHERE id(target) = row[1]
CREATE (source)-[:<relation> <properties>]->(target)
