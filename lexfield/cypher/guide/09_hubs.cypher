// Hubs
// The words that most others count among their neighbours.
MATCH (word:Word)-[:IN_SPACE]->(:Space {name: 'minilm'})
RETURN word.id AS word, COUNT { (word)<-[:NEAR]-() } AS neighbour_of
ORDER BY neighbour_of DESC LIMIT 20
