// An index for users' queries on the public labels.
CREATE INDEX <name> IF NOT EXISTS FOR (node:<label>) ON (node.<key>)
