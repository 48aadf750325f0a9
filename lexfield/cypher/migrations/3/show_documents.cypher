// Make visible the documents that a space of the first release has been given.
MATCH (document:<documents>)
SET document:Document
