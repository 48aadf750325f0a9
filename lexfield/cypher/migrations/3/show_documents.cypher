// Make visible the documents that a space of the first release has been given.
MATCH (document:LexfieldDocument {lexfield_key: $key})
SET document:Document
