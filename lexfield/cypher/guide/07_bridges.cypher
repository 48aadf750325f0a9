// Which words bridge two communities?
// The words that most shortest paths within the communities of two words pass through (betweenness), if they have a neighbour in the other one. Two words of one community give no rows. First: lexfield communities --space NAME
WITH 'novels' AS space, ['law', 'love'] AS words, 'guide-' + randomUUID() AS name
MATCH (seed:Word {space: space}) WHERE seed.id IN words
WITH space, name, collect(DISTINCT seed.community) AS both WHERE size(both) = 2
MATCH (:Space {name: space})<-[:IN_SPACE]-(one:Word) WHERE one.community IN both
MATCH (one)-[near:NEAR]->(other:Word) WHERE near.rank <= 5 AND other.community IN both
WITH both, gds.graph.project(name, one, other, {}, {undirectedRelationshipTypes: ['*']}) AS graph
CALL gds.betweenness.stream(graph.graphName) YIELD nodeId, score
WITH both, graph, collect([gds.util.asNode(nodeId), score]) AS scores
CALL gds.graph.drop(graph.graphName) YIELD graphName
UNWIND scores AS row
WITH both, row[0] AS word, row[1] AS score ORDER BY score DESC LIMIT 100
MATCH (word)-[near:NEAR]->(across:Word)
WHERE near.rank <= 5 AND across.community IN both AND across.community <> word.community
RETURN word.id AS word, word.community AS community, round(score) AS betweenness, collect(across.id) AS across
ORDER BY betweenness DESC LIMIT 15
