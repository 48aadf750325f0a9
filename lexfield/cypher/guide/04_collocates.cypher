// Which collocates are not the dictionary?
// Those that are neither synonyms nor one relation away under any sense, and that stand in no definition of the word, nor it in theirs.
WITH 'novels' AS space, 'poverty' AS word
MATCH (one:Word {space: space, id: word})-[pair:COLLOCATES]->(other:Word)
WITH pair, one, other,
  COLLECT { MATCH (one)-[:SPELLS]->()-[:HAS_SENSE]->(sense) RETURN sense } AS own,
  COLLECT { MATCH (other)-[:SPELLS]->()-[:HAS_SENSE]->(sense) RETURN sense } AS theirs
WHERE none(sense IN own WHERE sense.gloss CONTAINS other.text
    OR EXISTS { MATCH (sense)-[*0..1]-(linked:Synset) WHERE linked IN theirs })
  AND none(sense IN theirs WHERE sense.gloss CONTAINS one.text)
RETURN other.id AS collocate, pair.count AS count, round(pair.log_dice, 2) AS logDice
ORDER BY pair.rank
