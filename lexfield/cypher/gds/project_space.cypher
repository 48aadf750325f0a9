// A space's directed, weighted graph. Words are added in order, so that sums come out the same in any database.
MATCH (word:LexfieldWord {lexfield_key: $key})
WITH word ORDER BY word.index
MATCH (word)-[near:NEAR]->(other:LexfieldWord) WHERE <our_near>
RETURN gds.graph.project(
  $graph, word, other, {relationshipProperties: {weight: near.weight}}, {readConcurrency: 1}
).graphName AS graph
