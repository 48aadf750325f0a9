"""A field for every word."""
