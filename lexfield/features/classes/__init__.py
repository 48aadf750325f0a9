"""Growing and counting word lists, and models of a word class."""
