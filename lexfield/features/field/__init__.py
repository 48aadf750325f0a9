"""Fields: the words that go with some seeds, why one is there, and how two spaces or wordnets differ."""
