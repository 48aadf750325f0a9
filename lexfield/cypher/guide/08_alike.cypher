// Which authors write alike?
// The cosine of the rates at which two authors use the commonest words, each over the corpus's own rate (node similarity). It describes these texts, and is no test.
WITH 'novels' AS space, 'guide-' + randomUUID() AS name
MATCH (:Space {name: space, counts: true})<-[:IN_SPACE]-(document:Document) WHERE document.author IS NOT NULL
WITH name, space, document.author AS author, collect(document) AS documents
WITH name, space, documents, documents[0] AS author
UNWIND documents AS document
MATCH (document)-[used:USES]->(word:Word) WHERE word.count >= 500
WITH name, author, word, toFloat(sum(used.count)) / word.count AS share
WITH gds.graph.project(name, author, word, {relationshipProperties: {share: share}}) AS graph
WHERE graph.graphName IS NOT NULL
CALL gds.nodeSimilarity.stream(graph.graphName, {relationshipWeightProperty: 'share', similarityMetric: 'COSINE'})
YIELD node1, node2, similarity
WITH graph, collect([gds.util.asNode(node1).author, gds.util.asNode(node2).author, similarity]) AS pairs
CALL gds.graph.drop(graph.graphName) YIELD graphName
UNWIND pairs AS pair
WITH pair WHERE pair[0] < pair[1]
RETURN pair[0] AS author, pair[1] AS other, round(pair[2], 3) AS similarity
ORDER BY similarity DESC, author LIMIT 15
