// The documents that repeat another's text, in batches of JSON.
MATCH (:LexfieldSpace {key: $key})-[:RESERVES]->(copies:LexfieldCopies)
RETURN copies.documents AS documents
