// The schema version, and how far WordNet's load has come.
MATCH (graph:Lexfield)
RETURN graph.schema_version AS version, graph.wordnet AS wordnet, graph.wordnet_batches AS batches,
       graph.key AS key
