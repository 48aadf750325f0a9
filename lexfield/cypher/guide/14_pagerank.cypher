// How do I run a walk of my own?
// Personalized PageRank from some seeds. The settings are those that make the walk exact.
WITH 'minilm' AS space, ['jury', 'court', 'law'] AS words, 'guide-' + randomUUID() AS name
MATCH (seed:Word {space: space}) WHERE seed.id IN words
WITH space, name, collect(seed) AS seeds
MATCH (:Space {name: space})<-[:IN_SPACE]-(source:Word)-[near:NEAR]->(target)
WITH seeds, gds.graph.project(name, source, target, {relationshipProperties: near {.weight}}) AS graph
CALL gds.pageRank.stream(graph.graphName, {
  sourceNodes: seeds, relationshipWeightProperty: 'weight', tolerance: 0.0, maxIterations: 142
}) YIELD nodeId, score
WITH graph, gds.util.asNode(nodeId).id AS word, score / size(seeds) AS score
ORDER BY score DESC LIMIT 25
WITH graph, collect([word, score]) AS top
CALL gds.graph.drop(graph.graphName) YIELD graphName
UNWIND top AS row
RETURN row[0] AS word, row[1] AS score
