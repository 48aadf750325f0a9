"""The stored text of a space: search, concordance, units, collocates and replicates."""
