// One batch of senses, in both directions.
UNWIND $rows AS row
MATCH (lemma:<lemma>) WHERE id(lemma) = row[0]
MATCH (synset:<synset>) WHERE id(synset) = row[1]
CREATE (lemma)-[:HAS_SENSE <properties>]->(synset)
CREATE (synset)-[:HAS_LEMMA <properties_back>]->(lemma)
