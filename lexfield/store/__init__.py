"""The only code that talks to Neo4j: the local server, the connection, writes, reads and GDS calls."""
