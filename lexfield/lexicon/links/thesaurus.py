from lexfield.lexicon.links.synsets import spans  # noqa: F401
