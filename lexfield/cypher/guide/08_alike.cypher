// Which authors write alike?
// An author's favourites are the common words that they use at over 1.5 times the corpus's rate. The similarity is the share of two authors' favourites that both have. It describes these texts, and is no test.
WITH 'novels' AS space, 'guide-' + randomUUID() AS name
MATCH (:Space {name: space, counts: true})<-[:IN_SPACE]-(document:Document) WHERE document.author IS NOT NULL
WITH name, document.author AS author, collect(document) AS documents, sum(document.words) AS words
WITH name, collect([documents, words]) AS authors, sum(words) AS total
UNWIND authors AS own
WITH name, own[0][0] AS author, own[0] AS documents, toFloat(own[1]) / total AS share
UNWIND documents AS document
MATCH (document)-[used:USES]->(word:Word) WHERE word.count >= 500
WITH name, author, share, word, sum(used.count) AS uses WHERE uses > 1.5 * share * word.count
WITH gds.graph.project(name, author, word) AS graph WHERE graph.graphName IS NOT NULL
CALL gds.nodeSimilarity.stream(graph.graphName)
YIELD node1, node2, similarity
WITH graph, collect([gds.util.asNode(node1).author, gds.util.asNode(node2).author, similarity]) AS pairs
CALL gds.graph.drop(graph.graphName) YIELD graphName
UNWIND pairs AS pair
WITH pair WHERE pair[0] < pair[1]
RETURN pair[0] AS author, pair[1] AS other, round(pair[2], 3) AS similarity
ORDER BY similarity DESC, author LIMIT 15
