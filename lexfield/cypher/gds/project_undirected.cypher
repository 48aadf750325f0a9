// A space's graph with directions dropped. Nodes are numbered by word and added in that order, so that Leiden gives
// the same answer in any database.
MATCH (word:LexfieldWord {lexfield_key: $key})-[near:NEAR]->(other:LexfieldWord) WHERE <our_near>
WITH CASE WHEN word.index < other.index THEN [word.index, other.index] ELSE [other.index, word.index] END AS ends,
     near.weight AS weight
WITH ends[0] AS low, ends[1] AS high, max(weight) AS weight
ORDER BY low, high
RETURN gds.graph.project(
  $graph, low, high, {relationshipProperties: {weight: weight}},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}
).graphName AS graph
