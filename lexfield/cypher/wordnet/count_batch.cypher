// Count a batch in the transaction that writes it, so that an interrupted load knows where to go on.
MATCH (graph:Lexfield)
SET graph.wordnet_batches = graph.wordnet_batches + 1
RETURN graph.wordnet_batches AS batches
