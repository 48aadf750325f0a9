// Who uses a word most?
// Each author's uses in 10,000 words, over all of their documents. Any column of the metadata can take the place of author.
WITH 'novels' AS space, 'poverty' AS word
MATCH (target:Word {space: space, id: word})-[:IN_SPACE]->(:Space {counts: true})<-[:IN_SPACE]-(document:Document)
OPTIONAL MATCH (document)-[used:USES]->(target)
WITH document.author AS author, sum(coalesce(used.count, 0)) AS uses, sum(document.words) AS words
RETURN author, uses, words, round(10000.0 * uses / words, 2) AS rate
ORDER BY rate DESC, author LIMIT 10
