// Relationships that users added to a space or its words.
CALL () {
  MATCH (:<label>)-[added:!NEAR&!IN_SPACE&!SPELLS&!RANKS]-() RETURN added
  UNION
  MATCH (:LexfieldSpace {key: $key})-[added:!IN_SPACE&!RESERVES]-() RETURN added
}
RETURN type(added) AS type, count(*) AS count
ORDER BY type
