"""Fields: the walks from some seeds, and how far their two rankings agree."""
