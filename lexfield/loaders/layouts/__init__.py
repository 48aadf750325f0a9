"""Layouts: small TOML files that say how a kind of file is read."""
