"""The senses in which a word is used."""
