// Every sense.
MATCH (lemma:LexfieldLemma)-[sense:HAS_SENSE]->(synset:LexfieldSynset)
RETURN collect([lemma.id, synset.id, sense.number, sense.count]) AS rows
