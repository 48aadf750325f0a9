"""The outside world into arrays and tables: WordNet, vector files, models, corpora and word lists."""
