// The importer cannot write an empty list.
MATCH (synset:<synset>) WHERE synset.examples IS NULL
SET synset.examples = []
