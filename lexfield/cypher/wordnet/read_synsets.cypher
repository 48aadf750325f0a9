// Every synset.
MATCH (synset:LexfieldSynset)
RETURN collect([synset.id, synset.name, synset.lexname, synset.gloss]) AS rows
