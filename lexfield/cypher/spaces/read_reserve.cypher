// The packed vectors in some buckets.
MATCH (:LexfieldSpace {key: $key})-[:RESERVES]->(reserve:LexfieldReserve)
WHERE reserve.bucket IN $buckets
RETURN reserve.words AS words, reserve.vectors AS vectors
