// WordNet as the walk sees it: senses by their weights, and one edge each way between related synsets.
CALL () {
  MATCH (source:LexfieldLemma)-[sense:HAS_SENSE]->(target:LexfieldSynset)
  RETURN source, target, sense.weight AS weight
  UNION ALL
  MATCH (source:LexfieldSynset)-[sense:HAS_LEMMA]->(target:LexfieldLemma)
  RETURN source, target, sense.weight AS weight
  UNION ALL
  MATCH (source:LexfieldSynset)-[relation]-(target:LexfieldSynset) WHERE type(relation) IN $relations
  RETURN DISTINCT source, target, 1.0 AS weight
}
RETURN gds.graph.project($graph, source, target, {relationshipProperties: {weight: weight}}).graphName AS graph
