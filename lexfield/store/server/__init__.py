"""The local Neo4j server: its files, its process and its Browser."""
