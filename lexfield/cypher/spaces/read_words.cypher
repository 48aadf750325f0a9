// Some of a space's words with their edges, nearest first.
MATCH (word:<label>) WHERE $start <= word.index < $end
CALL (word) {
  MATCH (word)-[near:NEAR]->(other:<label>)
  WITH near, other ORDER BY near.rank
  RETURN collect(other.index) AS neighbours, collect(near.cosine) AS cosines
}
RETURN word.text AS text, coalesce(word.pos, '') AS pos, word.frequency AS frequency,
       coalesce(word.count, 0) AS count, neighbours, cosines
ORDER BY word.index
