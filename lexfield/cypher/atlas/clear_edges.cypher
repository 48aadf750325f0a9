// Take the verdicts off a space's own edges.
MATCH (word:LexfieldWord {lexfield_key: $key})
CALL (word) {
  MATCH (word)-[near:NEAR]->(other:LexfieldWord) WHERE near.verdict IS NOT NULL AND <our_near>
  REMOVE near.verdict, near.link, near.spelt_alike
} IN TRANSACTIONS OF 1000 ROWS
