// Some of a space's words with their vectors and their edges, nearest first.
MATCH (word:LexfieldWord {lexfield_key: $key}) WHERE $start <= word.index < $end
CALL (word) {
  MATCH (word)-[near:NEAR]->(other:LexfieldWord) WHERE <our_near>
  WITH near, other ORDER BY near.rank
  RETURN collect(other.index) AS neighbours, collect(near.cosine) AS cosines
}
RETURN [name IN $properties | word[name]] AS properties, word.vector AS vector, neighbours, cosines
ORDER BY word.index
