// Mark WordNet as whole.
MATCH (graph:Lexfield)
SET graph.wordnet = $fingerprint
