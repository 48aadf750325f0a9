// Which neighbours did a word gain?
// Its 20 nearest in the later period that were not among its neighbours before. This rests on vectors alone: test it with timeline.
WITH 'un/1970' AS earlier, 'un/2010' AS later, 'climate' AS word
MATCH (before:Word {space: earlier, id: word})-[:NEXT*]->(after:Word {space: later})-[near:NEAR]->(gained:Word)
WHERE near.rank <= 20 AND NOT (before)-[:NEAR]->(:Word {id: gained.id})
RETURN gained.id AS gained, near.rank AS rank, EXISTS { (:Word {space: earlier})-[:NEXT*]->(gained) } AS known_before
ORDER BY rank
