// Neighbours that are synonyms
// Where the two graphs meet: a word's neighbours that share a synset with it.
MATCH (word:Word {space: 'minilm', id: 'child'})-[near:NEAR]->(other:Word)
MATCH (word)-[:SPELLS]->()-[:HAS_SENSE]->(synset:Synset)<-[:HAS_SENSE]-()<-[:SPELLS]-(other)
RETURN other.id AS neighbour, near.rank AS rank, collect(DISTINCT synset.name) AS synsets
ORDER BY rank
