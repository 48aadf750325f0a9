// Each of a space's words, with its internal id.
MATCH (word:LexfieldWord {lexfield_key: $key})
RETURN collect([word.id, id(word)]) AS words
