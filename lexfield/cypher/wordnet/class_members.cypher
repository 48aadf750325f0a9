// The lemmas of one synset and of all its hyponyms.
MATCH (class:LexfieldSynset {id: $synset})<-[:HYPERNYM*0..]-(:LexfieldSynset)-[:HAS_LEMMA]->(lemma:LexfieldLemma)
RETURN collect(DISTINCT lemma.text) AS members
