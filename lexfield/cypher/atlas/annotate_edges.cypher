// Put verdicts on the first edges of a batch of words. `$marks` has each distinct set of properties once.
MATCH (word:LexfieldWord {lexfield_key: $key}) WHERE $start <= word.index < $start + size($rows)
MATCH (word)-[near:NEAR]->(other:LexfieldWord) WHERE near.rank <= $edges AND <our_near>
SET near += $marks[$rows[word.index - $start][near.rank - 1]]
