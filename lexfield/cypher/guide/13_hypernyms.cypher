// What is it a kind of?
// From a word's first sense up to the top of WordNet. wn30 is WordNet 3.0.
MATCH chain = (:Lemma {wordnet: 'wn30', id: 'dog-n'})-[:HAS_SENSE {number: 1}]->(:Synset)-[:HYPERNYM*]->(top:Synset)
WHERE NOT (top)-[:HYPERNYM]->()
RETURN chain
