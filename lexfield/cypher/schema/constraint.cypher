// Constraints bind only Lexfield's own labels, never those that other people's nodes may carry.
CREATE CONSTRAINT <name> IF NOT EXISTS FOR (node:<label>) REQUIRE node.<key> IS UNIQUE
